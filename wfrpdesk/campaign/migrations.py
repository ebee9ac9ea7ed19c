"""The way from each released format of a campaign to the next.

A migration works on stored JSON, never on today's models, and passes over a document that it cannot read.
"""

import json
import sqlite3
from typing import Any

from wfrpdesk.campaign import stamp
from wfrpdesk.core.formats import Format

OWN_SL_NEWS = (
    "Damage now adds the attacker's own SL, as the house rules say. This campaign was adding the margin over the "
    "defender, which made blows too heavy. To go on with that, press F3 and set “SL in damage” to “Net of both rolls”."
)


def _to_format_2(db: sqlite3.Connection) -> None:
    known = stamp.read(db)
    # The stamp's table is put first, so that a file which has lost its end still says whose it is.
    db.executescript(
        """
        ALTER TABLE documents RENAME TO old;
        CREATE TABLE stamp (campaign TEXT, change TEXT);
        CREATE TABLE documents (kind TEXT, id TEXT, body TEXT NOT NULL, PRIMARY KEY (kind, id));
        INSERT OR IGNORE INTO documents SELECT kind, id, body FROM old;
        DROP TABLE old;
        VACUUM;
        """
    )
    stamp.write(db, known)
    settings = _document(db, "campaign", "settings")
    if settings.get("damage_levels") == "net":
        _store(db, "campaign", "settings", settings | {"damage_levels": "own"})
        _store(db, "news", "damage", {"id": "damage", "text": OWN_SL_NEWS})


def _document(db: sqlite3.Connection, kind: str, key: str) -> dict[str, Any]:
    row = db.execute("SELECT CAST(body AS BLOB) FROM documents WHERE kind = ? AND id = ?", (kind, key)).fetchone()
    try:
        document = json.loads(row[0]) if row else None
    except (ValueError, RecursionError):
        return {}
    return document if isinstance(document, dict) else {}


def _store(db: sqlite3.Connection, kind: str, key: str, document: dict[str, Any]) -> None:
    db.execute("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", (kind, key, json.dumps(document)))


FORMAT = Format[sqlite3.Connection]([_to_format_2])
