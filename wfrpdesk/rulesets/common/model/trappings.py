"""What is stored of a thing, and of someone who owns things."""

from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from pydantic import Field, model_validator

from wfrpdesk.core.documents import Document, Name, Sheet
from wfrpdesk.core.patch import Json, difference, patched
from wfrpdesk.core.resources import read_toml, shipped_entry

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
    """In play it holds all its figures. In a file it is `like` a shipped entry, with only what differs from that."""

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
    # The rule set's files of shipped items.
    FILES: ClassVar[tuple[str, ...]] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_entry(cls, stored: Any) -> Any:
        if not (isinstance(stored, dict) and "like" in stored):
            return stored
        changes = dict(stored)
        return patched(shipped_entry(str(changes.pop("like")), _shipped(cls).by_id), changes)

    def stored(self) -> dict[str, Any]:
        shipped, whole = _shipped(type(self)), self.model_dump(mode="json")
        key = shipped.ids.get(self.kind)
        return {"like": key} | difference(shipped.by_id[key], whole) if key else whole

    def following(self, old: Self, new: Self) -> Self:
        """Brought from one version of its entry to the next, with whatever the GM changed on this one kept."""
        was, now, mine = (each.model_dump(mode="json") for each in (old, new, self))
        # A part that the GM has changed cannot be carried over to an entry that no longer has it.
        changes = {
            key: value for key, value in difference(was, mine).items() if not (was.get(key) and now.get(key) is None)
        }
        return self.model_validate(patched(now, changes) | {name: mine[name] for name in self.OWN})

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


class _Shipped(NamedTuple):
    by_id: dict[str, Json]
    # By name.
    ids: dict[str, str]


def read_items(model: type[Trapping]) -> dict[str, Json]:
    """The shipped entries as they are written, by id."""
    return {key: entry for file in model.FILES for key, entry in read_toml(file).items()}


@cache
def _shipped(model: type[Trapping]) -> _Shipped:
    entries = {key: {"kind": entry["name"]} | entry for key, entry in read_items(model).items()}
    for entry in entries.values():
        entry.pop("aliases", None)
    by_id = {key: model.model_validate(entry).model_dump(mode="json") for key, entry in entries.items()}
    return _Shipped(by_id, {entry["name"]: key for key, entry in entries.items()})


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

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude={"items"}) | {"items": [item.stored() for item in self.items]}

    def loose_copy(self, health: object) -> Self:
        """Much quicker than a clone. Only its health, and where its things are, may be changed."""
        return self.model_copy(update={"health": health, "items": [item.model_copy() for item in self.items]})

    def item(self, key: int | None) -> ItemT | None:
        return next((item for item in self.items if item.id == key), None)
