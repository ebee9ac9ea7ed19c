"""Fourth-edition stat blocks, in and out. Printed numbers are final totals."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from wfrpdesk.core.effects.active import NO_EFFECTS, effects_from
from wfrpdesk.core.effects.source import Situation, Source
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.library import Library
from wfrpdesk.importers.block import Block, entries
from wfrpdesk.importers.headings import without_status
from wfrpdesk.importers.reading import Reading, belongings, creature_named, labelled, profile_lines
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.equipment.outfit import gear_list
from wfrpdesk.rulesets.common.model.definitions import PRAYERS, SPELLS, TALENTS, TRAITS
from wfrpdesk.rulesets.fourth.content import talents
from wfrpdesk.rulesets.fourth.content.bestiary import keep_printed_wounds
from wfrpdesk.rulesets.fourth.content.careers import type_career
from wfrpdesk.rulesets.fourth.content.catalogue import catalogue_of
from wfrpdesk.rulesets.fourth.content.skills import knows_skill, new_skill, skill_names
from wfrpdesk.rulesets.fourth.model.abilities import Ability
from wfrpdesk.rulesets.fourth.model.character import CHARACTERISTICS, PROFILE, SIZES, Character, Spell
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.fourth.model.skills import spelled
from wfrpdesk.rulesets.fourth.stats.armour import layers
from wfrpdesk.rulesets.fourth.stats.natural_weapons import trait_attacks
from wfrpdesk.rulesets.fourth.stats.wielding import wield

_COUNTS = {label: label.lower() for label in ("Fate", "Fortune", "Resilience", "Resolve", "Corruption", "Sin")} | {
    "XP": "experience"
}
_LEVEL = re.compile(r"(.*?)(?: ?[:=–-]? ?\(?(\+)? ?([0-9]{1,3})[%*]?\)?)?")
# Marks an Armour trait that we write beside worn armour, so that both count when it is read again.
_OWN_ARMOUR = "Natural"
_CASTING_NUMBER = re.compile(r"(.+?) ?(?:\(CN:? ?([0-9]{1,3})\)|[ :–-] ?CN:? ?([0-9]{1,3}))", re.IGNORECASE)
_GROUPED = re.compile(r"([^(]+?) ?\((.*(?:,|[a-z] [0-9]).*)\)(?::? ?(\+?[0-9]{1,3}))?")


def fill(reading: Reading[Character], block: Block) -> None:
    sheet, written = reading.sheet, block.fields.pop("species", "")
    creature = creature_named(reading.library, written or sheet.name)
    _profile(reading, block, creature.initial["M"] if creature else 4)
    sheet.species = reading.form.text("species", "Species", written or (creature.species if creature else ""))
    career, status = without_status(block.fields.pop("career", ""))
    type_career(sheet, career, reading.library)
    sheet.status = block.fields.pop("status", status)
    if (size := spelled(block.fields.get("size", ""), SIZES)) in SIZES:
        talents.gain(sheet, "traits", Ability(name=size))
        del block.fields["size"]
    for field in ("talents", "traits"):
        for entry, _ in reading.listed(block, field):
            if ability := add_ability(reading, field, entry):
                ability.counted = is_in_the_numbers(reading, ability)
    for entry, key in reading.listed(block, "skills"):
        for name, number in _skills_in(entry):
            _skill(reading, name, number, key)
    _spells(reading, block)
    given = reading.counts(block, _COUNTS)
    sheet.fortune = sheet.fortune if "Fortune" in given else sheet.most_fortune
    sheet.resolve = sheet.resolve if "Resolve" in given else sheet.most_resolve
    belongings(reading, block, catalogue_of(reading.library))
    _count_armour_once(reading)
    formula = sheet.wounds_by_formula().value
    keep_printed_wounds(sheet, reading.figure("W", block.profile.pop("W", None), min(formula, 999)))


def _profile(reading: Reading[Character], block: Block, usual_move: int) -> None:
    """With a sheet's rows, the total counts, and what it has gained is advances."""
    sheet = reading.sheet
    for stat in PROFILE:
        sheet.initial[stat] = reading.figure(stat, block.profile.pop(stat, None), usual_move if stat == "M" else 0)
    starter = reading.row(block, "starter")
    if block.rows.pop("current", None) is None:
        added = reading.row(block, "scheme") if starter else {}
        sheet.advances |= {stat: amount for stat, amount in added.items() if stat in PROFILE}
    elif starter:
        block.rows.pop("scheme", None)
        for stat, total in list(sheet.initial.items()):
            sheet.initial[stat] = min(total, starter.get(stat, total))
            sheet.advances[stat] = total - sheet.initial[stat]


def _spells(reading: Reading[Character], block: Block) -> None:
    for entry, _ in reading.listed(block, "spells"):
        written = _CASTING_NUMBER.fullmatch(entry)
        name = written[1] if written else entry
        number = casting_number(reading, name, int(written[2] or written[3]) if written else None)
        reading.sheet.spells.append(Spell(name=name, casting_number=number))
    reading.sheet.spells += [_prayer(entry, reading.library) for entry, _ in reading.listed(block, "prayers")]


def _prayer(name: str, library: Library) -> Spell:
    """A list of blessings often has only “Battle, Courage”."""
    blessing = library.find(PRAYERS, f"Blessing of {name}")
    return Spell(name=blessing.name if blessing else name, prayer=True)


def casting_number(reading: Reading[Character], name: str, given: int | None) -> int | None:
    """Of the spell that is about to be added. One that neither it nor the library gives is asked for."""
    if given is not None or reading.library.find(SPELLS, name):
        return given
    number = (
        reading.form.number(f"cn:{len(reading.sheet.spells)}", f"CN of {name[:40]}", 0, 0, 999)
        if reading.may_ask
        else 0
    )
    reading.warnings.append(f"{name} has no CN, and is taken as CN {number}.")
    return number


def _skills_in(entry: str) -> Iterator[tuple[str, str]]:
    """Each with its figure as written. “Melee (Basic 46, Polearm 44)” is two."""
    grouped = _GROUPED.fullmatch(entry)
    for part in entries(grouped[2]) if grouped else [entry]:
        level = _LEVEL.fullmatch(part)
        assert level
        name, number = level[1] or part, f"{level[2] or ''}{level[3] or ''}"
        yield (f"{grouped[1]} ({name})", number or grouped[3] or "") if grouped else (name, number)


def is_in_the_numbers(reading: Reading[Character], ability: Ability) -> bool:
    definition = ability.definition(TRAITS)
    effects = effects_from(Source(definition)) if definition else NO_EFFECTS
    return "profile" in effects or effects.mentions("in_rating")


def add_ability(reading: Reading[Character], field: str, entry: str) -> Ability | None:
    """To whichever list knows it. One that cannot be read becomes a note."""
    sheet, size = reading.sheet, reading.sheet.size
    try:
        field, read, known = reading.library.once(_ability_reader)(field, entry)
    except Refusal:
        reading.not_understood([f"{field.capitalize()}: {entry}"])
        return None
    ability = read.model_copy()
    if field == "traits" and ability.is_attack:
        # A creature can have two attacks of one name.
        sheet.traits.append(ability)
    elif field == "traits" and _differs_from_one_held(sheet, ability):
        reading.not_understood([f"{entry}, listed again"])
        return None
    elif talents.gain(sheet, field, ability) and not known:
        reading.unmatched(field.capitalize(), str(ability))
    if known or sheet.size != size:
        reading.matched.append(str(ability))
    return ability


def _ability_reader(library: Library) -> Callable[[str, str], tuple[str, Ability, bool]]:
    """It remembers, since finding a name is slow and the same few come again and again."""
    return lru_cache(maxsize=4096)(partial(_read_ability, library))


def _read_ability(library: Library, field: str, entry: str) -> tuple[str, Ability, bool]:
    """The list that it belongs in, the ability, and whether it is one that we know."""
    text = re.sub(r"\s*:\s*", " ", re.sub(r"^Tail Attack", "Tail", entry, flags=re.IGNORECASE))
    text = re.sub(r"^Size (\w+)$", r"Size (\1)", text)
    if field == "talents":
        text = re.sub(r" ?\(([1-9])\)$", r" \1", text)
    # “2×Tentacles”, and “Weapon (Axe +7)”.
    text = re.sub(r"^([0-9]+) ?[x×] ?(?=[A-Z])", r"\1 ", text)
    text = re.sub(r"\(([^()]*?) ?(\+[0-9]+)\)$", r"(\1) \2", text).replace(" ()", "")
    read = {kind: talents.new_ability(library, kind, text) for kind in (TALENTS, TRAITS)}
    known = {kind: DEFINITIONS.by_name(kind, library) for kind in read}
    for each in (field, *known):
        if read[each].name in known[each]:
            return each, read[each], True
    return field, read[field], False


def _differs_from_one_held(sheet: Character, new: Ability) -> bool:
    return any((each.name, each.detail) == (new.name, new.detail) and each.rank != new.rank for each in sheet.traits)


def _skill(reading: Reading[Character], name: str, number: str, key: str) -> None:
    sheet, library = reading.sheet, reading.library
    skill = new_skill(library, name)
    if not knows_skill(library, skill.name) and (
        other := reading.instead(f"{key}:{name}", name, library.once(skill_names))
    ):
        skill = new_skill(library, other)
    if sheet.skill(skill.name):
        reading.not_understood([f"{name} {number}, listed again"])
        return
    sheet.skills.append(skill)
    total = int(number) if number and number[0] != "+" else None
    if knows_skill(library, skill.name):
        reading.match(name, skill.name)
    else:
        reading.unmatched("Skills", skill.name)
        # Any characteristic will do that lets the printed total stand.
        skill.stat = next(
            (stat for stat in ("Int", *CHARACTERISTICS) if total is None or sheet.current(stat) <= total), "Int"
        )
    stat = sheet.stat_of(skill.name)
    skill.advances = int(number or 0) if total is None else max(0, total - sheet.current(stat))
    if not number:
        reading.warnings.append(f"{skill.name} has no figure, so it has no advances.")
    elif total is not None and total < sheet.current(stat):
        reading.note(
            f"{skill.name} was written as {total}.",
            f"{skill.name} {total} is below {stat} {sheet.current(stat)}, at which it is played.",
        )


def _count_armour_once(reading: Reading[Character]) -> None:
    """A printed Armour trait is usually the armour that is listed. One that names something else, as Hide, is not."""
    sheet = reading.sheet
    worn = [item for item in sheet.items if item.armour and item.place == "worn"]
    trait = next((each for each in sheet.traits if each.name == "Armour"), None)
    if not (trait and worn):
        return
    words = {word for item in worn for word in re.findall(r"\w{4,}", item.name.lower())} | {"light", "medium", "heavy"}
    same = not trait.detail or any(word in trait.detail.lower() for word in words)
    if trait.detail == _OWN_ARMOUR:
        trait.detail = ""
    if not reading.form.flag("armour", "The Armour trait is the armour listed", same):
        return
    if sum(points for _, points in layers(sheet, "body")) >= trait.rank:
        sheet.traits.remove(trait)
    else:
        # The pieces that we know do not make up the printed figure, so that stands for them.
        for item in worn:
            gear.stow(item)


def stat_block(sheet: Character, library: Library) -> list[str]:
    """The lines under the name."""
    head = labelled({"Species": sheet.species, "Career": sheet.career_text, "Status": sheet.status})
    rest = {
        "Skills": [f"{skill.name} {sheet.skill_level(skill.name)}" for skill in sheet.skills],
        "Talents": [str(each) for each in sheet.talents],
        "Traits": [
            *([f"Size ({sheet.size})"] if sheet.size != "Average" else []),
            *(str(_as_printed(sheet, each)) for each in sheet.traits),
        ],
        "Trappings": gear_list(sheet, catalogue_of(library)),
        "Spells": [f"{spell.name} (CN {spell.magic.cn})" for spell in sheet.spells if not spell.prayer],
        "Prayers": [spell.name for spell in sheet.spells if spell.prayer],
        "Money": sheet.money if sheet.money.coins else "",
        **{label: getattr(sheet, field) for label, field in _COUNTS.items()},
        "Fortune": str(sheet.fortune) if sheet.fortune != sheet.most_fortune else "",
        "Resolve": str(sheet.resolve) if sheet.resolve != sheet.most_resolve else "",
    }
    profile = {stat: sheet.current(stat) for stat in PROFILE} | {"W": sheet.full_wounds}
    return [*head, *profile_lines(profile), *labelled(rest)]


def _as_printed(sheet: Character, trait: Ability) -> Ability:
    """A printed rating holds the printed SB, and the talents printed with it."""
    if trait.name == "Armour" and not trait.detail and any(i.armour and i.place == "worn" for i in sheet.items):
        return trait.model_copy(update={"detail": _OWN_ARMOUR})
    attack = next((item for each, item in trait_attacks(sheet) if each is trait), None)
    if not (attack and attack.weapon and trait.is_attack):
        return trait
    now = Situation(None, sheet=sheet, weapon=wield(sheet, attack, None, False), ranged=attack.ranged)
    talents = sum(each.amount(now) for each in sheet.effects.applying("damage", now) if "in_rating" in each.facts)
    return trait.model_copy(
        update={"rank": attack.weapon.damage + (sheet.bonus("S") if attack.weapon.strength else 0) + talents}
    )
