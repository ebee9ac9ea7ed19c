"""A heading that never changes its height, so that nothing under it moves."""

from functools import lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from wfrpdesk.core.direction import left_to_right
from wfrpdesk.ui.widgets import painting, theme

SMALLEST = 1.05
_WRAPPED = painting.LEFT | Qt.TextFlag.TextWordWrap


class FittedLabel(QWidget):
    """A long text gets smaller, and then takes two lines."""

    def __init__(self, scale: float = theme.SUBTITLE) -> None:
        super().__init__()
        self._scale, self._text = scale, ""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(2 * QFontMetrics(theme.serif(SMALLEST)).lineSpacing())

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(120, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        font, shown = _fitted(left_to_right(self._text), self._scale, self.width(), self.height())
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.drawText(self.rect(), _WRAPPED, shown)


@lru_cache(maxsize=64)
def _fitted(text: str, scale: float, width: int, height: int) -> tuple[QFont, str]:
    for share in (1, 0.9, 0.8):
        font = theme.serif(max(SMALLEST, scale * share))
        if QFontMetrics(font).horizontalAdvance(text) < width:
            return font, text
    font = theme.serif(SMALLEST)
    metrics, shown = QFontMetrics(font), text
    for room in range(2 * width, width, -20):
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room)
        needs = metrics.boundingRect(QRect(0, 0, width, height), _WRAPPED, shown)
        if needs.height() <= height and needs.width() <= width:
            return font, shown
    return font, metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, width)
