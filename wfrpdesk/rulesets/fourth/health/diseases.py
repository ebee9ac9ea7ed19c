"""Catching a disease, and its course from day to day."""

from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.effects.triggers import fire
from wfrpdesk.core.phrase import harm, link
from wfrpdesk.core.table import Table, total
from wfrpdesk.rulesets.common.model.definitions import DISEASES, SYMPTOMS, lasting
from wfrpdesk.rulesets.fourth.content.conditions import INCUBATING, kind_of
from wfrpdesk.rulesets.fourth.health.inflict import end_condition, inflict
from wfrpdesk.rulesets.fourth.model.character import Condition
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS, Definition
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.profile import AGAINST_INFECTION
from wfrpdesk.rulesets.fourth.stats.skill_tests import Test, plain_test

RULE = "4e.body.disease"


def diseases_of(patient: Fighter) -> list[Condition]:
    return [each for each in patient.conditions if each.kind.startswith(f"{DISEASES}:")]


def test_against(patient: Fighter, disease: Definition) -> Test:
    assert disease.course
    return plain_test(patient, AGAINST_INFECTION, disease.course.difficulty, "disease", disease.name, "against disease")


def _days(table: Table, patient: Fighter, key: str, label: str, dice: str) -> int:
    figure = total(table, key, patient, label, dice).at_least(1)
    table.note(label, "{} days", figure)
    return figure.value


def catch(
    table: Table, patient: Fighter, disease: Definition, *, at_once: bool = False, own: tuple[Definition, ...] = ()
) -> None:
    """Nobody has the same one twice."""
    assert disease.course
    if patient.dead or patient.condition(lasting(disease)) or "no_disease" in patient.effects:
        return
    condition = Condition(lasting(disease), label=INCUBATING)
    patient.supply(condition, own)
    patient.conditions.append(condition)
    patient.changed()
    table.note("Effect", "{} catches {}", patient, harm(disease.name, RULE))
    if disease.course.incubation and not at_once:
        condition.days = _days(table, patient, "incubation", "Incubation", disease.course.incubation)
    else:
        _break_out(table, patient, condition)


def _break_out(table: Table, patient: Fighter, condition: Condition) -> None:
    disease = kind_of(condition)
    if disease.course is None:
        patient.end(condition)
        return
    condition.label, condition.days = "", _days(table, patient, "duration", disease.name, disease.course.duration)
    patient.changed()
    for key, severity in disease.course.symptoms:
        symptom = Condition(f"{SYMPTOMS}:{key}", severity or 1, until="cause", cause=condition.kind)
        symptom.own = DEFINITIONS.relied_on(condition.own, [(SYMPTOMS, key)])
        inflict(table, patient, symptom)


def pass_a_day(table: Table, patient: Fighter) -> None:
    ill = diseases_of(patient)
    if "day" in patient.effects:
        fire(table, "day", Situation(patient))
    for condition in ill:
        condition.days = max(0, condition.days - 1)
        if condition.days or not any(each is condition for each in patient.conditions):
            continue
        if condition.label == INCUBATING:
            table.note("Effect", "{} falls ill with {}", patient, link(kind_of(condition).name, RULE))
            _break_out(table, patient, condition)
            continue
        fire(table, "recovering", Situation(patient, condition=condition))
        if not condition.days:
            end_condition(table, patient, condition)
