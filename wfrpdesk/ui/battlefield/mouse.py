"""What the mouse does on the field."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from wfrpdesk.core.ground import EDGE, MOST_YARDS, SQUARE, Area, Marks, Point, snapped
from wfrpdesk.ui.battlefield.view import FieldView

# For a notch of the wheel.
ZOOM_STEP = 1.2


class Field(FieldView):
    """A drag moves a token, marks an area if one is being drawn, or else moves the view."""

    picked = Signal(str)
    opened = Signal(str)
    # Who, where, on whom if anyone, and whether Shift is held.
    carried = Signal(str, object, str, bool)
    dropped = Signal(str, object, str, bool)
    spot_picked = Signal(object)
    area_drawn = Signal(object)
    area_opened = Signal(int)

    def __init__(self, *, squares: bool) -> None:
        super().__init__(squares=squares)
        self.draws_area = False
        self._pressed: QPointF | None = None
        self._held, self._dragging = "", False

    def _spot(self, pixel: QPointF) -> Point:
        x, y = self.point(pixel)
        return snapped((x, y) if self.squares else (round(x), round(y)), self.squares)

    def _area(self, start: QPointF, end: QPointF) -> Area:
        """On squares it takes in whole ones."""
        (x1, y1), (x2, y2), edge = self._spot(start), self._spot(end), SQUARE // 2 if self.squares else 0
        width, depth = (max(1, min(MOST_YARDS, int(abs(each)) + 2 * edge)) for each in (x2 - x1, y2 - y1))
        return Area("soft", "", max(-EDGE, min(x1, x2) - edge), max(-EDGE, min(y1, y2) - edge), width, depth)

    def _carrying(self, event: QMouseEvent) -> tuple[str, Point, str, bool]:
        onto = self.token_at(event.position(), but=self._held)
        onto = "" if onto and self.positions[onto].state in ("down", "reserve") else onto
        return (
            self._held,
            self._spot(event.position()),
            onto,
            bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier),
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed, self._dragging = event.position(), False
            self._held = "" if self.draws_area else self.token_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        moved = event.position() - self._pressed
        self._dragging |= moved.manhattanLength() >= QApplication.startDragDistance()
        if not self._dragging:
            return
        if self.draws_area:
            marks = Marks(area=self._area(self._pressed, event.position()))
            self.show_marks(marks, "", "", "")
        elif self._held:
            self.carry(self._held, self._spot(event.position()))
            self.carried.emit(*self._carrying(event))
        else:
            self._pressed = event.position()
            self.look(self.middle - moved / self.zoom, self.zoom)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._pressed is None:
            return
        start, self._pressed = self._pressed, None
        self.carry(self._held, None)
        if self.draws_area and self._dragging:
            self.area_drawn.emit(self._area(start, event.position()))
        elif self._held in self.positions and self._dragging:
            self.dropped.emit(*self._carrying(event))
        elif self._held in self.positions:
            self.picked.emit(self._held)
        elif not self._dragging:
            self.spot_picked.emit(self._spot(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        under = [number for number, area in enumerate(self.areas) if area.holds(self.point(event.position()))]
        if key := self.token_at(event.position()):
            self.opened.emit(key)
        elif under:
            self.area_opened.emit(under[-1])

    def wheelEvent(self, event: QWheelEvent) -> None:
        """What is under the pointer stays there."""
        if self._pressed is None and (notches := event.angleDelta().y() / 120):
            anchor, before = QPointF(*self.point(event.position())), self.zoom
            self.look(self.middle, before * ZOOM_STEP**notches)
            self.look(anchor + (self.middle - anchor) * before / self.zoom, self.zoom)
