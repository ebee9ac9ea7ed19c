"""The dice of making a character: rolled by the app, typed from real dice, or replaced by a typed figure."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wfrpdesk.core.dice import Dice
from wfrpdesk.core.replay import app_roll


class Throw(NamedTuple):
    key: str
    label: str
    dice: Dice
    bonus: int
    # Either is None until it is typed. A typed total has no roll.
    roll: int | None
    total: int | None


class Throws:
    def __init__(
        self, seed: str, rolls: Mapping[str, int] = {}, totals: Mapping[str, int] = {}, *, real: bool = False
    ) -> None:
        """With `real` dice the app rolls nothing but names."""
        self._seed, self._rolls, self._totals, self.real = seed, rolls, totals, real
        self.made: list[Throw] = []

    @property
    def missing(self) -> list[str]:
        return [each.label for each in self.made if each.total is None]

    def throw(self, key: str, dice: Dice, bonus: int = 0, *, label: str = "", instead: int | None = None) -> int:
        """The total. One that is yet to be typed counts as the lowest. `instead` stands for the app's own roll."""
        roll = self._rolls.get(key)
        if roll not in dice.totals:
            roll = None if self.real else instead or int(app_roll(self._seed, key, dice))
        if key in self._totals:
            self.made.append(Throw(key, label or key, dice, bonus, None, self._totals[key]))
            return self._totals[key]
        self.made.append(Throw(key, label or key, dice, bonus, roll, None if roll is None else roll + bonus))
        return (roll or dice.number) + bonus

    def typed(self, key: str) -> bool:
        return key in self._rolls or key in self._totals

    def app_roll(self, key: str, dice: Dice) -> int:
        return int(app_roll(self._seed, key, dice))

    def one_of(self, key: str, options: Sequence[str]) -> str:
        return options[self.app_roll(key, Dice(1, len(options))) - 1]
