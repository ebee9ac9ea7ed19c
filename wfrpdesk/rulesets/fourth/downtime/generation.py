"""Making a character by the book, a step at a time."""

import re

from wfrpdesk.core import typed
from wfrpdesk.core.creation import Creation
from wfrpdesk.core.dice import D100, Dice
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.library import Library
from wfrpdesk.rulesets.common.library import advances
from wfrpdesk.rulesets.common.library.career_lists import add_note
from wfrpdesk.rulesets.common.library.names import name_field
from wfrpdesk.rulesets.common.library.sections import CAREERS, SPECIES
from wfrpdesk.rulesets.fourth.content import careers, spells
from wfrpdesk.rulesets.fourth.content.careers import Career, CareerLevel
from wfrpdesk.rulesets.fourth.content.species import Species
from wfrpdesk.rulesets.fourth.downtime import starting
from wfrpdesk.rulesets.fourth.model.character import CHARACTERISTICS, Character

RULE = "4e.base.generation"
TWO_D10 = Dice(2, 10)
FREE_ADVANCES, CAREER_ADVANCES, MOST_IN_A_SKILL, POINTS = 5, 40, 10, 100
SPECIES_ADVANCES = (5, 5, 5, 3, 3, 3)
_CAREER_WAYS = {"first": "Rolled, for 50 XP", "three": "The best of three rolls, for 25 XP", "chosen": "Chosen"}
_METHODS = {
    "kept": "Kept in order, for 50 XP",
    "swapped": "Rearranged, for 25 XP",
    "points": "100 points shared out",
    "free": "As the GM likes",
}


def generate(sheet: Character, creation: Creation, library: Library) -> None:
    species = _species(sheet, creation, library)
    career = _career(sheet, creation, species, library)
    _characteristics(sheet, creation, species)
    _free_advances(sheet, creation, species, career)
    _skills(sheet, creation, species, career, library)
    _talents(sheet, creation, species, career, library)
    if "learns" in sheet.effects:
        spells.teach(sheet, library, 1)
    step = creation.step("Trappings", minor=True)
    if career:
        starting.give_trappings(sheet, creation, [career], library)
    step.summary = f"{len(sheet.items)} things, {sheet.money}"
    _details(sheet, creation, species)
    sheet.fortune, sheet.resolve = sheet.most_fortune, sheet.most_resolve


def _reward(sheet: Character, creation: Creation, reason: str, amount: int) -> None:
    """Only for dice that stand as they fell."""
    if sheet.party and creation.fair:
        advances.enter(sheet, reason, amount)
        creation.steps[-1].summary += f", +{amount} XP"


def _species(sheet: Character, creation: Creation, library: Library) -> Species:
    step, everyone = creation.step("Species"), list(library.on(SPECIES).values())
    options = {"": "Rolled, for 20 XP"} | {each.name: each.name for each in everyone}
    species: Species = library.find(SPECIES, chosen := creation.form.pick("species", "Species", options))
    if not chosen:
        face = creation.throw("species", D100, label="Species")
        species = min((each for each in everyone if each.upto >= face), key=lambda each: each.upto, default=everyone[0])
        creation.gives(species.name)
    step.summary = sheet.species = species.name
    if not chosen:
        _reward(sheet, creation, "Species rolled", 20)
    return species


def _rolled_career(creation: Creation, key: str, label: str, species: Species, everything: list[Career]) -> str:
    face = creation.throw(key, D100, label=label)
    ranges = ((each, each.species.get(species.careers, (0, 0))) for each in everything)
    name = next((each for each, (low, high) in ranges if low <= face <= high), everything[0]).name
    creation.gives(name)
    return name


def _career(sheet: Character, creation: Creation, species: Species, library: Library) -> CareerLevel | None:
    step, form, everything = creation.step("Career"), creation.form, list(library.on(CAREERS).values())
    way = form.pick("career_way", "How", _CAREER_WAYS)
    name = _rolled_career(creation, "career", "Career", species, everything) if way != "chosen" else ""
    if way == "three":
        more = [_rolled_career(creation, f"career{n}", f"Career {n}", species, everything) for n in (2, 3)]
        name = creation.pick("career_of_three", "Career", list(dict.fromkeys([name, *more])), name)
    elif way == "chosen":
        everything.sort(key=lambda each: (not each.open_to(species.careers), each.name.casefold()))
        options = {each.name: f"{each.name} ({each.career_class})".removesuffix(" ()") for each in everything}
        name = form.pick("career", "Career", options | {"": "None"}, everything[0].name)
    step.summary = name or "None"
    if not name:
        return None
    careers.take_up(sheet, level := CareerLevel(library.find(CAREERS, name), 1))
    if not level.career.open_to(species.careers):
        form.object(f"{name} is not a career for a {species.name}.", RULE)
    if way != "chosen":
        _reward(sheet, creation, *(("Career rolled", 50) if way == "first" else ("Career, from three rolls", 25)))
    return level


def _characteristics(sheet: Character, creation: Creation, species: Species) -> None:
    step, form = creation.step("Characteristics", figures=True), creation.form
    method = form.pick("method", "Rolls", _METHODS)
    source = _swaps(form.text("swaps", "Swap, as “WS BS, S T”")) if method == "swapped" else {}
    rolls = {}
    for stat in CHARACTERISTICS:
        instead = POINTS // 10 if method == "points" else creation.app_roll(source.get(stat, stat), TWO_D10)
        rolls[stat] = creation.throw(stat, TWO_D10, species.profile[stat], instead=instead) - species.profile[stat]
    # Real dice are typed as they fell, and then swapped.
    moved = source if step.mode == "real" else {}
    sheet.initial = {"M": species.profile["M"]} | {e: species.profile[e] + rolls[moved.get(e, e)] for e in rolls}
    if method == "points" and not step.missing:
        if sum(rolls.values()) != POINTS:
            form.object(f"{sum(rolls.values())} of the {POINTS} points are shared out.", RULE)
        if beyond := [stat for stat, points in rolls.items() if not 4 <= points <= 18]:
            form.object(f"{beyond[0]} needs from 4 to 18 points.", RULE)
    step.summary = _METHODS[method].partition(",")[0]
    if method in ("kept", "swapped"):
        _reward(sheet, creation, *(("Rolls kept", 50) if method == "kept" else ("Rolls rearranged", 25)))


def _swaps(text: str) -> dict[str, str]:
    """Whose roll each characteristic gets."""
    source, spelled = {stat: stat for stat in CHARACTERISTICS}, {stat.lower(): stat for stat in CHARACTERISTICS}
    for pair in typed.comma_list(text):
        stats = [spelled.get(word.lower(), "") for word in re.findall(r"\w+", pair)]
        if len(stats) != 2 or not all(stats):
            raise Refusal(f"“{pair[:30]}” is not two characteristics, such as WS BS.")
        source[stats[0]], source[stats[1]] = source[stats[1]], source[stats[0]]
    return source


def _free_advances(sheet: Character, creation: Creation, species: Species, career: CareerLevel | None) -> None:
    step, form, extra = creation.step("Fate and advances"), creation.form, species.extra_points
    if sheet.party:
        fate = form.number(f"fate:{extra}", f"Of {extra} points, to Fate", (extra + 1) // 2, 0, extra)
        sheet.fate, sheet.resilience = species.fate + fate, species.resilience + extra - fate
        step.summary = f"Fate {sheet.fate}, Resilience {sheet.resilience}"
    if not (career and (stats := career.characteristics)):
        return
    usual = dict(zip(stats, (2, 2, 1) if len(stats) > 2 else (FREE_ADVANCES,), strict=False))
    for stat in stats:
        key, label = f"free:{career}:{stat}", f"Free advances in {stat}"
        sheet.advances[stat] = form.number(key, label, usual.get(stat, 0), 0, FREE_ADVANCES)
    if (taken := sum(sheet.advances.values())) != FREE_ADVANCES:
        form.object(f"{taken} of the {FREE_ADVANCES} free advances are taken.", RULE)


def _skills(
    sheet: Character, creation: Creation, species: Species, career: CareerLevel | None, library: Library
) -> None:
    step, form = creation.step("Species skills"), creation.form
    usual, taken = creation.shuffled("species_skills", species.skills), list[str]()
    for number, (amount, default) in enumerate(zip(SPECIES_ADVANCES, usual, strict=False)):
        entry = creation.pick(f"species_skill:{number}", f"At +{amount}", species.skills, default)
        name = starting.settle_skill(creation, f"species_skill:{number}:which", entry)
        if name in taken:
            form.object(f"{name} is chosen twice.", RULE)
        taken.append(name)
        starting.add_advances(sheet, library, name, amount)
    step.summary = ", ".join(taken)
    step, taken, spent = creation.step("Career skills"), [], 0
    entries = career.skills if career else []
    for number, entry in enumerate(entries):
        name = starting.settle_skill(creation, f"career_skill:{number}:which", entry, [*taken, *entries])
        fair_share = min(MOST_IN_A_SKILL, CAREER_ADVANCES // len(entries) + (number < CAREER_ADVANCES % len(entries)))
        amount = form.number(f"career_skill:{career}:{number}", name, fair_share, 0, CAREER_ADVANCES)
        if amount > MOST_IN_A_SKILL:
            form.object(f"{name} can have {MOST_IN_A_SKILL} of the career's advances at most.", RULE)
        if amount:
            starting.add_advances(sheet, library, name, amount)
        taken.append(name)
        spent += amount
    if spent != (due := min(CAREER_ADVANCES, MOST_IN_A_SKILL * len(entries))):
        form.object(f"That is {spent} advances in career skills, of {due}.", RULE)
    step.summary = f"{spent} advances"
    sheet.skills.sort(key=lambda skill: skill.name)


def _talents(
    sheet: Character, creation: Creation, species: Species, career: CareerLevel | None, library: Library
) -> None:
    step = creation.step("Talents")
    starting.species_talents(sheet, creation, species, library)
    if career and (entries := career.level.talents):
        open_to_them = [each for each in entries if not starting.why_not(sheet, each, library)] or entries
        magic = [each for each in open_to_them if starting.teaches_magic(each, library)]
        entry = creation.pick(
            "career_talent", "Career talent", entries, creation.one_of("talent", magic or open_to_them)
        )
        name = starting.settle_talent(sheet, creation, "career_talent:which", entry, library)
        if reason := starting.why_not(sheet, name, library):
            creation.form.object(reason, RULE)
        starting.add_talent(sheet, library, name)
    step.summary = ", ".join(map(str, sheet.talents))


def _details(sheet: Character, creation: Creation, species: Species) -> None:
    step, form = creation.step("Name and looks", minor=True), creation.form
    name_field(sheet, creation, species.names)
    age = creation.roll("age", "Age", species.age)
    feet, inches = divmod(creation.roll("height", "Height in inches", species.height_in_inches), 12)
    looks = [f"aged {age}", f"{feet} feet {inches}" if inches else f"{feet} feet"]
    for part, colours in (("eyes", species.eyes), ("hair", species.hair)):
        if colours:
            face = creation.throw(part, TWO_D10, label=part.capitalize())
            creation.gives(colour := next((name for name, upto in colours.items() if face <= upto), ""))
            looks.append(f"{colour.lower()} {part}")
    add_note(sheet, "Looks", looks)
    for label in ("Motivation", "Short-term ambition", "Long-term ambition"):
        add_note(sheet, label, [form.text(label, label).removesuffix(".")])
    step.summary = sheet.name
