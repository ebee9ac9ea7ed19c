"""How far a fighter can move, and how far apart two of them are."""

from collections.abc import Sequence

from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.ground import SQUARE
from wfrpdesk.rulesets.common.encounter.cache import cached_by_stats
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.profile import in_play

RULE = "4e.move.walk-run"
SPRINT = "4e.move.sprint"
CHARGE = "4e.move.charge"
DISENGAGE = "4e.move.disengage"
RETREAT = "4e.move.retreat"
AFTER_ATTACK = "4e.move.after-attack"


def walk(fighter: Fighter) -> Figure:
    """In squares, as are the rest. A rider goes at the mount's pace."""
    return in_play(fighter.battlefield.mount_of(fighter) or fighter, "M")


def run(fighter: Fighter, fleeing: bool = False) -> Figure:
    return _run(fighter.battlefield.mount_of(fighter) or fighter, fleeing)


@cached_by_stats
def _run(fighter: Fighter, fleeing: bool) -> Figure:
    effects, now = fighter.effects, Situation(fighter)
    figure = effects.apply("flee", walk(fighter), now) if fleeing else walk(fighter)
    return effects.apply("run", figure.times(2, "to run", RULE), now).at_least(0)


def sprint(fighter: Fighter) -> Figure:
    return run(fighter).times(2, "to sprint", SPRINT)


def retreat(fighter: Fighter) -> Figure:
    return walk(fighter).halved("for retreating", RETREAT)


def squares_between(one: Fighter, other: Fighter) -> int:
    """To cover, so with rough ground counted twice."""
    return -(-one.battlefield.to_reach(one, other) // SQUARE)


def within(fighter: Fighter, others: Sequence[Fighter], squares: int) -> list[Fighter]:
    to_reach, yards = fighter.battlefield.to_reach, squares * SQUARE
    return [each for each in others if to_reach(fighter, each) <= yards]


def yards_between(one: Fighter, other: Fighter) -> int:
    """For a shot."""
    known = one.state.yards
    return known[other.id] if other.id in known else one.battlefield.gap(one, other) or SQUARE


def remember(one: Fighter, other: Fighter, yards: int) -> None:
    if yards != yards_between(one, other):
        one.battlefield.remember(one, other, yards)


def nearest_foe(fighter: Fighter) -> Fighter | None:
    return fighter.battlefield.nearest_foe(fighter)


def shift(fighter: Fighter, squares: int) -> None:
    """Towards the nearest foe, and no further; or with a negative number, away."""
    fighter.battlefield.shift(fighter, squares * SQUARE, nearest_foe(fighter))
