"""A character as it was written, before any rule set has read it."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from wfrpdesk.core.typed import folded


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {folded(each): key for key, others in table.items() for each in (key, *others.split())}


_STATS = _spellings(
    {
        "M": "mv mov move movement",
        "WS": "weaponskill",
        "BS": "ballisticskill",
        "S": "str strength",
        "T": "tou tgh toughness",
        "W": "wound wounds",
        "I": "ini init initiative",
        "A": "att attacks",
        "Ag": "agi agl agility",
        "Dex": "dx dexterity",
        "Ld": "leadership",
        "Int": "intelligence",
        "Cl": "cool",
        "WP": "will willpower",
        "Fel": "fellowship",
    }
)
LISTS = _spellings(
    {
        "skills": "skill basicskills advancedskills",
        "talents": "talent",
        "traits": "trait creaturetraits",
        "trappings": "trapping possessions equipment gear items inventory weapons weapon armour armor",
        "spells": "spell pettyspells pettymagic arcanespells",
        "prayers": "blessings miracles",
        "injuries": "terribleinjuries",
        "optional": "optionaltraits options",
    }
)
FIELDS = _spellings(
    {
        "name": "character charactername npc npcname creature",
        "species": "race",
        "career": "careers",
        "status": "",
        "size": "",
        "money": "wealth purse",
        "notes": "note description",
        "natural AP": "naturalarmour",
        "XP": "experience exp",
        "Fate": "fatepoints fp",
        "Insanity": "insanitypoints ip",
        "Magic Points": "mp",
        **dict.fromkeys(("Fortune", "Resilience", "Resolve", "Corruption", "Sin", "LUCK", "Difficulty", "Wounds"), ""),
    }
)
_NUMBER = r"[+-]?[0-9]{1,9}(?:[.,]0+)?%?"
_VALUE = re.compile(
    rf"(?:{_NUMBER}|[0-9]{{0,3}}d[0-9]{{1,4}}(?:[+-][0-9]{{1,4}})?|[0-9]{{1,4}}[-/][0-9]{{1,4}}|-{{1,2}}|n/?a|\?)"
    r"[*†‡¹²³+]{0,3}(?: ?\([^()]{0,20}\))?",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def stat_named(text: str) -> str:
    """Reads “Agi” and “Weapon Skill (WS)” too. Nothing for any other word."""
    return _STATS.get(folded(text.partition("(")[0]), "") if len(text) < 30 else ""


def dashed(text: str) -> str:
    return text.replace("–", "-").replace("—", "-").replace("−", "-")


@lru_cache(maxsize=4096)
def is_value(text: str) -> bool:
    return bool(_VALUE.fullmatch(dashed(text)))


@dataclass(slots=True)
class Block:
    name: str = ""
    line: int = 0
    # As written, by characteristic.
    profile: dict[str, str] = field(default_factory=dict)
    # A first-edition sheet's other rows: "starter" and "scheme".
    rows: dict[str, dict[str, str]] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)
    # What was not understood.
    rest: list[str] = field(default_factory=list)
    # Columns that are no characteristic of ours, folded.
    extras: set[str] = field(default_factory=set)

    def copy(self) -> "Block":
        """Whoever reads a block takes from it what they understand."""
        return replace(self, profile=dict(self.profile), fields=dict(self.fields), lists=dict(self.lists))

    def take(self, label: str, text: str) -> None:
        """A column or a labelled line."""
        key = folded(label)
        if key in LISTS and not is_value(text):
            self.lists.setdefault(LISTS[key], []).extend(entries(text))
        elif FIELDS.get(key) == "notes":
            self.fields["notes"] = f"{self.fields.get('notes', '')}\n{text}".strip()
        elif key in FIELDS and FIELDS[key] not in self.fields:
            self.fields[FIELDS[key]] = " ".join(text.split())
        else:
            self.rest.append(f"{label}: {text}" if label else text)

    @property
    def edition(self) -> str:
        """By its characteristics."""
        stats, digits = self.profile, re.match("[0-9]+", self.profile.get("S", ""))
        if "Cl" in stats or ("Ld" in stats and "Ag" not in stats and {"Int", "Dex", "Fel"} & stats.keys()):
            return "1e"
        if "Ld" in stats and "Ag" not in stats:
            return "Warhammer Fantasy Battle"
        if "Ag" in stats and not {"I", "Dex"} & stats.keys():
            return "Warhammer 40,000 Roleplay" if "per" in self.extras else "2e"
        return "1e" if "Ag" not in stats and digits and int(digits[0]) <= 10 else "4e"


def entries(text: str) -> list[str]:
    """Split on the commas outside brackets; with none of those, on lines or semicolons."""
    text = re.sub(r"(?<=[^\W\d])-[ \n]+(?=[^\W\d])", "-", text)
    parts = _split(text, ",")
    if len(parts) == 1:
        parts = _split(text, "\n;")
    cleaned = (" ".join(part.split()).removeprefix("and ").rstrip(".;") for part in parts)
    return [each for each in cleaned if each and each.lower() not in ("-", "–", "—", "none", "n/a", "nil")]


def _split(text: str, marks: str) -> list[str]:
    parts, start, depth = [], 0, 0
    # A bracket that never closes must not swallow the rest.
    brackets = "()[]" if text.count("(") == text.count(")") and text.count("[") == text.count("]") else ""
    for found in re.finditer(f"[{re.escape(marks + brackets)}]", text):
        depth += (found[0] in "([") - (found[0] in ")]")
        if found[0] in marks and depth <= 0:
            parts.append(text[start : found.start()])
            start = found.end()
    return [*parts, text[start:]]
