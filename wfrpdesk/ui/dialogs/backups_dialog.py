"""A campaign's backups, to restore one."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from wfrpdesk.campaign import backups
from wfrpdesk.campaign.backup_folder import UNSAVED, Backup
from wfrpdesk.campaign.home import backups_folder
from wfrpdesk.core.errors import Refusal
from wfrpdesk.ui.preparing.finder import Listing, NameList
from wfrpdesk.ui.widgets.basic import STRETCH, Button, column, label, row


def when(backup: Backup) -> str:
    return f"{backup.made:%A} {backup.made.day} {backup.made:%B %Y, %H:%M}"


def _listing(number: int, backup: Backup) -> Listing:
    ink = "warn" if backup.damaged or backup.reason == UNSAVED else "muted"
    return Listing(str(number), when(backup), backup.about.capitalize(), ink)


class BackupsDialog(QDialog):
    def __init__(
        self, parent: QWidget, campaign: Path, found: list[Backup], open_campaign: Callable[[Path], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Backups")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._campaign, self._open, self._backups = campaign, open_campaign, found
        self.list = NameList("Backups")
        self.list.show_listings([_listing(number, each) for number, each in enumerate(found)])
        self.list.itemActivated.connect(self._restore)
        about = (
            "A backup opens as a new campaign file. Nothing is overwritten." if self._backups else "There are none yet."
        )
        self.trouble = label(kind="objection", wrap=True)
        self.restore = Button("Restore as a copy", self._restore, kind="primary", key="Enter")
        self.restore.setEnabled(bool(self._backups))
        where = label(f"They are kept in {found[0].path.parent if found else backups_folder()}", "muted", wrap=True)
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
