"""What is stored of a thing, and of someone who owns things."""

from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import Field

from wfrpdesk.core.documents import Document, Name, Sheet

Hand = Literal["", "main", "off", "both"]
MOST = 999_999
Count = Annotated[int, Field(ge=0, le=MOST)]
COINS = {"crowns": "Crowns", "shillings": "Shillings", "pennies": "Pennies"}


class Money(Document):
    crowns: Count = 0
    shillings: Count = 0
    pennies: Count = 0

    def __str__(self) -> str:
        return f"{self.crowns} GC {self.shillings}/{self.pennies}"

    @property
    def coins(self) -> int:
        return self.crowns + self.shillings + self.pennies


class Trapping(Document):
    """It holds its own figures, so a campaign needs no catalogue. A rule set adds those of weapons and armour."""

    id: int = 0
    name: Name
    # The catalogue's name for it.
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
    loaded: Count = 0

    # What belongs to this one item, and not to all of its kind.
    OWN: ClassVar[tuple[str, ...]] = ("id", "name", "quantity", "place", "inside", "hand", "broken", "loaded")

    # So that figures can be remembered for this very item.
    __hash__ = object.__hash__

    def figures(self) -> dict[str, Any]:
        return self.model_dump(exclude=set(self.OWN))

    def with_figures_of(self, entry: Self) -> Self:
        return entry.model_copy(deep=True, update={name: getattr(self, name) for name in self.OWN})

    @property
    def wielded(self) -> bool:
        """Whether it belongs in the weapons table."""
        return False

    @property
    def strikes(self) -> bool:
        """Whether it is a melee weapon."""
        return False

    @property
    def natural(self) -> bool:
        """Whether it is part of its owner."""
        return False

    @property
    def is_shield(self) -> bool:
        return False

    @property
    def wearable(self) -> bool:
        return self.clothing

    @property
    def shots(self) -> int:
        """How many it holds when loaded; 0 if it is never loaded."""
        return 0

    @property
    def shoots(self) -> list[str]:
        """The kinds of its ammunition."""
        return []


ItemT = TypeVar("ItemT", bound=Trapping)


class LedgerLine(Document):
    text: Name
    amount: int


class Owner(Sheet, Generic[ItemT]):
    left_handed: bool = False
    money: Money = Field(default_factory=Money)
    items: list[ItemT] = []
    # Other gear that one of a creature's kind may carry, each as a list with commas.
    kits: list[Name] = []
    # What is left to spend, and how it came to that.
    experience: Count = 0
    ledger: list[LedgerLine] = []

    def item(self, key: int | None) -> ItemT | None:
        return next((item for item in self.items if item.id == key), None)
