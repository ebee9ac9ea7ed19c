"""A condition's definition, and its name in words."""

from collections.abc import Iterable
from enum import IntEnum

from wfrpdesk.core.effects.active import effects_from
from wfrpdesk.core.effects.source import Source
from wfrpdesk.core.phrase import counted, signed
from wfrpdesk.rulesets.common.model.body import LOCATIONS
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS, Definition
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


MODIFIED = {"to_hit": "to hit", "damage": "damage", "armour": "AP"}
_UNTIL = {"treated": "until treated", "healed": "", "fight": ""}


LIMITS = {each.name.lower(): each for each in Limit if each}


def kind_of(condition: Condition) -> Definition:
    shipped = DEFINITIONS.conditions
    if condition.kind in shipped and not condition.own:
        return shipped[condition.kind]
    return DEFINITIONS.of_condition(condition.kind, condition.own)


def needs_an_arm(kind: Definition) -> bool:
    return "arm_useless" in effects_from(Source(kind))


def source_of(condition: Condition) -> Source:
    figures = condition.part or "", condition.label, condition.stat, condition.amount
    return Source(kind_of(condition), 1, (), False, *figures, own=condition.own)


def sources_of(conditions: Iterable[Condition]) -> Iterable[Source]:
    """What does not stack counts once, even if it is there twice with different ends."""
    sources = ((each, source_of(each)) for each in conditions)
    return {
        id(each) if source.definition.stacks else (each.kind, each.part): source for each, source in sources
    }.values()


def name_of(condition: Condition) -> str:
    label = kind_of(condition).name
    if condition.kind == "modifier":
        return f"{condition.label} {signed(condition.amount)} {MODIFIED.get(condition.stat, condition.stat)}"
    if condition.kind == "bleeding":
        return f"{label} {condition.dice}"
    if condition.part:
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
