"""A finished NPC, from a species or a creature and their careers."""

from difflib import get_close_matches

from wfrpdesk.core.creation import Creation
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.library import CREATURES, Library
from wfrpdesk.core.preparation import NpcMaker, NpcRequest
from wfrpdesk.core.scene import clone
from wfrpdesk.rulesets.common.library.names import name_field
from wfrpdesk.rulesets.common.library.sections import CAREERS, SPECIES
from wfrpdesk.rulesets.common.model.definitions import TALENTS, TRAITS
from wfrpdesk.rulesets.fourth.content import bestiary, careers, spells, talents
from wfrpdesk.rulesets.fourth.content.careers import ADVANCES_A_LEVEL, CareerLevel
from wfrpdesk.rulesets.fourth.content.species import Species
from wfrpdesk.rulesets.fourth.downtime import starting
from wfrpdesk.rulesets.fourth.downtime.generation import SPECIES_ADVANCES, TWO_D10
from wfrpdesk.rulesets.fourth.model.character import CHARACTERISTICS, SIZES, Character, new_character
from wfrpdesk.rulesets.fourth.model.skills import spelled

RULE = "4e.career.npcs"
TALENTS_A_LEVEL = 2


def make(key: str, request: NpcRequest, creation: Creation, library: Library) -> Character:
    creation.step("NPC")
    levels = [_level(name, number, library) for name, number in request.careers]
    species = _species(request.species, levels, creation, library)
    sheet = _person(key, species, creation, library) if species else _creature(key, request, library)
    printed = sheet.full_wounds - sheet.wounds_by_formula().value
    for text in request.traits:
        _add_trait(sheet, text, library)
    for number, level in enumerate(levels):
        _follow(sheet, level, creation, f"career{number}", library)
    if levels:
        _equip(sheet, levels, creation, library)
    if "learns" in sheet.effects:
        spells.teach(sheet, library, max((each.number for each in levels), default=2))
    bestiary.keep_printed_wounds(sheet, max(1, sheet.wounds_by_formula().value + printed))
    sheet.skills.sort(key=lambda skill: skill.name)
    return sheet


def _level(name: str, number: int, library: Library) -> CareerLevel:
    career = library.find(CAREERS, name)
    if number > len(career.levels):
        raise Refusal(f"{name} has no level {number}.")
    return CareerLevel(career, number or 1)


def _species(named: str, levels: list[CareerLevel], creation: Creation, library: Library) -> Species | None:
    """None for a creature. Unless it is named, it is the commonest that the careers are open to."""
    everyone: list[Species] = list(library.on(SPECIES).values())
    meant = [each for each in everyone if each.name == named] or [e for e in everyone if e.name.endswith(f" {named}")]
    if named and not (meant and (levels or not library.find(CREATURES, named))):
        return None
    suited = [each for each in meant or everyone if all(level.career.open_to(each.careers) for level in levels)]
    if not named:
        return (suited or everyone)[0]
    found: Species = library.find(SPECIES, creation.one_of("species", [each.name for each in suited or meant]))
    return found


def _person(key: str, species: Species, creation: Creation, library: Library) -> Character:
    sheet = new_character(key, "New NPC", "npc")
    sheet.species = species.name
    name_field(sheet, creation, species.names)
    sheet.initial = species.profile | {e: creation.throw(e, TWO_D10, species.profile[e]) for e in CHARACTERISTICS}
    for amount, entry in zip(SPECIES_ADVANCES, creation.shuffled("skills", species.skills), strict=False):
        starting.add_advances(sheet, library, starting.settle_skill(creation, entry, entry), amount)
    starting.species_talents(sheet, creation, species, library)
    return sheet


def _creature(key: str, request: NpcRequest, library: Library) -> Character:
    sheet: Character = clone(library.find(CREATURES, request.species))
    if request.careers and not sheet.initial["Dex"]:
        raise Refusal(f"A {sheet.name} has no hands for a career.")
    sheet.id, sheet.origin = key, ""
    sheet.name = " ".join([sheet.name, *(name for name, _ in request.careers[-1:])])
    return sheet


def _add_trait(sheet: Character, text: str, library: Library) -> None:
    """Its bare name will do for one of the creature's optional traits."""
    listed = (each for each in sheet.optional_traits if each.casefold().startswith(text.casefold()))
    trait = talents.new_ability(library, TRAITS, next(listed, text))
    if not (trait.definition(TRAITS) or spelled(trait.name, SIZES) in SIZES):
        near = get_close_matches(trait.name.title(), library.names(TRAITS), 3, 0.3)
        raise Refusal(
            f"There is no trait called “{text[:40]}”." + (f" The nearest are {', '.join(near)}." if near else "")
        )
    talents.gain(sheet, "traits", trait)


def _follow(sheet: Character, last: CareerLevel, creation: Creation, key: str, library: Library) -> None:
    """Each level gives 5 to all that is open at it, and those that were left behind are complete."""
    careers.take_up(sheet, last)
    learnt: list[str] = []
    for number, level in enumerate(last.career.levels[: last.number], 1):
        advances = ADVANCES_A_LEVEL * (last.number - number + 1)
        completed = ADVANCES_A_LEVEL * (last.number - 1) if number < last.number else 0
        for stat in level.characteristics:
            sheet.advances[stat] = max(sheet.advances[stat], advances, completed)
        for place, entry in enumerate(level.skills):
            learnt.append(starting.settle_skill(creation, f"{key}:{number}:{place}", entry, [*learnt, *last.skills]))
            held = skill.advances if (skill := sheet.skill(learnt[-1])) else 0
            starting.add_advances(sheet, library, learnt[-1], max(0, advances - held))
        entries = creation.shuffled(f"{key}:{number}:talents", level.talents)
        entries.sort(key=lambda entry: not starting.teaches_magic(entry, library))
        wanted = TALENTS_A_LEVEL if number < last.number else 1
        for entry in entries:
            if wanted and _take_talent(sheet, entry, creation, f"{key}:{number}:{entry}", library):
                wanted -= 1


def _take_talent(sheet: Character, entry: str, creation: Creation, key: str, library: Library) -> bool:
    if starting.teaches_magic(entry, library) and (known := starting.talent_named(entry, library)):
        # A dwarf who is to be a wizard cannot keep what shuts magic out.
        sheet.talents = [
            each
            for each in sheet.talents
            if not (
                (held := each.definition(TALENTS))
                and known.id in held.bars
                and not starting.teaches_magic(each.name, library)
            )
        ]
    if starting.why_not(sheet, entry, library):
        return False
    starting.add_talent(sheet, library, starting.settle_talent(sheet, creation, key, entry, library))
    return True


def _equip(sheet: Character, levels: list[CareerLevel], creation: Creation, library: Library) -> None:
    """A creature's Armour stands for what it wears. Everyone knows how to use what they carry."""
    starting.give_trappings(
        sheet, creation, levels, library, armoured="armour" not in sheet.effects, armed_at_range=True
    )
    if any(item.strikes and item.enc and item.hand and not item.is_shield for item in sheet.items):
        sheet.traits = [each for each in sheet.traits if not bestiary.is_carried(each)]
    for item in sheet.items:
        if item.wielded and item.group != "Basic" and not sheet.trained(skill := starting.skill_for(item)):
            starting.add_advances(sheet, library, skill, ADVANCES_A_LEVEL)


NPCS = NpcMaker(careers.by_any_name, make)
