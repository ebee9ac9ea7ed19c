"""A sheet with trappings, load and money."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QVBoxLayout

from wfrpdesk.core.figure import Figure
from wfrpdesk.core.library import Library
from wfrpdesk.core.phrase import Words, phrase, signed, strong
from wfrpdesk.rulesets.common.actions import ledger
from wfrpdesk.rulesets.common.model.trappings import COINS, MOST, Owner
from wfrpdesk.ui.app.controller import Controller
from wfrpdesk.ui.belongings import trapping_rows
from wfrpdesk.ui.belongings.gauges import ArmourFigure, LoadBar
from wfrpdesk.ui.belongings.item_adapter import ItemAdapter
from wfrpdesk.ui.sheet.sheet_page import SheetForm, SheetPage
from wfrpdesk.ui.widgets.basic import STRETCH, Button, card, column, frame, label, row, shared
from wfrpdesk.ui.widgets.grid import Cell, Column, Row


class BelongingsPage(SheetPage):
    def __init__(self, controller: Controller, character: str, adapter_for: Callable[[Library], ItemAdapter]) -> None:
        super().__init__(controller, character)
        self.adapter = adapter = adapter_for(controller.campaign.library)
        self.ledger = self.grid("Ledger", [Column("Gained or spent"), Column("XP", 8, True), Column("Left", 8, True)])
        self._about_load = Cell()
        self.trappings = self.grid("Trappings", trapping_rows.columns(adapter))
        self.load_bar = LoadBar()
        self.load_bar.selected.connect(partial(self.explain, lambda: (self._about_load, ())))
        self.load = label(kind="strong")
        self.penalties = label(kind="harm")
        self.advice = label(kind="muted", wrap=True)
        self.coins = {
            coin: self.counter(name, partial(_set_coin, coin), lambda: MOST, 6) for coin, name in COINS.items()
        }

    def money_card(self) -> QFrame:
        return card("Money", *(row(label(COINS[coin], "muted"), STRETCH, field) for coin, field in self.coins.items()))

    def ledger_card(self) -> QFrame:
        labels = {"award": "Award XP", "advance": "Buy advances", "career": "Change career"}
        self.advancing = {key: Button(text, partial(self._advance, key), kind="small") for key, text in labels.items()}
        result = card("", row(label("Experience", "heading"), STRETCH, *self.advancing.values()), self.ledger, STRETCH)
        if self.in_library or self.sheet.encounter:
            result.hide()
        return result

    def _advance(self, action: str) -> None:
        self.open_action(action, {"who": [self.id]} if action == "award" else {})

    def load_card(self) -> QFrame:
        heading = row(label("Load", "heading"), self.load_bar, self.load, self.penalties)
        return card("", heading, self.advice, self.trappings, STRETCH)

    def armour_and_money(self, figure: ArmourFigure) -> QVBoxLayout:
        armour = card("Armour", figure, STRETCH)
        if layout := armour.layout():
            layout.setAlignment(figure, Qt.AlignmentFlag.AlignHCenter)
        both = column(armour, self.money_card(), spacing=10)
        both.setStretch(0, 1)
        return both

    def lay_out_as_stash(self, details: SheetForm) -> None:
        self.details = self.form(details)
        side = column(card("Details", self.details), self.money_card(), self.notes_card(narrow=True), spacing=10)
        side.setStretch(2, 1)
        self.lay_out(row(), column(shared((self.load_card(), 3), (frame(side), 2))))
        self.test.hide()

    def show_belongings(self, sheet: Owner[Any]) -> None:
        self.trappings.grid.show_rows(trapping_rows.trapping_rows(self.adapter, sheet))
        self.ledger.grid.show_rows(_ledger_rows(sheet))
        for coin, field in self.coins.items():
            field.show_value(getattr(sheet.money, coin))

    def show_load(
        self, carried: Figure, allowance: Figure | None, limits: Sequence[int], penalties: str, advice: str, over: Words
    ) -> None:
        """`limits` are the most that can be carried with no penalty, with the first, and with the second."""
        self.load_bar.show_load(carried.value, limits)
        self.load.setText(
            f"{carried.value} of {allowance.value}" if allowance else f"{carried.value} {self.adapter.unit}"
        )
        self.penalties.setText(penalties)
        self.penalties.setVisible(bool(penalties))
        if allowance and not penalties:
            advice = f"Room for {allowance.value - carried.value} more before any penalty."
        self.advice.setText(advice)
        self.advice.setVisible(allowance is not None)
        most = (". {} {}", strong("Allowance:"), allowance) if allowance else ""
        self._about_load = Cell(why=phrase("{} {}{}{}.", strong("Load:"), carried, most, over if penalties else ""))


def _set_coin(coin: str, sheet: Owner[Any], value: int) -> None:
    setattr(sheet.money, coin, value)


def _ledger_rows(sheet: Owner[Any]) -> list[Row]:
    """The latest first."""
    rows, left = [], 0
    for number, line in enumerate(ledger.lines(sheet)):
        left += line.amount
        why = phrase("{} {} XP, leaving {}.", strong(f"{line.text}:"), signed(line.amount), left)
        rows.append(Row(number, [Cell(line.text, why), Cell(signed(line.amount), why), Cell(str(left), why, "muted")]))
    return rows[::-1] or [Row("none", [Cell("Nothing has been awarded yet.", ink="muted"), Cell(), Cell()])]
