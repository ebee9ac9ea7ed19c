"""The trappings table."""

import re
from functools import partial
from typing import Any

from wfrpdesk.core import typed
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import link, phrase, strong
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.trappings import MOST, Owner, Trapping
from wfrpdesk.ui.belongings.item_adapter import Kit, item_of, on_item, removal, rename
from wfrpdesk.ui.widgets.grid import Cell, Column, Offer, Row, adding_row


def columns(kit: Kit) -> list[Column]:
    figures = Column("Qty", 6, True), Column("Each", 6, True), Column(kit.unit, 7, True)
    return [Column("Trapping"), Column("Carried", 16), *figures]


def _add(kit: Kit, sheet: Owner[Any], text: str) -> None:
    """A leading number is a quantity, unless it is part of a name, as in 2 handed axe."""
    catalogue, name, quantity = kit.catalogue, typed.name(text), 1
    if (counted := re.fullmatch(r"([-−]?\d+) (?:[x×] )?(.+)", name)) and not catalogue.find(name):
        quantity, name = typed.number(counted[1], "The quantity", 0, MOST), counted[2]
    item = catalogue.make(name)
    _set_quantity(sheet, item, str(quantity))
    kit.add(sheet, item)


def _move(sheet: Owner[Any], item: Trapping, place: str) -> None:
    if place.isdigit():
        gear.pack(sheet, item, item_of(sheet, int(place)))
    elif place != "hand":
        {"carried": gear.stow, "worn": gear.wear, "dropped": gear.drop}[place](item)


def _set_quantity(sheet: Owner[Any], item: Trapping, text: str) -> None:
    item.quantity = typed.number(text, "The quantity", 0, MOST)
    if item.quantity > 1 and item.shots:
        raise Refusal(f"Each {item.name} is loaded on its own, so add them one at a time.")


def _set_weight(unit: str, sheet: Owner[Any], item: Trapping, text: str) -> None:
    item.enc = typed.number(text, unit, 0, MOST)


def _place_cell(kit: Kit, sheet: Owner[Any], item: Trapping, containers: list[Trapping]) -> Cell:
    text = gear.where(sheet, item)
    choices = ({"hand": text} if item.hand else {}) | {"carried": "Carried"}
    choices |= {"worn": "Worn"} if item.wearable else {}
    choices |= {str(each.id): f"In {each.name}" for each in containers if each is not item}
    value = "hand" if item.hand else item.place if item.inside is None else str(item.inside)
    return Cell(
        text,
        kit.about_place(sheet, item),
        edit=on_item(item, _move),
        change=f"move {item.name}",
        value=value,
        choices=choices | {"dropped": "Dropped"},
    )


def _aside(kit: Kit, sheet: Owner[Any], item: Trapping) -> str:
    if item.broken:
        return "broken"
    if item.capacity:
        return f"{kit.weight_inside(sheet, item)} of {item.capacity}"
    return "" if item.enc or kit.catalogue.find(item.kind) else f"no {kit.unit} entered"


def _row(kit: Kit, sheet: Owner[Any], item: Trapping, depth: int, containers: list[Trapping]) -> Row:
    aside = _aside(kit, sheet, item)
    ink = "ink" if gear.is_carried(sheet, item) else "muted"
    about = phrase(
        "{}{}", strong(item.name), f": holds {aside} {kit.unit}." if item.capacity and not item.broken else ""
    )
    dropped = phrase("{} on the ground, so it {}.", strong(f"{item.name}:"), link("is not counted", kit.rule))
    cells = [
        Cell(
            item.name, about, ink, indent=depth, aside=aside, edit=on_item(item, rename), change=f"rename {item.name}"
        ),
        _place_cell(kit, sheet, item, containers),
        Cell(str(item.quantity), about, ink, edit=on_item(item, _set_quantity), change=f"quantity of {item.name}"),
        Cell(
            str(item.enc),
            about,
            "muted",
            edit=on_item(item, partial(_set_weight, kit.unit)),
            change=f"{kit.unit} of {item.name}",
        ),
        kit.weight_cell(sheet, item) if gear.is_carried(sheet, item) else Cell("–", dropped, "muted"),
    ]
    verb, move = ("Pick up", gear.stow) if item.place == "dropped" else ("Drop", gear.drop)
    toggle = Offer(verb, lambda copy: move(item_of(copy, item.id)), change=f"{verb.lower()} {item.name}")
    return Row(item.id, cells, [toggle, kit.figures(item)], removal(item))


def trapping_rows(kit: Kit, sheet: Owner[Any]) -> list[Row]:
    containers = [item for item in sheet.items if item.capacity]
    rows = [_row(kit, sheet, item, depth, containers) for item, depth in gear.in_order(sheet) if not item.natural]
    hint = "Type any name, with a quantity if you like: “20 arrows”. Armour is put on at once."
    names = sorted(item.name for item in kit.catalogue.items if not item.natural)
    return [*rows, adding_row("trapping or armour", len(columns(kit)), partial(_add, kit), hint, names)]
