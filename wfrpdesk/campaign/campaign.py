"""An open campaign, and the gate for every change to it: validate, save, then show."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from wfrpdesk.campaign.store import Key, Rows, Store
from wfrpdesk.core.documents import BETWEEN_FIGHTS, Document, Encounter, Listed, LogEntry, Name, Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import phrase
from wfrpdesk.core.random_table import RandomTable
from wfrpdesk.core.scene import RuleSet
from wfrpdesk.rulesets import RULE_SETS

HEADER = Key("campaign", "header")
SETTINGS = Key("campaign", "settings")


class Header(Document):
    name: Name
    rules: str


@dataclass(frozen=True)
class Change:
    """A named, all-or-nothing change, with what it takes to undo it."""

    label: str
    before: Rows
    after: Rows

    def reversed(self) -> "Change":
        return Change(self.label, self.after, self.before)


def key_of(document: Document) -> Key:
    if isinstance(document, Sheet):
        return Key("character", document.id)
    if isinstance(document, Encounter):
        return Key("encounter", document.id)
    if isinstance(document, RandomTable):
        return Key("table", document.id)
    return HEADER if isinstance(document, Header) else SETTINGS


def log_key(encounter: str, number: int) -> Key:
    return Key("log", f"{encounter}/{number:09d}")


def new_seed() -> int:
    return secrets.randbits(48)


class Campaign:
    """Treat the documents as read-only: change a copy, and hand it to `change` and `apply`."""

    def __init__(self, path: Path, *, writable: bool = True) -> None:
        self.path = path
        self.characters: dict[str, Sheet] = {}
        self.encounters: dict[str, Encounter[Any]] = {}
        self.tables: dict[str, RandomTable] = {}
        # Documents that could not be read. They stay in the file as they are.
        self.problems: list[str] = []
        self._bodies: dict[Key, str] = {}
        self._store = Store(path, writable=writable)
        try:
            self._load()
        except BaseException:
            self._store.close()
            raise

    @staticmethod
    def create(path: Path, rules: RuleSet, name: str = "", *, sample: bool = False) -> None:
        title, sheets, encounters = rules.sample() if sample else (path.stem, [], [])
        between = rules.encounter(id=BETWEEN_FIGHTS, name="Between fights", phase="between")
        documents: list[Document] = [Header(name=name or title, rules=rules.key), rules.settings(), *sheets]
        documents += [each.model_copy(update={"seed": new_seed()}) for each in (between, *encounters)]
        Store.create(path, {key_of(document): document.model_dump_json() for document in documents})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    @property
    def name(self) -> str:
        return self.header.name

    def active(self, *roles: str) -> list[Sheet]:
        return [sheet for sheet in self.characters.values() if sheet.role in roles and not sheet.archived]

    def fights(self) -> list[Encounter[Any]]:
        return [each for each in self.encounters.values() if each.id != BETWEEN_FIGHTS and not each.archived]

    def archive(self) -> list[Listed]:
        everything = (*self.characters.values(), *self.encounters.values(), *self.tables.values())
        return [each for each in everything if each.archived]

    def random_tables(self) -> list[RandomTable]:
        """The GM's own, and then those that the rule set ships."""
        own = sorted((each for each in self.tables.values() if not each.archived), key=lambda each: each.position)
        return [*own, *self.rules.tables()]

    def fighting_in(self) -> dict[str, Encounter[Any]]:
        """The running encounter that each character is in."""
        return {seat.id: each for each in self.encounters.values() if each.running for seat in each.seats}

    def log(self, encounter: str, latest: int) -> list[LogEntry]:
        """An encounter's latest entries, oldest first."""
        end = self.encounters[encounter].logged
        first, last = log_key(encounter, max(0, end - latest)), log_key(encounter, end)
        return [_log_entry(body) for body in self._store.read_range("log", first.id, last.id)]

    def change(self, label: str, documents: Iterable[Document], log: Mapping[Key, LogEntry] | None = None) -> Change:
        """Describe the change that would store these documents. Those that are as before are left out."""
        rows = {key_of(document): document for document in documents} | dict(log or {})
        bodies = {key: document.model_dump_json() for key, document in rows.items()}
        after = {key: body for key, body in bodies.items() if body != self._bodies.get(key)}
        return Change(label, {key: self._bodies.get(key) for key in after}, after)

    def apply(self, *changes: Change) -> set[Key]:
        """Make the changes in one transaction and say what they touched, or refuse and make none."""
        rows = {key: body for change in changes for key, body in change.after.items()}
        try:
            documents = {key: self._parse(key, body) for key, body in rows.items() if body and key.kind != "log"}
        except ValidationError as error:
            raise Refusal(f"That cannot be stored: {_first_fault(error)}.") from error
        self._store.write(rows)
        for key, body in rows.items():
            if key.kind != "log":
                self._keep(key, body, documents.get(key))
        self._sort()
        return set(rows)

    def _load(self) -> None:
        own = self._store.read("campaign")
        try:
            header = Header.model_validate_json(own.get(HEADER.id, ""))
            if header.rules not in RULE_SETS:
                raise Refusal(
                    f"{self.path} uses rules that this wfrpdesk lacks (“{header.rules}”). Upgrade to open it."
                )
            self.rules = RULE_SETS[header.rules]
            for key in (HEADER, SETTINGS):
                self._keep(key, own.get(key.id), self._parse(key, own.get(key.id, "")))
        except ValidationError as error:
            raise Refusal(f"{self.path} is damaged: its name and settings cannot be read.") from error
        for kind in ("character", "encounter", "table"):
            for each, body in self._store.read(kind).items():
                key = Key(kind, each)
                try:
                    self._keep(key, body, self._parse(key, body))
                except ValidationError as error:
                    self.problems.append(
                        f"One {kind} ({each}) in {self.path} is unreadable, and is kept as it is: {_first_fault(error)}"
                    )
        self._sort()

    def _parse(self, key: Key, body: str) -> Document:
        if key.kind == "campaign":
            return (Header if key == HEADER else self.rules.settings).model_validate_json(body)
        models: dict[str, type[Listed]] = {"character": self.rules.sheet, "encounter": self.rules.encounter}
        return models.get(key.kind, RandomTable).model_validate_json(body)

    def _keep(self, key: Key, body: str | None, document: Document | None) -> None:
        if body is None or document is None:
            del self._bodies[key]
            kept: dict[str, dict[str, Any]] = {"character": self.characters, "encounter": self.encounters}
            del kept.get(key.kind, self.tables)[key.id]
            return
        self._bodies[key] = body
        if isinstance(document, Sheet):
            self.characters[key.id] = document
        elif isinstance(document, Encounter):
            self.encounters[key.id] = document
        elif isinstance(document, RandomTable):
            self.tables[key.id] = document
        elif isinstance(document, Header):
            self.header = document
        else:
            self.settings = document

    def _sort(self) -> None:
        self.characters = dict(sorted(self.characters.items(), key=lambda pair: (pair[1].position, pair[0])))
        self.encounters = dict(sorted(self.encounters.items(), key=lambda pair: (pair[1].position, pair[0])))


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return " ".join([*(str(part) for part in fault["loc"]), fault["msg"].lower()])


def _log_entry(body: str) -> LogEntry:
    try:
        return LogEntry.model_validate_json(body)
    except ValidationError:
        return LogEntry(period="", headline=phrase("This entry is damaged and cannot be read."))
