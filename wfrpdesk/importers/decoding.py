"""From a file's bytes to its text, however it was saved."""

import codecs
import re
import unicodedata
from collections.abc import Iterator

from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.files import CAMPAIGN_MARK

# How much of a text is gone through in one step, so that a long one can show progress and be cancelled.
STRIDE = 100_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_AS_TEXT = "Copy its text or cells and paste them, or save it as text or CSV."
_NOT_TEXT = {
    b"%PDF": "is a PDF. Copy the stat blocks from it, and paste them.",
    b"PK\x03\x04": f"is a workbook, a document or an archive. {_AS_TEXT}",
    b"\xd0\xcf\x11\xe0": f"is a workbook or a document. {_AS_TEXT}",
    b"{\\rtf": f"is rich text. {_AS_TEXT}",
    b"\x89PNG": "is a picture. Only text can be read.",
    b"\xff\xd8\xff": "is a picture. Only text can be read.",
    b"\x1f\x8b": "is compressed. Unpack it first.",
    CAMPAIGN_MARK: "is a campaign or another database. Open a campaign to export its characters.",
}


# A stray one is only a slip.
_CONTROL = re.compile("[\0-\x08\x0e-\x1f]")


def decode(name: str, data: bytes) -> str:
    for mark, why in _NOT_TEXT.items():
        if data.startswith(mark):
            raise Refusal(f"{name} {why}")
    encoding = next((each for mark, each in _MARKS if data.startswith(mark)), "") or _wide(data[:400])
    try:
        text = data.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        if encoding:
            raise Refusal(f"{name} is cut short or damaged: it is not whole {encoding.upper()} text.") from None
        text = data.decode("cp1252", errors="replace")
    text = text.rstrip("\0\x1a")
    if len(_CONTROL.findall(text, 0, 4000)) > 4 + min(len(text), 4000) // 50:
        raise Refusal(f"{name} is not a text file.")
    return text.lstrip("\ufeff")


def _wide(start: bytes) -> str:
    """UTF-16 with no mark has a zero in every other byte."""
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 3 > len(start) and min(even, odd) * 10 < len(start):
        return "utf-16-le" if odd > even else "utf-16-be"
    return ""


_LETTERS = {
    **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **{chr(0xFF10 + digit): str(digit) for digit in range(10)},
    **dict.fromkeys("\u2002\u2003\u2007\u2009\u202f", " "),
    **dict.fromkeys("\xad\u200b\u2060\ufeff", ""),
    **dict.fromkeys("\r\x0b\x0c\x85\u2028\u2029", "\n"),
}
_ODD = re.compile(f"[{''.join(_LETTERS)}\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_MARKUP = (
    (re.compile(r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{0,200})\]\]"), r"\1"),
    (re.compile(r"\[([^\[\]\n]{1,200})\]\([^()\s]{1,500}\)"), r"\1"),
    (re.compile(r"\*\*+|__+|`+"), ""),
    # Quote marks before a line, and the rule under a table's header.
    (re.compile(r"^(?:>[ \t]?)+", re.MULTILINE), ""),
    (re.compile(r"^(?=[^|\n]*\|)[-|:+= \t]+$", re.MULTILINE), ""),
)


def pieces(text: str) -> Iterator[tuple[str, float]]:
    """Each with the share that it ends at. They are cut after a line or a word, where there is one."""
    start = 0
    while start < len(text):
        end = start + STRIDE
        if end < len(text):
            end = text.rfind("\n", start, end) + 1 or text.rfind(" ", start, end) + 1 or end
        yield text[start:end], min(1, end / len(text))
        start = end


def plain_text(text: str) -> str:
    """Without ligatures, control characters, bold marks and links. It keeps its lines."""
    text = _COLOUR.sub("", text).replace("\r\r\n", "\n").replace("\r\n", "\n")
    text = _ODD.sub(lambda odd: _LETTERS.get(odd[0], " "), text.replace("\xa0", " "))
    for pattern, plain in _MARKUP:
        text = pattern.sub(plain, text)
    return unicodedata.normalize("NFC", text)
