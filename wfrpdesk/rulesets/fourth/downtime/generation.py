"""Rolling up a new character."""

import re
from typing import NamedTuple

from wfrpdesk.core import typed
from wfrpdesk.core.dice import D100, Dice
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library
from wfrpdesk.core.throws import Throws
from wfrpdesk.rulesets.common.actions import ledger
from wfrpdesk.rulesets.common.equipment.outfit import outfit_from
from wfrpdesk.rulesets.common.library.names import name_field
from wfrpdesk.rulesets.common.library.sections import list_field
from wfrpdesk.rulesets.common.model.definitions import TALENTS
from wfrpdesk.rulesets.fourth.content import talents
from wfrpdesk.rulesets.fourth.content.careers import CareerPlan
from wfrpdesk.rulesets.fourth.content.catalogue import catalogue_of
from wfrpdesk.rulesets.fourth.content.skills import new_skill
from wfrpdesk.rulesets.fourth.model.character import CHARACTERISTICS, Character

RULE = "4e.base.generation"
TWO_D10 = Dice(2, 10)
FREE_ADVANCES, CAREER_ADVANCES, MOST_IN_A_SKILL, POINTS = 5, 40, 10, 100


class Species(NamedTuple):
    upto: int
    profile: tuple[int, ...]
    movement: int
    fate: int
    resilience: int
    extra: int


_ELF = (30, 30, 20, 20, 40, 30, 30, 30, 30, 20)
SPECIES = {
    "Human": Species(90, (20,) * 10, 4, 2, 1, 3),
    "Halfling": Species(94, (10, 30, 10, 20, 20, 20, 30, 20, 30, 30), 3, 0, 2, 3),
    "Dwarf": Species(98, (30, 20, 20, 30, 20, 10, 30, 20, 40, 10), 3, 0, 2, 2),
    "High Elf": Species(99, _ELF, 5, 0, 0, 2),
    "Wood Elf": Species(100, _ELF, 5, 0, 0, 2),
}
_BONUSES = {"species": ("Species rolled", 20), "kept": ("Rolls kept", 50), "swapped": ("Rolls rearranged", 25)}
_METHODS = {
    "kept": "Kept in order, for 50 XP",
    "swapped": "Rearranged, for 25 XP",
    "points": "100 points shared out",
    "free": "As the GM likes",
}


def generate(sheet: Character, form: Form, throws: Throws, library: Library) -> None:
    chosen = form.pick("species", "Species", {name: name for name in SPECIES} | {"": "Rolled, for 20 XP"}, "Human")
    face = 0 if chosen else throws.throw("species", D100, label="Species")
    sheet.species = chosen or next((name for name, each in SPECIES.items() if face <= each.upto), "Wood Elf")
    species = SPECIES[sheet.species]
    name_field(sheet, form, throws, sheet.species)
    sheet.size = "Small" if sheet.species == "Halfling" else "Average"
    method = _characteristics(sheet, species, form, throws)
    if sheet.party:
        for earned in (["species"] if not chosen else []) + ([method] if method in _BONUSES else []):
            ledger.enter(sheet, *_BONUSES[earned])
        fate = form.number("fate", f"Of {species.extra} points, to Fate", species.extra - 1, 0, species.extra)
        sheet.fate, sheet.resilience = species.fate + fate, species.resilience + species.extra - fate
    sheet.career, plan = ledger.pick_career(form, library, optional=True)
    _free_advances(sheet, plan, form)
    _skills(sheet, plan, form, library)
    for text in list_field(form, "talents", "Talents", plan.talents[:1] if plan else []):
        talents.gain(sheet, "talents", talents.new_ability(library, TALENTS, text))
    if plan:
        sheet.status = plan.status
        outfit_from(sheet, plan.trappings, catalogue_of(library))
    sheet.fortune, sheet.resolve = sheet.most_fortune, sheet.most_resolve


def _characteristics(sheet: Character, species: Species, form: Form, throws: Throws) -> str:
    method = form.pick("method", "Characteristics", _METHODS)
    source = _swaps(form.text("swaps", "Swap, as “WS BS, S T”")) if method == "swapped" else {}
    rolls = {}
    for stat, bonus in zip(CHARACTERISTICS, species.profile, strict=True):
        instead = POINTS // 10 if method == "points" else throws.app_roll(source.get(stat, stat), TWO_D10)
        sheet.initial[stat] = throws.throw(stat, TWO_D10, bonus, instead=instead)
        rolls[stat] = sheet.initial[stat] - bonus
    sheet.initial["M"] = species.movement
    if method == "points" and not throws.missing:
        if sum(rolls.values()) != POINTS:
            form.object(f"{sum(rolls.values())} of the {POINTS} points are shared out.", RULE)
        if beyond := [stat for stat, points in rolls.items() if not 4 <= points <= 18]:
            form.object(f"{beyond[0]} needs from 4 to 18 points.", RULE)
    # A figure that replaces the app's roll, or that no dice could give, earns nothing.
    changed = any(map(throws.typed, rolls))
    possible = all(roll in TWO_D10.totals for roll in rolls.values())
    return method if possible and (throws.real or not changed) else "free"


def _swaps(text: str) -> dict[str, str]:
    """Whose roll each characteristic gets."""
    source, spelled = {stat: stat for stat in CHARACTERISTICS}, {stat.lower(): stat for stat in CHARACTERISTICS}
    for pair in typed.comma_list(text):
        stats = [spelled.get(word.lower(), "") for word in re.findall(r"\w+", pair)]
        if len(stats) != 2 or not all(stats):
            raise Refusal(f"“{pair[:30]}” is not two characteristics, such as WS BS.")
        source[stats[0]], source[stats[1]] = source[stats[1]], source[stats[0]]
    return source


def _free_advances(sheet: Character, plan: CareerPlan | None, form: Form) -> None:
    if not sheet.career:
        return
    stats = plan.characteristics if plan and plan.characteristics else list(CHARACTERISTICS)
    usual = dict(zip(stats, (2, 2, 1) if len(stats) > 2 else (FREE_ADVANCES,), strict=False))
    for start in range(0, len(stats), 5):
        for stat in stats[start : start + 5]:
            sheet.advances[stat] = form.number(f"free:{stat}", stat, usual.get(stat, 0), 0, FREE_ADVANCES)
        form.row(f"free{start}", "" if start else f"{FREE_ADVANCES} free advances", len(stats[start : start + 5]))
    if (taken := sum(sheet.advances.values())) != FREE_ADVANCES:
        form.object(f"{taken} of the {FREE_ADVANCES} free advances are taken.", RULE)
    if sum(map(bool, sheet.advances.values())) > 3:
        form.object("The free advances go to the career's first three characteristics.", RULE)


def _skills(sheet: Character, plan: CareerPlan | None, form: Form, library: Library) -> None:
    gains = []
    for amount in (5, 3):
        names = list_field(form, f"skills{amount}", f"Three species skills at +{amount}", [])
        gains += [(name, amount) for name in names]
        if len(names) > 3:
            form.object(f"Only three species skills start at +{amount}.", RULE)
    usual, spent = [f"{name} +5" for name in plan.skills[:8]] if plan else [], 0
    for entry in list_field(form, "career_skills", f"Career skills, {CAREER_ADVANCES} advances", usual):
        parts = re.fullmatch(r"(.+?) ?\+? ?([0-9]{1,2})", entry)
        if not parts:
            raise Refusal(f"Give “{entry[:30]}” its advances, as in Dodge +5.")
        gains.append((parts[1], int(parts[2])))
        spent += int(parts[2])
        if int(parts[2]) > MOST_IN_A_SKILL:
            form.object(f"{parts[1]} can have {MOST_IN_A_SKILL} of the career's advances at most.", RULE)
    if spent > CAREER_ADVANCES:
        form.object(f"That is {spent} advances in career skills, of {CAREER_ADVANCES}.", RULE)
    for name, amount in gains:
        skill = new_skill(library, name)
        if not (held := sheet.skill(skill.name)):
            sheet.skills.append(held := skill)
        held.advances += amount
