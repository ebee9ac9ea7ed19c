"""The rules engine behind signals and slots: commands and answers go in, and the situation comes out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QDeadlineTimer, QObject, QTimer, Signal, Slot

from wfrpdesk.campaign.change import Change
from wfrpdesk.campaign.play import Play, Progress
from wfrpdesk.core.documents import Command, Encounter, LogEntry
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import counted
from wfrpdesk.core.scene import Scene
from wfrpdesk.core.table import Ruling
from wfrpdesk.forecast import autoplay
from wfrpdesk.ui.app.controller import Controller

BATCH_MILLISECONDS, MOST_TOLD = 40, 30


@dataclass(frozen=True)
class Situation:
    encounter: Encounter[Any]
    scene: Scene
    # The action in progress, with its open question.
    progress: Progress | None
    notice: str


class Engine(QObject):
    moved = Signal(Situation)

    def __init__(self, controller: Controller, encounter: str, parent: QObject) -> None:
        super().__init__(parent)
        self.controller = controller
        self.play = Play(controller.campaign, encounter)
        self._npc_actions: Iterator[list[Change]] = iter(())
        # The campaign's revision as autoplay left it, and whether that was playing every NPC.
        self._left_at, self._all_npcs = -1, False
        # How much had been logged when autoplay began.
        self._began_at: int | None = None
        self._next_batch = QTimer(self, singleShot=True, interval=0)
        self._next_batch.timeout.connect(self._play_on)

    @Slot()
    def report(self) -> None:
        progress, notice, pending = None, "", self.play.encounter.pending
        corrected = pending is not None and self.play.rules_changed(pending)
        try:
            progress = self.play.progress()
        except Refusal as refusal:
            cause = "a correction of the rules" if corrected else "a change"
            notice = f"The action in progress was cancelled by {cause}. {refusal}"
        if progress and progress.dropped:
            cause = "The rules have been corrected" if corrected else "A sheet has changed"
            notice = f"{cause}, so this goes back by {counted(progress.dropped, 'answer')}."
        elif progress and corrected:
            notice = "The rules have been corrected since this was paused. Its dice stand, but its result may differ."
        self.moved.emit(Situation(self.play.encounter, self.play.scene(), progress, notice))

    @Slot(object)
    def begin(self, command: Command) -> None:
        self._all_npcs, self._began_at = False, None
        self._commit(lambda: self.play.begin(command))

    @Slot(object)
    def answer(self, value: int | str | list[str] | None) -> None:
        self._commit(lambda: self.play.answer(value))

    @Slot(str, object)
    def overrule(self, figure: str, ruling: Ruling | None) -> None:
        self._commit(lambda: self.play.overrule(figure, ruling))

    @Slot(str, object)
    def change_roll(self, key: str, face: int | None) -> None:
        self._commit(lambda: self.play.change_roll(key, face))

    @Slot()
    def cancel(self) -> None:
        self._all_npcs = False
        self._commit(self.play.cancel)

    @property
    def autoplaying(self) -> bool:
        return self._next_batch.isActive()

    def autoplay(self, *, all_npcs: bool) -> None:
        """Played in short batches, with the window drawn and answered between them."""
        self._began_at = self.play.encounter.logged
        self._start_playing(all_npcs=all_npcs)

    def played(self) -> list[LogEntry]:
        """The latest of what autoplay has done since the GM last acted."""
        count = 0 if self._began_at is None else min(MOST_TOLD, self.play.encounter.logged - self._began_at)
        return self.controller.campaign.log(self.play.encounter.id, count) if count > 0 else []

    def _start_playing(self, *, all_npcs: bool) -> None:
        self._next_batch.stop()
        self._all_npcs, self._npc_actions = all_npcs, autoplay.actions(self.play, all_npcs=all_npcs)
        self._play_a_batch()

    def stop_autoplay(self) -> None:
        if self.autoplaying:
            self.controller.said.emit("")
        self._all_npcs = False
        self._next_batch.stop()

    def _play_a_batch(self) -> None:
        if not self.controller.attempt(lambda: self.controller.commit_each(self._batch())):
            self.stop_autoplay()
        self._left_at = self.controller.campaign.revision
        self.controller.said.emit("Playing the NPCs. Esc stops." if self.autoplaying else "")

    def _batch(self) -> Iterator[list[Change]]:
        clock = QDeadlineTimer(BATCH_MILLISECONDS)
        for changes in self._npc_actions:
            yield changes
            if clock.hasExpired():
                self._next_batch.start()
                return

    def _play_on(self) -> None:
        """Any change of the GM's own, such as an undo, takes the fight back."""
        if self.controller.campaign.revision == self._left_at:
            self._play_a_batch()

    def _commit(self, changes: Callable[[], list[Change]]) -> None:
        """If the NPCs were being played and only waited for this, they go on."""
        campaign = self.controller.campaign
        waiting = self._all_npcs and campaign.revision == self._left_at
        self.controller.attempt(lambda: self.controller.commit(*changes()))
        if waiting:
            self._left_at = campaign.revision
            if autoplay.next_command(self.play):
                self._start_playing(all_npcs=True)
