"""Makes the backups, and stands by work that could not be saved."""

from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame

from wfrpdesk.campaign.backup_folder import CLOSED, OPENED, OUT_OF_REACH, TIMED
from wfrpdesk.campaign.disk import SUFFIX
from wfrpdesk.campaign.home import campaigns_folder, file_name, free_path
from wfrpdesk.core.errors import Refusal
from wfrpdesk.ui.app.controller import Controller
from wfrpdesk.ui.widgets.basic import Button, label, row
from wfrpdesk.ui.widgets.files import ask_to_save
from wfrpdesk.ui.widgets.inputs import settle_typing

FIRST_BACKUP_MS, BACKUP_EVERY_MS, CHECK_EVERY_MS = 3_000, 30 * 60_000, 5_000


class SaveBanner(QFrame):
    """It is seen only while the campaign cannot be saved."""

    # What is saved, or where, has changed.
    moved = Signal()
    other_version_wanted = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._store = controller, controller.campaign.store
        # The state of the campaign in which the GM was last stopped from closing it.
        self._warned: object = None
        self._reason = OPENED
        self.setObjectName("banner")
        self.message = label(wrap=True)
        self.retry = Button("Try again", self.check, kind="small")
        self.other = Button("Open the other version", self.other_version_wanted.emit, kind="small")
        self.elsewhere = Button("Save elsewhere…", self.ask_where, kind="small")
        self.setLayout(row(self.message, self.retry, self.other, self.elsewhere, margin=8))
        self.checking, self.backing_up = QTimer(self), QTimer(self)
        self.checking.timeout.connect(self.check)
        self.checking.start(CHECK_EVERY_MS)
        self.backing_up.timeout.connect(self._back_up_on_time)
        self.backing_up.start(FIRST_BACKUP_MS)
        controller.changed.connect(self.refresh)

    def refresh(self) -> None:
        store = self._store
        self.setVisible(bool(store.trouble))
        if not store.trouble:
            return
        if not store.behind:
            kept = "You can go on: your work will be kept among the backups."
        elif store.rescue:
            kept = "You can go on: your work is being kept among the backups."
        elif self._warned == store.stamp:
            kept = "Your latest work is on no disk. Save it elsewhere, or close again to give it up."
        else:
            kept = "No backup can be made either, so your latest work is on no disk."
        self.message.setText(f"Not saved. {store.trouble} {kept}")
        self.retry.setVisible(not store.replaced)
        self.other.setVisible(store.replaced)

    def check(self) -> None:
        """Also while all is well, as a syncing service may replace the file at any time."""
        before = self._store.trouble
        self._store.check()
        if before and not self._store.trouble:
            self._controller.said.emit(f"Everything is saved in {self._store.path.name} again.")
        if self._store.trouble and not (before or self._store.behind):
            self.back_up(OUT_OF_REACH)
        if before != self._store.trouble:
            self.moved.emit()
        self.refresh()

    def ask_where(self) -> None:
        settle_typing()
        name = file_name(self._controller.campaign.name) + SUFFIX
        try:
            suggestion = free_path(campaigns_folder(), name)
        except Refusal:
            suggestion = Path.home() / name
        ask_to_save(self.window(), "Go on in a new file", suggestion, self._save_as)

    def _save_as(self, path: Path) -> None:
        if self._controller.attempt(lambda: self._store.save_as(path)):
            self.refresh()
            self.moved.emit()

    def _back_up_on_time(self) -> None:
        self.backing_up.start(BACKUP_EVERY_MS)
        self.back_up(self._reason)
        self._reason = TIMED

    def back_up(self, reason: str) -> None:
        self._controller.campaign.library_file.back_up()
        self._controller.attempt(lambda: self._store.back_up(reason))

    def may_close(self) -> bool:
        """If the work is on no disk, the GM must ask twice."""
        store = self._store
        store.check()
        if store.rescue or not store.behind:
            self.back_up(CLOSED)
            return True
        warned, self._warned = self._warned == store.stamp, store.stamp
        self.refresh()
        self.moved.emit()
        return warned
