"""Makes the backups, and stands by work that could not be saved."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame

from wfrpdesk.campaign import backups
from wfrpdesk.campaign.disk import SUFFIX
from wfrpdesk.campaign.home import campaigns_folder, file_name, free_path
from wfrpdesk.core.errors import Refusal
from wfrpdesk.ui.desk import Desk
from wfrpdesk.ui.files import ask_to_save
from wfrpdesk.ui.inputs import settle_typing
from wfrpdesk.ui.widgets import Button, label, row

FIRST_BACKUP_MS, BACKUP_EVERY_MS, RETRY_EVERY_MS = 3_000, 30 * 60_000, 5_000


class Keeper(QFrame):
    """It is seen only while the campaign cannot be saved."""

    moved = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._store = desk, desk.campaign.store
        self._warned: object = None
        self.setObjectName("banner")
        self.message = label(wrap=True)
        self.retry = Button("Try again", self._retry, kind="small")
        self.elsewhere = Button("Save elsewhere…", self.ask_where, kind="small")
        self.setLayout(row(self.message, self.retry, self.elsewhere, margin=8))
        self._retrying, self._backing_up = QTimer(self, interval=RETRY_EVERY_MS), QTimer(self)
        self._retrying.timeout.connect(self._retry)
        self._backing_up.timeout.connect(self.back_up)
        self._backing_up.start(FIRST_BACKUP_MS)
        desk.changed.connect(self.refresh)

    def refresh(self) -> None:
        trouble = self._store.trouble
        self.setVisible(bool(trouble))
        if trouble:
            self.message.setText(f"Not saved. {trouble} You can go on: your work is kept in this window.")
            self._retrying.start()
        else:
            self._retrying.stop()

    def _retry(self) -> None:
        self._store.write({})
        if not self._store.trouble:
            self._desk.said.emit(f"Everything is saved in {self._store.path.name} again.")
            self.moved.emit()
        self.refresh()

    def ask_where(self) -> None:
        settle_typing()
        name = file_name(self._desk.campaign.name) + SUFFIX
        try:
            suggestion = free_path(campaigns_folder(), name)
        except Refusal:
            suggestion = Path.home() / name
        ask_to_save(self.window(), "Go on in a new file", suggestion, self._save_as)

    def _save_as(self, path: Path) -> None:
        if self._desk.attempt(lambda: self._store.save_as(path)):
            self.refresh()
            self.moved.emit()

    def back_up(self) -> None:
        self._backing_up.start(BACKUP_EVERY_MS)
        if not self._store.unsaved and backups.is_due(self._store.path):
            self._desk.attempt(self._store.back_up)

    def may_close(self) -> bool:
        """Unsaved work goes among the backups. If even that fails, the GM must ask twice."""
        store = self._store
        if store.unsaved:
            store.write({})
        if not store.unsaved:
            self.back_up()
            return True
        with suppress(Refusal):
            store.back_up(backups.UNSAVED)
            return True
        warned, self._warned = self._warned == store.unsaved, dict(store.unsaved)
        self._desk.failed.emit("Your latest work is on no disk. Save it elsewhere, or close again to give it up.")
        return warned
