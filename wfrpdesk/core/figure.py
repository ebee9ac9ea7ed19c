"""A number that carries its own explanation."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Step = Literal["start", "add", "halve", "times", "floor", "set"]


def half(value: int) -> int:
    """Halving rounds up."""
    return (value + 1) // 2


class Term(NamedTuple):
    step: Step
    amount: int
    label: str
    rule: str
    total: int


class Figure:
    """Each method gives a new figure with one more term, so the value and its reasons cannot part.

    A figure holds its last term and the figure before it, as a simulation makes millions and reads none.
    """

    __slots__ = ("_amount", "_before", "_label", "_rule", "_step", "value")

    def __init__(self, before: "Figure | None", step: Step, amount: int, label: str, rule: str, value: int) -> None:
        self._before = before
        self._step = step
        self._amount = amount
        self._label = label
        self._rule = rule
        self.value = value

    @staticmethod
    def of(label: str, value: int, rule: str = "") -> "Figure":
        return Figure(None, "start", value, label, rule, value)

    @property
    def terms(self) -> tuple[Term, ...]:
        terms = []
        figure: Figure | None = self
        while figure:
            terms.append(Term(figure._step, figure._amount, figure._label, figure._rule, figure.value))
            figure = figure._before
        return tuple(reversed(terms))

    @staticmethod
    def from_terms(first: Term, *rest: Term) -> "Figure":
        figure = Figure(None, *first)
        for term in rest:
            figure = Figure(figure, *term)
        return figure

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Figure) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(self.terms)

    def __repr__(self) -> str:
        return f"Figure{self.terms}"

    @property
    def lowered(self) -> bool:
        return self.value < self.terms[0].amount

    def plus(self, amount: int, label: str, rule: str = "") -> "Figure":
        return Figure(self, "add", amount, label, rule, self.value + amount) if amount else self

    def plus_each(self, modifiers: Iterable[tuple[int, str, str]]) -> "Figure":
        figure = self
        for amount, label, rule in modifiers:
            if amount:
                figure = Figure(figure, "add", amount, label, rule, figure.value + amount)
        return figure

    def plus_all(self, other: "Figure", sign: int = 1) -> "Figure":
        """Add another figure term by term. All up to its last halving or floor comes as one term."""
        if other._before and other._step == "add":
            return self.plus_all(other._before, sign).plus(sign * other._amount, other._label, other._rule)
        first = other
        while first._before:
            first = first._before
        return self.plus(sign * other.value, first._label, first._rule)

    def halved(self, label: str, rule: str = "") -> "Figure":
        return Figure(self, "halve", 2, label, rule, half(self.value))

    def times(self, factor: int, label: str = "", rule: str = "") -> "Figure":
        return Figure(self, "times", factor, label, rule, self.value * factor)

    def at_least(self, floor: int) -> "Figure":
        return self if self.value >= floor else Figure(self, "floor", floor, "", "", floor)

    def set_to(self, value: int, label: str, rule: str = "") -> "Figure":
        return Figure(self, "set", value, label, rule, value)
