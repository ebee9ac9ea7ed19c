"""A finished NPC, from a race or a creature and their careers."""

from wfrpdesk.core.creation import Creation
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.library import CREATURES, Library
from wfrpdesk.core.preparation import NpcMaker, NpcRequest
from wfrpdesk.core.scene import clone
from wfrpdesk.core.typed import folded
from wfrpdesk.rulesets.common.library.names import name_field
from wfrpdesk.rulesets.common.library.npc_line import MOST_LEVELS
from wfrpdesk.rulesets.common.library.sections import CAREERS, SPECIES
from wfrpdesk.rulesets.first.content import careers
from wfrpdesk.rulesets.first.content.careers import CLASSES, CareerPlan
from wfrpdesk.rulesets.first.content.races import Race
from wfrpdesk.rulesets.first.downtime import starting
from wfrpdesk.rulesets.first.downtime.generation import starting_skills
from wfrpdesk.rulesets.first.model.character import Character, new_character
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.first.model.traits import trait_named

RULE = "1e.career.npcs"
# A level is that many quarters of the scheme.
USUAL_LEVEL, USUAL_AGE = 2, 20


def make(key: str, request: NpcRequest, creation: Creation, library: Library) -> Character:
    creation.step("NPC")
    asked: list[tuple[CareerPlan, int]] = [(library.find(CAREERS, name), level) for name, level in request.careers]
    race = _race(request, [plan for plan, _ in asked], library)
    earlier = _way_to(asked[0][0], race.careers if race else "", creation, library) if asked else []
    path = [*((plan, MOST_LEVELS) for plan in earlier), *asked]
    sheet = _person(key, race, path, creation, library) if race else _creature(key, request, library)
    for name in request.traits:
        if starting.skill_named(name, library):
            starting.learn(sheet, creation, name, library)
        elif power := trait_named(name, library.once(DEFINITIONS.own_in)):
            sheet.traits += [power] if power not in sheet.traits else []
        else:
            raise Refusal(f"There is no skill or power called “{name[:40]}”.")
    for number, (plan, level) in enumerate(path, 1):
        starting.enter_career(sheet, creation, plan, library)
        starting.career_skills(sheet, creation, plan, library)
        _advance(sheet, plan, level or (USUAL_LEVEL if number == len(path) else MOST_LEVELS))
    if path:
        sheet.items = [item for item in sheet.items if item.natural]
        starting.give_trappings(sheet, creation, [plan for plan, _ in path], library)
    sheet.skills.sort()
    return sheet


def _race(request: NpcRequest, plans: list[CareerPlan], library: Library) -> Race | None:
    """None for a creature. Unless it is named, it is the first that the careers are open to."""
    races: list[Race] = list(library.on(SPECIES).values())
    if not request.species:
        return next((each for each in races if all(plan.open_to(each.careers) for plan in plans)), races[0])
    if not plans and library.find(CREATURES, request.species):
        return None
    return next((each for each in races if request.species in (each.name, each.name.rpartition(" ")[2])), None)


def _entries(library: Library) -> dict[str, list[CareerPlan]]:
    """For each career, by folded name, those that have it as an exit."""
    found: dict[str, list[CareerPlan]] = {}
    for plan in library.on(CAREERS).values():
        for name in plan.exits:
            found.setdefault(folded(name), []).append(plan)
    return found


def _way_to(goal: CareerPlan, race: str, creation: Creation, library: Library) -> list[CareerPlan]:
    """One of the shortest ways to an advanced career from a basic one."""
    ways, seen = [[goal]], {goal.name}
    while ways and not any(way[0].career_class for way in ways):
        steps = [[plan, *way] for way in ways for plan in library.once(_entries).get(folded(way[0].name), [])]
        ways = [way for way in steps if way[0].name not in seen]
        seen |= {way[0].name for way in ways}
    found = [way for way in ways if way[0].career_class]
    by_start = {way[0].name: way for way in [way for way in found if way[0].open_to(race)] or found}
    return by_start[creation.one_of("first career", list(by_start))][:-1] if by_start else []


def _person(
    key: str, race: Race, path: list[tuple[CareerPlan, int]], creation: Creation, library: Library
) -> Character:
    sheet = new_character(key, "New NPC", "npc")
    sheet.race = race.name
    name_field(sheet, creation, race.names)
    starting.roll_profile(sheet, creation, race)
    first = path[0][0].career_class if path else ""
    if first in CLASSES:
        for stat, least in race.minimums.get(first, careers.career_class(first).minimums).items():
            sheet.starter[stat] = max(least, sheet.starter.get(stat, least))
        starting_skills(sheet, creation, race, first, USUAL_AGE, library)
    return sheet


def _creature(key: str, request: NpcRequest, library: Library) -> Character:
    sheet: Character = clone(library.find(CREATURES, request.species))
    if request.careers and not sheet.starter["Dex"]:
        raise Refusal(f"A {sheet.name} has no hands for a career.")
    sheet.id, sheet.origin = key, ""
    sheet.species_toughness = sheet.starter["T"] if sheet.species_toughness is None else sheet.species_toughness
    sheet.name = " ".join([sheet.name, *(name.rstrip(" 0123456789") for name, _ in request.careers[-1:])])
    return sheet


def _advance(sheet: Character, plan: CareerPlan, quarters: int) -> None:
    """Round and round the scheme, an advance at a time."""
    turns = {stat: amount // careers.step(stat) for stat, amount in plan.scheme.items()}
    order = sorted(((turn, place, stat) for place, stat in enumerate(turns) for turn in range(turns[stat])))
    for turn, _, stat in order[: -(-len(order) * quarters // MOST_LEVELS)]:
        sheet.advances[stat] = max(sheet.advances[stat], (turn + 1) * careers.step(stat))


NPCS = NpcMaker(careers.by_any_name, make)
