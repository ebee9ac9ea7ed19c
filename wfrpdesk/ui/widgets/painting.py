"""Marks that item views draw."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen

from wfrpdesk.core.direction import left_to_right
from wfrpdesk.core.scene import Tag, Token
from wfrpdesk.ui.widgets import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def text(painter: QPainter, area: QRect, words: str, ink: QColor, font: QFont, side: Qt.AlignmentFlag = LEFT) -> int:
    """One line, cut short if it must be. Returns the width that it took."""
    if not words:
        return 0
    shown, width = _fitted(words, area.width(), font)
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(area, side, shown)
    return width


@lru_cache(maxsize=4096)
def _fitted(words: str, room: int, font: QFont) -> tuple[str, int]:
    metrics = QFontMetrics(font)
    shown = metrics.elidedText(left_to_right(words), Qt.TextElideMode.ElideRight, max(0, room))
    return shown, metrics.horizontalAdvance(shown)


def rounded(painter: QPainter, area: QRect | QRectF, fill: QColor, radius: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(QRectF(area), radius, radius)


def tag_places(tags: Sequence[Tag], width: int) -> Sequence[QRect]:
    """Relative to the first. They wrap at `width`."""
    if not tags:
        return []
    return _tag_places(tuple(tags), width, theme.font(theme.SMALL))


@lru_cache(maxsize=1024)
def _tag_places(tags: tuple[Tag, ...], width: int, font: QFont) -> Sequence[QRect]:
    metrics, places = QFontMetrics(font), []
    height, x, y = metrics.height() + 3, 0, 0
    for tag in tags:
        length = min(width, metrics.horizontalAdvance(tag.text) + 16)
        if x and x + length > width:
            x, y = 0, y + height + 3
        places.append(QRect(x, y, length, height))
        x += length + 4
    return places


def tags_height(tags: Sequence[Tag], width: int) -> int:
    return tag_places(tags, width)[-1].bottom() + 1 if tags else 0


def tags(painter: QPainter, left: int, top: int, width: int, shown: Sequence[Tag]) -> None:
    for tag, place in zip(shown, tag_places(shown, width), strict=True):
        area = place.translated(left, top)
        rounded(painter, area, theme.colour(f"{tag.tone}_fill"), area.height() / 2)
        text(painter, area.adjusted(6, 0, -6, 0), tag.text, theme.colour(tag.tone), theme.font(theme.SMALL), CENTRE)


def token(painter: QPainter, area: QRect, shown: Token) -> None:
    """A spent one is struck through as well as faint, so that colour is not the only sign."""
    shade = theme.colours().ink if shown.left else theme.colours().border
    theme.icon(shown.icon, shade).paint(painter, area)
    if not shown.left:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("faint"), 1))
        painter.drawLine(area.left() - 1, area.center().y() + 1, area.right() + 2, area.center().y() + 1)


def tokens_text(tokens: Sequence[Token]) -> str:
    left = ", ".join(each.label for each in tokens if each.left) or "nothing"
    return f"Left: {left}" + "".join(f". Next defence at {each.note}" for each in tokens if each.note) if tokens else ""
