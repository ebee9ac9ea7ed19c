"""A campaign's documents. All are held in memory too, so that losing the disk loses nothing."""

import os
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from wfrpdesk.campaign import backups
from wfrpdesk.campaign.disk import APPLICATION_ID, CampaignFile, InUse, explained, write_new
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.formats import Format

FORMAT = Format[sqlite3.Connection]()


class Key(NamedTuple):
    kind: str
    id: str


# None stands for a document that is not there.
Rows = Mapping[Key, str | None]


class Store:
    def __init__(self, path: Path, *, writable: bool, holds_unsaved: bool = False) -> None:
        """With `holds_unsaved`, a change that cannot be saved is kept for later. Without, it is refused."""
        self._file, self._writable, self._holds_unsaved = CampaignFile(path), writable, holds_unsaved
        self._db = sqlite3.connect(":memory:", isolation_level=None)
        self.unsaved: dict[Key, str | None] = {}
        # Why the file cannot be written to, while it cannot.
        self.trouble = ""
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    @property
    def path(self) -> Path:
        return self._file.path

    def _open(self) -> None:
        self._file.read_into(self._db)
        if self._writable:
            self._lock()
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if self._writable and 0 < version < FORMAT.version:
            self.back_up(backups.UPGRADE)
        with explained(f"{self.path} could not be upgraded"):
            if FORMAT.migrate(self.path, self._db, version):
                self._db.execute(f"PRAGMA user_version = {FORMAT.version}")
                if self._writable:
                    self._file.write(self._db.backup)

    def _lock(self) -> None:
        try:
            self._file.lock()
            if not os.access(self.path, os.W_OK):
                raise Refusal(f"{self.path} cannot be saved to: it is read-only.")
        except Refusal as refusal:
            if isinstance(refusal, InUse) or not self._holds_unsaved:
                raise
            self.trouble = str(refusal)

    @staticmethod
    def create(path: Path, rows: Rows) -> None:
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {FORMAT.version}")
            db.execute("CREATE TABLE documents (kind TEXT, id TEXT, body TEXT NOT NULL, PRIMARY KEY (kind, id))")
            _write(db, rows)
            write_new(path, db)

    def read(self, kind: str) -> dict[str, str]:
        with explained(f"{self.path} is damaged"):
            return dict(self._db.execute("SELECT id, body FROM documents WHERE kind = ?", (kind,)))

    def read_range(self, kind: str, first: str, last: str) -> list[str]:
        with explained(f"{self.path} is damaged"):
            query = "SELECT body FROM documents WHERE kind = ? AND id BETWEEN ? AND ? ORDER BY id"
            return [body for (body,) in self._db.execute(query, (kind, first, last))]

    def write(self, rows: Rows) -> None:
        """Whatever is unsaved goes with it, in one transaction."""
        if not self._writable:
            raise Refusal(f"{self.path} could not be saved: it was opened only to be read.")
        due = self.unsaved | dict(rows)
        try:
            self._file.write(partial(_write, rows=due))
            self.unsaved, self.trouble = {}, ""
        except Refusal as refusal:
            if not self._holds_unsaved:
                raise
            self.unsaved, self.trouble = due, str(refusal)
        _write(self._db, rows)

    def save_as(self, path: Path) -> None:
        """Go on in a new file. The old one stays as it was last saved."""
        write_new(path, self._db)
        new = CampaignFile(path)
        with closing(sqlite3.connect(":memory:")) as check:
            new.read_into(check)
        new.lock()
        self._file.unlock()
        self._file, self.unsaved, self.trouble = new, {}, ""

    def back_up(self, reason: str = "") -> None:
        backups.take(self.path, self._db, reason)

    def close(self) -> None:
        self._db.close()
        self._file.unlock()


def _write(db: sqlite3.Connection, rows: Rows) -> None:
    db.execute("BEGIN IMMEDIATE")
    with db:
        for key, body in rows.items():
            if body is None:
                db.execute("DELETE FROM documents WHERE kind = ? AND id = ?", key)
            else:
                db.execute("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", (*key, body))
