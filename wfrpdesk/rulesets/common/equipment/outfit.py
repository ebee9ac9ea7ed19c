"""Trappings as people write them, such as “Bow with 12 arrows”, and putting them on a sheet."""

import re
from collections.abc import Iterable
from typing import Any

from wfrpdesk.core import typed
from wfrpdesk.core.documents import MOST
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.equipment.catalogue import Catalogue
from wfrpdesk.rulesets.common.model.money import money_in
from wfrpdesk.rulesets.common.model.trappings import ItemT, Owner, Trapping

_WORDS = {"a dozen": 12, "dozen": 12} | typed.NUMBER_WORDS
_BEFORE = re.compile(rf"([0-9]{{1,6}}|{'|'.join(_WORDS)})(?: ?[x×])? (.+)", re.IGNORECASE)
_AFTER = re.compile(r"(.+?) ?(?:\((?:[x×] ?)?([0-9]{1,6})\)|(?: x|×) ?([0-9]{1,6}))")
_BRACKET = re.compile(r"([^(]+?) ?\((.*)\)")
_WITH = r"(?i: (?:with|and|&|\+) (?![0-9]+$))"
_YARDS = r"([0-9]{1,4}) ?(?:yards?|yds?\.?)"
_LENGTH = re.compile(rf"{_YARDS} (?:of )?(.+)|(.+?),? \(?{_YARDS}\)?", re.IGNORECASE)
_WORTH = re.compile(r"(.+?) worth (.+)", re.IGNORECASE)
_RATING = re.compile(r" ?\+ ?[0-9]+$")
# Each is known in the catalogue if a plainer spelling of it is.
_PLAINER = (
    (re.compile(r"\b(?:chain ?mail|chain|maille)\b", re.IGNORECASE), "mail"),
    (re.compile(r"armor", re.IGNORECASE), "armour"),
    (re.compile(r"\b(?:2[- ]?h(?:anded)?|double[- ]handed)\b", re.IGNORECASE), "two-handed"),
    (re.compile(r"^days?['’]?s?['’]? (?:of |worth of )?", re.IGNORECASE), ""),
    (re.compile(r"^(?:pair|set|suit) of ", re.IGNORECASE), ""),
)


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """`separator` is a pattern. A bracket that never closes does not swallow the rest."""
    if "(" not in text and "[" not in text and not re.search(separator, text):
        return [text]
    brackets = r"|[()\[\]]" if text.count("(") == text.count(")") and text.count("[") == text.count("]") else ""
    parts, start, depth = [], 0, 0
    for found in re.finditer(separator + brackets, text):
        if found[0] in "([":
            depth += 1
        elif found[0] in ")]":
            depth -= 1
        elif depth <= 0:
            parts.append(text[start : found.start()])
            start = found.end()
    return [*parts, text[start:]]


def known_as(text: str, catalogue: Catalogue[ItemT]) -> ItemT | None:
    """The entry for “Sword”, “Hand Weapon (Sword)”, “Mail Shirt (2 AP)” or “Dagger +5”."""
    if entry := catalogue.find(text):
        return entry
    text = _RATING.sub("", text)
    for pattern, plainer in _PLAINER:
        text = pattern.sub(plainer, text)
    spellings = [text]
    if parts := _BRACKET.fullmatch(text):
        spellings += [f"{parts[2]} {parts[1]}", parts[2].rpartition("(")[2], parts[1]]
        found = list(filter(None, map(catalogue.find, spellings)))
        # A Hand Weapon (Sickle) is no tool.
        return next((each for each in found if each.wielded or each.wearable), found[0] if found else None)
    return next(filter(None, map(catalogue.find, spellings)), None)


def read_list(text: str, catalogue: Catalogue[ItemT]) -> list[ItemT]:
    """Commas part the entries, unless they are in a name that is known, as in “Candles, a dozen”."""
    entries: list[str] = []
    for entry in typed.comma_list(text.replace(";", ",")):
        if entries and (_is_one(joined := f"{entries[-1]}, {entry}", catalogue) or re.fullmatch(_YARDS, entry)):
            entries[-1] = joined
        else:
            entries.append(entry)
    return [item for entry in entries for item in read_trappings(entry, catalogue)]


def _is_one(text: str, catalogue: Catalogue[ItemT]) -> bool:
    counted = _BEFORE.fullmatch(text) or _AFTER.fullmatch(text)
    name = text if counted is None else counted[2 if counted.re is _BEFORE else 1]
    return (entry := catalogue.find(name)) is not None and "," in entry.name


def read_trappings(text: str, catalogue: Catalogue[ItemT]) -> list[ItemT]:
    """One entry of a list. What is unknown becomes a plain trapping of that name."""
    if catalogue.find(text) or _by_the_yard(text, catalogue):
        return [_read_one(text, catalogue)]
    bracket = _BRACKET.fullmatch(text)
    inner = re.sub(r"^(?:with|and) ", "", bracket[2]) if bracket else ""
    # As in “Bow (12 arrows)”.
    in_bracket = bool(_BEFORE.fullmatch(inner))
    parts = [bracket[1], inner] if bracket and in_bracket else split_outside_brackets(text, _WITH)
    if len(parts) > 1 and all(parts):
        first, *others = items = [_read_one(part, catalogue) for part in parts]
        if all(catalogue.find(each.kind) for each in items):
            return items
        # A weapon must not be lost to what comes with it, as in “Crossbow and ammunition”.
        if not in_bracket and (first.wielded or first.wearable) and not first.capacity:
            if " with " not in text.lower():
                return items
            if first.quantity == 1 and not any(each.wielded for each in others):
                return [first.model_copy(update={"name": typed.capitalised(text)})]
    return [_read_one(text, catalogue)]


def _by_the_yard(text: str, catalogue: Catalogue[ItemT]) -> ItemT | None:
    """Ten yards of rope are one rope, of that weight and price."""
    parts = _LENGTH.fullmatch(text)
    entry = catalogue.find(parts[2] or parts[3]) if parts else None
    if not (parts and entry and entry.yards and (yards := int(parts[1] or parts[4]))):
        return None
    item = catalogue.make(entry.name)
    item.name, item.yards, item.enc = typed.capitalised(text), yards, min(MOST, -(-entry.enc * yards // entry.yards))
    item.price = entry.price and min(MOST, -(-entry.price * yards // entry.yards))
    return item


def _with_qualities(name: str, catalogue: Catalogue[ItemT]) -> ItemT:
    """The catalogue's, with any words of workmanship before its name; or else a plain trapping."""
    words = name.split()
    for count in range(min(4, len(words))):
        if entry := known_as(" ".join(words[count:]), catalogue):
            item = catalogue.make(entry.name)
            if all(item.take_quality(word) for word in words[:count]):
                return item
    return catalogue.make(name)


def _read_one(text: str, catalogue: Catalogue[ItemT]) -> ItemT:
    if length := _by_the_yard(text, catalogue):
        return length
    if (valued := _WORTH.fullmatch(text)) and (money := money_in(valued[2])):
        name, price = typed.capitalised(text), min(MOST, money.value)
        return _with_qualities(valued[1], catalogue).model_copy(update={"name": name, "price": price, "per": 1})
    name, quantity = text, 1
    if not known_as(text, catalogue) and (before := _BEFORE.fullmatch(text)):
        name, quantity = before[2], _WORDS.get(before[1].lower()) or int(before[1])
        # "10 yards of twine" is one thing.
        if not known_as(name, catalogue) and re.search(r"\bof\b", name):
            name, quantity = text, 1
    elif after := _AFTER.fullmatch(text):
        entry = known_as(after[1], catalogue)
        # The bracket after a sword or a coat of mail is its damage or its AP.
        if after[3] or not (entry and (entry.wearable or (entry.wielded and not after[1].endswith("s")))):
            name, quantity = after[1], int(after[2] or after[3])
    item = _with_qualities(name, catalogue)
    if typed.folded(item.name) not in typed.singulars(typed.folded(name)):
        item.name = typed.capitalised(name)
    item.quantity = min(quantity, MOST)
    return item


def outfit(sheet: Owner[Any], items: Iterable[Trapping], *, in_order: bool = False) -> None:
    """Armour on, a weapon in hand, and a shield if a hand is free. Melee weapons come first, unless `in_order`."""
    number = max((each.id for each in sheet.items), default=0)
    for item in items:
        for each in singly(item):
            each.id, each.loaded = (number := number + 1), each.shots
            sheet.items.append(each)
            if each.wearable and each.place != "stored":
                gear.wear(each)
    arms = [
        each for each in sheet.items if each.wielded and not each.natural and each.quantity and each.place != "stored"
    ]
    weapons = sorted((each for each in arms if not each.is_shield), key=lambda each: not (in_order or each.strikes))
    for item in [*weapons[:1], *[each for each in arms if each.is_shield][:1]]:
        if not item.hand and not gear.in_the_way(sheet, item, "main"):
            gear.take_up(sheet, item)


def singly(item: Trapping) -> list[Trapping]:
    """A brace of pistols is two items, since each is loaded on its own."""
    if item.shots and 1 < item.quantity <= 12:
        return [item.model_copy(deep=True, update={"quantity": 1}) for _ in range(item.quantity)]
    return [item]


def outfit_from(sheet: Owner[Any], entries: Iterable[str], catalogue: Catalogue[Any]) -> None:
    outfit(sheet, [item for entry in entries for item in read_trappings(entry, catalogue)], in_order=True)


def as_one_entry(text: str) -> str:
    """What follows a comma goes in brackets, so that it stays together in a list."""
    first, *rest = split_outside_brackets(text, "[,;] ")
    return f"{first} ({', '.join(rest)})" if rest else text


def written(item: Trapping) -> str:
    """So that it reads back as one entry of a list."""
    name = as_one_entry(item.name)
    return f"{name} × {item.quantity}" if item.quantity != 1 else name


def gear_list(sheet: Owner[Any], catalogue: Catalogue[Any] | None = None) -> list[str]:
    """What is in hand comes first. With a catalogue, a renamed item says what it is."""
    entries = []
    for item in sorted(sheet.items, key=lambda each: (not each.hand, each.hand == "off")):
        entry = known_as(item.name, catalogue) if catalogue else item
        if catalogue and catalogue.find(item.kind) and (entry is None or entry.kind != item.kind):
            item = item.model_copy(update={"name": f"{as_one_entry(item.name)} ({item.kind})"})
        entries.append(written(item))
    return entries
