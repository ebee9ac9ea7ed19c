"""What a career's lists leave open: “25% Mail shirt”, “Bow or Sling”, “d6 Candles”, “Lore (Any)”."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from wfrpdesk.core.creation import Creation
from wfrpdesk.core.dice import expression
from wfrpdesk.rulesets.common.equipment.catalogue import Catalogue
from wfrpdesk.rulesets.common.equipment.outfit import read_trappings, split_outside_brackets
from wfrpdesk.rulesets.common.model.money import money_in
from wfrpdesk.rulesets.common.model.trappings import Owner

ANY = "Any"
_CHANCE = re.compile(r"([0-9]{1,3}) ?% ?(?:chance of )?(.+)", re.IGNORECASE)
_DICE = re.compile(r"\b[0-9]{0,2}d[0-9]{1,3}(?:\+[0-9]{1,3})?\b", re.IGNORECASE)
_BRACKET = re.compile(r"([^(]+?) \((.+)\)")
# What the words in brackets after a name may be, when they are (Any).
Details = Callable[[str], Sequence[str]]


def without_chance(entry: str) -> str:
    chance = _CHANCE.fullmatch(entry)
    return chance[2] if chance else entry


def root_and_detail(name: str) -> tuple[str, str]:
    parts = _BRACKET.fullmatch(name)
    return (parts[1], parts[2]) if parts else (name, "")


def alternatives(entry: str, details: Details = lambda root: ()) -> list[str]:
    """All that it may come to. With nothing known of its details, (Any) stays as it is."""
    found = []
    for option in split_outside_brackets(without_chance(entry), " or "):
        root, detail = root_and_detail(option)
        choices = (details(root) or [ANY]) if detail.title() == ANY else detail.split(" or ")
        found += [f"{root} ({each})" for each in choices] if detail else [option]
    return list(dict.fromkeys(filter(None, found)))


def is_among(name: str, entries: Iterable[str]) -> bool:
    options = {each for entry in entries for each in alternatives(entry)}
    return name in options or f"{root_and_detail(name)[0]} ({ANY})" in options


def by_chance(creation: Creation, key: str, entry: str) -> bool:
    chance = _CHANCE.fullmatch(entry)
    return chance is None or creation.happens(f"chance:{key}", chance[2], int(chance[1]))


def choose(creation: Creation, key: str, entry: str, options: Sequence[str], liked: Sequence[str] = ()) -> str:
    """Until the GM says otherwise it is one of those that are liked, if any are."""
    usual = creation.one_of(key, liked) if liked and len(options) > 1 else ""
    return creation.pick(key, without_chance(entry), options, usual).removesuffix(f" ({ANY})")


def with_dice_rolled(creation: Creation, key: str, text: str) -> str:
    return _DICE.sub(lambda dice: str(creation.roll(f"{key}:{dice.start()}", text, dice[0])), text)


def check_dice(entries: Iterable[str]) -> None:
    for entry in entries:
        for dice in _DICE.findall(entry):
            expression(dice)


def trappings_from(
    sheet: Owner[Any],
    creation: Creation,
    key: str,
    entries: Sequence[str],
    catalogue: Catalogue[Any],
    options: Callable[[str], tuple[Sequence[str], Sequence[str]]],
) -> list[Any]:
    """Money goes into the purse. `options` gives what an entry may be, and which of those are liked."""
    items = []
    for number, entry in enumerate(entries):
        if by_chance(creation, here := f"{key}:{number}", entry):
            text = with_dice_rolled(creation, here, choose(creation, here, entry, *options(entry)))
            if money := money_in(text):
                sheet.money = sheet.money.plus(money)
            else:
                items += read_trappings(text, catalogue)
    return items


def assets_from(creation: Creation, key: str, entries: Sequence[str]) -> list[str]:
    """Property and followers, which are only noted."""
    kept = [
        (f"{key}:{number}", each) for number, each in enumerate(entries) if by_chance(creation, f"{key}:{number}", each)
    ]
    return [with_dice_rolled(creation, here, choose(creation, here, each, alternatives(each))) for here, each in kept]


def add_note(sheet: Owner[Any], label: str, parts: Iterable[str]) -> None:
    if text := ", ".join(dict.fromkeys(filter(None, parts))):
        sheet.notes = "\n".join(filter(None, [sheet.notes, f"{label}: {text}."]))
