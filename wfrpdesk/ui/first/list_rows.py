"""The short lists of a sheet: skills, careers, spells and conditions."""

from functools import partial

from wfrpdesk.core import typed
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.library import Library
from wfrpdesk.core.phrase import link, phrase, strong
from wfrpdesk.rulesets.common.library.sections import CAREERS
from wfrpdesk.rulesets.common.model.definitions import SKILLS
from wfrpdesk.rulesets.first.content import careers, specialist
from wfrpdesk.rulesets.first.content.catalogue import catalogue_of, shipped_catalogue
from wfrpdesk.rulesets.first.content.conditions import describe, kind_of
from wfrpdesk.rulesets.first.model import skills
from wfrpdesk.rulesets.first.model.character import Character, Spell
from wfrpdesk.ui.sheet.sheet_edits import removal, set_text
from wfrpdesk.ui.widgets.grid import Cell, Column, Offer, Row, adding_row

SKILL_COLUMNS = CONDITION_COLUMNS = [Column("")]
CAREER_COLUMNS = [Column("Career, first to last", 20), Column("Weapons among its trappings")]
SPELL_COLUMNS = [Column("Spell", 20), Column("Level", 8), Column("MP", 6), Column("Effect")]


def _set_skills(number: int | None, sheet: Character, text: str) -> None:
    """Add some, or put them in place of one."""
    typed.name(text[: typed.LONGEST_NAME])
    at = len(sheet.skills) if number is None else number
    others = sheet.skills[:at] + sheet.skills[at + 1 :]
    named = dict.fromkeys(skill for name in typed.comma_list(text) for skill in skills.skills_for(name))
    new = [skill for skill in named if skill not in others]
    if not new:
        raise Refusal(f"{sheet.name} already has that skill.")
    sheet.skills[at : at + 1] = new


def skill_rows(sheet: Character, library: Library) -> list[Row]:
    rows, names = [], library.names(SKILLS)
    for number, skill in enumerate(sheet.skills):
        effect, rule = skills.effect_of(skill, sheet.own)
        why = phrase("{} {}.", strong(f"{skill}:"), link(effect or "left to the GM", rule))
        cell = Cell(
            skill,
            why,
            aside=effect,
            edit=partial(_set_skills, number),
            change=f"change {skill}",
            completions=names,
        )
        rows.append(Row(skill, [cell], remove=removal("skills", number, skill)))
    hint = "Type a skill, or several with commas between."
    return [*rows, adding_row("skill", 1, partial(_set_skills, None), hint, names)]


def _set_weapons(number: int, sheet: Character, text: str) -> None:
    sheet.careers[number].weapons = list(
        dict.fromkeys(shipped_catalogue().kind_of(name) for name in typed.comma_list(text))
    )


def _move_up(number: int, sheet: Character) -> None:
    sheet.careers.insert(number - 1, sheet.careers.pop(number))


def career_rows(sheet: Character, library: Library) -> list[Row]:
    rows, kinds = [], {typed.folded(item.kind) for item in (*catalogue_of(library).items, *sheet.items) if item.wielded}
    for number, career in enumerate(sheet.careers):
        unknown = [weapon for weapon in career.weapons if typed.folded(weapon) not in kinds]
        why = phrase(
            "{} Its weapons, with commas between, are {}.{}",
            strong(f"{career.name}{', the starting career' if number == 0 else ''}."),
            link("known without practice", specialist.RULE),
            f" No weapon is of the type {', '.join(unknown)}." if unknown else "",
        )
        weapons = ", ".join(career.weapons)
        cells = [
            Cell(career.name, why, edit=partial(set_text, "careers", number, "name"), change=f"rename {career.name}"),
            Cell(
                weapons or "None entered",
                why,
                "harm" if unknown else "ink" if weapons else "muted",
                aside="unknown type" if unknown else "",
                edit=partial(_set_weapons, number),
                change=f"weapons of {career.name}",
                value=weapons,
            ),
        ]
        offers = [Offer("Move earlier", partial(_move_up, number))] if number else []
        rows.append(Row(number, cells, offers, removal("careers", number, career.name)))

    def add(copy: Character, text: str) -> None:
        careers.take_up(copy, typed.name(text), library.find(CAREERS, text), library)

    return [
        *rows,
        adding_row(
            "career",
            2,
            add,
            "Type a career, and then its weapons. Enter them in the order that they were followed.",
            library.names(CAREERS),
        ),
    ]


def spell_rows(sheet: Character) -> list[Row]:
    rows = []
    for number, spell in enumerate(sheet.spells):
        why = phrase("{} {}", strong(f"{spell.name}."), spell.effect)
        cells = [
            Cell(
                getattr(spell, part),
                why,
                edit=partial(set_text, "spells", number, part),
                change=f"change {spell.name}",
            )
            for part in ("name", "level", "cost", "effect")
        ]
        rows.append(Row(number, cells, remove=removal("spells", number, spell.name)))

    def add(copy: Character, text: str) -> None:
        copy.spells.append(Spell(name=typed.name(text)))

    return [
        *rows,
        adding_row(
            "spell", 4, add, "Type the spell's name, its level, its cost and its effect, with Enter after each."
        ),
    ]


def condition_rows(sheet: Character) -> list[Row]:
    rows = []
    for number, condition in enumerate(sheet.health.conditions):
        kind = kind_of(condition)
        why = phrase("{}. {}", link(kind.name, kind.rule), kind.meaning)
        cell = Cell(describe(condition), why, "harm", bold=True, aside=kind.meaning)
        rows.append(Row(number, [cell], [Offer("Set Wounds and conditions", action="set")]))
    return rows
