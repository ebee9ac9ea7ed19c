"""Finds the rows of characteristics in a text, however they are laid out."""

import csv
import re
from collections import deque
from collections.abc import Container, Generator, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.typed import folded
from wfrpdesk.importers.block import FIELDS, Block, is_value, stat_named

FEWEST_STATS = 6
LONGEST_HEADER = 2000
# Lines that may stand between two rows of one table.
MOST_BETWEEN = 20
ANY_PROFILE = re.compile(r"(?<![a-z])(?:WS|Weapon[ _]?Skill)(?![a-z])", re.IGNORECASE)
_START = re.compile(
    r"(?<![^\W_])(?<!['’])(?:(?:M|Mv|Move?|Movement)(?![a-z])(?=.{0,60}?(?:WS|Weapon))|WS(?![a-z])|Weapon[ _]?Skill)",
    re.IGNORECASE | re.DOTALL,
)
_TOKEN = re.compile(
    r"(?:Weapon|Ballistic) Skill|Will Power|[a-z]{2,3}(?=[0-9])|[mstwia](?=[0-9])"
    r"|[^\s,;|=:\"•·]+(?: ?\([0-9+*-]{1,6}\))?",
    re.IGNORECASE,
)
_SHORT_NAME = re.compile(r"\([A-Za-z]{1,3}\)")
_ROWS = {
    **dict.fromkeys(("starter", "starterprofile", "starting", "initial", "start"), "starter"),
    **dict.fromkeys(("advancescheme", "scheme", "advance", "advances"), "scheme"),
    **dict.fromkeys(("", "current", "currentprofile", "profile", "total", "value", "base", "stats"), ""),
}


@dataclass
class Found:
    """One header with its rows. Where the text has gone on past them, `skipped` has the lines between."""

    start: int
    end: int
    blocks: list[Block] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def add(self, label: str, block: Block) -> None:
        """A row that is labelled as on a character sheet belongs with the others of that sheet."""
        part = _ROWS.get(folded(label))
        last = self.blocks[-1] if self.blocks else None
        if part is None or not (part or (last and last.rows)):
            block.name = label if part is None else ""
            self.blocks.append(block)
            return
        if last is None:
            self.blocks.append(last := block)
        if part:
            last.rows[part] = block.profile
        if part != "scheme":
            last.profile = block.profile


def find_profiles(text: str) -> Iterator[Found | int]:
    """A number in between says how far the search has come."""
    position = floor = tried = 0
    while start := _START.search(text, position):
        found = None
        if start.start() >= tried:
            line = max(floor, text.rfind("\n", max(0, start.start() - LONGEST_HEADER), start.start()) + 1)
            tried = _end_of_line(text, start.start())
            if tried - line <= LONGEST_HEADER:
                found = yield from _table(text, line, tried)
        found = found or _stream(text, start.start())
        position = found.end if found else start.end()
        floor = found.end if found else floor
        yield found or position


def _end_of_line(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


def _cells(text: str, start: int, delimiter: str) -> tuple[list[str], int]:
    """One row, in which a quoted cell may hold several lines, and where it ends."""
    end = _end_of_line(text, start)
    line = text[start:end]
    cells = line.strip().removeprefix("|").removesuffix("|").split("|") if delimiter == "|" else line.split(delimiter)
    if '"' in line and delimiter != "|":
        ends = [start - 1]

        def lines() -> Iterator[str]:
            while ends[-1] < len(text) and len(ends) < 200:
                ends.append(_end_of_line(text, ends[-1] + 1))
                yield text[ends[-2] + 1 : ends[-1]] + "\n"

        try:
            cells, end = next(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)), ends[-1]
        except csv.Error:
            cells = [re.sub(r'^"([^"]*)"$', r"\1", each.strip()) for each in cells]
    # A spreadsheet keeps a number as text by putting ' or = before it.
    return [
        re.sub(r"""^(?:'([0-9]+)|="([0-9]+)")$""", r"\1\2", each) if each[:1] in "'=" else each
        for each in map(str.strip, cells)
    ], end


def _header(text: str, start: int, end: int) -> tuple[list[str], str, int] | None:
    for delimiter in "\t|;,":
        if text.count(delimiter, start, end) >= FEWEST_STATS - 1:
            cells, stop = _cells(text, start, delimiter)
            if len(set(map(stat_named, cells)) - {""}) >= FEWEST_STATS and sum(map(is_value, cells)) < 3:
                return cells, delimiter, stop
    return None


def _table(text: str, start: int, end: int) -> Generator[int, None, Found | None]:
    header = _header(text, start, end)
    if header is None:
        return None
    titles, delimiter, end = header
    named = any(FIELDS.get(folded(title)) == "name" for title in titles)
    found, between = Found(start, end), list[str]()
    while end < len(text) and len(between) <= MOST_BETWEEN:
        begin, (cells, end) = end + 1, _cells(text, end + 1, delimiter)
        if not any(cells):
            continue
        if sum(map(is_value, cells)) >= 3:
            if any(cells[len(titles) :]) and not all(map(is_value, filter(None, cells))):
                number = text.count("\n", 0, begin) + 1
                raise Refusal(
                    f"Line {number} has more cells than its header. Put quotes round any that holds a “{delimiter}”."
                )
            found.add(*_row(titles, cells))
            found.end, found.skipped, between = end, found.skipped + between if between else found.skipped, []
            yield end
        elif ANY_PROFILE.search(text, begin, end) or not (named or len(found.blocks) > 1):
            break
        else:
            between.append(" ".join(filter(None, cells)))
    return found if found.blocks else None


def _row(titles: list[str], cells: list[str]) -> tuple[str, Block]:
    filled, headed = [each for each in cells if each], [each for each in titles if each]
    if len(filled) == len(headed) and all(map(is_value, filled)):
        titles, cells = headed, filled
    elif len(cells) < len(titles) and not titles[0] and is_value(cells[0]):
        titles = titles[1:]
    block, label = Block(), ""
    for title, cell in zip_longest(titles, cells, fillvalue=""):
        if (stat := stat_named(title)) and stat not in block.profile:
            block.profile[stat] = cell
        elif title or is_value(cell) or label or block.profile:
            block.extras.add(folded(title))
            if cell:
                block.take(title, cell)
        else:
            label = cell
    return block.fields.pop("name", "") or label, block


class _Token(NamedTuple):
    text: str
    start: int
    end: int
    first_on_line: bool


class _Tokens:
    """Words and numbers, looked at a few ahead."""

    def __init__(self, text: str, start: int) -> None:
        self._text, self._found, self._last = text, _TOKEN.finditer(text, start), start
        self._ahead: deque[_Token] = deque()
        self.end = start

    def peek(self, ahead: int = 0) -> _Token:
        while len(self._ahead) <= ahead:
            each = next(self._found, None)
            if each is None:
                return _Token("", len(self._text), len(self._text), True)
            first = self._text.find("\n", self._last, each.start()) >= 0
            bullet = first and each[0] in "-*" and self._text[each.end() : each.end() + 2].strip().isalpha()
            rule = len(each[0]) > 2 and not each[0].strip("-=_")
            if not (bullet or rule or _SHORT_NAME.fullmatch(each[0])):
                self._ahead.append(_Token(each[0], each.start(), each.end(), first))
                self._last = each.end()
        return self._ahead[ahead]

    def pop(self) -> str:
        token = self.peek()
        self._ahead.popleft()
        self.end = token.end
        return token.text

    def values(self, most: int) -> list[str]:
        values: list[str] = []
        while len(values) < most and is_value(self.peek().text):
            values.append(self.pop())
        return values

    def label_before(self, count: int) -> str:
        """The words that start a line, if that many values follow on it."""
        if not self.peek().first_on_line or is_value(self.peek().text):
            return ""
        length = 1
        while length < count + 12 and not self.peek(length).first_on_line:
            length += 1
        words = length - count
        if not (0 < words < 12 and all(is_value(self.peek(n).text) for n in range(words, length))):
            return ""
        label = self._text[self.peek().start : self.peek(words - 1).end]
        for _ in range(words):
            self.pop()
        return label


def _titles(tokens: _Tokens, seen: Container[str]) -> list[str]:
    """A run of characteristics, with any home-made columns among them."""
    titles: list[str] = []
    while len(titles) < 40:
        token, following = tokens.peek(), tokens.peek(1)
        stat = stat_named(token.text)
        if stat:
            wanted = stat not in seen and all(stat != stat_named(each) for each in titles)
        elif not token.text.replace(".", "").isalpha():
            wanted = False
        elif titles:
            alone = token.first_on_line and following.first_on_line and len(token.text) <= 10
            wanted = (alone and len(titles) > 1) or not token.first_on_line
        else:
            wanted = len(token.text) <= 4 and is_value(following.text) and bool(stat_named(tokens.peek(2).text))
        if not wanted:
            break
        titles.append(tokens.pop())
    return titles


def _stream(text: str, start: int) -> Found | None:
    """Runs of titles, each followed by as many values. A pair is a run of one."""
    tokens, found, block, label = _Tokens(text, start), Found(start, start), Block(), ""
    titles = whole = list[str]()
    while titles := _titles(tokens, block.profile):
        long = sum(map(bool, map(stat_named, titles))) >= FEWEST_STATS
        label = label or (tokens.label_before(len(titles)) if long else "")
        values = tokens.values(len(titles))
        if len(values) < len(titles):
            if long and len(values) > 2:
                number = text.count("\n", 0, start) + 1
                raise Refusal(f"The profile at line {number} has {len(titles)} headings, but {len(values)} values.")
            break
        _fill(block, titles, values)
        whole, found.end = titles if long and len(titles) >= len(block.profile) else [], tokens.end
    if len(block.profile) < FEWEST_STATS:
        return None
    found.add(label, block)
    tokens = _Tokens(text, found.end)
    while label and whole and (label := tokens.label_before(len(whole))):
        found.add(label, _fill(Block(), whole, tokens.values(len(whole))))
        found.end = tokens.end
    return found


def _fill(block: Block, titles: list[str], values: list[str]) -> Block:
    for title, value in zip(titles, values, strict=True):
        if stat := stat_named(title):
            block.profile[stat] = value
        else:
            block.extras.add(folded(title))
            block.take(title, value)
    return block
