"""The sheet's loose fields."""

from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library
from wfrpdesk.rulesets.fourth.content.careers import type_career
from wfrpdesk.rulesets.fourth.model.character import DEFENCES, MOST_IN_PROFILE, SIZES, Character
from wfrpdesk.ui.sheet.sheet_edits import dice_field, kept_on_an_animal, role_field

_OFFERS = {"lost": "When it could turn a roll", "defending": "Only when defending", "never": "Only on Step through"}


def character_details(sheet: Character, form: Form, library: Library) -> None:
    sheet.species = form.text("species", "Species", sheet.species)
    if (career := form.text("career", "Career", sheet.career_text)) != sheet.career_text:
        type_career(sheet, career, library)
    sheet.status = form.text("status", "Status", sheet.status)
    size = form.pick("size", "Size", {size: size for size in SIZES}, sheet.size)
    sheet.size = next(each for each in SIZES if each == size)
    role_field(sheet, form, "best")
    dice_field(sheet, form)
    sheet.defence = form.pick("defence", "Defence", DEFENCES, sheet.defence)
    offered = form.pick("fortune", "Offer Fortune", _OFFERS, sheet.fortune_offered)
    sheet.fortune_offered = "lost" if offered == "lost" else "defending" if offered == "defending" else "never"
    sheet.left_handed = form.flag("left", "Left-handed", sheet.left_handed)
    if not sheet.party:
        sheet.minor = form.flag("minor", "Minor: dies without a critical", sheet.minor)


def stash_details(sheet: Character, form: Form) -> None:
    animal = kept_on_an_animal(form, now=sheet.species != "Store")
    sheet.species = "Mule" if animal else "Store"
    for stat, name in (("S", "Its Strength"), ("T", "Its Toughness")) if animal else ():
        sheet.initial[stat] = form.number(stat, name, sheet.initial[stat], 0, MOST_IN_PROFILE)
