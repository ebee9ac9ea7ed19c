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

RULE = "1e.base.skills"
_SPECIALIST = re.compile(r"(?:specialistweapons?|sw)(.+?)(?:weapon)?s?")


@lru_cache(maxsize=1024)
def effects_of_skills(names: tuple[str, ...], own: tuple[Definition, ...]) -> Effects:
    found = {each.id: each for name in names if (each := DEFINITIONS.find(SKILLS, name, own))}
    return effects_from(*(Source(found[key], own=own) for key in sorted(found) if found[key].effects))


@lru_cache(maxsize=1024)
def skills_for(typed: str) -> tuple[str, ...]:
    """What goes on the sheet for a typed name: its usual spelling, or what the house rules put in its place."""
    if specialism := _SPECIALIST.fullmatch(folded(typed)):
        shipped = DEFINITIONS.shipped(SKILLS).values()
        if replacing := tuple(each.name for each in shipped if specialism[1] in each.specialisms):
            return replacing
    return (skill.name if (skill := DEFINITIONS.find(SKILLS, typed)) else typed,)


@lru_cache(maxsize=64)
def needed_for(grant: str) -> str:
    """The name of the shipped skill that brings it."""
    return DEFINITIONS.granting(SKILLS, grant)


def effect_of(skill: str, own: Sequence[Definition] = ()) -> tuple[str, str]:
    """What the app does about a skill, and the rule; nothing if it is all left to the GM."""
    if known := DEFINITIONS.find(SKILLS, skill, own):
        return "; ".join(filter(None, [known.effect, known.left])), known.rule
    if folded(skill).startswith("specialistweapon"):
        return "no longer needed", "1e.specialist.flail"
    applied = [each.name for each in DEFINITIONS.shipped(SKILLS).values() if each.effects]
    near = get_close_matches(skill.title(), applied, 1, 0.82)
    return f"not applied: is it {near[0]}?" if near else "", RULE
