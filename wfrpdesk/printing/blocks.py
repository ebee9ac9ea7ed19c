"""What a page is made of. Everything becomes strips, which are never cut by a page break."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTextLayout, QTextOption

from wfrpdesk.printing.fonts import SANS, SCRIPT, SERIF

# Pages are laid out in tenths of a point, as font sizes in pixels must be whole.
POINT = 10
PADDING = 3 * POINT
GREY, RULE, SHADE = QColor("#555555"), QColor("#b5b5b5"), QColor("#ededed")


class Style(NamedTuple):
    size: float = 8.5
    bold: bool = False
    grey: bool = False
    serif: bool = False
    centred: bool = False
    script: bool = False
    colour: str = "#000000"


BODY, BOLD, NOTE = Style(), Style(bold=True), Style(7.5, grey=True)


@dataclass(frozen=True)
class Strip:
    """Paints itself with its top left corner at the origin."""

    height: float
    paint: Callable[[QPainter], None]
    keep_with_next: bool = False
    # What to put above it if it opens a page.
    headings: Sequence["Strip"] = field(default_factory=tuple)
    blank: bool = False


@cache
def font_of(style: Style) -> QFont:
    font = QFont(SCRIPT if style.script else SERIF if style.serif else SANS)
    font.setPixelSize(round(style.size * POINT))
    font.setBold(style.bold or style.serif or style.script)
    # Ligatures would garble the PDF's text.
    font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def leading(style: Style) -> float:
    return style.size * POINT * 1.3


def wrap(text: str, style: Style, width: float) -> list[str]:
    lines, option = [], QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    for paragraph in text.replace("\t", " ").split("\n"):
        layout, units = QTextLayout(paragraph, font_of(style)), paragraph.encode("utf-16-le")
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            # Qt counts in UTF-16 units.
            start, end = 2 * line.textStart(), 2 * (line.textStart() + line.textLength())
            lines.append(units[start:end].decode("utf-16-le").rstrip())
        layout.endLayout()
    return lines


def write(painter: QPainter, area: QRectF, text: str, style: Style) -> None:
    """One line, centred on the area's height."""
    metrics = QFontMetricsF(font_of(style))
    x = area.center().x() - metrics.horizontalAdvance(text) / 2 if style.centred else area.left()
    painter.setFont(font_of(style))
    painter.setPen(GREY if style.grey else QColor(style.colour))
    painter.drawText(QPointF(x, area.center().y() + metrics.capHeight() / 2), text)


def rule(painter: QPainter, y: float, width: float, colour: QColor = RULE, weight: float = 0.4) -> None:
    painter.setPen(QPen(colour, weight * POINT, c=Qt.PenCapStyle.FlatCap))
    painter.drawLine(QPointF(0, y), QPointF(width, y))


def gap(points: float) -> Strip:
    return Strip(points * POINT, lambda painter: None, blank=True)


def paragraph(text: str, width: float, style: Style = BODY) -> list[Strip]:
    area = QRectF(0, 0, width, leading(style))
    return [
        Strip(area.height(), partial(write, area=area, text=line, style=style)) for line in wrap(text, style, width)
    ]


def heading(text: str, width: float) -> Strip:
    def paint(painter: QPainter) -> None:
        write(painter, QRectF(0, 9 * POINT, width, 14 * POINT), text, Style(12, serif=True))
        rule(painter, 24 * POINT, width, QColor(Qt.GlobalColor.black), 0.8)

    return Strip(26 * POINT, paint, keep_with_next=True)


def section(title: str, width: float, strips: Sequence[Strip], columns: Sequence[Strip] = ()) -> list[Strip]:
    """A heading over its strips. It is repeated on any page that they run on to, with the column heads."""
    if not strips:
        return []
    again = (heading(f"{title}, continued", width), *columns)
    body = [Strip(strip.height, strip.paint, strip.keep_with_next, again, strip.blank) for strip in strips]
    return [heading(title, width), *(Strip(each.height, each.paint, keep_with_next=True) for each in columns), *body]


def row(cells: Sequence[tuple[str, Style]], widths: Sequence[float], *, shaded: bool = False) -> list[Strip]:
    """A table row, as a strip for each line of its tallest cell."""
    wrapped = [wrap(text, style, width - 2 * PADDING) for (text, style), width in zip(cells, widths, strict=True)]
    count, height = max(map(len, wrapped)), max(leading(style) for _, style in cells)
    margin = 1.3 * POINT

    def strip(number: int) -> Strip:
        top, last = margin * (number == 0), number == count - 1
        total = top + height + margin * last

        def paint(painter: QPainter) -> None:
            if shaded:
                painter.fillRect(QRectF(0, 0, sum(widths), total), SHADE)
            for column, lines in enumerate(wrapped):
                if number < len(lines):
                    area = QRectF(sum(widths[:column]) + PADDING, top, widths[column] - 2 * PADDING, height)
                    write(painter, area, lines[number], cells[column][1])
            if last:
                rule(painter, total, sum(widths))

        return Strip(total, paint, keep_with_next=not last and count < 6)

    return [strip(number) for number in range(count)]


class Column(NamedTuple):
    title: str
    share: float
    style: Style = BODY


def widths_of(columns: Sequence[Column], width: float) -> list[float]:
    return [width * column.share / sum(each.share for each in columns) for column in columns]


def column_heads(columns: Sequence[Column], width: float) -> list[Strip]:
    cells = [(column.title, Style(7, bold=True, grey=True, centred=column.style.centred)) for column in columns]
    return row(cells, widths_of(columns, width))


def table(title: str, width: float, columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> list[Strip]:
    widths, styles = widths_of(columns, width), [column.style for column in columns]
    strips = [strip for texts in rows for strip in row(list(zip(texts, styles, strict=True)), widths)]
    return section(title, width, strips, column_heads(columns, width) if any(each.title for each in columns) else ())


def side_by_side(*stacks: tuple[float, Sequence[Strip]]) -> Strip:
    """Stacks of known, modest height, each at its own distance from the left."""

    def paint(painter: QPainter) -> None:
        for left, strips in stacks:
            paint_strips(painter, strips, left, 0)

    return Strip(max(sum(strip.height for strip in strips) for _, strips in stacks), paint)


def paint_strips(painter: QPainter, strips: Sequence[Strip], left: float, top: float) -> None:
    for strip in strips:
        painter.save()
        painter.translate(left, top)
        strip.paint(painter)
        painter.restore()
        top += strip.height


def paginate(strips: Sequence[Strip], height: float) -> list[list[Strip]]:
    pages: list[list[Strip]] = [[]]
    used, group = 0.0, []
    for number, strip in enumerate(strips):
        group.append(strip)
        if strip.keep_with_next and number + 1 < len(strips):
            continue
        needed = sum(each.height for each in group)
        if used + needed > height and pages[-1]:
            if all(each.blank for each in group):
                group = []
                continue
            pages.append(list(group[0].headings))
            used = sum(each.height for each in pages[-1])
        pages[-1] += group
        used, group = used + needed, []
    return pages
