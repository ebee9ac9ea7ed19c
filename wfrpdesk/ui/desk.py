"""The open campaign as the window sees it: the gate, with signals and an undo stack."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from wfrpdesk.campaign import edits
from wfrpdesk.campaign.campaign import Campaign, Change
from wfrpdesk.campaign.play import Play
from wfrpdesk.core.documents import Listed, Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.scene import DocumentT
from wfrpdesk.ui.inputs import settle_typing

MOST_UNDO_STEPS = 5000
# Pages other than a character's or an encounter's, which go by its id.
RULES, TABLES, ARCHIVE, START = ":rules", ":tables", ":archive", ":start"


class _Step(QUndoCommand):
    """Only a record. The desk saves first and moves the stack after, as a command that raised would still move it."""

    def __init__(self, change: Change, page: str) -> None:
        super().__init__(change.label)
        self.change = change
        self.page = page

    def undo(self) -> None:
        pass

    def redo(self) -> None:
        pass


class Desk(QObject):
    changed = Signal()
    failed = Signal(str)
    page_wanted = Signal(str)
    rule_wanted = Signal(str)
    created = Signal(str)

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.page = START
        self.history = QUndoStack(self)
        self.history.setUndoLimit(MOST_UNDO_STEPS)
        for key, encounter in campaign.encounters.items():
            if encounter.pending and not encounter.archived:
                for change in Play(campaign, key).steps_so_far():
                    self.history.push(_Step(change, key))

    def commit(self, *changes: Change) -> None:
        """Save them together, each as a step of undo; or raise a Refusal, with nothing changed."""
        real = [change for change in changes if change.after]
        if real:
            self.campaign.apply(*real)
            for change in real:
                self.history.push(_Step(change, self.page))
        self.changed.emit()

    def edit(self, label: str, document: DocumentT, alter: Callable[[DocumentT], object]) -> None:
        self.commit(edits.edit(self.campaign, label, document, alter))

    def create(self, change: Change, page: str) -> None:
        if self.attempt(lambda: self.commit(change)):
            self.created.emit(page)

    def copy(self, sheet: Sheet) -> None:
        settle_typing()
        self.create(*edits.copy_character(self.campaign, self.campaign.characters[sheet.id]))

    def remove(self, subject: Listed) -> None:
        settle_typing()
        latest = {**self.campaign.tables, **self.campaign.encounters, **self.campaign.characters}[subject.id]
        self.attempt(lambda: self.commit(edits.remove(self.campaign, latest)))

    def attempt(self, work: Callable[[], object]) -> bool:
        """For work with no field of its own at which to show a refusal."""
        try:
            work()
        except Refusal as refusal:
            self.failed.emit(str(refusal))
            return False
        return True

    def undo(self) -> None:
        settle_typing()
        if self.history.canUndo():
            step = self._step(self.history.index() - 1)
            self._travel(step.change.reversed(), step.page, self.history.undo)

    def redo(self) -> None:
        settle_typing()
        if self.history.canRedo():
            step = self._step(self.history.index())
            self._travel(step.change, step.page, self.history.redo)

    def _step(self, index: int) -> _Step:
        step = self.history.command(index)
        assert isinstance(step, _Step)
        return step

    def _travel(self, change: Change, page: str, move: Callable[[], None]) -> None:
        """The page on which the change was made is shown, so that the GM sees what came undone."""
        if self.attempt(lambda: self.campaign.apply(change)):
            move()
            self.page_wanted.emit(page)
            self.changed.emit()
