"""Tables read with a die."""

from collections.abc import Sequence
from typing import Protocol, TypeVar


class Row(Protocol):
    @property
    def upto(self) -> int: ...


RowT = TypeVar("RowT", bound=Row)


def row_number(rows: Sequence[Row], result: int) -> int:
    """A result past the end reads the last row."""
    return next((number for number, row in enumerate(rows) if result <= row.upto), len(rows) - 1)


def with_ranges(rows: Sequence[RowT]) -> list[tuple[str, RowT]]:
    starts = [1, *(row.upto + 1 for row in rows)]
    return [
        (f"{start:02d}" + f"–{row.upto:02d}" * (row.upto > start), row)
        for start, row in zip(starts, rows, strict=False)
    ]
