"""Where a real d100 is typed as the action is declared."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from wfrpdesk.core.dice import D100
from wfrpdesk.ui.widgets.inputs import Line

_EDITING = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete, Qt.Key.Key_Left, Qt.Key.Key_Right)


class RollBox(Line):
    """It takes digits. Every other key is still the fight's."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("A real d100")
        self.setPlaceholderText("Type the d100")
        self.setToolTip("Type the roll of real dice, or leave it empty")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setObjectName("roll")
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(self.placeholderText()) + 24)

    def face(self) -> int | None:
        return D100.read(self.text()) if self.text().strip() else None

    def show_face(self, face: int | None) -> None:
        self.setText("" if face is None else D100.shown(face))
        self.selectAll()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and not self.text():
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal() or event.key() in _EDITING:
            super().keyPressEvent(event)
        elif self.text() and (event.key() == Qt.Key.Key_Escape or event.matches(QKeySequence.StandardKey.Undo)):
            self.setText("")
        else:
            event.ignore()
