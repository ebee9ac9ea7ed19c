"""Chances, drawn."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QRect, QRectF, QSize
from PySide6.QtGui import QFontMetrics, QHelpEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from wfrpdesk.core.odds import percent
from wfrpdesk.ui.widgets import painting, theme

MOST_COLUMNS = 24
# The tail that is gathered into the last column.
TAIL = 0.005


def in_columns(chances: Mapping[int, float], first: int, span: Mapping[int, float] | None = None) -> dict[str, float]:
    """By name, far enough to cover `span`. Wide spreads go in equal ranges."""
    span = span or chances
    last = highest = max(span, default=first)
    while last > first + 1 and sum(chance for number, chance in span.items() if number >= last) < TAIL:
        last -= 1
    step, columns = (last - first) // MOST_COLUMNS + 1, {}
    for low in range(first, last + 1, step):
        high = low + step - 1 if low + step <= last else highest
        name = str(low) if high == low else f"{low}–{high}" if low + step <= last else f"{low}+"
        columns[name] = sum(chance for number, chance in chances.items() if low <= number <= high)
    return columns


class Histogram(QWidget):
    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self.columns: Mapping[str, float] = {}
        self._colour, self._tallest = colour, 0.0
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_columns(self, columns: Mapping[str, float], tallest: float = 0) -> None:
        """`tallest` keeps one scale for charts that are to be compared."""
        self.columns, self._tallest = columns, max([tallest, *columns.values()])
        self.setAccessibleDescription(", ".join(f"{name}: {percent(each)}" for name, each in columns.items()))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(120, self.fontMetrics().height() * 5)

    @property
    def _step(self) -> float:
        return min(64, self.width() / max(1, len(self.columns)))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            under = list(self.columns.items())[int(event.x() / self._step) :][:1]
            QToolTip.showText(event.globalPos(), "".join(f"{name}: {each:.1%}" for name, each in under), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        font, step, muted = theme.font(0.8), self._step, theme.colour("muted")
        metrics = QFontMetrics(font)
        line = metrics.height() + 2
        floor, room = self.height() - line, self.height() - 2 * line
        every = 1 + int((max(map(metrics.horizontalAdvance, self.columns), default=0) + 2) // step)
        with QPainter(self) as painter:
            painter.fillRect(0, floor, self.width() if self.columns else 0, 1, theme.colour("edge"))
            for number, (name, chance) in enumerate(self.columns.items()):
                height = max(1.0, room * chance / self._tallest) if chance else 0
                painting.rounded(
                    painter, QRectF(number * step + 1, floor - height, step - 2, height), theme.colour(self._colour), 2
                )
                place = QRect(int((number + 0.5) * step) - 30, floor + 2, 60, line)
                if number % every == 0:
                    painting.text(painter, place, name, muted, font, painting.CENTRE)
                figure = percent(chance) if step > metrics.horizontalAdvance("00%") else f"{100 * chance:.0f}"
                if chance >= 0.005 and step > metrics.horizontalAdvance(figure):
                    place.moveTop(int(floor - height) - line)
                    painting.text(painter, place, figure, theme.colour("ink"), font, painting.CENTRE)


class SplitBar(QWidget):
    """Shares of a whole, each with its colour."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.shares: Sequence[tuple[float, str]] = ()
        self.setAccessibleName(name)
        self.setFixedHeight(12)

    def show_shares(self, shares: Sequence[tuple[float, str]]) -> None:
        self.shares = shares
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        bar, outline = QRectF(self.rect()), QPainterPath()
        outline.addRoundedRect(bar, 5, 5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            painter.fillRect(bar, theme.colour("line"))
            for share, colour in self.shares:
                bar.setWidth(self.width() * share)
                painter.fillRect(bar, theme.colour(colour))
                bar.moveLeft(bar.right())
