"""Crossing the field, and getting away."""

from wfrpdesk.core.actions import Resolver, action
from wfrpdesk.core.form import TO, Form
from wfrpdesk.core.ground import MOST_YARDS, SQUARE, Marks, Ring
from wfrpdesk.core.phrase import counted, link
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.actions.fields import pick_any
from wfrpdesk.rulesets.common.actions.targets import pick_way
from wfrpdesk.rulesets.common.encounter.cache import cached_by_stats
from wfrpdesk.rulesets.first.actions.attacking import ready, ways_to_attack
from wfrpdesk.rulesets.first.actions.budget import free_to_move, takes_turn
from wfrpdesk.rulesets.first.combat import melee, movement
from wfrpdesk.rulesets.first.combat.attack import Attack
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.combat.movement import PACES, RULE
from wfrpdesk.rulesets.first.combat.rounds import next_turn
from wfrpdesk.rulesets.first.content.conditions import Limit
from wfrpdesk.rulesets.first.health.wounds import UNDEAD
from wfrpdesk.rulesets.first.model.items import Item
from wfrpdesk.rulesets.first.stats.fighter import Fighter

_VERBS = {"cautious": "moves", "standard": "hurries", "running": "runs"}


@action("move", "Move", "turn", key="W", rolls=True, phases=("fighting",))
def move(fight: Fight, actor: Fighter, form: Form) -> Resolver:
    battlefield, now, wanted = fight.battlefield, actor.state.now, form.point(TO)
    spot = wanted and battlefield.free_spot(actor, wanted)
    way, foe = (0, None) if spot else pick_way(fight, actor, form, away=actor.must_flee or actor.state.fleeing)
    # Whoever has done anything else has time for a step, and no more.
    busy = bool(now.blows or now.shots or now.committed)
    left = {pace: movement.rate(actor, pace).value - now.moved for pace in PACES}
    most = max(0, movement.step(actor) - now.moved if busy else left["running"])
    if spot:
        yards = battlefield.yards_to(actor, spot)
    else:
        usual = movement.approach(actor, foe, battlefield.to_reach(actor, foe)) if foe and way > 0 else left["standard"]
        yards = form.number(f"yards:{way}", "Yards", max(0, min(usual, most, MOST_YARDS)), 0, MOST_YARDS)
    pace = movement.pace_for(actor, now.moved + yards)
    takes_turn(fight, actor, form)
    free_to_move(actor, form)
    strikers = _pick_strikers(fight, actor, form) if yards else []
    if yards > most:
        after = " after what they have done this round" if busy or now.moved else ""
        form.object(f"{actor.name} can cover {counted(most, 'yard')} at most{after}.", RULE)
    towards = (" {} {}", "towards" if way > 0 else "from", foe) if foe else ""
    form.describe("{} {} {}{}", actor, link(_VERBS[pace], RULE), counted(yards, "yard"), towards)
    form.preview(f"{pace.capitalize()} pace", "Up to {} yards a round", movement.rate(actor, pace))
    if not busy:
        stepping = now.moved + yards <= movement.step(actor)
        form.preview("Leaves", "{}", link("Time to attack" if stepping else "Time only to defend, or to charge", RULE))
    rings = [Ring("Step", most)] if busy else [Ring(each.capitalize(), far) for each, far in left.items()]
    form.marks = Marks(
        [ring for ring in rings if ring.yards > 0],
        spot or (battlefield.spot_after(actor, way * yards, foe) if way else None),
        f"{counted(yards, 'yard')}: {pace if yards <= most else 'too far'}",
    )

    def carry_out(table: Table) -> None:
        if yards and _gets_away(table, fight, actor, strikers):
            now.moved += yards
            actor.state.fleeing &= way <= 0
            actor.state.target = foe.id if foe and way > 0 else actor.state.target
            if spot:
                battlefield.put(actor, spot)
            else:
                battlefield.shift(actor, way * yards, foe)

    return carry_out


def advance(table: Table, fight: Fight, actor: Fighter, way: tuple[Fighter, int]) -> None:
    """So many yards towards a foe."""
    foe, yards = way
    _gets_away(table, fight, actor, [])
    actor.state.now.moved += yards
    actor.state.target = foe.id
    fight.battlefield.shift(actor, yards, foe)


@action(
    "break-off",
    "Leave the melee",
    "more",
    rolls=True,
    phases=("fighting",),
    applies=lambda fight, actor: fight.engaged_with(actor),
)
def break_off(fight: Fight, actor: Fighter, form: Form) -> Resolver:
    takes_turn(fight, actor, form)
    free_to_move(actor, form)
    strikers = _pick_strikers(fight, actor, form)
    form.describe("{} leaves the melee", actor)

    def carry_out(table: Table) -> None:
        if _gets_away(table, fight, actor, strikers):
            fight.battlefield.shift(actor, -SQUARE, fight.battlefield.nearest_foe(actor))

    return carry_out


@action("flee", "Flee", "more", key="X", rolls=True, phases=("fighting",))
def flee(fight: Fight, actor: Fighter, form: Form) -> Resolver:
    if actor.sheet.undead:
        form.object(f"{actor.name} is undead, and does not flee.", UNDEAD)
    elif steadfast := actor.effects["never_flees"]:
        form.object(f"{actor.name} will not flee: {steadfast[0].name}.", steadfast[0].rule)
    takes_turn(fight, actor, form)
    free_to_move(actor, form)
    strikers, battlefield, yards = _pick_strikers(fight, actor, form), fight.battlefield, movement.flight(actor)
    if _is_clear(fight, actor):
        form.describe("{} {}", actor, link("is gone", RULE))
    else:
        form.describe("{} {}", actor, link("flees", RULE))
        form.preview("Runs", "{} yards, and can be shot or chased until their next turn", yards)
        form.marks.to = battlefield.spot_after(actor, -yards.value, battlefield.nearest_foe(actor))
    return lambda table: run_off(table, fight, actor, strikers)


def _is_clear(fight: Fight, runner: Fighter) -> bool:
    """Whether they have been running since their last turn, and nobody has caught them."""
    return runner.state.fleeing and not runner.state.now.moved and not fight.engaged_with(runner)


def parting_strikers(fight: Fight, actor: Fighter, *, foes_only: bool = True) -> list[Fighter]:
    able = [each for each in fight.engaged_with(actor) if each.limit < Limit.NO_ATTACKS]
    return [each for each in able if not foes_only or each.state.side != actor.state.side]


def _pick_strikers(fight: Fight, actor: Fighter, form: Form) -> list[Fighter]:
    able = parting_strikers(fight, actor, foes_only=False)
    strikers = pick_any(form, "strikers", "Parting blows from", able, parting_strikers(fight, actor)) if able else []
    if strikers:
        form.preview("Each blow", "Free, at +10, and cannot be parried")
    return strikers


@cached_by_stats
def _to_hand(fighter: Fighter) -> Item:
    return next(item for item, missile in ways_to_attack(fighter).values() if ready(fighter, item) and not missile)


def _gets_away(table: Table, fight: Fight, actor: Fighter, strikers: list[Fighter]) -> bool:
    for foe in strikers:
        if not (actor.down or foe.down):
            table.begin("{} strikes at {}", foe, actor)
            melee.strike(table, Attack(foe, actor, _to_hand(foe), parting=True))
    if strikers and not actor.able:
        table.begin("{} does not get away", actor)
        return False
    fight.disengage(actor)
    if actor.state.stance != "wall":
        actor.state.stance = ""
    return True


def run_off(table: Table, fight: Fight, actor: Fighter, strikers: list[Fighter]) -> None:
    state, clear = actor.state, _is_clear(fight, actor)
    if _gets_away(table, fight, actor, strikers):
        yards = max(0, movement.flight(actor).value - state.now.moved)
        fight.battlefield.shift(actor, -yards, fight.battlefield.nearest_foe(actor))
        state.stance, state.fled, state.fleeing = "", clear, not clear
        state.now.moved += yards
        actor.changed()
        if actor is fight.acting:
            next_turn(table, fight)
