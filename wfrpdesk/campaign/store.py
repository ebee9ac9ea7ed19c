"""The campaign file: one SQLite database of JSON documents."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.files import CAMPAIGN_MARK

APPLICATION_ID = int.from_bytes(b"WFRP", "big")
FORMAT_VERSION = 1
SUFFIX = ".wfrp"


class Key(NamedTuple):
    kind: str
    id: str


# None stands for a document that is not there.
Rows = Mapping[Key, str | None]


class Store:
    def __init__(self, path: Path, *, writable: bool) -> None:
        self.path = path
        self._lock: sqlite3.Connection | None = None
        _check_header(path)
        with self._explained("could not be opened"):
            # Even a reader opens for writing where it may, so that SQLite can roll back after a crash.
            self._db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None)
        try:
            self._check_contents()
            if writable:
                self._take_lock()
            else:
                self._db.execute("PRAGMA query_only = ON")
        except Refusal:
            self.close()
            raise

    @staticmethod
    def create(path: Path, rows: Rows) -> None:
        """Make a whole new file or none. Never overwrites."""
        try:
            handle, name = tempfile.mkstemp(dir=path.parent, prefix=".new-campaign-")
            os.close(handle)
            draft = Path(name)
            try:
                with contextlib.closing(sqlite3.connect(draft, isolation_level=None)) as db:
                    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                    db.execute(
                        "CREATE TABLE documents (kind TEXT, id TEXT, body TEXT NOT NULL, PRIMARY KEY (kind, id))"
                    )
                    _write(db, rows)
                path.touch(exist_ok=False)
                with contextlib.suppress(OSError):  # not every file system has permissions
                    draft.chmod(path.stat().st_mode)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        except FileExistsError:
            raise Refusal(f"{path} already exists. Choose another name.") from None
        except OSError as error:
            raise Refusal(f"{path} could not be created: {error.strerror}.") from error
        except sqlite3.Error as error:
            raise Refusal(f"{path} could not be created: {error}.") from error

    def read(self, kind: str) -> dict[str, str]:
        with self._explained("is damaged"):
            return dict(self._db.execute("SELECT id, body FROM documents WHERE kind = ?", (kind,)))

    def read_range(self, kind: str, first: str, last: str) -> list[str]:
        with self._explained("is damaged"):
            query = "SELECT body FROM documents WHERE kind = ? AND id BETWEEN ? AND ? ORDER BY id"
            return [body for (body,) in self._db.execute(query, (kind, first, last))]

    def write(self, rows: Rows) -> None:
        # SQLite would go on writing to a deleted file, and the work would go with it.
        if not self.path.exists():
            raise Refusal(f"{self.path} is no longer there, so the change was not made. Put the file back to go on.")
        with self._explained("could not be saved, so the change was not made"):
            _write(self._db, rows)

    def close(self) -> None:
        self._db.close()
        if self._lock:
            self._lock.close()
            self._lock = None
            with contextlib.suppress(OSError):
                self._lock_path.unlink()

    @property
    def _lock_path(self) -> Path:
        real = self.path.resolve()
        return real.with_name(f"{real.name}.lock")

    def _check_contents(self) -> None:
        with self._explained("is damaged"):
            if self._db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise Refusal(f"{self.path} is another program's database, not a wfrpdesk campaign.")
            version = self._db.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT_VERSION:
                raise Refusal(f"{self.path} was saved by a newer wfrpdesk (format {version}). Upgrade to open it.")
            if self._db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise Refusal(f"{self.path} is damaged: part of it cannot be read.")

    def _take_lock(self) -> None:
        """An open transaction on a file beside the campaign: the system releases it if we crash."""
        with self._explained("is in a folder that cannot be written to"):
            lock = sqlite3.connect(self._lock_path, timeout=0, isolation_level=None)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Refusal(f"{self.path} is open in another window. Close it there first.") from None
            raise Refusal(f"{self.path} could not be locked with {self._lock_path.name}: {error}.") from error
        self._lock = lock

    @contextlib.contextmanager
    def _explained(self, trouble: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise Refusal(f"{self.path} {trouble}: {error}.") from error


def _check_header(path: Path) -> None:
    try:
        if path.is_dir():
            raise Refusal(f"{path} is a folder, not a campaign.")
        with path.open("rb") as file:
            header = file.read(16)
    except FileNotFoundError:
        raise Refusal(f"{path} does not exist. It may have been moved, or be on a drive that is unplugged.") from None
    except OSError as error:
        raise Refusal(f"{path} could not be read: {error.strerror}.") from error
    if not header:
        raise Refusal(f"{path} is an empty file, not a campaign.")
    if header != CAMPAIGN_MARK:
        raise Refusal(f"{path} is not a wfrpdesk campaign.")


def _write(db: sqlite3.Connection, rows: Rows) -> None:
    db.execute("BEGIN IMMEDIATE")
    with db:
        for key, body in rows.items():
            if body is None:
                db.execute("DELETE FROM documents WHERE kind = ? AND id = ?", key)
            else:
                db.execute("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", (*key, body))
