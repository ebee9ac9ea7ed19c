"""Where those stand whom the GM has not placed."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import isqrt

from wfrpdesk.core.documents import ParticipantState
from wfrpdesk.core.ground import SQUARE, Point, in_squares

WIDEST_SINGLE_RANK = 8
# In squares behind their side's front.
RESERVES_BEHIND = 4


def _ranks(front: Point, back: int, number: int) -> Iterator[Point]:
    files = min(number, max(WIDEST_SINGLE_RANK, isqrt(number) + 1))
    for rank in count():
        for file in range(files):
            yield front[0] + back * SQUARE * rank, front[1] + SQUARE * (file - (files - 1) // 2)


def in_ranks(states: Sequence[ParticipantState], front: Point, back: int, taken: set[Point]) -> dict[str, Point]:
    """`back` is the way that they have behind them: 1 to the right, or −1."""
    free = (spot for spot in _ranks(front, back, len(states)) if spot not in taken)
    return {state.id: next(free) for state in states}


def deployment(states: Sequence[ParticipantState], yards_apart: int, squares: bool) -> dict[str, Point]:
    """Everyone's place. The party is on the left, and the rest face it across so many yards of clear ground."""
    places = {state.id: state.at for state in states if state.placed}
    across = SQUARE + (SQUARE * in_squares(yards_apart) if squares else yards_apart)
    waiting = sorted((state for state in states if not state.placed), key=lambda state: state.side == "others")
    for party, front, back in ((True, 0.0, -1), (False, float(across), 1)):
        for reserve in (False, True):
            group = [each for each in waiting if (each.side == "party", each.reserve) == (party, reserve)]
            start = front + back * SQUARE * (RESERVES_BEHIND if reserve else 0)
            places |= in_ranks(group, (start, 0.0), back, set(places.values()))
    return places
