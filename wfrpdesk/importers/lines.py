"""Tells the lines round a profile apart: headings, labelled lists and their members, fields and prose."""

import re
from dataclasses import dataclass
from typing import Literal

from wfrpdesk.core.typed import folded
from wfrpdesk.importers.block import FIELDS, LISTS, Block, entries

_HEADING = re.compile(r"(#{1,6}) *(.*)")
_BULLET = re.compile(r"(?:[-*+–] |[•·▪◦‣\uf0b7] ?|[0-9]{1,2}[.)] )")
_LABEL = re.compile(r"[*_]?([^\W\d_][^:,;]{0,30}?)[*_]? ?:[*_]? ?(.*)")
_MID_LINE = re.compile(
    r"(?<=[ .;|])(?<!basic )(?<!advanced )(?<!optional )(?<!creature )(?<!petty )(?<!arcane )"
    r"(?=(?:Skills|Talents|Traits|Trappings|Possessions|Spells|Optional|Race|Species|Career|Status|Fate|XP) ?:)",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"[A-Z“\"][^,]*? [a-z]+ [a-z]+\b.*[.!?”\"]")
_FIGURE = re.compile(r"\+?[0-9]{1,3}\b.{0,12}")
LONGEST_LINE = 20_000


@dataclass(slots=True)
class Line:
    kind: Literal["blank", "heading", "list", "member", "field", "text"]
    text: str
    label: str = ""
    # Of a heading. For a member, whether it is surely one, and whether it is an entry of its own.
    level: int = 0
    sure: bool = False
    bullet: bool = False


def read_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    # The open list's last line, and whether a blank one has come since.
    last: Line | None = None
    gap = bulleted_label = False
    for whole in text.split("\n"):
        for raw in _MID_LINE.split(whole) if ":" in whole else [whole]:
            line = _alone(" ".join(raw.split()))
            if line.kind == "blank":
                if not raw.strip() and raw is not whole:
                    continue
                gap = True
            elif last and _belongs(line, last, gap, bulleted_label):
                wraps = last.text.endswith((",", "-")) or last.text.count("(") > last.text.count(")")
                text = f"{line.label}: {line.text}" if line.label else line.text
                line = last = Line("member", text, sure=wraps or line.bullet or not last.text, bullet=line.bullet)
                gap = False
            else:
                last, gap, bulleted_label = line if line.kind == "list" else None, False, line.bullet
            lines.append(line)
    return lines


def _alone(text: str) -> Line:
    heading = _HEADING.fullmatch(text)
    text = heading[2].rstrip("# ") if heading else text
    bullet = None if heading else _BULLET.match(text)
    text = text[bullet.end() :] if bullet else text
    bare = text.strip("-=*_~|:;, ")
    if not bare:
        return Line("blank", "")
    if len(bare) < 24 and folded(bare) in LISTS and not (bullet and not text.endswith(":")):
        return Line("list", "", bare, bullet=bool(bullet))
    if parts := _LABEL.fullmatch(text):
        key = folded(parts[1])
        if key in LISTS or key in FIELDS:
            return Line("list" if key in LISTS else "field", parts[2], parts[1], bullet=bool(bullet))
    if heading or text.startswith(("--", "==")):
        return Line("heading", bare, level=len(heading[1]) if heading else 3)
    return Line("text", text.strip("| "), bullet=bool(bullet))


def _belongs(line: Line, last: Line, gap: bool, bulleted_label: bool) -> bool:
    """Whether a line goes on with the open list."""
    if line.kind == "list":
        # "Armour: 2" among the traits.
        return not gap and bool(_FIGURE.fullmatch(line.text)) and not line.text.lstrip("+0123456789 ")[:1].isalpha()
    if line.kind == "field":
        return line.bullet and not bulleted_label and FIELDS[folded(line.label)] in ("size", "Corruption", "LUCK")
    if line.kind != "text" or len(line.text) > LONGEST_LINE:
        return False
    if line.bullet:
        labelled = _LABEL.fullmatch(line.text)
        other = bulleted_label and last.kind == "list" and bool(last.text)
        return not other and not (bulleted_label and labelled and not _FIGURE.fullmatch(labelled[2]))
    if last.text.endswith((",", "-")) or last.text.count("(") > last.text.count(")"):
        return True
    if (gap and last.text) or (last.bullet and last.kind == "member") or last.text.endswith("."):
        return False
    labelled = _LABEL.fullmatch(line.text)
    return not (_SENTENCE.fullmatch(line.text[:400]) or (labelled and not labelled[2][:1].strip("+").isdigit()))


def apply_lines(block: Block, lines: list[Line]) -> None:
    label, parts, wandered = "", list[Line](), False

    def close() -> None:
        if label:
            _close_list(block, label, parts, wandered)

    for line in lines:
        if line.kind == "member":
            parts.append(line)
        elif line.kind != "blank":
            close()
            label, parts = line.label if line.kind == "list" else "", [line]
            if line.kind == "field":
                block.take(line.label, line.text.rstrip(" ,;|"))
            elif line.kind != "list":
                block.rest.append(line.text)
                wandered = bool(block.lists)
    close()


def _close_list(block: Block, label: str, parts: list[Line], wandered: bool) -> None:
    runs = [""]
    for part in parts:
        runs += [part.text] if part.bullet and part.kind == "member" else [f"{runs.pop()}\n{part.text}"]
    key = LISTS[folded(label)]
    # A second list of a kind, after other matter, is likelier to be someone else's.
    if wandered and key in block.lists and folded(label) == key:
        block.rest.append(f"{label}: {' '.join(' '.join(runs).split())}")
        return
    for run in runs:
        described = re.match(r"[^:,\n]{1,60}: *[^\W\d]", run)
        block.lists.setdefault(key, []).extend([" ".join(run.split())] if described else entries(run.rstrip(" |")))
