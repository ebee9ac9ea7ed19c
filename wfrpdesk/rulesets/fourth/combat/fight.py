"""An encounter with its characters, ready to be played."""

from wfrpdesk.core.documents import Side
from wfrpdesk.core.scene import Characters
from wfrpdesk.rulesets.common.encounter.turn_based import TurnBasedScene
from wfrpdesk.rulesets.fourth.content.catalogue import tables_of
from wfrpdesk.rulesets.fourth.model.character import Character
from wfrpdesk.rulesets.fourth.model.encounter import Combatant, FourthEncounter
from wfrpdesk.rulesets.fourth.model.settings import Settings
from wfrpdesk.rulesets.fourth.stats import advantage
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter


class Fight(TurnBasedScene[Fighter]):
    encounter: FourthEncounter
    characters: Characters[Character]
    settings: Settings

    def __init__(self, encounter: FourthEncounter, characters: Characters[Character], settings: Settings) -> None:
        super().__init__(encounter, characters, settings)
        self._abilities = {name for fighter in self.fighters for name in fighter.ranks}
        self.link_fighters()

    def link_fighters(self) -> None:
        combatants = self.fighters if self.fighting else ()
        for fighter in self.fighters:
            fighter.combatants, fighter.about = combatants, self._abilities

    @property
    def needs_forms(self) -> bool:
        waiting = any(each.state.now.delayed or each.state.channelling for each in self.fighters)
        return waiting or self.encounter.parked is not None

    def new_participant(self, key: str, side: Side) -> Combatant:
        return Combatant(key, side, position=self.encounter.apart if side != "party" else 0)

    def new_fighter(self, sheet: Character, participant: Combatant) -> Fighter:
        return Fighter(sheet, self.settings, participant, tables=self.characters.library.once(tables_of))

    @property
    def shooting_first(self) -> bool:
        return self.encounter.phase == "fighting" and self.encounter.stage == "missiles"

    def sides(self) -> list[Side]:
        """Those present, the leading side first."""
        return [side for side in self.encounter.sides if any(each.state.side == side for each in self.fighters)]

    def leads(self, fighter: Fighter) -> bool:
        standing = self.sides_standing()
        return next((side for side in self.encounter.sides if side in standing), None) == fighter.state.side

    def disengage(self, fighter: Fighter) -> None:
        if self.cache is None or fighter.state.engaged:
            fighter.part_from(*self.fighters)

    def clean_up(self) -> None:
        """Those who dropped are engaged no more, those who left are not feared, and Advantage stays under its cap."""
        for fighter in self.take_dirty():
            if fighter.down:
                self.disengage(fighter)
                fighter.state.advantage, fighter.state.now.delayed = 0, ""
            if self.encounter.phase == "fighting":
                advantage.settle(fighter)
            if fighter.state.fears:
                fighter.state.fears = {key: sl for key, sl in fighter.state.fears.items() if self.find(key)}
        if self.encounter.phase in ("between", "ended"):
            # Fate spent on a fall must not keep them out of the next fight.
            for fighter in self.in_its_time():
                fighter.leave_the_fight()
