"""Tally marks that look made by hand, for paper and screen alike."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

# No two strokes lean alike, yet the same count always looks the same.
_WOBBLE = (0.10, -0.04, 0.07, 0.01, -0.06, 0.12, 0.03)


def tally(painter: QPainter, area: QRectF, count: int, graphite: QColor) -> None:
    """In gates of five, squeezed if they must be to fit."""
    height, gates = area.height(), -(-count // 5)
    step = min(height * 0.36, area.width() / max(1, gates * 5.5))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for number in range(count):
        gate, place = divmod(number, 5)
        left, lean = area.left() + (gate * 5.5 + 0.8) * step, _WOBBLE[number % len(_WOBBLE)] * height
        start = QPointF(left + place * step + lean, area.top() + abs(lean))
        end = QPointF(left + place * step - lean, area.bottom() - abs(lean) / 2)
        if place == 4:
            start, end = (
                QPointF(left - 0.6 * step, area.bottom() - height / 4),
                QPointF(left + 3.7 * step, area.top() + height / 4),
            )
        # A pencil goes over its line more than once, and never quite in the same place.
        for drift, weight, opacity in ((0, 0.06, 0.8), (0.035, 0.035, 0.45), (-0.03, 0.025, 0.35)):
            path, shift = QPainterPath(start), QPointF(drift * height, 0)
            path.quadTo((start + end) / 2 + QPointF(lean / 2, 0) + shift * 2, end + shift)
            painter.setOpacity(opacity)
            painter.strokePath(path, QPen(graphite, weight * height, c=Qt.PenCapStyle.RoundCap))
    painter.restore()
