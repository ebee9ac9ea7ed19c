"""A fight in which people carry things and take turns."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from wfrpdesk.core.documents import SIDES, Seat, Side
from wfrpdesk.core.form import Form
from wfrpdesk.core.scene import Deed
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.actions.fields import names
from wfrpdesk.rulesets.common.encounter.cache import Memory, Remembering, by_kit, steady, until_anyone_changes
from wfrpdesk.rulesets.common.encounter.scene import Company, Member
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.trappings import Owner, Trapping

# Beyond this many that are out of date, the window forgets them all.
MOST_KITS = 200


@dataclass(slots=True)
class Place(Seat):
    fled: bool = False


class Armed(Member, Remembering):
    __slots__ = ("attacks_made", "criticals_taken", "id")
    sheet: Owner[Any]
    state: Place
    id: str

    def __post_init__(self) -> None:
        self.id = self.sheet.id
        # For a forecast to count.
        self.attacks_made = self.criticals_taken = 0
        self.remember_in(None)

    @by_kit
    def stack_of(self, kind: str) -> Trapping | None:
        """The first that is drawn on."""
        stacks = (item for item in self.sheet.items if item.kind == kind and item.quantity)
        return next((item for item in stacks if gear.is_carried(self.sheet, item)), None) if kind else None

    @steady
    def gone(self) -> bool:
        """Whether they can no longer be attacked."""
        raise NotImplementedError

    @abstractmethod
    def leave_the_fight(self) -> None:
        """End whatever lasts only as long as a fight."""

    @abstractmethod
    def note_load(self, table: Table) -> None:
        """Work the load out afresh, and log it."""


ArmedT = TypeVar("ArmedT", bound=Armed)


class Skirmish(Company[ArmedT]):
    has_turns = True
    memory: Memory | None = None

    def remember(self) -> Memory:
        """Only for a scene that is just read, or a copy that nothing but the rules will change."""
        self.memory = Memory()
        for fighter in self.fighters:
            fighter.remember_in(self.memory)
        return self.memory

    def follow(self, earlier: "Skirmish[ArmedT] | None") -> None:
        """Whoever's sheet is the very same keeps all that was worked out about it."""
        alike = earlier and earlier.settings is self.settings and earlier.cast.book is self.cast.book
        if not (earlier and alike and earlier.memory and len(earlier.memory.kits) < MOST_KITS + len(self.fighters)):
            if earlier and earlier.memory:
                earlier.memory.forget()
            self.remember()
            return
        self.memory = earlier.memory
        for place, fighter in enumerate(self.fighters):
            old = earlier.by_id.get(fighter.id)
            if old and old.sheet is fighter.sheet:
                old.state, self.fighters[place], self.by_id[old.id] = fighter.state, old, old
                old.changed()
            else:
                fighter.remember_in(self.memory)
        self.memory.stirred.clear()
        self.gather_round()

    def gather_round(self) -> None:
        """Call when the fight starts or stops."""

    @property
    def needs_forms(self) -> bool:
        """Whether something is afoot that only a declared action takes account of."""
        return False

    @until_anyone_changes
    def standing(self) -> dict[Side, list[ArmedT]]:
        sides: dict[Side, list[ArmedT]] = {"party": [], "foes": [], "others": []}
        for fighter in self.fighters:
            if not fighter.down:
                sides[fighter.state.side].append(fighter)
        return sides

    def untidy(self) -> list[ArmedT]:
        """Those who may have changed since this was last asked."""
        if self.memory is None:
            return self.fighters
        stirred = self.memory.stirred[:]
        self.memory.stirred.clear()
        return stirred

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

    def describe_end(self, form: Form, hurt: Sequence[ArmedT]) -> None:
        standing = [name for side, name in SIDES.items() if side in self.sides_standing()]
        form.describe("The fight is over{}", f": {standing[0]} left standing" if len(standing) == 1 else "")
        if hurt:
            form.preview("Aftermath", "{} will need help", names(hurt))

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
