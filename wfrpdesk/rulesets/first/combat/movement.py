"""How far a fighter can go in a round, in yards."""

from wfrpdesk.core.figure import Figure
from wfrpdesk.core.ground import SQUARE
from wfrpdesk.rulesets.common.encounter.cache import cached_by_stats
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import in_play

RULE = "1e.move.rates"
PACES = {"cautious": 2, "standard": 4, "running": 16}
# Someone who is engaged can turn on a foe who is no further off than this.
WITHIN_A_MELEE = 2


def carrier(fighter: Fighter) -> Fighter:
    """Their mount, or else themselves."""
    return (fighter.battlefield.mount_of(fighter) or fighter) if fighter.state.mount else fighter


@cached_by_stats
def _own_rate(fighter: Fighter, pace: str) -> Figure:
    return in_play(fighter, "M").times(PACES[pace], f"at {pace} pace", RULE)


def rate(fighter: Fighter, pace: str) -> Figure:
    return _own_rate(carrier(fighter), pace)


def pace_for(fighter: Fighter, yards: int) -> str:
    """The slowest that covers so many in a round."""
    return next((pace for pace in PACES if yards <= rate(fighter, pace).value), "running")


def step(fighter: Fighter) -> int:
    """What leaves time for the round's attacks."""
    return in_play(carrier(fighter), "M").value


def charge(fighter: Fighter) -> int:
    return rate(fighter, "standard").value


def flight(fighter: Fighter) -> Figure:
    figure = rate(fighter, "running")
    for each in fighter.effects["fast_flight"][:1]:
        figure = figure.plus(figure.value // 2, each.name, RULE)
    return figure


def range_to(shooter: Fighter, target: Fighter) -> int:
    return shooter.battlefield.gap(shooter, target) or 1


def approach(fighter: Fighter, foe: Fighter, yards: int) -> int:
    """How much to cover of the way to a foe: from far off, up to a charge, and short of the foe's if it is less."""
    own = charge(fighter)
    short = min(own, max(charge(foe), step(fighter)) + SQUARE) if yards > own else 0
    return min(rate(fighter, "running").value - fighter.state.now.moved, yards - short)
