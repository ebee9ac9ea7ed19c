"""The shipped weapons, armour, gear and tables."""

from functools import cache

from wfrpdesk.core.documents import Document
from wfrpdesk.core.resources import read_toml
from wfrpdesk.core.typed import folded
from wfrpdesk.rulesets.first.character import Effect
from wfrpdesk.rulesets.first.items import Item


class Catalogue:
    def __init__(self, *files: str) -> None:
        self.items: list[Item] = []
        self._by_name: dict[str, Item] = {}
        for file in files:
            for name, entry in read_toml(file).items():
                aliases = entry.pop("aliases", [])
                item = Item.model_validate({"name": name, "kind": name, **entry})
                self.items.append(item)
                self._by_name |= {folded(each): item for each in (name, *aliases)}

    def find(self, name: str) -> Item | None:
        key = folded(name)
        return self._by_name.get(key) or self._by_name.get(key.removesuffix("s"))

    def kind_of(self, name: str) -> str:
        entry = self.find(name)
        return entry.kind if entry else name

    def make(self, name: str) -> Item:
        """A new item: the catalogue's, or a plain trapping of that name."""
        entry = self.find(name)
        return entry.model_copy(deep=True) if entry else Item(name=name, kind=name)


class Injury(Document):
    text: str
    effects: list[Effect]


class ChartRow(Document):
    upto: int
    # The injury for each column. A negative number also makes the victim flee.
    injuries: list[int]


class Mishap(Document):
    upto: int
    text: str
    effects: list[Effect] = []
    # Damage that the user takes: to the weapon arm, or as a blast to a random location.
    damage: str = ""
    blast: bool = False


class MishapTable(Document):
    title: str
    rows: list[Mishap]


class Tables(Document):
    chart: list[ChartRow]
    sudden_death: list[int]
    injuries: dict[str, list[Injury]]
    mishaps: dict[str, MishapTable]


@cache
def shipped_catalogue() -> Catalogue:
    return Catalogue("first/weapons.toml", "first/trappings.toml")


@cache
def shipped_tables() -> Tables:
    return Tables.model_validate(read_toml("first/criticals.toml") | {"mishaps": read_toml("first/mishaps.toml")})
