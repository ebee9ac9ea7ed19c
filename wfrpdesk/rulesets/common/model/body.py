"""The parts of a body, and how a roll finds one."""

from collections.abc import Mapping
from typing import Literal

Location = Literal["head", "right_arm", "left_arm", "body", "right_leg", "left_leg"]
LOCATIONS: dict[Location, str] = {
    "head": "head",
    "right_arm": "right arm",
    "left_arm": "left arm",
    "body": "body",
    "right_leg": "right leg",
    "left_leg": "left leg",
}
ARMS: tuple[Location, ...] = ("right_arm", "left_arm")
LEGS: tuple[Location, ...] = ("right_leg", "left_leg")


class HitChart:
    def __init__(self, highest: Mapping[Location, int]) -> None:
        """Each location with the highest number that hits it, lowest first."""
        self.highest = highest
        self._places = [next(each for each, top in highest.items() if number <= top) for number in range(101)]

    def at(self, number: int) -> Location:
        return self._places[number]

    def numbers_of(self, location: Location) -> str:
        top = self.highest[location]
        below = max((highest for highest in self.highest.values() if highest < top), default=0)
        return f"{below + 1:02d}–{top % 100:02d}"

    def rows(self) -> list[list[str]]:
        return [["Number", "Location"], *([self.numbers_of(each), LOCATIONS[each]] for each in self.highest)]


def reversed_roll(face: int) -> int:
    tens, units = divmod(face % 100, 10)
    return units * 10 + tens or 100


def is_double(face: int) -> bool:
    return face % 11 == 0 or face == 100


def location_named(key: str) -> Location | None:
    return next((location for location in LOCATIONS if location == key), None)
