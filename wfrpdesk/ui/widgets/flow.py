"""A row of widgets that wraps, which Qt does not provide."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget


class Flow(QWidget):
    def __init__(self, widgets: Sequence[QWidget] = (), across: int = 6, down: int = 5, *, even: bool = False) -> None:
        """An even flow lines its widgets up in columns."""
        super().__init__()
        self.widgets: list[QWidget] = []
        self._across, self._down, self._even = across, down, even
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.set_widgets(widgets)

    def set_widgets(self, widgets: Sequence[QWidget]) -> None:
        """Hiding or deleting the earlier ones is for whoever made them."""
        self.widgets = list(widgets)
        for widget in self.widgets:
            if widget.parent() is not self:
                widget.setParent(self)
            widget.show()
        self._arrange()
        self.updateGeometry()

    def _places(self, width: int) -> list[QRect]:
        """Each is as tall as its line, so that what they show is level."""
        lines: list[list[tuple[int, QSize]]] = [[]]
        sizes = [widget.sizeHint() for widget in self.widgets]
        x, cell = 0, max((size.width() for size in sizes), default=0) if self._even else 0
        for size in sizes:
            if x and x + max(cell, size.width()) > width:
                x = 0
                lines.append([])
            lines[-1].append((x, size))
            x += max(cell, size.width()) + self._across
        places, y = [], 0
        for line in lines:
            height = max((size.height() for _, size in line), default=0)
            places += [QRect(x, y, size.width(), height) for x, size in line]
            y += height + self._down
        return places

    def _arrange(self) -> None:
        for widget, place in zip(self.widgets, self._places(self.width()), strict=True):
            widget.setGeometry(place)

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(120, self.heightForWidth(10_000))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
