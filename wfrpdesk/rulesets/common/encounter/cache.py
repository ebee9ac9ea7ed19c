"""Lets a simulation, or a scene that is only read, work a figure out once. An action of real play caches nothing.

A figure is cached by a fighter's sheet alone, by their gear as well, or by their stats: their gear and the conditions
that change figures. Whatever alters gear must call `gear_changed`, and whatever alters a condition must call `changed`.
A cached value is shared, so nothing may alter it, and it may not hold a condition. A call with keywords is not cached.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import wraps
from inspect import signature
from operator import attrgetter
from typing import Any, Generic, Self, TypeVar, cast, overload

RuleT = TypeVar("RuleT", bound=Callable[..., Any])
ValueT = TypeVar("ValueT")
# A test puts one in its place that works every value out again, and compares.
Values = dict[Hashable, Any]


class Cache:
    """One scene's."""

    __slots__ = ("by_gear", "by_stats", "dirty", "overall", "seen")

    def __init__(self) -> None:
        self.by_gear: dict[Hashable, Values] = {}
        self.by_stats: dict[Hashable, Values] = {}
        # By gear and state: what is cached by stats, and the properties that are cached by state.
        self.seen: dict[Hashable, tuple[Values, dict[str, Any]]] = {}
        # What holds of the whole scene until anyone changes.
        self.overall: Values = {}
        # Who has changed since the scene was last cleaned up.
        self.dirty: list[Any] = []

    def forget(self) -> None:
        """It and its fighters refer to each other, so dropping it would free nothing for a long time."""
        for values in (self.by_gear, self.by_stats, self.seen):
            values.clear()


class Cached:
    __slots__ = ("__dict__", "_load", "cache", "gear_cache", "sheet_cache", "stats_cache")

    def cache_in(self, cache: Cache | None) -> None:
        self.cache, self.__dict__ = cache, {}
        self.sheet_cache: Values | None = Values() if cache else None
        self.gear_cache: Values | None = None
        self.stats_cache: Values | None = None
        self.gear_changed()

    def gear_key(self) -> Hashable:
        """All about their things that a cached figure may depend on."""
        raise NotImplementedError

    def state_key(self) -> Hashable:
        """All about their conditions that anything cached may depend on."""
        raise NotImplementedError

    def stats_key(self) -> Hashable:
        """The part of their state that changes figures. It may not use what is cached by stats."""
        raise NotImplementedError

    def gear_changed(self) -> None:
        """Call after moving, spending or breaking anything."""
        self._load: Any = None
        if cache := self.cache:
            if (key := (self, self.gear_key())) not in cache.by_gear:
                cache.by_gear[key] = Values()
            self.gear_cache = cache.by_gear[key]
            self.changed()

    def changed(self) -> None:
        if cache := self.cache:
            key = id(self.gear_cache), self.state_key()
            if key not in cache.seen:
                properties = self.__dict__ = {}
                stats = cache.by_stats.setdefault((key[0], self.stats_key()), Values())
                cache.seen[key] = stats, properties
            self.stats_cache, self.__dict__ = cache.seen[key]
            cache.overall.clear()
            cache.dirty.append(self)


@contextmanager
def cached_briefly(*fighters: Cached) -> Iterator[None]:
    """For fighters of real play, while nothing changes them."""
    cache, fighters = Cache(), tuple(each for each in fighters if each.cache is None)
    for fighter in fighters:
        fighter.cache_in(cache)
    try:
        yield
    finally:
        for fighter in fighters:
            fighter.cache_in(None)


class cached_by_state(Generic[ValueT]):
    """A property that depends only on a fighter's state. Once cached, it is a plain attribute."""

    def __init__(self, rule: Callable[[Any], ValueT]) -> None:
        self._rule = rule

    @overload
    def __get__(self, fighter: None, owner: object = None) -> Self: ...

    @overload
    def __get__(self, fighter: Cached, owner: object = None) -> ValueT: ...

    def __get__(self, fighter: Cached | None, owner: object = None) -> ValueT | Self:
        if fighter is None:
            return self
        value = self._rule(fighter)
        if fighter.cache:
            fighter.__dict__[self._rule.__name__] = value
        return value


def _cached_in(place: str) -> Callable[[RuleT], RuleT]:
    values_of = attrgetter(place)

    def decorate(rule: RuleT) -> RuleT:
        def recall(fighter: Cached, *more: Hashable, **named: object) -> Any:
            if named or (values := values_of(fighter)) is None:
                return rule(fighter, *more, **named)
            try:
                return values[(rule, more)]
            except KeyError:
                return values.setdefault((rule, more), rule(fighter, *more))

        def recall_one(fighter: Cached) -> Any:
            if (values := values_of(fighter)) is None:
                return rule(fighter)
            try:
                return values[rule]
            except KeyError:
                return values.setdefault(rule, rule(fighter))

        return cast(RuleT, wraps(rule)(recall_one if len(signature(rule).parameters) == 1 else recall))

    return decorate


cached_by_sheet, cached_by_gear, cached_by_stats = (
    _cached_in("sheet_cache"),
    _cached_in("gear_cache"),
    _cached_in("stats_cache"),
)


def cached_by_scene(rule: RuleT) -> RuleT:
    """For what follows from the gear and conditions of a whole scene."""

    def recall(scene: Any) -> Any:
        if (cache := scene.cache) is None:
            return rule(scene)
        if rule not in cache.overall:
            cache.overall[rule] = rule(scene)
        return cache.overall[rule]

    return cast(RuleT, wraps(rule)(recall))


def cached_by_key(whose: str, key: Callable[..., Hashable]) -> Callable[[RuleT], RuleT]:
    """For a rule that depends on one fighter's stats, and on whatever else `key` picks out of its arguments.

    `whose` is the way from its first argument to that fighter, or nothing if that is the fighter.
    """
    cache_of = attrgetter(f"{whose}.stats_cache".lstrip("."))

    def decorate(rule: RuleT) -> RuleT:
        def recall(first: object, *more: object) -> Any:
            if (values := cache_of(first)) is None:
                return rule(first, *more)
            found = rule, key(first, *more)
            try:
                return values[found]
            except KeyError:
                return values.setdefault(found, rule(first, *more))

        return cast(RuleT, wraps(rule)(recall))

    return decorate


class Lookup(dict[str, int]):
    """A sheet's figures by name, kept only if asked."""

    def __init__(self, rule: Callable[[str], int], *, keep: bool) -> None:
        self._rule, self._keep = rule, keep

    def __missing__(self, name: str) -> int:
        return self.setdefault(name, self._rule(name)) if self._keep else self._rule(name)
