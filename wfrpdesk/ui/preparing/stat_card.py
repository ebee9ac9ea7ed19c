"""A character at a glance."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from wfrpdesk.core.documents import Sheet
from wfrpdesk.core.phrase import Phrase, phrase
from wfrpdesk.ui.app.controller import Controller
from wfrpdesk.ui.widgets.basic import clear, column, frame, label
from wfrpdesk.ui.widgets.lines import Lines

LONGEST_NOTE = 600


class StatCardView(QWidget):
    def __init__(self, controller: Controller, *, titled: bool = True) -> None:
        super().__init__()
        self._controller = controller
        self.title, self.subtitle = label(kind="subtitle", wrap=True), label(kind="muted", wrap=True)
        self.profile: dict[str, int] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(0)
        self._grid.setContentsMargins(4, 4, 4, 4)
        self._strip = frame(self._grid, "why")
        self.lines = Lines(controller.rule_wanted.emit)
        self.setLayout(column(self.title, self.subtitle, self._strip, self.lines, spacing=5))
        if not titled:
            self.title.hide()

    def show_sheet(self, sheet: Sheet, extra: Sequence[tuple[str, Phrase]] = ()) -> None:
        campaign = self._controller.campaign
        card = campaign.rules.preparation.card(sheet, campaign.settings)
        self.title.setText(sheet.name)
        self.subtitle.setText(card.subtitle)
        self.subtitle.setVisible(card.subtitle not in ("", sheet.name))
        self._strip.setVisible(bool(card.profile))
        if card.profile != self.profile:
            self.profile = dict(card.profile)
            clear(self._grid)
            for number, (stat, value) in enumerate(card.profile.items()):
                for line, each in enumerate((label(stat, "heading"), label(str(value), "strong"))):
                    each.setText(str(value) if line else stat)
                    self._grid.addWidget(each, line, number, Qt.AlignmentFlag.AlignCenter)
        notes = " · ".join(filter(None, map(str.strip, sheet.notes.splitlines())))
        more = (
            [("Notes", phrase("{}{}", notes[:LONGEST_NOTE], "…" if len(notes) > LONGEST_NOTE else ""))] if notes else []
        )
        self.lines.show_lines([*card.lines[:1], *card.published, *card.lines[1:], *more, *extra])
