"""Type: its styles, and measuring, breaking and drawing a line of it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from wfrpdesk.core.direction import left_to_right
from wfrpdesk.printing.fonts import SANS, SCRIPT, SERIF

# Pages are laid out in tenths of a point, as font sizes in pixels must be whole.
POINT = 10
GREY = QColor("#555555")


class Style(NamedTuple):
    size: float = 8.5
    bold: bool = False
    grey: bool = False
    serif: bool = False
    centred: bool = False
    script: bool = False
    colour: str = "#000000"


BODY, BOLD, NOTE = Style(), Style(bold=True), Style(7.5, grey=True)
Run = tuple[str, Style]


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


@cache
def _metrics(style: Style) -> QFontMetricsF:
    return QFontMetricsF(font_of(style))


@lru_cache(maxsize=8192)
def breadth(text: str, style: Style) -> float:
    return _metrics(style).horizontalAdvance(text)


def shortened(text: str, style: Style, width: float) -> str:
    return _metrics(style).elidedText(text, Qt.TextElideMode.ElideRight, width)


def wrap(text: str, style: Style, width: float) -> list[str]:
    return [
        "".join(part for part, _ in line) for each in text.split("\n") for line in wrap_runs([(each, style)], width)
    ]


def wrap_runs(runs: Sequence[Run], width: float) -> list[list[Run]]:
    """One paragraph in several styles, as lines."""
    runs = [(text.replace("\t", " ").replace("\n", " "), style) for text, style in runs]
    if sum(breadth(*run) for run in runs) <= width:
        return [runs]
    layout, option = QTextLayout("".join(text for text, _ in runs), font_of(runs[0][1])), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    # Qt counts in UTF-16 units.
    spans, formats, start = [], [], 0
    for text, style in runs:
        units, shape, look = text.encode("utf-16-le"), QTextLayout.FormatRange(), QTextCharFormat()
        look.setFont(font_of(style))
        shape.start, shape.length, shape.format = start, len(units) // 2, look
        spans.append((start, units, style))
        formats.append(shape)
        start += len(units) // 2
    if len(runs) > 1:
        layout.setFormats(formats)
    lines = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        first, end = line.textStart(), line.textStart() + line.textLength()
        cut = [
            (units[2 * max(0, first - at) : 2 * max(0, end - at)].decode("utf-16-le"), style)
            for at, units, style in spans
        ]
        *before, (last, style) = [each for each in cut if each[0]] or [("", runs[0][1])]
        lines.append([*before, (last.rstrip(), style)])
    layout.endLayout()
    return lines


def write(painter: QPainter, area: QRectF, text: str, style: Style) -> None:
    write_runs(painter, area, [(text, style)])


def write_runs(painter: QPainter, area: QRectF, runs: Sequence[Run]) -> None:
    """One line, centred on the area's height."""
    first = runs[0][1]
    x = area.center().x() - sum(breadth(*run) for run in runs) / 2 if first.centred else area.left()
    y = area.center().y() + _metrics(first).capHeight() / 2
    for text, style in runs:
        if text:
            draw(painter, QPointF(x, y), text, style)
            x += breadth(text, style)


def draw(painter: QPainter, baseline: QPointF, text: str, style: Style) -> None:
    painter.setFont(font_of(style))
    painter.setPen(GREY if style.grey else QColor(style.colour))
    painter.drawText(baseline, left_to_right(text))
