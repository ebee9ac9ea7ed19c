"""An encounter's log, newest first."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QTextBrowser

from wfrpdesk.core.documents import LogEntry
from wfrpdesk.ui import theme
from wfrpdesk.ui.desk import Desk
from wfrpdesk.ui.widgets import html

AT_FIRST = 20
_EARLIER = "earlier"


class LogView(QTextBrowser):
    def __init__(self, desk: Desk, encounter: str) -> None:
        super().__init__()
        self._desk, self._encounter = desk, encounter
        self._count = AT_FIRST
        self._shown: object = None
        self.setAccessibleName("Log")
        self.setOpenLinks(False)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.document().setDocumentMargin(0)
        self.anchorClicked.connect(self._follow)

    def refresh(self) -> None:
        logged = self._desk.campaign.encounters[self._encounter].logged
        if (logged, self._count) == self._shown:
            return
        self._shown = logged, self._count
        parts, colours = paragraphs(reversed(self._desk.campaign.log(self._encounter, self._count))), theme.colours()
        if logged > self._count:
            parts.append(f'<p><a href="{_EARLIER}">Show earlier entries</a></p>')
        self.setHtml("".join(parts) or f'<p style="color: {colours.muted}">Each result will be explained here.</p>')

    def _follow(self, url: QUrl) -> None:
        if url.toString() != _EARLIER:
            self._desk.rule_wanted.emit(url.toString())
            return
        position = self.verticalScrollBar().value()
        self._count *= 3
        self.refresh()
        self.verticalScrollBar().setValue(position)


def paragraphs(entries: Iterable[LogEntry]) -> list[str]:
    parts: list[str] = []
    period, ink = "", theme.colours().accent_text
    for entry in entries:
        if entry.period != period:
            period = entry.period
            style = f"color: {ink}; font-weight: 600; margin: {12 if parts else 0}px 0 0 0"
            parts.append(f'<p style="{style}">{escape(period)}</p>')
        parts.append(_entry(entry))
    return parts


def _entry(entry: LogEntry) -> str:
    muted, size = theme.colours().muted, theme.font(0.93).pointSizeF()
    style = f"color: {muted}; font-size: {size}pt; margin: 2px 0 0 18px; text-indent: -10px"
    lines = (f'<p style="{style}">{escape(line.label)}: {html(line.text, muted)}</p>' for line in entry.lines)
    return f'<p style="margin: 8px 0 0 0">{html(entry.headline)}</p>{"".join(lines)}'
