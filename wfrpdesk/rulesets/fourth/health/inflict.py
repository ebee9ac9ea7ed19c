"""Gaining conditions, and being rid of them."""

from functools import partial

from wfrpdesk.core.effects.active import effects_from
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.effects.triggers import fire, fire_own
from wfrpdesk.core.phrase import Span, harm, link
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.fourth.content.conditions import RULE, describe, kind_of, source_of
from wfrpdesk.rulesets.fourth.model.character import Condition
from wfrpdesk.rulesets.fourth.stats import advantage
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.skill_tests import Result


def _alike(one: Condition, other: Condition) -> bool:
    if one.kind != other.kind or one.rounds or other.rounds or one.days or other.days or one.minutes or other.minutes:
        return False
    return (one.until, one.cause) == (other.until, other.cause) and (
        kind_of(one).nature == "condition"
        or (one.kind in ("lost", "lodged") and (one.part, one.label) == (other.part, other.label))
    )


def _like(victim: Fighter, new: Condition) -> Condition | None:
    return next((each for each in victim.conditions if _alike(each, new)), None) if new.kind in victim.kinds else None


def suffer(victim: Fighter, new: Condition) -> None:
    """Adds it and nothing more. A status takes the place of another of its kind."""
    if victim.own:
        victim.supply(new)
    kind = kind_of(new)
    new.stacks = new.stacks if kind.stacks else 1
    if kind.nature == "status":
        victim.state.statuses = [*(each for each in victim.state.statuses if each.kind != new.kind), new]
    elif new.kind not in victim.kinds or (old := _like(victim, new)) is None:
        victim.conditions.append(new)
    elif kind.stacks:
        old.stacks += new.stacks
        old.amount, old.source = new.amount or old.amount, new.source or old.source
    victim.changed()


def _named(condition: Condition) -> Span:
    return harm(describe(condition), kind_of(condition).rule)


def inflict(table: Table, victim: Fighter, condition: Condition) -> None:
    if victim.own:
        victim.supply(condition)
    kind = kind_of(condition)
    if victim.dead or (not kind.stacks and _like(victim, condition)):
        return
    if "gaining_condition" in victim.effects:
        instead = fire(table, "gaining_condition", Situation(victim, condition=condition))
        if instead or condition.stacks <= 0:
            return
    if kind.nature != "status":
        table.note("Effect", "{}: {}", victim, partial(_named, condition))
    suffer(victim, condition)
    after_gaining(table, victim, condition)
    if "gained" in victim.effects:
        _fire_its_own(table, "gained", victim, condition)


def after_gaining(table: Table, victim: Fighter, condition: Condition, *, keeps_advantage: bool = False) -> None:
    if victim.state.advantage and not keeps_advantage and (kind := kind_of(condition)).nature == "condition":
        advantage.lose(table, victim, f"being {kind.name}")
    if "gained_condition" in victim.effects:
        fire(table, "gained_condition", Situation(victim, condition=condition))


def _fire_its_own(table: Table, hook: str, fighter: Fighter, condition: Condition) -> None:
    if hook in (effects := effects_from(source_of(condition, condition.stacks or 1))):
        fire_own(table, hook, Situation(fighter), effects)


def end_status(table: Table, fighter: Fighter, kind: str) -> None:
    state = fighter.state
    for status in [each for each in state.statuses if each.kind == kind]:
        state.statuses = [each for each in state.statuses if each is not status]
        fighter.changed()
        _fire_its_own(table, "ended", fighter, status)


def shaken_off(result: Result) -> int:
    """The stacks that a test clears."""
    return 1 + max(0, result.levels) if result.passed else 0


def loose(fighter: Fighter, kind: str) -> int:
    """The stacks that a test can clear."""
    return sum(each.stacks for each in fighter.conditions if each.kind == kind and not each.held)


def clear(table: Table, fighter: Fighter, kind: str, stacks: int) -> None:
    if kind not in fighter.kinds or not min(stacks, loose(fighter, kind)):
        return
    lessened = [each for each in fighter.conditions if each.kind == kind and not each.held]
    for condition in lessened:
        taken = min(stacks, condition.stacks)
        stacks, condition.stacks = stacks - taken, condition.stacks - taken
    fighter.keep_only([each for each in fighter.conditions if each.stacks])
    _relieved(table, fighter, lessened[0])


def end_condition(table: Table, fighter: Fighter, condition: Condition) -> None:
    if any(each is condition for each in fighter.conditions):
        if sum(each.kind == condition.kind for each in fighter.conditions) == 1:
            for caused in [each for each in fighter.conditions if each.cause == condition.kind]:
                end_condition(table, fighter, caused)
        fighter.end(condition)
        if (kind := kind_of(condition)).nature == "condition":
            _relieved(table, fighter, condition)
        else:
            if kind.magic:
                table.note("Effect", "{} ends for {}", link(kind.name, kind.rule), fighter)
            elif not condition.cause:
                table.note("Effect", "{} is over {}", fighter, link(describe(condition, brief=True), kind.rule))
            _fire_its_own(table, "ended", fighter, condition)


def _relieved(table: Table, fighter: Fighter, condition: Condition) -> None:
    """Say what is left, and if that is nothing, bring what comes afterwards."""
    label, left = link(kind_of(condition).name, RULE), fighter.stacks(condition.kind)
    if left:
        table.note("Effect", "{} is down to {} {}", fighter, left, label)
        return
    table.note("Effect", "{} is no longer {}", fighter, label)
    _fire_its_own(table, "ended", fighter, condition)


def end_all(table: Table, fighter: Fighter, until: str) -> None:
    for condition in [each for each in fighter.conditions if each.until == until]:
        end_condition(table, fighter, condition)


def wake(table: Table, fighter: Fighter) -> None:
    """Whoever passed out at 0 Wounds comes round once they have one, and bleed no more."""
    if fighter.wounds and not fighter.stacks("bleeding"):
        end_all(table, fighter, "healed")
