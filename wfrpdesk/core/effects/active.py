"""The effects that someone has, by hook, and what they come to in a situation."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from math import prod
from operator import attrgetter
from typing import Any

from wfrpdesk.core.effects.amounts import products
from wfrpdesk.core.effects.model import Effect, Grant, Number, Trigger
from wfrpdesk.core.effects.source import Situation, Source
from wfrpdesk.core.effects.vocabulary import Clause, Vocabulary
from wfrpdesk.core.figure import Figure

# An amount, its label and its rule.
Modifier = tuple[int, str, str]
# A cached rule has these among its own arguments, so they need no place in a derived key.
_ARGUMENTS = ("", "sheet", "stat", "test", "weapon", "ranged", "charge", "guard", "passed")
# Of equal priority, they apply in this order.
_KINDS = (
    "skills",
    "talents",
    "traits",
    "qualities",
    "items",
    "conditions",
    "spells",
    "prayers",
    "diseases",
    "symptoms",
    "mutations",
)


def evaluate(vocabulary: Vocabulary, amount: int | str, situation: Any, source: Source) -> int:
    if isinstance(amount, int):
        return amount
    value = vocabulary.quantities
    return sum(n * prod(value[name].value(situation, source) for name in names) for n, names in products(amount))


class ActiveEffect:
    """One effect of one source."""

    def __init__(self, effect: Effect, source: Source, number: int) -> None:
        definition = source.definition
        self.effect, self.source = effect, source
        self.vocabulary: Vocabulary = definition.vocabulary
        self.name: str = definition.name
        self.label = effect.label.replace("{label}", source.label) or self.name
        self.rule: str = source.rule or definition.rule
        self.rank = effect.priority, _KINDS.index(definition.kind)
        self.order = *self.rank, definition.id, number
        self.hook, _, self.argument = (effect.grant if isinstance(effect, Grant) else effect.on).partition(":")
        # Whether what is cached by stats may hold it.
        self.cached = not isinstance(effect, Trigger) or self.vocabulary.hook_of(effect).in_use
        self.options: Any = self.vocabulary.options_of(effect) if isinstance(effect, Grant) else None
        clauses = [(self.vocabulary.facts[each.fact], each) for each in map(Clause.read, effect.when)]
        self.facts = {clause.fact for _, clause in clauses}
        self.possible = all(
            bool(fact.holds(None, source, each.arguments)) == each.wanted for fact, each in clauses if not fact.needs
        )
        self.checks = [(fact.needs, fact.holds, each.arguments, each.wanted) for fact, each in clauses if fact.needs]
        self.way, self._amount = next(iter(effect.changes.items())) if isinstance(effect, Number) else ("", 0)
        names = [name for product in products(self._amount) for name in product.names]
        self.amount_needs = {self.vocabulary.quantities[name].needs for name in names} - {""}
        if not self.amount_needs:
            self._amount = evaluate(self.vocabulary, self._amount, None, source)

    def applies(self, situation: Situation, unknown: bool = False) -> bool:
        """`unknown` is what to say of a fact that the situation does not settle."""
        details = situation.__dict__
        for needs, holds, arguments, wanted in self.checks:
            if needs not in details or details[needs] is None:
                if not unknown:
                    return False
            elif (not holds(situation, self.source, arguments)) == wanted:
                return False
        for needs in self.amount_needs:
            if needs != "sheet" and getattr(situation, needs) is None:
                return unknown
        return True

    def applies_but_for(self, detail: str, situation: Situation) -> bool:
        return all(
            getattr(situation, needs) is not None and bool(holds(situation, self.source, arguments)) == wanted
            for needs, holds, arguments, wanted in self.checks
            if needs != detail
        )

    def amount(self, situation: Situation) -> int:
        return evaluate(self.vocabulary, self._amount, situation, self.source)

    def change(self, figure: Figure, situation: Situation) -> Figure:
        amount, why = self.amount(situation), (self.label, self.rule)
        match self.way:
            case "add" if (floor := getattr(self.effect, "not_below", None)) is not None:
                return figure.plus(max(amount, min(0, floor - figure.value)), *why)
            case "add":
                return figure.plus(amount, *why)
            case "times":
                return figure.times(amount, *why)
            case "percent":
                return figure.plus(figure.value * amount // 100, *why)
            case "halve":
                return figure.halved(*why)
            case "at_least" if figure.value >= amount:
                return figure
        return figure.set_to(amount, *why)


@lru_cache(maxsize=4096)
def active_in(source: Source) -> tuple[ActiveEffect, ...]:
    effects = (ActiveEffect(effect, source, number) for number, effect in enumerate(source.definition.effects))
    return tuple(each for each in effects if each.possible)


class Effects(dict[str, tuple[ActiveEffect, ...]]):
    """By hook or grant, in the order in which they apply. It is shared, so nothing may alter it."""

    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(self, effects: Iterable[ActiveEffect] = ()) -> None:
        self.all = tuple(sorted(effects, key=attrgetter("rank")))
        for each in self.all:
            self[each.hook] = (*self[each.hook], each) if each.hook in self else (each,)
        self.hooks = frozenset(self)
        # All that can change a figure, or goes with a weapon.
        self.stats_key = tuple([each for each in self.all if each.cached])
        self._watched: dict[frozenset[str], tuple[tuple[ActiveEffect, ...], list[ActiveEffect]]] = {}

    def __missing__(self, hook: str) -> tuple[ActiveEffect, ...]:
        return ()

    def __eq__(self, other: object) -> bool:
        return self is other

    def applying(self, hook: str, situation: Situation) -> list[ActiveEffect]:
        return [each for each in self[hook] if each.applies(situation)]

    def granted(self, grant: str, situation: Situation) -> ActiveEffect | None:
        for each in self[grant]:
            if each.applies(situation):
                return each
        return None

    def terms(self, hook: str, situation: Situation) -> list[Modifier]:
        return [(each.amount(situation), each.label, each.rule) for each in self[hook] if each.applies(situation)]

    def total(self, hook: str, situation: Situation) -> int:
        return sum(amount for amount, _, _ in self.terms(hook, situation))

    def apply(self, hook: str, figure: Figure, situation: Situation) -> Figure:
        for each in self[hook]:
            if each.applies(situation):
                figure = each.change(figure, situation)
        return figure

    def mentions(self, fact: str) -> bool:
        return any(fact in each.facts for each in self.all)

    def key(self, hooks: frozenset[str], situation: Callable[[], Situation]) -> Hashable:
        """For a cache: the effects on these hooks, and how each fact and quantity that they mention now stands."""
        if hooks not in self._watched:
            effects = tuple(each for hook in hooks for each in self[hook])
            needs = {each: {check[0] for check in each.checks} | each.amount_needs for each in effects}
            self._watched[hooks] = effects, [each for each in effects if needs[each].difference(_ARGUMENTS)]
        effects, varying = self._watched[hooks]
        if not varying:
            return effects
        now = situation()
        return effects, *[each.applies(now, True) and _amount_if_known(each, now) for each in varying]


def _amount_if_known(effect: ActiveEffect, situation: Situation) -> Hashable:
    for needs in effect.amount_needs:
        if needs != "sheet" and getattr(situation, needs) is None:
            return True
    return (effect.amount(situation),) if effect.amount_needs else True


NO_EFFECTS = Effects()


@lru_cache(maxsize=4096)
def effects_from(*sources: Source) -> Effects:
    return Effects(each for source in sources for each in active_in(source))


@lru_cache(maxsize=4096)
def combined(first: Effects, *others: Effects) -> Effects:
    more = [each for effects in others for each in effects.all]
    return Effects((*first.all, *more)) if more else first
