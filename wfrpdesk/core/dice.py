"""Dice and dice expressions."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wfrpdesk.core import typed
from wfrpdesk.core.errors import Refusal

MOST_DICE = 100
MOST_SIDES = 1000
MOST_PARTS = 10


class Dice(NamedTuple):
    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.sides}"

    @property
    def totals(self) -> Sequence[int]:
        """A d66 is two d6, read as tens and units."""
        return _D66 if self == D66 else range(self.number, self.number * self.sides + 1)

    def shown(self, total: int) -> str:
        """A d100 is read from two dice, so 8 is 08."""
        return f"{total:02d}" if self == D100 else str(total)

    def read(self, text: str) -> int:
        """The total that the GM typed from real dice."""
        if self == D100 and text.strip() == "00":
            return 100
        total = typed.number(text, f"A {self} roll", self.totals[0], self.totals[-1])
        if total not in self.totals:
            raise Refusal("Each digit of a d66 is from 1 to 6.")
        return total


D6 = Dice(1, 6)
D10 = Dice(1, 10)
D66 = Dice(1, 66)
D100 = Dice(1, 100)
_D66 = [tens * 10 + units for tens in D6.totals for units in D6.totals]


class Expression(NamedTuple):
    """A sum such as 2d6 − d4 + 3. Each group of dice has its sign."""

    groups: tuple[tuple[int, Dice], ...]
    bonus: int


_PART = r"(?:[0-9]{0,6}d(?:[0-9]{1,6}|%)|[0-9]{1,6})"


@lru_cache(maxsize=256)
def expression(text: str) -> Expression:
    compact = re.sub(r" ?([+-]) ?", r"\1", typed.plain_digits(text).lower())
    if not re.fullmatch(rf"[+-]?{_PART}(?:[+-]{_PART}){{0,{MOST_PARTS - 1}}}", compact):
        raise Refusal("Type a number, or dice such as d6, 2d10+20 or 3d6−d4.")
    groups, bonus = [], 0
    for mark, part in re.findall(rf"([+-]?)({_PART})", compact):
        sign = -1 if mark == "-" else 1
        if "d" not in part:
            bonus += sign * int(part)
            continue
        number, sides = part.replace("%", "100").split("d")
        dice = Dice(int(number or 1), int(sides))
        if not (1 <= dice.number <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES):
            raise Refusal(f"Roll 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides.")
        groups.append((sign, dice))
    return Expression(tuple(groups), bonus)
