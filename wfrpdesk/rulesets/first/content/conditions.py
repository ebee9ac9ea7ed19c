"""The kinds of condition, and what each forbids."""

from enum import IntEnum
from typing import NamedTuple

from wfrpdesk.core.phrase import counted, signed
from wfrpdesk.rulesets.common.model.body import LOCATIONS
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.model.encounter import ROUNDS_IN_A_TURN

ROUNDS_IN_AN_HOUR = 360
# Anything longer is shown in minutes.
_MOST_ROUNDS_SHOWN = 20 * ROUNDS_IN_A_TURN


class Limit(IntEnum):
    """Each includes those before it."""

    NONE = 0
    NO_ATTACKS = 1
    NO_ACTIONS = 2
    PRONE = 3
    DOWN = 4
    GONE = 5


class Kind(NamedTuple):
    label: str
    meaning: str
    limit: Limit = Limit.NONE
    rule: str = "1e.base.critical-effects"
    # Whether a second one is suffered as well as the first.
    stacks: bool = False


KINDS = {
    "stunned": Kind("Stunned", "All but T and W are halved.", rule="1e.stun.effects"),
    "parry_only": Kind("Parry only", "May parry and dodge, but not attack.", Limit.NO_ATTACKS),
    "shield_only": Kind("Shield parry only", "May dodge, or parry with a shield, but not attack.", Limit.NO_ATTACKS),
    "no_actions": Kind("No actions", "Cannot act, parry or dodge.", Limit.NO_ACTIONS),
    "prone": Kind("Prone", "Cannot act or defend, and takes double damage.", Limit.PRONE, "1e.base.prone"),
    "unconscious": Kind("Unconscious", "Out of the fight, and prone.", Limit.DOWN),
    "knocked_out": Kind("Knocked out", "Prone, and wakes stunned.", Limit.DOWN, "1e.stun.effects"),
    "helpless": Kind("Helpless", "Out of the fight, and prone.", Limit.DOWN),
    "incapacitated": Kind("Incapacitated", "Prone until back at 1 Wound.", Limit.DOWN, "1e.critical.zero-wounds"),
    "dying": Kind("Dying", "Dies when the rounds run out, unless treated.", rule="1e.critical.zero-wounds"),
    "bleeding": Kind("Bleeding", "Loses Wounds at the end of each round.", stacks=True),
    "burning": Kind("On fire", "Takes 2d4 at the end of each round until put out.", rule="1e.missile.table"),
    "entangled": Kind("Entangled", "Cannot move or attack until an S test.", Limit.NO_ATTACKS, "1e.missile.table"),
    "poisoned": Kind("Poisoned", "The GM decides what the poison does.", rule="1e.missile.table"),
    "hand_out": Kind("Hand out of use", "That hand can use nothing."),
    "arm_out": Kind("Arm out of use", "That arm can use nothing."),
    "arm_lost": Kind("Hand or arm lost", "That arm can use nothing."),
    "leg_lost": Kind("Foot or leg lost", "The GM decides how well they get about."),
    "lame": Kind("Lame", "M and I are halved."),
    "slowed": Kind("Slowed", "M is halved."),
    "hampered": Kind("−10 to hit", "Every attack is at −10.", stacks=True),
    "weakened": Kind("Weakened", "Percentages are at −10, and M, S, T and A at −1.", stacks=True),
    "crippled": Kind("Profile halved", "All but W are halved."),
    "addled": Kind("Addled", "Percentages are at −10.", stacks=True),
    "one_eyed": Kind("Eye lost", "BS is at −20, to no less than 5.", stacks=True),
    "frail": Kind("Toughness lost", "T is at −1.", stacks=True),
    "unsteady": Kind("Unsteady", "Tests I each round, or falls and can only parry for the next."),
    "fading": Kind("Fading", "Tests T each round, or passes out."),
    "floored": Kind("On the ground", "May only parry and dodge. Tests I each round to rise.", Limit.NO_ATTACKS),
    "needs_support": Kind("Cannot walk alone", "Needs help to move."),
    "paralysed": Kind("Legs paralysed", "M is 0."),
    "bedridden": Kind("Laid up", "In no state to attack.", Limit.NO_ATTACKS),
    "must_flee": Kind("Must flee", "Runs from the fight if able."),
    "sudden_death": Kind("Sudden Death", "Further criticals either kill or do nothing."),
    "severe": Kind("Severely wounded", "Treatment restores no Wounds. Surgery is the GM's.", rule="1e.base.healing"),
    "modifier": Kind("Modifier", "The GM's own.", rule="", stacks=True),
    "spared": Kind("Saved by Fate", "Stable, and out of this fight.", Limit.GONE, "1e.base.fate"),
    "dead": Kind("Dead", "Only the GM can undo this.", Limit.GONE, "1e.base.fate"),
}
USELESS_ARM = ("hand_out", "arm_out", "arm_lost")
# What only a living body suffers.
NOT_FOR_THE_UNDEAD = frozenset(
    ("stunned", "knocked_out", "unconscious", "fading", "bleeding", "dying", "incapacitated", "must_flee", "severe")
)
MODIFIED = {"to_hit": "to hit", "damage": "damage", "armour": "AP"}
_UNTIL = {"treated": "until treated", "healed": "", "fight": ""}


def kind_of(condition: Condition) -> Kind:
    return KINDS.get(condition.kind) or Kind(condition.kind, "Left to the GM.", rule="")


def name_of(condition: Condition) -> str:
    label = kind_of(condition).label
    if condition.kind == "modifier":
        return f"{condition.label} {signed(condition.amount)} {MODIFIED.get(condition.stat, condition.stat)}"
    if condition.kind == "bleeding":
        return f"{label} {condition.dice}"
    if condition.kind in USELESS_ARM and condition.part:
        return f"{LOCATIONS[condition.part].split()[0].capitalize()} {label.lower()}"
    return label


def is_brief(condition: Condition) -> bool:
    """Whether it passes off in a count of rounds. A concussion is kept in rounds too, but lasts for hours."""
    concussed = condition.kind == "unconscious" and condition.rounds > _MOST_ROUNDS_SHOWN
    return bool(condition.rounds) and condition.kind != "dying" and not concussed


def time_left(condition: Condition) -> str:
    rounds = condition.rounds
    if condition.days:
        return counted(condition.days, "day")
    if rounds > _MOST_ROUNDS_SHOWN:
        return counted(-(-rounds // ROUNDS_IN_A_TURN), "minute")
    return counted(rounds, "round") if rounds else ""


def describe(condition: Condition, *, brief: bool = False) -> str:
    ends = [time_left(condition), "" if brief or condition.kind == "dying" else _UNTIL.get(condition.until, "")]
    return ", ".join(filter(None, [name_of(condition), " or ".join(filter(None, ends))]))
