"""What a rule set tells the shared tables about its items, and the edits that all items take."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from wfrpdesk.core import typed
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import Phrase, phrase, strong
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.equipment.catalogue import Catalogue
from wfrpdesk.rulesets.common.model.trappings import ItemT, Owner, Trapping
from wfrpdesk.ui.widgets.grid import Cell, Offer, Row, adding_row


@dataclass(frozen=True)
class ItemAdapter:
    catalogue: Catalogue[Any]
    # What weight is counted in, and the rule for it.
    unit: str
    rule: str
    # Each takes a sheet and one of its items.
    add: Callable[[Any, Any], object]
    fields: Callable[[Any, Any, Form], None]
    weight_cell: Callable[[Any, Any], Cell]
    weight_inside: Callable[[Any, Any], int]
    about_place: Callable[[Any, Any], Phrase]

    def figures(self, item: Trapping) -> Offer:
        def describe(sheet: Owner[Any], form: Form) -> None:
            edited = item_of(sheet, item.id)
            edited.name = typed.name(form.text("name", "Name", edited.name))
            hands = edited.hands
            self.fields(sheet, edited, form)
            if edited.hand and edited.hands != hands:
                gear.take_up(sheet, edited)
            if not edited.capacity and gear.contents(sheet, edited):
                raise Refusal(f"Empty {edited.name} first.")

        return Offer("Edit figures", form=describe)

    def adding_weapons(self, columns: int, hint: str) -> Row:
        names = sorted(item.name for item in self.catalogue.items if item.wielded)
        return adding_row("weapon", columns, partial(self._add_weapon, names), hint, names)

    def _add_weapon(self, known: list[str], sheet: Owner[Any], text: str) -> None:
        """A whole name, or enough of one: a beginning counts before a middle."""
        catalogue, key = self.catalogue, typed.folded(typed.name(text))
        exact = catalogue.find(text)
        names = [exact.name] if exact else [name for name in known if key and key in typed.folded(name)]
        names = [name for name in names if typed.folded(name).startswith(key)] or names
        if not names:
            raise Refusal(
                f"No weapon is called “{typed.line(text)[:40]}”. Add the nearest, then rename it and edit its figures."
            )
        if not all(name.startswith(names[0]) for name in names):
            more = " and more" if len(names) > 5 else ""
            raise Refusal(f"That could be {', '.join(names[:5])}{more}. Pick one from the list.")
        self.add(sheet, catalogue.make(names[0]))


def item_of(sheet: Owner[ItemT], key: int) -> ItemT:
    item = sheet.item(key)
    if item is None:
        raise Refusal("That trapping is no longer there.")
    return item


def on_item(item: Trapping, alter: Callable[[Any, Any, str], object]) -> Callable[[Any, str], object]:
    """An edit is made on a copy of the sheet, in which the item has to be found again."""
    return lambda sheet, text: alter(sheet, item_of(sheet, item.id), text)


def rename(sheet: Owner[ItemT], item: ItemT, text: str) -> None:
    item.name = typed.name(text)


def removal(item: Trapping) -> Offer:
    return Offer("Remove", lambda sheet: gear.remove(sheet, item_of(sheet, item.id)), change=f"remove {item.name}")


def _hold(sheet: Owner[ItemT], item: ItemT, hand: str) -> None:
    if hand:
        gear.take_up(sheet, item, "off" if hand == "off" else "main")
    else:
        gear.stow(item)


def hand_cell(sheet: Owner[ItemT], item: ItemT) -> Cell:
    if item.natural:
        return Cell()
    hands = dict.fromkeys((gear.hand_for(item, "main"), gear.hand_for(item, "off")))
    choices = {"": "Not in hand"} | {str(hand): gear.hand_name(sheet, hand) for hand in hands}
    why = phrase("{} {}", strong(f"{item.name}:"), gear.where(sheet, item).lower() + ".")
    text = gear.hand_name(sheet, item.hand) or "–"
    return Cell(text, why, edit=on_item(item, _hold), change=f"hold {item.name}", value=item.hand, choices=choices)
