"""A career as the GM enters it once, and taking one up."""

from wfrpdesk.core.documents import Document, Name
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library
from wfrpdesk.rulesets.common.equipment.outfit import read_trappings
from wfrpdesk.rulesets.common.library.sections import list_field
from wfrpdesk.rulesets.first.content.catalogue import catalogue_of
from wfrpdesk.rulesets.first.model import skills
from wfrpdesk.rulesets.first.model.character import CHARACTERISTICS, SMALL, Career, Character, Profile

CLASSES = ("Warrior", "Ranger", "Rogue", "Academic")


class CareerPlan(Document):
    name: Name
    # An advanced career has none.
    career_class: str = CLASSES[0]
    scheme: Profile = dict.fromkeys(CHARACTERISTICS, 0)
    skills: list[Name] = []
    trappings: list[Name] = []


def describe(plan: CareerPlan, form: Form, library: Library) -> None:
    classes = {name: f"Basic: {name}" for name in CLASSES} | {"": "Advanced"}
    plan.career_class = form.one_of("class", "Class", classes, plan.career_class)
    stats = list(CHARACTERISTICS)
    for key, title, part in (("scheme", "Advance scheme", stats[:7]), ("scheme2", "", stats[7:])):
        for stat in part:
            plan.scheme[stat] = form.number(stat, stat, plan.scheme[stat], 0, 99)
        form.row(key, title, len(part))
    named = list_field(form, "skills", "Skills", plan.skills)
    plan.skills = list(dict.fromkeys(skill for name in named for skill in skills.skills_for(name)))
    plan.trappings = list_field(form, "trappings", "Trappings", plan.trappings)


def step(stat: str) -> int:
    """What one advance adds."""
    return 1 if stat in SMALL else 10


def take_up(sheet: Character, name: str, plan: CareerPlan | None, library: Library) -> None:
    """The new scheme takes the place of the old, and nothing that was bought is lost."""
    sheet.careers.append(Career(name=plan.name if plan else name))
    if plan:
        items = [item for entry in plan.trappings for item in read_trappings(entry, catalogue_of(library))]
        sheet.careers[-1].weapons = list(dict.fromkeys(item.kind for item in items if item.melee or item.missile))
        sheet.scheme = {stat: max(amount, sheet.advances[stat]) for stat, amount in plan.scheme.items()}
