"""The skills that change a number, and how a typed name is matched to one."""

import re
from difflib import get_close_matches
from functools import cache, lru_cache

from wfrpdesk.core.resources import read_toml
from wfrpdesk.core.typed import folded

ACROBATICS = "Acrobatics"
AMBIDEXTROUS = "Ambidextrous"
ARTILLERY = "Specialist Weapon (Artillery)"
BOMB = "Specialist Weapon (Bomb)"
DISARM = "Disarm"
DODGE_BLOW = "Dodge Blow"
FIREARMS = "Specialist Weapon (Firearms)"
FLAIL = "Specialist Weapon (Flail Weapons)"
HEAL_WOUNDS = "Heal Wounds"
IMMUNITY_TO_DISEASE = "Immunity to Disease"
IMMUNITY_TO_POISON = "Immunity to Poison"
MARKSMANSHIP = "Marksmanship"
MIGHTY_BLOW = "Strike Mighty Blow"
OVER_DRAW = "Over Draw Bow"
STRIKE_TO_INJURE = "Strike to Injure"
STRIKE_TO_STUN = "Strike to Stun"
TWO_WEAPONS = "Two Weapon Fighting"
UNDER_DRAW = "Under Draw Bow"

# What each does, and its rule.
APPLIED = {
    ACROBATICS: ("2 less damage from a fall", "1e.base.skills"),
    AMBIDEXTROUS: ("no −10 for the wrong hand", "1e.base.to-hit"),
    ARTILLERY: ("no +20 on misfires", "1e.specialist.misfire"),
    BOMB: ("no +20 on misfires", "1e.specialist.misfire"),
    DISARM: ("can try to disarm", "1e.base.skills"),
    DODGE_BLOW: ("a free dodge or parry each round", "1e.dodge.skill"),
    FIREARMS: ("no +20 on misfires", "1e.specialist.misfire"),
    FLAIL: ("no +20 on fumbles", "1e.specialist.flail"),
    HEAL_WOUNDS: ("can treat the wounded", "1e.base.healing"),
    IMMUNITY_TO_DISEASE: ("+10 against disease", "1e.base.skills"),
    IMMUNITY_TO_POISON: ("+10 against poison", "1e.base.skills"),
    MARKSMANSHIP: ("+10 to hit with missiles", "1e.base.skills"),
    MIGHTY_BLOW: ("+1 melee damage", "1e.base.damage"),
    OVER_DRAW: ("+2 damage at half rate", "1e.bow.over-draw"),
    STRIKE_TO_INJURE: ("may move a critical", "1e.base.skills"),
    STRIKE_TO_STUN: ("no −20 for the head", "1e.stun.skill"),
    TWO_WEAPONS: ("foes parry at −10", "1e.two-weapons"),
    UNDER_DRAW: ("one more arrow at −2", "1e.bow.under-draw"),
}
IN_THE_PROFILE = ("Fleet Footed", "Lightning Reflexes", "Strongman", "Very Resilient", "Very Strong")
_SPECIALIST = re.compile(r"(?:specialistweapons?|sw)(.+?)(?:weapon)?s?")
_SPECIALISMS = {
    "artillery": (ARTILLERY,),
    "bomb": (BOMB,),
    "firearm": (FIREARMS,),
    "gunpowder": (FIREARMS,),
    "flail": (FLAIL,),
    "longbow": (UNDER_DRAW, OVER_DRAW),
    "parrying": (TWO_WEAPONS,),
}


@cache
def all_skills() -> list[str]:
    return sorted([*APPLIED, *IN_THE_PROFILE, *read_toml("first/skills.toml")["others"]])


@lru_cache(maxsize=1024)
def skills_for(typed: str) -> tuple[str, ...]:
    """What goes on the sheet for a typed name: its usual spelling, or what the house rules put in its place."""
    key = folded(typed)
    specialism = _SPECIALIST.fullmatch(key)
    if specialism and specialism[1] in _SPECIALISMS:
        return _SPECIALISMS[specialism[1]]
    return (next((skill for skill in all_skills() if folded(skill) == key), typed),)


def effect_of(skill: str) -> tuple[str, str]:
    """What the app does about a skill, and the rule; nothing if it is left to the GM."""
    if skill in IN_THE_PROFILE:
        return "write it into the profile", "1e.base.skills"
    if skill not in APPLIED and folded(skill).startswith("specialistweapon"):
        return "no longer needed", "1e.specialist.flail"
    if skill not in all_skills() and (near := get_close_matches(skill.title(), APPLIED, 1, 0.82)):
        return f"not applied: is it {near[0]}?", "1e.base.skills"
    return APPLIED.get(skill, ("", "1e.base.skills"))
