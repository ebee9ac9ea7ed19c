"""The table that throws dice as fast as it can."""

from collections.abc import Callable
from random import Random

from wfrpdesk.core.dice import D66, D100, Dice
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import Phrase, Words
from wfrpdesk.core.pool import FACES
from wfrpdesk.core.table import Choice, Entry, Outcome, Pool, Roll, Roller, Ruling, Selection, Table


class UnloggedTable(Table):
    """Nobody reads the log or overrules anything, and every choice takes its default."""

    def choose(self, choice: Choice) -> str:
        return choice.default

    def select(self, selection: Selection) -> tuple[str, ...]:
        return tuple(option.key for option in selection.options if option.key in selection.default)

    def enter(self, entry: Entry) -> str:
        return entry.default

    def ruling(self, key: str, label: str) -> Ruling | None:
        return None

    def period(self, name: str) -> None:
        pass

    def begin(self, template: str, *values: object) -> None:
        pass

    begin_if_noted = sum_up = begin

    def note(self, label: str, template: str, *values: object) -> None:
        pass


class SimulationTable(UnloggedTable):
    """A simulation's. The same seed gives the same dice on any machine."""

    def __init__(self) -> None:
        self._generator = Random()
        # random() is the one method whose sequence Python promises to keep.
        self._random = self._generator.random

    def start(self, seed: int, fight: int) -> None:
        self._generator.seed((seed << 32) + fight)

    def face(self, dice: Dice) -> int:
        if dice is D100:
            return int(self._random() * 100) + 1
        number, sides = dice
        if number == 1 and sides != 66:
            return int(self._random() * sides) + 1
        if dice == D66:
            return dice.totals[int(self._random() * 36)]
        return sum(self.face(Dice(1, sides)) for _ in range(number))

    def faces(self, number: int) -> tuple[int, ...]:
        return tuple(FACES[int(self._random() * 6)] for _ in range(number))

    def roll(self, roll: Roll, read: Callable[[int], Outcome], tell: Callable[[int, Outcome], Words] | None) -> Outcome:
        return read(int(self._random() * 100) + 1 if roll.dice is D100 else self.face(roll.dice))

    def throw(self, key: str, who: Roller, label: str, dice: Dice, hint: Words = ("",)) -> int:
        return self.face(dice)

    def roll_under(
        self,
        key: str,
        who: Roller,
        label: str,
        target: Figure,
        read: Callable[[int, int], Outcome],
        verdict: Callable[[Outcome], object],
    ) -> Outcome:
        return read(int(self._random() * 100) + 1, target.value)

    def decide(self, key: str, default: str, question: Callable[[str], Choice]) -> str:
        return default

    def pool(self, pool: Pool, read: Callable[[int], Outcome], tell: Callable[[Phrase, Outcome], Words]) -> Outcome:
        return read(pool.dice.kept(self.faces(pool.dice.number)))
