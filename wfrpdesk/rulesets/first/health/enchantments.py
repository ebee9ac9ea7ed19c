"""The spells that are running on someone."""

from wfrpdesk.core.phrase import link
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.first.content.conditions import is_spell, kind_of
from wfrpdesk.rulesets.first.content.spells import CASTING
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.stats.fighter import Fighter


def spells_on(fighter: Fighter, family: str = "") -> list[Condition]:
    return [each for each in fighter.conditions if is_spell(each) and family in ("", kind_of(each).figures.family)]


def zone_of(caster: Fighter) -> Condition | None:
    """The one that they keep up. Those who stand in it have a copy."""
    return next((each for each in spells_on(caster, "zone") if each.source == caster.id), None)


def end_spell(table: Table, fighter: Fighter, spell: Condition, why: str = "") -> None:
    fighter.end(spell)
    table.note("Ends", "{} on {}{}", link(kind_of(spell).name, CASTING), fighter, f": {why}" if why else "")


def enchant(table: Table, fighter: Fighter, spell: Condition) -> None:
    """A spell takes the place of the same one, and an aura of any other."""
    fighter.cure(spell.kind)
    for aura in spells_on(fighter, "aura") if kind_of(spell).figures.family == "aura" else ():
        end_spell(table, fighter, aura, "one aura at a time")
    fighter.suffer(spell)
