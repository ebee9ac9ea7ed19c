"""A second window, for the players to look at."""

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QFont, QGuiApplication, QKeyEvent, QPainter, QPaintEvent, QTextDocument
from PySide6.QtWidgets import QWidget

from wfrpdesk.campaign import public
from wfrpdesk.campaign.play import Play
from wfrpdesk.campaign.public import HEALTH, PublicView, Seen
from wfrpdesk.core.documents import SIDES
from wfrpdesk.core.phrase import Phrase
from wfrpdesk.printing.fonts import SERIF
from wfrpdesk.ui.app.controller import Controller, subject_of
from wfrpdesk.ui.widgets import painting, theme
from wfrpdesk.ui.widgets.basic import html

# A column of the turn order holds this many, and is never laid out for fewer than the other.
MOST_ROWS, FEWEST_ROWS = 12, 8
_HEALTH_COLOURS = ("faint", "foes", "amber", "good", "good")


def _unlinked(spans: Phrase) -> str:
    return html(tuple(span._replace(rule="") for span in spans))


class PlayerScreen(QWidget):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.title, self.view, self._encounter = "", PublicView(), ""
        self.setWindowTitle("Player screen – wfrpdesk")
        self.setAccessibleName("Player screen")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(480, 270)
        self.resize(960, 540)

    def show_beside(self, main: QWidget) -> None:
        """It fills another display, if there is one."""
        others = [screen for screen in QGuiApplication.screens() if screen is not main.screen()]
        if others and self.screen() is main.screen():
            self.move(others[0].geometry().topLeft())
            self.showFullScreen()
        else:
            self.show()

    def follow(self, controller: Controller | None) -> None:
        """The fight that the GM has open, or had last, or any that is running. One not yet begun gives nothing away."""
        title, view, before = controller.campaign.name if controller else "", PublicView(), self._encounter
        if controller:
            begun = {
                each.id: each
                for each in controller.campaign.fights()
                if each.phase != "prepared" and not each.rehearsal
            }
            running = (key for key, each in begun.items() if each.running)
            opened = controller.campaign.encounters.get(subject_of(controller.page))
            # The last fight's result must not stand over the first dice of the next.
            last = "" if opened and opened.phase == "prepared" and opened.pending else before
            self._encounter = next((key for key in (subject_of(controller.page), last, *running) if key in begun), "")
            if self._encounter:
                play = Play(controller.campaign, self._encounter)
                view = self.view if self._encounter == before and public.is_veiled(play) else public.view_of(play)
        if (title, view) != (self.title, self.view):
            self.title, self.view = title, view
            self.setAccessibleDescription("; ".join([view.period, *(each.name for each in view.order if each.acting)]))
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        elif event.key() == Qt.Key.Key_Escape:
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _font(self, pixels: float, *, bold: bool = False, serif: bool = False) -> QFont:
        font = theme.font(bold=bold or serif)
        font.setPixelSize(max(7, round(pixels)))
        if serif:
            font.setFamilies([SERIF])
        return font

    def paintEvent(self, event: QPaintEvent) -> None:
        unit, view = min(self.height(), self.width() * 9 // 16) // 27, self.view
        area = self.rect().adjusted(unit, unit, -unit, -unit)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("paper"))
            if not view.order:
                painting.text(
                    painter, area, self.title, theme.colour("ink"), self._font(3 * unit, serif=True), painting.CENTRE
                )
                return
            top = QRect(area.left(), area.top(), area.width(), 2 * unit)
            used = painting.text(
                painter, top, view.period, theme.colour("accent_text"), self._font(1.7 * unit, serif=True)
            )
            painting.text(
                painter,
                top.adjusted(used + unit, 0, 0, 0),
                self.title,
                theme.colour("muted"),
                self._font(unit),
                painting.RIGHT,
            )
            area.setTop(top.bottom() + unit // 2)
            split = area.width() * (55 if len(view.order) <= MOST_ROWS else 70) // 100
            self._order(painter, QRect(area.left(), area.top(), split, area.height()))
            self._results(painter, area.adjusted(split + unit, 0, 0, 0), unit)

    def _order(self, painter: QPainter, area: QRect) -> None:
        order = self.view.order
        columns = min(3, -(-len(order) // MOST_ROWS))
        rows = -(-len(order) // columns)
        width, height = area.width() // columns, area.height() // max(rows, FEWEST_ROWS)
        for number, each in enumerate(order):
            across, down = divmod(number, rows)
            self._row(
                painter, QRect(area.left() + across * width, area.top() + down * height, width - 6, height - 4), each
            )

    def _row(self, painter: QPainter, area: QRect, seen: Seen) -> None:
        size = min(area.height() * 0.4, area.width() / 16)
        painting.rounded(painter, area, theme.colour("accent" if seen.acting else "card"), 6)
        ink, muted = (theme.colour("on_accent" if seen.acting else each) for each in ("ink", "muted"))
        painter.setOpacity(0.55 if seen.out else 1)
        painting.rounded(
            painter, QRectF(area.left() + 5, area.top() + 6, 4, area.height() - 12), theme.colour(seen.side), 2
        )
        inner = area.adjusted(18, 1, -10, -1)
        upper = inner.height() * 56 // 100
        first, second = inner.adjusted(0, 0, 0, upper - inner.height()), inner.adjusted(0, upper, 0, 0)
        room = int(size * 6) if seen.health is not None else 0
        name = f"▶ {seen.name}" if seen.acting else seen.name
        painting.text(painter, first.adjusted(0, 0, -room, 0), name, ink, self._font(size, bold=True))
        about = ", ".join(seen.conditions) or SIDES[seen.side]
        shade = theme.colour("harm") if seen.conditions and not seen.acting else muted
        painting.text(painter, second.adjusted(0, 0, -room, 0), about, shade, self._font(size * 0.75))
        if seen.health is not None:
            painting.text(painter, second, HEALTH[seen.health], muted, self._font(size * 0.75), painting.RIGHT)
            for quarter in range(4):
                piece = QRectF(
                    first.right() - (4 - quarter) * size * 1.2 + 4,
                    first.center().y() - size / 6,
                    size * 1.2 - 3,
                    size / 2.5,
                )
                painting.rounded(
                    painter, piece, theme.colour(_HEALTH_COLOURS[seen.health] if quarter < seen.health else "edge"), 2
                )
        painter.setOpacity(1)

    def _results(self, painter: QPainter, area: QRect, unit: int) -> None:
        colours, page = theme.colours(), QTextDocument()
        page.setDefaultFont(self._font(unit))
        page.setTextWidth(area.width())
        page.setHtml(
            "".join(
                f'<p style="color: {colours.ink}; margin: 0 0 {unit * 2 // 3}px 0">{_unlinked(each)}</p>'
                for each in self.view.results
            )
        )
        painter.translate(area.topLeft())
        page.drawContents(painter, QRectF(0, 0, area.width(), area.height()))
