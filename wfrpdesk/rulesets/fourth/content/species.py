"""The species that a character can be."""

from functools import cache
from typing import Annotated

from pydantic import Field

from wfrpdesk.core.dice import expression
from wfrpdesk.core.documents import Document, Name
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library, Section
from wfrpdesk.core.resources import read_toml
from wfrpdesk.rulesets.common.library.names import name_lists
from wfrpdesk.rulesets.common.library.sections import SPECIES, list_field
from wfrpdesk.rulesets.fourth.model.character import CHARACTERISTICS, PROFILE, Profile

Small = Annotated[int, Field(ge=0, le=20)]


class Species(Document):
    name: Name
    # The highest d100 that gives it; 0 if it is only ever chosen.
    upto: Annotated[int, Field(ge=0, le=100)] = 0
    # M, and what is added to 2d10 for the rest.
    profile: Profile = {"M": 4} | dict.fromkeys(CHARACTERISTICS, 20)
    fate: Small = 0
    resilience: Small = 0
    extra_points: Small = 0
    skills: list[Name] = []
    talents: list[Name] = []
    random_talents: Small = 0
    age: str = "15+d10"
    height_in_inches: str = "57+2d10"
    # Each with the highest 2d10 that gives it.
    eyes: dict[str, int] = {}
    hair: dict[str, int] = {}
    # Whose column of the career table it uses, and whose names it has.
    careers: str = "Human"
    names: str = "Human"


@cache
def _shipped() -> list[Species]:
    return [Species.model_validate(entry) for entry in read_toml("fourth/species.toml")["species"].values()]


@cache
def random_talents() -> dict[str, int]:
    """Each with the highest d100 that gives it."""
    return dict(read_toml("fourth/species.toml")["random_talents"])


def _describe(species: Species, form: Form, library: Library) -> None:
    stats = list(PROFILE)
    for key, title, part in (("profile", "Added to 2d10", stats[:6]), ("profile2", "", stats[6:])):
        for stat in part:
            species.profile[stat] = form.number(stat, stat, species.profile[stat], 0, 99)
        form.row(key, title, len(part))
    for field, label in (("fate", "Fate"), ("resilience", "Resilience"), ("extra_points", "To share")):
        setattr(species, field, form.number(field, label, getattr(species, field), 0, 20))
    form.row("points", "Points", 3)
    species.skills = list_field(form, "skills", "Skills", species.skills)
    species.talents = list_field(form, "talents", "Talents", species.talents)
    species.random_talents = form.number("random", "Random talents", species.random_talents, 0, 20)
    expression(age := form.text("age", "Age", species.age))
    expression(height := form.text("height", "Height in inches", species.height_in_inches))
    species.age, species.height_in_inches = age, height
    species.careers = form.one_of("careers", "Careers as for", {e.name: e.name for e in _shipped()}, species.careers)
    species.names = form.one_of("names", "Names as for", {each: each for each in name_lists()}, species.names)


SECTION = Section(
    SPECIES,
    "Species",
    "species",
    Species,
    lambda name: Species(name=name),
    lambda library: _shipped(),
    _describe,
    about="It is used for new characters. A talent may be a choice, such as “Savvy or Suave”.",
)
