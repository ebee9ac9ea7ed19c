"""The shipped creatures, and changing what one carries."""

from wfrpdesk.core import typed
from wfrpdesk.core.library import Library
from wfrpdesk.core.resources import read_toml
from wfrpdesk.rulesets.common.equipment.outfit import gear_list, outfit_from
from wfrpdesk.rulesets.common.library.sections import new_creature
from wfrpdesk.rulesets.common.model.definitions import TRAITS
from wfrpdesk.rulesets.fourth.content import spells
from wfrpdesk.rulesets.fourth.content.catalogue import catalogue_of
from wfrpdesk.rulesets.fourth.content.talents import gain, new_ability
from wfrpdesk.rulesets.fourth.model.abilities import Ability
from wfrpdesk.rulesets.fourth.model.character import PROFILE, Character, new_character
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS


def creatures(library: Library) -> list[Character]:
    found = []
    for name, entry in read_toml("fourth/bestiary.toml").items():
        (*profile, wounds), traits = entry.pop("profile"), typed.comma_list(entry.pop("traits"))
        fields = {"species": name, "initial": dict(zip(PROFILE, profile, strict=True))} | entry
        sheet = new_creature(new_character, name).model_copy(update=fields)
        for text in traits:
            trait = new_ability(library, TRAITS, text)
            trait.counted = trait.adds_to_profile(TRAITS)
            gain(sheet, "traits", trait)
        if "learns" in sheet.effects:
            spells.teach(sheet, None, 2)
        keep_printed_wounds(sheet, wounds)
        found.append(sheet)
    return found


def keep_printed_wounds(sheet: Character, wounds: int) -> None:
    """Where the formula agrees, Wounds go on following it."""
    sheet.typed_wounds = None if wounds == sheet.wounds_by_formula().value else wounds


def is_carried(trait: Ability) -> bool:
    return (definition := trait.definition(TRAITS)) is not None and definition.is_carried


def kit_of(sheet: Character) -> str:
    return ", ".join([*(str(each) for each in sheet.traits if is_carried(each)), *gear_list(sheet)])


def rearm(sheet: Character, kit: str, library: Library) -> None:
    """A trait that stands for a weapon is part of the kit."""
    entries = typed.comma_list(kit)
    carried = tuple(name for name, each in DEFINITIONS.by_name(TRAITS, library).items() if each.is_carried)
    traits = [each for each in entries if each.title().startswith(carried) and "+" in each]
    kept = [each for each in sheet.traits if not is_carried(each)]
    sheet.traits, sheet.items = [*(new_ability(library, TRAITS, each) for each in traits), *kept], []
    outfit_from(sheet, [each for each in entries if each not in traits], catalogue_of(library))
