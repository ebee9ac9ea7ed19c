"""A sheet's portrait, its notes, and the GM's own."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFrame, QSizePolicy, QVBoxLayout

from wfrpdesk.campaign import edits
from wfrpdesk.printing.portraits import image_of, read_portrait
from wfrpdesk.ui.app.controller import CREATURE, Controller
from wfrpdesk.ui.widgets.basic import STRETCH, Button, column, frame, label, row
from wfrpdesk.ui.widgets.files import ask_for_picture
from wfrpdesk.ui.widgets.inputs import Notes

SHOWN = QSize(88, 110)


class NotesCard(QFrame):
    def __init__(self, controller: Controller, page: str, *, narrow: bool = False) -> None:
        super().__init__()
        self._controller, self._page, self._shown = controller, page, ""
        self.setObjectName("card")
        self.notes = Notes("Anything else worth keeping. It is printed", partial(self._set, "notes", "notes"))
        self.private = Notes("Left off the printed sheet", partial(self._set, "private_notes", "the GM's notes"))
        self.private.setAccessibleName("The GM's notes")
        self.picture = label()
        self.choose = Button(
            "Portrait…", lambda: ask_for_picture(self, "Choose a portrait", Path.home(), self._take), kind="small"
        )
        self.remove = Button("Remove", partial(self._take, None), kind="quiet")
        for each in (self.notes, self.private):
            each.setMinimumSize(60, self.fontMetrics().height() * (2 if narrow else 7))
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        texts = (column if narrow else row)(_headed("Notes", self.notes), _headed("For the GM only", self.private))
        for number in range(2):
            texts.setStretch(number, 1)
        portrait = frame(column(self.picture, self.choose, self.remove, STRETCH, spacing=4))
        layout = row(texts, portrait, spacing=10)
        layout.setStretch(0, 1)
        layout.setContentsMargins(12, 9, 12, 9)
        self.setLayout(layout)
        if page.startswith(CREATURE):
            portrait.hide()

    def refresh(self) -> None:
        sheet = self._controller.sheet(self._page)
        self.notes.show_value(sheet.notes)
        self.private.show_value(sheet.private_notes)
        if sheet.portrait != self._shown:
            self._shown, image = sheet.portrait, image_of(self._controller.campaign.portrait(sheet.portrait))
            fit, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            picture = (
                QPixmap.fromImage(image.scaled(SHOWN * self.devicePixelRatioF(), fit, smooth)) if image else QPixmap()
            )
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            self.picture.setPixmap(picture)
        for each in (self.picture, self.remove):
            each.setVisible(bool(sheet.portrait))

    def _set(self, field: str, name: str, text: str) -> None:
        self._controller.edit_sheet(self._page, name, lambda sheet: setattr(sheet, field, text))

    def _take(self, path: Path | None) -> None:
        controller = self._controller
        controller.make(
            lambda campaign: edits.set_portrait(
                campaign, controller.sheet(self._page), read_portrait(path) if path else b""
            )
        )


def _headed(title: str, notes: Notes) -> QVBoxLayout:
    layout = column(label(title, "heading"), notes, spacing=4)
    layout.setStretch(1, 1)
    return layout
