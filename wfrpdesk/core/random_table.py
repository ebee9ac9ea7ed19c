"""Tables read with a die."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import combinations, groupby
from operator import attrgetter
from typing import Annotated, Protocol, TypeVar

from pydantic import AfterValidator, Field

from wfrpdesk.core import typed
from wfrpdesk.core.dice import Dice, expression
from wfrpdesk.core.documents import Document, Listed, Name
from wfrpdesk.core.errors import Refusal

MOST_RESULTS = 1000
LONGEST_RESULT = 2000


class Row(Protocol):
    @property
    def upto(self) -> int: ...


RowT = TypeVar("RowT", bound=Row)
_UPTO = attrgetter("upto")


def row_number(rows: Sequence[Row], result: int) -> int:
    """A result past the end reads the last row."""
    return min(bisect_left(rows, result, key=_UPTO), len(rows) - 1)


def with_ranges(rows: Sequence[RowT]) -> list[tuple[str, RowT]]:
    starts = [1, *(row.upto + 1 for row in rows)]
    return [
        (f"{start:02d}–{row.upto:02d}" if row.upto > start else f"{start:02d}", row)
        for start, row in zip(starts, rows, strict=False)
    ]


def read_dice(text: str) -> Dice:
    groups, bonus = expression(text)
    if len(groups) != 1 or bonus or groups[0][0] < 0 or len(groups[0][1].totals) > MOST_RESULTS:
        raise Refusal("A table is read with one kind of dice and no modifier, such as d66, 2d6 or d100.")
    return groups[0][1]


def _rollable(text: str) -> str:
    try:
        return str(read_dice(text))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


def _span(low: int, high: int) -> str:
    return str(low) if high == low else f"{low}–{high}"


class Result(Document):
    low: int
    high: int
    text: Name
    # In a table of the rules: the shipped row, from 1, whose mechanics the app applies. 0 leaves them to the GM.
    effect: int = 0

    @property
    def numbers(self) -> str:
        return _span(self.low, self.high)

    def __str__(self) -> str:
        return f"{self.numbers} ({self.text[:24]}{'…' if len(self.text) > 24 else ''})"


_NUMBERS = r"([0-9]{1,6})(?: ?(?:-|to) ?([0-9]{1,6}))?"


class RandomTable(Listed):
    """While it is being entered it may have gaps, but it cannot be rolled until it has none."""

    dice: Annotated[str, AfterValidator(_rollable)] = "d66"
    results: list[Result] = []
    # What the rules roll it for, if anything.
    use: str = ""
    # A correction to the library's table of this name, which plays no part until it is kept.
    draft: bool = False
    # What each shipped row does. Only a shipped table has them.
    mechanics: list[str] = Field(default=[], exclude=True)

    @property
    def die(self) -> Dice:
        return read_dice(self.dice)

    def result(self, total: int) -> Result:
        return next(each for each in self.results if each.low <= total <= each.high)

    def missing(self) -> list[int]:
        covered = {total for each in self.results for total in range(each.low, min(each.high, 10**5) + 1)}
        return [total for total in self.die.totals if total not in covered]

    def overlaps(self) -> list[str]:
        pairs = combinations(self.results, 2)
        return [
            f"Rows {one} and {other} overlap."
            for one, other in pairs
            if one.low <= other.high and other.low <= one.high
        ]

    def faults(self) -> list[str]:
        """Why it cannot be rolled, naming the rows."""
        totals, missing, found = self.die.totals, set(self.missing()), self.overlaps()
        for lacking, run in groupby(totals, missing.__contains__):
            first, *_, last = [*(numbers := list(run)), numbers[-1]]
            before = [f" after {each}" for each in self.results if each.high < first][-1:]
            after = [f" before {each}" for each in self.results if each.low > last][:1]
            if lacking:
                found.append(
                    f"No row has {_span(first, last)}{',' if before or after else ''}{' and'.join(before + after)}."
                )
        stray = [each for each in self.results if each.high < totals[0] or each.low > totals[-1]]
        return found + [f"Row {each} cannot be rolled on {self.dice}." for each in stray]

    def renumber(self, result: Result, text: str) -> None:
        numbers = re.fullmatch(_NUMBERS, typed.plain_digits(text))
        if not numbers:
            raise Refusal("Type one number, or a range such as 11-13.")
        result.low, result.high = self.die.read(numbers[1]), self.die.read(numbers[2] or numbers[1])
        if result.low > result.high:
            raise Refusal(f"{result.low}–{result.high} runs backwards.")
        self.results.sort(key=lambda each: each.low)
        if overlaps := self.overlaps():
            raise Refusal(overlaps[0])

    def add_rows(self, text: str) -> None:
        """A line each, with its numbers first. A line with none takes the first that is free."""
        for line in filter(None, map(typed.line, typed.paragraphs(text).split("\n"))):
            parts = re.fullmatch(
                rf"({_NUMBERS})[.:)]? (.+)", re.sub("(?<=[0-9]) ?[–—−] ?(?=[0-9])", "-", line, count=1)
            )
            free = self.missing()
            if not (parts or free):
                raise Refusal(f"Every roll of {self.dice} has a row already. Change a row's numbers, or the dice.")
            self.results.append(result := Result(low=0, high=0, text=result_text(parts[4] if parts else line)))
            self.renumber(result, parts[1] if parts else str(free[0]))


def result_text(text: str) -> str:
    cleaned = typed.line(text)
    if not 0 < len(cleaned) <= LONGEST_RESULT:
        raise Refusal(f"A result needs some text, and can have {LONGEST_RESULT} letters at most.")
    return cleaned
