"""The parts that the sheets of several rule sets are made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from wfrpdesk.core.documents import Sheet
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import phrase, plain
from wfrpdesk.printing import blocks
from wfrpdesk.printing.blocks import BODY, BOLD, NOTE, POINT, Column, Strip, Style
from wfrpdesk.printing.body import body_parts
from wfrpdesk.rulesets.common import gear
from wfrpdesk.rulesets.common.body import LOCATIONS, HitChart
from wfrpdesk.rulesets.common.trappings import ItemT, Owner

CENTRED, FIGURE = Style(centred=True), Style(9.5, bold=True, centred=True)
SPARE_LINES = 2
MOST_KEPT_WHOLE = 30


def title(sheet: Sheet, subtitle: str, width: float) -> list[Strip]:
    return [
        *blocks.paragraph(sheet.name, width, Style(22, serif=True)),
        *blocks.paragraph(subtitle, width, Style(9.5, grey=True)),
    ]


def notes(sheet: Sheet, width: float) -> list[Strip]:
    return blocks.section("Notes", width, blocks.paragraph(sheet.notes.strip(), width) if sheet.notes.strip() else [])


def counters(boxes: Sequence[tuple[str, str, float]], width: float, height: float = 32) -> Strip:
    """Each is a label, a figure and a share of the width, with room beside the figure for a pencil."""
    space, height = 6 * POINT, height * POINT
    unit = (width - space * (len(boxes) - 1)) / sum(share for _, _, share in boxes)

    def paint(painter: QPainter) -> None:
        left = 0.0
        for label, value, share in boxes:
            painter.setPen(QPen(blocks.GREY, 0.5 * POINT))
            painter.drawRoundedRect(QRectF(left, 0, unit * share, height), 3 * POINT, 3 * POINT)
            inner = QRectF(left + 5 * POINT, 3 * POINT, unit * share - 10 * POINT, 9 * POINT)
            blocks.write(painter, inner, label, Style(7, bold=True, grey=True))
            large = Style(11, bold=True)
            style = large if len(blocks.wrap(value, large, inner.width())) == 1 else Style(7, bold=True)
            blocks.write(painter, inner.translated(0, 14 * POINT), value, style)
            left += unit * share + space

    return Strip(height, paint)


def profile(rows: Mapping[str, Sequence[str]], in_play: Mapping[str, Figure], width: float) -> list[Strip]:
    """The figures in play come last, with the reason for any that has changed."""
    columns = [Column("", 2.7), *(Column(stat, 1, CENTRED) for stat in in_play)]
    widths, large, strips = blocks.widths_of(columns, width), Style(11, bold=True, centred=True), []
    for label, texts in rows.items():
        strips += blocks.row([(label, BODY), *((text, CENTRED) for text in texts)], widths)
    strips += blocks.row(
        [("In play", BOLD), *((str(each.value), large) for each in in_play.values())], widths, shaded=True
    )
    if changed := [plain(phrase("{}", each)) for each in in_play.values() if len(each.terms) > 1]:
        strips += [blocks.gap(2), *blocks.paragraph(". ".join(changed) + ".", width, NOTE)]
    return blocks.section("Profile", width, strips, blocks.column_heads(columns, width))


def armour_and_odds(
    points: Mapping[str, str], chart: HitChart, shield: str, odds: Sequence[Sequence[str]], width: float
) -> Strip:
    """The armour figure, beside the numbers that a fight calls for. `shield` says when one counts."""
    left, height = width * 0.4, 104 * POINT

    def paint(painter: QPainter) -> None:
        for location, path in body_parts(QRectF(0, 3 * POINT, 82 * POINT, height - 4 * POINT)).items():
            painter.setPen(QPen(QColor(Qt.GlobalColor.black), 0.6 * POINT))
            painter.setBrush(blocks.SHADE if points[location] != "0" else QColor(Qt.GlobalColor.white))
            painter.drawPath(path)
            blocks.write(painter, path.boundingRect(), points[location], Style(8.5, bold=True, centred=True))

    key = [blocks.gap(4)]
    for location in chart.highest:
        cells = [(chart.numbers_of(location), NOTE), (LOCATIONS[location].capitalize(), BODY), (points[location], BOLD)]
        key += blocks.row(cells, [33 * POINT, left - 152 * POINT, 30 * POINT])
    if any("+" in text for text in points.values()):
        key += [blocks.gap(2), *blocks.paragraph(f"+ the shield, {shield}", left - 88 * POINT, Style(7, grey=True))]
    figure = blocks.side_by_side((0, [Strip(height, paint)]), (89 * POINT, key))
    right = width - left - 16 * POINT
    numbers = blocks.table("In a fight", right, [Column("", 1, BOLD), Column("", 3.4)], odds)
    return blocks.side_by_side((0, [blocks.heading("Armour", left), figure]), (width - right, numbers))


def folded(heading: str, width: float, columns: Sequence[Column], rows: list[list[str]], count: int) -> list[Strip]:
    """A table in several columns that read downwards. They would misread over a page break, so a short one is whole."""
    depth = -(-len(rows) // count)
    parts = [rows[number * depth : (number + 1) * depth] for number in range(count)]
    lines = [[text for part in line for text in part] for line in zip_longest(*parts, fillvalue=[""] * len(columns))]
    strips = blocks.table(heading, width, [*columns] * count, lines)
    if len(strips) > MOST_KEPT_WHOLE:
        return strips
    return [*(replace(strip, keep_with_next=True) for strip in strips[:-1]), *strips[-1:]]


def short_list(heading: str, texts: Sequence[str], width: float) -> list[Strip]:
    """In three columns if each then takes one line, and otherwise in two."""
    across = 3 if all(len(blocks.wrap(text, BODY, width / 3 - 2 * blocks.PADDING)) == 1 for text in texts) else 2
    return folded(heading, width, [Column("", 1)], [[text] for text in texts], across)


def trappings(
    sheet: Owner[ItemT], weigh: Callable[[ItemT], str], unit: str, load: tuple[Figure, Figure | None, str], width: float
) -> list[Strip]:
    """`load` is what is carried, the allowance and any penalties."""
    rows = [
        [item.name, gear.where(sheet, item), str(item.quantity), weigh(item) if gear.is_carried(sheet, item) else "–"]
        for item, _ in gear.in_order(sheet)
        if not item.natural
    ]
    columns = [
        Column("Trapping", 3),
        Column("Carried", 2.1, NOTE),
        Column("Qty", 1, CENTRED),
        Column(unit, 1.7, CENTRED),
    ]
    carried, allowance, penalties = load
    heading = f"Trappings: {carried.value}{f' of {allowance.value}' if allowance else ''} {unit}"
    heading += f" ({penalties})" * bool(penalties)
    return folded(heading, width, columns, rows + [[""] * 4] * SPARE_LINES, 2)
