"""The trappings table."""

import re

from wfrpdesk.core import typed
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import link, phrase, strong
from wfrpdesk.rulesets.common import gear
from wfrpdesk.rulesets.common.trappings import MOST
from wfrpdesk.rulesets.first import encumbrance
from wfrpdesk.rulesets.first.catalogue import shipped_catalogue
from wfrpdesk.rulesets.first.character import Character
from wfrpdesk.rulesets.first.items import Item
from wfrpdesk.ui.first.item_edits import add_item, figures, item_of, on_item, removal, rename
from wfrpdesk.ui.grid import Cell, Column, Offer, Row, adding_row

COLUMNS = [
    Column("Trapping"),
    Column("Carried", 16),
    Column("Qty", 6, True),
    Column("Each", 6, True),
    Column("ENC", 7, True),
]


def _add(sheet: Character, text: str) -> None:
    """A leading number is a quantity, unless it is part of a name, as in 2 handed axe."""
    catalogue, name, quantity = shipped_catalogue(), typed.name(text), 1
    if (counted := re.fullmatch(r"([-−]?\d+) (?:[x×] )?(.+)", name)) and not catalogue.find(name):
        quantity, name = typed.number(counted[1], "The quantity", 0, MOST), counted[2]
    item = catalogue.make(name)
    _set_quantity(sheet, item, str(quantity))
    add_item(sheet, item)


def _move(sheet: Character, item: Item, place: str) -> None:
    if place.isdigit():
        gear.pack(sheet, item, item_of(sheet, int(place)))
    elif place != "hand":
        {"carried": gear.stow, "worn": gear.wear, "dropped": gear.drop}[place](item)


def _set_quantity(sheet: Character, item: Item, text: str) -> None:
    item.quantity = typed.number(text, "The quantity", 0, MOST)
    if item.quantity > 1 and item.missile and item.missile.load_rounds:
        raise Refusal(f"Each {item.name} is loaded on its own, so add them one at a time.")


def _set_weight(sheet: Character, item: Item, text: str) -> None:
    item.enc = typed.number(text, "ENC", 0, MOST)


def _place_cell(sheet: Character, item: Item, containers: list[Item]) -> Cell:
    text = gear.where(sheet, item)
    choices = ({"hand": text} if item.hand else {}) | {"carried": "Carried"}
    choices |= {"worn": "Worn"} if item.armour or item.clothing else {}
    choices |= {str(each.id): f"In {each.name}" for each in containers if each is not item}
    value = "hand" if item.hand else item.place if item.inside is None else str(item.inside)
    why = phrase("Armour protects only when worn. What is dropped {}.", link("weighs nothing", encumbrance.RULE))
    return Cell(
        text,
        why,
        edit=on_item(item, _move),
        change=f"move {item.name}",
        value=value,
        choices=choices | {"dropped": "Dropped"},
    )


def _weight_cell(sheet: Character, item: Item) -> Cell:
    title = strong(f"{item.name}:")
    if not gear.is_carried(sheet, item):
        return Cell(
            "–", phrase("{} on the ground, so it {}.", title, link("is not counted", encumbrance.RULE)), "muted"
        )
    if item.clothing and item.place == "worn":
        return Cell("0", phrase("{} clothes {} while worn.", title, link("weigh nothing", encumbrance.RULE)))
    figure = Figure.of("ENC", item.enc, encumbrance.RULE)
    figure = figure if item.quantity == 1 else figure.times(item.quantity)
    return Cell(str(figure.value), phrase("{} {}", title, figure))


def _aside(sheet: Character, item: Item) -> str:
    if item.broken:
        return "broken"
    if item.capacity:
        return f"{encumbrance.weight_inside(sheet, item)} of {item.capacity}"
    return "" if item.enc or shipped_catalogue().find(item.kind) else "no ENC entered"


def _row(sheet: Character, item: Item, depth: int, containers: list[Item]) -> Row:
    aside = _aside(sheet, item)
    ink = "ink" if gear.is_carried(sheet, item) else "muted"
    about = phrase("{}{}", strong(item.name), f": holds {aside} ENC." if item.capacity and not item.broken else "")
    cells = [
        Cell(
            item.name, about, ink, indent=depth, aside=aside, edit=on_item(item, rename), change=f"rename {item.name}"
        ),
        _place_cell(sheet, item, containers),
        Cell(str(item.quantity), about, ink, edit=on_item(item, _set_quantity), change=f"quantity of {item.name}"),
        Cell(str(item.enc), about, "muted", edit=on_item(item, _set_weight), change=f"ENC of {item.name}"),
        _weight_cell(sheet, item),
    ]
    verb, move = ("Pick up", gear.stow) if item.place == "dropped" else ("Drop", gear.drop)
    toggle = Offer(verb, lambda copy: move(item_of(copy, item.id)), change=f"{verb.lower()} {item.name}")
    return Row(item.id, cells, [toggle, figures(item)], removal(item))


def trapping_rows(sheet: Character) -> list[Row]:
    containers = [item for item in sheet.items if item.capacity]
    rows = [_row(sheet, item, depth, containers) for item, depth in gear.in_order(sheet) if not item.natural]
    hint = "Type any name, with a quantity if you like: “20 arrows”. Armour is put on at once."
    names = sorted(item.name for item in shipped_catalogue().items if not item.natural)
    return [*rows, adding_row("trapping or armour", len(COLUMNS), _add, hint, names)]
