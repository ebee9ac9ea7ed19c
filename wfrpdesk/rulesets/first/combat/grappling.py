"""Taking hold of a foe, and the struggle that follows."""

from wfrpdesk.core.phrase import link
from wfrpdesk.core.table import Choice, Option, Table
from wfrpdesk.rulesets.first.combat import melee
from wfrpdesk.rulesets.first.combat.attack import Attack
from wfrpdesk.rulesets.first.combat.damage import Blow, outcome_of, take_blow
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.stats import luck
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import target_for

RULE = "1e.fight.grapple"


def grapple(table: Table, attack: Attack) -> None:
    attacker, target = attack.attacker, attack.target
    if not melee.lay_hands_on(table, attack):
        return
    if target.able and luck.passes(table, "slip", target, "Dex test", target_for(target, "Dex")):
        table.sum_up("{} slips out of {}'s grasp", target, attacker)
        return
    for one, other in ((attacker, target), (target, attacker)):
        one.state.grappling, one.state.has_the_hold = other.id, one is attacker
        one.suffer(Condition("grappling", until="fight"))
    table.sum_up("{} {} {}, and both go down", attacker, link("grapples", RULE), target)


def _strong(table: Table, fighter: Fighter) -> bool:
    figure = target_for(fighter, "S")
    figure = figure.plus(fighter.effects.total("grappling", fighter.wielding(None)), "for wrestling", RULE)
    return luck.passes(table, f"hold:{fighter.id}", fighter, f"{fighter.name}'s S test", figure)


def _chooses(table: Table, who: Fighter, key: str, options: dict[str, str], default: str) -> str:
    shown = tuple(Option(*each) for each in options.items())
    prompt = "What does {} do?", who
    return table.choose(Choice(key, "Grapple", prompt, shown, default, who.sheet.defence != "ask"))


def struggle(table: Table, fight: Fight, holder: Fighter) -> None:
    """As a round ends."""
    held = fight.by_id.get(holder.state.grappling)
    if held is None or held.down or holder.down:
        fight.let_go(holder)
        return
    table.begin("{} {} {}", holder, link("keeps hold of", RULE), held)
    if _chooses(table, holder, "hold", {"keep": "Keep the hold", "release": "Let go"}, "keep") == "release":
        fight.let_go(holder)
        table.sum_up("{} lets {} go", holder, held)
        return
    holds, resists = _strong(table, holder), _strong(table, held)
    if resists and not holds:
        fight.let_go(holder)
        table.sum_up("{} breaks {}'s hold", held, holder)
    elif holds and not resists:
        ways = {"yield": "Give in", "bear": "Struggle on, and lose a Wound"}
        if (
            _chooses(table, held, "yield", ways, "bear" if held.sheet.party or held.sheet.undead else "yield")
            == "yield"
        ):
            fight.give_in(held)
            table.sum_up("{} gives in to {}", held, holder)
        else:
            take_blow(table, blow := Blow(held, 1, "body"), holder)
            table.sum_up("{} wrenches {} {}", holder, held, outcome_of(blow))
