"""What a rule set's module in `importers` provides."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any, Protocol, runtime_checkable

from wfrpdesk.core.library import Library
from wfrpdesk.core.scene import RuleSet
from wfrpdesk.importers.block import Block
from wfrpdesk.importers.reading import Reading
from wfrpdesk.importers.text import LeftOut


class Reader(Protocol):
    def fill(self, reading: Reading[Any], block: Block) -> None: ...

    def stat_block(self, sheet: Any, library: Library) -> list[str]: ...


@runtime_checkable
class ParagraphReader(Protocol):
    """A rule set with no profile finds its own blocks."""

    def paragraphs(self, text: str, left_out: LeftOut) -> Iterator[tuple[Block | None, float]]: ...


@runtime_checkable
class FoundryReader(Protocol):
    def fill_actor(self, reading: Reading[Any], actor: dict[str, Any]) -> None: ...


def reader_for(rules: RuleSet) -> Reader:
    reader: Reader = import_module(f"wfrpdesk.importers.{rules.package}")
    return reader
