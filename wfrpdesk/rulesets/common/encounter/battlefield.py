"""Who stands where, and what follows from it. There are no walls, so every way is a straight line."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import hypot
from typing import Any, Generic, Protocol, TypeVar

from wfrpdesk.core.documents import Encounter, ParticipantState
from wfrpdesk.core.effects.active import Effects
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.ground import SQUARE, Point, distance, snapped
from wfrpdesk.rulesets.common.encounter.deployment import deployment, in_ranks
from wfrpdesk.rulesets.common.model.fighter_state import FighterState

COVERS = ("none", "soft", "medium", "hard")
# Two whose middles are closer than this, both ways, would be on top of each other.
ELBOW_ROOM = 1.5


class OnTheField(Protocol):
    id: str

    @property
    def state(self) -> FighterState: ...

    @property
    def down(self) -> bool: ...

    @property
    def effects(self) -> Effects: ...


FighterT = TypeVar("FighterT", bound=OnTheField)


def _round(point: Point, squares: int) -> Iterator[Point]:
    """The places that are so many squares from it."""
    steps = range(-squares, squares + 1)
    for across in steps:
        for down in steps if abs(across) == squares else (-squares, squares):
            yield point[0] + SQUARE * across, point[1] + SQUARE * down


def _is_free(spot: Point, taken: Sequence[Point]) -> bool:
    x, y = spot
    for a, b in taken:  # noqa: SIM110 - a simulation spends much of its time here
        if -ELBOW_ROOM < x - a < ELBOW_ROOM and -ELBOW_ROOM < y - b < ELBOW_ROOM:
            return False
    return True


class Battlefield(Generic[FighterT]):
    __slots__ = ("encounter", "fighters", "squares")

    def __init__(self, encounter: Encounter[Any], fighters: Sequence[FighterT], *, squares: bool) -> None:
        self.encounter, self.fighters, self.squares = encounter, fighters, squares

    def mount_of(self, rider: FighterT) -> FighterT | None:
        key = rider.state.mount
        return next((each for each in self.fighters if each.id == key), None) if key else None

    def rider_of(self, mount: FighterT) -> FighterT | None:
        return next((each for each in self.fighters if each.state.mount == mount.id), None)

    def partner_of(self, fighter: FighterT) -> FighterT | None:
        """Their mount, or their rider. The two share a place."""
        return self.mount_of(fighter) or self.rider_of(fighter)

    def mount(self, rider: FighterT, mount: FighterT) -> None:
        self.put(rider, mount.state.at if mount.state.placed else self.places()[mount.id])
        rider.state.mount = mount.id
        self._bring_partner(rider)

    def dismount(self, rider: FighterT) -> None:
        if rider.state.mount:
            rider.state.mount = ""
            self.put(rider, self.free_spot(rider, rider.state.at))

    def _bring_partner(self, fighter: FighterT) -> None:
        if partner := self.partner_of(fighter):
            partner.state.at, partner.state.placed, partner.state.cover = fighter.state.at, True, "none"

    def gap(self, one: FighterT, other: FighterT) -> int:
        """The yards of clear ground between them."""
        state = one.state
        if other.id in state.engaged:
            return 0
        if other.id in state.yards:
            return state.yards[other.id]
        yards = round(distance(state.at, other.state.at, self.squares)) - SQUARE
        return yards if yards > 0 else 0

    def to_reach(self, one: FighterT, other: FighterT) -> int:
        """The yards of movement that it takes to close the gap."""
        gap = self.gap(one, other)
        if not (gap and self.encounter.areas):
            return gap
        return gap + self.rough_yards(one.state.at, self._along(one.state.at, other.state.at, gap))

    def yards_to(self, fighter: FighterT, spot: Point) -> int:
        """The yards of movement that it takes to get there."""
        here = fighter.state.at
        return round(distance(here, spot, self.squares)) + self.rough_yards(here, spot)

    def rough_yards(self, start: Point, end: Point) -> int:
        """Each of them costs two."""
        crossings = (area.crossing(start, end) for area in self.encounter.areas if area.kind == "rough")
        share = reached = 0.0
        for enters, leaves in sorted(filter(None, crossings)):
            share, reached = share + max(0, leaves - max(enters, reached)), max(reached, leaves)
        return round(share * distance(start, end, self.squares))

    def remember(self, one: FighterT, other: FighterT, yards: int) -> None:
        one.state.yards[other.id] = other.state.yards[one.id] = yards

    def within(self, fighter: FighterT, yards: int) -> list[FighterT]:
        """The others who are inside a circle round them. Whoever stands beside them always is."""
        return [each for each in self.fighters if each is not fighter and self.gap(fighter, each) < max(1, yards)]

    def nearest_foe(self, fighter: FighterT) -> FighterT | None:
        """Those who flee, or are on neither side, count only when nobody else is left."""
        side = fighter.state.side
        return min(
            (each for each in self.fighters if each.state.side != side and not each.down),
            key=lambda foe: (foe.state.side == "others", foe.state.fleeing, self.gap(fighter, foe)),
            default=None,
        )

    def cover_of(self, fighter: FighterT) -> str:
        """Their own, or that of an area, whichever is better."""
        state = fighter.state
        if not self.encounter.areas:
            return state.cover
        around = (area.kind for area in self.encounter.areas if area.kind in COVERS and area.holds(state.at))
        return max((state.cover, *around), key=COVERS.index)

    def circumstances(self, attacker: FighterT, target: FighterT) -> tuple[str, ...]:
        """Those of the scene, with darkness where the target is and rough ground under the attacker."""
        encounter = self.encounter
        if not (encounter.circumstances or encounter.areas):
            return ()
        found = dict.fromkeys(encounter.circumstances)
        for area in encounter.areas:
            if area.kind == "dark" and area.holds(target.state.at):
                found["dark"] = None
            elif area.kind == "rough" and area.holds(attacker.state.at):
                found["ground"] = None
        if "dark" in found and attacker.effects.total("night_sight", Situation(attacker)) > self.gap(attacker, target):
            del found["dark"]
        return tuple(found)

    def _along(self, start: Point, goal: Point, yards: float) -> Point:
        share = yards / (distance(start, goal, self.squares) or 1)
        return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share

    def _taken(self, but: FighterT) -> list[Point]:
        pair = but, self.partner_of(but)
        return [each.state.at for each in self.fighters if each not in pair and not each.down]

    def free_spot(self, fighter: FighterT, wanted: Point) -> Point:
        """That one; or if someone is there, one nearby that is as far to go."""
        wanted, taken, here = snapped(wanted, self.squares), self._taken(fighter), fighter.state.at
        if _is_free(wanted, taken):
            return wanted
        meant = distance(here, wanted, self.squares)
        rings = ([spot for spot in _round(wanted, squares) if _is_free(spot, taken)] for squares in count(1))
        best = min(
            next(filter(None, rings)),
            key=lambda spot: (abs(distance(here, spot, self.squares) - meant), distance(wanted, spot, False)),
        )
        return snapped(best, self.squares)

    def short_of(self, fighter: FighterT, spot: Point, yards: int) -> Point:
        """So many yards before it, on their way there."""
        here = fighter.state.at
        return self.free_spot(fighter, self._along(spot, here, min(yards, distance(here, spot, self.squares))))

    def spot_after(self, fighter: FighterT, yards: int, foe: FighterT | None) -> Point:
        """Where that much movement takes them: towards the foe and no further, or with a negative number away."""
        state, here = fighter.state, fighter.state.at
        goal = foe.state.at if foe else here
        room = distance(here, goal, self.squares) - SQUARE if foe else yards
        if goal == here:
            goal = here[0] + (1 if state.side == "party" else -1), here[1]
        sign, far = (1, min(yards, max(0, room))) if yards > 0 else (-1, -yards)
        if self.encounter.areas:
            while far > 0 and self.yards_to(fighter, self._along(here, goal, sign * far)) > abs(yards):
                far -= SQUARE if self.squares else 1
        return self.free_spot(fighter, self._along(here, goal, sign * far)) if far > 0 else here

    def shift(self, fighter: FighterT, yards: int, foe: FighterT | None) -> None:
        """To `spot_after`. The distances that were typed change by as much."""
        state = fighter.state
        if yards:
            state.at, state.cover = self.spot_after(fighter, yards, foe), "none"
            self._bring_partner(fighter)
        for other in self.fighters if state.yards else ():
            if other.id in state.yards:
                self.remember(fighter, other, max(0, state.yards[other.id] - yards))

    def put(self, fighter: FighterT, spot: Point) -> None:
        state = fighter.state
        state.at, state.placed, state.cover = spot, True, "none"
        self._bring_partner(fighter)
        if state.yards:
            state.yards = {}
            for other in self.fighters:
                other.state.yards.pop(fighter.id, None)

    def close_with(self, fighter: FighterT, foe: FighterT) -> None:
        """To the nearest free place beside them."""
        state, there = fighter.state, foe.state.at
        if foe.id in state.engaged:
            return
        if distance(state.at, there, True) > SQUARE:
            taken, (x, y) = self._taken(fighter), state.at
            spots = sorted(_round(there, 1), key=lambda spot: hypot(spot[0] - x, spot[1] - y))
            self.put(fighter, next((spot for spot in spots if _is_free(spot, taken)), spots[0]))
        elif state.yards:
            state.yards.pop(foe.id, None)
            foe.state.yards.pop(fighter.id, None)

    def places(self) -> dict[str, Point]:
        """With where those would start who have not been placed."""
        encounter = self.encounter
        return deployment(encounter.participants, encounter.yards_apart, self.squares)

    def deploy(self, yards_apart: int | None = None) -> None:
        """Another distance than the encounter's own sets everyone out afresh."""
        afresh = yards_apart is not None and yards_apart != self.encounter.yards_apart
        if yards_apart is not None and afresh:
            self.encounter.yards_apart = yards_apart
            for fighter in self.fighters:
                fighter.state.placed, fighter.state.yards = False, {}
        places = self.places()
        for fighter in self.fighters:
            fighter.state.at, fighter.state.placed = places[fighter.id], True
        for rider in self.fighters:
            if rider.state.mount:
                self._bring_partner(rider)

    def bring_on(self, states: Sequence[ParticipantState], yards: int) -> None:
        """On their own side of the field, that far from the nearest who is against them."""
        standing = [each.state for each in self.fighters if not each.down]
        for party, back in ((True, -1), (False, 1)):
            against = [each.at for each in standing if (each.side == "party") != party and not each.fleeing]
            x, y = max(against, key=lambda at: back * at[0], default=(0, 0))
            front = snapped((x + back * (SQUARE + yards), y), self.squares)
            coming = [each for each in states if (each.side == "party") == party]
            spots = in_ranks(coming, front, back, {each.at for each in standing})
            for state in coming:
                state.at, state.placed = spots[state.id], True


# For a fighter who is in no encounter.
NOWHERE: Battlefield[Any] = Battlefield(Encounter.model_construct(id="", name=""), (), squares=False)
