"""Keeps a right-to-left name from turning the sentence that holds it."""

import re

_RIGHT_TO_LEFT = "\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\U00010800-\\U00010fff\\U0001e800-\\U0001efff"
# Marks, embeddings, overrides and isolates, which come along with a paste.
_STEERING = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Words in a row, with the number of a copy such as "Orc 2".
_RUN = re.compile(rf"[{_RIGHT_TO_LEFT}](?:[ '\"\u200c\u200d-]*[{_RIGHT_TO_LEFT}])*(?: [0-9]+\b(?![/%]))?")
_OTHER_LETTER = re.compile(rf"[^\W\d_{_RIGHT_TO_LEFT}]")
_LEFT_TO_RIGHT_MARK, _ISOLATE, _END = "\u200e", "\u2067", "\u2069"


def left_to_right(text: str) -> str:
    """For showing, never for storing. Text with no other letters in it is one piece, and reads as it was typed."""
    if text.isascii():
        return text
    text = _STEERING.sub("", text)
    if not _RUN.search(text):
        return text
    if not _OTHER_LETTER.search(text):
        return "\n".join(_isolated(line) for line in text.split("\n"))
    return _RUN.sub(lambda run: _isolated(run[0]), text)


def _isolated(text: str) -> str:
    return f"{_LEFT_TO_RIGHT_MARK}{_ISOLATE}{text}{_END}"
