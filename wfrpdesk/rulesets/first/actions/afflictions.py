"""The GM's tools for psychology, poison, disease and madness."""

from collections.abc import Callable

from wfrpdesk.core.actions import Resolver, action
from wfrpdesk.core.dice import expression
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import counted, link
from wfrpdesk.core.table import GameMaster, Table, total
from wfrpdesk.rulesets.common.actions.fields import MOST_PREVIEWS, pick_any, someone
from wfrpdesk.rulesets.common.encounter.scene import names
from wfrpdesk.rulesets.common.model.definitions import CONDITIONS, DISEASES
from wfrpdesk.rulesets.first.combat import psychology
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.combat.outcomes import Outcomes
from wfrpdesk.rulesets.first.content.conditions import is_poison, kind_of
from wfrpdesk.rulesets.first.health import disease, insanity, poison
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS, Definition
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import target_for
from wfrpdesk.rulesets.first.stats.standard_tests import TESTS

MOST_DOSES = 9
Affliction = Callable[[Table, Fighter], None]


@action("psychology", "Call for Fear, Terror or the like", "gm", rolls=True)
def call_for_test(fight: Fight, actor: Fighter | None, form: Form) -> Resolver:
    test = form.pick("test", "Test", {key: TESTS[key].label for key in psychology.RESULTS})
    group = form.text("group", "Of whom, or blank for any") if test == "hatred" else ""
    able = [each for each in fight.present() if psychology.feels(each, test) and not each.down]
    testing = pick_any(form, "who", "Who", able, [each for each in able if each.sheet.party])
    someone(testing)
    name = link(TESTS[test].name, psychology.RULE)
    form.verb = "Test"
    form.describe("{} test for {}", name, names(testing))
    form.preview("If failed", "{}", kind_of(Condition(psychology.RESULTS[test])).meaning)
    for each in testing[:MOST_PREVIEWS]:
        form.preview(each.name, "{}", target_for(each, test))

    def carry_out(table: Table) -> None:
        failed = psychology.take_test(table, test, testing)
        for each in failed:
            psychology.give_way(table, test, each, group=group)
        table.sum_up("{} test.{}", name, psychology.verdict(test, testing, failed))

    return carry_out


def _poison(kind: Definition, form: Form) -> Affliction:
    doses = form.number("doses", "Doses", 1, 1, MOST_DOSES)
    form.preview("Test", "Poison, for each of {}", counted(doses, "dose"))

    def afflict(table: Table, victim: Fighter) -> None:
        for _ in range(doses):
            if poison.succumbs(table, victim):
                victim.supply(dose := Condition(kind.id))
                poison.take_dose(table, victim, dose)

    return afflict


def _disease(kind: Definition, form: Form) -> Affliction:
    tested = form.flag("tested", "A Disease test avoids it", default=True)

    def afflict(table: Table, victim: Fighter) -> None:
        if disease.can_catch(victim, kind):
            (disease.expose if tested else disease.catch)(table, victim, kind)

    return afflict


def _madness(form: Form) -> Affliction:
    expression(dice := form.text("points", "Points", "1"))
    form.preview("Then", "At {} or more, a Cl test against a disorder", insanity.BREAKING_POINT)
    return lambda table, victim: insanity.gain(
        table, victim, total(table, "insanity", GameMaster(), "Insanity Points", dice).value
    )


@action("afflict", "Poison, disease or madness", "gm", rolls=True)
def afflict(fight: Fight, actor: Fighter | None, form: Form) -> Resolver:
    library = fight.characters.library
    poisons = [each for each in DEFINITIONS.by_id(library, CONDITIONS).values() if is_poison(each)]
    known = {f"{each.kind}:{each.id}": each for each in (*poisons, *DEFINITIONS.by_id(library, DISEASES).values())}
    options = {key: each.name for key, each in known.items()} | {"insanity": "Insanity Points"}
    kind = known.get(key := form.pick("what", "What", options))
    if kind:
        form.preview(kind.name, "{}", kind.meaning)
    suffer = _madness(form) if kind is None else (_disease if kind.kind == DISEASES else _poison)(kind, form)
    victims = pick_any(form, "who", "For", fight.living(), [actor])
    someone(victims)
    name = link(options[key], kind.rule if kind else insanity.RULE)
    form.verb = "Afflict"
    form.describe("{} for {}", name, names(victims))

    def carry_out(table: Table) -> None:
        (outcomes := Outcomes()).watch(victims)
        for victim in victims:
            if victims[1:]:
                table.note("For", "{}", victim)
            suffer(table, victim)
        table.sum_up("{}{}", name, outcomes.words())

    return carry_out
