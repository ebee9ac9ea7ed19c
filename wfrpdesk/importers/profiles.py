"""Searches a text for rows of characteristics, however they are laid out."""

import re
from collections.abc import Iterator

from wfrpdesk.core.errors import Refusal
from wfrpdesk.importers.decoding import STRIDE
from wfrpdesk.importers.found import Found, end_of_line
from wfrpdesk.importers.runs import read_runs
from wfrpdesk.importers.tables import read_table

LONGEST_HEADER = 2000
# A text that says WS this often without a profile is not a GM's notes.
MOST_FALSE_STARTS = 20_000
_START = re.compile(
    r"(?=[MW])(?<![^\W_])(?<!['’])"
    r"(?:(?:M|Mv|Move?|Movement)(?![a-z])(?=.{0,60}?(?:WS|Weapon))|WS(?![a-z])|Weapon[ _]?Skill)",
    re.IGNORECASE | re.DOTALL,
)
# More than the pattern looks ahead.
_OVERLAP = 100


def find_profiles(text: str) -> Iterator[Found | int]:
    """A number in between says how far the search has come."""
    position = floor = tried = false_starts = 0
    while position < len(text):
        match = _START.search(text, position, position + STRIDE + _OVERLAP)
        if match is None or match.start() > position + STRIDE:
            position = min(len(text), position + STRIDE)
            yield position
            continue
        start, found = match.start(), None
        earliest = max(floor, start - LONGEST_HEADER)
        line = max(earliest, text.rfind("\n", earliest, start) + 1)
        if start >= tried:
            tried = end_of_line(text, start)
            if tried - line <= LONGEST_HEADER:
                found = yield from read_table(text, line, tried)
        found = found or (yield from read_runs(text, line, start))
        if found:
            position = floor = found.end
            false_starts = 0
        elif (false_starts := false_starts + 1) > MOST_FALSE_STARTS:
            raise Refusal(f"It names WS over {MOST_FALSE_STARTS:,} times with no profile, so it is not read.")
        else:
            position = match.end()
        yield found or position
