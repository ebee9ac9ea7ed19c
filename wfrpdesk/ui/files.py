"""Asking for a file, without blocking."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget


def _ask(dialog: QFileDialog, chosen: Callable[[Path], object]) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    dialog.open()


def ask_to_open(parent: QWidget, folder: Path, chosen: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, "Open a campaign", str(folder), "Campaigns (*.wfrp);;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _ask(dialog, chosen)


def ask_for_folder(parent: QWidget, folder: Path, chosen: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, "Where to keep the campaign", str(folder))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    _ask(dialog, chosen)


def ask_to_save_pdf(parent: QWidget, suggestion: Path, chosen: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, "Save as PDF", str(suggestion.parent), "PDF files (*.pdf)")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix("pdf")
    dialog.selectFile(suggestion.name)
    _ask(dialog, chosen)
