"""The shipped creatures, and changing what one carries."""

from wfrpdesk.core import typed
from wfrpdesk.core.library import Library
from wfrpdesk.core.resources import read_toml
from wfrpdesk.rulesets.common.equipment.outfit import outfit_from
from wfrpdesk.rulesets.common.library.sections import new_creature
from wfrpdesk.rulesets.first.content import specialist
from wfrpdesk.rulesets.first.content.catalogue import catalogue_of
from wfrpdesk.rulesets.first.model.character import CHARACTERISTICS, Character, new_character


def creatures(library: Library) -> list[Character]:
    found = []
    for name, entry in read_toml("first/bestiary.toml").items():
        profile, (usual, *kits) = dict(zip(CHARACTERISTICS, entry.pop("profile"), strict=True)), entry.pop("kits")
        sheet = new_creature(new_character, name).model_copy(
            update={"race": name, "starter": profile, "kits": kits} | entry
        )
        rearm(sheet, usual, library)
        found.append(sheet)
    return found


def rearm(sheet: Character, kit: str, library: Library) -> None:
    sheet.items = []
    equip(sheet, typed.comma_list(kit), library)


def equip(sheet: Character, trappings: list[str], library: Library) -> None:
    outfit_from(sheet, trappings, catalogue_of(library))
    for item in sheet.items:
        specialist.receive(sheet, item)
