"""A melee attack, in the order that it is played."""

from wfrpdesk.core.dice import Dice
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import harm, link, strong
from wfrpdesk.core.table import Choice, Option, Table, throw
from wfrpdesk.rulesets.common.body import LOCATIONS, Location
from wfrpdesk.rulesets.first import reach
from wfrpdesk.rulesets.first.attack import TO_HIT, Attack, HitRoll, aimed, locate, remember_if_strange, roll_to_hit
from wfrpdesk.rulesets.first.character import Condition
from wfrpdesk.rulesets.first.damage import Blow, after_armour, at_stake, outcome_of, roll_damage, take_blow
from wfrpdesk.rulesets.first.defence import PARRY, declare_dodge, dodges, offer_parry
from wfrpdesk.rulesets.first.effects import inflict, let_go
from wfrpdesk.rulesets.first.fighter import Fighter
from wfrpdesk.rulesets.first.fumbles import fumble
from wfrpdesk.rulesets.first.items import Item
from wfrpdesk.rulesets.first.shields import protection
from wfrpdesk.rulesets.first.weapons import melee_damage, melee_skill


def to_hit(attack: Attack) -> Figure:
    figure = (
        melee_skill(attack.attacker, attack.weapon, couched=attack.couched)
        .plus(10 * attack.charge, "charging", TO_HIT)
        .plus(10 * (attack.target.id in attack.attacker.state.beating), "winning", TO_HIT)
        .plus(10 * attack.higher_ground, "higher ground", TO_HIT)
        .plus(10 * attack.parting, "at a fleeing back", TO_HIT)
        .plus(-10 * attack.obstacle, "obstacle", TO_HIT)
        .plus(0 if attack.cornered else reach.reach_penalty(attack), "shorter reach", reach.RULE)
    )
    return aimed(figure, attack)


def engage(one: Fighter, other: Fighter) -> None:
    for fighter, foe in ((one, other), (other, one)):
        if foe.id not in fighter.state.engaged:
            fighter.state.engaged.append(foe.id)
        fighter.state.distances[foe.id] = 1
        if fighter.state.stance in ("shelter", "planted"):
            fighter.state.stance = ""


def _commit(table: Table, attack: Attack) -> None:
    attacker, now = attack.attacker, attack.attacker.state.now
    if not attack.parting:
        now.spent += 1
        now.blows += 1
    if attack.charge:
        now.committed = "has charged, which allows one blow"
        attacker.state.stance = ""
    if attack.cornered and reach.reach_penalty(attack):
        table.note("Reach", "{}: {} is cornered", link("Waived by the GM", reach.RULE), attack.target)
    remember_if_strange(attacker, attack.weapon)
    engage(attacker, attack.target)


def strike(table: Table, attack: Attack) -> None:
    attacker, target = attack.attacker, attack.target
    _commit(table, attack)
    if blow := swing(table, attack):
        attacker.state.now.dealt[target.id] = attacker.state.now.dealt.get(target.id, 0) + blow.wounds
        take_blow(table, blow, attacker)
        table.sum_up("{} hits {} {}", attacker, target, outcome_of(blow))


def swing(table: Table, attack: Attack) -> Blow | None:
    """All of an attack up to the Wounds that it does."""
    attacker, target, prone = attack.attacker, attack.target, attack.target.prone
    bonus = melee_damage(attacker, attack.weapon, couched=attack.couched)
    ruling = table.ruling("damage", "Damage") if bonus else None
    moves: tuple[Location, ...] = ()
    if prone:
        dodging = attack.free_defence and declare_dodge(table, attack, parry_follows=bonus is not None)
        _note_automatic(table, target)
        if not _lands(table, attack, True, False, dodging):
            return None
        location = attack.called or _choose_location(table, attack)
        table.note("Location", "The {}, by choice", strong(LOCATIONS[location]))
    else:
        dodging = declare_dodge(table, attack, parry_follows=bonus is not None)
        roll = roll_to_hit(table, attack, to_hit(attack))
        if not _lands(table, attack, roll.hit, roll.mishap, dodging):
            return None
        location, moves = (locate(table, roll, attack.called) if bonus else roll.location), roll.moves
    if bonus is None:
        inflict(table, target, Condition("entangled", until="fight"))
        table.sum_up("{} entangles {}", attacker, target)
        return None
    parry = None
    if not dodging:
        parry = offer_parry(table, attack, at_stake(target, bonus, protection(target, location), ruling))
        if target.gone:  # a fumbled parry can be fatal
            table.sum_up("{} fumbles a parry against {}, {}", target, attacker, harm("and falls"))
            return None
    armour = protection(target, location, shield_parried=parry is not None and parry.by_shield)
    stopped = parry.stops.value if parry else 0
    damage = roll_damage(
        table, attacker, bonus, "WS", at_stake(target, bonus.plus(-stopped, "parried"), armour, ruling)
    )
    wounds = after_armour(table, damage.plus(-stopped, "parried", PARRY), armour, prone=prone, ruling=ruling)
    return Blow(target, wounds, location, moves)


def _note_automatic(table: Table, target: Fighter) -> None:
    table.note("To hit", "Automatic: {} is {}", target, link("prone", "1e.base.prone"))


def _lands(table: Table, attack: Attack, hit: bool, fumbled: bool, dodging: bool) -> bool:
    attacker, target = attack.attacker, attack.target
    if fumbled:
        fumble(table, attacker, attack.weapon)
        table.sum_up("{} {} against {}", attacker, harm("fumbles"), target)
    elif not hit:
        table.sum_up("{} misses {}", attacker, target)
    elif dodging and dodges(table, attack):
        table.sum_up("{} dodges {}", target, attacker)
    else:
        return True
    return False


def _choose_location(table: Table, attack: Attack) -> Location:
    armour = {location: protection(attack.target, location) for location in LOCATIONS}
    options = tuple(Option(each, name.capitalize(), ("{} AP", armour[each].value)) for each, name in LOCATIONS.items())
    weakest = min(LOCATIONS, key=lambda location: armour[location].value)
    prompt = ("Where does {} strike?", attack.attacker)
    key = table.choose(Choice("where", "Location", prompt, options, weakest, attack.attacker.sheet.defence != "ask"))
    return next(location for location in LOCATIONS if location == key)


def disarm(table: Table, attack: Attack, item: Item) -> None:
    """Two hits in a row, and no damage. There is none to parry, but it can be dodged."""
    attacker, target = attack.attacker, attack.target
    _commit(table, attack)
    dodging = declare_dodge(table, attack, parry_follows=False)
    if target.prone:
        _note_automatic(table, target)
    for label, may_dodge in (("To hit", dodging), ("To disarm", False)):
        roll = HitRoll(True, False) if target.prone else roll_to_hit(table, attack, to_hit(attack), label)
        if not _lands(table, attack, roll.hit, roll.mishap, may_dodge):
            if not roll.mishap:
                table.sum_up("{} fails to disarm {}", attacker, target)
            return
    yards = throw(table, "yards", attacker, "Yards it flies", Dice(2, 6))
    let_go(table, target, [item])
    table.sum_up("{} disarms {}: {} lands {} yards away", attacker, target, item.name, strong(yards))
