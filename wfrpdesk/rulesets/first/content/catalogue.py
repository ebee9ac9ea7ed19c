"""Weapons, armour, gear and tables: as shipped, and as the GM has corrected them."""

from collections.abc import Sequence
from functools import cache

from wfrpdesk.core.documents import Document
from wfrpdesk.core.effects.model import Step
from wfrpdesk.core.library import Library
from wfrpdesk.core.resources import read_toml
from wfrpdesk.rulesets.common.equipment.catalogue import Catalogue
from wfrpdesk.rulesets.common.library.rule_tables import corrected_rows
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.first.model.items import Item


class Injury(Document):
    text: str
    effects: list[Step]


class ChartRow(Document):
    upto: int
    # The injury for each column. A negative number also makes the victim flee.
    injuries: list[int]


class Mishap(Document):
    upto: int
    text: str
    effects: list[Step] = []
    # Damage that the user takes: to the weapon arm, or as a blast to a random location.
    damage: str = ""
    blast: bool = False


class MishapTable(Document):
    title: str
    rows: list[Mishap]


class Tables(Document):
    chart: list[ChartRow]
    sudden_death: list[int]
    injuries: dict[str, list[Injury]]
    mishaps: dict[str, MishapTable]


# The chance that a village, a town and a city have a thing. These figures are ours.
STOCK = {
    "plentiful": (100, 100, 100),
    "common": (90, 100, 100),
    "average": (60, 90, 100),
    "scarce": (30, 50, 70),
    "rare": (10, 25, 40),
    "very rare": (1, 5, 15),
}


@cache
def shipped_catalogue() -> Catalogue[Item]:
    return Catalogue.read(Item)


@cache
def shipped_tables() -> Tables:
    tables = Tables.model_validate(read_toml("first/criticals.toml") | {"mishaps": read_toml("first/mishaps.toml")})
    rows: list[Sequence[Injury | Mishap]] = [
        *tables.injuries.values(),
        *(each.rows for each in tables.mishaps.values()),
    ]
    DEFINITIONS.check_steps([step for part in rows for row in part for step in row.effects], ())
    return tables


def catalogue_of(library: Library) -> Catalogue[Item]:
    return library.once(_corrected)


def _corrected(library: Library) -> Catalogue[Item]:
    return shipped_catalogue().corrected(library)


def injuries_title(part: str) -> str:
    return f"Injuries to the {part}"


def tables_of(library: Library) -> Tables:
    tables = shipped_tables()
    injuries = {part: corrected_rows(library, injuries_title(part), rows) for part, rows in tables.injuries.items()}
    mishaps = {
        key: MishapTable(title=each.title, rows=corrected_rows(library, each.title, each.rows))
        for key, each in tables.mishaps.items()
    }
    return tables.model_copy(update={"injuries": injuries, "mishaps": mishaps})
