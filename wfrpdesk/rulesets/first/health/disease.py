"""Catching a disease, and the days that it runs."""

from wfrpdesk.core.effects.active import effects_from
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.effects.triggers import fire_own
from wfrpdesk.core.phrase import harm, link
from wfrpdesk.core.table import GameMaster, Table, total
from wfrpdesk.rulesets.common.model.definitions import DISEASES, lasting
from wfrpdesk.rulesets.first.content.conditions import is_disease, kind_of, source_of
from wfrpdesk.rulesets.first.health import wasting
from wfrpdesk.rulesets.first.health.injuries import inflict
from wfrpdesk.rulesets.first.health.poison import RULE
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS, Definition
from wfrpdesk.rulesets.first.model.figures import Course
from wfrpdesk.rulesets.first.stats import luck, natures
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import in_play, target_for


def sicknesses(victim: Fighter) -> list[Condition]:
    return [each for each in victim.conditions if each.kind == "incubating" or is_disease(each)]


def can_catch(victim: Fighter, disease: Definition) -> bool:
    has_it = any(each.kind == lasting(disease) or each.stat == disease.id for each in sicknesses(victim))
    return not (has_it or victim.dead) and natures.is_a(victim, "living")


def _days(table: Table, label: str, dice: str) -> int:
    return max(1, total(table, "disease-days", GameMaster(), label, dice).value) if dice else 0


def catch(table: Table, victim: Fighter, disease: Definition, own: tuple[Definition, ...] = ()) -> None:
    """`own` are the GM's definitions that came with it."""
    own = DEFINITIONS.relied_on((*victim.own, *own), [(DISEASES, disease.id)])
    if days := _days(table, "Days before it shows", (disease.course or Course()).incubation):
        inflict(table, victim, Condition("incubating", days=days, label=disease.name, stat=disease.id, own=own))
    else:
        _break_out(table, victim, disease, own)


def expose(table: Table, victim: Fighter, disease: Definition, own: tuple[Definition, ...] = ()) -> None:
    if not luck.passes(table, "disease", victim, "Disease test", target_for(victim, "disease")):
        catch(table, victim, disease, own)


def _break_out(table: Table, victim: Fighter, disease: Definition, own: tuple[Definition, ...]) -> None:
    days = _days(table, "Days that it lasts", (disease.course or Course()).length)
    inflict(table, victim, Condition(lasting(disease), days=days, own=own))


def _is_cured(table: Table, patient: Fighter, doctor: Fighter | None, day: str) -> bool:
    if doctor is None:
        return False
    skill = in_play(doctor, "Int").plus(in_play(patient, "T").value, "the patient's T", RULE)
    return table.passes("cure", doctor, f"{day}: {doctor.effects['cures_disease'][0].name}", skill)


def _suffer_a_day(table: Table, patient: Fighter, sickness: Condition, doctor: Fighter | None, day: str) -> None:
    if not (over := _is_cured(table, patient, doctor, day)):
        fire_own(table, "day", Situation(patient, condition=sickness, day=day), effects_from(source_of(sickness)))
        over, sickness.days = sickness.days == 1, max(0, sickness.days - 1)
    if over and not patient.dead:
        patient.end(sickness)
        table.note(day, "{} is over", link(kind_of(sickness).name, RULE))


def _incubate(table: Table, patient: Fighter, sickness: Condition, day: str) -> None:
    sickness.days -= 1
    if sickness.days <= 0:
        patient.end(sickness)
        if disease := DEFINITIONS.find(DISEASES, sickness.stat, sickness.own):
            table.note(day, "{} shows itself", harm(disease.name, RULE))
            _break_out(table, patient, disease, sickness.own)


def pass_days(table: Table, patient: Fighter, days: int, doctor: Fighter | None) -> int:
    """Says on how many of them Wounds could heal."""
    healing = days
    for number in range(1, days + 1):
        if not ((ills := sicknesses(patient)) or patient.condition("wasted")):
            return 0 if "no_healing" in patient.effects else healing
        healing -= "no_healing" in patient.effects
        if not any(map(is_disease, ills)):
            wasting.rest_a_day(table, patient)
        for sickness in ills:
            if patient.dead:
                return 0
            if is_disease(sickness):
                _suffer_a_day(table, patient, sickness, doctor, f"Day {number}")
            else:
                _incubate(table, patient, sickness, f"Day {number}")
    return healing
