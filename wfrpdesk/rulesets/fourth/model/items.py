"""Weapons, armour, ammunition and other trappings."""

from typing import Any, Literal, Self, get_args

from wfrpdesk.core.documents import Document
from wfrpdesk.rulesets.common.model.body import Location
from wfrpdesk.rulesets.common.model.trappings import Count, Trapping

# Shortest first. A creature's own attack has none, and takes no part in reach.
Reach = Literal["", "Personal", "Very Short", "Short", "Average", "Long", "Very Long", "Massive"]
REACHES: tuple[Reach, ...] = get_args(Reach)
Material = Literal["soft leather", "boiled leather", "mail", "plate"]
NOCKED = ("Bow", "Sling")
THROWN = ("Throwing", "Explosives")
POWDER = ("Blackpowder", "Engineering", "Explosives")


class Weapon(Document):
    group: str
    # Without SB. `strength` says that the published figure had it.
    damage: int = 0
    strength: bool = False
    effect: Literal["damage", "none", "fire", "chill"] = "damage"
    reach: Reach = ""
    # In yards, or in multiples of SB. A melee weapon has none.
    range: Count = 0
    range_by_strength: bool = False
    ammunition: list[str] = []


class Armour(Document):
    material: Material
    points: Count
    covers: list[Location]
    helm: bool = False
    penalties: dict[str, int] = {}
    damage: dict[Location, Count] = {}

    @property
    def metal(self) -> bool:
        return self.material in ("mail", "plate")

    def points_at(self, location: Location) -> int:
        return max(0, self.points - self.damage.get(location, 0)) if location in self.covers else 0


class Shot(Document):
    """What ammunition does to the weapon that shoots it."""

    damage: int = 0
    range: int = 0
    half_range: bool = False


class Item(Trapping):
    weapon: Weapon | None = None
    armour: Armour | None = None
    shot: Shot | None = None
    # Flaws too. One with no rating has 1.
    qualities: dict[str, Count] = {}
    # A pouch: taking something out is a Fast Action.
    quick: bool = False
    # Points taken by a weapon or shield, and points that being Durable has shrugged off.
    damage: Count = 0
    absorbed: Count = 0
    # SL gathered towards a reload.
    loading: Count = 0

    OWN = (*Trapping.OWN, "damage", "absorbed", "loading")

    def figures(self) -> dict[str, Any]:
        figures = super().figures()
        if self.armour:
            del figures["armour"]["damage"]
        return figures

    def with_figures_of(self, entry: Self) -> Self:
        item = super().with_figures_of(entry)
        if item.armour and self.armour:
            item.armour.damage = self.armour.damage
        return item

    @property
    def wielded(self) -> bool:
        return self.weapon is not None

    @property
    def ranged(self) -> bool:
        return self.weapon is not None and self.weapon.range > 0

    @property
    def strikes(self) -> bool:
        return self.wielded and not self.ranged

    @property
    def group(self) -> str:
        return self.weapon.group if self.weapon else ""

    @property
    def is_shield(self) -> bool:
        return self.wielded and "Shield" in self.qualities

    @property
    def wearable(self) -> bool:
        return self.clothing or self.armour is not None or self.capacity > 0

    @property
    def shots(self) -> int:
        if not self.ranged or self.natural or self.group in (*THROWN, "Entangling"):
            return 0
        return max(1, self.qualities.get("Repeater", 1))

    @property
    def shoots(self) -> list[str]:
        return self.weapon.ammunition if self.weapon else []

    @property
    def empty(self) -> bool:
        return bool(self.shots) and not self.loaded


class Natural(Item):
    """An attack that comes from a trait or a bare hand. It is worked out, never stored. Its `kind` is the trait."""

    @property
    def natural(self) -> bool:
        return True
