"""Fourth edition's library, party table and new characters."""

from collections.abc import Sequence
from functools import partial

from wfrpdesk.core.library import Book, Shelf
from wfrpdesk.core.preparation import Outfitter, Preparation, Tally
from wfrpdesk.rulesets.common.library import sections
from wfrpdesk.rulesets.common.views import party_table
from wfrpdesk.rulesets.fourth.content import bestiary, careers, item_form, talents
from wfrpdesk.rulesets.fourth.content.catalogue import catalogue_of, shipped_catalogue
from wfrpdesk.rulesets.fourth.downtime.generation import generate
from wfrpdesk.rulesets.fourth.health.wounds import set_wounds
from wfrpdesk.rulesets.fourth.model.character import Character, new_character
from wfrpdesk.rulesets.fourth.model.items import Item
from wfrpdesk.rulesets.fourth.views.rules_page import rule_tables
from wfrpdesk.rulesets.fourth.views.stat_card import card


def _tallies(party: Sequence[Character], book: Book) -> list[Tally]:
    wounds = Tally("Wounds", lambda sheet: sheet.wounds, set_wounds, lambda sheet: sheet.full_wounds, out_of=True)
    fields = ("fate", "fortune", "resilience", "resolve")
    points = [party_table.count(field.capitalize(), field, write=partial(_set_points, field)) for field in fields]
    return [wounds, *points, *party_table.belongings(party, catalogue_of(book))]


def _set_points(field: str, sheet: Character, value: int) -> None:
    sheet.set_points(field, value)


PREPARATION = Preparation(
    shelves=(
        sections.creature_shelf(Character, new_character, bestiary.creatures),
        *sections.item_shelves(Item, shipped_catalogue, item_form.describe, "Hand Weapon", "Leather Jerkin"),
        Shelf(
            sections.CAREERS,
            "Careers",
            "career",
            careers.CareerPlan,
            lambda name: careers.CareerPlan(name=name),
            describe=careers.describe,
            about=f"{sections.ABOUT_CAREERS} Each level is an entry, with all that it may buy.",
        ),
        *talents.SHELVES,
        sections.table_shelf(rule_tables),
    ),
    card=card,
    tallies=_tallies,
    generate=generate,
    arm=lambda sheet, book: bestiary.rearm(sheet, "Hand Weapon, Dagger", book),
    outfitter=Outfitter(bestiary.kit_of, bestiary.rearm),
    party_actions=("award", "rest", "evening", "advance", "career"),
)
