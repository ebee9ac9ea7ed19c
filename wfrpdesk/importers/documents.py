"""The records in a JSON file: one, a list of them, or a pack with one a line."""

import re
from collections.abc import Generator
from typing import Any

from wfrpdesk.core import files
from wfrpdesk.core.errors import Refusal
from wfrpdesk.importers.loose import at, text_at

# Notes may begin with a bracket too, as in “[[Karl]]” or “[ ] to do”.
_JSON = re.compile(r"""\s*(?:\{\s*["}]|\[[\s\[]*(?:\{|"|\][\s\]]*\Z|\Z)|\[{3})""")
# What stands round JSON that was copied from a chat or a forum.
_BEFORE = re.compile(r"\ufeff?\s*(?:(?:```|//)[^\n]*\n\s*){0,20}")
_LINE = re.compile(r"[^\r\n]+")
MOST_RECORDS = 200_000


def looks_like_json(text: str) -> bool:
    return bool(_JSON.match(_unwrapped(text[:10_000])))


def _unwrapped(text: str) -> str:
    before = _BEFORE.match(text)
    assert before
    # Its lines still count, for the sake of any line that a message names.
    return "\n" * before[0].count("\n") + text[before.end() :].rstrip().removesuffix("```")


def read_documents(name: str, text: str) -> Generator[float, None, list[Any]]:
    """It yields the share that has been read."""
    text = _unwrapped(text)
    try:
        whole = _parsed(name, text)
    except Refusal as refusal:
        if "trailing characters" not in str(refusal):
            raise
        return (yield from _pack(name, text))
    inside = next((each for key in ("actors", "entries") if isinstance(each := at(whole, key), list)), None)
    documents = whole if isinstance(whole, list) else inside or [whole]
    _check_records(name, len(documents))
    return documents


def _parsed(name: str, text: str) -> Any:
    return files.read_json(name, text.encode(errors="replace"))


def _check_records(name: str, count: int) -> None:
    if count > MOST_RECORDS:
        raise Refusal(f"{name} has over {MOST_RECORDS:,} records, the most that can be read. Split it up.")


def _pack(name: str, text: str) -> Generator[float, None, list[Any]]:
    """The last line for an id counts."""
    latest: dict[object, Any] = {}
    number, counted_to = 1, 0
    for record, line in enumerate(_LINE.finditer(text), 1):
        _check_records(name, record)
        number, counted_to = number + text.count("\n", counted_to, line.start()), line.start()
        if not line[0].isspace():
            document = _parsed(f"Line {number} of {name}", line[0])
            latest[text_at(document, "_id") or record] = document
        yield line.end() / len(text)
    return [each for each in latest.values() if not (at(each, "$$deleted") or at(each, "$$indexCreated"))]
