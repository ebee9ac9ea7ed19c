"""The sheet's loose fields."""

from wfrpdesk.core.documents import DICE
from wfrpdesk.core.form import Form
from wfrpdesk.rulesets.common.trappings import MOST
from wfrpdesk.rulesets.first import armour, encumbrance, specialist
from wfrpdesk.rulesets.first.character import DEFENCES, Character


def character_details(sheet: Character, form: Form) -> None:
    sheet.race = form.text("race", "Race or species", sheet.race)
    if not sheet.player_race:
        if not sheet.toughens_with_age:
            published = armour.species_toughness(sheet)
            typed = form.number("species", "Species' published T", published, 0, 99)
            sheet.species_toughness = typed if typed != published else sheet.species_toughness
        sheet.toughens_with_age = form.flag("ages", "Toughens with age", sheet.toughens_with_age)
    if sheet.natural_armour or not sheet.player_race:
        sheet.natural_armour = form.number("natural", "Natural AP of its own", sheet.natural_armour, 0, 99)
    role = form.pick("role", "Played by", {"party": "A player", "npc": "The GM"}, sheet.role)
    if role != sheet.role:
        sheet.role = "party" if role == "party" else "npc"
        sheet.real_dice, sheet.defence = sheet.party, "ask" if sheet.party else "parry"
        for item in sheet.items:
            specialist.receive(sheet, item)
    dice = form.pick("dice", "Dice", DICE, "real" if sheet.real_dice else "app")
    sheet.real_dice = dice == "real"
    sheet.defence = form.pick("defence", "Defence", DEFENCES, sheet.defence)
    sheet.insanity = form.number("insanity", "Insanity points", sheet.insanity, 0, MOST)
    sheet.left_handed = form.flag("left", "Left-handed", sheet.left_handed)
    if not sheet.party:
        sheet.minor = form.flag("minor", "Minor NPC", sheet.minor)


def stash_details(sheet: Character, form: Form) -> None:
    was = encumbrance.is_pack_animal(sheet)
    kept = form.pick(
        "kept",
        "Kept",
        {"store": "In a store, with no limit", "animal": "On a pack animal"},
        "animal" if was else "store",
    )
    if (kept == "animal") != was:
        sheet.race = "Mule" if kept == "animal" else "Store"
    if kept == "animal":
        sheet.starter["S"] = form.number("strength", "Its Strength", sheet.starter["S"], 1, 99)
