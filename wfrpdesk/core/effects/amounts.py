"""Reads an amount, such as "10*rank" or "20+TB". Nothing is ever evaluated as code."""

import re
from functools import lru_cache
from math import prod
from typing import NamedTuple

from wfrpdesk.core.errors import Refusal

_FACTOR = r"(?:[0-9]{1,4}|[A-Za-z][A-Za-z_.]*)"
_PRODUCT = rf"{_FACTOR}(?:\*{_FACTOR}){{0,2}}"
_DICE = re.compile(r"(?<![A-Za-z])d(?:[0-9]|%)", re.IGNORECASE)


class Product(NamedTuple):
    number: int
    names: tuple[str, ...]


def is_dice(amount: int | str) -> bool:
    return isinstance(amount, str) and _DICE.search(amount) is not None


@lru_cache(maxsize=1024)
def products(amount: int | str) -> tuple[Product, ...]:
    """They are to be added up."""
    compact = re.sub(r" *([-+*]) *", r"\1", str(amount).replace("−", "-").replace("×", "*").strip())
    if not re.fullmatch(rf"[+-]?{_PRODUCT}(?:[+-]{_PRODUCT})*", compact):
        raise Refusal(f"“{amount}” is no amount. Write a number, or a product such as 10*rank.")
    found = []
    for sign, product in re.findall(rf"([+-]?)({_PRODUCT})", compact):
        factors = product.split("*")
        number = prod(int(each) for each in factors if each.isdigit())
        found.append(Product(-number if sign == "-" else number, tuple(e for e in factors if not e.isdigit())))
    return tuple(found)
