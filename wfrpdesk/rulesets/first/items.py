"""Weapons, armour and other trappings. Each holds its own figures, so a campaign needs no catalogue to be played."""

from typing import Annotated, Literal

from pydantic import Field

from wfrpdesk.core.documents import Document, Name

Location = Literal["head", "right_arm", "left_arm", "body", "right_leg", "left_leg"]
Reach = Literal["short", "medium", "long", "none"]
Hand = Literal["", "main", "off", "both"]
MOST = 999_999
Count = Annotated[int, Field(ge=0, le=MOST)]


class Melee(Document):
    style: Literal["", "flail", "lance", "net", "polearm", "natural", "unarmed"] = ""
    reach: Reach = "medium"
    initiative: int = 0
    to_hit: int = 0
    damage: int = 0
    parry: int = 0


class Missile(Document):
    launch: Literal["thrown", "bow", "device", "firearm", "artillery"]
    effect: Literal["damage", "poison", "entangle", "blast", "fire"] = "damage"
    strength: int = 0
    adds_strength: bool = False
    to_hit: int = 0
    ranges: tuple[Count, Count, Count]
    rate: int = 1
    limited_by_attacks: bool = False
    load_rounds: Count = 0
    load_hands: int = 1
    magazine: int = 1
    minimum_strength: int = 1
    # What it shoots, each with its change to the weapon's strength.
    ammunition: dict[str, int] = {}


class Armour(Document):
    material: Literal["leather", "mail", "plate"]
    covers: list[Location]
    # A pot helmet adds nothing to a coif.
    adds_to_mail: bool = True
    # Gauntlets and back plates complete a layer; they are not a second one.
    accessory: bool = False


class Shield(Document):
    size: Literal["ordinary", "large", "full"] = "ordinary"
    spiked: bool = False


class Loader(Document):
    """Who loaded a gun or prepared a bomb."""

    id: str
    name: str
    trained: bool


class Item(Document):
    id: int = 0
    name: Name
    # The catalogue's name for it. For a weapon, this is the type that one is familiar with.
    kind: str = ""
    quantity: Count = 1
    enc: Count = 0
    place: Literal["carried", "worn", "dropped"] = "carried"
    inside: int | None = None
    hand: Hand = ""
    hands: int = 1
    broken: bool = False
    capacity: Count = 0
    clothing: bool = False
    melee: Melee | None = None
    missile: Missile | None = None
    armour: Armour | None = None
    shield: Shield | None = None
    loaded: Count = 0
    loaded_with: str = ""
    loading: Count = 0
    # None: its owner did.
    loader: Loader | None = None

    @property
    def wielded(self) -> bool:
        """Whether it belongs in the weapons table."""
        return bool(self.melee or self.missile or self.shield)

    @property
    def needs_loading(self) -> bool:
        return self.missile is not None and self.missile.load_rounds > 0 and not self.loaded

    @property
    def natural(self) -> bool:
        return self.melee is not None and self.melee.style in ("natural", "unarmed")
