"""Any test, simple or opposed; and those of nerve."""

from wfrpdesk.core.actions import Resolver, action
from wfrpdesk.core.documents import SIDES
from wfrpdesk.core.effects.asking import tick_boxes
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import harm, link, signed
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.actions.fields import (
    MOST_PREVIEWS,
    gm_modifier,
    pick_any,
    pick_one,
    pick_or_nobody,
    someone,
)
from wfrpdesk.rulesets.common.encounter.scene import names
from wfrpdesk.rulesets.fourth.actions.budget import costs
from wfrpdesk.rulesets.fourth.combat import psychology
from wfrpdesk.rulesets.fourth.combat.attack import FUMBLES, PSYCHOLOGY
from wfrpdesk.rulesets.fourth.combat.fight import Fight
from wfrpdesk.rulesets.fourth.model import abilities
from wfrpdesk.rulesets.fourth.model.character import CHARACTERISTICS
from wfrpdesk.rulesets.fourth.model.skills import shipped_skills
from wfrpdesk.rulesets.fourth.stats import advantage, status
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.profile import (
    AGAINST_INFECTION,
    BY_EAR,
    DIFFICULTIES,
    TESTS,
    difficulty,
    target_for,
)
from wfrpdesk.rulesets.fourth.stats.skill_tests import (
    ON_A_TEST,
    OPPOSED,
    Attempt,
    Test,
    oppose,
    plain_test,
    seen_by_talents,
    take,
    with_talents,
)


def _pick_skill(fight: Fight, form: Form, key: str, label: str, usual: str) -> str:
    """The basic skills, any other that someone here has, and the characteristics."""
    basic = [name for name, kind in shipped_skills().items() if not kind.advanced]
    known = {skill.name for each in fight.fighters for skill in each.sheet.skills}
    skills = {name: name for name in sorted({*basic, *known, BY_EAR, AGAINST_INFECTION})}
    return form.pick(key, label, skills | {stat: f"{name} ({stat})" for stat, name in CHARACTERISTICS.items()}, usual)


def _check_training(who: Fighter, skill: str, form: Form) -> None:
    if who.sheet.lacks_training(skill):
        form.object(f"{skill} is an advanced skill, and {who.name} has no advance in it.", TESTS)


@action("test", "Roll a test", "gm", key="T", rolls=True)
def test(fight: Fight, actor: Fighter | None, form: Form, *, as_action: bool = False) -> Resolver:
    skill = _pick_skill(fight, form, "test", "Test", "Perception")
    ladder = {str(amount): f"{name}, {signed(amount)}" for amount, name in DIFFICULTIES.items()}
    step = int(form.pick("difficulty", "Difficulty", ladder, "0" if fight.fighting else "20"))
    testing = [actor] if as_action and actor else pick_any(form, "who", "Who", fight.living(), [actor])
    rival = pick_or_nobody(form, "rival", "Opposed by", [e for e in fight.living() if e not in testing], "Nobody")
    theirs = _pick_skill(fight, form, "with", "With", skill) if rival else ""
    combat = fight.fighting and form.flag("combat", "Add Advantage: a test of combat or nerve")
    earns = as_action and form.flag("earns", "A success earns 1 Advantage")
    modifier, reason = gm_modifier(form, rare=True)
    talent = form.number("talent", "More SL, on a pass", 0, 0, 99, rare=True)
    someone(testing)
    trying = [*((each, skill) for each in testing), *([(rival, theirs)] if rival else [])]
    situations = [(each.effects, seen_by_talents(each, name, passed=True)) for each, name in trying]
    ticked = *tick_boxes(form, ON_A_TEST, situations), *([OPPOSED] if rival else [])
    listener = status.of_listener(skill, rival.sheet if rival else None, form)
    tests = []
    for each in testing:
        _check_training(each, skill, form)
        fumbled = each.state.now.penalty if as_action else 0, "after a fumble", FUMBLES
        target = target_for(each, skill, [difficulty(step), fumbled, status.modifier(skill, each.sheet, listener)])
        root = skill.partition(", ")[0]
        target = (advantage.applied(target, each, root) if combat else target).plus(modifier, reason)
        attempt = Test(f"test:{each.id}", each, each.name, root, target, [(talent, "from the GM", abilities.RULE)])
        tests.append(with_talents(attempt, *ticked, skill=skill))
    answer = plain_test(rival, theirs, 0, "resist", rival.name, *ticked) if rival else None
    if rival and answer:
        _check_training(rival, theirs, form)
        answer.target = advantage.applied(answer.target, rival, answer.skill) if combat else answer.target
    form.describe("{}: {}", names(testing), link(skill, TESTS))
    for shown in [*tests[:MOST_PREVIEWS], *filter(None, [answer])]:
        form.preview(shown.label, "{}{}", shown.target, shown.helps)
    cost = costs(fight, actor, form, "full") if as_action and actor else None

    def carry_out(table: Table) -> None:
        if cost:
            cost.pay()
        passed = [each.who for each in tests if _succeeds(table, each, answer, combat=combat)]
        failed = [each for each in testing if each not in passed]
        for each in passed if earns else []:
            advantage.gain(table, each, "for a clever move")
        good, bad = ("won", "lost") if rival else ("passed", "failed")
        results = (
            (" {} {}.", names(passed), good) if passed else "",
            (" {} {}.", names(failed), harm(bad)) if failed else "",
        )
        table.sum_up("{}{}:{}{}", link(skill, TESTS), (" against {}", rival) if rival else "", *results)

    return carry_out


def _succeeds(table: Table, test: Test, answer: Test | None, *, combat: bool) -> bool:
    if answer is None:
        return take(table, test).passed
    won = oppose(table, Attempt(table, test), answer).won
    if combat:
        advantage.decide(table, *((test.who, answer.who) if won else (answer.who, test.who)))
    return won


@action("other", "Another test", "more", key="O", rolls=True, phases=("fighting",))
def other_test(fight: Fight, actor: Fighter, form: Form) -> Resolver:
    return test(fight, actor, form, as_action=True)


def fearsome(fight: Fight) -> list[Fighter]:
    standing = [each for each in fight.fighters if not each.down] if fight.fighting else []
    smallest = {side: min((each.size for each in standing if each.state.side != side), default=99) for side in SIDES}
    able = (each for each in standing if each.size > smallest[each.state.side] or psychology.is_frightening(each))
    return [each for each in able if any(psychology.dread(each, foe)[0] > 0 for foe in each.foes())]


@action(
    "fear", "Test for Fear or Terror", "gm", rolls=True, phases=("fighting",), applies=lambda fight, _: fearsome(fight)
)
def fear(fight: Fight, actor: Fighter | None, form: Form) -> Resolver:
    source = pick_one(form, "source", "Of", fearsome(fight), actor)
    foes = [foe for foe in source.foes() if psychology.dread(source, foe)[0] > 0]
    if not foes:
        raise Refusal(f"Nobody here has reason to fear {source.name}.")
    testing = pick_any(form, f"who:{source.id}", "Who", foes, [foe for foe in foes if source.id not in foe.state.fears])
    someone(testing)
    form.describe("{} against the {} of {}", names(testing), link("dread", PSYCHOLOGY), source)
    for each in testing[:MOST_PREVIEWS]:
        rating, terror = psychology.dread(source, each)
        form.preview(
            each.name,
            "{} {}. {}",
            "Terror" if terror else "Fear",
            terror or rating,
            psychology.cool_test(each, 0, "").target,
        )

    def carry_out(table: Table) -> None:
        psychology.frighten(table, [source], testing)

    return carry_out
