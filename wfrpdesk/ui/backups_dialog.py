"""A campaign's backups, to restore one."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from wfrpdesk.campaign import backups
from wfrpdesk.core.errors import Refusal
from wfrpdesk.ui.preparing.finder import Listing, NameList
from wfrpdesk.ui.widgets import STRETCH, Button, column, label, row


def when(backup: backups.Backup) -> str:
    return f"{backup.taken:%A} {backup.taken.day} {backup.taken:%B %Y, %H:%M}"


class BackupsDialog(QDialog):
    def __init__(self, parent: QWidget, campaign: Path, open_campaign: Callable[[Path], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Backups")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._campaign, self._open, self._backups = campaign, open_campaign, backups.of(campaign)
        self.list = NameList("Backups")
        self.list.show_listings(
            [Listing(str(n), when(each), each.reason.capitalize(), "warn") for n, each in enumerate(self._backups)]
        )
        self.list.itemActivated.connect(self._restore)
        about = (
            "A backup opens as a new campaign file. Nothing is overwritten." if self._backups else "There are none yet."
        )
        self.trouble = label(kind="objection", wrap=True)
        self.restore = Button("Restore as a copy", self._restore, kind="primary", key="Enter")
        self.restore.setEnabled(bool(self._backups))
        where = label(f"They are kept in {backups.folder_of(campaign)}", "muted", wrap=True)
        where.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        title = label(f"Backups of {campaign.name}", "subtitle", wrap=True)
        buttons = row(STRETCH, Button("Close", self.reject, key="Esc"), self.restore)
        self.setLayout(column(title, label(about, wrap=True), self.list, self.trouble, where, buttons, margin=14))
        self.trouble.hide()
        self.resize(parent.size().boundedTo(self.fontMetrics().size(0, "0" * 64 + "\n" * 27)))

    def _restore(self) -> None:
        try:
            path = backups.restore(self._campaign, self._backups[int(self.list.key)])
        except Refusal as refusal:
            self.trouble.setText(str(refusal))
            self.trouble.show()
        else:
            self.accept()
            self._open(path)
