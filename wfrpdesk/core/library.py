"""The shipped entries, and the GM's additions and corrections laid over them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import ConfigDict

from wfrpdesk.core.documents import Document, Name, Sheet
from wfrpdesk.core.form import Form
from wfrpdesk.core.typed import folded

# Every rule set has these two shelves.
CREATURES, TABLES = "creatures", "tables"
T = TypeVar("T")


class LibraryEntry(Document):
    """With no body, it says that an entry was taken out, or put back as shipped."""

    model_config = ConfigDict(frozen=True)

    shelf: Name
    name: Name
    body: dict[str, Any] | None = None

    @property
    def id(self) -> str:
        return entry_id(self.shelf, self.name)


def entry_id(shelf: str, name: str) -> str:
    return f"{shelf}/{folded(name)}"


@dataclass(frozen=True)
class Shelf:
    """One kind of entry. Its model has a `name`."""

    key: str
    title: str
    noun: str
    model: type[Document]
    blank: Callable[[str], Any]
    shipped: Callable[["Book"], Sequence[Any]] = lambda book: ()
    # Asks a form for an entry's figures, and writes the answers back to it.
    describe: Callable[[Any, Form, "Book"], None] | None = None
    # Brings a sheet's unedited copies from an old entry to a new one. Either is None if there is no such entry.
    correct: Callable[[Any, Any, Any], None] | None = None
    about: str = ""


class Book:
    """What one campaign plays by. It never changes: a correction makes a new one."""

    def __init__(self, shelves: Sequence[Shelf] = (), entries: Iterable[LibraryEntry] = ()) -> None:
        self.shelves = {shelf.key: shelf for shelf in shelves}
        self._own: dict[str, dict[str, Any]] = {}
        self._shipped: dict[str, dict[str, Any]] = {}
        self._worked_out: dict[object, Any] = {}
        for entry in entries:
            if entry.body is not None:
                document = self.shelves[entry.shelf].model.model_validate(entry.body)
                self._own.setdefault(entry.shelf, {})[folded(entry.name)] = document

    def own(self, shelf: str) -> dict[str, Any]:
        """By folded name, as are the others."""
        return self._own.get(shelf, {})

    def shipped(self, shelf: str) -> dict[str, Any]:
        if shelf not in self._shipped:
            entries = self.shelves[shelf].shipped(self) if shelf in self.shelves else ()
            self._shipped[shelf] = {folded(each.name): each for each in entries}
        return self._shipped[shelf]

    def on(self, shelf: str) -> dict[str, Any]:
        return self.shipped(shelf) | self.own(shelf)

    def names(self, shelf: str) -> list[str]:
        return sorted((each.name for each in self.on(shelf).values()), key=str.casefold)

    def find(self, shelf: str, name: str) -> Any:
        key = folded(name)
        return self.own(shelf).get(key) or self.shipped(shelf).get(key)

    def once(self, work: Callable[["Book"], T]) -> T:
        if work not in self._worked_out:
            self._worked_out[work] = work(self)
        result: T = self._worked_out[work]
        return result


def corrector(old: Book, new: Book) -> Callable[[Sheet], None]:
    """What carries the differences between two books to a sheet."""
    steps = []
    for key, shelf in new.shelves.items():
        before, after = old.on(key), new.on(key)
        if shelf.correct:
            pairs = ((before.get(name), after.get(name)) for name in before | after)
            steps += [(shelf.correct, was, now) for was, now in pairs if was != now]

    def correct(sheet: Sheet) -> None:
        for step, was, now in steps:
            step(sheet, was, now)

    return correct
