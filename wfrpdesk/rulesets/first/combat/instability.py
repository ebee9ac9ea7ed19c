"""Creatures that the world does not hold for long."""

from wfrpdesk.core.dice import D6
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.effects.triggers import fire
from wfrpdesk.core.phrase import link
from wfrpdesk.core.table import GameMaster, Table
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.combat.psychology import RULE
from wfrpdesk.rulesets.first.content.conditions import name_of
from wfrpdesk.rulesets.first.health.injuries import inflict
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.natures import is_controlled

# By the second d6: the conditions, and their rounds. We know the first two, and the rest are ours.
RESULTS = (
    (("harmless", "stupid"), 0),
    (("insubstantial",), 0),
    *[(("no_actions",), 1)] * 2,
    *[(("banished",), 0)] * 2,
)


def waver(table: Table, fighter: Fighter) -> list[Condition]:
    face = table.throw("instability-result", GameMaster(), f"Instability: {fighter.name}", D6)
    table.note("Instability", "{} rolls {} on the {}", fighter, face, link("chart", RULE))
    kinds, rounds = RESULTS[face - 1]
    conditions = [Condition(kind, rounds) for kind in kinds]
    for condition in conditions:
        inflict(table, fighter, condition)
    return conditions


def each_minute(table: Table, fight: Fight) -> None:
    for fighter in fight.fighters:
        if "unstable" in fighter.effects and not (fighter.gone or is_controlled(fighter)):
            table.begin("{} is {}, but holds", fighter, link("unstable", RULE))
            if not fire(table, "wavering", Situation(fighter)):
                face = table.throw("instability", GameMaster(), f"Instability: {fighter.name}", D6, ("A 6 tells",))
                table.note("Instability", "Rolled {}. Only a 6 tells", face)
                if face == D6.sides:
                    results = ", ".join(name_of(each).lower() for each in waver(table, fighter))
                    table.sum_up("{} is {}: {}", fighter, link("unstable", RULE), results)
