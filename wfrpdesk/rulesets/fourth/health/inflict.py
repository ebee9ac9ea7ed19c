"""Gaining conditions, and being rid of them."""

from functools import partial

from wfrpdesk.core.phrase import Span, harm, link
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.fourth.content.conditions import KINDS, RULE, TWELVE, describe, kind_of
from wfrpdesk.rulesets.fourth.model.character import Condition
from wfrpdesk.rulesets.fourth.stats import advantage
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.skill_tests import Result, plain_test, take

_TIRING = ("bleeding", "broken", "poisoned", "unconscious")


def _alike(one: Condition, other: Condition) -> bool:
    if one.kind != other.kind or one.rounds or other.rounds or one.days or other.days:
        return False
    return one.until == other.until and (
        one.kind in TWELVE or (one.kind in ("lost", "lodged") and (one.part, one.label) == (other.part, other.label))
    )


def _like(victim: Fighter, new: Condition) -> Condition | None:
    return next((each for each in victim.conditions if _alike(each, new)), None) if new.kind in victim.kinds else None


def suffer(victim: Fighter, new: Condition) -> None:
    """Adds it and nothing more."""
    new.stacks = new.stacks if kind_of(new).stacks else 1
    old = _like(victim, new)
    if old is None:
        victim.conditions.append(new)
    elif kind_of(new).stacks:
        old.stacks += new.stacks
        old.amount, old.source = new.amount or old.amount, new.source or old.source
    victim.changed()


def _named(condition: Condition) -> Span:
    return harm(describe(condition), kind_of(condition).rule)


def inflict(table: Table, victim: Fighter, condition: Condition) -> None:
    if victim.dead or (not kind_of(condition).stacks and _like(victim, condition)):
        return
    if condition.kind == "stunned" and victim.ranks["Iron Jaw"] and not condition.held:
        result = take(table, plain_test(victim, "Endurance", key="iron-jaw", label="Iron Jaw"))
        condition.stacks -= shaken_off(result)
        if condition.stacks <= 0:
            return
    table.note("Effect", "{}: {}", victim, partial(_named, condition))
    suffer(victim, condition)
    if condition.kind in TWELVE and victim.state.advantage:
        advantage.lose(table, victim, f"being {kind_of(condition).label}")
    if condition.kind in ("stunned", "unconscious"):
        calm(table, victim)
    if condition.kind == "bleeding" and victim.down and not victim.wounds:
        inflict(table, victim, Condition("unconscious", until="healed"))


def calm(table: Table, fighter: Fighter) -> None:
    if fighter.state.frenzied:
        fighter.state.frenzied = False
        fighter.changed()
        table.note("Effect", "{} comes out of the {}", fighter, link("frenzy", "4e.base.psychology"))
        inflict(table, fighter, Condition("fatigued"))


def shaken_off(result: Result) -> int:
    """The stacks that a test clears."""
    return 1 + max(0, result.levels) if result.passed else 0


def loose(fighter: Fighter, kind: str) -> int:
    """The stacks that a test can clear."""
    return sum(each.stacks for each in fighter.conditions if each.kind == kind and not each.held)


def clear(table: Table, fighter: Fighter, kind: str, stacks: int) -> None:
    if kind not in fighter.kinds or not min(stacks, loose(fighter, kind)):
        return
    for condition in [each for each in fighter.conditions if each.kind == kind and not each.held]:
        taken = min(stacks, condition.stacks)
        stacks, condition.stacks = stacks - taken, condition.stacks - taken
    fighter.keep_only([each for each in fighter.conditions if each.stacks])
    _relieved(table, fighter, kind)


def end_condition(table: Table, fighter: Fighter, condition: Condition) -> None:
    if any(each is condition for each in fighter.conditions):
        fighter.end(condition)
        if condition.kind in TWELVE:
            _relieved(table, fighter, condition.kind)
        else:
            table.note(
                "Effect", "{} is over {}", fighter, link(describe(condition, brief=True), kind_of(condition).rule)
            )


def _relieved(table: Table, fighter: Fighter, kind: str) -> None:
    """Say what is left, and if that is nothing, bring what comes afterwards."""
    label, left = link(KINDS[kind].label, RULE), fighter.stacks(kind)
    if left:
        table.note("Effect", "{} is down to {} {}", fighter, left, label)
        return
    table.note("Effect", "{} is no longer {}", fighter, label)
    if kind == "unconscious":
        inflict(table, fighter, Condition("prone"))
    if kind in _TIRING or (kind == "stunned" and not fighter.stacks("fatigued")):
        inflict(table, fighter, Condition("fatigued"))
    if kind == "bleeding":
        end_all(table, fighter, "staunched")
        wake(table, fighter)


def end_all(table: Table, fighter: Fighter, until: str) -> None:
    for condition in [each for each in fighter.conditions if each.until == until]:
        end_condition(table, fighter, condition)


def wake(table: Table, fighter: Fighter) -> None:
    """Whoever passed out at 0 Wounds comes round once they have one, and bleed no more."""
    if fighter.wounds and not fighter.stacks("bleeding"):
        end_all(table, fighter, "healed")
