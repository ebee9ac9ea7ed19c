"""Doses of poison."""

from wfrpdesk.core.effects.active import effects_from
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.effects.triggers import fire_own
from wfrpdesk.core.phrase import counted, link
from wfrpdesk.core.table import GameMaster, Table, total
from wfrpdesk.rulesets.first.content.conditions import ROUNDS_IN_AN_HOUR, is_poison, kind_of, source_of
from wfrpdesk.rulesets.first.health.injuries import inflict
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.stats import luck, natures
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import in_play, target_for

RULE = "1e.body.poison"


def succumbs(table: Table, victim: Fighter) -> bool:
    if victim.dead:
        return False
    if "poison_proof" in victim.effects or not natures.is_a(victim, "living"):
        table.note("Poison", "{} is {}", victim, link("proof against it", RULE))
        return False
    return not luck.passes(table, "poison", victim, "Poison test", target_for(victim, "poison"))


def _count(condition: Condition, doses: int) -> None:
    condition.amount, condition.label = doses, counted(doses, "dose")


def take_dose(table: Table, victim: Fighter, poison: Condition) -> None:
    """One that was not resisted. It adds to those before, and their time starts again."""
    earlier = victim.condition(poison.kind)
    victim.cure(poison.kind)
    _count(poison, 1 + (earlier.amount if earlier else 0))
    hours = total(table, "poison-hours", GameMaster(), "Hours of poison", "d8+4")
    hours = hours.plus(-in_play(victim, "T").value, "T", RULE).at_least(1)
    table.note("How long", "{} hours", hours)
    poison.rounds = hours.value * ROUNDS_IN_AN_HOUR
    inflict(table, victim, poison)
    fire_own(table, "dosed", Situation(victim, condition=poison), effects_from(source_of(poison)))


def poisons_in(victim: Fighter) -> list[Condition]:
    return [each for each in victim.conditions if each.kind == "poisoned" or is_poison(kind_of(each))]


def cancel_dose(table: Table, victim: Fighter) -> None:
    """The latest."""
    for poison in poisons_in(victim)[-1:]:
        if poison.amount > 1:
            _count(poison, poison.amount - 1)
            victim.changed()
        else:
            victim.end(poison)
        table.note("Poison", "{} is rid of a {}", victim, link("dose", RULE))
