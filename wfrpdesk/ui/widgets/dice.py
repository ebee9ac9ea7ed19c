"""Dice drawn as dice, for use in rich text."""

from functools import cache

from PySide6.QtCore import QBuffer, QIODevice, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QGuiApplication, QImage, QPainter, QPen

from wfrpdesk.ui.widgets import theme

# Each face's pips, on a grid from −1 to 1.
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[2:],
    3: [*_CORNERS[2:], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def die_html(face: str, *, kept: bool) -> str:
    """The die that counts is solid, and the rest are outlines."""
    colours, size = theme.colours(), round(QFontMetrics(theme.font()).height() * 1.35)
    if face not in map(str, _PIPS):
        return "?"
    fill, ink = (colours.accent, colours.on_accent) if kept else (colours.field, colours.muted)
    pixels = round(size * QGuiApplication.primaryScreen().devicePixelRatio())
    source = f"data:image/png;base64,{_drawn(int(face), fill, ink, colours.accent if kept else ink, pixels)}"
    return f'<img src="{source}" width="{size}" height="{size}" alt="{face}" style="vertical-align: middle">'


@cache
def _drawn(face: int, fill: str, ink: str, edge: str, pixels: int) -> str:
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixels / 22, pixels / 22)
        painter.setPen(QPen(QColor(edge), 1))
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(QRectF(0.5, 0.5, 21, 21), 4, 4)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(ink))
        for x, y in _PIPS[face]:
            painter.drawEllipse(QPointF(11 + 5 * x, 11 + 5.2 * y), 2, 2)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stub wants bytes, which Qt refuses
    return bytes(buffer.data().toBase64().data()).decode()
