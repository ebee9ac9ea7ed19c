"""Fourth edition's library, party table and new characters."""

from collections.abc import Sequence
from functools import partial

from wfrpdesk.core.library import Book, Shelf
from wfrpdesk.core.preparation import Outfitter, Preparation, Tally
from wfrpdesk.rulesets.common import shelves, tallies
from wfrpdesk.rulesets.fourth import bestiary, careers, figures, learning
from wfrpdesk.rulesets.fourth.card import card
from wfrpdesk.rulesets.fourth.catalogue import catalogue_of, shipped_catalogue
from wfrpdesk.rulesets.fourth.character import Character, new_character
from wfrpdesk.rulesets.fourth.generation import generate
from wfrpdesk.rulesets.fourth.items import Item
from wfrpdesk.rulesets.fourth.reference import rule_tables
from wfrpdesk.rulesets.fourth.wounds import set_wounds


def _tallies(party: Sequence[Character], book: Book) -> list[Tally]:
    wounds = Tally("Wounds", lambda sheet: sheet.wounds, set_wounds, lambda sheet: sheet.full_wounds, out_of=True)
    fields = ("fate", "fortune", "resilience", "resolve")
    points = [tallies.count(field.capitalize(), field, write=partial(_set_points, field)) for field in fields]
    return [wounds, *points, *tallies.belongings(party, catalogue_of(book))]


def _set_points(field: str, sheet: Character, value: int) -> None:
    sheet.set_points(field, value)


PREPARATION = Preparation(
    shelves=(
        shelves.creature_shelf(Character, new_character, bestiary.creatures),
        *shelves.item_shelves(Item, shipped_catalogue, figures.describe, "Hand Weapon", "Leather Jerkin"),
        Shelf(
            shelves.CAREERS,
            "Careers",
            "career",
            careers.CareerPlan,
            lambda name: careers.CareerPlan(name=name),
            describe=careers.describe,
            about=f"{shelves.ABOUT_CAREERS} Each level is an entry, with all that it may buy.",
        ),
        *learning.SHELVES,
        shelves.table_shelf(rule_tables),
    ),
    card=card,
    tallies=_tallies,
    generate=generate,
    arm=lambda sheet, book: bestiary.rearm(sheet, "Hand Weapon, Dagger", book),
    outfitter=Outfitter(bestiary.kit_of, bestiary.rearm),
    party_actions=("award", "rest", "evening", "advance", "career"),
)
