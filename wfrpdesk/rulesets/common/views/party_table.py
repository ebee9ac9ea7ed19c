"""The party table's columns for money and ammunition."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from wfrpdesk.core.documents import MOST
from wfrpdesk.core.preparation import PartyColumn, TextColumn
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.equipment.catalogue import Catalogue
from wfrpdesk.rulesets.common.library import advances
from wfrpdesk.rulesets.common.model.money import HOW_TO_TYPE
from wfrpdesk.rulesets.common.model.trappings import Owner


def count(title: str, field: str, most: int = MOST, write: Callable[[Any, int], object] | None = None) -> PartyColumn:
    return PartyColumn(
        title,
        lambda sheet: int(getattr(sheet, field)),
        write or (lambda sheet, value: setattr(sheet, field, value)),
        lambda _: most,
    )


def type_in_purse(sheet: Owner[Any], text: str) -> None:
    sheet.money = sheet.money.after(text)


def _left(kind: str, sheet: Owner[Any]) -> int | None:
    return gear.stock(sheet, kind)


def _restock(kind: str, catalogue: Catalogue[Any], sheet: Owner[Any], value: int) -> None:
    more = value - (gear.stock(sheet, kind) or 0)
    if more < 0:
        gear.use_up(sheet, kind, -more)
        return
    stack = next((item for item in sheet.items if item.kind == kind and gear.is_carried(sheet, item)), None)
    if stack:
        stack.quantity += more
    else:
        gear.add(sheet, catalogue.make(kind)).quantity = more


def belongings(party: Sequence[Owner[Any]], catalogue: Catalogue[Any]) -> list[PartyColumn | TextColumn]:
    """XP, money, and each kind of ammunition that someone carries or could shoot."""
    kinds: dict[str, None] = {}
    for sheet in party:
        for item in sheet.items:
            carried = [kind for kind in item.shoots if gear.stock(sheet, kind) is not None]
            kinds |= dict.fromkeys(carried or item.shoots[:1])
    return [
        count("XP", "experience", write=advances.set_experience),
        TextColumn("Purse", lambda sheet: str(sheet.money), type_in_purse, HOW_TO_TYPE),
        *(
            PartyColumn(kind, partial(_left, kind), partial(_restock, kind, catalogue), lambda _: MOST)
            for kind in kinds
        ),
    ]
