"""The GM's tools for corruption, Sin and disease."""

from wfrpdesk.core.actions import Resolver, action
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import counted, link, strong
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.actions.fields import MOST_PREVIEWS, pick_any, pick_one, someone
from wfrpdesk.rulesets.common.encounter.scene import names
from wfrpdesk.rulesets.common.model.definitions import DISEASES
from wfrpdesk.rulesets.fourth.combat.fight import Fight
from wfrpdesk.rulesets.fourth.combat.mishaps import PRAYERS
from wfrpdesk.rulesets.fourth.health import corruption, diseases
from wfrpdesk.rulesets.fourth.health.corruption import EXPOSURES
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.skill_tests import CORRUPTION, take, take_together

_CAUSES = {str(number): f"{name} exposure" for number, name in enumerate(EXPOSURES, 1)} | {
    "deal": "A dark deal: 1 point",
    "whisper": "A dark whisper, accepted: 1 point less",
    "physical": "A mutation of the body",
    "mental": "A mutation of the mind",
}


def _party(fight: Fight, actor: Fighter | None) -> list[Fighter | None]:
    return [each for each in fight.living() if each.sheet.present] or [actor]


@action("corruption", "Corruption and mutation", "gm", rolls=True)
def corrupt(fight: Fight, actor: Fighter | None, form: Form) -> Resolver:
    cause, form.about = form.pick("cause", "From", _CAUSES), {"cause": ("who",)}
    skill = form.pick("skill", "Resisted with", {"Endurance": "Endurance", "Cool": "Cool"}) if cause.isdigit() else ""
    chosen = pick_any(form, "who", "Who", fight.living(), _party(fight, actor) if skill else [actor])
    someone(chosen)
    tests = [corruption.test_against(each, skill) for each in chosen] if skill else []
    form.verb = "Test" if skill else "Apply it"
    form.describe("{}: {}", names(chosen), link(_CAUSES[cause].lower(), CORRUPTION))
    for each in chosen[:MOST_PREVIEWS]:
        form.preview(each.name, "Has {}, and can bear {}", each.sheet.corruption, corruption.threshold(each))

    def carry_out(table: Table) -> None:
        take_together(table, "Corruption", ("Everyone tests {}", skill), tests)
        for test in tests:
            corruption.expose(table, test, int(cause))
        for each in chosen:
            if cause == "deal":
                corruption.corrupt(table, each, 1)
            elif cause == "whisper":
                each.sheet.corruption = max(0, each.sheet.corruption - 1)
            elif not skill:
                corruption.mutate(table, each, cause)

    return carry_out


@action("disease", "Disease", "gm", rolls=True)
def expose_to_disease(fight: Fight, actor: Fighter | None, form: Form) -> Resolver:
    known = DEFINITIONS.by_id(fight.characters.library, DISEASES)
    disease = known[form.pick("disease", "Disease", {key: each.name for key, each in known.items()})]
    how = form.pick("how", "They", {"test": "Test against it", "catch": "Catch it", "ill": "Fall ill at once"})
    chosen = pick_any(form, "who", "Who", fight.living(), _party(fight, actor) if how == "test" else [actor])
    someone(chosen)
    tests = [diseases.test_against(each, disease) for each in chosen] if how == "test" else []
    form.verb = "Test" if tests else "Apply it"
    form.describe("{}: {} {}", names(chosen), "exposed to" if tests else "struck by", link(disease.name, diseases.RULE))
    form.preview("Course", "{}", disease.meaning)

    def carry_out(table: Table) -> None:
        take_together(table, "Disease", ("Everyone tests Endurance against {}", disease), tests)
        for each in [test.who for test in tests if not take(table, test).passed] if tests else chosen:
            diseases.catch(table, each, disease, at_once=how == "ill")

    return carry_out


def _priests(fight: Fight) -> list[Fighter]:
    return [each for each in fight.living() if any(spell.prayer for spell in each.sheet.spells)]


@action("sin", "Give Sin", "gm", applies=lambda fight, _: _priests(fight))
def give_sin(fight: Fight, actor: Fighter | None, form: Form) -> Resolver:
    priest, points = pick_one(form, "who", "Who", _priests(fight), actor), form.number("points", "Points", 1, 1, 10)
    form.describe("{} has {} of {}", priest, strong(counted(priest.sheet.sin + points, "point")), link("Sin", PRAYERS))
    return lambda table: setattr(priest.sheet, "sin", priest.sheet.sin + points)
