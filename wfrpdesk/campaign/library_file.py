"""The library that serves all of a GM's campaigns. An export of it is a file of the same format."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import ValidationError

from wfrpdesk.campaign import format_2
from wfrpdesk.campaign.backup_folder import CHANGED, Backup, backups_in, next_backup, thin
from wfrpdesk.campaign.home import backups_folder, free_path, home
from wfrpdesk.campaign.own_files import write_output
from wfrpdesk.core import files
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.formats import Format, TooNew
from wfrpdesk.core.library import LibraryEntry
from wfrpdesk.core.random_table import RandomTable
from wfrpdesk.core.scene import RuleSet
from wfrpdesk.core.typed import folded

MARK = "wfrpdesk library"
LOCK_SECONDS = 1
_BACKUPS = "library"


def _to_format_2(whole: dict[str, Any]) -> None:
    for rules, entries in whole["rules"].items() if isinstance(whole.get("rules"), dict) else ():
        upgrade = format_2.Upgrade(rules, format_2.objects(entries))
        for entry in format_2.objects(entries):
            upgrade.entry(entry)


FORMAT = Format[dict[str, Any]]([_to_format_2])


def checked(rules: RuleSet, entry: LibraryEntry) -> LibraryEntry:
    """Refuses one that these rules could not play by."""
    section = next((each for each in rules.preparation.sections if each.key == entry.section), None)
    if section is None:
        raise Refusal(f"“{entry.name[:60]}” is of a kind that these rules have none of.")
    if not folded(entry.name):
        raise Refusal("A name in the library needs a letter or a digit.")
    if entry.body is not None:
        try:
            document = section.model.model_validate(entry.body)
        except ValidationError as error:
            raise Refusal(f"“{entry.name[:60]}” cannot be read: {files.first_fault(error)}.") from error
        if entry.body.get("name") != entry.name:
            raise Refusal(f"“{entry.name[:60]}” goes by two names.")
        if isinstance(document, RandomTable) and (faults := document.faults()):
            raise Refusal(f"{entry.name} cannot go in the library. {' '.join(faults[:3])}")
    return entry


class LibraryFile:
    """One rule set's part of it. The rest, and anything unreadable, is written back as it was."""

    def __init__(self, rules: RuleSet, path: Path | None = None) -> None:
        self._rules = rules
        self._given = path is not None
        self.path = path or home() / "library.json"
        self.problems: list[str] = []

    def entries(self) -> dict[str, LibraryEntry]:
        """Read afresh each time, as another window may have changed it."""
        found, self.problems = {}, []
        try:
            listed = self._read()["rules"].get(self._rules.key, [])
        except Refusal as refusal:
            self.problems = [str(refusal)]
            return {}
        for each in listed:
            try:
                entry = checked(self._rules, LibraryEntry.model_validate(each))
                found[entry.id] = entry
            except (ValidationError, Refusal) as error:
                reason = files.first_fault(error) if isinstance(error, ValidationError) else error
                self.problems.append(f"An entry in {self.path} was passed over: {reason}")
        return found

    def store(self, entries: Mapping[str, LibraryEntry | None], before: Mapping[str, LibraryEntry | None]) -> list[str]:
        """An entry that is no longer as `before` was changed from another window. It is kept, and its id returned."""
        with self._locked():
            whole, now = self._read(), self.entries()
            theirs = [key for key, entry in entries.items() if now.get(key) not in (before.get(key), entry)]
            ours = {key: entry for key, entry in entries.items() if key not in theirs}
            kept = [each for each in whole["rules"].get(self._rules.key, []) if _id_of(each) not in ours]
            whole["rules"][self._rules.key] = kept + [each.model_dump(mode="json") for each in ours.values() if each]
            self.back_up()
            files.write_whole(self.path, _text(whole))
            self.back_up()
        return theirs

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            with FileLock(f"{self.path}.lock", timeout=LOCK_SECONDS):
                yield
        except OSError as error:
            cause = "another window is writing it" if isinstance(error, Timeout) else error.strerror
            raise Refusal(f"{self.path} could not be written: {cause}.") from error

    def backups(self) -> list[Backup]:
        return backups_in(backups_folder() / _BACKUPS, ".json")

    def back_up(self) -> None:
        """Only a readable library that differs from its last backup. Failing must not stop the library's own saving."""
        with suppress(Refusal):
            data, latest = files.read_bytes(self.path), self.backups()[:1]
            if not latest or files.read_bytes(latest[0].path) != data:
                self._read()
                self.entries()
                backup = next_backup(backups_folder() / _BACKUPS, ".json", CHANGED, damaged=bool(self.problems))
                files.write_whole(backup.path, data)
                thin(backup)

    def restorable(self) -> Backup | None:
        """The latest backup, if the library itself is damaged or gone."""
        try:
            self._read()
            lost = not files.exists(self.path)
        except Refusal as refusal:
            lost = not isinstance(refusal, TooNew)
        return next(iter(self.backups()), None) if lost else None

    def restore(self, backup: Backup) -> None:
        """What is there now is set aside."""
        with self._locked():
            data = files.read_bytes(backup.path)
            if files.exists(self.path):
                files.write_whole(free_path(self.path.parent, "library.unreadable"), files.read_bytes(self.path))
            files.write_whole(self.path, data)

    def export(self, path: Path, also: Iterable[LibraryEntry]) -> None:
        """With those entries of a campaign that it lacks."""
        whole = self._read()
        own = whole["rules"].setdefault(self._rules.key, [])
        held = set(map(_id_of, own))
        own += [each.model_dump(mode="json") for each in also if each.id not in held]
        write_output(path, _text(whole))

    def _read(self) -> dict[str, Any]:
        if not (self._given or files.exists(self.path)):
            return {"format": MARK, "version": FORMAT.version, "rules": {}}
        whole = files.read_json(str(self.path), files.read_bytes(self.path).removeprefix(b"\xef\xbb\xbf"))
        if not (isinstance(whole, dict) and whole.get("format") == MARK):
            raise Refusal(f"{self.path} is not a wfrpdesk library.")
        if FORMAT.migrate(self.path, whole, version := whole.get("version")):
            whole["version"] = FORMAT.version
            if not (self._given or files.exists(old := self.path.with_name(f"library, format {version}.json"))):
                files.write_whole(old, files.read_bytes(self.path))
        if not (isinstance(whole.get("rules"), dict) and all(isinstance(v, list) for v in whole["rules"].values())):
            raise Refusal(f"{self.path} is damaged: its entries cannot be read.")
        return whole


def _id_of(stored: object) -> str:
    try:
        return LibraryEntry.model_validate(stored).id
    except ValidationError:
        return ""


def _text(whole: dict[str, Any]) -> str:
    return json.dumps(whole, ensure_ascii=False, indent=1)
