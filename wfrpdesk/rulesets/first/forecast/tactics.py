"""First edition's tactics: what a sensible fighter does next."""

from dataclasses import dataclass
from functools import partial

from wfrpdesk.core.documents import Value
from wfrpdesk.core.forecasting import Duels, Forecasting
from wfrpdesk.rulesets.common.encounter.cache import cached_by_stats
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.forecast.simulator import Simulator, Step, TacticalAction, command_of
from wfrpdesk.rulesets.common.forecast.targets import AGAINST, least_beset, opponent
from wfrpdesk.rulesets.common.model.trappings import Hand
from wfrpdesk.rulesets.first.actions import attacking, care, flow, handling, moving
from wfrpdesk.rulesets.first.combat import loading, movement, rounds
from wfrpdesk.rulesets.first.combat.attack import Attack
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.content import specialist
from wfrpdesk.rulesets.first.downtime import recovery
from wfrpdesk.rulesets.first.forecast import duels
from wfrpdesk.rulesets.first.model.items import Item
from wfrpdesk.rulesets.first.stats import weapons
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import attacks


def _attack_fields(attack: Attack) -> dict[str, Value]:
    fields: dict[str, Value] = {"target": attack.target.id, "weapon": attacking.way_of(attack.weapon, attack.missile)}
    return fields | ({"draw": ""} if attack.missile else {"charge": attack.charge})


START = TacticalAction(
    "start",
    lambda _: {"toss": True},
    lambda table, fight, _, __: flow.begin(table, fight, ("",), fight.surprised_at_the_start(), toss=True),
)
ADVANCE = TacticalAction("move", lambda way: {"way": "towards", "target": way[0].id, "yards:1": way[1]}, moving.advance)
NEXT: Step = TacticalAction("next", carry_out=lambda table, fight, _, __: rounds.next_turn(table, fight)), None, None
ATTACK = TacticalAction("attack", _attack_fields, attacking.make_attack)
DRAW = TacticalAction(
    "draw", lambda swap: {"item": str(swap.item.id), "hand": swap.hand, "old": "drop"}, handling.take_up
)
LOAD = TacticalAction("load", lambda job: {"item": f"{job.owner.id}:{job.item.id}"}, handling.work_at)
FIRST_AID = TacticalAction("first-aid", lambda patient: {"who": patient.id}, care.give_first_aid)
FLEE = TacticalAction("flee", lambda strikers: {"strikers": [each.id for each in strikers]}, moving.run_off)
BREAK_FREE, PUT_OUT = TacticalAction("break-free"), TacticalAction("put-out")


@dataclass(slots=True)
class _CombatOptions:
    """What a fighter can do as they now stand."""

    attacks: int
    weapon: Item
    # A weapon to take up before they strike.
    swap: handling.Swap | None
    missile: Item | None
    ammunition: str
    heals: bool


def _strikes(item: Item) -> bool:
    return item.melee is not None and item.melee.style != "net"


def _to_draw(actor: Fighter) -> handling.Swap | None:
    hand: Hand = "main" if actor.can_use("main") else "off"
    shielded = any(item.shield for item in actor.held())

    def merit(item: Item) -> tuple[bool, bool, int]:
        known = bool(specialist.why_known(actor.sheet, item))
        return known, item.hands == 1 or not shielded, weapons.melee_figures(item).damage

    usable = [item for item in handling.drawable(actor) if _strikes(item) and actor.can_use(gear.hand_for(item, hand))]
    best = max(usable, key=merit, default=None)
    return handling.Swap(best, gear.hand_for(best, hand), stow=False) if best else None


def _shoots(actor: Fighter, item: Item) -> bool:
    missile = item.missile
    if missile is None or item.melee or missile.effect != "damage" or specialist.longbow_bar(actor.sheet, item):
        return False
    spent = loading.out_of_shot(actor.sheet, missile) or loading.lacks_hands_to_load(actor, item)
    return bool(missile.load_rounds) or not spent


@cached_by_stats
def _options_of(actor: Fighter) -> _CombatOptions:
    ready = [item for item, _ in attacking.ways_to_attack(actor).values() if attacking.ready(actor, item)]
    weapon = next(filter(_strikes, ready))
    shot = next((item for item in actor.held() if _shoots(actor, item)), None)
    return _CombatOptions(
        attacks(actor),
        weapon,
        _to_draw(actor) if weapon is weapons.FISTS else None,
        shot,
        loading.usual_ammunition(actor.sheet, shot.missile) if shot and shot.missile else "",
        "heals" in actor.effects,
    )


def tactics(fight: Fight) -> Step | None:
    standing, encounter = fight.standing(), fight.encounter
    if not (standing["party"] and standing["foes"]):
        return None
    if encounter.phase != "fighting":
        return (START, None, None) if encounter.phase == "prepared" else None
    actor = fight.by_id.get(encounter.acting)
    return (actor and actor.able and _choose(fight, actor)) or NEXT


def _choose(fight: Fight, actor: Fighter) -> Step | None:
    state, now = actor.state, actor.state.now
    if now.moved and (state.fleeing or now.moved > movement.step(actor)):
        return None
    if actor.troubled or state.fleeing or "only_defends" in actor.effects:
        return _in_trouble(fight, actor)
    if now.committed or now.owed + now.spent >= (options := _options_of(actor)).attacks:
        return None
    target, yards = opponent(actor, fight.by_id), 0
    if target is None:
        if state.side not in AGAINST:
            return None
        standing, untouched = fight.standing(), not (now.blows or now.shots)
        if options.heals and untouched and (patient := _patient(fight, actor)):
            return FIRST_AID, actor, patient
        friends, foes = standing[state.side], standing[AGAINST[state.side]]
        if options.missile and (step := _from_afar(fight, actor, least_beset(actor, friends, foes), options)):
            return step
        if not actor.mobile or (state.engaged and fight.engaged_with(actor)):
            return None
        reach = (movement.charge(actor) if untouched else movement.step(actor)) - now.moved
        ways = {foe: fight.battlefield.to_reach(actor, foe) for foe in foes}
        if not (near := [foe for foe in foes if ways[foe] <= reach]):
            nearest = min(foes, key=ways.__getitem__)
            yards = movement.approach(actor, ways[nearest]) if untouched and not now.moved else 0
            return (ADVANCE, actor, (nearest, yards)) if yards > 0 else None
        target = least_beset(actor, friends, near)
        yards = ways[target]
    if options.swap:
        return DRAW, actor, options.swap
    attack = Attack(actor, target, options.weapon)
    attack.behind = target.id in state.behind
    if yards:
        attack.yards, attack.charge = yards, yards > max(movement.step(actor) - now.moved, movement.WITHIN_A_MELEE)
    return ATTACK, actor, attack


def _in_trouble(fight: Fight, actor: Fighter) -> Step | None:
    now = actor.state.now
    if actor.must_flee or (actor.state.fleeing and actor.can_flee):
        return FLEE, actor, moving.parting_strikers(fight, actor)
    held_back = "only_defends" in actor.effects
    if held_back or now.blows or now.shots or now.committed or now.owed + now.spent >= attacks(actor):
        return None
    if "burning" in actor.kinds:
        return PUT_OUT, actor, {"who": actor.id}
    return (BREAK_FREE, actor, None) if "entangled" in actor.kinds else None


def _patient(fight: Fight, healer: Fighter) -> Fighter | None:
    for each in fight.fighters:
        ours = each.kinds and each.state.side == healer.state.side and not each.gone
        if ours and not each.kinds.isdisjoint(("dying", "bleeding")) and recovery.needs_attention(each):
            return each
    return None


def _from_afar(fight: Fight, actor: Fighter, target: Fighter, options: _CombatOptions) -> Step | None:
    """None if they had better close in."""
    item, state, now = options.missile, actor.state, actor.state.now
    assert item and item.missile
    missile = item.missile
    reach = weapons.ranges(actor, missile)
    distance = movement.range_to(actor, target)
    if distance > reach[2]:
        return None
    if item.id in now.loaded:
        return NEXT
    if missile.load_rounds and not item.loaded:
        if now.blows or now.shots or loading.lacks_hands_to_load(actor, item):
            return None
        spent = loading.out_of_shot(actor.sheet, missile)
        return None if spent else (LOAD, actor, handling.Loading(actor, item, options.ammunition))
    bending = missile.launch == "bow" and fight.encounter.round <= state.drawing_until
    if now.draw or bending or now.shots >= weapons.rate(actor, missile):
        return NEXT
    attack = Attack(actor, target, item, True, behind=target.id in state.behind, distance=distance)
    attack.cover, attack.ammunition = (
        fight.battlefield.cover_of(target),
        (missile.load_rounds and item.loaded_with) or options.ammunition,
    )
    if target.state.engaged and fight.settings.strays:
        knot = fight.melee_around(target)
        attack.group = [each for each in fight.fighters if each in knot and each is not actor]
    return ATTACK, actor, attack


FORECASTING = Forecasting(
    partial(command_of, tactics),
    partial(Simulator, tactics),
    tactics=(
        "They start with the places, surprise, circumstances and areas of the encounter. A toss settles ties in I.",
        "Whoever holds a missile weapon shoots and reloads until someone closes with them. Then they drop it and draw.",
        "The rest go for the foe in reach with the fewest opponents, and fight on until that foe falls. With none in "
        "reach, they come up to within a charge.",
        "Each keeps their standing defence. Those who would be asked take the one that Enter gives.",
        "A healer who is not engaged treats a friend who is dying or bleeding. The burning put themselves out, the "
        "entangled struggle, and whoever must flee does.",
        "Fate is always spent to live.",
    ),
    left_out=(
        "Spells, psychology, poison, bombs, nets, called shots, special draws and taking cover.",
        "Reserves, who never come, and grappling.",
        "Morale: nobody gives up or runs unless an injury makes them.",
        "What follows the fight. Someone who is down may yet die untreated.",
    ),
    duels=Duels(duels.weapon_names, duels.odds_of),
)
