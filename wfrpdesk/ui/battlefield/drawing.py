"""What is drawn on the field besides the tokens. It is drawn in pixels, so lines and words keep their size."""

from collections.abc import Sequence
from math import ceil, floor

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetrics, QImage, QPainter, QPen, QTransform

from wfrpdesk.core.ground import SQUARE, Area, Picture, Ring
from wfrpdesk.ui.widgets import painting, theme

# Each kind has its colour and its hatching.
_AREAS = {
    "soft": ("good", Qt.BrushStyle.NoBrush),
    "hard": ("graphite", Qt.BrushStyle.DiagCrossPattern),
    "dark": ("pen", Qt.BrushStyle.Dense6Pattern),
    "rough": ("amber", Qt.BrushStyle.BDiagPattern),
    "note": ("steel", Qt.BrushStyle.NoBrush),
}
_CLOSEST_LINES = 16


def tint(name: str, opacity: float) -> QColor:
    colour = theme.colour(name)
    colour.setAlphaF(opacity)
    return colour


def grid_step(scale: float, squares: bool) -> int:
    """The yards between its lines."""
    steps = (SQUARE if squares else 5, *(first * 10**power for power in range(1, 8) for first in (1, 2, 5)))
    return next(step for step in steps if step * scale >= _CLOSEST_LINES)


def grid(painter: QPainter, view: QTransform, window: QRect, squares: bool) -> None:
    seen, step = view.inverted()[0].mapRect(QRectF(window)), grid_step(view.m11(), squares)
    # A square has its middle on an even number.
    shift = SQUARE / 2 if squares else 0
    painter.setPen(QPen(tint("border", 0.35), 1))
    for number in range(floor(seen.left() / step) - 1, ceil(seen.right() / step) + 1):
        x = round(view.map(QPointF(number * step + shift, 0)).x())
        painter.drawLine(x, 0, x, window.height())
    for number in range(floor(seen.top() / step) - 1, ceil(seen.bottom() / step) + 1):
        y = round(view.map(QPointF(0, number * step + shift)).y())
        painter.drawLine(0, y, window.width(), y)


def picture_bounds(laid: Picture, image: QImage) -> QRectF:
    bounds = QRectF(0, 0, laid.width, laid.width * image.height() / image.width())
    bounds.moveCenter(QPointF(*laid.middle))
    return bounds


def picture(painter: QPainter, view: QTransform, laid: Picture, image: QImage) -> None:
    painter.save()
    painter.setOpacity(0.75)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(view.mapRect(picture_bounds(laid, image)), image)
    painter.restore()


def area_bounds(area: Area) -> QRectF:
    return QRectF(area.left, area.top, area.width, area.depth)


def area(painter: QPainter, view: QTransform, window: QRect, shown: Area, *, outlined: bool = False) -> None:
    place = view.mapRect(area_bounds(shown)) & QRectF(window).adjusted(-9, -9, 9, 9)
    if place.isEmpty():
        return
    colour, hatching = _AREAS[shown.kind]
    painter.fillRect(place, tint(colour, 0.2))
    painter.fillRect(place, QBrush(tint(colour, 0.3), hatching))
    if outlined:
        painter.setPen(QPen(theme.colour("accent_text"), 1.5, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(place)


def area_name(painter: QPainter, view: QTransform, window: QRect, shown: Area) -> None:
    """Under its lower edge, where no token in it stands."""
    place, font = view.mapRect(area_bounds(shown)) & QRectF(window), theme.font(theme.SMALL)
    if not place.isEmpty():
        metrics = QFontMetrics(font)
        size = QSize(min(200, metrics.horizontalAdvance(shown.title) + 10), metrics.height())
        words = QRect(QPoint(int(place.left()), min(int(place.bottom()), window.height() - size.height())), size)
        painting.rounded(painter, words, tint("card", 0.85), 3)
        painting.text(painter, words, shown.title, theme.colour("muted"), font, painting.CENTRE)


def around(painter: QPainter, middle: QPointF, radius: float, squares: bool) -> None:
    """On squares a diagonal step counts as one, so what is within a distance is a square."""
    if squares:
        painter.drawRect(QRectF(middle.x() - radius, middle.y() - radius, 2 * radius, 2 * radius).toRect())
    else:
        painter.drawEllipse(middle, radius, radius)


def rings(
    painter: QPainter, window: QRect, middle: QPointF, shown: Sequence[Ring], scale: float, squares: bool
) -> None:
    """Each goes to the far edge of a token that has come so far, and so touches one that is so far off."""
    farthest = max(QLineF(middle, QPointF(x, y)).length() for x in (0, window.width()) for y in (0, window.height()))
    font, way = theme.font(0.8), 1 if middle.x() < window.center().x() else -1
    height = QFontMetrics(font).height()
    for number, ring in enumerate(shown):
        radius = (ring.yards + SQUARE / 2) * scale
        if radius > farthest:
            break
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not squares)
        painter.setPen(QPen(tint("steel", 0.9), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        around(painter, middle, radius, squares)
        rise = min(0.7 * radius, max(0, middle.y() - 4 - (number % 2) * height))
        x = middle.x() + way * (radius if squares else (radius**2 - rise**2) ** 0.5)
        words = QRect(int(x) - (124 if way > 0 else -4), int(middle.y() - rise), 120, height)
        painting.text(
            painter, words, ring.label, theme.colour("plain"), font, painting.RIGHT if way > 0 else painting.LEFT
        )


def arrow(painter: QPainter, start: QPointF, end: QPointF, clearance: float) -> None:
    line = QLineF(start, end)
    if line.length() <= 2 * clearance + 8:
        return
    share = clearance / line.length()
    line, ink = QLineF(line.pointAt(share), line.pointAt(1 - share)), theme.colour("accent_text")
    painter.setPen(QPen(ink, 2, Qt.PenStyle.DashLine if line.length() < 4000 else Qt.PenStyle.SolidLine))
    painter.drawLine(line)
    barbs = (line.p2() + QLineF.fromPolar(10, line.angle() + turn).p2() for turn in (155, 205))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    painter.drawPolygon([line.p2(), *barbs])


def sign(painter: QPainter, window: QRect, middle: QPointF, text: str) -> None:
    """It stays in view."""
    font = theme.font(0.9)
    metrics = QFontMetrics(font)
    place = QRect(0, 0, metrics.horizontalAdvance(text) + 18, metrics.height() + 4)
    x = max(0, min(middle.x() - place.width() / 2, window.width() - place.width()))
    place.moveTo(int(x), int(max(0, min(middle.y() - place.height() / 2, window.height() - place.height()))))
    painting.rounded(painter, place, theme.colour("accent"), place.height() / 2)
    painting.text(painter, place, text, theme.colour("on_accent"), font, painting.CENTRE)
