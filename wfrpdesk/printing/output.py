"""Writes pages to a PDF, with or without a display."""

import os
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF
from PySide6.QtGui import QGuiApplication, QPageSize, QPdfWriter

from wfrpdesk.campaign.own_files import write_output
from wfrpdesk.campaign.preferences import Preferences
from wfrpdesk.printing.pages import PAPERS, Page, Progress, paint


def start_without_display() -> None:
    if QGuiApplication.instance() is None:
        # Windows always has a desktop, and its offscreen platform has no system fonts to fall back on.
        QGuiApplication(["wfrpdesk", *(() if os.name == "nt" else ("-platform", "offscreen"))])


def usual_paper() -> str:
    american = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    return Preferences.load().paper or ("letter" if american else "a4")


def save_pdf(
    pages: Sequence[Page], title: str, path: Path, paper: str, progress: Progress = lambda done, total: None
) -> None:
    """An earlier file is replaced only by a whole new one."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("wfrpdesk")
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF())
    paint(writer, pages, paper, progress)
    write_output(path, bytes(buffer.data().data()))
