"""A rule set's talents, traits, skills, qualities and conditions, found by id or by name.

A sheet refers to the shipped ones. It holds a copy of each of the GM's own that it relies on, so that it stays whole
when the entry is gone or the sheet is on another machine.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from wfrpdesk.core.effects.definition import BaseDefinition
from wfrpdesk.core.effects.model import Effect, Step
from wfrpdesk.core.effects.sentences import name_for
from wfrpdesk.core.effects.source import Source
from wfrpdesk.core.library import Library
from wfrpdesk.core.resources import read_toml
from wfrpdesk.core.typed import folded

SKILLS, TALENTS, TRAITS, QUALITIES, CONDITIONS = "skills", "talents", "traits", "qualities", "conditions"
SPELLS, PRAYERS, DISEASES, SYMPTOMS, MUTATIONS = "spells", "prayers", "diseases", "symptoms", "mutations"
# These are read only when they are first wanted, as most starts need none of them.
_ON_DEMAND = (SPELLS, PRAYERS, DISEASES, SYMPTOMS, MUTATIONS)
# The kind of source that an item's own effects have.
ITEMS = "items"
DefinitionT = TypeVar("DefinitionT", bound=BaseDefinition)


def lasting(definition: BaseDefinition) -> str:
    """The kind of a condition that stands for an entry of another section, such as a spell for as long as it lasts."""
    return definition.id if definition.kind == CONDITIONS else f"{definition.kind}:{definition.id}"


def _place_of(kind: str, key: str) -> tuple[str, str]:
    section, colon, rest = key.partition(":")
    return (section, rest) if colon and kind == CONDITIONS and section in _ON_DEMAND else (kind, key)


class Definitions(Generic[DefinitionT]):
    def __init__(self, model: type[DefinitionT], folder: str, rules: Mapping[str, str]) -> None:
        """`rules` has each kind, with the rule that its entries link to unless they say otherwise."""
        self.model, self._folder, self.rules = model, folder, rules
        self._shipped: dict[str, dict[str, DefinitionT]] = {}
        self._unknown: dict[str, DefinitionT] = {}
        self._tables: dict[str, Source] = {}
        self._index: dict[str, dict[str, DefinitionT]] = {}

    def shipped(self, kind: str) -> dict[str, DefinitionT]:
        """By id."""
        if kind not in self._shipped:
            self._load([kind] if kind in _ON_DEMAND else [each for each in self.rules if each not in _ON_DEMAND])
        return self._shipped[kind]

    @cached_property
    def conditions(self) -> dict[str, DefinitionT]:
        return self.shipped(CONDITIONS)

    def _load(self, kinds: Sequence[str]) -> None:
        shipped = {
            kind: {
                key: self.model.model_validate({"kind": kind, "id": key, "rule": self.rules[kind]} | entry)
                for key, entry in read_toml(f"{self._folder}/{kind}.toml").items()
            }
            for kind in kinds
        }
        known = self._shipped | shipped
        ids = {kind: {key: each.name for key, each in entries.items()} for kind, entries in known.items()}
        for kind, entries in shipped.items():
            names = {
                key: each for each in entries.values() for key in (each.name, *map(folded, (each.name, *each.aliases)))
            }
            self._index[kind] = names | entries
            for each in entries.values():
                self.model.vocabulary.check_ids(each.effects, ids)
        self._shipped = known

    def find(self, kind: str, key: str, own: Iterable[DefinitionT] = ()) -> DefinitionT | None:
        """By id or name. The GM's own come first."""
        kind, key = _place_of(kind, key)
        for each in own:
            if each.kind == kind and (each.id == key or folded(each.name) == folded(key)):
                return each
        if kind not in self._index:
            if kind not in self.rules:
                return None
            self.shipped(kind)
        index = self._index[kind]
        return index[key] if key in index else index.get(folded(key))

    def granting(self, kind: str, grant: str) -> str:
        """The name of the shipped entry that someone needs for this."""
        entries = self.shipped(kind).values()
        return next(each.name for each in entries if any(getattr(e, "grant", "") == grant for e in each.effects))

    def of_condition(self, kind: str, own: Iterable[DefinitionT]) -> DefinitionT:
        """One that is not known does nothing."""
        if known := self.find(CONDITIONS, kind, own):
            return known
        if kind not in self._unknown:
            self._unknown[kind] = self.model(
                kind=CONDITIONS, id=kind, name=name_for(kind.rpartition(":")[2]) or "Unknown"
            )
        return self._unknown[kind]

    def table_source(self, name: str, rule: str) -> Source:
        """What the steps of a table's result come from."""
        if name not in self._tables:
            self._tables[name] = Source(self.model(kind=ITEMS, name=name, rule=rule))
        return self._tables[name]

    def check_steps(self, steps: Sequence[Step], told: Collection[str]) -> None:
        """Of a shipped table."""
        for step in steps:
            self.model.vocabulary.check_step(step, told, "a table")
        self.model.vocabulary.check_ids(steps, {CONDITIONS: dict.fromkeys(self.shipped(CONDITIONS), "")})

    def own_in(self, library: Library) -> tuple[DefinitionT, ...]:
        return tuple(each for kind in self.rules for each in library.own(kind).values())

    def by_id(self, library: Library, kind: str) -> dict[str, DefinitionT]:
        """As this campaign plays them."""
        return self.shipped(kind) | {each.id: each for each in library.own(kind).values()}

    def by_name(self, kind: str, library: Library | None = None) -> dict[str, DefinitionT]:
        return {each.name: each for each in (self.by_id(library, kind) if library else self.shipped(kind)).values()}

    def relied_on(
        self, own: Sequence[DefinitionT], named: Iterable[tuple[str, str]], effects: Iterable[Effect] = ()
    ) -> tuple[DefinitionT, ...]:
        """Those of `own` that are named, each by its kind and key, or that these effects or theirs can bring in."""
        references = self.model.vocabulary.references
        found: dict[tuple[str, str], Any] = {}
        wanted = [*named, *references(effects)] if own else []
        for kind, key in wanted:
            each = self.find(kind, key, own) if kind in self.rules else None
            if each and (each.kind, each.id) not in found:
                found[each.kind, each.id] = each
                brought = (*references(each.effects), *each.also_needs)
                wanted += [pair for pair in brought if pair[0] in (CONDITIONS, QUALITIES, *_ON_DEMAND)]
        return tuple(each for each in found.values() if any(each is one for one in own))
