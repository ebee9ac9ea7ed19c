"""An encounter with its players and foes."""

from dataclasses import dataclass

from wfrpdesk.core.documents import ParticipantState, Side
from wfrpdesk.core.scene import Characters
from wfrpdesk.rulesets.common.encounter.scene import BaseScene, Participant
from wfrpdesk.rulesets.kriegshacker.model.character import Character
from wfrpdesk.rulesets.kriegshacker.model.encounter import KriegshackerEncounter
from wfrpdesk.rulesets.kriegshacker.model.settings import Settings


@dataclass(slots=True, eq=False)
class Person(Participant):
    sheet: Character
    state: ParticipantState


class Fight(BaseScene[Person]):
    encounter: KriegshackerEncounter
    characters: Characters[Character]
    settings: Settings

    def __init__(self, encounter: KriegshackerEncounter, characters: Characters[Character], settings: Settings) -> None:
        super().__init__(encounter, characters, settings)
        # Until somebody is picked, it is the whole party.
        if not any(each.sheet.party for each in self.fighters):
            party = [each for each in characters.everyone() if each.present]
            self.fighters += [Person(characters[each.id], ParticipantState(each.id, "party")) for each in party]
        self.fighters.sort(key=lambda each: not each.sheet.party)

    def new_participant(self, key: str, side: Side) -> ParticipantState:
        return ParticipantState(key, side)

    def new_fighter(self, sheet: Character, participant: ParticipantState) -> Person:
        return Person(sheet, participant)

    def enlist_everyone(self) -> None:
        self.encounter.participants = [each.state for each in self.fighters]

    def living(self) -> list[Person]:
        """Only players roll, are hurt or rest."""
        return [each for each in self.fighters if each.sheet.party and not each.dead]

    def foes(self) -> list[Character]:
        return [each.sheet for each in self.fighters if not each.sheet.party and not each.dead]
