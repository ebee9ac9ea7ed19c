"""Lets a simulation, or a scene that is only read, work a figure out once. An action of real play remembers nothing.

A figure depends on a fighter's sheet alone, on their kit as well, or on their trim: their kit and those conditions
that change figures. Whatever alters a kit must call `repack`, and whatever alters any condition must call `changed`. A
remembered value is shared, so nothing may alter it, and it may not hold a condition. A call with keywords is not
remembered.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import wraps
from inspect import signature
from operator import attrgetter
from typing import Any, Generic, Self, TypeVar, cast, overload

RuleT = TypeVar("RuleT", bound=Callable[..., Any])
ValueT = TypeVar("ValueT")
Known = dict[Hashable, Any]


class Memory:
    """One scene's."""

    __slots__ = ("kits", "overall", "plights", "seen", "stirred", "trims")

    def __init__(self) -> None:
        self.kits: dict[Hashable, Known] = {}
        self.trims: dict[Hashable, Known] = {}
        # The steady properties, by plight.
        self.plights: dict[Hashable, dict[str, Any]] = {}
        # One quick step to both of those.
        self.seen: dict[Hashable, tuple[Known, dict[str, Any]]] = {}
        # What holds of the whole scene until anyone changes.
        self.overall: Known = {}
        # Who has changed since the scene was last tidied.
        self.stirred: list[Any] = []

    def forget(self) -> None:
        """It and its fighters refer to each other, so dropping it would free nothing for a long time."""
        for known in (self.kits, self.trims, self.plights, self.seen):
            known.clear()


class Remembering:
    __slots__ = ("__dict__", "_load", "kit", "memory", "own", "trim")

    def remember_in(self, memory: Memory | None) -> None:
        self.memory, self.__dict__ = memory, {}
        self.own: Known | None = {} if memory else None
        self.kit: Known | None = None
        self.trim: Known | None = None
        self.repack()

    def kit_key(self) -> Hashable:
        """All about their things that a remembered figure may depend on."""
        raise NotImplementedError

    def plight(self) -> Hashable:
        """All about their conditions that anything remembered may depend on."""
        raise NotImplementedError

    def trim_key(self) -> Hashable:
        """The part of their plight that changes figures."""
        raise NotImplementedError

    def repack(self) -> None:
        """Call after moving, spending or breaking anything."""
        self._load: Any = None
        if memory := self.memory:
            self.kit = memory.kits.setdefault((self, self.kit_key()), {})
            self.changed()

    def changed(self) -> None:
        if memory := self.memory:
            kit, plight = key = id(self.kit), self.plight()
            if (found := memory.seen.get(key)) is None:
                trim = memory.trims.setdefault((kit, self.trim_key()), {})
                found = memory.seen[key] = trim, memory.plights.setdefault(plight, {})
            self.trim, self.__dict__ = found
            memory.overall.clear()
            memory.stirred.append(self)


@contextmanager
def briefly(*fighters: Remembering) -> Iterator[None]:
    """For fighters of real play, while nothing changes them."""
    memory, fighters = Memory(), tuple(each for each in fighters if each.memory is None)
    for fighter in fighters:
        fighter.remember_in(memory)
    try:
        yield
    finally:
        for fighter in fighters:
            fighter.remember_in(None)


class steady(Generic[ValueT]):
    """A property that depends only on a fighter's plight. Once remembered, it is a plain attribute."""

    def __init__(self, rule: Callable[[Any], ValueT]) -> None:
        self._rule = rule

    @overload
    def __get__(self, fighter: None, owner: object = None) -> Self: ...

    @overload
    def __get__(self, fighter: Remembering, owner: object = None) -> ValueT: ...

    def __get__(self, fighter: Remembering | None, owner: object = None) -> ValueT | Self:
        if fighter is None:
            return self
        value = self._rule(fighter)
        if fighter.memory:
            fighter.__dict__[self._rule.__name__] = value
        return value


def _remembered_in(place: str) -> Callable[[RuleT], RuleT]:
    known_to = attrgetter(place)

    def decorate(rule: RuleT) -> RuleT:
        def recall(fighter: Remembering, *more: Hashable, **named: object) -> Any:
            if named or (known := known_to(fighter)) is None:
                return rule(fighter, *more, **named)
            try:
                return known[rule, more]
            except KeyError:
                return known.setdefault((rule, more), rule(fighter, *more))

        def recall_one(fighter: Remembering) -> Any:
            if (known := known_to(fighter)) is None:
                return rule(fighter)
            try:
                return known[rule]
            except KeyError:
                return known.setdefault(rule, rule(fighter))

        return cast(RuleT, wraps(rule)(recall_one if len(signature(rule).parameters) == 1 else recall))

    return decorate


by_sheet, by_kit, by_trim = _remembered_in("own"), _remembered_in("kit"), _remembered_in("trim")


def until_anyone_changes(rule: RuleT) -> RuleT:
    """For what follows from the kits and plights of a whole scene."""

    def recall(scene: Any) -> Any:
        if (memory := scene.memory) is None:
            return rule(scene)
        if (found := memory.overall.get(rule)) is None:
            found = memory.overall[rule] = rule(scene)
        return found

    return cast(RuleT, wraps(rule)(recall))


def by_gist(whose: str, gist: Callable[..., Hashable]) -> Callable[[RuleT], RuleT]:
    """For a rule about an attack, which is given that first. It depends on the trim of one of the two fighters, and on
    whatever else `gist` picks out of the same arguments."""
    trim_of = attrgetter(f"{whose}.trim")

    def decorate(rule: RuleT) -> RuleT:
        def recall(attack: object, *more: object) -> Any:
            if (known := trim_of(attack)) is None:
                return rule(attack, *more)
            if (found := known.get(key := (rule, gist(attack, *more)))) is None:
                found = known[key] = rule(attack, *more)
            return found

        return cast(RuleT, wraps(rule)(recall))

    return decorate


class Lookup(dict[str, int]):
    """A sheet's figures by name, kept only if asked."""

    def __init__(self, rule: Callable[[str], int], *, keep: bool) -> None:
        self._rule, self._keep = rule, keep

    def __missing__(self, name: str) -> int:
        return self.setdefault(name, self._rule(name)) if self._keep else self._rule(name)
