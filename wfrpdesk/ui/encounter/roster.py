"""The turn order."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from wfrpdesk.core.documents import SIDES
from wfrpdesk.core.phrase import listed
from wfrpdesk.core.scene import RosterRow
from wfrpdesk.ui.encounter.roster_folds import Fold, folded
from wfrpdesk.ui.encounter.roster_painting import Look, height_of, picture_of
from wfrpdesk.ui.widgets import painting
from wfrpdesk.ui.widgets.grid import ROOT, Index, Role

MOST_PICTURES = 64


def _shape(rows: Sequence[RosterRow | Fold]) -> list[object]:
    return [each.id if isinstance(each, Fold) else (each.id, each.tags) for each in rows]


def _described(row: RosterRow | Fold) -> str:
    health = f"{row.health[0]} of {row.health[1]}" if row.health else ""
    if isinstance(row, Fold):
        facts = ["open" if row.open else "folded", health, row.caption]
    else:
        against = f"engaged with {listed(row.against)}" if row.against else ""
        tags = (tag.text for tag in row.tags)
        facts = [SIDES[row.side], health, row.caption, row.score, against, *tags, painting.tokens_text(row.tokens)]
    return ", ".join(filter(None, facts))


class RosterModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.shown: Sequence[RosterRow | Fold] = ()
        self.acting = ""

    def show_rows(self, rows: Sequence[RosterRow | Fold], acting: str) -> bool:
        """Says whether they must be laid out afresh."""
        before, turns = self.shown, {self.acting} ^ {acting}
        if _shape(rows) != _shape(before):
            self.beginResetModel()
            self.shown, self.acting = rows, acting
            self.endResetModel()
            return True
        self.shown, self.acting = rows, acting
        for number, (old, new) in enumerate(zip(before, rows, strict=True)):
            if old != new or new.id in turns:
                self.dataChanged.emit(self.index(number), self.index(number), [Role.AccessibleDescriptionRole])
        return False

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        row = self.shown[index.row()]
        return (
            _described(row)
            if role == Role.AccessibleDescriptionRole
            else row.name
            if role == Role.DisplayRole
            else None
        )


class RosterDelegate(QStyledItemDelegate):
    def __init__(self, view: "Roster") -> None:
        super().__init__(view)
        self._view = view
        # By combatant, with the one that was shown last at the end.
        self._pictures: dict[str, tuple[Look, QPixmap]] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        view, width = self._view, self._view.viewport().width()
        return QSize(width - 20, height_of(view.list.shown[index.row()], width, view.fontMetrics()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """From a picture, as most steps scroll the list or move its rows, and change few of them."""
        view, row = self._view, self._view.list.shown[index.row()]
        look = Look(
            row,
            acting=row.id == view.list.acting,
            target=_stands_for(row, view.target),
            selected=bool(option.state & QStyle.StateFlag.State_Selected),
            size=QSize(view.viewport().width(), option.rect.height()),
            scale=view.devicePixelRatioF(),
        )
        drawn, picture = self._pictures.pop(row.id, (None, None))
        if picture is None or drawn != look:
            picture = picture_of(look, view.fontMetrics())
        self._pictures[row.id] = look, picture
        if len(self._pictures) > MOST_PICTURES:
            del self._pictures[next(iter(self._pictures))]
        painter.drawPixmap(option.rect.topLeft(), picture)


def _stands_for(row: RosterRow | Fold, combatant: str) -> bool:
    if isinstance(row, Fold):
        return not row.open and row.health is not None and any(each.id == combatant for each in row.members)
    return row.id == combatant


class Roster(QListView):
    picked = Signal(str)
    opened = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.target = ""
        self.rows: Sequence[RosterRow] = ()
        self._reserves: Sequence[RosterRow] = ()
        # The kinds of those who may be grouped, by id.
        self.kinds: Mapping[str, str] = {}
        self.hides_fallen, self._opened = False, set[str]()
        self.list = RosterModel()
        self.list.setParent(self)
        self.setModel(self.list)
        self.setItemDelegate(RosterDelegate(self))
        self.setAccessibleName("Turn order")
        # A click must leave the keys with the action.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._pick)
        self.doubleClicked.connect(self._open)

    def show_rows(
        self, rows: Sequence[RosterRow], acting: str, selected: str, reserves: Sequence[RosterRow] = ()
    ) -> None:
        self.rows, self._reserves, position = rows, reserves, self.verticalScrollBar().value()
        shown = folded(rows, reserves, self.kinds, self._opened, acting, hide_fallen=self.hides_fallen)
        if self.list.show_rows(shown, acting):
            self.doItemsLayout()
            self.verticalScrollBar().setValue(position)
        number = next((number for number, row in enumerate(shown) if row.id == selected), None)
        self.setCurrentIndex(ROOT if number is None else self.list.index(number))

    def _toggle(self, fold: Fold) -> None:
        self._opened ^= {fold.id}
        self.show_rows(self.rows, self.list.acting, fold.id, self._reserves)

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
        for number, row in enumerate(self.list.shown):
            if any(_stands_for(row, each) for each in marks):
                self.update(self.list.index(number))

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            row = self.list.shown[index.row()]
            if isinstance(row, Fold):
                self._toggle(row)
            else:
                self.picked.emit(row.id)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid() and isinstance(row := self.list.shown[index.row()], RosterRow):
            self.opened.emit(row.id)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Qt moves its outline at any press, but reports only a whole left click."""
        super().mousePressEvent(event)
        if event.button() != Qt.MouseButton.LeftButton:
            self._pick(self.indexAt(event.position().toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if event.text().strip():
            event.ignore()
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._pick(before)
        else:
            super().keyPressEvent(event)
            now = self.currentIndex()
            if now != before and not isinstance(self.list.shown[now.row()], Fold):
                self._pick(now)
            event.setAccepted(event.isAccepted() or event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down))
