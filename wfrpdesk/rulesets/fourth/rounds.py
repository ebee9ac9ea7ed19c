"""The passing of turns and rounds."""

from collections.abc import Callable

from wfrpdesk.core.documents import SIDES
from wfrpdesk.core.phrase import harm, link
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.fourth import order, upkeep
from wfrpdesk.rulesets.fourth.afflictions import end_condition
from wfrpdesk.rulesets.fourth.encounter import Round
from wfrpdesk.rulesets.fourth.fight import Fight
from wfrpdesk.rulesets.fourth.fighter import Fighter


def finish_turn(table: Table, fight: Fight) -> None:
    """A turn that is cut short still counts against its owner's timers. A delayed one is not over yet."""
    acting, encounter = fight.acting, fight.encounter
    if acting and fight.shooting_first:
        acting.state.now.volleyed = True
    elif acting:
        acting.state.now.acted = True
        if not acting.state.now.delayed:
            end_turn(table, acting)
    if not encounter.interrupted:
        encounter.parked = None
    encounter.acting = ""


def next_turn(table: Table, fight: Fight) -> None:
    """On to the next who can act. If a whole round finds nobody, stop at its end."""
    finish_turn(table, fight)
    encounter, new_round = fight.encounter, False
    if _resumes(table, fight):
        return
    while True:
        if fight.shooting_first and (shooters := order.shooters(fight)):
            encounter.acting = shooters[0].id
            return
        encounter.stage = "turns"
        for fighter in order.yet_to_act(fight):
            start_turn(fighter)
            if order.takes_turns(fighter):
                encounter.acting = fighter.id
                return
            fighter.state.now.acted = True
            end_turn(table, fighter)
        if new_round or not fight.fighters:
            return
        end_round(table, fight)
        new_round = True


def _resumes(table: Table, fight: Fight) -> bool:
    encounter = fight.encounter
    fighter, encounter.interrupted = fight.find(encounter.interrupted), ""
    if fighter and order.takes_turns(fighter) and not fighter.down:
        table.begin("{} {}", fighter, link("resumes", order.DELAY))
        encounter.acting = fighter.id
        return True
    encounter.parked = None
    if fighter:
        table.begin("{} {}", fighter, link("cannot resume", order.DELAY))
        fighter.state.now.acted = True
        end_turn(table, fighter)
    return False


def start_turn(fighter: Fighter) -> None:
    fighter.state.guarding, fighter.state.open_guard = "", False
    for condition in fighter.conditions:
        condition.running = bool(condition.rounds)


def end_turn(table: Table, fighter: Fighter) -> None:
    """A timer counts its victim's own turns, so one round always costs exactly one of them."""
    if "full" in fighter.state.now.spent and "Reload" not in fighter.state.now.extras:
        # A reload that is broken off starts again.
        for item in fighter.sheet.items:
            item.loading = 0
    for condition in [each for each in fighter.conditions if each.running and each.rounds]:
        condition.running = False
        if condition.rounds == 1:
            table.begin("Time passes for {}", fighter)
            end_condition(table, fighter, condition)
        condition.rounds -= 1


def idle_round(table: Table, fight: Fight) -> None:
    """A round in which nobody fights."""
    for fighter in fight.in_its_time():
        start_turn(fighter)
        end_turn(table, fighter)
    end_round(table, fight)


def _for_each(table: Table, fight: Fight, headline: str, step: Callable[[Fighter], None]) -> None:
    for fighter in fight.in_its_time():
        table.begin_if_noted(headline, fighter)
        step(fighter)


def end_round(table: Table, fight: Fight) -> None:
    for fighter in fight.fighters:
        if fighter.state.now.delayed:
            table.begin("{} waited in vain, and {}", fighter, harm("loses the action", order.DELAY))
            fighter.state.now.delayed = ""
            end_turn(table, fighter)
    _for_each(
        table, fight, "{}, as the round ends", lambda each: upkeep.end_of_round(table, each, fight.encounter.round)
    )
    table.begin_if_noted("Advantage ebbs")
    for fighter in fight.fighters:
        upkeep.ebb(table, fighter)
    for state in (fighter.state for fighter in fight.fighters):
        state.engaged = [key for key in state.engaged if key in state.now.crossed]
        state.steeled, state.fearless = max(0, state.steeled - 1), max(0, state.fearless - 1)
        if state.feint:
            state.feint.rounds -= 1
            state.feint = state.feint if state.feint.rounds else None
    start_round(table, fight)


def start_round(table: Table, fight: Fight) -> None:
    encounter = fight.encounter
    encounter.round += 1
    table.period(fight.period)
    if side := encounter.seized:
        encounter.sides, encounter.seized = [side, *(each for each in encounter.sides if each != side)], None
        table.begin("{} now {}", SIDES[side], link("lead", order.SEIZE))
    for state in (fighter.state for fighter in fight.fighters):
        state.now, state.next = state.next, Round()
    encounter.stage, encounter.queue = "missiles", []
    encounter.queue = [fighter.id for fighter in order.turn_order(fight)]
    _for_each(table, fight, "{}, as the round begins", lambda each: upkeep.start_of_round(table, each))
