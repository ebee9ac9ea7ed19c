"""Who acts when: loaded missiles, and then each side in turn."""

from wfrpdesk.core.figure import Figure
from wfrpdesk.rulesets.fourth import abilities, weapons
from wfrpdesk.rulesets.fourth.fight import Fight
from wfrpdesk.rulesets.fourth.fighter import Fighter
from wfrpdesk.rulesets.fourth.missiles import ready_to_shoot
from wfrpdesk.rulesets.fourth.profile import in_play

SIDES_RULE = "4e.initiative.sides"
MISSILES_FIRST = "4e.round.missiles-first"
SEIZE = "4e.initiative.seize"
DELAY = "4e.initiative.delay"


def initiative(fighter: Fighter) -> Figure:
    return in_play(fighter, "I").plus(10 * fighter.ranks["Combat Reflexes"], "Combat Reflexes", abilities.RULE)


def wields(fighter: Fighter, quality: str) -> bool:
    return any(item.wielded and weapons.wield(fighter, item).has(quality) for item in fighter.held())


def acts_last(fighter: Fighter) -> bool:
    return fighter.state.now.last or wields(fighter, "Slow")


def _rank(fight: Fight, fighter: Fighter) -> tuple[int, ...]:
    state = fighter.state
    placed = (0, state.place) if state.place is not None else (1, acts_last(fighter))
    own = -initiative(fighter).value, -in_play(fighter, "Ag").value
    return fight.encounter.sides.index(state.side), state.now.last, *placed, *own


def turn_order(fight: Fight) -> list[Fighter]:
    """It is fixed as the round starts, so nobody is skipped and nobody acts twice. A newcomer falls in by rank."""
    order = [fighter for key in fight.encounter.queue if fight.fighting and (fighter := fight.find(key))]
    ranks = {fighter: _rank(fight, fighter) for fighter in fight.fighters} if len(order) < len(fight.fighters) else {}
    for fighter in [each for each in ranks if each not in order]:
        ahead = [number for number, other in enumerate(order, 1) if ranks[other] <= ranks[fighter]]
        order.insert(max(ahead, default=0), fighter)
    return order


def takes_turns(fighter: Fighter) -> bool:
    """At 0 Wounds a player may still crawl, drink or spend Resolve. An NPC is passed over."""
    return not fighter.hindrance() and (fighter.sheet.party or not fighter.down)


def yet_to_act(fight: Fight) -> list[Fighter]:
    return [fighter for fighter in turn_order(fight) if not fighter.state.now.acted]


def shooters(fight: Fight) -> list[Fighter]:
    """Those still to be offered the first shot, by I and then Ag, whatever their side."""
    able = [
        each
        for each in fight.fighters
        if not (each.state.now.volleyed or each.down or each.hindrance() or each.condition("stunned", "broken"))
        if "full" not in each.state.now.spent and ready_to_shoot(each)
    ]
    return sorted(
        able, key=lambda each: (not each.ranks["Fast Shot"], -in_play(each, "I").value, -in_play(each, "Ag").value)
    )


def delayers(fight: Fight, against: Fighter | None = None) -> list[Fighter]:
    """Those whose delayed action could break in now."""
    if fight.encounter.interrupted:
        return []
    waiting = [each for each in fight.fighters if each.state.now.delayed and not each.hindrance()]
    return [each for each in waiting if against is None or each.state.side != against.state.side]
