"""Spending XP."""

from collections.abc import Sequence
from itertools import groupby

from wfrpdesk.core import typed
from wfrpdesk.core.actions import Resolver, action
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library
from wfrpdesk.core.phrase import counted, listed, strong
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.actions import ledger
from wfrpdesk.rulesets.common.actions.fields import pick_one
from wfrpdesk.rulesets.common.library.sections import CAREERS
from wfrpdesk.rulesets.common.model.definitions import TALENTS
from wfrpdesk.rulesets.fourth.combat.fight import Fight
from wfrpdesk.rulesets.fourth.content import talents
from wfrpdesk.rulesets.fourth.content.careers import FIRST_CHARACTERISTICS, CareerPlan, lacking
from wfrpdesk.rulesets.fourth.content.skills import new_skill
from wfrpdesk.rulesets.fourth.model.character import CHARACTERISTICS, MOST_IN_PROFILE, Character
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter

RULE = "4e.base.advances"
# The price of one advance, for each five that are already held. The last goes on for ever.
CHARACTERISTIC = (25, 30, 40, 50, 70, 90, 120, 150, 190, 230, 280, 330, 390, 450, 520)
SKILL = (10, 15, 20, 30, 40, 60, 80, 110, 140, 180, 220, 270, 320, 380, 440)
TALENT = CAREER = 100


def price(bands: Sequence[int], held: int, number: int) -> Figure:
    prices = (bands[min(each // 5, len(bands) - 1)] for each in range(held, held + number))
    (label, amount), *rest = [
        (f"{len(run := list(same))} at {each} makes", each * len(run)) for each, same in groupby(prices)
    ]
    figure = Figure.of(label, amount, RULE)
    for label, amount in rest:
        figure = figure.plus(amount, f"for {label.removesuffix(' makes')}")
    return figure


def _charge(form: Form, sheet: Character, cost: Figure, inside: bool) -> int:
    if form.flag("outside", "Outside the career", not inside):
        cost = cost.times(2, "outside the career", RULE)
    ledger.charge(form, sheet, cost, RULE)
    return cost.value


def _named(form: Form, noun: str, offered: Sequence[str]) -> str:
    """The career's come first."""
    name = form.pick(
        noun, noun.capitalize(), {each: each for each in offered} | {"": f"Another {noun}"}, next(iter(offered), "")
    )
    if not (name := name or form.text(f"new_{noun}", "Its name")):
        raise Refusal(f"Name the {noun}.")
    return typed.name(name)


@action("advance", "Buy advances", "gm", phases=("between",))
def advance(fight: Fight, actor: Fighter | None, form: Form) -> Resolver:
    sheet, library = pick_one(form, "who", "Who", fight.living(), actor).sheet, fight.characters.library
    plan = library.find(CAREERS, sheet.career)
    kind = form.pick("what", "Buy", {"stat": "A characteristic", "skill": "A skill", "talent": "A talent"})
    form.verb, form.focus = "Buy", "what"
    if kind == "talent":
        return _talent(sheet, plan, library, form)
    if kind == "stat":
        own = plan.characteristics if plan else list(CHARACTERISTICS)
        name = form.pick(
            "stat", "Characteristic", {each: f"{each} {sheet.current(each)}" for each in [*own, *CHARACTERISTICS]}
        )
        skill, held, inside = None, sheet.advances[name], name in own
    else:
        own = plan.skills if plan else []
        skill = new_skill(library, _named(form, "skill", [*own, *(each.name for each in sheet.skills)]))
        skill = sheet.skill(skill.name) or skill
        name, held, inside = skill.name, skill.advances, plan is None or skill.name in own
    number = form.number("number", "Advances", 1, 1, 99)
    if held + number > MOST_IN_PROFILE:
        raise Refusal(f"{name} can go no higher.")
    text = f"{name} +{held} to +{held + number}"
    form.describe("{} advances {}", sheet, strong(text))
    cost = _charge(form, sheet, price(SKILL if skill else CHARACTERISTIC, held, number), inside)

    def carry_out(table: Table) -> None:
        if skill:
            if sheet.skill(name) is None:
                sheet.skills.append(skill)
            skill.advances += number
        else:
            sheet.advances[name] += number
        ledger.enter(sheet, text, -cost)

    return carry_out


def _talent(sheet: Character, plan: CareerPlan | None, library: Library, form: Form) -> Resolver:
    def at_its_most(name: str) -> bool:
        most = sheet.max_rank(name)
        return most is not None and sheet.talent_rank(name) >= most

    own = plan.talents if plan else []
    again = [str(each.model_copy(update={"rank": 1})) for each in sheet.talents]
    offered = [each for each in (*own, *again) if not at_its_most(talents.new_ability(library, TALENTS, each).name)]
    talent = talents.new_ability(library, TALENTS, _named(form, "talent", offered))
    if at_its_most(talent.name):
        raise Refusal(
            f"{sheet.name} can have no more than {counted(sheet.max_rank(talent.name) or 0, 'rank')} of {talent.name}."
        )
    talent.rank = 1
    held = sum(each.rank for each in sheet.talents if (each.name, each.detail) == (talent.name, talent.detail))
    text = str(talent) + (f", rank {held + 1}" if held else "")
    form.describe("{} gains {}", sheet, strong(text))
    cost = Figure.of("A talent", TALENT, RULE).plus(TALENT * held, "for the ranks held")
    paid = _charge(form, sheet, cost, plan is None or str(talent) in own)

    def carry_out(table: Table) -> None:
        talents.gain(sheet, "talents", talent)
        ledger.enter(sheet, text, -paid)

    return carry_out


@action("career", "Change career", "gm", phases=("between",))
def change_career(fight: Fight, actor: Fighter | None, form: Form) -> Resolver:
    sheet, library = pick_one(form, "who", "Who", fight.living(), actor).sheet, fight.characters.library
    form.verb = "Change career"
    old, (name, plan) = library.find(CAREERS, sheet.career), ledger.pick_career(form, library)
    short = lacking(sheet, old) if old else []
    known = old is not None and len(old.characteristics) >= FIRST_CHARACTERISTICS
    complete = form.flag("complete", "The old career is complete", known and not short)
    if short:
        form.preview("It lacks", "{}", listed(short))
    across = bool(old and plan and typed.folded(old.career_class) != typed.folded(plan.career_class))
    across = form.flag("across", "Another class", across)
    cost = Figure.of("A new career", CAREER, RULE).plus(CAREER if not complete else 0, "as the old one is not complete")
    cost = cost.plus(CAREER if across else 0, "for another class")
    if typed.folded(sheet.career) == typed.folded(name):
        form.object(f"That is {sheet.name}'s career now.")
    form.describe("{} takes up the career of {}", sheet, strong(name))
    ledger.charge(form, sheet, cost, RULE)

    def carry_out(table: Table) -> None:
        ledger.enter(sheet, f"New career: {name}" + (f", from {sheet.career}" if sheet.career else ""), -cost.value)
        sheet.career, sheet.status = (plan.name, plan.status or sheet.status) if plan else (name, sheet.status)

    return carry_out
