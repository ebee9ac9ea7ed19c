"""The tables of the Advances tab: what XP can buy, and where it has gone."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import Any

from wfrpdesk.core import typed
from wfrpdesk.core.documents import MOST
from wfrpdesk.core.library import Library
from wfrpdesk.core.phrase import harm, phrase, signed, strong
from wfrpdesk.rulesets.common.library import advances
from wfrpdesk.rulesets.common.library.advance_search import buy_or_take_back
from wfrpdesk.rulesets.common.library.advances import CAREER, MOST_AT_ONCE, SPELL, Advance, Advancing
from wfrpdesk.rulesets.common.model.trappings import Owner
from wfrpdesk.ui.widgets.grid import Cell, Column, Offer, Row

COLUMNS = [
    Column("Advance"),
    Column("Now", 13, True),
    Column("Next", 8, True),
    Column("Buy", 5, True),
    Column("Bought", 8, True),
    Column("", 4, True),
]
BUY = 3
LEDGER_COLUMNS = [Column("Date", 13), Column("Reason"), Column("XP", 7, True), Column("Left", 6, True)]


class AdvanceRows:
    def __init__(self, sheet: Owner[Any], library: Library, rules: Advancing) -> None:
        self._sheet, self._library, self._rules = sheet, library, rules
        self._bought = advances.times_bought(sheet)

    def _buy(self, key: str, number: int, sheet: Owner[Any]) -> None:
        buy_or_take_back(sheet, self._library, self._rules, key, number)

    def _type_number(self, key: str, sheet: Owner[Any], text: str) -> None:
        self._buy(key, typed.number(text.strip() or "0", "The number", -MOST_AT_ONCE, MOST_AT_ONCE), sheet)

    def _type_price(self, key: str, sheet: Owner[Any], text: str) -> None:
        advances.buy(sheet, self._library, self._rules, key, price=typed.number(text, "The price", 0, MOST))

    def _name_one(self, advance: Advance, sheet: Owner[Any], text: str) -> None:
        name = f"{typed.name(text)} ({advance.name})" if advance.needs_name else text
        self._buy(f"{advance.kind}:{name}", 1, sheet)

    def row(self, advance: Advance) -> Row:
        key, name, cost = advance.key, advance.name, advance.cost.value
        short = f"{self._sheet.name} has {self._sheet.experience} XP." if cost > self._sheet.experience else ""
        open_ended, bought = bool(advance.choices or advance.needs_name), self._bought.get(key, 0)
        trouble = "" if open_ended else advance.refusal or advance.objection or short
        why = phrase("{} {}. {}", strong(f"{name}:"), advance.cost, harm(trouble) if trouble else advance.about)
        outside = (
            "new career"
            if advance.kind == CAREER
            else ""
            if advance.in_career or advance.objection
            else "outside the career"
        )
        title = f"New spell or prayer ({name})" if advance.kind == SPELL and advance.needs_name else name
        first = Cell(title, why, "ink" if advance.in_career else "muted", advance.in_career)
        first.aside = " · ".join(filter(None, [outside, advance.about or advance.kind]))
        if open_ended:
            first.edit, first.change, first.value = partial(self._name_one, advance), "buy {}", ""
            if advance.needs_name:
                first.completions = advance.choices
            else:
                first.choices = {each: each for each in advance.choices}
        buy, back = Cell(why=why), Cell(why=why)
        price = Cell("–" if advance.refusal and not open_ended else f"{cost} XP", why, "muted" if trouble else "ink")
        if not advance.refusal:
            buy = Cell("+", why, "faint" if trouble else "accent_text", True, value="", change=f"advances in {name}")
            buy.edit = partial(self._type_number, key)
            buy.press = Offer("Buy one", partial(self._buy, key, 1), change=f"buy {name}")
            price.edit, price.value, price.change = partial(self._type_price, key), "", f"buy {name} for {{}} XP"
        if bought:
            back = Cell("−", why, "accent_text", True)
            back.press = Offer("Take one back", partial(self._buy, key, -1), change=f"take back {name}")
        offers = [buy.press] if buy.press and not trouble else []
        if trouble and not advance.refusal:
            anyway = partial(self._type_price, key, text=str(cost))
            offers.append(Offer("Buy it anyway", anyway, change=f"buy {name}"))
        cells = [first, Cell(advance.now, why), price, buy, Cell(str(bought or ""), why), back]
        return Row(key, cells, offers, back.press)


def _day(stamp: str | None) -> str:
    try:
        day = date.fromisoformat(stamp or "")
    except ValueError:
        return stamp or ""
    return f"{day.day} {day:%b %Y}"


def ledger_rows(sheet: Owner[Any]) -> Sequence[Row]:
    """The latest first."""
    lines, rows, left = advances.lines(sheet), [], sheet.experience
    for number, line in reversed(list(enumerate(lines))):
        text = line.text + (f" × {len(line.purchases)}" if line.purchases[1:] else "")
        why = phrase("{} {} XP, leaving {}.", strong(f"{text}:"), signed(line.amount), left)
        cells = Cell(_day(line.date), why, "muted"), Cell(text, why), Cell(signed(line.amount), why)
        rows.append(Row(number, [*cells, Cell(str(left), why, "muted")]))
        left -= line.amount
    return rows or [Row("none", [Cell(), Cell("Nothing yet", ink="muted"), Cell(), Cell()])]
