"""The profile table."""

from dataclasses import replace
from functools import partial

from wfrpdesk.core import typed
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import link, phrase, signed, strong
from wfrpdesk.rulesets.fourth.model.character import CHARACTERISTICS, MOST_IN_PROFILE, PROFILE, RULE, Character
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.profile import in_play, standing
from wfrpdesk.rulesets.fourth.views import sheet_summary
from wfrpdesk.ui.sheet.sheet_edits import along_the_row
from wfrpdesk.ui.widgets.grid import Cell, Column, Row, figure_cell

FASTEST = 14
STATS = [*PROFILE, "W"]
COLUMNS = [Column("", 11), *(Column(stat, centred=True) for stat in STATS)]
_ROWS = {
    "initial": ("Initial", "As first rolled. Enter moves to the next cell, and a whole row can be pasted."),
    "advances": ("Advances", "What has been bought so far."),
    "current": ("Current", "With advances, talents and traits. Typing here changes the initial figure to match."),
}


def _write(row: str, first: str, sheet: Character, text: str) -> None:
    """A row of ten that starts too high for M starts at WS."""
    words = text.replace(",", " ").split()
    if (
        first == "M"
        and len(words) in (10, 11)
        and words[0].isdecimal()
        and int(words[0][:4]) > FASTEST
        and row != "advances"
    ):
        first = "WS"
    values = along_the_row(
        STATS if row != "advances" else STATS[:-1], first, text, "0" if row == "advances" else "", MOST_IN_PROFILE
    )
    wounds = values.pop("W", None)
    for stat, value in values.items():
        extra = sheet.advances[stat] + sum(amount for amount, _ in sheet.additions(stat))
        if row != "current":
            getattr(sheet, row)[stat] = value
        elif not 0 <= value - extra <= MOST_IN_PROFILE:
            raise Refusal(f"{stat} cannot be {value}, as advances and talents add {extra} to it.")
        else:
            sheet.initial[stat] = value - extra
    if wounds is not None:
        _set_wounds(sheet, str(wounds))


def _set_wounds(sheet: Character, text: str) -> None:
    """Nothing, or what the formula gives, goes back to the formula."""
    wounds = typed.number(text, "W", 1, MOST_IN_PROFILE) if text.strip() else None
    sheet.typed_wounds = None if wounds == sheet.wounds_by_formula().value else wounds


def _cell(sheet: Character, row: str, stat: str) -> Cell:
    title, hint = _ROWS[row]
    if row == "current":
        cell = Cell(str(sheet.current(stat)), phrase("{} {}", strong(f"{PROFILE[stat]}:"), standing(sheet, stat)))
    else:
        value = getattr(sheet, row)[stat]
        text = str(value) if row == "initial" else signed(value) if value else ""
        cell = Cell(text, phrase("{} {}", strong(f"{PROFILE[stat]}, {title.lower()}."), hint))
    return replace(cell, edit=partial(_write, row, stat), change=f"{title.lower()} {stat}")


def _wounds(sheet: Character) -> Cell:
    formula = sheet.wounds_by_formula()
    why = phrase("{} {}. Type a figure to use that instead.", strong("Wounds:"), formula)
    if sheet.typed_wounds is not None:
        why = phrase(
            "{} {}. Press Delete to go by the formula: {}.", strong("Wounds:"), link("as typed", RULE), formula
        )
    text = str(sheet.full_wounds)
    return Cell(
        text + (" typed" if sheet.typed_wounds is not None else ""), why, edit=_set_wounds, change="Wounds", value=text
    )


def _bonus(sheet: Character, stat: str) -> Cell:
    if stat not in CHARACTERISTICS:
        return Cell()
    why = phrase("{} {} {}.", strong(f"{stat}B {sheet.bonus(stat)}:"), link("the tens of", RULE), sheet.current(stat))
    return Cell(str(sheet.bonus(stat)), why, "muted")


def profile_rows(fighter: Fighter) -> list[Row]:
    sheet = fighter.sheet
    rows = [
        Row(
            row,
            [
                Cell(title, phrase("{}", hint), "muted"),
                *(_cell(sheet, row, stat) for stat in PROFILE),
                _wounds(sheet) if row == "current" else Cell(),
            ],
        )
        for row, (title, hint) in _ROWS.items()
    ]
    if added := sheet_summary.additions(sheet):
        cells = [Cell(text, _cell(sheet, "current", stat).why) for stat, text in zip(PROFILE, added, strict=True)]
        rows.insert(
            2,
            Row(
                "added",
                [
                    Cell("Traits" if sheet.traits else "Talents", phrase("What talents and traits add."), "muted"),
                    *cells,
                    Cell(),
                ],
            ),
        )
    rows.append(Row("bonus", [Cell("Bonus", ink="muted"), *(_bonus(sheet, stat) for stat in STATS)]))
    title = Cell("In play", phrase("After load, injuries and the GM's modifiers. Conditions fall on each test."))
    figures = [figure_cell(f"{name} in play", in_play(fighter, stat)) for stat, name in PROFILE.items()]
    left = Cell(str(sheet.wounds), phrase("{} of {}.", strong(f"Wounds left: {sheet.wounds}"), sheet.full_wounds))
    return [*rows, Row("play", [title, *figures, left], highlighted=True)]
