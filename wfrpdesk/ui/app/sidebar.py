"""The campaign's characters, encounters and other pages."""

from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.core.documents import BETWEEN_FIGHTS
from wfrpdesk.ui.app.controller import ARCHIVE, CREATURE, IMPORT, LIBRARY, PARTY, RULES, SHOP, TABLES, subject_of
from wfrpdesk.ui.widgets import painting, theme
from wfrpdesk.ui.widgets.basic import is_enter
from wfrpdesk.ui.widgets.grid import ROOT, Index, Role

PLUS_WIDTH = 36


class Entry(NamedTuple):
    text: str
    page: str = ""
    # For a heading: what a click on its plus adds.
    adds: str = ""
    mark: str = ""
    indent: int = 0


def _open_encounter(campaign: Campaign, page: str) -> str:
    sheet = campaign.characters.get(page)
    return sheet.encounter if sheet else page


def entries(campaign: Campaign, page: str) -> list[Entry]:
    """An encounter's own foes are listed only while it, or one of them, is open."""
    party, npcs = (
        [Entry(each.name, each.id, mark="skull" if each.dead else "") for each in campaign.active(role)]
        for role in ("party", "npc")
    )
    stashes = [Entry(each.name, each.id, mark="package") for each in campaign.active("stash")]
    fights, opened = [], _open_encounter(campaign, page)
    for fight in campaign.fights():
        fights.append(Entry(fight.name, fight.id, mark="swords" if fight.running else ""))
        if fight.id == opened:
            fights += [
                Entry(each.name, each.id, mark="skull" if each.dead else "", indent=12)
                for each in campaign.belonging_to(opened)
            ]
    return [
        *(Entry("Party", adds="party"), *party, *stashes),
        *(Entry("Encounters", adds="encounter"), *fights),
        *(
            Entry("Campaign"),
            Entry("Party table", PARTY),
            *([Entry("Shop", SHOP)] if "buy" in campaign.rules.actions else []),
            Entry("Between fights", BETWEEN_FIGHTS),
            Entry("Library", LIBRARY),
            Entry("Random tables", TABLES),
            Entry("Import", IMPORT),
            Entry("Rules and settings", RULES),
            Entry("Archive", ARCHIVE),
        ),
        *(Entry("NPCs", adds="named" if campaign.rules.preparation.npcs else "npc"), *npcs),
    ]


class SidebarModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []

    def show_entries(self, new: list[Entry]) -> None:
        if new != self.entries:
            self.beginResetModel()
            self.entries = new
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        return self.entries[index.row()].text if index.isValid() and role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        selectable = Qt.ItemFlag.ItemIsSelectable if self.entries[index.row()].page else Qt.ItemFlag.NoItemFlags
        return Qt.ItemFlag.ItemIsEnabled | selectable


class EntryDelegate(QStyledItemDelegate):
    def __init__(self, view: "Sidebar") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(10, option.fontMetrics.height() + (10 if self._view.list.entries[index.row()].page else 22))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, colours = self._view.list.entries[index.row()], theme.colours()
        area = option.rect.adjusted(8, 0 if entry.page else 12, -8, 0)
        painter.save()
        if entry.page and entry.page == self._view.page:
            painting.rounded(painter, area, QColor(colours.accent), 5)
        elif (entry.page or entry.adds) and option.state & (
            QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus
        ):
            live = area if entry.page else area.adjusted(area.width() + 8 - PLUS_WIDTH, 0, 0, 0)
            painting.rounded(painter, live, QColor(255, 255, 255, 24), 5)
        ink, mark = colours.sidebar_ink if entry.page else colours.sidebar_heading, "plus" if entry.adds else entry.mark
        text, font = (
            (entry.text, theme.font()) if entry.page else (entry.text.upper(), theme.font(theme.SMALL, bold=True))
        )
        painting.text(painter, area.adjusted(8 + entry.indent, 0, -24 if mark else -4, 0), text, QColor(ink), font)
        if mark:
            theme.icon(mark, ink).paint(painter, QRect(area.right() - 20, area.center().y() - 6, 14, 14))
        painter.restore()


class Sidebar(QListView):
    """The arrows look through the pages; Enter or a click goes into one."""

    browsed = Signal(str)
    chosen = Signal(str)
    add_wanted = Signal(str)
    menu_wanted = Signal(str, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.page, self._outline, self._on_plus = "", -1, False
        self.list = SidebarModel()
        self.list.setParent(self)
        self.setModel(self.list)
        self.setItemDelegate(EntryDelegate(self))
        self.setObjectName("sidebar")
        self.setAccessibleName("Campaign")
        self.setMouseTracking(True)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 23)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._click)

    def show_campaign(self, campaign: Campaign, page: str) -> None:
        page = LIBRARY if subject_of(page).startswith(CREATURE) else subject_of(page)
        position, moved = self.verticalScrollBar().value(), page != self.page
        if not moved and campaign.outline == self._outline:
            return
        self.page, self._outline = page, campaign.outline
        self.list.show_entries(entries(campaign, page))
        if not self.currentIndex().isValid():
            self.doItemsLayout()
            self.verticalScrollBar().setValue(position)
        if moved or not self.currentIndex().isValid():
            number = next((number for number, entry in enumerate(self.list.entries) if entry.page == page), None)
            self.setCurrentIndex(ROOT if number is None else self.list.index(number))
        if moved:
            self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._on_plus = event.position().x() >= self.viewport().width() - PLUS_WIDTH
        super().mousePressEvent(event)

    def _click(self, index: QModelIndex) -> None:
        if self._on_plus or self.list.entries[index.row()].page:
            self._choose(index)

    def _choose(self, index: QModelIndex) -> None:
        entry = self.list.entries[index.row()]
        if entry.page:
            self.chosen.emit(entry.page)
        elif entry.adds:
            self.add_wanted.emit(entry.adds)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (index := self.indexAt(event.pos())).isValid():
            self.menu_wanted.emit(self.list.entries[index.row()].page, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if is_enter(event) and before.isValid():
            self._choose(before)
            return
        super().keyPressEvent(event)
        if self.currentIndex() != before and (page := self.list.entries[self.currentIndex().row()].page):
            self.browsed.emit(page)
