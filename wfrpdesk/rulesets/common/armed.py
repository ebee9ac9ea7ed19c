"""A fight in which people carry things and take turns."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from wfrpdesk.core.documents import Seat
from wfrpdesk.core.form import Form
from wfrpdesk.core.scene import Deed
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.company import Company, Member
from wfrpdesk.rulesets.common.trappings import Owner


@dataclass(slots=True)
class Place(Seat):
    fled: bool = False


class Armed(Member):
    __slots__ = ()
    sheet: Owner[Any]
    state: Place

    @property
    @abstractmethod
    def gone(self) -> bool:
        """Whether they can no longer be attacked."""

    @abstractmethod
    def leave_the_fight(self) -> None:
        """End whatever lasts only as long as a fight."""

    @abstractmethod
    def note_load(self, table: Table) -> None:
        """Work the load out afresh, and log it."""


ArmedT = TypeVar("ArmedT", bound=Armed)


class Skirmish(Company[ArmedT]):
    has_turns = True

    @abstractmethod
    def disengage(self, fighter: ArmedT) -> None: ...

    @abstractmethod
    def finish_turn(self, table: Table) -> None: ...

    @abstractmethod
    def next_turn(self, table: Table) -> None: ...

    @abstractmethod
    def tidy(self) -> None:
        """Called after every action, and before it too, as a sheet may have been edited since the last."""

    def declare(self, action: str, actor: str, form: Form) -> Deed:
        deed = super().declare(action, actor, form)

        def and_tidy(table: Table) -> None:
            self.tidy()
            deed(table)
            self.tidy()

        return and_tidy

    def handed_over(self, giver: Any, taker: Any, item: Any) -> None:
        """Called with the two sheets just before a thing joins the taker's."""

    def present(self) -> list[ArmedT]:
        """Those who can still be attacked."""
        return [fighter for fighter in self.fighters if not fighter.gone]

    def abandon(self) -> None:
        for fighter in self.fighters:
            fighter.leave_the_fight()

    def withdraw(self, table: Table, leaving: Sequence[ArmedT]) -> None:
        was_acting = self.acting in leaving
        if was_acting:
            self.finish_turn(table)
        for fighter in leaving:
            self.disengage(fighter)
            if self.encounter.running:
                fighter.leave_the_fight()
        super().withdraw(table, leaving)
        if was_acting:
            self.next_turn(table)
