"""Diseases, their symptoms, and mutations in the library."""

from wfrpdesk.core.dice import expression
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library
from wfrpdesk.rulesets.common.model.definitions import DISEASES, MUTATIONS, SYMPTOMS
from wfrpdesk.rulesets.fourth.content.talents import LIBRARY
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS, Definition
from wfrpdesk.rulesets.fourth.model.magic import Course


def _disease_fields(entry: Definition, form: Form, library: Library) -> None:
    old, known = entry.course or Course(), DEFINITIONS.by_id(library, SYMPTOMS)
    difficulty = form.number("difficulty", "Endurance to avoid it", old.difficulty, -30, 60)
    incubation = form.text("incubation", "Days to incubate", old.incubation)[:40]
    duration = form.text("duration", "Days that it lasts", old.duration)[:40]
    for dice in (incubation or "0", duration):
        expression(dice)
    had, symptoms = dict(old.symptoms), []
    for key in form.several("symptoms", "Symptoms", {key: each.name for key, each in known.items()}, list(had)):
        grades = {str(number): name or "Mild" for number, name in enumerate(known[key].takes, 1)}
        symptoms.append((key, int(form.pick(key, known[key].name, grades, str(had.get(key, 1)))) if grades else 1))
    entry.course = Course(difficulty=difficulty, incubation=incubation, duration=duration, symptoms=tuple(symptoms))


def _mutation_fields(entry: Definition, form: Form, library: Library) -> None:
    tables = {"physical": "Body", "mental": "Mind"}
    entry.mutation = form.one_of("mutation", "Of the", tables, entry.mutation or "physical")
    entry.upto = form.number("upto", "Highest d100, or 0 for none", entry.upto, 0, 100)


SECTIONS = (
    LIBRARY.section(
        DISEASES, "Diseases", "disease", _disease_fields, "Its symptoms and effects hold once it has incubated."
    ),
    LIBRARY.section(
        SYMPTOMS, "Symptoms", "symptom", about="Its effects hold while the disease does. Its rank is its severity."
    ),
    LIBRARY.section(MUTATIONS, "Mutations", "mutation", _mutation_fields, "On a sheet it stands among the traits."),
)
