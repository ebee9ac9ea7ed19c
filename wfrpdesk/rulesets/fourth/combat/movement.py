"""How far a fighter can move, and how far apart two of them probably are."""

from collections.abc import Sequence
from functools import partial

from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.figure import Figure
from wfrpdesk.rulesets.common.encounter.cache import cached_by_stats
from wfrpdesk.rulesets.fourth.model.encounter import YARDS_IN_A_SQUARE
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.profile import in_play

RULE = "4e.move.walk-run"
SPRINT = "4e.move.sprint"
CHARGE = "4e.move.charge"
DISENGAGE = "4e.move.disengage"
RETREAT = "4e.move.retreat"
AFTER_ATTACK = "4e.move.after-attack"


def walk(fighter: Fighter) -> Figure:
    """In squares, as are the rest."""
    return in_play(fighter, "M")


@cached_by_stats
def run(fighter: Fighter, fleeing: bool = False) -> Figure:
    effects, now = fighter.effects, Situation(fighter)
    figure = effects.apply("flee", walk(fighter), now) if fleeing else walk(fighter)
    return effects.apply("run", figure.times(2, "to run", RULE), now).at_least(0)


def sprint(fighter: Fighter) -> Figure:
    return run(fighter).times(2, "to sprint", SPRINT)


def retreat(fighter: Fighter) -> Figure:
    return walk(fighter).halved("for retreating", RETREAT)


def squares_between(one: Fighter, other: Fighter) -> int:
    state = one.state
    if other.id in state.yards:
        return -(-state.yards[other.id] // YARDS_IN_A_SQUARE)
    return abs(state.position - other.state.position)


def within(fighter: Fighter, others: Sequence[Fighter], squares: int) -> list[Fighter]:
    if fighter.state.yards:
        return [each for each in others if squares_between(fighter, each) <= squares]
    here = fighter.state.position
    return [each for each in others if here - squares <= each.state.position <= here + squares]


def yards_between(one: Fighter, other: Fighter) -> int:
    known = one.state.yards
    return known[other.id] if other.id in known else YARDS_IN_A_SQUARE * (_gap(one, other) or 1)


def _gap(one: Fighter, other: Fighter) -> int:
    return abs(one.state.position - other.state.position)


def remember(one: Fighter, other: Fighter, yards: int) -> None:
    if yards != yards_between(one, other):
        one.state.yards[other.id] = other.state.yards[one.id] = yards


def nearest_foe(fighter: Fighter) -> Fighter | None:
    """Those on neither side count only when nobody else is left."""
    foes = fighter.foes()
    return min(
        [foe for foe in foes if foe.state.side != "others"] or foes, key=partial(squares_between, fighter), default=None
    )


def shift(fighter: Fighter, squares: int) -> None:
    """Towards the nearest foe, and no further; or with a negative number, away."""
    state, foe = fighter.state, nearest_foe(fighter)
    ahead = (foe.state.position - state.position if foe else 0) or (1 if state.side == "party" else -1)
    state.position += (min(squares, _gap(fighter, foe)) if foe else squares) * (1 if ahead > 0 else -1)
    for other in fighter.combatants if state.yards else ():
        if other.id in state.yards:
            yards = max(0, state.yards[other.id] - squares * YARDS_IN_A_SQUARE)
            state.yards[other.id] = other.state.yards[fighter.id] = yards


def close_with(fighter: Fighter, foe: Fighter) -> None:
    state = fighter.state
    moved, state.position = state.position != foe.state.position, foe.state.position
    if state.yards:
        for other in fighter.combatants if moved else [foe]:
            other.state.yards.pop(fighter.id, None)
            state.yards.pop(other.id, None)
