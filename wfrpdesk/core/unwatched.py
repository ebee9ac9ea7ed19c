"""The tables that nobody sits at: one throws dice as fast as it can, and one counts every way that they can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from functools import cache
from itertools import product
from math import prod
from random import Random
from typing import Any, TypeVar

from wfrpdesk.core.dice import D66, D100, Dice
from wfrpdesk.core.phrase import Phrase, Words
from wfrpdesk.core.pool import FACES
from wfrpdesk.core.table import Choice, Entry, Outcome, Pool, Roll, Ruling, Selection

ResultT = TypeVar("ResultT", bound=Hashable)
# A way of falling that is rarer than this is not followed up.
RAREST = 1e-13


class _Unlogged:
    quiet = counting = False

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


class SimulationTable(_Unlogged):
    """A simulation's. The same seed gives the same dice on any machine."""

    quiet = True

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
        return read(self.face(roll.dice))

    def pool(self, pool: Pool, read: Callable[[int], Outcome], tell: Callable[[Phrase, Outcome], Words]) -> Outcome:
        return read(pool.dice.kept(self.faces(pool.dice.number)))


@cache
def _chances(dice: Dice) -> dict[int, float]:
    if dice.number == 1:
        return dict.fromkeys(dice.totals, 1 / len(dice.totals))
    totals: dict[int, float] = defaultdict(float)
    for (one, chance), (rest, others) in product(
        _chances(Dice(1, dice.sides)).items(), _chances(dice._replace(number=dice.number - 1)).items()
    ):
        totals[one + rest] += chance * others
    return totals


class _TooRare(Exception):
    pass


class OddsTable(_Unlogged):
    """Follows one way for the dice to fall, and then the next. A roll branches once for each outcome, not each face."""

    counting = True

    def __init__(self, choices: Mapping[str, str], alike: Mapping[str, Callable[[Any], Hashable]]) -> None:
        self._choices, self._alike = choices, alike
        # For each roll so far, the outcomes yet to be followed, with their chances. The last is being followed now.
        self._path: list[list[tuple[Any, float]]] = []
        self._depth = 0

    def face(self, dice: Dice) -> int:
        raise AssertionError("Counting needs each roll's outcomes.")

    def choose(self, choice: Choice) -> str:
        wanted = self._choices.get(choice.key, choice.default)
        return wanted if any(option.key == wanted for option in choice.options) else choice.default

    def roll(self, roll: Roll, read: Callable[[int], Outcome], tell: Callable[[int, Outcome], Words] | None) -> Outcome:
        if self._depth == len(self._path):
            if self.chance < RAREST:
                raise _TooRare
            alike, merged = self._alike.get(roll.key), dict[Hashable, tuple[Outcome, float]]()
            for face, chance in _chances(roll.dice).items():
                each = read(face)
                first, total = merged.get(key := alike(each) if alike else each, (each, 0.0))
                merged[key] = first, total + chance
            self._path.append(list(merged.values()))
        self._depth += 1
        outcome: Outcome = self._path[self._depth - 1][-1][0]
        return outcome

    def pool(self, pool: Pool, read: Callable[[int], Outcome], tell: Callable[[Phrase, Outcome], Words]) -> Outcome:
        raise AssertionError("A pool has its odds already.")

    @property
    def chance(self) -> float:
        return prod(branches[-1][1] for branches in self._path)

    def turn_back(self) -> bool:
        """Says whether there is another way to follow."""
        self._depth = 0
        while self._path and len(self._path[-1]) == 1:
            self._path.pop()
        if self._path:
            self._path[-1].pop()
        return bool(self._path)


def outcomes(
    play: Callable[[OddsTable], ResultT],
    choices: Mapping[str, str] = {},
    alike: Mapping[str, Callable[[Any], Hashable]] = {},
) -> dict[ResultT, float]:
    """The exact chance of each result of a rule. It is played once for each way, so it must start alike each time.

    `choices` answers questions by their key, in place of the default. `alike` says, by a roll's key, which of its
    outcomes make no difference to the result, so that only the first of them is followed.
    """
    table, results = OddsTable(choices, alike), defaultdict[ResultT, float](float)
    while True:
        with suppress(_TooRare):
            result = play(table)
            results[result] += table.chance
        if not table.turn_back():
            return dict(results)
