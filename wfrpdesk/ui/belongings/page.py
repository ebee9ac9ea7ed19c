"""A sheet with trappings, load and money."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from wfrpdesk.core.figure import Figure
from wfrpdesk.core.library import Library
from wfrpdesk.core.phrase import Words, phrase, strong
from wfrpdesk.rulesets.common.library.advances import Advancing
from wfrpdesk.rulesets.common.model.money import HOW_TO_TYPE
from wfrpdesk.rulesets.common.model.trappings import Owner
from wfrpdesk.rulesets.common.views.party_table import type_in_purse
from wfrpdesk.ui.app.controller import SHOP, Controller
from wfrpdesk.ui.belongings import trapping_rows
from wfrpdesk.ui.belongings.advances_tab import AdvancesTab
from wfrpdesk.ui.belongings.gauges import ArmourFigure, LoadBar
from wfrpdesk.ui.belongings.item_adapter import ItemAdapter
from wfrpdesk.ui.sheet.sheet_page import SheetForm, SheetPage
from wfrpdesk.ui.sheet.tabs import ADVANCES, NOTES, TRAPPINGS, Tab, scrolled
from wfrpdesk.ui.widgets.basic import STRETCH, Button, card, column, frame, label, row, shared
from wfrpdesk.ui.widgets.grid import Cell
from wfrpdesk.ui.widgets.inputs import Field


class BelongingsPage(SheetPage):
    def __init__(self, controller: Controller, character: str, adapter_for: Callable[[Library], ItemAdapter]) -> None:
        super().__init__(controller, character)
        self.adapter = adapter = adapter_for(controller.campaign.library)
        self._about_load = Cell()
        self.trappings = self.grid("Trappings", trapping_rows.columns(adapter))
        self.load_bar = LoadBar()
        self.load_bar.selected.connect(partial(self.explain, lambda: (self._about_load, ())))
        self.load = label(kind="strong")
        self.penalties = label(kind="harm")
        self.advice = label(kind="muted", wrap=True)
        self.purse = Field("Purse", self._type_money)
        self.purse.setToolTip(HOW_TO_TYPE)
        self.purse.focused.connect(partial(self.explain, lambda: (Cell(why=phrase("{}", HOW_TO_TYPE)), ())))
        self.purse.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 14 + 20)
        self.shop = Button("Shop", self._to_the_shop, kind="small")
        strip = row(label("Load", "heading"), self.load_bar, self.load, self.penalties, self.advice)
        strip.setStretch(1, 2)
        strip.setStretch(4, 3)
        # It moves to whichever tab is on show.
        self._load_and_purse = card("", row(strip, label("Purse", "heading"), self.purse, self.shop))
        self.shop.setHidden(self.in_library or self.sheet.role == "stash" or bool(self.sheet.encounter))

    @property
    def owner(self) -> Owner[Any]:
        assert isinstance(self.sheet, Owner)
        return self.sheet

    def _type_money(self, text: str) -> None:
        self.change("the purse", lambda sheet: type_in_purse(sheet, text))
        self.purse.show_value(self.owner.money)
        self.purse.selectAll()

    def _to_the_shop(self) -> None:
        self.controller.unfinished[SHOP] = self.id
        self.controller.page_wanted.emit(SHOP)

    def show_load_in(self, slot: QVBoxLayout) -> None:
        if slot.indexOf(self._load_and_purse) < 0:
            slot.addWidget(self._load_and_purse)
        self.purse.show_value(self.owner.money)

    def armour_card(self, figure: ArmourFigure) -> QFrame:
        armour = card("Armour", figure, STRETCH)
        if layout := armour.layout():
            layout.setAlignment(figure, Qt.AlignmentFlag.AlignHCenter)
        return armour

    def trappings_tab(self, *beside: QWidget) -> Tab:
        slot = column()
        side = column(*beside, spacing=10)
        if beside:
            side.setStretch(len(beside) - 1, 1)
        table = card("", self.trappings, STRETCH)

        def fill() -> None:
            self.show_load_in(slot)
            self.trappings.grid.show_rows(trapping_rows.trapping_rows(self.adapter, self.owner))

        body = scrolled(slot, shared((table, 3), (frame(side), 2)) if beside else table)
        return Tab(TRAPPINGS, body, fill, self.trappings.setFocus)

    def later_tabs(self, rules: Advancing, details: QWidget) -> list[Tab]:
        """A creature in the library, or a foe of one encounter, earns no XP."""
        notes = Tab(NOTES, scrolled(shared((self.notes_card(narrow=True), 5), (details, 4))))
        if self.in_library or self.sheet.encounter:
            return [self.trappings_tab(), notes]
        self.advances = AdvancesTab(self, rules)
        return [self.trappings_tab(), Tab(ADVANCES, self.advances, self.advances.fill, self.advances.take_focus), notes]

    def lay_out_as_stash(self, details: SheetForm) -> None:
        self.details = self.form(details)
        self.lay_out(row(), self.trappings_tab(card("Details", self.details), self.notes_card(narrow=True)))
        self.test.hide()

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
