"""Settling which side goes first."""

from collections.abc import Sequence
from itertools import groupby

from wfrpdesk.core.dice import D10
from wfrpdesk.core.documents import SIDES, Side
from wfrpdesk.core.phrase import listed
from wfrpdesk.core.table import GameMaster, Table
from wfrpdesk.rulesets.common.encounter.scene import Participant


def roll_side_order(table: Table, fighters: Sequence[Participant], sides: list[Side]) -> list[Side]:
    """Highest first. Those who tie roll again."""
    if len(sides) == 1:
        return sides
    faces = {side: _throw(table, fighters, side) for side in sides}
    table.note("Initiative", "{}", listed(f"{SIDES[side]} {face}" for side, face in faces.items()))
    ranked = groupby(sorted(sides, key=lambda side: -faces[side]), faces.__getitem__)
    return [side for _, tied in ranked for side in roll_side_order(table, fighters, list(tied))]


def _throw(table: Table, fighters: Sequence[Participant], side: Side) -> int:
    roller = GameMaster(SIDES[side], any(each.real_dice for each in fighters if each.state.side == side))
    return table.throw(f"lots:{side}", roller, "Initiative", D10, ("The highest side leads",))
