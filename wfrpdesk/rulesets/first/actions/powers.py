"""A creature's special attacks."""

from wfrpdesk.core.actions import Resolver, action
from wfrpdesk.core.effects.source import Source
from wfrpdesk.core.form import TARGET, Form
from wfrpdesk.core.phrase import counted, link
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.first.actions.aiming import GROUP, WHO, take_aim
from wfrpdesk.rulesets.first.actions.budget import spend_the_round, takes_the_round
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.combat.outcomes import Outcomes
from wfrpdesk.rulesets.first.combat.reaching import Reach
from wfrpdesk.rulesets.first.content.spells import range_text
from wfrpdesk.rulesets.first.model.figures import PowerFigures
from wfrpdesk.rulesets.first.stats.fighter import Fighter


def powers_of(actor: Fighter) -> dict[str, Source]:
    return {each.source.definition.id: each.source for each in actor.bodily_effects["used"]}


def figures_of(power: Source) -> PowerFigures:
    return power.definition.power or PowerFigures(yards=0)


def is_spent(actor: Fighter, power: Source) -> bool:
    return 0 < figures_of(power).uses <= actor.state.used.count(power.definition.id)


@action(
    "power", "Use a power", "turn", key="U", rolls=True, phases=("fighting",), applies=lambda _, actor: powers_of(actor)
)
def use_power(fight: Fight, actor: Fighter, form: Form) -> Resolver:
    powers = powers_of(actor)
    form.about = {"power": (TARGET, GROUP, WHO), TARGET: (GROUP, WHO), GROUP: (WHO,)}
    usual = next((key for key, each in powers.items() if not is_spent(actor, each)), "")
    key = form.pick("power", "Power", {key: each.name for key, each in powers.items()}, usual)
    power, aim = powers[key], figures_of(powers[key])
    name, left = link(power.name, power.definition.rule), aim.uses - actor.state.used.count(key)
    aimed = take_aim(fight, actor, aim, form, power.definition.rule)
    takes_the_round(fight, actor, form)
    if is_spent(actor, power):
        form.object(f"{actor.name} has no more of {power.name} in this fight.", power.definition.rule)
    form.verb = power.name
    form.describe("{} uses {}{}", actor, name, aimed.words)
    form.preview("Does", "{}", power.definition.meaning)
    uses = f", and {counted(max(0, left), 'use')} left" if aim.uses else ""
    form.preview("Takes", "The whole round. Reach: {}{}", range_text(aim), uses)

    def carry_out(table: Table) -> None:
        aimed.close_in(actor)
        spend_the_round(fight, actor, f"on {power.name}")
        actor.state.used += (key,)
        Reach(actor, power, "used", aim, aimed.targets, outcomes := Outcomes()).fall(table)
        table.sum_up("{} uses {}{}", actor, name, outcomes.words())

    return carry_out
