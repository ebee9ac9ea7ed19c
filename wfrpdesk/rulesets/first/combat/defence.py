"""Dodging and parrying, and what they cost."""

from functools import partial
from typing import Literal, NamedTuple

from wfrpdesk.core.dice import D6
from wfrpdesk.core.effects.active import Modifier
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import Span, harm, link
from wfrpdesk.core.table import Choice, Option, Ruling, Table, chance
from wfrpdesk.rulesets.common.encounter.cache import cached_by_stats
from wfrpdesk.rulesets.common.model.body import Location, is_double
from wfrpdesk.rulesets.first.combat.attack import Attack, remember_if_strange
from wfrpdesk.rulesets.first.combat.damage import PARRY, at_stake
from wfrpdesk.rulesets.first.combat.fumbles import fumble
from wfrpdesk.rulesets.first.content.conditions import Limit
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.model.items import Item
from wfrpdesk.rulesets.first.stats import luck
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import attacks, in_play
from wfrpdesk.rulesets.first.stats.shields import protection
from wfrpdesk.rulesets.first.stats.weapons import against_parries, can_parry_with, melee_damage, parry_skill

DODGE = "1e.dodge.option"
Cost = Literal["granted", "free", "attack", "borrowed"]
_COSTS: dict[Cost, Span] = {
    "granted": Span("granted by the GM, at no cost"),
    "attack": Span("costs an attack"),
    "borrowed": link("borrows an attack from next round", "1e.parry.borrow"),
}
MISSILE_DODGE = {"thrown": 0, "bow": -30, "device": -30, "firearm": -60, "artillery": -60}
# Below this chance, a dodge is not what Enter chooses.
WORTH_DODGING = 20
_DODGED = {"passed": "dodged", "failed": "failed", "fumbled": ("a double, and {}", harm("a fall", "1e.dodge.fumble"))}
_PARRIED = _DODGED | {"passed": "parried", "fumbled": ("a double, and {}", harm("a fumble", "1e.base.fumbles"))}


class Parry(NamedTuple):
    stops: Figure
    by_shield: bool


def cost_of_defence(fighter: Fighter) -> Cost | None:
    now = fighter.state.now
    if not now.free_defence_used and "free_defence" in fighter.effects:
        return "free"
    most = attacks(fighter)
    return "attack" if now.owed + now.spent < most else "borrowed" if now.borrowed < most else None


def _cost(attack: Attack) -> Cost | None:
    """None if the target cannot defend."""
    if attack.free_defence:
        return "granted"
    return cost_of_defence(attack.target) if attack.target.able and not attack.unaware else None


def _pay(fighter: Fighter, cost: Cost) -> None:
    now = fighter.state.now
    now.free_defence_used |= cost == "free"
    now.spent += cost == "attack"
    now.borrowed += cost == "borrowed"


def _cost_in_words(fighter: Fighter, cost: Cost) -> Span:
    if cost == "free":
        return link(f"free, with {fighter.effects['free_defence'][0].label}", "1e.dodge.skill")
    return _COSTS[cost]


def _why_no_defence(attack: Attack) -> Span:
    target = attack.target
    if hindrance := target.hindrance(Limit.NO_ACTIONS):
        return link(*hindrance)
    if attack.unaware:
        return link(f"{target.name} does not see it coming.", DODGE)
    return link(f"{target.name} has no attacks left to spend or borrow.", "1e.parry.borrow")


def dodge_target(attack: Attack) -> Figure:
    figure = in_play(attack.target, "I")
    if attack.missile and attack.weapon.missile:
        return figure.plus(MISSILE_DODGE[attack.weapon.missile.launch], attack.weapon.name, "1e.dodge.missiles")
    return figure


@cached_by_stats
def _ways_to_parry(target: Fighter, modifiers: tuple[Modifier, ...], granted: bool) -> list[tuple[Item, Figure]]:
    if "no_parry" in target.effects and not granted:
        return []
    shield_only = "parries_with_shield_only" in target.effects and not granted
    ways = [
        (item, parry_skill(target, item).plus_each(modifiers))
        for item in target.held()
        if can_parry_with(item) and (item.shield or not shield_only)
    ]
    return sorted(ways, key=lambda way: -way[1].value)


def parries(attack: Attack) -> list[tuple[Item, Figure]]:
    """What the target could parry this attack with, best first."""
    if attack.missile or ((attack.behind or attack.parting) and not attack.free_defence):
        return []
    return _ways_to_parry(attack.target, against_parries(attack.attacker), attack.free_defence)


def declare_dodge(table: Table, attack: Attack, *, disarming: bool = False) -> bool:
    """Asked before the roll to hit, and paid for whether or not the blow lands."""
    target, standing = attack.target, attack.target.sheet.defence
    if (cost := _cost(attack)) is None:
        table.note("No defence", "{}", partial(_why_no_defence, attack))
        return False
    if "no_dodge" in target.effects and cost != "granted":
        bar = target.effects["no_dodge"][0]
        table.note("No dodge", "{}: {}", target, link(bar.name, bar.rule))
        return False
    figure = dodge_target(attack)
    if figure.value <= 0:
        if standing in ("ask", "dodge"):
            table.note("No dodge", "It could not succeed: {}", figure)
        return False
    wanted = standing == "dodge"
    if standing == "ask":
        wanted = figure.value >= WORTH_DODGING and figure.value > _best_parry(attack, disarming)
    if table.decide("dodge?", "dodge" if wanted else "no", partial(_ask_to_dodge, attack, cost, disarming)) != "dodge":
        return False
    _pay(target, cost)
    table.note("Defence", "{} declares a {}: {}", target, link("dodge", DODGE), partial(_cost_in_words, target, cost))
    return True


def _best_parry(attack: Attack, disarming: bool) -> int:
    ways = parries(attack)
    parried = ways and not disarming and melee_damage(attack.attacker, attack.weapon, attack.couched)
    return ways[0][1].value if parried else 0


def _ask_to_dodge(attack: Attack, cost: Cost, disarming: bool, usual: str) -> Choice:
    target, figure, best_parry = attack.target, dodge_target(attack), _best_parry(attack, disarming)
    waiting = f"May still parry if it hits, at {best_parry}" if best_parry > 0 else "Keeps the attack"
    even_so = ", even if the blow misses" if cost in ("attack", "borrowed") else ""
    detail = ("{}; {}{}", figure, partial(_cost_in_words, target, cost), even_so)
    options = (
        Option("dodge", "Dodge", detail, chance(figure), attack.odds_if("dodge?", "dodge"), "to dodge"),
        Option("no", "No dodge", ("{}", waiting), None, attack.odds_if("dodge?", "no")),
    )
    prompt, unasked = ("Does {} dodge?", target), target.sheet.defence != "ask"
    return Choice("dodge?", "Dodge", prompt, options, usual, unasked)


def _read(face: int, needed: int) -> str:
    return "passed" if face <= needed else "fumbled" if is_double(face) else "failed"


def _read_safely(face: int, needed: int) -> str:
    return "passed" if face <= needed else "failed"


def dodges(table: Table, attack: Attack) -> bool:
    target = attack.target
    read = _read if target.settings.dodge_fumbles else _read_safely
    outcome = luck.roll_under(table, "dodge", target, "Dodge", dodge_target(attack), read, _DODGED.get)
    if outcome == "fumbled":
        target.suffer(Condition("no_actions", rounds=1))
        table.note("Effect", "{} falls: no actions for 1 round", target)
    return outcome == "passed"


def offer_parry(table: Table, attack: Attack, location: Location, bonus: Figure, ruling: Ruling | None) -> Parry | None:
    """Asked once the blow has a location, before its damage is rolled."""
    target = attack.target
    if (cost := _cost(attack)) is None:
        return None
    if not (ways := parries(attack)):
        behind = attack.behind or attack.parting
        why = "the blow is outside the frontal arc" if behind else "nothing in hand to parry with"
        bars = [link(each.name, each.rule) for each in target.effects["no_parry"]]
        table.note("No parry", "{}: {}", target, bars[0] if bars else link(why, PARRY))
        return None
    wanted = target.sheet.defence in ("ask", "parry") and ways[0][1].value > 0
    question = partial(_ask_to_parry, attack, location, cost, bonus, ruling)
    chosen = table.decide("parry?", str(ways[0][0].id) if wanted else "no", question)
    if chosen == "no":
        return None
    item, figure = {str(way[0].id): way for way in ways}[chosen]
    _pay(target, cost)
    remember_if_strange(target, item)
    table.note(
        "Defence", "{} {} with {}: {}", target, link("parries", PARRY), item.name, partial(_cost_in_words, target, cost)
    )
    outcome = luck.roll_under(table, "parry", target, "Parry", figure, _read, _PARRIED.get)
    if outcome == "fumbled":
        attack.fumbled_parry = fumble(table, target, item)
    if outcome != "passed":
        return None
    strength = in_play(target, "S").value
    die = table.throw("parried", target, "Damage parried", D6, ("d6 + S {} comes off the damage", strength))
    stops = Figure.of("d6", die).plus(strength, "S", PARRY)
    table.note("Stops", "{}", stops)
    return Parry(stops, item.shield is not None)


def _ask_to_parry(
    attack: Attack, location: Location, cost: Cost, bonus: Figure, ruling: Ruling | None, usual: str
) -> Choice:
    target, ways = attack.target, {str(way[0].id): way for way in parries(attack)}
    options = [
        Option(
            key,
            item.name,
            ("{}; {}", way, partial(_cost_in_words, target, cost)),
            chance(way),
            attack.odds_if("parry?", key, location),
            "to parry",
        )
        for key, (item, way) in ways.items()
    ]
    stake = at_stake(target, bonus, protection(target, location), ruling)
    options.append(Option("no", "Take the blow", stake, None, attack.odds_if("parry?", "no", location)))
    prompt = ("Does {} parry? It takes d6 + {} off the damage.", target, in_play(target, "S").value)
    return Choice("parry?", "Parry", prompt, tuple(options), usual, target.sheet.defence != "ask")
