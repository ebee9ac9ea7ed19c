"""A folder of dated copies of one file, thinned as they age."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from wfrpdesk.campaign.disk import explained

OPENED, TIMED, CLOSED, CHANGED, OUT_OF_REACH = "opened", "half-hourly", "closed", "changed", "file out of reach"
# These are never thinned out.
UPGRADE, UNSAVED = "before an upgrade", "unsaved work"
LATEST, DAYS, WEEKS = 6, 7, 5
_TIME = "%Y-%m-%d %H.%M.%S"
_DAMAGED = "partly damaged"


class Backup(NamedTuple):
    """All of this is in the file's name."""

    made: datetime
    reason: str
    path: Path
    damaged: bool = False

    @property
    def about(self) -> str:
        return f"{self.reason}, {_DAMAGED}" if self.damaged else self.reason


def backups_in(folder: Path, suffix: str) -> list[Backup]:
    """The newest first."""
    found = []
    with suppress(OSError):
        for path in folder.glob(f"*{suffix}"):
            time, *marks = path.stem.split(", ")
            with suppress(ValueError):
                reason = marks[0] if marks else "routine"
                found.append(Backup(datetime.strptime(time, _TIME), reason, path, _DAMAGED in marks))
    return sorted(found, reverse=True)


def next_backup(folder: Path, suffix: str, reason: str, *, damaged: bool = False) -> Backup:
    """A name for one that is about to be made. The folder is made if need be."""
    with explained(f"No backup could be made in {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
    now = datetime.now().replace(microsecond=0)
    # Several in one second keep their order. One that is far ahead means that the clock has been set back.
    close = [each.made for each in backups_in(folder, suffix) if now <= each.made < now + timedelta(minutes=10)]
    backup = Backup(close[0] + timedelta(seconds=1) if close else now, reason, Path(), damaged)
    return backup._replace(path=folder / f"{backup.made.strftime(_TIME)}, {backup.about}{suffix}")


def thin(newest: Backup) -> None:
    """Only a sound backup takes the place of a sound one."""
    others = backups_in(newest.path.parent, newest.path.suffix)
    for old in spare([each for each in others if each.made <= newest.made and each.damaged == newest.damaged]):
        with suppress(OSError):
            old.path.unlink()


def spare(backups: Sequence[Backup]) -> list[Backup]:
    """All but the latest few, and the last of each recent day, each recent week, and every month.

    Only days and weeks that have one count, so a long break thins nothing out.
    """
    routine = sorted((each for each in backups if each.reason not in (UPGRADE, UNSAVED)), reverse=True)
    kept = set(routine[:LATEST])
    for period, most in (("%Y-%m-%d", DAYS), ("%G-%V", WEEKS), ("%Y-%m", None)):
        lasts: dict[str, Backup] = {}
        for each in routine:
            lasts.setdefault(each.made.strftime(period), each)
        kept.update(list(lasts.values())[:most])
    return [each for each in routine if each not in kept]
