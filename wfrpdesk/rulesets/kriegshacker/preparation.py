"""Kriegshacker's library, party table and new characters. Its rules for making one are in Kriegsmesser, not here."""

import re
from collections.abc import Sequence

from wfrpdesk.core.documents import Document, Name
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library, Section
from wfrpdesk.core.preparation import PartyColumn, Preparation, StatCard
from wfrpdesk.core.throws import Throws
from wfrpdesk.rulesets.common.actions import ledger
from wfrpdesk.rulesets.common.library import sections
from wfrpdesk.rulesets.common.library.names import name_field
from wfrpdesk.rulesets.common.views import party_table
from wfrpdesk.rulesets.common.views.stat_lines import plain_lines
from wfrpdesk.rulesets.kriegshacker.health import harm
from wfrpdesk.rulesets.kriegshacker.model.character import MOST, Character, Skill, new_character
from wfrpdesk.rulesets.kriegshacker.model.settings import Settings
from wfrpdesk.rulesets.kriegshacker.views import sheet_summary


class CareerPlan(Document):
    name: Name
    skills: list[Skill] = []
    possessions: list[Name] = []


def read_skill(text: str) -> Skill:
    parts = re.fullmatch(r"(.+?):? ([0-9]{1,2})", text)
    return Skill(name=parts[1], rank=int(parts[2])) if parts else Skill(name=text)


def _belongings(owner: CareerPlan | Character, form: Form) -> None:
    skills = sections.list_field(
        form, "skills", "Skills, as “Sneak 2”", [f"{each.name} {each.rank}" for each in owner.skills]
    )
    owner.skills = [read_skill(each) for each in skills]
    owner.possessions = sections.list_field(form, "possessions", "Possessions", owner.possessions)


def _generate(sheet: Character, form: Form, throws: Throws, library: Library) -> None:
    name_field(sheet, form, throws)
    if not sheet.party:
        sheet.difficulty = form.number("difficulty", "Dice lost against them", 0, 0, MOST)
        return
    sheet.career, plan = ledger.pick_career(form, library, optional=True)
    if plan:
        sheet.skills, sheet.possessions = plan.skills, plan.possessions
    _belongings(sheet, form)
    sheet.luck = form.number("luck", "LUCK", 0, 0, MOST)


def _card(sheet: Character, settings: Settings) -> StatCard:
    lists = {
        "Skills": [f"{each.name} {each.rank}" for each in sheet.skills],
        "Possessions": sheet.possessions,
        "Injuries": [sheet_summary.injury_text(each) for each in sheet.injuries],
    }
    profile = {"Wounds": sheet.wounds, "LUCK": sheet.luck, "Corruption": sheet.corruption} if sheet.party else {}
    return StatCard(sheet_summary.subtitle(sheet), profile, plain_lines(lists))


def _party_columns(party: Sequence[Character], library: Library) -> list[PartyColumn]:
    return [party_table.count(title, title.lower(), MOST) for title in ("Wounds", "LUCK", "Corruption")]


PREPARATION = Preparation(
    sections=(
        sections.creature_section(Character, new_character, title="Foes and hazards", noun="foe"),
        Section(
            sections.CAREERS,
            "Careers",
            "career",
            CareerPlan,
            lambda name: CareerPlan(name=name),
            describe=lambda plan, form, library: _belongings(plan, form),
            about="No careers are shipped. Enter one from your book, and any new character can start in it.",
        ),
        sections.table_section(lambda library: [harm.stand_in()]),
    ),
    card=_card,
    party_columns=_party_columns,
    generate=_generate,
)
