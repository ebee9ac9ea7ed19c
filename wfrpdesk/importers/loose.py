"""Reads other people's JSON, in which any field may be missing, null, or of another type."""

import math
import re
from typing import Any

from wfrpdesk.core import typed


def at(data: object, *path: str) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def value_at(data: object, *path: str) -> Any:
    """A field is either the value, or an object that holds it."""
    found = at(data, *path)
    return found.get("value") if isinstance(found, dict) else found


def text_at(data: object, *path: str) -> str:
    found = value_at(data, *path)
    return typed.line(str(found)[: typed.LONGEST_NAME]) if type(found) in (str, int, float) else ""


def kind_of(document: object) -> str:
    return typed.folded(text_at(document, "type"))


def number_at(data: object, *path: str, low: int = 0, high: int = 999) -> int | None:
    found = value_at(data, *path)
    if isinstance(found, str) and re.fullmatch(r" *[+-]?[0-9]{1,18}(?:[.,][0-9]{1,18})? *", found):
        found = float(found.replace(",", "."))
    if type(found) is int or (type(found) is float and math.isfinite(found)):
        return max(low, min(high, round(found)))
    return None


def flag_at(data: object, *path: str) -> bool:
    found = value_at(data, *path)
    return found.strip().lower() == "true" if isinstance(found, str) else found in (True, 1)


def list_at(data: object, *path: str) -> list[Any]:
    found = value_at(data, *path)
    return found if isinstance(found, list) else []


def system_of(document: object) -> dict[str, Any]:
    """Foundry's root is `system`, and was `data`."""
    return next((root for key in ("system", "data") if isinstance(root := at(document, key), dict) and root), {})
