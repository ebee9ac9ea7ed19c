"""A handful of d6, of which one counts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from wfrpdesk.core import typed
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import Phrase, Span, counted

FACES = range(1, 7)


class Share(NamedTuple):
    """One of the ways that a roll can go."""

    label: str
    chance: Fraction
    tone: Literal["bad", "mixed", "good"]

    @property
    def percent(self) -> str:
        """To a tenth, and never rounded to a certainty."""
        tenths = round(self.chance * 1000)
        if tenths in (0, 1000) and self.chance not in (0, 1):
            return "<0.1%" if tenths == 0 else ">99.9%"
        return f"{tenths / 10:g}%"


@dataclass(slots=True, frozen=True)
class Handful:
    number: int
    lowest: bool = False

    def __str__(self) -> str:
        return f"{self.number} {'die' if self.number == 1 else 'dice'}" + (", keeping the lower" if self.lowest else "")

    def kept(self, faces: Sequence[int]) -> int:
        return min(faces) if self.lowest else max(faces)

    def chance(self, low: int, high: int) -> Fraction:
        """That the die which counts is from `low` to `high`."""
        if self.lowest:
            low, high = 7 - high, 7 - low
        return Fraction(high**self.number - (low - 1) ** self.number, 6**self.number)

    def read(self, text: str) -> str:
        """All the dice that the GM typed, or only the one that counts, as a string of digits."""
        digits = re.sub(r"[ ,;]", "", typed.plain_digits(text))
        if not re.fullmatch("[1-6]+", digits):
            raise Refusal("A die shows 1 to 6.")
        if len(digits) not in (1, self.number):
            which = "lower" if self.lowest else "highest"
            wanted = f"all {self.number}, or only the {which}" if self.number > 1 else "just the one"
            raise Refusal(f"That is {counted(len(digits), 'number')}. Type {wanted}.")
        return digits

    def drawn(self, faces: Sequence[int]) -> Phrase:
        """As dice, with the one that counts marked."""
        at = faces.index(self.kept(faces))
        spans = [(Span(str(face), "kept" if n == at else "die"), Span(" ")) for n, face in enumerate(faces)]
        return sum(spans, ())[:-1]


def faces_of(digits: str) -> list[int]:
    return [int(digit) for digit in digits]
