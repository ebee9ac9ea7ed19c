"""The parts that the sheets of several rule sets are made of."""

from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import phrase, plain
from wfrpdesk.printing import blocks
from wfrpdesk.printing.blocks import Column, Strip
from wfrpdesk.printing.body import body_parts
from wfrpdesk.printing.lettering import BODY, BOLD, GREY, NOTE, POINT, Style, wrap, write
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.body import LOCATIONS, HitChart
from wfrpdesk.rulesets.common.model.trappings import ItemT, Owner

CENTRED, FIGURE = Style(centred=True), Style(9.5, bold=True, centred=True)
SPARE_LINES = 2
PORTRAIT = QSizeF(80 * POINT, 104 * POINT)


def title(name: str, subtitle: str, width: float, size: float = 22) -> list[Strip]:
    large = Style(size, serif=True)
    style = large if len(wrap(name, large, width)) <= 2 else Style(12, serif=True)
    return [
        *blocks.paragraph(name, width, style),
        *(blocks.paragraph(subtitle, width, Style(9.5, grey=True)) if subtitle else []),
    ]


def masthead(above: Callable[[float], list[Strip]], portrait: QImage | None, width: float) -> list[Strip]:
    """What is at the top of a sheet, beside the portrait if there is one."""
    if portrait is None:
        return above(width)
    strips, room = above(width - PORTRAIT.width() - 8 * POINT), QRectF(0, 0, PORTRAIT.width(), PORTRAIT.height())
    size = QSizeF(portrait.size()).scaled(PORTRAIT, Qt.AspectRatioMode.KeepAspectRatio)
    area = QRectF(QPointF(room.right() - size.width(), 0), size)

    def paint(painter: QPainter) -> None:
        painter.drawImage(area, portrait)
        painter.setPen(QPen(GREY, 0.5 * POINT))
        painter.drawRect(area)

    # Only as much as stands beside it is tied to it.
    count = next(
        (n for n in range(len(strips)) if sum(each.height for each in strips[:n]) > area.height()), len(strips)
    )
    return [
        blocks.side_by_side((0, strips[:count]), (width - room.width(), [Strip(area.height(), paint)])),
        *strips[count:],
    ]


def notes(text: str, width: float) -> list[Strip]:
    """The page's own ruled lines follow."""
    written = blocks.paragraph(text.strip(), width) if text.strip() else []
    return blocks.section("Notes", width, written or [blocks.pencil_line(width)])


def profile(rows: Mapping[str, Sequence[str]], in_play: Mapping[str, Figure], width: float) -> list[Strip]:
    """The figures in play come last, with the reason for any that has changed."""
    columns = _profile_columns(list(in_play))
    widths, large, strips = blocks.widths_of(columns, width), Style(11, bold=True, centred=True), []
    for label, texts in rows.items():
        strips += blocks.row([(label, BODY), *((text, CENTRED) for text in texts)], widths)
    strips += blocks.row(
        [("In play", BOLD), *((str(each.value), large) for each in in_play.values())], widths, shaded=True
    )
    if changed := [plain(phrase("{}", each)) for each in in_play.values() if len(each.terms) > 1]:
        strips += [blocks.gap(2), *blocks.paragraph(". ".join(changed) + ".", width, NOTE)]
    return blocks.section("Profile", width, strips, blocks.column_heads(columns, width))


def _profile_columns(stats: Sequence[str]) -> list[Column]:
    return [Column("", 2.7), *(Column(stat, 1, CENTRED) for stat in stats)]


def blank_profile(labels: Sequence[str], stats: Sequence[str], width: float) -> list[Strip]:
    columns, strips = _profile_columns(stats), []
    for label in (*labels, "In play"):
        last = label == "In play"
        cells = [(label, BOLD if last else BODY), *[("", CENTRED)] * len(stats)]
        strips += blocks.row(cells, blocks.widths_of(columns, width), shaded=last, blank=True)
    return blocks.section("Profile", width, strips, blocks.column_heads(columns, width))


def armour_and_odds(
    points: Mapping[str, str], chart: HitChart, shield: str, odds: Sequence[Sequence[str]], width: float
) -> Strip:
    """The armour figure, beside the numbers that a fight calls for. `shield` says when one counts."""
    left, height = width * 0.4, 104 * POINT

    def paint(painter: QPainter) -> None:
        for location, path in body_parts(QRectF(0, 3 * POINT, 82 * POINT, height - 4 * POINT)).items():
            painter.setPen(QPen(QColor(Qt.GlobalColor.black), 0.6 * POINT))
            painter.setBrush(blocks.SHADE if points[location] not in ("", "0") else QColor(Qt.GlobalColor.white))
            painter.drawPath(path)
            write(painter, path.boundingRect(), points[location], Style(8.5, bold=True, centred=True))

    key = [blocks.gap(4)]
    for location in chart.highest:
        cells = [(chart.numbers_of(location), NOTE), (LOCATIONS[location].capitalize(), BODY), (points[location], BOLD)]
        key += blocks.row(cells, [33 * POINT, left - 152 * POINT, 30 * POINT])
    if any("+" in text or not text for text in points.values()):
        key += [blocks.gap(2), *blocks.paragraph(f"+ the shield, {shield}", left - 88 * POINT, Style(7, grey=True))]
    figure = blocks.side_by_side((0, [Strip(height, paint)]), (89 * POINT, key))
    right = width - left - 16 * POINT
    numbers = blocks.table("In a fight", right, [Column("", 1, BOLD), Column("", 3.4)], odds)
    return blocks.side_by_side((0, [blocks.heading("Armour", left), figure]), (width - right, numbers))


def folded(
    heading: str,
    width: float,
    columns: Sequence[Column],
    rows: list[list[str]],
    count: int,
    spare: int = 0,
    *,
    blank: bool = False,
) -> list[Strip]:
    """A table in several columns that read downwards. They would misread over a page break, so a short one is whole."""
    depth = -(-len(rows) // count)
    parts = [rows[number * depth : (number + 1) * depth] for number in range(count)]
    lines = [[text for part in line for text in part] for line in zip_longest(*parts, fillvalue=[""] * len(columns))]
    strips = blocks.table(heading, width, [*columns] * count, lines, spare, blank=blank)
    return blocks.whole(strips)


def short_list(heading: str, texts: Sequence[str], width: float) -> list[Strip]:
    """In three columns if each then takes one line, and otherwise in two."""
    across = 3 if all(len(wrap(text, BODY, width / 3 - 2 * blocks.PADDING)) == 1 for text in texts) else 2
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
    carried, allowance, penalties = load
    heading = f"Trappings: {carried.value}{f' of {allowance.value}' if allowance else ''} {unit}"
    if penalties:
        heading += f" ({penalties})"
    return folded(heading, width, _trapping_columns(unit), rows, 2, SPARE_LINES)


def blank_trappings(unit: str, lines: int, width: float) -> list[Strip]:
    return folded("Trappings", width, _trapping_columns(unit), [], 2, lines)


def _trapping_columns(unit: str) -> list[Column]:
    return [
        Column("Trapping", 3.4),
        Column("Carried", 2.3, NOTE),
        Column("Qty", 1.1, CENTRED),
        Column(unit, 1.2, CENTRED),
    ]


def load_line(carried: Figure, allowance: Figure | None, penalties: str) -> list[str]:
    return ["Load", f"{carried.value}{f' of {allowance.value}' if allowance else ''}: {penalties or 'no penalty'}"]
