"""Reads whom to make from one line: “watchman 2”, “3 dwarf soldiers”, “thug 2 then watchman” or “orc with Big”."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from wfrpdesk.core import typed
from wfrpdesk.core.creation import Choices, Creation
from wfrpdesk.core.documents import MOST, Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.library import CREATURES, Library
from wfrpdesk.core.preparation import ANYBODY, NpcMaker, NpcRequest
from wfrpdesk.core.scene import numbered
from wfrpdesk.rulesets.common.library.sections import SPECIES

MOST_LEVELS, MOST_CAREERS, MOST_NPCS, MOST_KINDS = 4, 6, 500, 20
_MEANINGS = {"dwarven": "dwarf", "dwarfen": "dwarf", "elven": "elf", "bandit": "outlaw", "brigand": "outlaw"}
_OTHER_WORDS = re.compile(rf"\b({'|'.join(_MEANINGS)})s?\b(?! king)", re.IGNORECASE)
_LEVEL_FIRST = re.compile(r"^level ([0-9]) (.+)", re.IGNORECASE)
# How close a match is, with 0 for the very name; and what it means.
_Career = tuple[int, tuple[str, int]]


def species_named(text: str, library: Library) -> str:
    """A species, a word for several such as “elf”, or a creature. Nothing if it is none of them."""
    keys, species = typed.singulars(typed.folded(text)), library.names(SPECIES)
    last_words = typed.singulars(typed.folded(text.rpartition(" ")[2]))
    found = [
        *(name for name in species if typed.folded(name) in keys),
        *(word for name in species if typed.folded(word := name.rpartition(" ")[2]) in keys),
        *(each.name for key in keys if (each := library.find(CREATURES, key))),
        *(name for name in species if typed.folded(name) in last_words and text.lower().startswith(("wood ", "high "))),
    ]
    return found[0] if found else ""


def read_species(text: str, library: Library) -> str:
    if species := species_named(typed.line(text)[: typed.LONGEST_NAME], library):
        return species
    known = ", ".join(library.names(SPECIES))
    raise Refusal(f"There is no species called “{typed.line(text)[:40]}”. Name a creature, or one of {known}.")


def _careers_like(text: str, library: Library, maker: NpcMaker) -> list[_Career]:
    names, found = library.once(maker.careers), []
    words, number = parts.groups() if (parts := re.fullmatch(r"(.*?) ?(?:level )?([0-9]{1,3})", text)) else (text, "")
    # In first edition, Wizard 3 is a career of its own.
    whole = {key + number for key in typed.singulars(typed.folded(words))}
    for name, (career, level) in names.items():
        if number and typed.folded(name) in whole:
            found.append((0, (career, level)))
        elif (rank := typed.closeness(words, name)) is not None and (words or name == career):
            if not (number and career[-1].isdecimal() and typed.folded(words) != typed.folded(career)):
                found.append((rank, (career, int(number) if number else level)))
            elif name == career and career.endswith(f" {number}"):
                found.append((max(1, rank), (career, 0)))
    if number and not 1 <= int(number) <= MOST_LEVELS:
        raise Refusal(f"A level is from 1 to {MOST_LEVELS}. For several people, put the number first: “3 watchmen”.")
    return sorted(found, key=lambda each: each[0])


def _beginnings(text: str, library: Library) -> Iterator[tuple[str, str]]:
    """Each way to read it as a species and the rest."""
    yield "", text
    words = text.split()
    for count in range(min(4, len(words)), 0, -1):
        if species := species_named(" ".join(words[:count]), library):
            yield species, " ".join(words[count:])


def requests_like(text: str, library: Library, maker: NpcMaker) -> list[tuple[int, NpcRequest]]:
    """Whom a line that is still being typed may mean, each with how close it is. The likeliest comes first."""
    text = _LEVEL_FIRST.sub(r"\2 \1", typed.line(text)[: typed.LONGEST_NAME])
    text = _OTHER_WORDS.sub(lambda word: _MEANINGS[word[1].lower()], text)
    text, *more = re.split(r" with | ?\+ (?![0-9])", text, flags=re.IGNORECASE)
    traits = tuple(each for part in more for each in typed.comma_list(part))
    first, *later = re.split(r",? then | ?> ?", text, flags=re.IGNORECASE)
    if len(later) >= MOST_CAREERS:
        raise Refusal(f"Someone can have had {MOST_CAREERS} careers at most.")
    found = []
    for species, rest in _beginnings(first, library):
        *earlier, last = [_careers_like(each, library, maker) for each in (rest, *later)]
        if traits and species and not (rest or later):
            found.append((0, NpcRequest(species, (), traits)))
        elif all(earlier):
            worst, before = max((each[0][0] for each in earlier), default=0), tuple(each[0][1] for each in earlier)
            found += [(max(worst, rank), NpcRequest(species, (*before, career), traits)) for rank, career in last]
    best: dict[NpcRequest, int] = {}
    for rank, request in sorted(found, key=lambda each: each[0]):
        best.setdefault(request, rank)
    return [(rank, request) for request, rank in best.items()]


def ranked_foes(
    text: str, library: Library, maker: NpcMaker | None, npcs: Sequence[Sheet] = ()
) -> list[tuple[int, Sheet | NpcRequest]]:
    """Each with how close it is. Of those that match as well, a campaign's NPC comes first, and then a creature."""
    creatures = (library.find(CREATURES, name) for name in library.names(CREATURES))
    ranks = ((typed.closeness(text, each.name), each) for each in (*npcs, *creatures))
    found: list[tuple[int, Sheet | NpcRequest]] = [(n, each) for n, each in ranks if n is not None]
    if maker:
        found += requests_like(text, library, maker)
    return sorted(found, key=lambda each: each[0])


def name_of(foe: Sheet | NpcRequest) -> str:
    return foe.name if isinstance(foe, Sheet) else str(foe)


def foe_list(text: str, library: Library, maker: NpcMaker | None) -> list[str]:
    """Commas part the foes, except in “thug, then watchman”, among the traits after “with”, or in a creature's name."""
    entries: list[str] = []
    for entry in typed.comma_list(text):
        joined = f"{entries[-1]}, {entry}" if entries else ""
        query = typed.how_many(joined, MOST)[1] if joined else ""
        counted = typed.how_many(entry, MOST)[1] != entry
        traits = bool(entries) and " with " in entries[-1] and not counted and not ranked_foes(entry, library, maker)
        if joined and (entry.startswith("then ") or traits or library.find(CREATURES, query)):
            entries[-1] = joined
        else:
            entries.append(entry)
    if len(entries) > MOST_KINDS:
        raise Refusal(f"Add {MOST_KINDS} kinds of foe at a time at most.")
    return entries


def read_request(text: str, library: Library, maker: NpcMaker) -> NpcRequest:
    """Only whole names will do."""
    found = [(0, NpcRequest())] if text == ANYBODY else requests_like(text, library, maker)
    if found and found[0][0] == 0:
        return found[0][1]
    raise Refusal(unknown_career(text, library, maker))


def unknown_career(text: str, library: Library, maker: NpcMaker) -> str:
    parts = re.split(r",? then | ?> ?", typed.line(text).partition(" with ")[0])
    text = next((each for each in parts if not requests_like(each, library, maker)), parts[-1])
    if "," in text:
        return "Make one kind of NPC at a time."
    text = [rest for _, rest in _beginnings(text, library) if rest][-1] if text else ""
    words, names = re.sub(r" ?[0-9]+$", "", text)[:60], list(library.once(maker.careers))
    near = [name for name in names if words and typed.closeness(words, name) is not None][:3]
    near = near or get_close_matches(words.title(), names, 3, 0.3) or names[:3]
    return f"There is no career called “{words}”. The nearest are {', '.join(near)}."


def make_npcs(
    request: NpcRequest, keys: Sequence[str], seed: str, library: Library, maker: NpcMaker, taken: Sequence[str] = ()
) -> list[Sheet]:
    """One for each id. The same seed gives the same people, but for a number after a name that is taken."""
    made, names = [], set(taken)
    for number, key in enumerate(keys):
        sheet = maker.make(key, request, Creation(Choices(f"{seed}/{number}")), library)
        sheet.made_as, sheet.name = str(request), numbered(sheet.name, names)
        names.add(sheet.name)
        made.append(sheet)
    return made
