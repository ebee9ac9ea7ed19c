"""How a typed name is matched to a skill, and what the app says of one."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from wfrpdesk.core.effects.active import Effects, effects_from
from wfrpdesk.core.effects.source import Source
from wfrpdesk.core.typed import folded
from wfrpdesk.rulesets.common.model.definitions import SKILLS
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS, Definition
from wfrpdesk.rulesets.first.model.traits import in_brackets

RULE = "1e.base.skills"
_SPECIALIST = re.compile(r"(?:specialistweapons?|sw)(.+?)(?:weapon)?s?")


def find_skill(name: str, own: Sequence[Definition] = ()) -> Definition | None:
    """Ride (Horse) is Ride."""
    return DEFINITIONS.find(SKILLS, name, own) or DEFINITIONS.find(SKILLS, name.partition(" (")[0], own)


@lru_cache(maxsize=1024)
def effects_of_skills(names: tuple[str, ...], own: tuple[Definition, ...]) -> Effects:
    found: dict[str, Source] = {}
    for name in names:
        if (skill := find_skill(name, own)) and skill.effects:
            earlier = found[skill.id].details if skill.id in found else ()
            found[skill.id] = Source(skill, details=(*earlier, in_brackets(name)), own=own)
    return effects_from(*(found[key] for key in sorted(found)))


@lru_cache(maxsize=1024)
def skills_for(typed: str) -> tuple[str, ...]:
    """What goes on the sheet for a typed name: its usual spelling, or what the house rules put in its place."""
    if specialism := _SPECIALIST.fullmatch(folded(typed)):
        shipped = DEFINITIONS.shipped(SKILLS).values()
        if replacing := tuple(each.name for each in shipped if specialism[1] in each.specialisms):
            return replacing
    if skill := DEFINITIONS.find(SKILLS, typed):
        return (skill.name,)
    root, bracket, detail = typed.partition(" (")
    return (skill.name + bracket + detail if (skill := DEFINITIONS.find(SKILLS, root)) else typed,)


@lru_cache(maxsize=64)
def needed_for(grant: str) -> str:
    """The name of the shipped skill that brings it."""
    return DEFINITIONS.granting(SKILLS, grant)


def effect_of(skill: str, own: Sequence[Definition] = ()) -> tuple[str, str]:
    """What the app does about a skill, and the rule. Whatever it does not do is said to be the GM's."""
    if folded(skill).startswith("specialistweapon") and not DEFINITIONS.find(SKILLS, skill, own):
        return "no longer needed", "1e.specialist.flail"
    if known := find_skill(skill, own):
        return known.summary, known.rule
    near = get_close_matches(skill.title(), DEFINITIONS.by_name(SKILLS), 1, 0.82)
    return f"not applied: is it {near[0]}?" if near else "left to the GM", RULE
