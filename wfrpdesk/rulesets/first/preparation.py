"""First edition's library, party table and new characters."""

from collections.abc import Sequence

from wfrpdesk.core.documents import Document, Name
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Book, Shelf
from wfrpdesk.core.preparation import Outfitter, Preparation, Tally
from wfrpdesk.rulesets.common.equipment.outfit import gear_list
from wfrpdesk.rulesets.common.library import sections
from wfrpdesk.rulesets.common.views import party_table
from wfrpdesk.rulesets.first.content import bestiary, careers, item_form
from wfrpdesk.rulesets.first.content.catalogue import catalogue_of, shipped_catalogue
from wfrpdesk.rulesets.first.downtime.generation import generate
from wfrpdesk.rulesets.first.health.wounds import set_wounds
from wfrpdesk.rulesets.first.model import skills
from wfrpdesk.rulesets.first.model.character import Character, new_character
from wfrpdesk.rulesets.first.model.items import Item
from wfrpdesk.rulesets.first.views.rules_page import rule_tables
from wfrpdesk.rulesets.first.views.stat_card import card


class SkillEntry(Document):
    name: Name
    about: str = ""


def _describe_skill(entry: SkillEntry, form: Form, book: Book) -> None:
    entry.about = form.text("about", "Reminder", entry.about)


def _tallies(party: Sequence[Character], book: Book) -> list[Tally]:
    wounds = Tally("Wounds", lambda sheet: sheet.wounds, set_wounds, lambda sheet: sheet.current("W"), out_of=True)
    magic = [party_table.count("MP", "magic_points")] * any(sheet.most_magic_points for sheet in party)
    points = [party_table.count("Fate", "fate"), party_table.count("Insanity", "insanity"), *magic]
    return [wounds, *points, *party_table.belongings(party, catalogue_of(book))]


PREPARATION = Preparation(
    shelves=(
        sections.creature_shelf(Character, new_character, bestiary.creatures),
        *sections.item_shelves(Item, shipped_catalogue, item_form.describe, "Hand weapon", "Leather jerkin"),
        Shelf(
            sections.CAREERS,
            "Careers",
            "career",
            careers.CareerPlan,
            lambda name: careers.CareerPlan(name=name),
            describe=careers.describe,
            about=sections.ABOUT_CAREERS,
        ),
        Shelf(
            sections.SKILLS,
            "Skills",
            "skill",
            SkillEntry,
            lambda name: SkillEntry(name=name),
            lambda book: [SkillEntry(name=name, about=skills.effect_of(name)[0]) for name in skills.all_skills()],
            _describe_skill,
            about="The reminder is shown beside the skill on every sheet. It does not change what the app works out.",
        ),
        sections.table_shelf(rule_tables),
    ),
    card=card,
    tallies=_tallies,
    generate=generate,
    arm=lambda sheet, book: bestiary.equip(sheet, ["Hand weapon", "Dagger"], book),
    outfitter=Outfitter(lambda sheet: ", ".join(gear_list(sheet)), bestiary.rearm),
    party_actions=("award", "rest", "advance", "career"),
)
