"""A blow, from the choice of defence to the fumbles, and the talents that add to it."""

from dataclasses import replace
from functools import partial

from wfrpdesk.core.phrase import counted, harm, link
from wfrpdesk.core.table import Choice, Option, Table
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.body import reversed_roll
from wfrpdesk.rulesets.fourth.combat import damage, movement
from wfrpdesk.rulesets.fourth.combat.attack import Attack, attack_test, openings
from wfrpdesk.rulesets.fourth.combat.defence import UNOPPOSED, Defence, choose_defence
from wfrpdesk.rulesets.fourth.combat.fumbles import fumble
from wfrpdesk.rulesets.fourth.combat.hits import Hit, break_item, land, outcome_of
from wfrpdesk.rulesets.fourth.combat.locations import placed
from wfrpdesk.rulesets.fourth.content.conditions import INJURY
from wfrpdesk.rulesets.fourth.health.injuries import let_go
from wfrpdesk.rulesets.fourth.health.wounds import die, face_death
from wfrpdesk.rulesets.fourth.model import abilities
from wfrpdesk.rulesets.fourth.model.items import Item
from wfrpdesk.rulesets.fourth.stats import advantage, weapons
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.skill_tests import Attempt, Contest, Result, contest, oppose, plain_test, take
from wfrpdesk.rulesets.fourth.stats.weapons import QUALITIES, WieldedWeapon

BREAKS_A_BLADE = 6


def agrees(table: Table, who: Fighter, name: str, yes: str, no: str, *, usually: bool) -> bool:
    """Whether they use a talent or quality that they need not."""
    options, prompt = (Option("yes", yes), Option("no", no)), ("Does {} use {}?", who, name)
    choice = Choice(name.lower().replace(" ", "-"), name, prompt, options, "yes" if usually else "no", not who.asked)
    return table.choose(choice) == "yes"


def make_ready(table: Table, attack: Attack) -> bool:
    """All that comes before the roll. Says whether the attack goes on."""
    attacker = attack.attacker
    if "slippery" in attacker.kinds and _slips(table, attacker, attack.item):
        return False
    if attack.costs_advantage:
        advantage.spend(attacker, attack.costs_advantage)
    advantage.use(table, attacker, attack.wielded.skill)
    for reason in openings(attack):
        advantage.gain(table, attacker, reason)
    return True


def _slips(table: Table, attacker: Fighter, item: Item) -> bool:
    wielded = [each.part for each in attacker.felt() if each.kind == "slippery" and each.part]
    at_risk = any(each is item for arm in wielded for each in gear.in_hand_of(attacker.sheet, arm))
    if not at_risk or take(table, plain_test(attacker, "Dex", 20, "grip", "Grip")).passed:
        return False
    let_go(table, attacker, [item])
    table.sum_up("{} {} on {}", attacker, harm("loses the grip", INJURY), item.name)
    return True


def kill(table: Table, attack: Attack) -> None:
    victim = attack.target
    fate = face_death(table, victim, blow=True)
    if fate != "cancel":
        die(table, victim, fate)
    table.sum_up("{} {} the helpless {}", attack.attacker, harm("kills" if victim.dead else "fails to kill"), victim)


def strike(table: Table, attack: Attack, second: WieldedWeapon | None = None) -> Hit | None:
    """With `second`, a Dual Wielder's two blows."""
    attacker, target, now = attack.attacker, attack.target, attack.attacker.state.now
    now.attacked, now.charged, now.felled = True, now.charged or attack.charge, False
    now.struck.append(target.id)
    if not make_ready(table, attack):
        return None
    if not attack.parting:
        movement.close_with(attacker, target)
        attacker.engage(target)
    if attack.charge and not _charges_home(table, attack):
        return None
    standing = not target.down
    hit, result = exchange(table, attack, earns=second is None)
    landed = hit is not None and not hit.stopped
    now.hit |= landed
    now.felled = landed and (attack.steps_larger > 0 or (standing and target.dead and attacker.settings.deathblow))
    if second:
        attacker.state.open_guard = True
        if landed and result.face and not target.gone and _can_strike(attacker, second):
            table.begin("{} strikes again with {}", attacker, second.item.name)
            advantage.use(table, attacker, second.skill)
            # The number stands even against a foe whom the first blow left helpless.
            face = reversed_roll(result.face)
            exchange(table, replace(attack, wielded=second, charge=False, picked=face), face=face)
    return hit


def _can_strike(fighter: Fighter, wielded: WieldedWeapon) -> bool:
    """Still, after what has happened since the attack was declared."""
    return not (fighter.down or fighter.stacks("stunned")) and fighter.ready(wielded.item)


def _charges_home(table: Table, attack: Attack) -> bool:
    """A Reaction Strike comes first."""
    charger, foe, name = attack.attacker, attack.target, "Reaction Strike"
    item = foe.state.now.extras.count(name) < foe.ranks[name] and weapons.primary(foe)
    if not item or not foe.able or foe.stacks("stunned"):
        return True
    foe.state.now.extras.append(name)
    if take(table, plain_test(foe, "I", key="reaction", label=name)).passed:
        table.begin("{} meets the charge with a {}", foe, link(name, abilities.RULE))
        answer = Attack(foe, charger, weapons.wield(foe, item))
        if make_ready(table, answer):
            exchange(table, answer)
        goes_on = _can_strike(charger, attack.wielded)
        table.begin("{} {}", charger, "charges home" if goes_on else "is stopped short")
        return goes_on
    return True


def exchange(table: Table, attack: Attack, *, face: int = 0, earns: bool = True) -> tuple[Hit | None, Result]:
    """One roll against one defence. Gives the hit, if there was one, and the attacker's roll."""
    attacker, target = attack.attacker, attack.target
    if target.helpless and attack.at_mercy and not attack.picked:
        kill(table, attack)
        return Hit(target, attacker), Result(True, 0)
    attacker.attacks_made += 1
    test = attack_test(attack, attacker.state.advantage and advantage.held(attacker))
    if face:
        test = replace(test, face=face)
    if attacker.state.feint and attacker.state.feint.target == target.id:
        attacker.state.feint = None
    target.state.now.alerted = True
    defence, ruling = choose_defence(table, attack, test), table.ruling("damage", "Damage")
    first = Attempt(table, test)
    if defence is None:
        first.improve(lambda result: not result.fumble, "not to fumble")
        table.note("Unopposed", "It {}", link("hits whatever was rolled", UNOPPOSED))
        result, levels, met = first.result, first.result.levels, None
    else:
        met = oppose(table, first, defence.test)
        result, levels = met.mine, damage.levels_of(attacker, met)
    hit = None
    if met and defence and not met.won:
        table.sum_up("{} {} {}", target, "parries" if defence.wielded else "dodges", attacker)
        met = _defended(table, attack, defence, met)
    elif attack.push:
        hit, yards = Hit(target, attacker), met.net if met else max(0, levels)
        table.sum_up("{} {} {} back {}", attacker, link("drives", QUALITIES), target, counted(yards, "yard"))
    elif attack.grab:
        hit = Hit(target, attacker)
        table.sum_up("{} takes hold of {}", attacker, target)
        damage.take_hold(table, attacker, target)
    else:
        hit = damage.wound(table, attack, result, levels, ruling, blocked=bool(defence and defence.with_shield))
        table.sum_up("{} hits {}{}", attacker, target, partial(outcome_of, hit))
    if hit and (met or (not hit.stopped and (hit.wounds or attack.parting))):
        _press_home(table, attack, defence, earns=earns)
    if result.critical and (hit is None or attack.push or attack.grab):
        _lone_critical(table, attack, result)
    if met and defence and (met.theirs.critical or met.theirs.fumble):
        defenders_luck(table, attack, defence, met)
    if result.fumble:
        fumble(table, attacker, attack.wielded, result)
    return hit, result


def _press_home(table: Table, attack: Attack, defence: Defence | None, *, earns: bool) -> None:
    if earns:
        advantage.gain(table, attack.attacker, "for winning" if defence else "for wounding")
    if defence:
        lost_defence(table, attack.target, defence)


def lost_defence(table: Table, defender: Fighter, defence: Defence) -> None:
    advantage.lose(table, defender, "having lost")
    if defence.with_shield:
        advantage.gain(table, defender, "as a Shieldsman", defender.ranks["Shieldsman"])


def _defended(table: Table, attack: Attack, defence: Defence, met: Contest) -> Contest:
    """Gives the contest back, less a critical that has gone into a blow in return."""
    attacker, defender, wielded = attack.attacker, attack.target, defence.wielded
    extras = defender.state.now.extras
    if wielded and defender.ranks["Reversal"] and (prize := advantage.held(attacker)):
        yes = f"Take their {prize} Advantage"
        if agrees(table, defender, "Reversal", yes, "Gain 1, as usual", usually=prize > 1):
            advantage.gain(table, defender, "by Reversal", prize)
            advantage.lose(table, attacker, "having lost")
            return met
    advantage.decide(table, defender, attacker)
    if wielded is None:
        if defender.ranks["Step Aside"] and agrees(
            table, defender, "Step Aside", "Leave the melee", "Stay", usually=False
        ):
            defender.part_from(*defender.engaged())
            movement.shift(defender, -1)
            table.note("Step Aside", "{} moves 2 yards, and is {}", defender, link("disengaged", movement.DISENGAGE))
        return met
    ripostes = extras.count("Riposte") < defender.ranks["Riposte"] and wielded.has("Fast")
    if name := "Champion" if defender.ranks["Champion"] else ("Riposte" if ripostes else ""):
        extras.append(name)
        table.note(name, "{} {}", defender, link("wounds while defending", abilities.RULE))
        levels = damage.levels_of(defender, met)
        # A Trap-blade's critical is kept apart, as its owner may want to trap with it.
        apart, ordinary = wielded.has("Trap-blade"), met.theirs._replace(critical=False)
        hit = damage.wound(table, Attack(defender, attacker, wielded), ordinary if apart else met.theirs, levels)
        table.sum_up("{} parries {}, and strikes back{}", defender, attacker, outcome_of(hit))
        return met if apart else met._replace(theirs=ordinary)
    return met


def _lone_critical(table: Table, attack: Attack, result: Result) -> None:
    """It wounds whoever won."""
    hit = damage.critical_of(attack, result)
    if hit.critical and not attack.target.gone:
        table.begin("{} has a critical against {}", attack.attacker, attack.target)
        hit.location = placed(table, attack, result)
        land(table, hit)
        table.sum_up("{}'s critical strikes {}{}", attack.attacker, attack.target, outcome_of(hit))


def defenders_luck(table: Table, attack: Attack, defence: Defence, met: Contest) -> None:
    """Their critical, or their fumble."""
    defender, wielded, result = attack.target, defence.wielded, met.theirs
    if wielded and result.critical:
        trappable = wielded.has("Trap-blade") and not (attack.item.natural or attack.item.is_shield or defender.down)
        if trappable and agrees(
            table, defender, "Trap-blade", "Trap the blade", "Cause a Critical Wound", usually=False
        ):
            _trap_blade(table, attack, result)
        else:
            _lone_critical(table, Attack(defender, attack.attacker, wielded), result)
    fumble(table, defender, wielded, result)


def _trap_blade(table: Table, attack: Attack, parry: Result) -> None:
    twist = plain_test(attack.target, "S", key="trap", label="Trap-blade")
    twist.passing = twist.failing = [(parry.levels, "from the parry", QUALITIES)]
    met = contest(table, twist, plain_test(attack.attacker, "S", key="hold", label="Hold on"))
    if met.won:
        if met.net >= BREAKS_A_BLADE:
            break_item(table, attack.attacker, attack.item, "Trap-blade")
        let_go(table, attack.attacker, [attack.item] if attack.item.hand else [])
