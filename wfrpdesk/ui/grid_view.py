"""Shows a sheet's table at its full height, and edits it in place."""

from functools import partial

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QPainter, QPen, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QComboBox,
    QCompleter,
    QHeaderView,
    QLineEdit,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from wfrpdesk.ui import painting, theme
from wfrpdesk.ui.grid import ADD, Cell, GridModel, Index, Offer, Role
from wfrpdesk.ui.inputs import Callout
from wfrpdesk.ui.widgets import add_item, is_enter

PADDING = 6
Hint = QAbstractItemDelegate.EndEditHint


class CellDelegate(QStyledItemDelegate):
    def __init__(self, model: GridModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, row, area = self._model.cell(index), self._model.rows[index.row()], option.rect
        painter.save()
        if row.highlighted:
            painter.fillRect(area, theme.colour("highlight"))
        elif index.row() < len(self._model.rows) - 1:
            painter.fillRect(QRect(area.left(), area.bottom(), area.width(), 1), theme.colour("line"))
        inner = area.adjusted(PADDING + 16 * cell.indent, 0, -PADDING, 0)
        centred = self._model.columns[index.column()].centred
        font = theme.font(1.15 if row.highlighted else 1, bold=cell.bold or row.highlighted)
        room = area if centred else inner.adjusted(0, 0, -12 * bool(cell.choices), 0)
        used = painting.text(
            painter, room, cell.text, theme.colour(cell.ink), font, painting.CENTRE if centred else painting.LEFT
        )
        if cell.aside:
            painting.text(
                painter, inner.adjusted(used + 7, 0, 0, 0), cell.aside, theme.colour("muted"), theme.font(0.93)
            )
        if cell.choices:
            arrow = QRect(inner.left() + used + 3, area.center().y() - 5, 12, 12)
            theme.icon("chevron-down", theme.colours().muted).paint(painter, arrow)
        top = area.center().y() - painting.tags_height(cell.tags, inner.width()) // 2
        painting.tags(painter, inner.left(), top, inner.width(), cell.tags)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(theme.colour("accent_text"), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.drawRoundedRect(area.adjusted(1, 1, -1, -1), 3, 3)
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        cell = self._model.cell(index)
        if cell.choices:
            box = QComboBox(parent)
            for key, text in cell.choices.items():
                box.addItem(text, key)
            box.view().setMinimumWidth(box.sizeHint().width())
            box.activated.connect(lambda: self._finish(box))
            QTimer.singleShot(0, box, box.showPopup)
            return box
        editor = QLineEdit(parent)
        editor.setProperty("cell", True)
        if self._model.columns[index.column()].centred:
            editor.setAlignment(Qt.AlignmentFlag.AlignCenter)
        if cell.completions:
            self._complete(editor, cell)
        return editor

    def _complete(self, editor: QLineEdit, cell: Cell) -> None:
        completer = QCompleter(list(cell.completions), editor)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setMaxVisibleItems(12)
        editor.setCompleter(completer)
        editor.setPlaceholderText("Type a name")
        if popup := completer.popup():
            popup.setObjectName("completions")
            popup.setFont(theme.font())
            popup.clicked.connect(lambda: self._finish(editor))
        # With the list open, Enter goes to the editor behind the delegate's back.
        editor.returnPressed.connect(lambda: QTimer.singleShot(0, editor, lambda: self._finish(editor)))
        if cell.value == "":
            QTimer.singleShot(0, editor, completer.complete)

    def _finish(self, editor: QWidget) -> None:
        if not editor.property("committed"):
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, Hint.NoHint)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findData(index.data(Role.EditRole)))
        elif isinstance(editor, QLineEdit) and not editor.isModified():
            editor.setText(index.data(Role.EditRole))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        # Enter and the loss of focus can both commit; a second "add" would add twice.
        if not editor.property("committed"):
            editor.setProperty("committed", True)
            if isinstance(editor, QLineEdit):
                model.setData(index, editor.text())
            elif isinstance(editor, QComboBox) and editor.currentIndex() >= 0:
                model.setData(index, editor.currentData())


class GridView(QTableView):
    """Typing or Enter edits the selected cell, and Delete removes its row."""

    selected = Signal()
    offer_taken = Signal(object)

    def __init__(self, name: str, model: GridModel, *, enter_moves_on: bool = False) -> None:
        super().__init__()
        self.grid = model
        self._enter_moves_on = enter_moves_on
        model.setParent(self)
        self.setModel(model)
        self.setAccessibleName(name)
        self.setItemDelegate(CellDelegate(model, self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        trigger = QAbstractItemView.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.AnyKeyPressed | trigger.EditKeyPressed)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        header, digit = self.horizontalHeader(), self.fontMetrics().horizontalAdvance("0")
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(3 * digit)
        header.setHidden(not any(column.title for column in model.columns))
        for number, column in enumerate(model.columns):
            header.setSectionResizeMode(
                number, QHeaderView.ResizeMode.Fixed if column.width else QHeaderView.ResizeMode.Stretch
            )
            header.resizeSection(number, column.width * digit)
        self.setMinimumWidth(sum(column.width or 4 for column in model.columns) * digit)
        model.dataChanged.connect(self._fit)
        # Queued, as a stretched column reports its old width until the header has finished.
        header.sectionResized.connect(self._fit, Qt.ConnectionType.QueuedConnection)
        model.refused.connect(self._refuse)
        self.clicked.connect(self._clicked)

    def explained(self) -> tuple[Cell, list[Offer]] | None:
        """The selected cell, and what can be done about it."""
        index = self.currentIndex()
        if not index.isValid():
            return None
        row, cell = self.grid.rows[index.row()], self.grid.cell(index)
        return cell, [*cell.offers, *row.offers, *([row.remove] if row.remove else [])]

    def _fit(self) -> None:
        height = self.fontMetrics().height() + 9
        for number, row in enumerate(self.grid.rows):
            tags = (
                painting.tags_height(cell.tags, self.columnWidth(n) - 2 * PADDING) for n, cell in enumerate(row.cells)
            )
            self.setRowHeight(number, max(height + 4 * row.highlighted, max(tags) + 6))
        header = 0 if self.horizontalHeader().isHidden() else self.horizontalHeader().sizeHint().height()
        self.setFixedHeight(header + self.verticalHeader().length() + 1)

    def _refuse(self, index: QModelIndex, reason: str) -> None:
        self.setProperty("refused", True)
        Callout(self.viewport(), reason, self.visualRect(index))

    def _clicked(self, index: QModelIndex) -> None:
        if self.grid.rows[index.row()].key == ADD:
            self.setCurrentIndex(index.siblingAtColumn(0))
            self._start_editing()
        elif self.grid.cell(index).choices:
            self._start_editing()

    def _start_editing(self) -> None:
        if self.state() != QAbstractItemView.State.EditingState:
            self.edit(self.currentIndex())

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """A refusal keeps the selection where it was."""
        refused = bool(self.property("refused"))
        self.setProperty("refused", False)
        super().closeEditor(editor, Hint.NoHint if refused else hint)
        following = self.currentIndex().siblingAtColumn(self.currentIndex().column() + 1)
        if self._enter_moves_on and hint == Hint.SubmitModelCache and not refused and following.isValid():
            self.setCurrentIndex(following)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if self.hasFocus():
            self.selected.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason and self.currentIndex().isValid():
            self.selectionModel().select(self.currentIndex(), self.selectionModel().SelectionFlag.ClearAndSelect)
        self.selected.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        editing = self.state() == QAbstractItemView.State.EditingState
        if is_enter(event) and index.isValid() and not editing and self.grid.cell(index).edit:
            self._start_editing()
        elif event.key() == Qt.Key.Key_Delete and index.isValid() and (remove := self.grid.rows[index.row()].remove):
            self.offer_taken.emit(remove)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Typing on a worked-out figure must not jump to another row."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        explained = self.explained()
        if explained and explained[1]:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for offer in explained[1]:
                add_item(menu, offer.label, partial(self.offer_taken.emit, offer))
            menu.popup(event.globalPos())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
