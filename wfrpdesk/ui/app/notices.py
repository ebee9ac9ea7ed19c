"""What a campaign has to say when it is opened. Each has a strip of its own, so that none hides another."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from wfrpdesk.campaign import backups
from wfrpdesk.campaign.backup_folder import Backup
from wfrpdesk.ui.app.controller import Controller
from wfrpdesk.ui.dialogs.backups_dialog import when
from wfrpdesk.ui.widgets.basic import Button, label, row

Answers = Mapping[str, Callable[[], object]]


class Notice(QFrame):
    """It stays until one of its answers is given, and goes through."""

    def __init__(self, controller: Controller, text: str, answers: Answers, *, urgent: bool) -> None:
        super().__init__()
        self._controller = controller
        self.setObjectName("banner" if urgent else "offer")
        self.message = label(text, wrap=True)
        self.buttons = {name: Button(name, partial(self._answer, work), kind="small") for name, work in answers.items()}
        for button in self.buttons.values():
            # Else the keyboard passes to Undo as the strip goes, and the next Enter presses that.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(row(self.message, *self.buttons.values(), margin=8))

    def _answer(self, work: Callable[[], object]) -> None:
        if self._controller.attempt(work):
            self.hide()


def notices_for(controller: Controller, open_copy: Callable[[Path], object]) -> list[Notice]:
    campaign = controller.campaign
    unsaved = backups.unanswered(campaign.path, campaign.store.stamp.campaign)
    found = [_unsaved_work(controller, each, open_copy) for each in unsaved[:3]]
    if backup := campaign.library_file.restorable():
        found.append(_lost_library(controller, backup))
    news = list(campaign.news.values())
    found += [Notice(controller, each.text, {"OK": lambda: None}, urgent=False) for each in news]
    if news and not campaign.store.trouble:
        campaign.apply(campaign.change("", [], gone=news))
    return found


def _unsaved_work(controller: Controller, backup: Backup, open_copy: Callable[[Path], object]) -> Notice:
    answers: Answers = {
        "Open it as a copy": lambda: open_copy(backups.restore(controller.campaign.path, backup)),
        "Leave it there": partial(backups.answer, backup),
    }
    text = f"This file lacks work of {when(backup)}. That is kept among its backups."
    return Notice(controller, text, answers, urgent=True)


def _lost_library(controller: Controller, backup: Backup) -> Notice:
    def restore() -> None:
        controller.campaign.library_file.restore(backup)
        controller.changed.emit(set())

    text = f"Your library is missing or damaged. Its latest backup is of {when(backup)}."
    return Notice(controller, text, {"Restore it": restore, "Not now": lambda: None}, urgent=True)
