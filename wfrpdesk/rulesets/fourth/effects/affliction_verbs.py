"""What gives, worsens or lifts corruption and disease."""

from wfrpdesk.core.dice import D10
from wfrpdesk.core.effects.model import Step
from wfrpdesk.core.effects.sentences import name_for
from wfrpdesk.core.effects.source import Situation, Source
from wfrpdesk.core.phrase import counted, link
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.model.definitions import DISEASES, lasting
from wfrpdesk.rulesets.fourth.content.conditions import INCUBATING, kind_of
from wfrpdesk.rulesets.fourth.effects.verbs import amount_of, count_text, verb
from wfrpdesk.rulesets.fourth.health import corruption, diseases
from wfrpdesk.rulesets.fourth.health.inflict import end_condition
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.profile import AGAINST_INFECTION, DIFFICULTIES
from wfrpdesk.rulesets.fourth.stats.skill_tests import CORRUPTION, plain_test, take

# What a lingering disease turns to, by the SL at which its last test was failed.
_WORSE = ((-6, "blood-rot"), (-2, "festering-wound"))


@verb(lambda step: f"gains {count_text(step.amount)} Corruption", "amount")
def corrupt(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    corruption.corrupt(table, who, amount_of(step.amount, now, source))


@verb(lambda step: f"loses {count_text(step.amount)} Corruption", "amount")
def cleanse(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    if who.sheet.corruption:
        who.sheet.corruption = max(0, who.sheet.corruption - amount_of(step.amount, now, source))
        table.note("Effect", "{} is down to {} {}", who, who.sheet.corruption, link("Corruption", CORRUPTION))


@verb(lambda step: f"tests {step.skill} against corruption of strength {count_text(step.amount)}", "skill amount")
def expose(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    corruption.expose(table, corruption.test_against(who, step.skill), amount_of(step.amount, now, source))


def _catch(table: Table, who: Fighter, key: str, source: Source, *, at_once: bool) -> None:
    if disease := DEFINITIONS.find(DISEASES, key, (*source.own, *who.own)):
        diseases.catch(table, who, disease, at_once=at_once, own=source.own)


@verb(lambda step: f"catches {name_for(step.disease)}", "disease")
def catch(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    _catch(table, who, step.disease, source, at_once=False)


@verb(lambda step: f"has {name_for(step.disease)} at once", "disease")
def fall_ill(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    _catch(table, who, step.disease, source, at_once=True)


@verb("tests against the disease that it names", kinds="conditions")
def risk_disease(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    disease = DEFINITIONS.find(DISEASES, source.label, who.own)
    if disease is None:
        table.note("For the GM", "{} may have caught a disease that the library does not have", who)
    elif not take(table, diseases.test_against(who, disease)).passed:
        diseases.catch(table, who, disease)


@verb(lambda step: f"is cured of {count_text(step.amount)} disease", "amount")
def cure(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    for condition in diseases.diseases_of(who)[: amount_of(step.amount, now, source)]:
        end_condition(table, who, condition)


@verb(lambda step: f"a disease is {count_text(step.amount)} day shorter, once", "amount")
def shorten(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    if ill := next((each for each in diseases.diseases_of(who) if each.label != INCUBATING and not each.fades), None):
        ill.days, ill.fades = max(0, ill.days - amount_of(step.amount, now, source)), True
        table.note("Effect", "{} has {} to run", link(kind_of(ill).name, diseases.RULE), counted(ill.days, "day"))
        if not ill.days:
            end_condition(table, who, ill)


@verb("tests Endurance, or it goes on or turns worse", needs="condition", kinds="symptoms")
def linger(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    """Its severity counts down the difficulties from the easiest."""
    disease, steps = now.condition, list(DIFFICULTIES)
    own = next(
        (each for each in who.conditions if (each.kind, each.cause) == (lasting(source.definition), disease.kind)), None
    )
    if own is None:
        return
    test = plain_test(
        who, AGAINST_INFECTION, steps[min(own.stacks, len(steps)) - 1], "lingering", source.name, "against disease"
    )
    if (result := take(table, test)).passed:
        return
    worse = next((key for levels, key in _WORSE if result.levels <= levels), "")
    if worse and disease.kind != f"{DISEASES}:{worse}":
        _catch(table, who, worse, source, at_once=True)
    else:
        disease.days = table.throw("lingers", who, "Days more", D10)
        table.note(
            "Effect", "{} goes on for {}", link(kind_of(disease).name, diseases.RULE), counted(disease.days, "day")
        )
