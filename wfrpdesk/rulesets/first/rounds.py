"""The passing of turns and rounds: timers, the death clock, bleeding and fire."""

from wfrpdesk.core.phrase import counted, harm, link
from wfrpdesk.core.table import Table, overruled, passes, total
from wfrpdesk.rulesets.first.character import Condition, Rank
from wfrpdesk.rulesets.first.conditions import Limit, kind_of, name_of
from wfrpdesk.rulesets.first.effects import end_condition, inflict
from wfrpdesk.rulesets.first.encounter import ThisRound
from wfrpdesk.rulesets.first.fight import Fight
from wfrpdesk.rulesets.first.fighter import Fighter
from wfrpdesk.rulesets.first.order import END_OF_ROUND, rank, yet_to_act
from wfrpdesk.rulesets.first.profile import target_for
from wfrpdesk.rulesets.first.wounds import ZERO, die, lose_wounds, stay_on_feet

FIRE = "2d4"
# The test that a condition calls for each round.
_EACH_ROUND = {"unsteady": "I", "fading": "T", "floored": "I"}


def finish_turn(table: Table, fight: Fight) -> None:
    """A turn that is cut short still counts against its owner's timers."""
    if acting := fight.acting:
        _end_turn(table, fight, acting)
    fight.encounter.acting = ""


def next_turn(table: Table, fight: Fight) -> None:
    """On to the next who can act. If a whole round finds nobody, stop at its end."""
    finish_turn(table, fight)
    new_round = False
    while True:
        waiting = yet_to_act(fight)
        if not waiting:
            if new_round or not fight.fighters:
                return
            end_round(table, fight)
            new_round = True
            continue
        fighter = waiting[0]
        _run_death_clocks(table, fight, rank(fight, fighter))
        _start_turn(fight, fighter)
        hindrance = fighter.hindrance(Limit.NO_ACTIONS)
        if hindrance is None:
            fight.encounter.acting = fighter.id
            return
        if not fighter.down:
            table.begin("{} loses the turn", fighter)
            table.note("Why", "{}", link(*hindrance))
        _end_turn(table, fight, fighter)


def idle_round(table: Table, fight: Fight) -> None:
    """The rest of a round in which nobody fights."""
    present = fight.in_its_time()
    for fighter in yet_to_act(fight):
        if fighter in present:
            _start_turn(fight, fighter)
            _end_turn(table, fight, fighter)
    end_round(table, fight)


def _timers(fighter: Fighter) -> list[Condition]:
    return [condition for condition in fighter.conditions if condition.rounds and condition.kind != "dying"]


def _start_turn(fight: Fight, fighter: Fighter) -> None:
    fighter.state.now.rank = rank(fight, fighter)
    for condition in _timers(fighter):
        condition.running = True


def _end_turn(table: Table, fight: Fight, fighter: Fighter) -> None:
    """A timer counts its victim's own turns, so one round always costs exactly one of them."""
    now = fighter.state.now
    now.acted = 1 + max((each.state.now.acted or 0 for each in fight.fighters), default=0)
    for _, clock in _death_clocks(fight):
        clock.point = clock.point or now.rank
    for condition in _timers(fighter):
        if condition.running:
            condition.running = False
            condition.rounds -= 1
            if not condition.rounds:
                table.begin("{}: {} has run out", fighter, link(name_of(condition), kind_of(condition).rule))
                end_condition(table, fighter, condition)


def _death_clocks(fight: Fight) -> list[tuple[Fighter, Condition]]:
    return [(fighter, clock) for fighter in fight.in_its_time() if (clock := fighter.condition("dying"))]


def _run_death_clocks(table: Table, fight: Fight, reached: Rank | None) -> None:
    """Each ticks once a round, at the point of the round where it started. None is the round's end."""
    for fighter, clock in _death_clocks(fight):
        if clock.running and (reached is None or (clock.point or END_OF_ROUND) < reached):
            clock.running = False
            clock.rounds -= 1
            if clock.rounds > 0:
                table.begin("{} is {}: {} left", fighter, link("dying", ZERO), counted(clock.rounds, "round"))
            else:
                table.begin("Time {} for {}", harm("runs out", ZERO), fighter)
                die(table, fighter)


def end_round(table: Table, fight: Fight) -> None:
    _run_death_clocks(table, fight, None)
    for fighter in fight.in_its_time():
        _upkeep(table, fighter)
    start_round(table, fight)


def start_round(table: Table, fight: Fight) -> None:
    for _, clock in _death_clocks(fight):
        clock.point, clock.running = clock.point or END_OF_ROUND, True
    dealt = {fighter.id: fighter.state.now.dealt for fighter in fight.fighters}
    for fighter in fight.fighters:
        state = fighter.state
        taken = {foe: theirs.get(fighter.id, 0) for foe, theirs in dealt.items()}
        state.beating = [foe for foe, wounds in dealt[fighter.id].items() if wounds > taken.get(foe, 0)]
        state.now = ThisRound(owed=state.now.borrowed)
        state.surprised = False
    fight.encounter.round += 1
    table.period(fight.period)


def _upkeep(table: Table, fighter: Fighter) -> None:
    for condition in list(fighter.conditions):
        if fighter.condition("dead", "spared"):
            return
        if condition.kind in ("bleeding", "burning"):
            _drain(table, fighter, condition)
        elif condition.kind in _EACH_ROUND and not fighter.down:
            _hold_on(table, fighter, condition)


def _drain(table: Table, fighter: Fighter, condition: Condition) -> None:
    """Neither is a blow: no armour, no location and no critical."""
    label, verb = kind_of(condition).label, "bleeds" if condition.kind == "bleeding" else "burns"
    table.begin("{} {}", fighter, link(verb, kind_of(condition).rule))
    ruling = table.ruling("drain", f"{label}: {fighter.name}")
    loss = overruled(total(table, "drain", fighter, label, condition.dice or FIRE), ruling).at_least(0)
    table.sum_up("{} {} for {}", fighter, link(verb, kind_of(condition).rule), harm(loss.value))
    if loss.terms[0].label or ruling:
        table.note(label, "{}", loss)
    if lose_wounds(table, fighter, loss.value):
        stay_on_feet(table, fighter)


def _hold_on(table: Table, fighter: Fighter, condition: Condition) -> None:
    stat, kind = _EACH_ROUND[condition.kind], kind_of(condition)
    table.begin("{} is {}", fighter, link(kind.label.lower(), kind.rule))
    passed = passes(table, "hold-on", fighter, f"{stat} test", target_for(fighter, stat))
    if condition.kind == "floored" and passed:
        fighter.end(condition)
        table.sum_up("{} gets up", fighter)
    elif condition.kind == "unsteady" and not passed:
        inflict(table, fighter, Condition("parry_only", rounds=1))
    elif condition.kind == "fading" and not passed:
        inflict(table, fighter, Condition("unconscious", until="treated"))
