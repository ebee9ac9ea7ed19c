"""Weapons, armour, gear and tables: as shipped, and as the GM has corrected them."""

from functools import cache

from pydantic import TypeAdapter

from wfrpdesk.core.documents import Document
from wfrpdesk.core.effects.model import Step
from wfrpdesk.core.library import TABLES, Library
from wfrpdesk.core.resources import read_toml
from wfrpdesk.core.typed import folded
from wfrpdesk.rulesets.common.equipment.catalogue import Catalogue
from wfrpdesk.rulesets.common.library.rule_tables import corrected_rows
from wfrpdesk.rulesets.common.model.body import HitChart
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.fourth.model.items import Item

# For the right-handed. The arms change places for the left-handed.
CHART = HitChart({"head": 9, "left_arm": 24, "right_arm": 44, "body": 79, "left_leg": 89, "right_leg": 100})
LEFT_HANDED_CHART = HitChart({"head": 9, "right_arm": 24, "left_arm": 44, "body": 79, "left_leg": 89, "right_leg": 100})
# The chance that a village, a town and a city have a thing.
STOCK = {"common": (100, 100, 100), "scarce": (30, 60, 90), "rare": (15, 30, 45), "exotic": (0, 0, 0)}
FUMBLES_TITLE = "Fumbles"


MISHAPS = {"minor": "Minor miscasts", "major": "Major miscasts", "wrath": "Wrath of the Gods"}


class Row(Document):
    upto: int
    text: str
    wounds: int = 0
    effects: list[Step]
    # Of the gods' wrath: whether Sin is added to a time that is rolled.
    sin: bool = False

    @property
    def fatal(self) -> bool:
        return any(effect.do == "die" for effect in self.effects)


class Tables(Document):
    criticals: dict[str, list[Row]]
    fumbles: list[Row]
    # Only those that the GM has corrected.
    mishaps: dict[str, list[Row]] = {}


@cache
def shipped_catalogue() -> Catalogue[Item]:
    return Catalogue.read(Item)


@cache
def shipped_tables() -> Tables:
    tables = Tables.model_validate(read_toml("fourth/tables.toml"))
    criticals = [row for rows in tables.criticals.values() for row in rows]
    for rows, told in ((criticals, ("sheet", "part", "wound")), (tables.fumbles, ("weapon", "face"))):
        DEFINITIONS.check_steps([step for row in rows for step in row.effects], told)
    return tables


@cache
def shipped_mishaps() -> dict[str, list[Row]]:
    tables = TypeAdapter(dict[str, list[Row]]).validate_python(read_toml("fourth/mishaps.toml"))
    steps = [step for rows in tables.values() for row in rows for step in row.effects]
    DEFINITIONS.check_steps(steps, ("who", "sheet", "mishap"))
    return tables


def catalogue_of(library: Library) -> Catalogue[Item]:
    return library.once(_corrected)


def _corrected(library: Library) -> Catalogue[Item]:
    return shipped_catalogue().corrected(library)


def criticals_title(part: str) -> str:
    return f"Critical Wounds to the {part}"


def tables_of(library: Library) -> Tables:
    tables = shipped_tables()
    criticals = {part: corrected_rows(library, criticals_title(part), rows) for part, rows in tables.criticals.items()}
    corrected = {key: title for key, title in MISHAPS.items() if folded(title) in library.own(TABLES)}
    mishaps = {key: corrected_rows(library, title, shipped_mishaps()[key]) for key, title in corrected.items()}
    return Tables(criticals=criticals, fumbles=corrected_rows(library, FUMBLES_TITLE, tables.fumbles), mishaps=mishaps)
