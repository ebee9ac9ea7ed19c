"""What makes an attack harder, apart from the two who are in it."""

from collections.abc import Mapping
from typing import NamedTuple

from wfrpdesk.core.phrase import signed

# An attack's circumstances, until it is made or the GM says otherwise.
AS_THE_SCENE = ("scene",)


class Circumstance(NamedTuple):
    label: str
    melee: int
    ranged: int = 0
    dodge: int = 0
    # Whether it can hold for a whole scene.
    general: bool = True

    @property
    def figures(self) -> str:
        amounts = {"melee": self.melee, "shots": self.ranged, "Dodge": self.dodge}
        return ", ".join(f"{name} {signed(amount)}" for name, amount in amounts.items() if amount)


def bearing_on(circumstances: Mapping[str, Circumstance], *, ranged: bool) -> dict[str, str]:
    """As options of an attack."""
    amounts = {key: each.ranged if ranged else each.melee for key, each in circumstances.items()}
    return {key: f"{circumstances[key].label.capitalize()} {signed(n)}" for key, n in amounts.items() if n}
