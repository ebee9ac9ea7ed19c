"""An encounter with its characters, ready to be played."""

from wfrpdesk.core.scene import Cast
from wfrpdesk.rulesets.first.character import Character
from wfrpdesk.rulesets.first.encounter import Combatant, FirstEncounter
from wfrpdesk.rulesets.first.fighter import Fighter
from wfrpdesk.rulesets.first.settings import Settings
from wfrpdesk.rulesets.first.shields import stance_shield


class Fight:
    def __init__(self, encounter: FirstEncounter, cast: Cast[Character], settings: Settings) -> None:
        self.encounter = encounter
        self.cast = cast
        self.settings = settings
        seats = encounter.seats
        if encounter.phase == "between":
            people = sorted(
                (each for each in cast.everyone() if each.role != "stash"), key=lambda each: (each.dead, not each.party)
            )
            seats = [Combatant(sheet.id, "party" if sheet.party else "others") for sheet in people]
        self.fighters = [Fighter(cast[seat.id], settings, seat) for seat in seats if seat.id in cast]

    @property
    def fighting(self) -> bool:
        return self.encounter.phase == "fighting"

    @property
    def period(self) -> str:
        encounter = self.encounter
        if encounter.phase in ("fighting", "aftermath"):
            return f"Round {encounter.round}" if self.fighting else f"Aftermath, round {encounter.round}"
        return {"prepared": "Not started", "ended": "Over", "between": ""}[encounter.phase]

    @property
    def acting(self) -> Fighter | None:
        return self.find(self.encounter.acting) if self.fighting else None

    def find(self, key: str) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.id == key), None)

    def present(self) -> list[Fighter]:
        """Those who can still be attacked."""
        return [fighter for fighter in self.fighters if not fighter.gone]

    def living(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if not fighter.dead]

    def in_its_time(self) -> list[Fighter]:
        """Those for whom time passes here, and not in another fight."""
        return [fighter for fighter in self.living() if fighter.id not in self.cast.elsewhere]

    def engaged_with(self, fighter: Fighter) -> list[Fighter]:
        if fighter.down or not self.fighting:
            return []
        return [other for other in self.fighters if other.id in fighter.state.engaged and not other.down]

    def melee_around(self, fighter: Fighter) -> list[Fighter]:
        """The others in the same knot of engagements."""
        knot = [fighter]
        for member in knot:
            knot += [other for other in self.engaged_with(member) if other not in knot]
        return knot[1:]

    def sides_standing(self) -> set[str]:
        return {fighter.state.side for fighter in self.fighters if not fighter.down}

    def disengage(self, fighter: Fighter) -> None:
        fighter.state.engaged = []
        for other in self.fighters:
            other.state.engaged = [key for key in other.state.engaged if key != fighter.id]

    def tidy(self) -> None:
        """After any action: those who dropped are engaged no more, and a stance needs its shield."""
        for fighter in self.fighters:
            if fighter.down and fighter.state.engaged:
                self.disengage(fighter)
            if fighter.state.stance and not stance_shield(fighter):
                fighter.state.stance = ""
        if self.encounter.phase in ("between", "ended"):
            # Fate spent on a fall must not keep them out of the next fight.
            for fighter in self.in_its_time():
                fighter.leave_the_fight()
