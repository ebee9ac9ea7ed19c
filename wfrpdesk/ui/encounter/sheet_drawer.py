"""A combatant's full sheet, over the fight."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from wfrpdesk.ui.app.controller import Controller
from wfrpdesk.ui.sheet.editors import sheet_page
from wfrpdesk.ui.widgets.basic import Button, ElidedLabel, column, row
from wfrpdesk.ui.widgets.scroll_area import MinimumSizeScrollArea

# In digits: what a sheet has as a page of its own on a small laptop.
WIDTH = 148


class SheetDrawer(QFrame):
    closed = Signal()

    def __init__(self, controller: Controller, character: str, pane: QWidget) -> None:
        super().__init__(pane)
        self.setObjectName("drawer")
        self.character, self._pane = character, pane
        self.page = sheet_page(controller, character)
        self.back = Button("Back to the fight", self.closed.emit, kind="small", icon="arrow-left", key="Esc")
        top = row(self.back, ElidedLabel("Changes here count in the fight at once."), margin=6)
        top.setStretch(1, 1)
        layout = column(top, MinimumSizeScrollArea(self.page), spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.page.refresh()
        self.place()
        self.show()

    def place(self) -> None:
        pane = self._pane
        width = min(pane.width(), max(WIDTH * self.fontMetrics().horizontalAdvance("0"), pane.width() * 3 // 4))
        self.setGeometry(pane.width() - width, 0, width, pane.height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No key goes on to the fight."""
        if event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
