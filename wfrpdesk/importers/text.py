"""Cuts a text into blocks: each profile, with the name above it and the lists below."""

from collections.abc import Iterator

from wfrpdesk.core.phrase import counted
from wfrpdesk.importers.block import Block
from wfrpdesk.importers.headings import find_title, is_general
from wfrpdesk.importers.lines import Line, apply_lines, read_lines
from wfrpdesk.importers.profiles import Found, find_profiles

# What lies further than this from any profile is no part of a character.
MOST_AROUND = 40_000


class Notes:
    """A GM's notes, as plain text."""

    def __init__(self, text: str, careers: frozenset[str]) -> None:
        self._text, self._careers = text, careers
        self._left_out: list[str] = []

    def blocks(self) -> Iterator[tuple[Block | None, float]]:
        """Each with the share of the text that has been searched. None says only that."""
        text, end, number = self._text, 0, 1
        waiting: Block | None = None
        level = 0
        for found in find_profiles(text):
            if isinstance(found, int):
                yield None, found / len(text) / 2
                continue
            lines, number = self._between(end, found.start), number + text.count("\n", end, found.start)
            start, next_level = self._head(found, lines, first=not end)
            self._tail(waiting, lines[:start], level)
            if waiting:
                yield waiting, end / len(text)
            self._left_out += found.skipped
            # Lists under a table of several are nobody's.
            waiting, level = found.blocks[0] if len(found.blocks) == 1 else None, next_level
            for place, block in enumerate(found.blocks):
                block.line = number + (place + 1) * (waiting is None)
                if waiting is None:
                    yield block, found.end / len(text) * (1 + place / len(found.blocks)) / 2
            end, number = found.end, number + text.count("\n", found.start, found.end)
        self._tail(waiting, self._between(end, len(text)) if end else [], level)
        yield waiting, 1

    @property
    def warnings(self) -> list[str]:
        if not self._left_out:
            return []
        lines, first = counted(len(self._left_out), "line"), self._left_out[0][:40]
        return [f"Left out, as part of no character: {lines}, from “{first}”."]

    def _between(self, start: int, end: int) -> list[Line]:
        if end - start <= 2 * MOST_AROUND:
            return read_lines(self._text[start:end])
        middle = self._text[start + MOST_AROUND : end - MOST_AROUND]
        self._left_out += [middle[:40]] * (middle.count("\n") + 1)
        return [
            *read_lines(self._text[start : start + MOST_AROUND]),
            Line("heading", "…"),
            *read_lines(self._text[end - MOST_AROUND : end]),
        ]

    def _head(self, found: Found, lines: list[Line], *, first: bool) -> tuple[int, int]:
        """Names a single block from the lines above it. Says where they start, and the level of its heading."""
        block = found.blocks[0]
        if len(found.blocks) > 1 or block.name:
            return len(lines), 0
        title, used, start = find_title(lines, self._careers, first=first)
        block.name = title.name
        head = [line for number, line in enumerate(lines[start:], start) if number not in used]
        apply_lines(block, [line for line in head if line.kind not in ("heading", "text") or not is_general(line)])
        for key, text in zip(("species", "career", "status"), title[1:], strict=True):
            if text:
                block.fields.setdefault(key, text)
        return start, lines[used[-1]].level if used else 0

    def _tail(self, block: Block | None, lines: list[Line], level: int) -> None:
        """A block ends at the next heading that is not under its own."""
        ends = (number for number, line in enumerate(lines) if line.kind == "heading" and not 0 < level < line.level)
        end = next(ends, len(lines)) if block else 0
        if block:
            apply_lines(block, lines[:end])
            block.name = block.name or block.fields.pop("name", "")
        self._left_out += [
            line.text or line.label for line in lines[end:] if line.kind != "blank" and not is_general(line)
        ]
