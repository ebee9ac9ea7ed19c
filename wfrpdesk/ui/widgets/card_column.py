"""Cards one above another, each as tall as what it holds."""

from PySide6.QtCore import QEvent, QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

GAP = 8


class CardColumn(QWidget):
    """One card takes what is left. With too little room, the tallest give way.

    It has no layout, so a change within a card does not make Qt lay out the whole window.
    """

    # When the heights are known, and before the cards are given them.
    arranging = Signal()

    def __init__(self, *cards: QWidget, rest: QWidget, least: QSize) -> None:
        super().__init__()
        self._cards, self._least = cards, least
        self.rest, self.least_heights = rest, dict[QWidget, int]()
        self.heights: dict[QWidget, int] = {}
        for card in cards:
            card.setParent(self)

    def minimumSizeHint(self) -> QSize:
        return self._least

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.arrange()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def _wanted(self, card: QWidget) -> int:
        least = self.least_heights.get(card, 0)
        if card is self.rest:
            return least
        return max(least, card.heightForWidth(self.width()) if card.hasHeightForWidth() else card.sizeHint().height())

    def arrange(self) -> None:
        heights = {card: self._wanted(card) for card in self._cards if not card.isHidden()}
        room = self.height() - GAP * (len(heights) - 1) - heights.get(self.rest, 0)
        fitted = sorted((card for card in heights if card is not self.rest), key=heights.__getitem__)
        for number, card in enumerate(fitted):
            heights[card] = min(heights[card], room // (len(fitted) - number))
            room -= heights[card]
        self.heights, top = heights, 0
        self.arranging.emit()
        for card, height in heights.items():
            card.setGeometry(0, top, self.width(), height + (room if card is self.rest else 0))
            top += card.height() + GAP
