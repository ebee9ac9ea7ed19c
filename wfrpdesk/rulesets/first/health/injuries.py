"""Turns a table's result into state."""

from collections.abc import Sequence
from functools import partial

from wfrpdesk.core.phrase import Span, harm, link, listed
from wfrpdesk.core.table import Table, total
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.body import ARMS, Location
from wfrpdesk.rulesets.first.content.conditions import (
    KINDS,
    NOT_FOR_THE_UNDEAD,
    ROUNDS_IN_AN_HOUR,
    USELESS_ARM,
    describe,
    kind_of,
)
from wfrpdesk.rulesets.first.health.stun import stun
from wfrpdesk.rulesets.first.health.wounds import UNDEAD, die
from wfrpdesk.rulesets.first.model.character import Condition, Effect
from wfrpdesk.rulesets.first.model.items import Item
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import INJURY, in_play, target_for


def take_effect(
    table: Table, victim: Fighter, effects: Sequence[Effect], part: Location | None = None, item: Item | None = None
) -> None:
    """`drop` and `break` fall on `item`, or else on what the struck arm or the weapon hand holds."""
    for effect in effects:
        match effect.do:
            case kind if victim.sheet.undead and (kind == "stun" or kind in NOT_FOR_THE_UNDEAD):
                _shrug_off(table, victim, effect)
            case "test":
                halved = effect.halved and in_play(victim, effect.stat, ("a hard test", INJURY))
                if not table.passes("effect", victim, f"{effect.stat} test", halved or target_for(victim, effect.stat)):
                    take_effect(table, victim, effect.then, part, item)
            case "die":
                die(table, victim)
            case "stun":
                stun(table, victim)
            case "drop_all":
                let_go(table, victim, [each for each in victim.sheet.items if each.hand])
            case "drop_weapons":
                let_go(table, victim, [each for each in victim.sheet.items if each.hand and not each.shield])
            case "drop":
                let_go(table, victim, _at_stake(victim, part, item))
            case "break":
                _break(table, victim, _at_stake(victim, part, item))
            case _:
                inflict(table, victim, _condition(table, victim, effect, part))


def _shrug_off(table: Table, victim: Fighter, effect: Effect) -> None:
    label = KINDS["stunned" if effect.do == "stun" else effect.do].label
    table.note("No effect", "{}: {} is {}", label, victim, link("undead", UNDEAD))


def _named(condition: Condition) -> Span:
    return harm(describe(condition), kind_of(condition).rule)


def inflict(table: Table, victim: Fighter, condition: Condition) -> None:
    victim.suffer(condition)
    table.note("Effect", "{}: {}", victim, partial(_named, condition))


def end_condition(table: Table, fighter: Fighter, condition: Condition) -> None:
    fighter.end(condition)
    take_effect(table, fighter, condition.then, condition.part)


def let_go(table: Table, victim: Fighter, items: Sequence[Item]) -> None:
    for item in items:
        gear.drop(item)
    if items:
        victim.gear_changed()
        table.note("Effect", "{} drops {}", victim, listed(item.name for item in items))


def _at_stake(victim: Fighter, part: Location | None, item: Item | None) -> list[Item]:
    sheet = victim.sheet
    if item is not None:
        return [each for each in sheet.items if each is item and not item.natural]
    arm = part if part in ARMS else gear.arm_of(sheet, "main")
    return gear.in_hand_of(sheet, arm)


def _break(table: Table, victim: Fighter, items: Sequence[Item]) -> None:
    for item in items:
        gear.ruin(victim.sheet, item)
        victim.gear_changed()
        table.note("Effect", "{} is {}", item.name, harm("ruined"))


def _time(table: Table, victim: Fighter, effect: Effect, dice: str, unit: str) -> int:
    if dice.isdigit():
        return int(dice)
    kind = KINDS[effect.do]
    time = total(table, "duration", victim, f"{kind.label}: {unit}", dice)
    table.note("How long", "{}: {} {}", link(kind.label, kind.rule), time, unit)
    return time.value


def _condition(table: Table, victim: Fighter, effect: Effect, part: Location | None) -> Condition:
    condition = Condition(effect.do, 0, 0, effect.until, part if effect.do in USELESS_ARM else None, effect.dice)
    condition.then += effect.then
    if victim.sheet.undead and condition.until == "treated":
        condition.until = ""  # nobody treats them, so the damage stays
    if effect.rounds:
        condition.rounds = _time(table, victim, effect, effect.rounds, "rounds")
    if effect.hours:
        condition.rounds += _time(table, victim, effect, effect.hours, "hours") * ROUNDS_IN_AN_HOUR
    if effect.weeks:
        condition.days = _time(table, victim, effect, effect.weeks, "weeks") * 7
    return condition
