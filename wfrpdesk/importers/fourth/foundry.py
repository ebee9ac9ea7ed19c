"""An actor of Foundry VTT's wfrp4e system. Only figures are read: no script in an effect is looked at."""

import html
import re
from collections import Counter
from typing import Any

from wfrpdesk.core.phrase import counted
from wfrpdesk.core.typed import folded
from wfrpdesk.importers.fourth import foundry_items
from wfrpdesk.importers.fourth.stat_blocks import add_ability
from wfrpdesk.importers.loose import at, flag_at, list_at, number_at, system_of, text_at, value_at
from wfrpdesk.importers.reading import MOST_ENTRIES, Reading
from wfrpdesk.rulesets.common.trappings import MOST
from wfrpdesk.rulesets.fourth import learning
from wfrpdesk.rulesets.fourth.abilities import ATTACK_TRAITS, lore, spelled
from wfrpdesk.rulesets.fourth.bestiary import keep_printed_wounds
from wfrpdesk.rulesets.fourth.character import CHARACTERISTICS, MOST_IN_PROFILE, SIZES, Character, Spell
from wfrpdesk.rulesets.fourth.wounds import set_wounds

_STATS = {stat.lower(): stat for stat in CHARACTERISTICS}
_SIZES = dict(zip(("tiny", "ltl", "sml", "avg", "lrg", "enor", "mnst"), SIZES, strict=True))
_TIERS = {"b": "Brass", "s": "Silver", "g": "Gold"}
_ADD = 2
_CHANGE = re.compile(r"(?:system|data)\.(?:characteristics\.(\w+)\.(?:initial|modifier|value)|details\.(move)\.value)")


def fill_actor(reading: Reading[Character], actor: dict[str, Any]) -> None:
    sheet, system = reading.sheet, system_of(actor)
    listed = list_at(actor, "items")
    items = [each for each in listed if isinstance(each, dict) and text_at(each, "name")][: 4 * MOST_ENTRIES]
    if absent := len(listed) - len(items):
        reading.note(
            f"{counted(absent, 'item')} could not be imported.",
            f"{counted(absent, 'item')} {'is' if absent == 1 else 'are'} not in the file, which only refers to them.",
        )
    excluded = [*list_at(system, "excludedTraits"), *list_at(actor, "excludedTraits")]
    off = [
        each for each in items if flag_at(system_of(each), "disabled") or (each.get("_id") and each["_id"] in excluded)
    ]
    if off:
        reading.note(f"Switched off in Foundry: {', '.join(text_at(each, 'name') for each in off)}")
    items = [each for each in items if all(each is not other for other in off)]
    _profile(reading, system, _changes(actor, items, off))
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
        if (kind := text_at(item, "type")) in readers:
            readers[kind](reading, text_at(item, "name"), system_of(item), kind)
    others = foundry_items.fill_belongings(reading, [each for each in items if text_at(each, "type") not in readers])
    reading.not_understood([f"{text_at(each, 'type').capitalize()}: {text_at(each, 'name')}" for each in others])
    conditions = [
        text_at(each, "name") or text_at(each, "label")
        for each in list_at(actor, "effects")
        if at(each, "statuses") or at(each, "flags", "core", "statusId")
    ]
    reading.not_understood([f"Condition: {name}" for name in conditions])
    for ability in (*sheet.talents, *sheet.traits):
        ability.counted = bool(ability.added(lore().traits) or ability.added(lore().talents))
    full = number_at(system, "status", "wounds", "max") or reading.figure(
        "W", None, min(999, sheet.wounds_by_formula().value)
    )
    keep_printed_wounds(sheet, full)
    if (left := number_at(system, "status", "wounds")) is not None and left < full:
        set_wounds(sheet, left)
        reading.warnings.append(f"Only {left} of {full} Wounds are left, as in the file.")


def _changes(actor: dict[str, Any], items: list[dict[str, Any]], off: list[dict[str, Any]]) -> Counter[str]:
    """What effects add to the profile. Some versions list one on the actor as well as on its item."""
    own = [each for each in list_at(actor, "effects") if isinstance(each, dict)]
    origins = [text_at(each, "origin").rpartition(".")[2] for each in own]
    unused = {text_at(each, "_id") for each in off} - {""}
    effects = [each for each, origin in zip(own, origins, strict=True) if origin not in unused]
    copies = [(text_at(each, "name") or text_at(each, "label"), each.get("changes")) for each in own]
    for item in items:
        if text_at(item, "type") in foundry_items.PHYSICAL and not foundry_items.is_equipped(system_of(item)):
            continue
        for effect in list_at(item, "effects"):
            copy = text_at(effect, "name") or text_at(effect, "label"), at(effect, "changes")
            if copy in copies:
                copies.remove(copy)
            elif at(effect, "transfer") is not False:
                effects.append(effect)
    added: Counter[str] = Counter()
    for change in (change for each in effects if not flag_at(each, "disabled") for change in list_at(each, "changes")):
        if (key := _CHANGE.fullmatch(text_at(change, "key"))) and number_at(change, "mode") == _ADD:
            added[_STATS.get(key[1], "") if key[1] else "M"] += number_at(change, "value", low=-999) or 0
    return added


def _profile(reading: Reading[Character], system: dict[str, Any], added: Counter[str]) -> None:
    sheet = reading.sheet
    figures = {stat: at(system, "characteristics", key) for key, stat in _STATS.items()}
    for stat, figure in (figures | {"M": {"initial": value_at(system, "details", "move")}}).items():
        initial = number_at(figure, "initial")
        sheet.advances[stat] = number_at(figure, "advances") or 0
        if initial is None:
            total = number_at({"figure": figure}, "figure")
            initial = max(0, total - sheet.advances[stat]) if total else reading.figure(stat, None, 4 * (stat == "M"))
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
    for key in ("biography", "gmnotes"):
        if isinstance(text := value_at(details, key), str):
            text = re.sub(r"<[^<>]*>", "", re.sub(r"</p>|<br ?/?>", "\n", text))
            reading.note(html.unescape(text).strip())


def _skill(reading: Reading[Character], name: str, system: dict[str, Any], kind: str) -> None:
    """Every actor lists the basic skills, which need no line until they have an advance."""
    sheet, skill = reading.sheet, learning.new_skill(reading.book, re.sub(r" ?\(\)$", "", name) or name)
    advances = max(0, (number_at(system, "advances") or 0) + (number_at(system, "modifier", low=-999) or 0))
    known, stat = learning.knows_skill(reading.book, skill.name), _STATS.get(text_at(system, "characteristic"))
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
    add_ability(reading, "talents", f"{name[:190]} {ranks}" if ranks > 1 else name)


def _trait(reading: Reading[Character], name: str, system: dict[str, Any], kind: str) -> None:
    sheet, written = reading.sheet, text_at(system, "specification")
    parts = re.fullmatch(r"(?:([0-9]{1,2}|#) ?[x×]? )?([^(]*?)(?: Attack)?(?: ?\((.*)\))?", name)
    base = spelled(parts[2], lore().traits) if parts else name
    if folded(written) in ("", "damage", "rating", "target", "various", "type"):
        written = ""
    if parts and base in ATTACK_TRAITS:
        rating = re.fullmatch(r"\+?([0-9]{1,3})(?: ?\((.*)\))?", written)
        if not rating:
            reading.note(f"Trait: {name}", f"{name} has no damage in the file, so it is only a note.")
            return
        # It is stored without SB, and our ratings are as printed.
        stat = _STATS.get(
            text_at(system, "rollable", "bonusCharacteristic"), "" if base in ("Ranged", "Breath") else "S"
        )
        rank = int(rating[1]) + (sheet.bonus(stat) if stat else 0)
        detail = ", ".join(each for each in (parts[3], rating[2]) if each and each not in ("Feature", "Range", "Type"))
        count = parts[1] if parts[1] and parts[1] != "#" else ""
        name = " ".join(filter(None, [count, base, detail and f"({detail[:150]})", f"+{rank}"]))
    elif written:
        name = f"{name} {written}" if re.fullmatch(r"[0-9]{1,3}\+?", written) else f"{name} ({written})"
    add_ability(reading, "traits", name)


def _spell(reading: Reading[Character], name: str, system: dict[str, Any], kind: str) -> None:
    damage = (number_at(system, "damage") or 0) if flag_at(system, "magicMissile") else None
    touch = text_at(system, "range").lower() == "touch"
    spell = Spell(
        name=name, prayer=kind == "prayer", casting_number=number_at(system, "cn") or 0, damage=damage, touch=touch
    )
    reading.sheet.spells.append(spell)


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
