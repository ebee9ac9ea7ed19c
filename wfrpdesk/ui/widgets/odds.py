"""The chances of each way that a roll can go."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QFontMetrics, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from wfrpdesk.core.pool import Share
from wfrpdesk.ui.widgets import painting, theme

COLOURS = {"bad": "foes", "mixed": "amber", "good": "good"}
BAR = 6


class OddsBar(QWidget):
    """The figures with their names, over a bar that is split in the same order."""

    def __init__(self) -> None:
        super().__init__()
        self.odds: Sequence[Share] = ()
        self.setAccessibleName("Chances")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_odds(self, odds: Sequence[Share]) -> None:
        if odds == self.odds:
            return
        self.odds = odds
        exact = ", ".join(f"{share.label} {share.chance}" for share in odds)
        self.setToolTip(exact)
        self.setAccessibleDescription(exact)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        small = QFontMetrics(theme.font(0.8))
        width = sum(
            max(small.horizontalAdvance(each.label), self.fontMetrics().horizontalAdvance(">99.9%")) + 6
            for each in self.odds
        )
        return QSize(width, self.fontMetrics().height() + small.height() + BAR + 2 if self.odds else 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        line, small = self.fontMetrics().height(), QFontMetrics(theme.font(0.8)).height()
        sides = [painting.LEFT, *[painting.CENTRE] * (len(self.odds) - 2), painting.RIGHT]
        bar, outline = QRectF(0, line + 1, self.width(), BAR), QPainterPath()
        outline.addRoundedRect(bar, 3, 3)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for share, side in zip(self.odds, sides, strict=False):
                painting.text(
                    painter,
                    QRect(0, 0, self.width(), line),
                    share.percent,
                    theme.colour("ink"),
                    theme.font(bold=True),
                    side,
                )
                painting.text(
                    painter,
                    QRect(0, line + BAR + 2, self.width(), small),
                    share.label,
                    theme.colour("muted"),
                    theme.font(0.8),
                    side,
                )
            painter.setClipPath(outline)
            for share in self.odds:
                bar.setWidth(self.width() * float(share.chance))
                painter.fillRect(bar.adjusted(0, 0, -1, 0), theme.colour(COLOURS[share.tone]))
                bar.moveLeft(bar.right())
