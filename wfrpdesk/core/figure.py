"""A number that carries its own explanation."""

from typing import Literal, NamedTuple, Self


def half(value: int) -> int:
    """Halving rounds up."""
    return (value + 1) // 2


class Term(NamedTuple):
    step: Literal["start", "add", "halve", "times", "floor", "set"]
    amount: int
    label: str
    rule: str
    total: int


class Figure(NamedTuple):
    """Each method gives a new figure with one more term, so the value and its reasons cannot part."""

    terms: tuple[Term, ...]

    @classmethod
    def of(cls, label: str, value: int, rule: str = "") -> Self:
        return cls((Term("start", value, label, rule, value),))

    @property
    def value(self) -> int:
        return self.terms[-1].total

    @property
    def lowered(self) -> bool:
        return self.value < self.terms[0].amount

    def plus(self, amount: int, label: str, rule: str = "") -> "Figure":
        if not amount:
            return self
        return Figure((*self.terms, Term("add", amount, label, rule, self.value + amount)))

    def plus_all(self, other: "Figure", sign: int = 1) -> "Figure":
        """Add another figure term by term. All up to its last halving or floor comes as one term."""
        first = other.terms[0]
        last = max(number for number, term in enumerate(other.terms) if term.step != "add")
        figure = self.plus(sign * other.terms[last].total, first.label, first.rule)
        for term in other.terms[last + 1 :]:
            figure = figure.plus(sign * term.amount, term.label, term.rule)
        return figure

    def halved(self, label: str, rule: str = "") -> "Figure":
        return Figure((*self.terms, Term("halve", 2, label, rule, half(self.value))))

    def times(self, factor: int, label: str = "", rule: str = "") -> "Figure":
        return Figure((*self.terms, Term("times", factor, label, rule, self.value * factor)))

    def at_least(self, floor: int) -> "Figure":
        if self.value >= floor:
            return self
        return Figure((*self.terms, Term("floor", floor, "", "", floor)))

    def set_to(self, value: int, label: str, rule: str = "") -> "Figure":
        return Figure((*self.terms, Term("set", value, label, rule, value)))
