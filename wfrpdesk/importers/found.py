"""One header of characteristics, with the rows under it."""

from dataclasses import dataclass, field

from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.typed import folded
from wfrpdesk.importers.block import Block

FEWEST_STATS = 6
MOST_CHARACTERS = 20_000
_ROWS = {
    **dict.fromkeys(("starter", "starterprofile", "starting", "initial", "start", "base"), "starter"),
    **dict.fromkeys(("advancescheme", "scheme", "advance", "advances", "adv"), "scheme"),
    **dict.fromkeys(("", "current", "currentprofile", "profile", "total", "value", "stats"), ""),
}


def check_count(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise Refusal(f"{MOST_CHARACTERS:,} characters are the most that can be imported at once.")


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def end_of_line(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


@dataclass
class Found:
    """`skipped` has the lines among the rows that are no character."""

    start: int
    end: int
    blocks: list[Block] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def add(self, label: str, block: Block) -> None:
        """A row that is labelled as on a character sheet belongs with the others of that sheet."""
        part = _ROWS.get(folded(label))
        last = self.blocks[-1] if self.blocks else None
        if part is None or not (part or (last and last.rows)):
            self.add_character(label if part is None else "", block)
            return
        if last is None:
            self.blocks.append(last := block)
        last.rows[part or "current"] = block.profile
        if part != "scheme":
            last.profile = block.profile

    def add_character(self, name: str, block: Block) -> None:
        block.name = name
        self.blocks.append(block)
        check_count(len(self.blocks))
