"""Rolling up a new character."""

from wfrpdesk.core.dice import expression
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library
from wfrpdesk.core.throws import Throws
from wfrpdesk.rulesets.common.actions import ledger
from wfrpdesk.rulesets.common.library.names import name_field
from wfrpdesk.rulesets.first.content import bestiary, careers
from wfrpdesk.rulesets.first.model.character import CHARACTERISTICS, Character

RULE = "1e.base.generation"
# In the profile's order, and then Fate. A bare number is added to 2d10; A is always 1.
RACES = {
    "Human": "d3+2 20 20 d3+1 d3+1 d3+4 20 - 20 20 20 20 20 20 d3+1",
    "Wood Elf": "d3+2 30 20 d3+1 d3+1 d3+3 50 - 30 30 40 40 30 30 d3-1",
    "Dwarf": "d2+2 30 10 d3+1 d3+2 d3+5 10 - 10 40 20 40 40 10 d3",
    "Halfling": "d2+2 10 20 d3 d3 d3+5 40 - 30 10 20 10 30 30 d4",
    "Gnome": "d3+2 30 10 d3+1 d3 d3+4 20 - 20 30 20 20 30 20 d3",
}


def dice_of(race: str) -> dict[str, str]:
    pairs = zip([*CHARACTERISTICS, "Fate"], RACES[race].split(), strict=True)
    return {stat: f"2d10+{text}" if text.isdecimal() else text for stat, text in pairs if stat != "A"}


def generate(sheet: Character, form: Form, throws: Throws, library: Library) -> None:
    sheet.race = form.pick("race", "Race", {race: race for race in RACES})
    name_field(sheet, form, throws, sheet.race)
    for stat, text in dice_of(sheet.race).items():
        ((_, dice),), bonus = expression(text)
        if stat != "Fate":
            sheet.starter[stat] = throws.throw(stat, dice, bonus)
        elif sheet.party:
            sheet.fate = max(1, throws.throw(stat, dice, bonus))
    name, plan = ledger.pick_career(form, library, optional=True)
    if name:
        careers.take_up(sheet, name, plan, library)
    if plan:
        sheet.skills = list(plan.skills)
        bestiary.equip(sheet, plan.trappings, library)
    open_to = [stat for stat in CHARACTERISTICS if sheet.scheme[stat]] or list(CHARACTERISTICS)
    options = {stat: f"{stat} +{careers.step(stat)}" for stat in open_to}
    if free := form.pick("advance", "Free advance", {"": "None"} | options, open_to[0] if plan else ""):
        sheet.advances[free] = careers.step(free)
        ledger.enter(sheet, f"Free advance: {options[free]}", 0)
