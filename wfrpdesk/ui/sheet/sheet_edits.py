"""Edits that the sheets of every rule set share."""

import re
from collections.abc import Sequence
from typing import Any

from wfrpdesk.core import typed
from wfrpdesk.core.documents import DICE, Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.ui.widgets.grid import Offer


def removal(field: str, number: int, name: str) -> Offer:
    """Of one entry in a list."""
    return Offer("Remove", lambda sheet: getattr(sheet, field).pop(number), change=f"remove {name}")


def set_text(field: str, number: int, part: str, sheet: Any, text: str) -> None:
    setattr(getattr(sheet, field)[number], part, typed.name(text) if part == "name" else typed.line(text))


def along_the_row(stats: Sequence[str], first: str, text: str, empty: str, most: int) -> dict[str, int]:
    """Several numbers fill the cells to the right as well. No text at all is read as `empty`."""
    stats, words = stats[stats.index(first) :], re.sub(r"[,;|]", " ", text).split() or [empty]
    if len(words) > len(stats):
        raise Refusal(f"That is {len(words)} numbers, and from {first} there is room for {len(stats)}.")
    pairs = zip(stats, words, strict=False)
    return {stat: typed.number("0" if word in ("-", "–") else word, stat, 0, most) for stat, word in pairs}


def role_field(sheet: Sheet, form: Form, npc_defence: str) -> bool:
    """Says whether the role has changed. Players roll their own dice, and are asked how they defend."""
    role = form.pick("role", "Played by", {"party": "A player", "npc": "The GM"}, sheet.role)
    if role == sheet.role:
        return False
    sheet.role = "party" if role == "party" else "npc"
    sheet.real_dice, sheet.defence = sheet.party, "ask" if sheet.party else npc_defence
    return True


def dice_field(sheet: Sheet, form: Form) -> None:
    sheet.real_dice = form.pick("dice", "Dice", DICE, "real" if sheet.real_dice else "app") == "real"


def kept_on_an_animal(form: Form, *, now: bool) -> bool:
    options = {"store": "In a store, with no limit", "animal": "On a pack animal"}
    return form.pick("kept", "Kept", options, "animal" if now else "store") == "animal"
