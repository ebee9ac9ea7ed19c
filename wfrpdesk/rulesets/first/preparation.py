"""First edition's library, party table and new characters."""

from collections.abc import Sequence

from wfrpdesk.core.documents import Document, Name
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Book, Shelf
from wfrpdesk.core.preparation import Outfitter, Preparation, Tally
from wfrpdesk.rulesets.common import shelves, tallies
from wfrpdesk.rulesets.common.outfit import gear_list
from wfrpdesk.rulesets.first import bestiary, careers, figures, skills
from wfrpdesk.rulesets.first.card import card
from wfrpdesk.rulesets.first.catalogue import catalogue_of, shipped_catalogue
from wfrpdesk.rulesets.first.character import Character, new_character
from wfrpdesk.rulesets.first.generation import generate
from wfrpdesk.rulesets.first.items import Item
from wfrpdesk.rulesets.first.reference import rule_tables
from wfrpdesk.rulesets.first.wounds import set_wounds


class SkillEntry(Document):
    name: Name
    about: str = ""


def _describe_skill(entry: SkillEntry, form: Form, book: Book) -> None:
    entry.about = form.text("about", "Reminder", entry.about)


def _tallies(party: Sequence[Character], book: Book) -> list[Tally]:
    wounds = Tally("Wounds", lambda sheet: sheet.wounds, set_wounds, lambda sheet: sheet.current("W"), out_of=True)
    magic = [tallies.count("MP", "magic_points")] * any(sheet.most_magic_points for sheet in party)
    points = [tallies.count("Fate", "fate"), tallies.count("Insanity", "insanity"), *magic]
    return [wounds, *points, *tallies.belongings(party, catalogue_of(book))]


PREPARATION = Preparation(
    shelves=(
        shelves.creature_shelf(Character, new_character, bestiary.creatures),
        *shelves.item_shelves(Item, shipped_catalogue, figures.describe, "Hand weapon", "Leather jerkin"),
        Shelf(
            shelves.CAREERS,
            "Careers",
            "career",
            careers.CareerPlan,
            lambda name: careers.CareerPlan(name=name),
            describe=careers.describe,
            about=shelves.ABOUT_CAREERS,
        ),
        Shelf(
            shelves.SKILLS,
            "Skills",
            "skill",
            SkillEntry,
            lambda name: SkillEntry(name=name),
            lambda book: [SkillEntry(name=name, about=skills.effect_of(name)[0]) for name in skills.all_skills()],
            _describe_skill,
            about="The reminder is shown beside the skill on every sheet. It does not change what the app works out.",
        ),
        shelves.table_shelf(rule_tables),
    ),
    card=card,
    tallies=_tallies,
    generate=generate,
    arm=lambda sheet, book: bestiary.equip(sheet, ["Hand weapon", "Dagger"], book),
    outfitter=Outfitter(lambda sheet: ", ".join(gear_list(sheet)), bestiary.rearm),
    party_actions=("award", "rest", "advance", "career"),
)
