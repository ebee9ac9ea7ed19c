"""What a thing costs, and how hard it is to come by."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from wfrpdesk.core.documents import MOST
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.rulesets.common.equipment.catalogue import Catalogue
from wfrpdesk.rulesets.common.model.money import read_money, sum_text
from wfrpdesk.rulesets.common.model.trappings import Trapping

PLACES = {"village": "A village", "town": "A town", "city": "A city"}
MOST_STEPS = 10
# For each availability, the commonest first, the chance that each of the places has it.
Stock = Mapping[str, tuple[int, int, int]]


def _steps(item: Trapping, catalogue: Catalogue[Any]) -> int:
    """The list price is for whatever qualities the entry itself has."""
    entry = catalogue.find(item.kind)
    return max(-MOST_STEPS, min(MOST_STEPS, item.craftsmanship - (entry.craftsmanship if entry else 0)))


class Price(NamedTuple):
    pennies: int
    working: str


def price_of(item: Trapping, catalogue: Catalogue[Any], quantity: int | None = None) -> Price | None:
    """Of so many, or of the whole stack. One that was stored before prices were goes by its entry."""
    priced = item if item.price is not None else catalogue.find(item.kind)
    if priced is None or priced.price is None:
        return None
    number, steps = item.quantity if quantity is None else quantity, _steps(item, catalogue)
    pennies = -(-priced.price * number * 2 ** max(0, steps) // (priced.per * 2 ** max(0, -steps)))
    working = sum_text(priced.price) + (f" for {priced.per}" if priced.per > 1 else " each" if number != 1 else "")
    if steps:
        working += f", × {2**steps} for its qualities" if steps > 0 else f", ÷ {2**-steps} for its flaws"
    return Price(pennies, working)


def availability_of(item: Trapping, catalogue: Catalogue[Any], stock: Stock, commoner: int = 0) -> str:
    entry, ladder = catalogue.find(item.kind), list(stock)
    listed = item.availability or (entry.availability if entry else "")
    place = (ladder.index(listed) if listed in ladder else 0) + _steps(item, catalogue) - commoner
    return ladder[max(0, min(len(ladder) - 1, place))]


def chance_of(availability: str, place: str, stock: Stock) -> int:
    return stock[availability][list(PLACES).index(place)]


def describe(item: Trapping, form: Form, stock: Stock, *, brief: bool = False) -> None:
    """`brief` is for one copy, whose price alone may differ."""
    text = form.text("price", "Price", "" if item.price is None else sum_text(item.price))
    item.price = read_money(text).value if text else None
    if (item.price or 0) > MOST:
        raise Refusal(f"A price can be {sum_text(MOST)} at most.")
    if not brief:
        item.per = form.number("per", "For so many", item.per, 1, 999)
        options = {"": "Not known"} | {each: each.capitalize() for each in stock}
        item.availability = form.one_of("availability", "Availability", options, item.availability)
    item.about = form.text("about", "Reminder", item.about, rare=brief)
