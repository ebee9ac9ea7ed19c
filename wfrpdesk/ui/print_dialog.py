"""The preview, from which sheets go to a printer or a PDF."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo, QPrintPreviewWidget
from PySide6.QtWidgets import QDialog, QWidget

from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.home import Preferences, file_name
from wfrpdesk.core.documents import Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import counted
from wfrpdesk.printing.output import PAPERS, paint_sheets, save_pdf, usual_paper
from wfrpdesk.ui.files import ask_to_save_pdf
from wfrpdesk.ui.inputs import Picker
from wfrpdesk.ui.widgets import STRETCH, Button, column, label, restyle, row

PARTY = ":party"


class PrintDialog(QDialog):
    def __init__(self, parent: QWidget, campaign: Campaign, preferences: Preferences, page: str) -> None:
        super().__init__(parent)
        self._campaign, self._preferences = campaign, preferences
        self.setWindowTitle("Print")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(min(760, parent.width() - 40), parent.height() - 50)
        options = {PARTY: "The whole party"} if campaign.active("party") else {}
        options |= {sheet.id: sheet.name for sheet in campaign.active("party", "npc", "stash")}
        self.who, self.paper = Picker("Whose sheets"), Picker("Paper")
        self.who.setMinimumContentsLength(18)
        self.who.show_options(options.items(), page if page in options else next(iter(options)))
        self.paper.show_options([("a4", "A4"), ("letter", "Letter")], usual_paper())
        self.who.picked.connect(self._update)
        self.paper.picked.connect(self._remember_paper)
        self._printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self._printer.setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        self.preview = QPrintPreviewWidget(self._printer)
        self.preview.paintRequested.connect(self._paint)
        self.preview.setZoomMode(QPrintPreviewWidget.ZoomMode.FitInView)
        self.status = label(kind="advice", wrap=True)
        self.pdf = Button("Save as PDF…", self._ask_for_path, kind="primary", icon="file-down")
        self.to_printer = Button("Print…", self._ask_for_printer, icon="printer")
        zoom = [Button("", self.preview.zoomOut, icon="zoom-out"), Button("", self.preview.zoomIn, icon="zoom-in")]
        for button, name in zip(zoom, ("Zoom out", "Zoom in"), strict=True):
            button.setAccessibleName(name)
        top = row(self.who, self.paper, *zoom, STRETCH, self.to_printer, self.pdf, Button("Close", self.close))
        layout = column(top, self.preview, self.status, margin=12)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._update()

    def _sheets(self) -> list[Sheet]:
        key = self.who.currentData()
        return self._campaign.active("party") if key == PARTY else [self._campaign.characters[key]]

    def _set_up(self, printer: QPrinter) -> None:
        printer.setFullPage(True)
        printer.setPageSize(QPageSize(PAPERS[self.paper.currentData()]))

    def _update(self) -> None:
        self._set_up(self._printer)
        self.preview.updatePreview()
        self._say(counted(self.preview.pageCount(), "page"))

    def _remember_paper(self, paper: str) -> None:
        self._preferences.paper = "letter" if paper == "letter" else "a4"
        self._preferences.save()
        self._update()

    def _paint(self, printer: QPrinter) -> None:
        paint_sheets(printer, self._campaign, self._sheets())

    def _say(self, text: str, *, trouble: bool = False) -> None:
        restyle(self.status, "objection" if trouble else "advice")
        self.status.setText(text)

    def _ask_for_path(self) -> None:
        name = f"{self._campaign.name} party" if self.who.currentData() == PARTY else self.who.currentText()
        ask_to_save_pdf(self, self._campaign.path.resolve().with_name(f"{file_name(name)}.pdf"), self._save)

    def _save(self, path: Path) -> None:
        try:
            save_pdf(self._campaign, self._sheets(), path, self.paper.currentData())
        except Refusal as refusal:
            self._say(str(refusal), trouble=True)
        else:
            self._say(f"Saved {path}")

    def _ask_for_printer(self) -> None:
        if not QPrinterInfo.availablePrinterNames():
            self._say("No printer is set up on this computer. Save a PDF, and print that elsewhere.", trouble=True)
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self._set_up(printer)
        dialog = QPrintDialog(printer, self)
        dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        if dialog.exec():
            try:
                self._paint(printer)
            except Refusal as refusal:
                self._say(str(refusal), trouble=True)
            else:
                self._say(f"Sent to {printer.outputFileName() or printer.printerName()}")
