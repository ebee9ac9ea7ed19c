"""Reads a rule set's rules page."""

from collections.abc import Mapping

from wfrpdesk.core.resources import read_toml
from wfrpdesk.core.scene import Rule
from wfrpdesk.rulesets.common.equipment.prices import PLACES, Stock

Rows = list[list[str]]


def read_rules(file: str, tables: Mapping[str, list[Rows]]) -> list[Rule]:
    return [
        Rule.model_validate({"id": key, "tables": tables.get(key, []), **entry})
        for key, entry in read_toml(file).items()
    ]


def stock_table(stock: Stock) -> Rows:
    return [
        ["Availability", *PLACES.values()],
        *([name.capitalize(), *(f"{n}%" for n in stock[name])] for name in stock),
    ]
