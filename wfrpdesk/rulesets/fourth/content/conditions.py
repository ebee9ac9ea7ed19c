"""The kinds of condition: the twelve, and what injuries leave behind."""

from typing import NamedTuple

from wfrpdesk.core.phrase import counted, signed
from wfrpdesk.rulesets.common.model.body import LOCATIONS
from wfrpdesk.rulesets.fourth.model.character import Condition

RULE = "4e.base.conditions"
INJURY = "4e.base.criticals"
FATE = "4e.base.fate"


class Kind(NamedTuple):
    label: str
    meaning: str
    rule: str = RULE
    stacks: bool = True


TWELVE = {
    "ablaze": Kind("Ablaze", "Burns for d10, +1 a further stack, less the lowest AP, as each round ends."),
    "bleeding": Kind("Bleeding", "Loses a Wound a stack as each round ends, and at 0 may die."),
    "blinded": Kind("Blinded", "−10 a stack to fight or see; +10 to strike them. One goes every second round."),
    "broken": Kind("Broken", "Must run and hide, with −10 a stack on all else. Tests Cool once out of the melee."),
    "deafened": Kind("Deafened", "−10 a stack to hear; +10 to strike them from behind. One goes every second round."),
    "entangled": Kind("Entangled", "No Move, and −10 a stack to fight or dodge, until they break free."),
    "fatigued": Kind("Fatigued", "−10 a stack on every test, until they rest."),
    "poisoned": Kind("Poisoned", "−10 a stack on every test. Loses a Wound a stack each round, then tests Endurance."),
    "prone": Kind("Prone", "−20 to fight or dodge; +20 to strike them. Standing takes the Move.", stacks=False),
    "stunned": Kind("Stunned", "No actions, half Move, and −10 a stack. Tests Endurance as each round ends."),
    "surprised": Kind("Surprised", "Cannot move, act or oppose this round.", "4e.round.surprise", stacks=False),
    "unconscious": Kind("Unconscious", "Helpless: an attacker picks the roll, or kills.", stacks=False),
}
INJURIES = {
    "torn": Kind("Torn muscle", "A penalty on tests that use that part.", INJURY),
    "fracture": Kind(
        "Broken bone", "An arm is useless. A leg or the body halves M and hampers; the jaw, speech.", INJURY
    ),
    "useless": Kind("Out of use", "An arm can hold nothing. A leg halves M and gives −20 to move.", INJURY),
    "slippery": Kind("Slippery grip", "Tests Dex at +20 before attacking with that hand, or drops the weapon.", INJURY),
    "slowed": Kind("Slowed", "M is halved.", INJURY),
    "reopens": Kind("Open wound", "Bleeds afresh when that part is wounded.", INJURY),
    "losing_fingers": Kind("Split hand", "Loses a finger as each round ends.", INJURY),
    "toe_at_risk": Kind("Cut toe", "Tests Endurance after the fight, or loses it.", INJURY),
    "lodged": Kind("Lodged missile", "Each keeps 1 Wound from healing.", "4e.base.qualities"),
    "hard_of_hearing": Kind("Hard of hearing", "A lasting penalty to hear.", INJURY),
    "lost": Kind("Lost", "A limb, finger or toe hampers for good. Anything else is left to the GM.", INJURY),
    "scar": Kind("Scar", "Left to the GM.", INJURY),
    "festering": Kind("Festering wound", "The disease is left to the GM.", INJURY),
    "blood_rot": Kind("Blood rot", "The disease is left to the GM.", INJURY),
}
KINDS = {
    **TWELVE,
    **INJURIES,
    "modifier": Kind("Modifier", "It is added wherever it applies.", ""),
    "spared": Kind("Saved by Fate", "Alive, and out of this fight.", FATE),
    "dead": Kind("Dead", "Only the GM can undo this.", FATE),
}
# These outlast the Critical Wound that caused them.
LASTING = ("lost", "scar", "hard_of_hearing", "festering", "blood_rot")
MODIFIED = {"tests": "to all tests", "to_hit": "to hit", "damage": "damage", "armour": "AP"}
_UNTIL = {"treated": "until treated", "surgery": "until surgery", "staunched": "until the bleeding stops"}


def kind_of(condition: Condition) -> Kind:
    return KINDS.get(condition.kind) or Kind(condition.kind, "Left to the GM.", "")


def name_of(condition: Condition) -> str:
    label, part = kind_of(condition).label, LOCATIONS[condition.part] if condition.part else ""
    if condition.kind == "modifier":
        return f"{condition.label} {signed(condition.amount)} {MODIFIED.get(condition.stat, condition.stat)}".strip()
    if condition.kind == "lost":
        label, part = f"Lost {condition.label}", "" if condition.part == "head" else part.split(" ")[0]
    if condition.kind in ("torn", "hard_of_hearing"):
        label += f" {signed(condition.amount)}"
    return label + (f" {condition.stacks}" if condition.stacks > 1 else "") + (f" ({part})" if part else "")


def describe(condition: Condition, *, brief: bool = False) -> str:
    time = counted(condition.days, "day") if condition.days else counted(condition.rounds, "round")
    ends = [time if condition.days or condition.rounds else "", "" if brief else _UNTIL.get(condition.until, "")]
    return ", ".join(filter(None, [name_of(condition), " or ".join(filter(None, ends))]))
