"""An encounter with its players and foes."""

from dataclasses import dataclass

from wfrpdesk.core.documents import Seat, Side
from wfrpdesk.core.scene import Cast
from wfrpdesk.rulesets.common.encounter.scene import Company, Member
from wfrpdesk.rulesets.kriegshacker.model.character import Character
from wfrpdesk.rulesets.kriegshacker.model.encounter import KriegshackerEncounter
from wfrpdesk.rulesets.kriegshacker.model.settings import Settings


@dataclass(slots=True, eq=False)
class Person(Member):
    sheet: Character
    state: Seat


class Band(Company[Person]):
    encounter: KriegshackerEncounter
    cast: Cast[Character]
    settings: Settings

    def __init__(self, encounter: KriegshackerEncounter, cast: Cast[Character], settings: Settings) -> None:
        super().__init__(encounter, cast, settings)
        # Until somebody is picked, it is the whole party.
        if not any(each.sheet.party for each in self.fighters):
            party = [each for each in cast.everyone() if each.present]
            self.fighters += [Person(cast[each.id], Seat(each.id, "party")) for each in party]
        self.fighters.sort(key=lambda each: not each.sheet.party)

    def seat(self, key: str, side: Side) -> Seat:
        return Seat(key, side)

    def member(self, sheet: Character, seat: Seat) -> Person:
        return Person(sheet, seat)

    def seat_everyone(self) -> None:
        self.encounter.seats = [each.state for each in self.fighters]

    def living(self) -> list[Person]:
        """Only players roll, are hurt or rest."""
        return [each for each in self.fighters if each.sheet.party and not each.dead]

    def foes(self) -> list[Character]:
        return [each.sheet for each in self.fighters if not each.sheet.party and not each.dead]
