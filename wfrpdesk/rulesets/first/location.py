"""Where a blow lands."""

from wfrpdesk.rulesets.first.items import Location

LOCATIONS: dict[Location, str] = {
    "head": "head",
    "right_arm": "right arm",
    "left_arm": "left arm",
    "body": "body",
    "right_leg": "right leg",
    "left_leg": "left leg",
}
HIGHEST: dict[Location, int] = dict(zip(LOCATIONS, (15, 35, 55, 80, 90, 100), strict=True))
ARMS: tuple[Location, ...] = ("right_arm", "left_arm")
LEGS: tuple[Location, ...] = ("right_leg", "left_leg")


def reversed_roll(face: int) -> int:
    tens, units = divmod(face % 100, 10)
    return units * 10 + tens or 100


def location_at(number: int) -> Location:
    return next(location for location, highest in HIGHEST.items() if number <= highest)


def neighbours(number: int) -> tuple[Location, ...]:
    """The other locations within Strike to Injure's move of 10."""
    moved = (location_at(each) for each in (number - 10, number + 10) if 1 <= each <= 100)
    return tuple(location for location in moved if location != location_at(number))


def numbers_of(location: Location) -> str:
    below = max((highest for highest in HIGHEST.values() if highest < HIGHEST[location]), default=0)
    return f"{below + 1:02d}–{HIGHEST[location] % 100:02d}"


def location_named(key: str) -> Location | None:
    return next((location for location in LOCATIONS if location == key), None)


def is_double(face: int) -> bool:
    return face % 11 == 0 or face == 100
