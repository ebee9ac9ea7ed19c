"""The campaign file: one SQLite database of JSON documents, with one writer."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.files import CAMPAIGN_MARK

APPLICATION_ID = int.from_bytes(b"WFRP", "big")
SUFFIX = ".wfrp"
# Where SQLite's header counts the file's transactions and pages.
_COUNTERS = slice(24, 32)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "it, or its folder, is read-only",
    sqlite3.SQLITE_CANTOPEN: "its folder cannot be written to",
    sqlite3.SQLITE_IOERR: "the disk is full, failing or unplugged",
    sqlite3.SQLITE_BUSY: "another program is using it",
}


class InUse(Refusal):
    pass


@contextmanager
def explained(trouble: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, error)
        raise Refusal(f"{trouble}: {cause}.") from error
    except OSError as error:
        raise Refusal(f"{trouble}: {error.strerror}.") from error


def write_new(path: Path, db: sqlite3.Connection) -> None:
    """Make a whole new file or none. Never overwrites."""
    with explained(f"{path} could not be created"):
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".new-campaign-")
        os.close(handle)
        draft = Path(name)
        try:
            with closing(sqlite3.connect(draft)) as copy:
                db.backup(copy)
            path.touch(exist_ok=False)
            with suppress(OSError):  # not every file system has permissions
                draft.chmod(path.stat().st_mode)
            draft.replace(path)
        except FileExistsError:
            raise Refusal(f"{path} already exists. Choose another name.") from None
        finally:
            draft.unlink(missing_ok=True)


class CampaignFile:
    """It is open only while it is read or written, so a drive that was unplugged can simply be put back."""

    def __init__(self, path: Path) -> None:
        self.path, self._real = path, path.resolve()
        self._lock_path = self._real.with_name(f"{self._real.name}.lock")
        self._lock: sqlite3.Connection | None = None
        self._counters = b""

    def read_into(self, memory: sqlite3.Connection) -> None:
        self._header()
        with explained(f"{self.path} is damaged"), self._connect() as db:
            if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise Refusal(f"{self.path} is another program's database, not a wfrpdesk campaign.")
            self._counters = self._header()[_COUNTERS]
            db.backup(memory)
            if memory.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise Refusal(f"{self.path} is damaged: part of it cannot be read.")

    def write(self, change: Callable[[sqlite3.Connection], object]) -> None:
        self._header()
        self.lock()
        with explained(f"{self.path} could not be saved"), self._connect() as db:
            # Any reading rolls back a write that was cut short.
            db.execute("PRAGMA user_version").fetchone()
            if self._header()[_COUNTERS] != self._counters:
                raise Refusal(f"{self.path} has been changed or replaced from outside this window.")
            change(db)
            self._counters = self._header()[_COUNTERS]

    def lock(self) -> None:
        """An open transaction on a file beside the campaign: the system releases it if we crash."""
        if self._lock and self._lock_path.exists():
            return
        self.unlock()
        with explained(f"{self.path} cannot be saved to"):
            lock = sqlite3.connect(self._lock_path, timeout=0, isolation_level=None)
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                lock.close()
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise InUse(f"{self.path} is open in another window. Close it there first.") from None
                raise
        self._lock = lock

    def unlock(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None
            with suppress(OSError):
                self._lock_path.unlink()

    def _connect(self) -> closing[sqlite3.Connection]:
        # Even a reader opens for writing where it may, so that SQLite can roll back after a crash.
        return closing(sqlite3.connect(f"{self._real.as_uri()}?mode=rw", uri=True, isolation_level=None))

    def _header(self) -> bytes:
        path = self.path
        try:
            if self._real.is_dir():
                raise Refusal(f"{path} is a folder, not a campaign.")
            with self._real.open("rb") as file:
                header = file.read(_COUNTERS.stop)
        except FileNotFoundError:
            raise Refusal(
                f"{path} does not exist. It may have been moved, or be on a drive that is unplugged."
            ) from None
        except OSError as error:
            raise Refusal(f"{path} could not be read: {error.strerror}.") from error
        if not header:
            raise Refusal(f"{path} is an empty file, not a campaign.")
        if not header.startswith(CAMPAIGN_MARK):
            raise Refusal(f"{path} is not a wfrpdesk campaign.")
        return header
