"""The tables of a sheet: skills, injuries and possessions."""

import re
from functools import partial

from wfrpdesk.core import typed
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import link, phrase, strong
from wfrpdesk.core.random_table import result_text
from wfrpdesk.rulesets.kriegshacker.actions import rolling
from wfrpdesk.rulesets.kriegshacker.combat import pool
from wfrpdesk.rulesets.kriegshacker.health import harm
from wfrpdesk.rulesets.kriegshacker.model.character import MOST, Character, Injury, Skill
from wfrpdesk.rulesets.kriegshacker.model.settings import Settings
from wfrpdesk.rulesets.kriegshacker.views import sheet_summary
from wfrpdesk.ui.sheet.sheet_edits import removal
from wfrpdesk.ui.widgets.grid import Cell, Column, Offer, Row, adding_row

SKILL_COLUMNS = [
    Column("Skill", 21),
    Column("Rank", 6, True),
    Column("Rolls now"),
    Column("Failure", 8, True),
    Column("Complication", 11, True),
    Column("Success", 8, True),
]
ONE_COLUMN = [Column("")]


def _name_skill(number: int, sheet: Character, text: str) -> None:
    name = typed.name(text)
    if any(each.name.casefold() == name.casefold() for each in sheet.skills if each is not sheet.skills[number]):
        raise Refusal(f"{sheet.name} already has {name}.")
    sheet.skills[number].name = name


def _rank_skill(number: int, sheet: Character, text: str) -> None:
    sheet.skills[number].rank = typed.number(text, "A rank", 0, MOST)


def _add_skills(sheet: Character, text: str) -> None:
    """The rank may come before or after the name."""
    for entry in typed.comma_list(text) or [typed.name(text)]:
        parts = re.fullmatch(r"(?:([-−]?\d+) )?(.+?)(?::? ([-−]?\d+))?", entry)
        assert parts
        sheet.skills.append(Skill(name=entry))
        _name_skill(len(sheet.skills) - 1, sheet, parts[2])
        _rank_skill(len(sheet.skills) - 1, sheet, parts[3] or parts[1] or "1")


def _worked_out(sheet: Character, settings: Settings, skill: Skill | None) -> list[Cell]:
    dice = sheet_summary.dice_now(sheet, settings, skill)
    rolled, working = pool.handful(dice.value, settings), phrase(*pool.working(dice, settings))
    reasons = ", ".join(f"−{-term.amount} {term.label}" for term in dice.terms[1:])
    spend = "+1 for each point spent" if skill is None and settings.luck == "spent" else ""
    now = Cell(
        pool.in_a_word(rolled),
        working,
        "harm" if dice.lowered else "ink",
        True,
        aside=reasons or spend,
    )
    chances = [
        Cell(
            share.percent,
            phrase("{} exactly {}, on {}.", strong(f"{share.label}:"), share.chance, link(str(rolled), pool.RULE)),
            "muted",
        )
        for share in pool.odds(rolled)
    ]
    return [now, *chances]


def _roll(sheet: Character, key: str) -> list[Offer]:
    return [Offer("Roll it", action="test", fields={f"with:{sheet.id}": key})] if not sheet.dead else []


def skill_rows(sheet: Character, settings: Settings) -> list[Row]:
    rows = []
    for number, skill in enumerate(sheet.skills):
        figures, change = _worked_out(sheet, settings, skill), f"change {skill.name}"
        name = Cell(skill.name, figures[0].why, bold=True, edit=partial(_name_skill, number), change=change)
        rank = Cell(str(skill.rank), figures[0].why, edit=partial(_rank_skill, number), change=change)
        offers = _roll(sheet, rolling.skill_key(skill.name))
        rows.append(Row(number, [name, rank, *figures], offers, removal("skills", number, skill.name)))
    why = phrase("LUCK is rolled {}.", link("when no skill fits", pool.ANY_SKILL))
    luck = Row(
        "luck",
        [Cell("LUCK", why, "muted"), Cell(why=why), *_worked_out(sheet, settings, None)],
        _roll(sheet, rolling.LUCK),
    )
    hint = "Type a skill and its rank, such as “Sneak 2”, or several with commas between."
    return [*rows, luck, adding_row("skill", len(SKILL_COLUMNS), _add_skills, hint)]


def _reword(number: int, sheet: Character, text: str) -> None:
    sheet.injuries[number].text = result_text(text)


def _toggle(number: int, sheet: Character) -> None:
    sheet.injuries[number].hidden = not sheet.injuries[number].hidden


def injury_rows(sheet: Character) -> list[Row]:
    rows = []
    for number, injury in enumerate(sheet.injuries):
        fate = "Sorcery hides it, but it still counts" if injury.hidden else "It never heals"
        why = phrase("{} {}.", strong(f"{injury.text}."), link(fate, harm.PERMANENT))
        ink, aside = ("muted", "hidden") if injury.hidden else ("pen", "")
        cell = Cell(
            injury.text, why, ink, aside=aside, script=True, edit=partial(_reword, number), change="reword an injury"
        )
        toggle = Offer("Show it again" if injury.hidden else "Hide by sorcery", partial(_toggle, number))
        rows.append(Row(number, [cell], [toggle], removal("injuries", number, "an injury")))

    def add(copy: Character, text: str) -> None:
        copy.injuries.append(Injury(text=result_text(text)))

    return [*rows, adding_row("injury", 1, add, "Type one in. To roll for one, use Deal harm in the ⋯ menu.")]


def _set_possession(number: int, sheet: Character, text: str) -> None:
    sheet.possessions[number] = typed.name(text)


def possession_rows(sheet: Character) -> list[Row]:
    rows = [
        Row(
            number,
            [Cell(each, edit=partial(_set_possession, number), change=f"change {each}")],
            remove=removal("possessions", number, each),
        )
        for number, each in enumerate(sheet.possessions)
    ]

    def add(copy: Character, text: str) -> None:
        copy.possessions += map(typed.name, typed.comma_list(text) or [text])

    return [*rows, adding_row("possession", 1, add, "Type anything, or several with commas between.")]
