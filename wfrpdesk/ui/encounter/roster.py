"""The turn order."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from wfrpdesk.core.documents import SIDES
from wfrpdesk.core.scene import RosterRow, Tag, Token
from wfrpdesk.ui.widgets import painting, theme
from wfrpdesk.ui.widgets.grid import ROOT, Index, Role

MOST_PIPS = 6
MOST_PICTURES = 64


class RosterModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[RosterRow] = ()
        self.acting = ""

    def show_rows(self, rows: Sequence[RosterRow], acting: str) -> bool:
        """Says whether they must be laid out afresh."""
        before, turns = self.rows, {self.acting} ^ {acting}
        if [(each.id, each.tags) for each in rows] != [(each.id, each.tags) for each in before]:
            self.beginResetModel()
            self.rows, self.acting = rows, acting
            self.endResetModel()
            return True
        self.rows, self.acting = rows, acting
        for number, (old, new) in enumerate(zip(before, rows, strict=True)):
            if old != new or new.id in turns:
                self.dataChanged.emit(self.index(number), self.index(number), [Role.AccessibleDescriptionRole])
        return False

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        if role == Role.AccessibleDescriptionRole:
            health = [f"{row.health[0]} of {row.health[1]}"] if row.health else []
            facts = [
                SIDES[row.side],
                *health,
                row.caption,
                row.score,
                *(tag.text for tag in row.tags),
                painting.tokens_text(row.tokens),
            ]
            return ", ".join(filter(None, facts))
        return row.name if role == Role.DisplayRole else None


class _Look(NamedTuple):
    """All that a row's picture depends on. A change of theme makes a new roster."""

    row: RosterRow
    acting: bool
    target: bool
    selected: bool
    size: QSize
    scale: float


class RosterDelegate(QStyledItemDelegate):
    def __init__(self, view: "Roster") -> None:
        super().__init__(view)
        self._view = view
        # By combatant, with the one that was shown last at the end.
        self._pictures: dict[str, tuple[_Look, QPixmap]] = {}

    def _measures(self, row: RosterRow) -> tuple[int, int, int, Sequence[Tag]]:
        """The height of a line, the left edge and width of the text, and the tags."""
        metrics = self._view.fontMetrics()
        left = 12 + (metrics.horizontalAdvance("000") + 2 if row.order else 0)
        return metrics.height(), left, self._view.viewport().width() - left - 8, row.tags

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line, _, width, tags = self._measures(self._view.roster_rows.rows[index.row()])
        return QSize(width, 2 * line + 11 + (painting.tags_height(tags, width) + 3 if tags else 0))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """From a picture, as most steps scroll the list or move its rows, and change few of them."""
        view, row = self._view, self._view.roster_rows.rows[index.row()]
        look = _Look(
            row,
            acting=row.id == view.roster_rows.acting,
            target=row.id == view.target,
            selected=bool(option.state & QStyle.StateFlag.State_Selected),
            size=QSize(view.viewport().width(), option.rect.height()),
            scale=view.devicePixelRatioF(),
        )
        drawn, picture = self._pictures.pop(row.id, (None, None))
        if picture is None or drawn != look:
            picture = self._picture(look)
        self._pictures[row.id] = look, picture
        if len(self._pictures) > MOST_PICTURES:
            del self._pictures[next(iter(self._pictures))]
        painter.drawPixmap(option.rect.topLeft(), picture)

    def _picture(self, look: _Look) -> QPixmap:
        picture = QPixmap(look.size * look.scale)
        picture.setDevicePixelRatio(look.scale)
        # Text is smoothed as on the screen only over a solid colour.
        picture.fill(theme.colour("card"))
        with QPainter(picture) as painter:
            self._draw(painter, look)
        return picture

    def _draw(self, painter: QPainter, look: _Look) -> None:
        row, area = look.row, QRect(0, 1, look.size.width() - 1, look.size.height() - 2)
        line, left, width, tags = self._measures(row)
        if look.acting:
            painting.rounded(painter, area, theme.colour("highlight"), 5)
        if look.selected:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("accent_text" if look.acting else "border"), 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        painter.setOpacity(0.55 if row.out else 1)
        self._side(painter, area, row)
        top, muted = area.top() + 4, theme.colour("muted")
        painting.text(painter, QRect(10, top, left - 10, line), row.order, muted, theme.font(bold=True))
        if look.acting:
            painting.text(
                painter, QRect(10, top + line, left - 14, line), "▶", theme.colour("accent_text"), theme.font(0.8)
            )
        elif look.target:
            theme.icon("crosshair", theme.colours().harm).paint(painter, QRect(10, top + line + 1, line - 1, line - 1))
        room = width - self._pips(painter, QRect(left, top, width, line), row)
        used = (
            painting.text(painter, QRect(left, top, room, line), row.name, theme.colour("ink"), theme.font(bold=True))
            + 7
        )
        painting.text(painter, QRect(left + used, top, room - used, line), row.holding, muted, theme.font(0.95))
        taken = self._tokens(painter, QRect(left, top + line + 1, width, line), row.tokens)
        if row.health:
            self._health(painter, QRect(left + taken, top + line + 1, width - taken, line), *row.health)
        else:
            painting.text(painter, QRect(left, top + line + 1, width, line), row.caption, muted, theme.font(0.93))
        painter.setOpacity(1)
        painting.tags(painter, left, top + 2 * line + 3, width, tags)

    def _side(self, painter: QPainter, area: QRect, row: RosterRow) -> None:
        """A solid bar for the party, broken in two for foes and in three for others, so colour is not the only sign."""
        pieces = list(SIDES).index(row.side) + 1
        length = (area.height() - 8 + 3) / pieces
        for piece in range(pieces):
            painting.rounded(
                painter, QRectF(2, area.top() + 4 + piece * length, 3, length - 3), theme.colour(row.side), 1.5
            )

    def _pips(self, painter: QPainter, area: QRect, row: RosterRow) -> int:
        left, most = row.pips
        if row.score:
            return painting.text(painter, area, row.score, theme.colour("ink"), theme.font(0.9), painting.RIGHT) + 4
        if most > MOST_PIPS:
            return painting.text(painter, area, f"{left}/{most}", theme.colour("ink"), theme.font(), painting.RIGHT) + 4
        ink = theme.colour("ink")
        for number in range(most):
            painter.setPen(QPen(ink, 1.2))
            painter.setBrush(ink if number < left else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QRectF(area.right() - 12 * (most - number) + 3, area.center().y() - 3, 8, 8))
        return 12 * most + 2

    def _tokens(self, painter: QPainter, area: QRect, tokens: Sequence[Token]) -> int:
        """Room is kept for a note, so that every row's bar starts at the same place."""
        size, x = area.height() - 3, area.left()
        for before, token in zip([*tokens[:1], *tokens], tokens, strict=False):
            if token.defence != before.defence:
                x += 6
            painting.token(painter, QRect(x, area.top() + 1, size, size), token)
            x += size + 3
        room = QRect(x, area.top(), self._view.fontMetrics().horizontalAdvance("−20") + 1, area.height())
        painting.text(
            painter, room, "".join(each.note for each in tokens), theme.colour("harm"), theme.font(theme.SMALL)
        )
        return room.right() - area.left() if tokens else 0

    def _health(self, painter: QPainter, area: QRect, left: int, full: int) -> None:
        painting.text(painter, area, f"{left}/{full}", theme.colour("ink"), theme.font(0.95), painting.RIGHT)
        room = self._view.fontMetrics().horizontalAdvance(f"{max(full, 10)}/{max(full, 10)}") + 4
        bar = QRectF(area.left(), area.center().y() - 2, area.width() - room, 6)
        if bar.width() < 2 * bar.height():
            return
        painting.rounded(painter, bar, theme.colour("edge"), 3)
        if left:
            bar.setWidth(bar.width() * left / max(full, left))
            painting.rounded(
                painter, bar, theme.colour("good" if 2 * left > full else "amber" if 4 * left > full else "foes"), 3
            )


class Roster(QListView):
    picked = Signal(str)
    opened = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.target = ""
        self.roster_rows = RosterModel()
        self.roster_rows.setParent(self)
        self.setModel(self.roster_rows)
        self.setItemDelegate(RosterDelegate(self))
        self.setAccessibleName("Turn order")
        # A click must leave the keys with the action.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._pick)
        self.doubleClicked.connect(self._open)

    def show_rows(self, rows: Sequence[RosterRow], acting: str, selected: str) -> None:
        position = self.verticalScrollBar().value()
        self.setMinimumWidth(
            self.fontMetrics().horizontalAdvance("0") * (31 if any(row.tokens for row in rows) else 20)
        )
        if self.roster_rows.show_rows(rows, acting):
            self.doItemsLayout()
            self.verticalScrollBar().setValue(position)
        for number, row in enumerate(rows):
            if row.id == selected:
                self.setCurrentIndex(self.roster_rows.index(number))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Tags wrap, so heights depend on the width, which the scroll bar changes too. Qt would keep the old ones."""
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.scheduleDelayedItemsLayout()
        if event.size().height() < event.oldSize().height():
            # Buttons that appear under the list must not cut off whoever is to act.
            self.scrollTo(self.currentIndex())

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """A list view would lay every row out again."""
        QAbstractItemView.dataChanged(self, first, last, roles)

    def mark_target(self, combatant: str) -> None:
        marks, self.target = {self.target} ^ {combatant}, combatant
        for number, row in enumerate(self.roster_rows.rows):
            if row.id in marks:
                self.update(self.roster_rows.index(number))

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(self.roster_rows.rows[index.row()].id)

    def _open(self, index: QModelIndex) -> None:
        self.opened.emit(self.roster_rows.rows[index.row()].id)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Qt moves its outline at any press, but reports only a whole left click."""
        super().mousePressEvent(event)
        if event.button() != Qt.MouseButton.LeftButton:
            self._pick(self.indexAt(event.position().toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().strip():
            event.ignore()
            return
        before = self.currentIndex().row()
        super().keyPressEvent(event)
        if self.currentIndex().row() != before:
            self._pick(self.currentIndex())
