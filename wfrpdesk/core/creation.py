"""Making a character a step at a time. A die is the app's or typed in, and a choice falls at random until made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wfrpdesk.core.dice import D100, Dice, expression
from wfrpdesk.core.documents import Value
from wfrpdesk.core.form import Field, Form
from wfrpdesk.core.replay import app_roll

_DICE = {"app": "The app's dice", "real": "Real dice, typed in"}
_OR_FIGURES = _DICE | {"typed": "Figures, typed in"}


class Throw(NamedTuple):
    key: str
    label: str
    dice: Dice
    bonus: int
    # Either is None until it is typed. A typed total has no roll.
    roll: int | None
    total: int | None


@dataclass(frozen=True)
class Choices:
    """All that the GM has said so far."""

    seed: str
    values: Mapping[str, Value] = field(default_factory=dict)
    rolls: Mapping[str, int] = field(default_factory=dict)
    totals: Mapping[str, int] = field(default_factory=dict)
    # How often each step has been rolled again.
    rerolls: Mapping[str, int] = field(default_factory=dict)


@dataclass
class Step:
    title: str
    first_field: int
    first_objection: int
    # The kinds of dice that it offers, and the one in use.
    modes: Mapping[str, str]
    mode: str
    throws: list[Throw] = field(default_factory=list)
    # What each throw has come to, by key.
    results: dict[str, str] = field(default_factory=dict)
    summary: str = ""

    @property
    def missing(self) -> list[str]:
        return [each.label for each in self.throws if each.total is None]


class Creation:
    def __init__(self, choices: Choices) -> None:
        self.choices, self.form = choices, Form(choices.values)
        self.steps: list[Step] = []

    def step(self, title: str, *, figures: bool = False, minor: bool = False) -> Step:
        """Real dice go on from step to step, but not into a `minor` one. With `figures`, totals can be typed."""
        usual = "real" if self.steps and self.steps[-1].mode == "real" and not minor else "app"
        modes, given = _OR_FIGURES if figures else _DICE, str(self.choices.values.get(f"dice:{title}"))
        start = (len(self.form.fields), len(self.form.objections)) if self.steps else (0, 0)
        self.steps.append(Step(title, *start, modes, given if given in modes else usual))
        return self.steps[-1]

    def fields_of(self, step: Step) -> list[Field]:
        later = self.steps[self.steps.index(step) + 1 :]
        dice = Field("pick", f"dice:{step.title}", "Dice", step.mode, tuple(step.modes.items()))
        fields = self.form.fields[step.first_field : later[0].first_field if later else None]
        return [*fields, dice] if step.throws else fields

    def objections_to(self, step: Step) -> list[tuple[str, str]]:
        later = self.steps[self.steps.index(step) + 1 :]
        return self.form.objections[step.first_objection : later[0].first_objection if later else None]

    @property
    def missing(self) -> list[str]:
        return [label for step in self.steps for label in step.missing]

    @property
    def fair(self) -> bool:
        """Whether this step stands as its dice first fell."""
        step = self.steps[-1]
        overruled = step.mode == "app" and any(each.key in self.choices.rolls for each in step.throws)
        return not (overruled or step.mode == "typed" or self.choices.rerolls.get(step.title))

    @property
    def waiting(self) -> bool:
        """Whether the last die is yet to be typed."""
        return self.steps[-1].throws[-1].total is None

    def app_roll(self, key: str, dice: Dice) -> int:
        return int(app_roll(self.choices.seed, key, dice, self.choices.rerolls.get(self.steps[-1].title, 0)))

    def throw(self, key: str, dice: Dice, bonus: int = 0, *, label: str = "", instead: int | None = None) -> int:
        """The total. One that is yet to be typed counts as the lowest. `instead` stands for the app's own roll."""
        step, roll, total = self.steps[-1], self.choices.rolls.get(key), None
        if step.mode == "typed":
            roll, total = None, self.choices.totals.get(key)
        elif roll not in dice.totals:
            roll = None if step.mode == "real" else instead or self.app_roll(key, dice)
        total = total if roll is None else roll + bonus
        step.throws.append(Throw(key, label or key, dice, bonus, roll, total))
        return dice.number + bonus if total is None else total

    def gives(self, result: str) -> None:
        """Says what the last die has come to."""
        if not self.waiting:
            self.steps[-1].results[self.steps[-1].throws[-1].key] = result

    def roll(self, key: str, label: str, text: str) -> int:
        """Of dice such as 15+d10, or of a bare number."""
        groups, total = expression(text)
        for number, (sign, dice) in enumerate(groups):
            if len(groups) == 1 and sign > 0:
                return self.throw(key, dice, total, label=label)
            total += sign * self.throw(f"{key}:{number}", dice, label=label)
        return total

    def happens(self, key: str, label: str, chance: int) -> bool:
        happened = self.throw(key, D100, label=f"{label}, {chance}%") <= chance
        self.gives("Yes" if happened else "No")
        return happened

    def one_of(self, key: str, options: Sequence[str]) -> str:
        return options[self.app_roll(key, Dice(1, len(options))) - 1]

    def shuffled(self, key: str, options: Sequence[str]) -> list[str]:
        left = list(options)
        return [left.pop(self.app_roll(f"{key}:{n}", Dice(1, len(left))) - 1) for n in range(len(left))]

    def pick(self, key: str, label: str, options: Sequence[str], usual: str = "") -> str:
        if len(options) == 1:
            return options[0]
        return self.form.pick(key, label, {each: each for each in options}, usual or self.one_of(key, options))
