"""What a rule set says about buying and selling."""

from collections.abc import Callable
from typing import Any, NamedTuple

from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.equipment.catalogue import Catalogue
from wfrpdesk.rulesets.common.equipment.prices import Stock

# Rolls, and gives the per cent by which the price moves in the haggler's favour.
Haggling = Callable[[Table], int]


class Market(NamedTuple):
    rule: str
    stock: Stock
    catalogue: Callable[[Library], Catalogue[Any]]
    # How good a fighter is at it; and what declares their test.
    haggling_skill: Callable[[Any], int]
    haggle: Callable[[Any, Form], Haggling]
    # The most that it can move a price.
    best_percent: int
