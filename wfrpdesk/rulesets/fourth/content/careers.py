"""One level of a career, as the GM enters it once."""

from wfrpdesk.core.documents import Document, Name
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library
from wfrpdesk.core.phrase import counted
from wfrpdesk.rulesets.common.library.sections import list_field
from wfrpdesk.rulesets.common.model.definitions import TALENTS
from wfrpdesk.rulesets.fourth.content.skills import new_skill
from wfrpdesk.rulesets.fourth.content.talents import new_ability
from wfrpdesk.rulesets.fourth.model.character import CHARACTERISTICS, Character, Characteristic

ADVANCES_A_LEVEL, FIRST_CHARACTERISTICS, SKILLS_NEEDED = 5, 3, 8


class CareerPlan(Document):
    name: Name
    career_class: str = ""
    status: str = ""
    characteristics: list[Characteristic] = []
    skills: list[Name] = []
    talents: list[Name] = []
    trappings: list[Name] = []


def lacking(sheet: Character, plan: CareerPlan) -> list[str]:
    """What keeps it from being complete. A first level has three characteristics, and each later one adds one."""
    needed = ADVANCES_A_LEVEL * max(1, len(plan.characteristics) - FIRST_CHARACTERISTICS + 1)
    short = [
        f"{needed - held} more in {stat}" for stat in plan.characteristics if (held := sheet.advances[stat]) < needed
    ]
    skills = sum(skill.advances >= needed and _among(skill.name, plan.skills) for skill in sheet.skills)
    if skills < SKILLS_NEEDED:
        short.append(f"{counted(SKILLS_NEEDED - skills, 'more skill')} at +{needed}")
    if not any(_among(str(each.model_copy(update={"rank": 1})), plan.talents) for each in sheet.talents):
        short.append("one of its talents")
    return short


def _among(name: str, listed: list[str]) -> bool:
    return name in listed or f"{name.partition(' (')[0]} (Any)" in listed


def describe(plan: CareerPlan, form: Form, library: Library) -> None:
    plan.career_class = form.text("class", "Class", plan.career_class)
    plan.status = form.text("status", "Status", plan.status)
    stats = {stat: stat for stat in CHARACTERISTICS}
    plan.characteristics = form.several("characteristics", "Characteristics", stats, plan.characteristics)
    plan.skills = [new_skill(library, each).name for each in list_field(form, "skills", "Skills", plan.skills)]
    plan.talents = [
        str(new_ability(library, TALENTS, each)) for each in list_field(form, "talents", "Talents", plan.talents)
    ]
    plan.trappings = list_field(form, "trappings", "Trappings", plan.trappings)
