"""Tables that the rules roll on, as the library shows and corrects them."""

from collections.abc import Sequence
from typing import Any, TypeVar

from wfrpdesk.core.documents import Document
from wfrpdesk.core.library import TABLES, Library, entry_id
from wfrpdesk.core.random_table import RandomTable, Result
from wfrpdesk.core.typed import folded

RowT = TypeVar("RowT", bound=Document)


def as_table(name: str, rows: Sequence[Any], mechanics: Sequence[str]) -> RandomTable:
    """A row has its text and, unless it takes a single number, the highest that it takes."""
    highs = [getattr(row, "upto", number) for number, row in enumerate(rows, 1)]
    results = [
        Result(low=low + 1, high=high, text=row.text, effect=number)
        for number, (row, low, high) in enumerate(zip(rows, [0, *highs], highs, strict=False), 1)
    ]
    shown = [each or "no effect" for each in mechanics]
    return RandomTable(id=entry_id(TABLES, name), name=name, dice=f"d{highs[-1]}", results=results, mechanics=shown)


def corrected_rows(library: Library, name: str, rows: list[RowT]) -> list[RowT]:
    table: RandomTable | None = library.own(TABLES).get(folded(name))
    if table is None:
        return rows
    model, corrected = type(rows[0]), []
    for result in sorted(table.results, key=lambda each: each.low):
        fields = rows[result.effect - 1].model_dump() if 0 < result.effect <= len(rows) else {"effects": []}
        ranged = "upto" in model.model_fields
        row = model.model_validate(fields | {"text": result.text} | ({"upto": result.high} if ranged else {}))
        corrected += [row] * (1 if ranged else min(result.high, len(rows)) - max(result.low, 1) + 1)
    return corrected if ranged or len(corrected) == len(rows) else rows
