"""The table of a campaign's file that holds its steps of undo. It is made with the first of them."""

import sqlite3
from contextlib import suppress
from typing import NamedTuple

# The kind of a key whose row belongs in this table. Its id is the step's number.
HISTORY = "history"


class Step(NamedTuple):
    """All of a step but its change."""

    number: int
    label: str
    page: str
    undone: bool
    size: int


class StepRow(NamedTuple):
    label: str
    page: str
    undone: bool
    change: bytes


def write(db: sqlite3.Connection, number: int, row: StepRow | None) -> None:
    db.execute(
        "CREATE TABLE IF NOT EXISTS history"
        " (number INTEGER PRIMARY KEY, label TEXT, page TEXT, undone INTEGER, change BLOB)"
    )
    if row is None:
        db.execute("DELETE FROM history WHERE number = ?", (number,))
    else:
        db.execute("INSERT OR REPLACE INTO history VALUES (?, ?, ?, ?, ?)", (number, *row))


def steps(db: sqlite3.Connection) -> list[Step]:
    """The oldest first, whatever has become of them."""
    query = "SELECT number, CAST(label AS BLOB), CAST(page AS BLOB), undone = 1, length(change) FROM history ORDER BY 1"
    with suppress(sqlite3.Error):
        return [
            Step(number, _text(label), _text(page), bool(undone), size or 0)
            for number, label, page, undone, size in db.execute(query)
        ]
    return []


def change_of(db: sqlite3.Connection, number: int) -> bytes:
    row = db.execute("SELECT CAST(change AS BLOB) FROM history WHERE number = ?", (number,)).fetchone()
    return bytes(row[0] or b"") if row else b""


def drop(db: sqlite3.Connection) -> None:
    db.execute("DROP TABLE IF EXISTS history")


def _text(stored: bytes | None) -> str:
    return (stored or b"").decode(errors="replace")
