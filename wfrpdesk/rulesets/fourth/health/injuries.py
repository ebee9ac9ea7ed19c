"""Turns a Critical Wound's result into state."""

from collections.abc import Sequence

from wfrpdesk.core.dice import D10
from wfrpdesk.core.phrase import link, listed
from wfrpdesk.core.table import Roll, Table, total
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.body import ARMS, LOCATIONS, Location
from wfrpdesk.rulesets.fourth.content.catalogue import Effect
from wfrpdesk.rulesets.fourth.content.conditions import INJURY, KINDS, LASTING, TWELVE
from wfrpdesk.rulesets.fourth.health.inflict import inflict
from wfrpdesk.rulesets.fourth.model.character import Condition, CriticalWound
from wfrpdesk.rulesets.fourth.model.items import Item
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.skill_tests import plain_test, take

DAYS_TO_KNIT = 30
_ON_ONE_PART = ("torn", "fracture", "useless", "slippery", "reopens", "losing_fingers", "toe_at_risk", "lost")


def record(victim: Fighter, location: Location, text: str) -> int:
    criticals = victim.sheet.health.criticals
    criticals.append(CriticalWound(max((each.id for each in criticals), default=0) + 1, location, text))
    return criticals[-1].id


def take_effect(table: Table, victim: Fighter, effects: Sequence[Effect], part: Location, wound: int) -> None:
    for effect in effects:
        if victim.gone:
            return
        match effect.do:
            case "test":
                if victim.helpless or not take(table, plain_test(victim, "Endurance", effect.amount)).passed:
                    take_effect(table, victim, effect.then, part, wound)
            case "drop":
                let_go(table, victim, gear.in_hand_of(victim.sheet, part))
            case "either_arm":
                take_effect(table, victim, effect.then, _either_arm(table, victim), wound)
            case "amputation":
                amputate(table, victim, effect.label, part, effect.amount)
            case _:
                inflict(table, victim, _condition(table, victim, effect, part, wound))
                if part in ARMS:
                    # A hand that can use nothing holds nothing.
                    items = victim.sheet.items
                    let_go(table, victim, [each for each in items if each.hand and not victim.can_use(each.hand)])


def let_go(table: Table, victim: Fighter, items: Sequence[Item]) -> None:
    for item in items:
        gear.drop(item)
    if items:
        victim.gear_changed()
        table.note("Effect", "{} drops {}", victim, listed(item.name for item in items))


def amputate(table: Table, victim: Fighter, what: str, part: Location, difficulty: int) -> None:
    inflict(table, victim, Condition("lost", part=part, label=what))
    if what in ("hand", "arm"):
        let_go(table, victim, gear.in_hand_of(victim.sheet, part))
    if victim.helpless:
        return
    result = take(table, plain_test(victim, "Endurance", difficulty, "amputation", "Amputation"))
    for kind, at in (("prone", 0), ("stunned", -2), ("unconscious", -4)):
        if not result.passed and min(0, result.levels) <= at:
            inflict(table, victim, Condition(kind))


def _either_arm(table: Table, victim: Fighter) -> Location:
    return table.roll(
        Roll("arm", victim, "Which arm", D10, ("1–5 is the right, 6–10 the left",)),
        lambda face: ARMS[face > 5],
        lambda face, arm: ("Rolled {}: the {}", face, LOCATIONS[arm]),
    )


def _condition(table: Table, victim: Fighter, effect: Effect, part: Location, wound: int) -> Condition:
    kind, toughness = effect.do, victim.levels["T"] // 10

    def rolled(dice: str, unit: str) -> int:
        if not dice or dice.isdigit():
            return int(dice or 0)
        figure = total(table, unit, victim, f"{KINDS[kind].label}: {unit}", dice)
        figure = figure.plus(-toughness if effect.less_toughness else 0, "TB").at_least(1)
        table.note("Effect", "{}: {} {}", link(KINDS[kind].label, INJURY), figure, unit)
        return figure.value

    days = {"torn": str(max(1, DAYS_TO_KNIT - toughness)), "fracture": f"d10+{DAYS_TO_KNIT + effect.amount}"}
    return Condition(
        kind,
        stacks=rolled(effect.stacks, "stacks"),
        rounds=rolled(effect.rounds, "rounds"),
        days=rolled(effect.days or days.get(kind, ""), "days"),
        until=effect.until or ("treated" if kind == "slippery" else ""),
        part=part if kind in _ON_ONE_PART else None,
        label=effect.label,
        stat=effect.stat,
        amount=effect.amount if kind != "fracture" else 0,
        wound=0 if kind in LASTING or (kind in TWELVE and not (effect.until or effect.days)) else wound,
    )
