"""Finds a character's name above their profile."""

import re
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from wfrpdesk.core.resources import read_toml
from wfrpdesk.core.typed import LONGEST_NAME, folded
from wfrpdesk.importers.block import FIELDS
from wfrpdesk.importers.lines import Line, read_lines

# How far above a profile its name can be.
MOST_LINES = 60
_STATUS = re.compile(r"[ ,(\[–—-]*\b((?:Brass|Silver|Gold) ?[0-9]{1,2})[)\] ]*$", re.IGNORECASE)
_TAIL = re.compile(r"(.+)(?: ?[–—] ?| - |, |: | \()([^–—,:()]+)\)?")


class Title(NamedTuple):
    name: str
    species: str = ""
    career: str = ""
    status: str = ""

    def with_career_of(self, other: "Title") -> "Title":
        return Title(self.name, self.species or other.species, other.career, self.status or other.status)


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset(map(folded, read_toml("headings.toml")[kind].split(",")))


def _as_career(text: str, careers: frozenset[str]) -> tuple[str, str] | None:
    """The species and the career of “Human Watchman”."""
    words = text.split()
    for count in (2, 1, 0):
        species, career = " ".join(words[:count]), " ".join(words[count:])
        known = not career or folded(career) in careers or folded(career) in _words("careers")
        if known and (not species or folded(species) in _words("species")):
            return species, career
    return None


def read_title(text: str, careers: frozenset[str]) -> Title:
    """A heading stays whole unless its tail is a career. With no name, it is all career."""
    text = text.strip("*_ ")
    rest, status = without_status(text)
    if whole := _as_career(rest, careers):
        return Title("", *whole, status)
    parts = _TAIL.fullmatch(rest)
    tail = parts and (_as_career(parts[2], careers) or (("", parts[2]) if status else None))
    if parts and tail:
        return Title(parts[1].strip(), *tail, status)
    return Title("", "", rest, status) if status else Title(text)


def only_career(text: str, careers: frozenset[str]) -> Title | None:
    """Of a line such as “Human Watchman (Silver 1)”."""
    title = read_title(text, careers) if len(text) <= LONGEST_NAME else Title(text)
    return None if title.name or title == Title("") or _as_career(title.career, careers) is None else title


def without_status(career: str) -> tuple[str, str]:
    """The career and the status of “Watchman (Silver 1)”."""
    ranked = _STATUS.search(career) if len(career) <= LONGEST_NAME else None
    return (career[: ranked.start()], ranked[1].title()) if ranked else (career, "")


def is_general(line: Line) -> bool:
    """Such as “Profile”, which names nobody."""
    return len(line.text) < 40 and all(folded(cell) in _words("general") for cell in re.split("[|,;]", line.text))


def _is_title(line: Line, *, loosely: bool = False) -> bool:
    text = line.text
    if line.kind in ("blank", "list", "field") or line.sure or len(text) > LONGEST_NAME or is_general(line):
        return False
    if line.kind == "heading":
        return True
    words = re.findall(r"[^\W_]+(?:['’-][^\W_]+)*", text)
    if (
        not 0 < len(words) <= 10
        or text.isdigit()
        or text.rstrip("*_").endswith((".", "!", "?", ",", ";"))
        or re.search(r": \D", text[:-1])
    ):
        return False
    small = [word for word in words if word.islower() and len(word) > 3]
    return len(words) <= 5 if loosely else not (words[0].islower() or small or line.bullet or text[0] in "*_")


def find_title(lines: list[Line], careers: frozenset[str], *, first: bool) -> tuple[Title, list[int], int]:
    """The title, the lines that it was read from, and the line at which its block begins."""
    numbers = range(len(lines) - 1, max(-1, len(lines) - 1 - MOST_LINES), -1)
    top = len(lines)
    while top and lines[top - 1].kind == "field":
        top -= 1
    after_lists = list(takewhile(lambda number: lines[number].kind != "list", numbers))
    for number in numbers if first else after_lists:
        if lines[number].kind == "field" and FIELDS.get(folded(lines[number].label)) == "name" and lines[number].text:
            start = number
            while start and (lines[start - 1].kind == "field" or lines[start - 1].text == lines[number].text):
                start -= 1
            same = [n for n in range(start, number) if lines[n].kind != "field"]
            return Title(lines[number].text.strip("\"' ,;")), [number, *same], start
    for among, members, loosely in (
        (after_lists, False, False),
        (after_lists, False, True),
        (numbers, False, False),
        (after_lists, True, False),
    ):
        titles = [n for n in among if (members or lines[n].kind != "member") and _is_title(lines[n], loosely=loosely)]
        if titles:
            title, used = _choose(lines, titles, careers)
            return title, used, min(*used, top)
    return Title(""), [], top


def _choose(lines: list[Line], titles: list[int], careers: frozenset[str]) -> tuple[Title, list[int]]:
    """The nearest, unless that is only a career with a name above it."""
    nearest, *above = titles
    title = read_title(lines[nearest].text.rstrip(":"), careers)
    if title.name:
        return title, [nearest]
    if above:
        known = _as_career(title.career, careers) is not None
        close = above[0] == nearest - 1 and lines[nearest].kind != "heading"
        near = all(each.kind in ("blank", "field") for each in lines[above[0] + 1 : nearest])
        if close or (title.status and (known or near)):
            name = read_title(lines[above[0]].text, careers)
            whole = name.name or lines[above[0]].text
            return Title(whole, title.species or name.species, title.career, title.status), [nearest, above[0]]
    whole = _STATUS.sub("", lines[nearest].text.strip("*_: "))
    return title._replace(name=whole, career=title.career if _as_career(title.career, careers) else ""), [nearest]


def stands_as_a_name(name: str) -> bool:
    """Whether it would be read back whole from a line of its own."""
    return find_title(read_lines(name), frozenset(), first=True)[0] == Title(name)
