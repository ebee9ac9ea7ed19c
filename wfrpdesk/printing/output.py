"""Puts sheets on a printer or in a PDF."""

import os
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, QSaveFile, Qt
from PySide6.QtGui import QFontMetricsF, QGuiApplication, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.home import Preferences
from wfrpdesk.core.documents import Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.printing.blocks import NOTE, POINT, font_of, paginate, paint_strips, write
from wfrpdesk.printing.fonts import load_fonts

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
MARGIN = 38 * POINT
FOOTER = 18 * POINT


def start_without_display() -> None:
    if QGuiApplication.instance() is None:
        # Windows always has a desktop, and its offscreen platform has no system fonts to fall back on.
        QGuiApplication(["wfrpdesk", *(() if os.name == "nt" else ("-platform", "offscreen"))])


def usual_paper() -> str:
    american = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    return Preferences.load().paper or ("letter" if american else "a4")


def paint_sheets(device: QPagedPaintDevice, campaign: Campaign, sheets: Sequence[Sheet]) -> None:
    """The device must give the whole page: the margins are ours. Each character starts a page."""
    load_fonts()
    layout = import_module(f"wfrpdesk.printing.{campaign.rules.package}")
    page = device.pageLayout().fullRectPoints()
    width, height = page.width() * POINT - 2 * MARGIN, page.height() * POINT - 2 * MARGIN - FOOTER
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal("The printer could not be started. Save a PDF instead.")
    try:
        painter.scale(device.logicalDpiX() / 72 / POINT, device.logicalDpiY() / 72 / POINT)
        painter.translate(MARGIN, MARGIN)
        for index, sheet in enumerate(sheets):
            pages = paginate(layout.sheet_strips(sheet, campaign.settings, width), height)
            for number, strips in enumerate(pages, 1):
                if index or number > 1:
                    device.newPage()
                paint_strips(painter, strips, 0, 0)
                footer = QRectF(0, height + FOOTER / 3, width, FOOTER * 2 / 3)
                _footer(painter, footer, f"{sheet.name} · {campaign.name}", f"Page {number} of {len(pages)}")
    finally:
        painter.end()


def _footer(painter: QPainter, area: QRectF, left: str, right: str) -> None:
    metrics = QFontMetricsF(font_of(NOTE))
    room = area.width() - metrics.horizontalAdvance(right)
    write(painter, area, metrics.elidedText(left, Qt.TextElideMode.ElideRight, room - 12 * POINT), NOTE)
    write(painter, area.translated(room, 0), right, NOTE)


def save_pdf(campaign: Campaign, sheets: Sequence[Sheet], path: Path, paper: str) -> None:
    """An earlier file is replaced only by a whole new one."""
    if path.is_file() and (path.suffix.lower() == ".wfrp" or path.samefile(campaign.path)):
        raise Refusal(f"{path} is a campaign. Choose another name for the PDF.")
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(sheets[0].name if len(sheets) == 1 else campaign.name)
    writer.setCreator("wfrpdesk")
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF())
    paint_sheets(writer, campaign, sheets)
    file = QSaveFile(str(path))
    if not (file.open(QIODevice.OpenModeFlag.WriteOnly) and file.write(buffer.data()) >= 0 and file.commit()):
        raise Refusal(f"{path} could not be written: {file.errorString()}.")
