"""Whom the tactics of either edition pick."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from wfrpdesk.core.documents import Side

# Those on neither side seek nobody out, and nobody seeks them.
AGAINST: dict[Side, Side] = {"party": "foes", "foes": "party"}


class _State(Protocol):
    target: str
    engaged: list[str]


class _Fighter(Protocol):
    id: str

    @property
    def state(self) -> _State: ...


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
