"""A condition's definition, and its name in words."""

from collections.abc import Iterable
from enum import IntEnum

from wfrpdesk.core.effects.active import effects_from
from wfrpdesk.core.effects.source import Source
from wfrpdesk.core.phrase import counted, signed
from wfrpdesk.rulesets.common.model.body import LOCATIONS
from wfrpdesk.rulesets.common.model.definitions import DISEASES, SPELLS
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
_UNTIL = {"treated": "until treated", "healed": "", "fight": "", "rested": "until morning"}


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
    found: dict[object, Source] = {}
    for each in conditions:
        source = source_of(each)
        found[id(each) if source.definition.stacks else (each.kind, each.part)] = source
        for stat, loss in each.losses.items():
            found[each.kind, stat] = source._replace(stat=stat, amount=-loss)
    return found.values()


def name_of(condition: Condition) -> str:
    label = kind_of(condition).name
    if condition.kind == "modifier":
        return f"{condition.label} {signed(condition.amount)} {MODIFIED.get(condition.stat, condition.stat)}"
    if condition.kind == "bleeding":
        return f"{label} {condition.dice}"
    if condition.part:
        return f"{LOCATIONS[condition.part].split()[0].capitalize()} {label.lower()}"
    return label + (f": {condition.label}" if condition.label else "") + (f" ({condition.by})" if condition.by else "")


def is_spell(condition: Condition) -> bool:
    return condition.kind.startswith(f"{SPELLS}:")


def is_disease(condition: Condition) -> bool:
    return condition.kind.startswith(f"{DISEASES}:")


def is_poison(kind: Definition) -> bool:
    return kind.asks("doses")


def is_brief(condition: Condition) -> bool:
    """Whether it passes off in a count of rounds. Concussion, spells and poisons are kept in rounds, even for hours."""
    for_hours = condition.rounds > _MOST_ROUNDS_SHOWN and (
        condition.kind == "unconscious" or is_spell(condition) or is_poison(kind_of(condition))
    )
    return bool(condition.rounds) and condition.kind != "dying" and not for_hours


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
