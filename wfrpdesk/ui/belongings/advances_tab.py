"""Spending XP: one table of all that can be bought, beside the career and the ledger."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QWidget

from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import Phrase, harm, listed, phrase, strong
from wfrpdesk.core.scene import clone
from wfrpdesk.rulesets.common.library.advance_search import AdvanceSearch
from wfrpdesk.rulesets.common.library.advances import Advancing
from wfrpdesk.ui.belongings import advance_rows
from wfrpdesk.ui.belongings.advance_rows import BUY, AdvanceRows
from wfrpdesk.ui.sheet.row_search import RowSearch
from wfrpdesk.ui.sheet.sheet_page import SheetPage
from wfrpdesk.ui.widgets.basic import STRETCH, Button, PhraseLabel, card, column, frame, label, row, scrolling, shared
from wfrpdesk.ui.widgets.inputs import Callout
from wfrpdesk.ui.widgets.lines import Lines

MOST_FOUND = 40
_HOW = "Click + or type how many. Type a price to overrule one, or a name to search."


class AdvancesTab(QWidget):
    def __init__(self, page: SheetPage, rules: Advancing) -> None:
        super().__init__()
        self._page, self._rules = page, rules
        self._search: AdvanceSearch | None = None
        self.rows = page.grid("Advances", advance_rows.COLUMNS)
        self.ledger = page.grid("Ledger", advance_rows.LEDGER_COLUMNS)
        self.search = RowSearch("Search, or type “ws 2, bs” and press Enter", [self.rows], BUY)
        self.everything = QCheckBox("List everything")
        self.order = PhraseLabel(kind="muted")
        self.left = label(kind="subtitle")
        self.award = Button("Award XP", partial(page.open_action, "award", {"who": [page.id]}), kind="small")
        self.progress = Lines(page.controller.rule_wanted.emit)
        table = card("", row(self.search, self.everything), self.order, scrolling(column(self.rows, STRETCH)))
        ledger = card("Ledger", scrolling(column(self.ledger, STRETCH)))
        side = column(card("", row(self.left, STRETCH, self.award), self.progress), ledger, spacing=10)
        side.setStretch(1, 1)
        layout = shared((table, 8), (frame(side), 5))
        layout.setContentsMargins(0, 0, 10, 0)
        self.setLayout(layout)
        self.search.textChanged.connect(self._show_rows)
        self.search.entered.connect(self._buy_typed)
        self.everything.clicked.connect(self._show_rows)
        self.rows.installEventFilter(self)

    def fill(self) -> None:
        sheet: Any = self._page.sheet
        library = self._page.controller.campaign.library
        self._search = AdvanceSearch(sheet, library, self._rules)
        self.left.setText(f"{sheet.experience} XP to spend")
        self.progress.show_lines([(name, phrase(*words)) for name, words in self._rules.progress(sheet, library)])
        self.ledger.grid.show_rows(advance_rows.ledger_rows(sheet))
        self._show_rows()

    def take_focus(self) -> None:
        self.rows.start_at(max(0, self.rows.currentIndex().row()), BUY)

    def _show_rows(self) -> None:
        assert self._search
        search, text = self._search, self.search.text().strip()
        found = search.matching(text)[:MOST_FOUND] if text else search.on_offer(everything=self.everything.isChecked())
        rows = AdvanceRows(search.sheet, self._page.controller.campaign.library, self._rules)
        self.rows.grid.show_rows([rows.row(each) for each in found])
        self.order.set_phrase(_preview(search, text) if text else phrase("{}", _HOW))

    def _buy_typed(self) -> None:
        if self._search and (text := self.search.text().strip()):
            try:
                self._page.change(f"buy {text}", partial(self._search.carry_out, text))
            except Refusal as refusal:
                Callout(self.search, str(refusal))
            else:
                self.search.setText("")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In the table a letter starts a search, unless the cell takes a name; + buys one, and − takes one back."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        index, text = self.rows.currentIndex(), event.text()
        if not index.isValid() or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        cells = self.rows.grid.rows[index.row()].cells
        if text in ("+", "-", "−") and (offer := cells[BUY if text == "+" else -1].press):
            self.rows.offer_taken.emit(offer)
        elif text.isalpha() and cells[0].edit and not cells[0].choices:
            self.rows.start_at(index.row(), 0)
            return False
        elif text.isalpha():
            self.search.start_typing()
            QApplication.sendEvent(self.search, event)
        else:
            return False
        return True


def _preview(search: AdvanceSearch, text: str) -> Phrase:
    try:
        search.carry_out(text, copy := clone(search.sheet))
    except Refusal as refusal:
        return phrase("{}", harm(str(refusal)))
    names = listed(each.name + (f" × {number}" if number != 1 else "") for each, number in search.order(text))
    cost = search.sheet.experience - copy.experience
    price = f"for {cost} XP" if cost >= 0 else f"giving back {-cost} XP"
    return phrase("Enter: {} {}, leaving {}.", strong(names), price, copy.experience)
