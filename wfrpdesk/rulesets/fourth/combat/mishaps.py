"""Miscasts, and the Wrath of the Gods."""

from wfrpdesk.core.dice import D100
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.effects.triggers import perform
from wfrpdesk.core.phrase import Words, harm, link, percentile
from wfrpdesk.core.random_table import row_number
from wfrpdesk.core.table import Roll, Table
from wfrpdesk.rulesets.fourth.content.catalogue import MISHAPS, shipped_mishaps
from wfrpdesk.rulesets.fourth.content.spells import RULE
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter

PRAYERS = "4e.magic.prayers"
# One result leads to another no deeper than this.
DEEPEST = 3


def roll_mishap(table: Table, caster: Fighter, key: str, sin: int = 0, depth: int = 1) -> None:
    rows, rule = caster.tables.mishaps.get(key) or shipped_mishaps()[key], PRAYERS if key == "wrath" else RULE
    label = "Wrath" if key == "wrath" else "Miscast"
    hint = "{}{}", link(MISHAPS[key], rule), f", at +{10 * sin} for Sin" if sin else ""

    def tell(face: int, number: int) -> Words:
        return "{}. Rolled {}: {}", hint, percentile(face), harm(rows[number].text)

    roll = Roll("wrath" if key == "wrath" else "miscast", caster, label, D100, hint)
    row = rows[table.roll(roll, lambda face: row_number(rows, min(rows[-1].upto, face + 10 * sin)), tell)]
    now = Situation(caster, mishap=depth, longer=sin if row.sin else 0)
    for step in row.effects:
        if not caster.gone:
            perform(table, step, caster, now, DEFINITIONS.table_source(label, rule))


def miscast(table: Table, caster: Fighter, grade: int, *, ingredient: bool = False) -> bool:
    """A grade of 1 is minor, and more is major. Says whether a table was rolled."""
    grade = min(2, grade)
    if grade > ingredient:
        roll_mishap(table, caster, "minor" if grade - ingredient == 1 else "major")
    elif grade:
        table.note("Miscast", "The {} takes it up", link("ingredient", RULE))
    return grade > ingredient


def wrath(table: Table, priest: Fighter) -> None:
    roll_mishap(table, priest, "wrath", priest.sheet.sin)
    if priest.sheet.sin:
        priest.sheet.sin -= 1
        table.note("Sin", "{} is down to {}", priest, priest.sheet.sin)
