"""The first-edition sheet, and the shorter one of a stash."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from wfrpdesk.core.phrase import counted, link, phrase, strong
from wfrpdesk.rulesets.common.body import LOCATIONS
from wfrpdesk.rulesets.common.trappings import COINS, MOST
from wfrpdesk.rulesets.first import encumbrance, shields, summary
from wfrpdesk.rulesets.first.character import Character
from wfrpdesk.rulesets.first.fighter import Fighter
from wfrpdesk.rulesets.first.location import numbers_of
from wfrpdesk.rulesets.first.settings import Settings
from wfrpdesk.rulesets.first.wounds import set_wounds
from wfrpdesk.ui.desk import Desk
from wfrpdesk.ui.first import details, list_rows, profile_rows, trapping_rows, weapon_rows
from wfrpdesk.ui.first.gauges import ArmourFigure, LoadBar
from wfrpdesk.ui.grid import Cell
from wfrpdesk.ui.inputs import Field
from wfrpdesk.ui.sheet_page import Explained, SheetPage
from wfrpdesk.ui.widgets import STRETCH, card, column, frame, label, row


def sheet_page(desk: Desk, character: str) -> SheetPage:
    return (StashPage if desk.campaign.characters[character].role == "stash" else CharacterPage)(desk, character)


class BelongingsPage(SheetPage):
    """Trappings, load and money."""

    def __init__(self, desk: Desk, character: str) -> None:
        super().__init__(desk, character)
        self.trappings = self.grid("Trappings", trapping_rows.COLUMNS)
        self.load_bar = LoadBar()
        self.load_bar.selected.connect(partial(self.explain, self._explain_load))
        self.load = label(kind="strong")
        self.penalties = label(kind="harm")
        self.advice = label(kind="muted", wrap=True)
        self.coins = {
            coin: self.counter(name, partial(_set_coin, coin), lambda: MOST, 6) for coin, name in COINS.items()
        }
        self.notes.setFixedHeight(self.fontMetrics().height() * 8)

    @property
    def fighter(self) -> Fighter:
        sheet, settings = self.sheet, self.desk.campaign.settings
        assert isinstance(sheet, Character) and isinstance(settings, Settings)
        return Fighter(sheet, settings)

    def money_card(self) -> QFrame:
        return card("Money", *(row(label(COINS[coin], "muted"), STRETCH, field) for coin, field in self.coins.items()))

    def load_card(self) -> QFrame:
        return card(
            "",
            row(label("Load", "heading"), self.load_bar, self.load, self.penalties),
            self.advice,
            self.trappings,
            STRETCH,
        )

    def show_fighter(self, fighter: Fighter) -> None:
        sheet, load = fighter.sheet, fighter.load
        self.subtitle.setText(summary.subtitle(sheet))
        self.trappings.grid.show_rows(trapping_rows.trapping_rows(sheet))
        self.load_bar.show_load(load)
        self.load.setText(
            f"{load.carried.value} of {load.allowance.value}" if load.allowance else f"{load.carried.value} ENC"
        )
        self.penalties.setText(load.penalties)
        self.penalties.setVisible(bool(load.steps))
        self.advice.setText(_advice(load))
        self.advice.setVisible(load.allowance is not None)
        for coin, field in self.coins.items():
            field.show_value(getattr(sheet.money, coin))
        self.show_warnings(summary.warnings(sheet))

    def refresh(self) -> None:
        self.show_fighter(self.fighter)
        super().refresh()

    def _explain_load(self) -> Explained:
        load = self.fighter.load
        allowance = (". {} {}", strong("Allowance:"), load.allowance) if load.allowance else ""
        steps = link(f"{counted(load.steps, 'step')} of {encumbrance.STEP}", encumbrance.RULE)
        over = (". That is {} over, or {}", load.excess, steps) if load.steps else ""
        return Cell(why=phrase("{} {}{}{}.", strong("Load:"), load.carried, allowance, over)), ()


class StashPage(BelongingsPage):
    def __init__(self, desk: Desk, character: str) -> None:
        super().__init__(desk, character)
        self.details = self.form(details.stash_details)
        side = column(card("Details", self.details), self.money_card(), card("Notes", self.notes, STRETCH), spacing=10)
        side.setStretch(2, 1)
        self.lay_out(row(), column(_shared(self.load_card(), 3, frame(side), 2)))
        self.test.hide()


class CharacterPage(BelongingsPage):
    def __init__(self, desk: Desk, character: str) -> None:
        super().__init__(desk, character)
        self.wounds = self.counter("Wounds", set_wounds, lambda: self.fighter.sheet.current("W"), 2, logged=True)
        self.full_wounds = label(kind="muted")
        self.counters = {
            field: self.counter(name, partial(_set_count, field), lambda: MOST, digits)
            for field, name, digits in (
                ("fate", "Fate", 2),
                ("experience", "XP", 4),
                ("magic_points", "Magic Points", 3),
                ("most_magic_points", "Most Magic Points", 3),
            )
        }
        self.profile = self.grid("Profile", profile_rows.COLUMNS, enter_moves_on=True)
        self.conditions = self.grid("Conditions", list_rows.CONDITION_COLUMNS)
        self.weapons = self.grid("Weapons", weapon_rows.COLUMNS)
        self.skills = self.grid("Skills", list_rows.SKILL_COLUMNS)
        self.careers = self.grid("Careers", list_rows.CAREER_COLUMNS, enter_moves_on=True)
        self.spells = self.grid("Spells", list_rows.SPELL_COLUMNS, enter_moves_on=True)
        self.armour = ArmourFigure()
        self.armour.selected.connect(partial(self.explain, self._explain_armour))
        self.details = self.form(details.character_details)
        self._conditions_card = card("Conditions", self.conditions)
        self._lay_out()
        self.name.returnPressed.connect(self._to_profile)

    def _lay_out(self) -> None:
        counters = self.counters
        wounds = row(label("Wounds", "muted"), self.wounds, self.full_wounds, spacing=4)
        header = row(wounds, _labelled("Fate", counters["fate"]), _labelled("XP", counters["experience"]), spacing=12)
        armour = card("Armour", self.armour, STRETCH)
        if layout := armour.layout():
            layout.setAlignment(self.armour, Qt.AlignmentFlag.AlignHCenter)
        left = column(armour, self.money_card(), spacing=10)
        left.setStretch(0, 1)
        right = column(card("Skills", self.skills, STRETCH), card("Details", self.details), spacing=10)
        right.setStretch(0, 1)
        middle = _shared(self.load_card(), 5, frame(right), 3)
        middle.insertLayout(0, left)
        magic = row(
            label("Spells", "heading"),
            STRETCH,
            _labelled("Magic Points", counters["magic_points"]),
            _labelled("of", counters["most_magic_points"]),
        )
        lists = _shared(card("Careers", self.careers, STRETCH), 1, card("", magic, self.spells, STRETCH), 1)
        cards = card("", self.profile), self._conditions_card, card("Weapons", self.weapons)
        self.lay_out(header, column(*cards, middle, lists, card("Notes", self.notes), spacing=10))

    def show_fighter(self, fighter: Fighter) -> None:
        super().show_fighter(fighter)
        sheet = fighter.sheet
        self.wounds.show_value(sheet.wounds)
        self.full_wounds.setText(f"of {sheet.current('W')}")
        for name, field in self.counters.items():
            field.show_value(getattr(sheet, name))
        self.profile.grid.show_rows(profile_rows.profile_rows(fighter))
        self.weapons.grid.show_rows(weapon_rows.weapon_rows(fighter))
        self.skills.grid.show_rows(list_rows.skill_rows(sheet))
        self.careers.grid.show_rows(list_rows.career_rows(sheet))
        self.spells.grid.show_rows(list_rows.spell_rows(sheet))
        self.conditions.grid.show_rows(list_rows.condition_rows(sheet))
        self._conditions_card.setVisible(bool(fighter.conditions))
        self.armour.show_points(summary.armour_text(fighter))

    def _to_profile(self) -> None:
        self.profile.setCurrentIndex(self.profile.grid.index(0, 1))
        self.profile.setFocus()

    def _explain_armour(self) -> Explained:
        location = self.armour.location
        figure = shields.protection(self.fighter, location)
        title = strong(f"{LOCATIONS[location].capitalize()}, {figure.value} AP:")
        return Cell(
            why=phrase("{} {}. It is hit on {}.", title, figure, link(numbers_of(location), "1e.base.location"))
        ), ()


def _set_coin(coin: str, sheet: Character, value: int) -> None:
    setattr(sheet.money, coin, value)


def _set_count(field: str, sheet: Character, value: int) -> None:
    if field == "most_magic_points" and sheet.magic_points == sheet.most_magic_points:
        sheet.magic_points = value
    setattr(sheet, field, value)


def _labelled(name: str, field: Field) -> QHBoxLayout:
    return row(label(name, "muted"), field, spacing=4)


def _shared(left: QWidget, left_share: int, right: QWidget, right_share: int) -> QHBoxLayout:
    layout = row(spacing=10)
    layout.addWidget(left, left_share)
    layout.addWidget(right, right_share)
    return layout


def _advice(load: encumbrance.Load) -> str:
    if load.allowance is None:
        return ""
    if not load.steps:
        return f"Room for {load.allowance.value - load.carried.value} more before any penalty."
    if load.steps == 1:
        return f"Shed {load.excess} to lose the penalty."
    return f"Shed {load.to_lose_a_step} to lose one step, or {load.excess} to lose them all."
