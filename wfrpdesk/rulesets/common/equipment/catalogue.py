"""A rule set's weapons, armour and gear, found by name."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Generic

from wfrpdesk.core.library import Library
from wfrpdesk.core.typed import folded, singulars
from wfrpdesk.rulesets.common.model.trappings import ItemT, as_item, read_items

WEAPONS, ARMOUR, GEAR = ITEM_SECTIONS = "weapons", "armour", "gear"


@lru_cache(maxsize=4096)
def _keys(name: str) -> tuple[str, ...]:
    return tuple(singulars(folded(name)))


class Catalogue(Generic[ItemT]):
    def __init__(self, model: type[ItemT], items: Iterable[ItemT], aliases: Mapping[str, str]) -> None:
        """Of two items with one name, the later counts. `aliases` are from folded name to folded name."""
        self._model, self._aliases = model, aliases
        named = {folded(item.name): item for item in items}
        self.items = list(named.values())
        self.names = sorted(item.name for item in self.items)
        self._by_name = {alias: named[key] for alias, key in aliases.items()} | named
        # Several times quicker to read than to copy.
        self._stored: dict[str, str] = {}

    @classmethod
    def read(cls, model: type[ItemT]) -> "Catalogue[ItemT]":
        entries = read_items(model).values()
        aliases = {folded(alias): folded(entry["name"]) for entry in entries for alias in entry.get("aliases", [])}
        return cls(model, [as_item(model, entry) for entry in entries], aliases)

    def corrected(self, library: Library) -> "Catalogue[ItemT]":
        own: list[Any] = [item for section in ITEM_SECTIONS for item in library.own(section).values()]
        return Catalogue(self._model, [*self.items, *own], self._aliases) if own else self

    def find(self, name: str) -> ItemT | None:
        for key in _keys(name):
            if key in self._by_name:
                return self._by_name[key]
        return None

    def kind_of(self, name: str) -> str:
        entry = self.find(name)
        return entry.kind if entry else name

    def make(self, name: str) -> ItemT:
        """A new item: the catalogue's, or a plain trapping of that name."""
        if (entry := self.find(name)) is None:
            return self._model(name=name, kind=name)
        if entry.name not in self._stored:
            self._stored[entry.name] = entry.model_dump_json()
        return self._model.model_validate_json(self._stored[entry.name])
