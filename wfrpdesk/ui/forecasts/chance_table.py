"""A table of figures, each over a bar of its size."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from wfrpdesk.core.odds import percent
from wfrpdesk.forecast.report import with_margin
from wfrpdesk.forecast.tally import Estimate
from wfrpdesk.ui.widgets import painting, theme
from wfrpdesk.ui.widgets.grid import ROOT, Index, Role


class Mark(NamedTuple):
    text: str
    # Of the cell's width. Without one, it is a name.
    share: float | None = None
    colour: str = "ink"
    tip: str = ""


def estimated(estimate: Estimate, colour: str) -> Mark:
    return Mark(percent(estimate.value), estimate.value, colour, with_margin(estimate))


class ChanceModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.titles: Sequence[str] = ()
        self.rows: Sequence[Sequence[Mark]] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def mark(self, index: Index) -> Mark:
        row = self.rows[index.row()]
        return row[index.column()] if index.column() < len(row) else Mark("")

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        mark = self.mark(index)
        tip = f"<p>{escape(mark.tip)}</p>" if mark.tip else None
        return {Role.DisplayRole: mark.text, Role.ToolTipRole: tip, Role.AccessibleDescriptionRole: mark.tip}.get(
            Role(role)
        )

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if orientation == Qt.Orientation.Vertical or section >= len(self.titles):
            return None
        return {Role.DisplayRole: self.titles[section], Role.TextAlignmentRole: painting.LEFT}.get(Role(role))


class _Delegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = index.model()
        assert isinstance(model, ChanceModel)
        mark, area = model.mark(index), option.rect.adjusted(6, 0, -6, 0)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.colour("highlight"))
        if mark.share is None:
            painting.text(painter, area, mark.text, theme.colour(mark.colour), theme.font())
        else:
            painting.text(painter, area.adjusted(0, 0, 0, -5), mark.text, theme.colour("ink"), theme.font())
            bar = QRectF(area.left(), area.bottom() - 5, area.width(), 3)
            painting.rounded(painter, bar, theme.colour("line"), 1.5)
            bar.setWidth(bar.width() * mark.share)
            painting.rounded(painter, bar, theme.colour(mark.colour), 1.5)
        painter.restore()


class ChanceTable(QTableView):
    def __init__(self, name: str, *, digits: int = 8, selectable: bool = False) -> None:
        super().__init__()
        self.figures = ChanceModel()
        self.figures.setParent(self)
        self.setModel(self.figures)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(
            QTableView.SelectionMode.SingleSelection if selectable else QTableView.SelectionMode.NoSelection
        )
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setDefaultSectionSize(self.fontMetrics().horizontalAdvance("0") * digits + 6)

    def show_rows(self, titles: Sequence[str], rows: Sequence[Sequence[Mark]]) -> None:
        """A short row's last cell takes the rest of the line."""
        model = self.figures
        if (titles, len(rows)) == (model.titles, len(model.rows)):
            model.rows = rows
            self.viewport().update()
        else:
            model.beginResetModel()
            model.titles, model.rows = titles, rows
            model.endResetModel()
            self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
            self.updateGeometry()
        self.clearSpans()
        for number, row in enumerate(rows):
            if len(row) < len(titles):
                self.setSpan(number, len(row) - 1, 1, len(titles) - len(row) + 1)

    def minimumSizeHint(self) -> QSize:
        figures = self.horizontalHeader().defaultSectionSize() * max(0, len(self.figures.titles) - 1)
        return QSize(figures + self.fontMetrics().horizontalAdvance("0") * 12, super().minimumSizeHint().height())

    def sizeHint(self) -> QSize:
        return QSize(200, self.horizontalHeader().sizeHint().height() + self.verticalHeader().length() + 2)
