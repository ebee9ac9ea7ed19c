"""One level of a career, as the GM enters it once."""

from wfrpdesk.core.documents import Document, Name
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Book
from wfrpdesk.rulesets.common.shelves import list_field
from wfrpdesk.rulesets.fourth.character import CHARACTERISTICS, Characteristic
from wfrpdesk.rulesets.fourth.learning import new_skill, new_talent


class CareerPlan(Document):
    name: Name
    career_class: str = ""
    status: str = ""
    characteristics: list[Characteristic] = []
    skills: list[Name] = []
    talents: list[Name] = []
    trappings: list[Name] = []


def describe(plan: CareerPlan, form: Form, book: Book) -> None:
    plan.career_class = form.text("class", "Class", plan.career_class)
    plan.status = form.text("status", "Status", plan.status)
    stats = {stat: stat for stat in CHARACTERISTICS}
    plan.characteristics = form.several("characteristics", "Characteristics", stats, plan.characteristics)
    plan.skills = [new_skill(book, each).name for each in list_field(form, "skills", "Skills", plan.skills)]
    plan.talents = [str(new_talent(book, each)) for each in list_field(form, "talents", "Talents", plan.talents)]
    plan.trappings = list_field(form, "trappings", "Trappings", plan.trappings)
