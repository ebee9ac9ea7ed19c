"""The shipped creatures, and changing what one carries."""

from wfrpdesk.core import typed
from wfrpdesk.core.library import Library
from wfrpdesk.core.resources import read_toml
from wfrpdesk.rulesets.common.equipment.outfit import gear_list, outfit_from
from wfrpdesk.rulesets.common.library.sections import new_creature
from wfrpdesk.rulesets.fourth.content.catalogue import catalogue_of
from wfrpdesk.rulesets.fourth.content.talents import gain
from wfrpdesk.rulesets.fourth.model.abilities import definitions, read_ability
from wfrpdesk.rulesets.fourth.model.character import PROFILE, Character, new_character

# The traits that stand for something carried.
_CARRIED = ("Weapon", "Ranged")


def creatures(library: Library) -> list[Character]:
    found = []
    for name, entry in read_toml("fourth/bestiary.toml").items():
        (*profile, wounds), traits = entry.pop("profile"), typed.comma_list(entry.pop("traits"))
        fields = {"species": name, "initial": dict(zip(PROFILE, profile, strict=True))} | entry
        sheet = new_creature(new_character, name).model_copy(update=fields)
        for text in traits:
            trait = read_ability(text, definitions().traits)
            trait.counted = bool(trait.added(definitions().traits))
            gain(sheet, "traits", trait)
        keep_printed_wounds(sheet, wounds)
        found.append(sheet)
    return found


def keep_printed_wounds(sheet: Character, wounds: int) -> None:
    """Where the formula agrees, Wounds go on following it."""
    sheet.typed_wounds = None if wounds == sheet.wounds_by_formula().value else wounds


def kit_of(sheet: Character) -> str:
    return ", ".join([*(str(each) for each in sheet.traits if each.name in _CARRIED), *gear_list(sheet)])


def rearm(sheet: Character, kit: str, library: Library) -> None:
    """Weapon and Ranged traits are part of the kit."""
    entries = typed.comma_list(kit)
    traits = [each for each in entries if each.title().startswith(_CARRIED) and "+" in each]
    kept = [each for each in sheet.traits if each.name not in _CARRIED]
    sheet.traits, sheet.items = [*(read_ability(each, definitions().traits) for each in traits), *kept], []
    outfit_from(sheet, [each for each in entries if each not in traits], catalogue_of(library))
