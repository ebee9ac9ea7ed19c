"""Careers of up to four levels, and where in one a character stands."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, NamedTuple

from pydantic import Field

from wfrpdesk.core.documents import Document, Name
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library, Section
from wfrpdesk.core.phrase import counted
from wfrpdesk.core.resources import read_toml
from wfrpdesk.core.typed import folded
from wfrpdesk.rulesets.common.library.career_lists import check_dice, is_among
from wfrpdesk.rulesets.common.library.npc_line import MOST_LEVELS
from wfrpdesk.rulesets.common.library.sections import CAREERS, SPECIES, follow_renaming, list_field, spelt_right
from wfrpdesk.rulesets.common.model.definitions import SKILLS, TALENTS
from wfrpdesk.rulesets.fourth.content.skills import new_skill
from wfrpdesk.rulesets.fourth.content.talents import new_ability
from wfrpdesk.rulesets.fourth.model.character import CHARACTERISTICS, Character, Characteristic

CLASSES = ("Academics", "Burghers", "Courtiers", "Peasants", "Rangers", "Riverfolk", "Rogues", "Warriors")
ADVANCES_A_LEVEL, FIRST_CHARACTERISTICS, SKILLS_NEEDED = 5, 3, 8


class Level(Document):
    """Only what it adds to the levels below."""

    title: str = ""
    status: str = ""
    characteristics: list[Characteristic] = []
    skills: list[Name] = []
    talents: list[Name] = []
    trappings: list[Name] = []
    # Property and followers.
    assets: list[Name] = []


class Career(Document):
    name: Name
    career_class: str = ""
    earning: str = ""
    # Those that it is open to, each with its lowest and highest d100. With none, it is open to all.
    species: dict[str, tuple[int, int]] = {}
    levels: Annotated[list[Level], Field(min_length=1, max_length=MOST_LEVELS)] = [Level()]

    def open_to(self, species: str) -> bool:
        return not self.species or species in self.species


class CareerLevel(NamedTuple):
    career: Career
    number: int

    def __str__(self) -> str:
        return f"{self.career.name} {self.number}" if self.career.levels[1:] else self.career.name

    @property
    def level(self) -> Level:
        return self.career.levels[self.number - 1]

    @property
    def characteristics(self) -> list[str]:
        return [stat for level in self.career.levels[: self.number] for stat in level.characteristics]

    @property
    def skills(self) -> list[str]:
        return [skill for level in self.career.levels[: self.number] for skill in level.skills]

    @property
    def advances_needed(self) -> int:
        """A lone level that the GM has entered shows which it is by having more than three characteristics."""
        lone = 0 if self.career.levels[1:] else len(self.characteristics) - FIRST_CHARACTERISTICS + 1
        return ADVANCES_A_LEVEL * max(self.number, lone)

    def lacking(self, sheet: Character) -> list[str]:
        """What keeps it from being complete."""
        needed, listed = self.advances_needed, self.skills
        held = {stat: sheet.advances[stat] for stat in self.characteristics}
        short = [f"{needed - held[stat]} more in {stat}" for stat in held if held[stat] < needed]
        skills = sum(skill.advances >= needed and is_among(skill.name, listed) for skill in sheet.skills)
        if skills < SKILLS_NEEDED:
            short.append(f"{counted(SKILLS_NEEDED - skills, 'more skill')} at +{needed}")
        if not any(is_among(each.full_name, self.level.talents) for each in sheet.talents):
            short.append("one of its talents")
        return short


@cache
def _class_file(name: str) -> dict[str, object]:
    return read_toml(f"fourth/careers/{name.lower()}.toml")


def class_trappings(name: str) -> list[str]:
    known = next((each for each in CLASSES if same_class(each, name)), "")
    found = _class_file(known)["trappings"] if known else []
    assert isinstance(found, list)
    return found


def same_class(one: str, other: str) -> bool:
    return folded(one).removesuffix("s") == folded(other).removesuffix("s")


@cache
def _shipped() -> list[Career]:
    entries = ((name, entry) for name in CLASSES for entry in _class_file(name).values() if isinstance(entry, dict))
    return [Career.model_validate({"career_class": name} | entry) for name, entry in entries]


def by_any_name(library: Library) -> Mapping[str, tuple[str, int]]:
    """Each career, and each level by its title. A career's own name means no level in particular."""
    careers = sorted(library.on(CAREERS).values(), key=lambda each: each.name.casefold())
    names = {each.name: (each.name, 0) for each in careers}
    # A copy does not take the titles of its original.
    for career in sorted(careers, key=lambda each: folded(each.name) not in library.shipped(CAREERS)):
        for number, level in enumerate(career.levels, 1):
            names.setdefault(level.title or career.name, (career.name, number))
    return names


def _meanings(text: str, library: Library) -> Iterator[tuple[Career, int]]:
    if career := library.find(CAREERS, text):
        yield career, 0
    if (parts := re.fullmatch(r"(.+?) ?([1-4])", text)) and (career := library.find(CAREERS, parts[1])):
        yield career, int(parts[2])
    for name, (career_name, number) in library.once(by_any_name).items():
        if folded(name) == folded(text):
            yield library.find(CAREERS, career_name), number


def level_named(text: str, library: Library, number: int = 0, status: str = "") -> CareerLevel | None:
    """From “Watchman 2” or “Watch Sergeant”. With no level given, the Status may tell."""
    career, meant = next(_meanings(text, library), (None, 0)) if text else (None, 0)
    if career is None:
        return None
    by_status = next((n for n, level in enumerate(career.levels, 1) if status and level.status == status), 1)
    return CareerLevel(career, min(len(career.levels), number or meant or by_status))


def present_level(sheet: Character, library: Library) -> CareerLevel | None:
    return level_named(sheet.career, library, sheet.career_level, sheet.status)


def take_up(sheet: Character, new: CareerLevel) -> None:
    if sheet.career and folded(sheet.career) != folded(new.career.name):
        sheet.past_careers.append(sheet.career_text)
    sheet.career, sheet.career_level = new.career.name, new.number if new.career.levels[1:] else 0
    sheet.status = new.level.status or sheet.status


def type_career(sheet: Character, text: str, library: Library) -> None:
    """A number after a known career is its level. Anything else stays as it was typed."""
    known = level_named(text, library) if text[-1:].isdecimal() and not library.find(CAREERS, text) else None
    sheet.career, sheet.career_level = (known.career.name, known.number) if known else (text, 0)


def _describe(career: Career, form: Form, library: Library) -> None:
    classes = {"": "None"} | {each: each for each in CLASSES}
    career.career_class = form.one_of("class", "Class", classes, career.career_class)
    career.earning = form.text("earning", "Earning skill", career.earning)
    species = {name: name for name in [*library.names(SPECIES), *career.species]}
    open_to = form.several("species", "Only for", species, list(career.species))
    if set(open_to) != set(career.species):
        career.species = {name: career.species.get(name, (0, 0)) for name in open_to}
    count = form.number("levels", "Levels", len(career.levels), 1, MOST_LEVELS)
    career.levels = [*career.levels, *(Level() for _ in range(count))][:count]
    for number, level in enumerate(career.levels, 1):
        _describe_level(level, number, form, library)


def _describe_level(level: Level, number: int, form: Form, library: Library) -> None:
    level.title = form.text(f"title{number}", "Title", level.title)
    level.status = form.text(f"status{number}", "Status", level.status)
    form.row(f"level{number}", f"Level {number}", 2)
    stats = {stat: stat for stat in CHARACTERISTICS}
    level.characteristics = form.several(f"characteristics{number}", "Characteristics", stats, level.characteristics)
    skills = list_field(form, f"skills{number}", "Skills", level.skills)
    spelt_right([each for each in skills if each not in level.skills], library.names(SKILLS), "skill")
    level.skills = [each if each in level.skills else new_skill(library, each).name for each in skills]
    talents = list_field(form, f"talents{number}", "Talents", level.talents)
    spelt_right([each for each in talents if each not in level.talents], library.names(TALENTS), "talent")
    level.talents = [
        each if each in level.talents else new_ability(library, TALENTS, each).full_name for each in talents
    ]
    level.trappings = list_field(form, f"trappings{number}", "Trappings", level.trappings)
    level.assets = list_field(form, f"assets{number}", "Property and followers", level.assets)
    check_dice([*level.trappings, *level.assets])


def _rename(sheet: Character, old: str, new: str) -> None:
    sheet.career = new if folded(sheet.career) == folded(old) else sheet.career
    follow_renaming(sheet, old, new)


SECTION = Section(
    CAREERS,
    "Careers",
    "career",
    Career,
    lambda name: Career(name=name),
    lambda library: _shipped(),
    _describe,
    rename=_rename,
    about="A level lists only what it adds. Try “Lore (Any)”, “Dagger or Club”, “25% Shield” or “d10 shillings”.",
)
