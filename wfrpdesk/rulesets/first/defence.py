"""Dodging and parrying, and what they cost."""

from typing import Literal, NamedTuple

from wfrpdesk.core.dice import D6
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import Span, harm, link
from wfrpdesk.core.table import Choice, Option, Table, chance, roll_under, throw
from wfrpdesk.rulesets.common.body import is_double
from wfrpdesk.rulesets.first import skills
from wfrpdesk.rulesets.first.attack import Attack, remember_if_strange
from wfrpdesk.rulesets.first.character import Condition
from wfrpdesk.rulesets.first.conditions import Limit
from wfrpdesk.rulesets.first.fighter import Fighter
from wfrpdesk.rulesets.first.fumbles import fumble
from wfrpdesk.rulesets.first.items import Item
from wfrpdesk.rulesets.first.profile import attacks, attacks_left, in_play
from wfrpdesk.rulesets.first.weapons import can_parry_with, fights_with_two_weapons, parry_skill

DODGE = "1e.dodge.option"
PARRY = "1e.parry.reduction"
Cost = Literal["granted", "free", "attack", "borrowed"]
_COSTS: dict[Cost, Span] = {
    "granted": Span("granted by the GM, at no cost"),
    "free": link("free, with Dodge Blow", "1e.dodge.skill"),
    "attack": Span("costs an attack"),
    "borrowed": link("borrows an attack from next round", "1e.parry.borrow"),
}
MISSILE_DODGE = {"thrown": 0, "bow": -30, "device": -30, "firearm": -60, "artillery": -60}
# Below this chance, a dodge is not what Enter chooses.
WORTH_DODGING = 20


class Parry(NamedTuple):
    stops: Figure
    by_shield: bool


def cost_of_defence(fighter: Fighter) -> Cost | None:
    now = fighter.state.now
    if fighter.knows(skills.DODGE_BLOW) and not now.free_defence_used:
        return "free"
    if attacks_left(fighter):
        return "attack"
    return "borrowed" if now.borrowed < attacks(fighter) else None


def _cost(attack: Attack) -> Cost:
    return "granted" if attack.free_defence else cost_of_defence(attack.target) or "granted"


def _pay(fighter: Fighter, cost: Cost) -> None:
    now = fighter.state.now
    now.free_defence_used |= cost == "free"
    now.spent += cost == "attack"
    now.borrowed += cost == "borrowed"


def why_no_defence(attack: Attack) -> Span | None:
    target = attack.target
    if attack.free_defence:
        return None
    if hindrance := target.hindrance(Limit.NO_ACTIONS):
        return link(*hindrance)
    if attack.unaware:
        return link(f"{target.name} does not see it coming.", DODGE)
    if cost_of_defence(target) is None:
        return link(f"{target.name} has no attacks left to spend or borrow.", "1e.parry.borrow")
    return None


def dodge_target(attack: Attack) -> Figure:
    figure = in_play(attack.target, "I")
    if attack.missile and attack.weapon.missile:
        return figure.plus(MISSILE_DODGE[attack.weapon.missile.launch], attack.weapon.name, "1e.dodge.missiles")
    return figure


def parries(attack: Attack) -> list[tuple[Item, Figure]]:
    """What the target could parry this attack with, best first."""
    target = attack.target
    if attack.missile or ((attack.behind or attack.parting) and not attack.free_defence):
        return []
    shield_only = target.condition("shield_only") and not attack.free_defence
    two_weapons = -10 * fights_with_two_weapons(attack.attacker)
    ways = [
        (item, parry_skill(target, item).plus(two_weapons, "against two weapons", "1e.two-weapons"))
        for item in target.held()
        if can_parry_with(item) and (item.shield or not shield_only)
    ]
    return sorted(ways, key=lambda way: -way[1].value)


def declare_dodge(table: Table, attack: Attack, *, parry_follows: bool = True) -> bool:
    """Asked before the roll to hit, and paid for whether or not the blow lands."""
    target = attack.target
    if why := why_no_defence(attack):
        table.note("No defence", "{}", why)
        return False
    figure, cost, standing = dodge_target(attack), _cost(attack), target.sheet.defence
    if figure.value <= 0:
        if standing in ("ask", "dodge"):
            table.note("No dodge", "It could not succeed: {}", figure)
        return False
    best_parry = max((way.value for _, way in parries(attack)), default=0) if parry_follows else 0
    sensible = figure.value > best_parry and figure.value >= WORTH_DODGING
    wanted = sensible if standing == "ask" else standing == "dodge"
    waiting = f"May still parry if it hits, at {best_parry}" if best_parry > 0 else "Keeps the attack"
    even_so = ", even if the blow misses" if cost in ("attack", "borrowed") else ""
    options = (
        Option("dodge", "Dodge", ("{}; {}{}", figure, _COSTS[cost], even_so), chance(figure)),
        Option("no", "No dodge", ("{}", waiting)),
    )
    question = Choice(
        "dodge?", "Dodge", ("Does {} dodge?", target), options, "dodge" if wanted else "no", standing != "ask"
    )
    if table.choose(question) == "no":
        return False
    _pay(target, cost)
    table.note("Defence", "{} declares a {}: {}", target, link("dodge", DODGE), _COSTS[cost])
    return True


def _read(face: int, needed: int) -> str:
    return "passed" if face <= needed else "fumbled" if is_double(face) else "failed"


def dodges(table: Table, attack: Attack) -> bool:
    target = attack.target

    def read(face: int, needed: int) -> str:
        outcome = _read(face, needed)
        return "failed" if outcome == "fumbled" and not target.settings.dodge_fumbles else outcome

    verdicts = {
        "passed": "dodged",
        "failed": "failed",
        "fumbled": ("a double, and {}", harm("a fall", "1e.dodge.fumble")),
    }
    outcome = roll_under(table, "dodge", target, "Dodge", dodge_target(attack), read, verdicts.get)
    if outcome == "fumbled":
        target.suffer(Condition("no_actions", rounds=1))
        table.note("Effect", "{} falls: no actions for 1 round", target)
    return outcome == "passed"


def offer_parry(table: Table, attack: Attack, at_stake: tuple[object, ...]) -> Parry | None:
    """Asked once the blow has a location, before its damage is rolled."""
    target, ways = attack.target, parries(attack)
    if why_no_defence(attack):
        return None
    if not ways:
        why = (
            "the blow is outside the frontal arc"
            if attack.behind or attack.parting
            else "nothing in hand to parry with"
        )
        table.note("No parry", "{}: {}", target, link(why, PARRY))
        return None
    cost, strength, standing = _cost(attack), in_play(target, "S").value, target.sheet.defence
    options = [Option(str(item.id), item.name, ("{}; {}", way, _COSTS[cost]), chance(way)) for item, way in ways]
    default = options[0].key if standing in ("ask", "parry") and ways[0][1].value > 0 else "no"
    prompt = ("Does {} parry? It takes d6 + {} off the damage.", target, strength)
    options.append(Option("no", "Take the blow", at_stake))
    chosen = table.choose(Choice("parry?", "Parry", prompt, tuple(options), default, standing != "ask"))
    if chosen == "no":
        return None
    item, figure = next(way for way in ways if str(way[0].id) == chosen)
    _pay(target, cost)
    remember_if_strange(target, item)
    table.note("Defence", "{} {} with {}: {}", target, link("parries", PARRY), item.name, _COSTS[cost])
    verdicts = {
        "passed": "parried",
        "failed": "failed",
        "fumbled": ("a double, and {}", harm("a fumble", "1e.base.fumbles")),
    }
    outcome = roll_under(table, "parry", target, "Parry", figure, _read, verdicts.get)
    if outcome == "fumbled":
        fumble(table, target, item)
    if outcome != "passed":
        return None
    die = throw(table, "parried", target, "Damage parried", D6, ("d6 + S {} comes off the damage", strength))
    stops = Figure.of("d6", die).plus(strength, "S", PARRY)
    table.note("Stops", "{}", stops)
    return Parry(stops, item.shield is not None)
