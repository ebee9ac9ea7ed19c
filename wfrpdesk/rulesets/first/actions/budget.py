"""What an action costs, and the objections that many share."""

from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import counted
from wfrpdesk.rulesets.first.combat import movement
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.combat.turn_order import RULE as ORDER
from wfrpdesk.rulesets.first.content.conditions import Limit
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import attacks_left


def takes_turn(fight: Fight, actor: Fighter, form: Form, unless: Limit = Limit.NO_ACTIONS) -> None:
    if hindrance := actor.hindrance(unless):
        form.object(*hindrance)
    if fight.fighting and actor is not fight.acting:
        form.object(f"It is not {actor.name}'s turn.", ORDER)


def free_to_move(actor: Fighter, form: Form) -> None:
    if pinned := actor.pinned:
        form.object(f"{actor.name} cannot move: {pinned.name.lower()}.", pinned.rule)
    elif rider := actor.battlefield.rider_of(actor):
        form.object(f"{actor.name} goes where {rider.name} takes it.", "1e.move.mounted")


def costs_attacks(fight: Fight, actor: Fighter, form: Form, cost: int = 1, *, charging: bool = False) -> None:
    if not (fight.fighting and cost):
        return
    left = attacks_left(actor)
    if (held_back := actor.effects["only_defends"]) and not form.objections:
        form.object(f"{actor.name} may only defend: {held_back[0].name.lower()}.", held_back[0].rule)
    elif actor.state.now.committed:
        form.object(f"{actor.name} {actor.state.now.committed}.", ORDER)
    elif actor.state.now.moved > movement.step(actor) and not charging:
        moved = counted(actor.state.now.moved, "yard")
        form.object(f"{actor.name} has moved {moved} this round, which leaves time only to defend.", movement.RULE)
    elif left < cost:
        lent = " Last round's defences borrowed from this one." if actor.state.now.owed else ""
        form.object(f"That takes {counted(cost, 'attack')}, and {actor.name} has {left or 'none'} left.{lent}", ORDER)


def takes_the_round(fight: Fight, actor: Fighter, form: Form) -> None:
    takes_turn(fight, actor, form)
    now = actor.state.now
    if fight.fighting and (now.blows or now.shots):
        form.object(f"That takes a whole round, and {actor.name} has already attacked.", ORDER)
    else:
        costs_attacks(fight, actor, form)


def spend_attacks(fight: Fight, actor: Fighter, cost: int) -> None:
    actor.state.now.spent += cost if fight.fighting else 0


def spend_the_round(fight: Fight, actor: Fighter, doing: str) -> None:
    if fight.fighting:
        actor.state.now.spent += attacks_left(actor)
        actor.state.now.committed = f"has spent this round {doing}"
