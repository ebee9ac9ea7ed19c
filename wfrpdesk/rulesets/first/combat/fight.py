"""An encounter with its characters, ready to be played."""

from collections.abc import Sequence

from wfrpdesk.core.documents import Side
from wfrpdesk.core.scene import Characters
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.encounter.turn_based import TurnBasedScene
from wfrpdesk.rulesets.first.content import specialist
from wfrpdesk.rulesets.first.content.catalogue import tables_of
from wfrpdesk.rulesets.first.model.character import Character
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.first.model.encounter import Combatant, FirstEncounter
from wfrpdesk.rulesets.first.model.items import Item
from wfrpdesk.rulesets.first.model.settings import Settings
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.shields import stance_shield


class Fight(TurnBasedScene[Fighter]):
    encounter: FirstEncounter
    characters: Characters[Character]
    settings: Settings
    # In a simulation: whether nobody has anything that could bring psychology into it.
    mundane = False

    def new_participant(self, key: str, side: Side) -> Combatant:
        return Combatant(key, side)

    def new_fighter(self, sheet: Character, participant: Combatant) -> Fighter:
        library = self.characters.library
        return Fighter(sheet, self.settings, participant, library.once(tables_of), library.once(DEFINITIONS.own_in))

    def arrive(self, sheet: Character, side: Side) -> None:
        super().arrive(sheet, side)
        sheet.has_fought |= self.fighting

    def take_in_arrivals(self) -> None:
        """Whoever has come in this very action becomes a fighter, for what follows from it."""
        for state in self.encounter.participants:
            if not (state.reserve or state.id in self.by_id) and state.id in self.characters:
                self.by_id[state.id] = fighter = self.new_fighter(self.characters[state.id], state)
                fighter.battlefield = self.battlefield
                self.fighters.append(fighter)

    def order_by_side(self, sides: list[Side]) -> None:
        """A tie in I goes to whoever is listed first."""
        places = {side: place for place, side in enumerate(sides)}
        self.encounter.participants.sort(key=lambda participant: places.get(participant.side, 0))
        self.fighters.sort(key=lambda fighter: places[fighter.state.side])
        if self.cache:
            self.cache.overall.clear()

    def handed_over(self, giver: Character, taker: Character, item: Item) -> None:
        """A loaded gun takes the name of its loader with it."""
        if specialist.powder_kind(item):
            item.loader = specialist.loader_of(giver, item)

    def engaged_with(self, fighter: Fighter) -> list[Fighter]:
        engaged = fighter.state.engaged
        if not engaged or fighter.down or not self.fighting:
            return []
        return [other for other in self.fighters if other.id in engaged and not other.down]

    def melee_around(self, fighter: Fighter) -> list[Fighter]:
        """The others in the same knot of engagements."""
        knot = [fighter]
        for member in knot:
            knot += [other for other in self.engaged_with(member) if other not in knot]
        return knot[1:]

    def let_go(self, fighter: Fighter) -> None:
        """Ends their grapple, for both."""
        for each in filter(None, (fighter, self.by_id.get(fighter.state.grappling))):
            each.state.grappling, each.state.has_the_hold = "", False
            each.cure("grappling")

    @staticmethod
    def part(one: Fighter, other: Fighter) -> None:
        """These two alone are engaged no more."""
        for state, key in ((one.state, other.id), (other.state, one.id)):
            state.engaged = [each for each in state.engaged if each != key]

    def withdraw(self, table: Table, leaving: Sequence[Fighter]) -> None:
        for rider in filter(None, map(self.battlefield.rider_of, leaving)):
            rider.state.mounted = False
        super().withdraw(table, leaving)

    def disengage(self, fighter: Fighter) -> None:
        if fighter.state.grappling:
            self.let_go(fighter)
        fighter.state.engaged = []
        for other in self.fighters:
            if fighter.id in other.state.engaged:
                other.state.engaged.remove(fighter.id)

    def clean_up(self) -> None:
        """After any action: those who dropped are engaged no more, and a stance needs its shield."""
        for fighter in self.take_dirty():
            if fighter.down and fighter.state.engaged:
                self.disengage(fighter)
            if fighter.state.grappling and (fighter.down or "grappling" not in fighter.kinds):
                self.let_go(fighter)
            if fighter.state.stance and not stance_shield(fighter):
                fighter.state.stance = ""
        if self.encounter.phase in ("between", "ended"):
            # Fate spent on a fall must not keep them out of the next fight.
            for fighter in self.in_its_time():
                fighter.keep_only([each for each in fighter.conditions if each.until not in ("fight", "round")])
