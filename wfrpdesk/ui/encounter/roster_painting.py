"""How a row of the turn order looks."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen, QPixmap

from wfrpdesk.core.documents import SIDES, Side
from wfrpdesk.core.scene import RosterRow
from wfrpdesk.ui.encounter.roster_folds import Fold
from wfrpdesk.ui.widgets import painting, theme

MOST_PIPS, BAR = 6, 44


class Look(NamedTuple):
    """All that a row's picture depends on. A change of theme makes a new roster."""

    row: RosterRow | Fold
    acting: bool
    target: bool
    selected: bool
    size: QSize
    scale: float


def _indent(row: RosterRow | Fold, metrics: QFontMetrics) -> int:
    return 12 + (metrics.horizontalAdvance("000") if isinstance(row, Fold) or row.order else 0)


def height_of(row: RosterRow | Fold, width: int, metrics: QFontMetrics) -> int:
    line = metrics.height()
    if isinstance(row, Fold):
        return (2 if row.health else 1) * line + 11
    return 2 * line + 11 + (painting.tags_height(row.tags, width - _indent(row, metrics) - 8) + 2 if row.tags else 0)


def picture_of(look: Look, metrics: QFontMetrics) -> QPixmap:
    picture = QPixmap(look.size * look.scale)
    picture.setDevicePixelRatio(look.scale)
    # Text is smoothed as on the screen only over a solid colour.
    picture.fill(theme.colour("card"))
    area, left, line = (
        QRect(0, 1, look.size.width() - 1, look.size.height() - 2),
        _indent(look.row, metrics),
        metrics.height(),
    )
    first = QRect(left, area.top() + 4, look.size.width() - left - 8, line)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if look.acting:
            painting.rounded(painter, area, theme.colour("highlight"), 5)
        if look.selected:
            painter.setPen(QPen(theme.colour("accent_text" if look.acting else "border"), 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        mark = QRect(10, first.bottom() + 2, line - 1, line - 1)
        if look.acting and left > 12:
            painting.text(painter, mark, "▶", theme.colour("accent_text"), theme.font(0.8))
        elif look.target and left > 12:
            theme.icon("crosshair", theme.colours().harm).paint(painter, mark)
        if isinstance(look.row, Fold):
            _fold(painter, area, first, look.row, metrics)
        else:
            _combatant(painter, area, first, look.row, metrics, acting=look.acting)
    return picture


def _fold(painter: QPainter, area: QRect, first: QRect, fold: Fold, metrics: QFontMetrics) -> None:
    muted, health = theme.colour("muted"), fold.health
    x, y = 17, first.center().y() + 1
    corners = (
        ((x - 4, y - 2), (x + 4, y - 2), (x, y + 3)) if fold.open else ((x - 2, y - 4), (x - 2, y + 4), (x + 3, y))
    )
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(muted)
    painter.drawPolygon([QPointF(*each) for each in corners])
    if health:
        _side(painter, area, fold.members[0].side)
        room = first.adjusted(0, 0, -_health(painter, first, *health, metrics), 0)
        painting.text(painter, room, fold.name, theme.colour("ink"), theme.font(bold=True))
        painting.text(painter, first.translated(0, first.height() + 1), fold.caption, muted, theme.font(0.93))
    else:
        painting.text(painter, first, ": ".join(filter(None, [fold.name, fold.caption])), muted, theme.font())


def _combatant(
    painter: QPainter, area: QRect, first: QRect, row: RosterRow, metrics: QFontMetrics, *, acting: bool
) -> None:
    muted, second = theme.colour("muted"), first.translated(0, first.height() + 1)
    painter.setOpacity(0.55 if row.out else 1)
    _side(painter, area, row.side)
    painting.text(
        painter, QRect(10, first.top(), first.left() - 10, first.height()), row.order, muted, theme.font(bold=True)
    )
    actions = [token.left for token in row.tokens if not token.defence]
    ink = muted if actions and not any(actions) and not acting else theme.colour("ink")
    room = first.adjusted(0, 0, -_health(painter, first, *row.health, metrics), 0) if row.health else first
    used = painting.text(painter, room, row.name, ink, theme.font(bold=True)) + 7
    if row.caption:
        painting.text(painter, room.adjusted(used, 0, 0, 0), row.holding, muted, theme.font(0.93))
    room = second.adjusted(0, 0, -_pips(painter, second, row) - _defences(painter, second, row), 0)
    if row.score:
        room.setLeft(room.left() + painting.text(painter, room, row.score, ink, theme.font(0.9)) + 7)
    doing = row.caption or (f"vs {', '.join(row.against)}" if row.against else row.holding)
    painting.text(painter, room, doing, theme.colour("ink") if row.against else muted, theme.font(0.9))
    painter.setOpacity(1)
    painting.tags(painter, first.left(), second.bottom() + 2, first.width(), row.tags)


def _side(painter: QPainter, area: QRect, side: Side) -> None:
    """A solid bar for the party, broken in two for foes and in three for others, so colour is not the only sign."""
    pieces = list(SIDES).index(side) + 1
    length = (area.height() - 8 + 3) / pieces
    for piece in range(pieces):
        painting.rounded(painter, QRectF(2, area.top() + 4 + piece * length, 3, length - 3), theme.colour(side), 1.5)


# Each of these is drawn at the right of its line, and says how much of it that took.


def _pips(painter: QPainter, area: QRect, row: RosterRow) -> int:
    (left, most), ink = row.pips, theme.colour("ink")
    if most > MOST_PIPS:
        return painting.text(painter, area, f"{left}/{most}", ink, theme.font(), painting.RIGHT) + 4
    for number in range(most):
        painter.setPen(QPen(ink, 1.2))
        painter.setBrush(ink if number < left else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QRectF(area.right() - 12 * (most - number) + 3, area.center().y() - 3, 8, 8))
    return 12 * most


def _defences(painter: QPainter, area: QRect, row: RosterRow) -> int:
    tokens, size = [token for token in row.tokens if token.defence], area.height() - 3
    width = len(tokens) * (size + 3)
    for number, token in enumerate(tokens):
        painting.token(
            painter, QRect(area.right() - width + 4 + number * (size + 3), area.top() + 1, size, size), token
        )
    note, font = "".join(each.note for each in tokens), theme.font(theme.SMALL)
    return (
        width
        + 3
        + painting.text(painter, area.adjusted(0, 0, -width, 0), note, theme.colour("harm"), font, painting.RIGHT)
    )


def _health(painter: QPainter, area: QRect, left: int, full: int, metrics: QFontMetrics) -> int:
    painting.text(painter, area, f"{left}/{full}", theme.colour("ink"), theme.font(0.95), painting.RIGHT)
    length = max(16, min(BAR, area.width() - metrics.horizontalAdvance("0") * 21))
    room = metrics.horizontalAdvance("/" + "00" * max(2, len(str(full)))) + length + 2
    bar = QRectF(area.right() - room, area.center().y() - 2, length, 6)
    painting.rounded(painter, bar, theme.colour("edge"), 3)
    if left:
        bar.setWidth(length * left / max(full, left))
        painting.rounded(
            painter, bar, theme.colour("good" if 2 * left > full else "amber" if 4 * left > full else "foes"), 3
        )
    return room + 4
