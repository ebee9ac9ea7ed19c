"""Whom the tactics of either edition pick."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

from wfrpdesk.core.documents import Side

# Those on neither side seek nobody out, and nobody seeks them.
AGAINST: dict[Side, Side] = {"party": "foes", "foes": "party"}


class _State(Protocol):
    side: Side
    target: str
    engaged: list[str]


class _Fighter(Protocol):
    id: str

    @property
    def state(self) -> _State: ...

    @property
    def down(self) -> bool: ...


FighterT = TypeVar("FighterT", bound=_Fighter)


def least_beset(actor: FighterT, friends: Sequence[FighterT], foes: Sequence[FighterT]) -> FighterT:
    """Of equals, their last target, or else the one who stands across from them, so that nobody draws all the fire."""
    fewest, found = 999, []
    for foe in foes:
        if (beset := len(foe.state.engaged)) < fewest:
            fewest, found = beset, [foe]
        elif beset == fewest:
            found.append(foe)
    for foe in found:
        if foe.id == actor.state.target:
            return foe
    return found[friends.index(actor) % len(found)]


def opponent(actor: FighterT, by_id: Mapping[str, FighterT]) -> FighterT | None:
    """Of the foes whom they are engaged with: the last attacked, or else the first to come."""
    state, found = actor.state, None
    for key in state.engaged:
        foe = by_id.get(key)
        if foe and foe.state.side != state.side and not foe.down and (found is None or key == state.target):
            found = foe
    return found
