"""A rule set's weapons, armour and gear, found by name."""

from typing import Generic

from wfrpdesk.core.resources import read_toml
from wfrpdesk.core.typed import folded
from wfrpdesk.rulesets.common.trappings import ItemT


class Catalogue(Generic[ItemT]):
    def __init__(self, model: type[ItemT], *files: str) -> None:
        self.items: list[ItemT] = []
        self._model = model
        self._by_name: dict[str, ItemT] = {}
        for file in files:
            for name, entry in read_toml(file).items():
                aliases = entry.pop("aliases", [])
                item = model.model_validate({"name": name, "kind": name, **entry})
                self.items.append(item)
                self._by_name |= {folded(each): item for each in (name, *aliases)}

    def find(self, name: str) -> ItemT | None:
        key = folded(name)
        return self._by_name.get(key) or self._by_name.get(key.removesuffix("s"))

    def kind_of(self, name: str) -> str:
        entry = self.find(name)
        return entry.kind if entry else name

    def make(self, name: str) -> ItemT:
        """A new item: the catalogue's, or a plain trapping of that name."""
        entry = self.find(name)
        return entry.model_copy(deep=True) if entry else self._model(name=name, kind=name)
