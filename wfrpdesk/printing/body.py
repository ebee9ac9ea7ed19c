"""The figure on which armour is shown. It faces the reader, so its right arm is on the left."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath, QTransform

WIDTH, HEIGHT = 140, 180
_PARTS = {
    "head": (50, 1, 40, 37, 17),
    "right_arm": (1, 42, 38, 68, 13),
    "body": (42, 41, 56, 72, 10),
    "left_arm": (101, 42, 38, 68, 13),
    "right_leg": (38, 116, 31, 63, 11),
    "left_leg": (71, 116, 31, 63, 11),
}


def body_parts(area: QRectF) -> dict[str, QPainterPath]:
    """Each location's outline, fitted to the area and centred in it."""
    scale = min(area.width() / WIDTH, area.height() / HEIGHT)
    left, top = area.center().x() - WIDTH * scale / 2, area.center().y() - HEIGHT * scale / 2
    fit = QTransform(scale, 0, 0, scale, left, top)
    parts = {}
    for location, (x, y, width, height, radius) in _PARTS.items():
        path = QPainterPath()
        path.addRoundedRect(QRectF(x, y, width, height), radius, radius)
        parts[location] = fit.map(path)
    return parts
