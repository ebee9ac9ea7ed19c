"""Social standing, such as Silver 3, and what it does to dealings with others."""

import re
from typing import NamedTuple

from wfrpdesk.core.dice import Dice
from wfrpdesk.core.effects.active import Modifier
from wfrpdesk.core.form import Form
from wfrpdesk.rulesets.fourth.model.character import Character

RULE = "4e.career.status"
TIERS = ("Brass", "Silver", "Gold")
_PENNIES = (1, 12, 240)
_SOCIAL = ("Charm", "Leadership", "Intimidate", "Gossip")


class Status(NamedTuple):
    tier: int
    standing: int

    @classmethod
    def read(cls, text: str) -> "Status | None":
        parts = re.fullmatch(rf"({'|'.join(TIERS)}) ?([0-9]{{1,2}})", text.title())
        return cls(TIERS.index(parts[1]), int(parts[2])) if parts else None

    def __str__(self) -> str:
        return f"{TIERS[self.tier]} {self.standing}"

    @property
    def coin(self) -> int:
        """In pennies."""
        return _PENNIES[self.tier]

    @property
    def dice(self) -> Dice | None:
        """For starting money and a week's work. With none, it is a coin for each point of Standing."""
        number = (2, 1, 0)[self.tier] * self.standing
        return Dice(min(100, number), 10) if number else None

    def lowered(self) -> "Status":
        """Standing 0 of a higher tier is the top of the tier below."""
        if self.tier and self.standing <= 1:
            return Status(self.tier - 1, 5)
        return self._replace(standing=max(0, self.standing - 1))


def of_listener(skill: str, rival: Character | None, form: Form) -> Status | None:
    if skill not in _SOCIAL:
        return None
    if rival:
        return Status.read(rival.status)
    options = {"": "Of no account", **{f"{tier} {n}": f"{tier} {n}" for tier in TIERS for n in range(1, 6)}}
    return Status.read(form.pick("status", "Their Status", options, rare=True))


def modifier(skill: str, sheet: Character, theirs: Status | None) -> Modifier:
    amount, mine = 0, Status.read(sheet.status) if theirs else None
    if mine and theirs:
        gap = mine.tier - theirs.tier
        amounts = 10 * max(-1, min(1, gap)), 10 * max(0, gap), 10 if mine > theirs else 0, -10 if gap else 0
        amount = amounts[_SOCIAL.index(skill)]
    return amount, f"as {mine} to {theirs}", RULE
