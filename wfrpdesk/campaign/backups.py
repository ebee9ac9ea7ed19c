"""Copies of a campaign, kept at home and thinned as they age."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from wfrpdesk.campaign.disk import SUFFIX, CampaignFile, explained, write_new
from wfrpdesk.campaign.home import campaigns_folder, file_name, free_path, home
from wfrpdesk.core.errors import Refusal

# A backup that has a reason is never thinned out.
UPGRADE, UNSAVED = "before an upgrade", "unsaved work"
LATEST, DAYS, WEEKS = 6, 7, 5
_STAMP = "%Y-%m-%d %H.%M.%S"


class Backup(NamedTuple):
    taken: datetime
    reason: str
    path: Path


def folder_of(campaign: Path) -> Path:
    """Two campaigns of one name have a folder each."""
    digest = sha256(str(campaign.resolve()).encode(errors="replace")).hexdigest()[:8]
    return home() / "backups" / f"{file_name(campaign.stem)} {digest}"


def of(campaign: Path) -> list[Backup]:
    """The newest first."""
    found = []
    with suppress(OSError):
        for path in folder_of(campaign).glob(f"*{SUFFIX}"):
            stamp, _, reason = path.stem.partition(", ")
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(stamp, _STAMP), reason, path))
    return sorted(found, reverse=True)


def _latest(campaign: Path) -> Backup | None:
    """The newest, unless the file has changed since."""
    with suppress(OSError):
        return next((each for each in of(campaign)[:1] if each.path.stat().st_mtime > campaign.stat().st_mtime), None)
    return None


def is_due(campaign: Path) -> bool:
    return _latest(campaign) is None


def rescued(campaign: Path) -> Backup | None:
    """Work that never reached the file, and that nothing has been done about."""
    latest = _latest(campaign)
    return latest if latest and latest.reason == UNSAVED else None


def take(campaign: Path, db: sqlite3.Connection, reason: str = "") -> None:
    folder, now = folder_of(campaign), datetime.now().replace(microsecond=0)
    with explained(f"No backup could be made in {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
    times = {each.taken for each in of(campaign)}
    while now in times:
        now += timedelta(seconds=1)
    write_new(folder / (", ".join(filter(None, [now.strftime(_STAMP), reason])) + SUFFIX), db)
    # After the clock has been set back, the one just made is not the newest.
    for old in spare([each for each in of(campaign) if each.taken <= now]):
        with suppress(OSError):
            old.path.unlink()


def spare(backups: Sequence[Backup]) -> list[Backup]:
    """All but the latest few, and the last of each recent day, each recent week, and every month.

    Only days and weeks that have one count, so a long break thins nothing out.
    """
    plain = sorted((each for each in backups if not each.reason), reverse=True)
    kept = set(plain[:LATEST])
    for period, most in (("%Y-%m-%d", DAYS), ("%G-%V", WEEKS), ("%Y-%m", None)):
        lasts: dict[str, Backup] = {}
        for each in plain:
            lasts.setdefault(each.taken.strftime(period), each)
        kept.update(list(lasts.values())[:most])
    return [each for each in plain if each not in kept]


def restore(campaign: Path, backup: Backup) -> Path:
    """As a new file: beside the campaign if that can be done, or else in the usual folder."""
    name = file_name(f"{campaign.stem[:80]} (as of {backup.taken:%Y-%m-%d %H.%M})")
    with closing(sqlite3.connect(":memory:")) as db:
        CampaignFile(backup.path).read_into(db)
        if campaign.parent.is_dir():
            with suppress(Refusal):
                write_new(path := free_path(campaign.parent, name + SUFFIX), db)
                return path
        write_new(path := free_path(campaigns_folder(), name + SUFFIX), db)
        return path
