"""The versions of what is stored, and the way from each to the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from wfrpdesk.core.errors import Refusal

StoredT = TypeVar("StoredT")


class TooNew(Refusal):
    pass


@dataclass
class Format(Generic[StoredT]):
    # Each changes what is stored in place: the first from version 1 to 2, and so on. None is ever altered or removed.
    migrations: Sequence[Callable[[StoredT], object]] = ()

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def migrate(self, name: object, stored: StoredT, version: object) -> bool:
        """Says whether it had to."""
        if type(version) is not int or version < 1:
            raise Refusal(f"{name} is damaged: its version cannot be read.")
        if version > self.version:
            raise TooNew(f"{name} was saved by a newer wfrpdesk (format {version}). Upgrade to open it.")
        for migration in self.migrations[version - 1 :]:
            migration(stored)
        return version < self.version
