"""Mounting and dismounting."""

from wfrpdesk.core.actions import UNTIL_IT_ENDS, Resolver, action
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import link
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.actions.fields import pick_one
from wfrpdesk.rulesets.fourth.actions.budget import costs
from wfrpdesk.rulesets.fourth.combat import movement, riding
from wfrpdesk.rulesets.fourth.combat.fight import Fight
from wfrpdesk.rulesets.fourth.combat.riding import RULE
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter


def steeds(fight: Fight, rider: Fighter) -> list[Fighter]:
    """Those on their side who are larger, and carry nobody."""
    larger = [each for each in fight.fighters if each.size > rider.size and each.state.side == rider.state.side]
    return [
        each
        for each in larger
        if not (each.down or fight.battlefield.partner_of(each) or fight.battlefield.rider_of(rider))
    ]


@action(
    "mount",
    "Mount or dismount",
    "more",
    phases=UNTIL_IT_ENDS,
    applies=lambda fight, actor: actor.state.mount or steeds(fight, actor),
)
def mount(fight: Fight, actor: Fighter, form: Form) -> Resolver:
    ridden = fight.battlefield.mount_of(actor)
    steed = ridden or pick_one(form, "mount", "Mount", steeds(fight, actor), None)
    form.verb = "Dismount" if ridden else "Mount"
    form.describe("{} {} {}", actor, link("gets down from" if ridden else "mounts", RULE), steed)
    if not ridden:
        form.preview("Then", "They move together, at its M of {}", movement.walk(steed).value)
        if fight.fighting and fight.battlefield.gap(actor, steed):
            form.object(f"{steed.name} is out of reach.", RULE)
    cost = costs(fight, actor, form, "move", doing=["move"])

    def carry_out(table: Table) -> None:
        cost.pay()
        if ridden:
            riding.dismount(table, fight, actor)
        else:
            riding.mount(fight, actor, steed)

    return carry_out
