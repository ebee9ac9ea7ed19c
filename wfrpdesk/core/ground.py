"""Places on a battlefield, in yards, and what an action shows of them."""

from dataclasses import dataclass, field
from math import ceil, hypot
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

# The side of a square, and the distance between the middles of two who stand together.
SQUARE = 2
MOST_YARDS = 9999
# No place is further than this from the middle of the field.
EDGE = 1_000_000
Yards = Annotated[float, Field(ge=-EDGE, le=EDGE)]
Length = Annotated[int, Field(ge=1, le=MOST_YARDS)]
Point = tuple[Yards, Yards]
AreaKind = Literal["soft", "hard", "dark", "rough", "note"]
AREAS: dict[AreaKind, str] = {
    "soft": "Soft cover",
    "hard": "Hard cover",
    "dark": "Darkness",
    "rough": "Rough ground",
    "note": "Landmark",
}


@dataclass(slots=True, frozen=True)
class Area:
    kind: AreaKind
    name: str
    left: Yards
    top: Yards
    width: Length
    depth: Length
    # By a spell, so that it is no part of the scene as prepared.
    conjured: bool = False

    @property
    def title(self) -> str:
        if not self.name:
            return AREAS[self.kind]
        return self.name if self.kind == "note" else f"{self.name}: {AREAS[self.kind].lower()}"

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.left + self.width and self.top <= point[1] < self.top + self.depth

    def crossing(self, start: Point, end: Point) -> tuple[float, float] | None:
        """Where a straight line enters and leaves it, each as a share of the way."""
        enters, leaves = 0.0, 1.0
        for first, last, low, size in zip(start, end, (self.left, self.top), (self.width, self.depth), strict=True):
            if first != last:
                near, far = sorted(((low - first) / (last - first), (low + size - first) / (last - first)))
                enters, leaves = max(enters, near), min(leaves, far)
            elif not low <= first < low + size:
                return None
        return (enters, leaves) if enters < leaves else None


@dataclass(slots=True, frozen=True)
class Picture:
    """Laid under the field. Its id is that of a stored image."""

    id: str
    middle: Point
    width: Length


def distance(one: Point, other: Point, squares: bool) -> float:
    """On squares, a diagonal step counts as one."""
    across, down = one[0] - other[0], one[1] - other[1]
    return max(abs(across), abs(down)) if squares else hypot(across, down)


def snapped(point: Point, squares: bool) -> Point:
    x, y = (max(-EDGE, min(EDGE, each)) for each in point)
    return (
        (float(SQUARE * round(x / SQUARE)), float(SQUARE * round(y / SQUARE)))
        if squares
        else (round(x, 2), round(y, 2))
    )


def in_squares(yards: float) -> int:
    return ceil(yards / SQUARE)


class Ring(NamedTuple):
    label: str
    yards: int


@dataclass(slots=True)
class Marks:
    """What the field shows of an action that is being declared."""

    # Round the actor.
    rings: list[Ring] = field(default_factory=list)
    # Where they go or aim, and a few words on how far that is.
    to: Point | None = None
    label: str = ""
    # The radius of a blast there.
    burst: int = 0
    # As they would be.
    area: Area | None = None
    picture: Picture | None = None
