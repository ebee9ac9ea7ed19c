"""Spending XP."""

from wfrpdesk.core import typed
from wfrpdesk.core.actions import Resolver, action
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import signed, strong
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.actions import ledger
from wfrpdesk.rulesets.common.actions.fields import pick_one
from wfrpdesk.rulesets.common.library.sections import CAREERS
from wfrpdesk.rulesets.common.model.definitions import SKILLS
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.content import careers
from wfrpdesk.rulesets.first.model import skills
from wfrpdesk.rulesets.first.model.character import CHARACTERISTICS, MOST_IN_PROFILE, Character
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.first.stats.fighter import Fighter

RULE = "1e.base.advances"
PRICE = 100


def _plan(fight: Fight, sheet: Character) -> careers.CareerPlan | None:
    plan: careers.CareerPlan | None = (
        fight.characters.library.find(CAREERS, sheet.careers[-1].name) if sheet.careers else None
    )
    return plan


@action("advance", "Buy advances", "gm", phases=("between",))
def advance(fight: Fight, actor: Fighter | None, form: Form) -> Resolver:
    sheet = pick_one(form, "who", "Who", fight.living(), actor).sheet
    plan, room = _plan(fight, sheet), {stat: sheet.scheme[stat] - sheet.advances[stat] for stat in CHARACTERISTICS}
    stats = sorted(CHARACTERISTICS, key=lambda stat: room[stat] <= 0)
    options = {
        stat: f"{stat} {sheet.current(stat)}"
        + (f", with {signed(room[stat])} left in the scheme" if room[stat] > 0 else "")
        for stat in stats
    }
    options |= {f"skill:{name}": name for name in (plan.skills if plan else []) if name not in sheet.skills}
    what = form.pick("what", "Buy", options | {"skill:": "Another skill"})
    form.verb, form.focus = "Buy", "what"
    if what in CHARACTERISTICS:
        return _characteristic(sheet, what, form)
    named = what.removeprefix("skill:") or form.text("skill", "Skill")
    if not named:
        raise Refusal("Name the skill.")
    learnt = [skill for skill in skills.skills_for(typed.name(named)) if skill not in sheet.skills]
    if not learnt:
        raise Refusal(f"{sheet.name} already has that skill.")
    if plan and what == "skill:" and learnt[0] not in plan.skills:
        form.object(f"{learnt[0]} is not a skill of the {plan.name} career.", RULE)
    form.describe("{} learns {}", sheet, strong(" and ".join(learnt)))
    ledger.charge(form, sheet, Figure.of("A skill", PRICE, RULE), RULE)
    if (known := DEFINITIONS.find(SKILLS, learnt[0])) and known.in_profile:
        form.preview("Then", "Write what it adds into the starter profile")

    def carry_out(table: Table) -> None:
        sheet.skills += learnt
        ledger.enter(sheet, " and ".join(learnt), -PRICE)

    return carry_out


def _characteristic(sheet: Character, stat: str, form: Form) -> Resolver:
    number = form.number("number", "Advances", 1, 1, 9)
    gain, cost = number * careers.step(stat), Figure.of("An advance", PRICE, RULE)
    if sheet.advances[stat] + gain > MOST_IN_PROFILE:
        raise Refusal(f"{stat} can go no higher.")
    if sheet.advances[stat] + gain > sheet.scheme[stat]:
        form.object(
            f"The scheme allows +{sheet.scheme[stat]} {stat} in all, and {sheet.name} has +{sheet.advances[stat]}.",
            RULE,
        )
    text = f"{stat} {sheet.current(stat)} to {sheet.current(stat) + gain}"
    form.describe("{} raises {}", sheet, strong(text))
    ledger.charge(form, sheet, cost.times(number) if number > 1 else cost, RULE)

    def carry_out(table: Table) -> None:
        sheet.advances[stat] += gain
        ledger.enter(sheet, text, -PRICE * number)

    return carry_out


@action("career", "Change career", "gm", phases=("between",))
def change_career(fight: Fight, actor: Fighter | None, form: Form) -> Resolver:
    sheet, library = pick_one(form, "who", "Who", fight.living(), actor).sheet, fight.characters.library
    form.verb = "Change career"
    old, (name, plan) = _plan(fight, sheet), ledger.pick_career(form, library)
    across = bool(old and plan and plan.career_class not in ("", old.career_class))
    across = form.flag("across", "A basic career of another class", across)
    cost = Figure.of("A new career", PRICE, RULE).plus(PRICE if across else 0, "for another class")
    if sheet.careers and typed.folded(sheet.careers[-1].name) == typed.folded(name):
        form.object(f"That is {sheet.name}'s career now.")
    form.describe("{} takes up the career of {}", sheet, strong(name))
    ledger.charge(form, sheet, cost, RULE)
    scheme = ", ".join(f"{stat} {signed(amount)}" for stat, amount in plan.scheme.items() if amount) if plan else ""
    form.preview("Scheme", "{}", scheme or "Type it on the sheet afterwards")

    def carry_out(table: Table) -> None:
        careers.take_up(sheet, name, plan, library)
        ledger.enter(sheet, f"New career: {name}", -cost.value)

    return carry_out
