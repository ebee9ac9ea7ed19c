"""Lays printouts out on pages, and paints those on a printer or into a PDF."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter

from wfrpdesk.core.errors import Refusal
from wfrpdesk.printing.blocks import Strip, paint_strips, pencil_line
from wfrpdesk.printing.fonts import load_fonts
from wfrpdesk.printing.lettering import NOTE, POINT, breadth, shortened, write

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
MARGIN = 38 * POINT
FOOTER = 18 * POINT
GUTTER = 14 * POINT
# Is told how many of how many are done.
Progress = Callable[[int, int], object]


@dataclass(frozen=True)
class Printout:
    """Something that starts on a page of its own. Its parts are made when the width is known."""

    name: str
    body: Callable[[float], Sequence[Strip]]
    # Across the top of the first page, over the columns.
    banner: Callable[[float], Sequence[Strip]] = lambda width: ()
    columns: int = 1
    # Whether the rest of the last page is ruled for a pencil.
    ruled: bool = False


class Page(NamedTuple):
    # Each stack of strips with its left and top.
    stacks: list[tuple[float, float, Sequence[Strip]]]
    name: str
    number: str


def room_on(paper: str) -> tuple[float, float]:
    size = QPageSize(PAPERS[paper]).sizePoints()
    return size.width() * POINT - 2 * MARGIN, size.height() * POINT - 2 * MARGIN - FOOTER


def _height(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def _groups(strips: Sequence[Strip], most: float) -> Iterator[list[Strip]]:
    """Strips that stay together, as far as a page can hold them."""
    group: list[Strip] = []
    for strip in strips:
        if group and _height(group) + strip.height > most:
            yield group
            group = []
        group.append(strip)
        if not strip.keep_with_next:
            yield group
            group = []
    if group:
        yield group


def _fill(strips: Sequence[Strip], room: Callable[[int], float]) -> list[list[Strip]]:
    """`room` is the height of each column, counted across all the pages."""
    columns: list[list[Strip]] = [[]]
    used = 0.0
    for group in _groups(strips, room(1) * 0.85):
        if used + _height(group) > room(len(columns) - 1) and columns[-1]:
            if all(each.blank for each in group):
                continue
            columns.append(list(group[0].headings))
            used = _height(columns[-1])
        columns[-1] += group
        used += _height(group)
    return columns


def _pages_of(printout: Printout, width: float, height: float) -> list[Page]:
    banner, across = printout.banner(width), printout.columns
    narrow, top = (width - GUTTER * (across - 1)) / across, _height(banner)
    columns = _fill(printout.body(narrow), lambda number: height - (top if number < across else 0))
    if printout.ruled:
        line, left = pencil_line(narrow), height - (top if len(columns) <= across else 0) - _height(columns[-1])
        columns[-1] += [line] * int(left // line.height)
    count = -(-len(columns) // across)
    pages = [Page([], printout.name, f"Page {number} of {count}") for number in range(1, count + 1)]
    pages[0].stacks.append((0, 0, banner))
    for number, strips in enumerate(columns):
        pages[number // across].stacks.append(
            (number % across * (narrow + GUTTER), top if number < across else 0, strips)
        )
    return pages


def lay_out(printouts: Sequence[Printout], paper: str, progress: Progress = lambda done, total: None) -> list[Page]:
    load_fonts()
    pages = []
    for done, printout in enumerate(printouts, 1):
        pages += _pages_of(printout, *room_on(paper))
        progress(done, len(printouts))
    return pages


def paint(
    device: QPagedPaintDevice, pages: Sequence[Page], paper: str, progress: Progress = lambda done, total: None
) -> None:
    """The device must give the whole page: the margins are ours."""
    (width, height), painter, whole = room_on(paper), QPainter(), device.pageLayout().fullRectPoints()
    if not painter.begin(device):
        raise Refusal("The printer could not be started. Save a PDF instead.")
    try:
        # The system's dialog may have changed the paper.
        fit = min(whole.width() * POINT / (width + 2 * MARGIN), whole.height() * POINT / (height + 2 * MARGIN + FOOTER))
        painter.scale(device.logicalDpiX() / 72 / POINT * fit, device.logicalDpiY() / 72 / POINT * fit)
        painter.translate(MARGIN, MARGIN)
        for done, page in enumerate(pages):
            if done and not device.newPage():
                raise Refusal(f"The printer stopped after page {done}.")
            for left, top, strips in page.stacks:
                paint_strips(painter, strips, left, top)
            footer, room = QRectF(0, height + FOOTER / 3, width, FOOTER * 2 / 3), width - breadth(page.number, NOTE)
            write(painter, footer, shortened(page.name, NOTE, room - 12 * POINT), NOTE)
            write(painter, footer.translated(room, 0), page.number, NOTE)
            progress(done + 1, len(pages))
    finally:
        painter.end()
