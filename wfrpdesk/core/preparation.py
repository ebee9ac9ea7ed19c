"""What a rule set gives to the pages on which a game is prepared."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from wfrpdesk.core.documents import Sheet
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library, Section
from wfrpdesk.core.phrase import Phrase
from wfrpdesk.core.throws import Throws


class StatCard(NamedTuple):
    """A character at a glance."""

    subtitle: str
    profile: Mapping[str, int]
    lines: Sequence[tuple[str, Phrase]]
    # The published figures that the house rules have changed.
    published: Sequence[tuple[str, Phrase]] = ()
    # The profile after load and injuries.
    in_play: Mapping[str, int] = {}


class PartyColumn(NamedTuple):
    """A column of the party table. `read` gives None for someone to whom it does not apply."""

    title: str
    read: Callable[[Any], int | None]
    write: Callable[[Any, int], object]
    most: Callable[[Any], int]
    # Whether the most is worth showing beside it.
    out_of: bool = False


class Outfitter(NamedTuple):
    """A foe's gear as a line of text."""

    read: Callable[[Any], str]
    write: Callable[[Any, str, Library], None]


@dataclass(frozen=True)
class Preparation:
    sections: Sequence[Section]
    card: Callable[[Any, Any], StatCard]
    party_columns: Callable[[Sequence[Any], Library], list[PartyColumn]]
    # Fills in a new sheet from a form and dice. With nothing given, it makes someone ordinary.
    generate: Callable[[Any, Form, Throws, Library], None]
    # Gives a new NPC the least that they need for a fight.
    arm: Callable[[Any, Library], None] = lambda sheet, library: None
    outfitter: Outfitter | None = None
    # The actions between fights that the party table has buttons for.
    party_actions: Sequence[str] = ("rest",)

    def named_npc(self, sheet: Sheet, seed: str, library: Library) -> None:
        self.generate(sheet, Form({}), Throws(seed), library)
        self.arm(sheet, library)
