"""An encounter's log, newest first."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from wfrpdesk.core.direction import left_to_right
from wfrpdesk.core.documents import LogEntry
from wfrpdesk.ui.app.controller import Controller
from wfrpdesk.ui.widgets import theme
from wfrpdesk.ui.widgets.basic import html

AT_FIRST = 20
_EARLIER = "earlier"
_GAP, _BETWEEN_ROUNDS = 8, 12


class LogView(QTextBrowser):
    def __init__(self, controller: Controller, encounter: str) -> None:
        super().__init__()
        self._controller, self._encounter = controller, encounter
        self._count = AT_FIRST
        # How many entries there are, how many are on show, and the round of the newest.
        self._logged, self._shown, self._period = 0, 0, ""
        self.setAccessibleName("Log")
        self.setUndoRedoEnabled(False)
        self.setOpenLinks(False)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.document().setDocumentMargin(0)
        self.anchorClicked.connect(self._follow)

    def refresh(self) -> None:
        campaign = self._controller.campaign
        logged = campaign.encounters[self._encounter].logged
        more, self._logged = logged - self._logged, logged
        if not more and self._shown:
            return
        new = campaign.log(self._encounter, more) if 0 < more <= 2 * self._count - self._shown else []
        if new and self._period and all(each.period for each in new):
            self._add(new)
        else:
            self._rewrite()

    def _add(self, entries: list[LogEntry]) -> None:
        """Under the round's heading, which is many times quicker than setting it all again."""
        for entry in entries:
            cursor, spacing = QTextCursor(self.document()), QTextBlockFormat()
            if entry.period != self._period:
                self._period, style = entry.period, cursor.charFormat()
                spacing.setTopMargin(_BETWEEN_ROUNDS)
                cursor.insertBlock(spacing)
                cursor.setPosition(0)
                cursor.insertText(entry.period, style)
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
            # Qt gives the first paragraph inserted the format of the one that it lands in.
            spacing.setTopMargin(_GAP)
            cursor.insertBlock(spacing, QTextCharFormat())
            cursor.insertHtml(_entry(entry))
        self._shown += len(entries)
        self.verticalScrollBar().setValue(0)

    def _rewrite(self) -> None:
        entries = self._controller.campaign.log(self._encounter, self._count)
        self._shown, self._period = len(entries), entries[-1].period if entries else ""
        parts = paragraphs(reversed(entries))
        if self._logged > self._count:
            parts.append(f'<p><a href="{_EARLIER}">Show earlier entries</a></p>')
        empty = f'<p style="color: {theme.colours().muted}">Each result will be explained here.</p>'
        self.setHtml("".join(parts) or empty)

    def _follow(self, url: QUrl) -> None:
        if url.toString() != _EARLIER:
            self._controller.rule_wanted.emit(url.toString())
            return
        position = self.verticalScrollBar().value()
        self._count = 3 * self._shown
        self._rewrite()
        self.verticalScrollBar().setValue(position)


def paragraphs(entries: Iterable[LogEntry]) -> list[str]:
    parts: list[str] = []
    period, ink = "", theme.colours().accent_text
    for entry in entries:
        if entry.period != period:
            period = entry.period
            style = f"color: {ink}; font-weight: 600; margin: {_BETWEEN_ROUNDS if parts else 0}px 0 0 0"
            parts.append(f'<p style="{style}">{escape(period)}</p>')
        parts.append(_entry(entry))
    return parts


def _entry(entry: LogEntry) -> str:
    muted, size = theme.colours().muted, theme.font(0.93).pointSizeF()
    style = f"color: {muted}; font-size: {size}pt; margin: 2px 0 0 18px; text-indent: -10px"
    lines = (
        f'<p style="{style}">{escape(left_to_right(line.label))}: {html(line.text, muted)}</p>' for line in entry.lines
    )
    return f'<p style="margin: {_GAP}px 0 0 0">{html(entry.headline)}</p>{"".join(lines)}'
