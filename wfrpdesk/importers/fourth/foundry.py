"""An actor of Foundry VTT's wfrp4e system. Only figures are read: no script in an effect is looked at."""

import html
import re
from collections import Counter
from typing import Any

from wfrpdesk.core.documents import MOST
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import counted
from wfrpdesk.core.typed import folded, paragraphs
from wfrpdesk.importers.fourth import foundry_items
from wfrpdesk.importers.fourth.foundry_effects import STATS, additions, conditions
from wfrpdesk.importers.fourth.stat_blocks import add_ability, casting_number
from wfrpdesk.importers.loose import at, flag_at, kind_of, list_at, number_at, system_of, text_at, value_at
from wfrpdesk.importers.reading import MOST_ENTRIES, Reading
from wfrpdesk.rulesets.common.model.definitions import TALENTS, TRAITS
from wfrpdesk.rulesets.fourth.content.bestiary import keep_printed_wounds
from wfrpdesk.rulesets.fourth.content.skills import knows_skill, new_skill
from wfrpdesk.rulesets.fourth.health.wounds import set_wounds
from wfrpdesk.rulesets.fourth.model.character import MOST_IN_PROFILE, SIZES, Character, Spell
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.fourth.model.skills import spelled

_SIZES = dict(zip(("tiny", "ltl", "sml", "avg", "lrg", "enor", "mnst"), SIZES, strict=True))
_TIERS = {"b": "Brass", "s": "Silver", "g": "Gold"}
# What the system's own entries say until someone fills them in.
_PLACEHOLDERS = ("", "damage", "rating", "target", "various", "type", "feature", "range")
_TRAIT = re.compile(r"(?:([0-9]{1,2}|#) ?[x×]? )?([^(]*?)(?: Attack)?(?: ?\((.*)\))?")
MOST_ITEMS = 4 * MOST_ENTRIES


def fill_actor(reading: Reading[Character], actor: dict[str, Any]) -> None:
    system = system_of(actor)
    items, off = _items(reading, actor)
    _profile(reading, system, additions(reading, actor, items, off))
    _details(reading, system)
    readers = {
        "skill": _skill,
        "talent": _talent,
        "trait": _trait,
        "spell": _spell,
        "prayer": _spell,
        "career": _career,
    }
    for item in items:
        if (kind := kind_of(item)) in readers:
            readers[kind](reading, text_at(item, "name"), system_of(item), kind)
    others = foundry_items.fill_belongings(reading, [each for each in items if kind_of(each) not in readers])
    reading.not_understood([f"{kind_of(each).capitalize()}: {text_at(each, 'name')}" for each in others])
    reading.not_understood([f"Condition: {name}" for name in conditions(actor)])
    _wounds(reading, system)


def _items(reading: Reading[Character], actor: dict[str, Any]) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Those that count, and those that are switched off."""
    listed = list_at(actor, "items")
    if len(listed) > MOST_ITEMS:
        raise Refusal(f"{reading.sheet.name} has over {MOST_ITEMS:,} items, the most that one actor can bring.")
    whole = [each for each in listed if isinstance(each, dict) and text_at(each, "name")]
    if absent := len(listed) - len(whole):
        reading.note(
            f"{counted(absent, 'item')} could not be imported.",
            f"{counted(absent, 'item')} {'is' if absent == 1 else 'are'} not in the file, which only names an id.",
        )
    excluded = {str(each) for root in (actor, system_of(actor)) for each in list_at(root, "excludedTraits")}
    on: list[dict[str, Any]] = []
    off: list[dict[str, Any]] = []
    for each in whole:
        ids = {text_at(each, "_id"), text_at(each, "id")} - {""}
        (off if flag_at(system_of(each), "disabled") or ids & excluded else on).append(each)
    if off:
        reading.note(f"Switched off in Foundry: {', '.join(dict.fromkeys(text_at(each, 'name') for each in off))}")
    return on, off


def _wounds(reading: Reading[Character], system: dict[str, Any]) -> None:
    sheet = reading.sheet
    full = number_at(system, "status", "wounds", "max")
    full = full or reading.figure("W", None, min(999, sheet.wounds_by_formula().value))
    keep_printed_wounds(sheet, full)
    if (left := number_at(system, "status", "wounds")) is not None and left < full:
        set_wounds(sheet, left)
        reading.warnings.append(f"Only {left} of {full} Wounds are left, as in the file.")


def _profile(reading: Reading[Character], system: dict[str, Any], added: Counter[str]) -> None:
    sheet = reading.sheet
    figures = {stat: at(system, "characteristics", key) for key, stat in STATS.items()}
    for stat, figure in (figures | {"M": {"initial": value_at(system, "details", "move")}}).items():
        initial = number_at(figure, "initial")
        sheet.advances[stat] = number_at(figure, "advances") or 0
        if initial is None:
            total = number_at({"figure": figure}, "figure")
            initial = (
                max(0, total - sheet.advances[stat]) if total else reading.figure(stat, None, 4 if stat == "M" else 0)
            )
        initial += (number_at(figure, "modifier", low=-999) or 0) + added[stat]
        sheet.initial[stat] = max(0, min(MOST_IN_PROFILE, initial))


def _details(reading: Reading[Character], system: dict[str, Any]) -> None:
    sheet, details = reading.sheet, at(system, "details")
    sheet.species, sheet.status = text_at(details, "species"), text_at(details, "status")
    sheet.size, sheet.left_handed = _SIZES.get(text_at(details, "size"), "Average"), text_at(details, "mainHand") == "l"
    for field in ("fate", "fortune", "resilience", "resolve", "corruption", "sin"):
        setattr(sheet, field, number_at(system, "status", field) or 0)
    total, spent = (number_at(details, "experience", part, high=MOST) or 0 for part in ("total", "spent"))
    sheet.experience = max(0, total - spent)
    for key in ("gender", "age", "height", "weight", "god", "motivation", "distinguishingmark", "starsign"):
        if text := text_at(details, key):
            reading.note(f"{key.capitalize()}: {text}")
    reading.note(_without_markup(value_at(details, "biography")))
    sheet.private_notes = _without_markup(value_at(details, "gmnotes"))


def _without_markup(text: object) -> str:
    if not isinstance(text, str):
        return ""
    plain = re.sub(r"<[^<>]*>", "", re.sub(r"</p>|<br ?/?>", "\n", text))
    # The standard reader fails on a number of thousands of digits.
    return paragraphs(html.unescape(re.sub(r"&#[0-9]{9,};?", "", plain))).strip()


def _skill(reading: Reading[Character], name: str, system: dict[str, Any], kind: str) -> None:
    """Every actor lists the basic skills, which need no line until they have an advance."""
    sheet, skill = reading.sheet, new_skill(reading.library, re.sub(r" ?\(\)$", "", name) or name)
    advances = max(0, (number_at(system, "advances") or 0) + (number_at(system, "modifier", low=-999) or 0))
    known, stat = knows_skill(reading.library, skill.name), STATS.get(text_at(system, "characteristic"))
    if known and not advances:
        return
    if not (held := sheet.skill(skill.name)):
        sheet.skills.append(held := skill)
    held.advances = max(held.advances, advances)
    if stat and stat != sheet.stat_of(held.name):
        held.stat = stat
    if known:
        reading.match(name, held.name)
    else:
        reading.unmatched("Skills", held.name)


def _talent(reading: Reading[Character], name: str, system: dict[str, Any], kind: str) -> None:
    ranks = number_at(system, "advances") or 1
    _gain(reading, "talents", f"{name[:190]} {ranks}" if ranks > 1 else name)


def _gain(reading: Reading[Character], field: str, entry: str) -> None:
    """What it adds to the profile is there already, from its effect or from the actor's own figures."""
    if ability := add_ability(reading, field, entry):
        ability.counted = ability.adds_to_profile(TRAITS) or ability.adds_to_profile(TALENTS)


def _trait(reading: Reading[Character], name: str, system: dict[str, Any], kind: str) -> None:
    written = _filled_in(text_at(system, "specification"))
    parts = _TRAIT.fullmatch(name)
    if (
        parts
        and (known := DEFINITIONS.find(TRAITS, spelled(parts[2], DEFINITIONS.by_name(TRAITS))))
        and known.is_attack
    ):
        _attack(reading, parts, written, text_at(system, "rollable", "bonusCharacteristic"))
        return
    if parts and parts[2] and not _filled_in(parts[3] or ""):
        name = name.partition("(")[0].strip()
    if folded(name) == "size":
        written = _SIZES.get(written, written)
    if re.fullmatch(r"[0-9]{1,3}\+?", written):
        name = f"{name} {written}"
    elif written and folded(written) not in folded(name.partition("(")[2]):
        name = f"{name} ({written})"
    _gain(reading, "traits", name)


def _filled_in(text: str) -> str:
    return "" if folded(text) in _PLACEHOLDERS else text


def _attack(reading: Reading[Character], name: re.Match[str], written: str, bonus_from: str) -> None:
    count, base = _filled_in(name[1] or ""), spelled(name[2], DEFINITIONS.by_name(TRAITS))
    rating = re.fullmatch(r"\+? ?([0-9]{1,3})(?: ?\((.*)\))?", written)
    if not rating:
        text = f"Trait: {name[0]} {written}".strip()
        reading.note(text, f"{name[0]} has no damage in the file, so it is only a note.")
        return
    # It is stored without SB, and our ratings are as printed.
    stat = STATS.get(bonus_from, "" if base in ("Ranged", "Breath") else "S")
    rank = int(rating[1]) + (reading.sheet.bonus(stat) if stat else 0)
    detail = ", ".join(filter(None, (_filled_in(each or "") for each in (name[3], rating[2]))))
    _gain(reading, "traits", " ".join(filter(None, [count, base, detail and f"({detail[:150]})", f"+{rank}"])))


def _spell(reading: Reading[Character], name: str, system: dict[str, Any], kind: str) -> None:
    prayer, damage = kind == "prayer", None
    if flag_at(system, "magicMissile"):
        damage = number_at(system, "damage") or 0
        if number_at(system, "damage") is None and (written := text_at(system, "damage")):
            reading.note(f"Damage of {name}: {written}", f"The damage of {name} is no number, and is taken as 0.")
    touch = text_at(system, "range").lower() == "touch"
    number = 0 if prayer else casting_number(reading, name, number_at(system, "cn"))
    reading.sheet.spells.append(Spell(name=name, prayer=prayer, casting_number=number, damage=damage, touch=touch))


def _career(reading: Reading[Character], name: str, system: dict[str, Any], kind: str) -> None:
    sheet = reading.sheet
    if sheet.career and not flag_at(system, "current"):
        reading.note(f"Another career: {name}")
        return
    if sheet.career:
        reading.note(f"Another career: {sheet.career}")
    sheet.career = name
    if tier := _TIERS.get(text_at(system, "status", "tier")):
        sheet.status = sheet.status or f"{tier} {text_at(system, 'status', 'standing')}"
