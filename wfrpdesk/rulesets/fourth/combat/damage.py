"""From a hit's SL to the Wounds that it costs, and what a weapon does besides."""

from wfrpdesk.core.dice import D10
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import link
from wfrpdesk.core.table import Ruling, Table, overruled
from wfrpdesk.rulesets.common.model.body import LOCATIONS, Location
from wfrpdesk.rulesets.fourth.combat.attack import Attack
from wfrpdesk.rulesets.fourth.combat.hits import Hit, land
from wfrpdesk.rulesets.fourth.combat.locations import placed
from wfrpdesk.rulesets.fourth.health.inflict import inflict
from wfrpdesk.rulesets.fourth.health.wounds import lose_wounds, regain_wounds
from wfrpdesk.rulesets.fourth.model import abilities
from wfrpdesk.rulesets.fourth.model.character import Condition
from wfrpdesk.rulesets.fourth.model.items import THROWN
from wfrpdesk.rulesets.fourth.stats import armour, weapons
from wfrpdesk.rulesets.fourth.stats.armour import Threat
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.profile import MODIFIERS
from wfrpdesk.rulesets.fourth.stats.skill_tests import Contest, Result, contest, plain_test
from wfrpdesk.rulesets.fourth.stats.weapons import DAMAGE, QUALITIES

MINIMUM = "4e.damage.minimum"


def levels_of(winner: Fighter, met: Contest) -> int:
    """The SL that go into the damage of an opposed hit."""
    return met.net if winner.settings.damage_levels == "net" else (met.mine if met.won else met.theirs).levels


def qualities_of(attack: Attack) -> dict[str, int]:
    """A larger attacker adds its own."""
    if attack.steps_larger <= 0:
        return attack.wielded.qualities
    by_size = dict.fromkeys(["Damaging", "Impact"][: attack.steps_larger], 1)
    return weapons.overridden(attack.wielded.qualities | by_size)


def before_armour(attack: Attack, bonus: Figure, result: Result, levels: int) -> Figure:
    qualities, steps = qualities_of(attack), attack.steps_larger
    if result.passed and "Damaging" in qualities and result.units > levels:
        figure = bonus.plus(result.units, "units die, as Damaging", QUALITIES)
    else:
        figure = bonus.plus(levels, "SL", DAMAGE)
    if result.passed and "Impact" in qualities:
        figure = figure.plus(result.units, "Impact", QUALITIES)
    if steps < -1 and result.critical and attack.attacker.ranks["Slayer"]:
        return figure.times(-steps, "Slayer", abilities.RULE)
    return figure.times(steps, "for size", MODIFIERS) if steps > 1 else figure


def after_armour(
    table: Table, victim: Fighter, damage: Figure, points: Figure | None, ruling: Ruling | None, *, blunt: bool = False
) -> int:
    """Toughness takes nothing off."""
    figure = damage.plus_all(points, -1) if points else damage
    figure = figure.plus(-points.value if points and blunt else 0, "again, as Undamaging", QUALITIES)
    figure = figure.plus(-victim.ranks["Robust"], "Robust", abilities.RULE)
    least = figure.at_least(0 if blunt else 1)
    final = overruled(least, ruling).at_least(0) if ruling else least
    floor = (" ({})", link("a hit always wounds", MINIMUM)) if least is not figure and not blunt else ""
    table.note("Damage", "{}{}", final, floor)
    return final.value


def armour_against(attack: Attack, result: Result, location: Location, *, blocked: bool) -> Figure:
    qualities, ignored = attack.wielded.qualities, attack.attacker.ranks["Sure Shot"] if attack.ranged else 0
    threat = Threat(
        result.face % 2 == 0, result.critical, "Impale" in qualities, "Penetrating" in qualities, blocked, ignored
    )
    return armour.protection(attack.target, location, threat)


def wounds_of(table: Table, attack: Attack, result: Result, levels: int, points: Figure, ruling: Ruling | None) -> int:
    attacker, victim, wielded = attack.attacker, attack.target, attack.wielded
    if wielded.weapon.effect == "chill":
        chill = Figure.of("d10", table.throw("chill", attacker, "Chill Grasp", D10)).plus(levels, "SL", DAMAGE)
        return after_armour(table, victim, chill, None, ruling)
    if bonus := weapons.damage_of(attacker, wielded, victim, charge=attack.charge):
        damage = before_armour(attack, bonus, result, levels)
        return after_armour(table, victim, damage, points, ruling, blunt="Undamaging" in wielded.qualities)
    return 0


def critical_of(attack: Attack, result: Result) -> Hit:
    """A hit of no damage, with whatever critical the roll has made."""
    wielded = attack.wielded
    critical = result.critical and wielded.weapon.effect in ("damage", "chill")
    return Hit(attack.target, attack.attacker, 0, None, critical, result.face, "Magical" in wielded.qualities)


def wound(
    table: Table, attack: Attack, result: Result, levels: int, ruling: Ruling | None = None, *, blocked: bool = False
) -> Hit:
    """All of a hit: its damage, its landing and its after-effects."""
    hit, before = critical_of(attack, result), attack.target.wounds
    hit.location = placed(table, attack, result)
    points = armour_against(attack, result, hit.location, blocked=blocked)
    hit.wounds = wounds_of(table, attack, result, levels, points, ruling)
    if land(table, hit):
        if not attack.target.gone:
            _any_hit(table, attack, hit, levels, blocked=blocked)
        if hit.wounds:
            _wounding_hit(table, attack, min(before, hit.wounds))
    return hit


def entangle(table: Table, attack: Attack) -> None:
    attacker, item = attack.attacker, attack.item
    strength = attacker.ranks["Web"] or attacker.sheet.current("S")
    kept_hold = item.group not in THROWN and not attacker.ranks["Web"]
    source = f"{attacker.id}:{item.id}" if kept_hold else ""
    inflict(table, attack.target, Condition("entangled", amount=strength, source=source))


def grip_of(holder: Fighter) -> str:
    """The source of the Entangled that bare hands give."""
    return f"{holder.id}:{weapons.UNARMED.id}"


def take_hold(table: Table, holder: Fighter, victim: Fighter) -> None:
    inflict(table, victim, Condition("entangled", amount=holder.sheet.current("S"), source=grip_of(holder)))


def _any_hit(table: Table, attack: Attack, hit: Hit, levels: int, *, blocked: bool) -> None:
    attacker, victim, wielded, location = attack.attacker, attack.target, attack.wielded, hit.location
    assert location
    qualities = wielded.qualities
    if "Hack" in qualities:
        shield = armour.shield_in_hand(victim) if armour.shield_points(victim, location, blocked=blocked) else None
        if struck := shield or next((item for item, _ in armour.layers(victim.sheet, location)), None):
            armour.damage_item(table, victim, struck, location)
    if "Pummel" in qualities and location == "head" and not victim.down:
        strength = plain_test(attacker, "S", key="pummel", label="Pummel")
        if contest(table, strength, plain_test(victim, "Endurance")).won:
            inflict(table, victim, Condition("stunned"))
    if wielded.weapon.effect == "fire":
        inflict(table, victim, Condition("ablaze", 1 + max(0, levels)))
    if "Entangle" in qualities or ((attacker.ranks["Constrictor"] or attacker.ranks["Web"]) and wielded.item.natural):
        entangle(table, attack)


def _wounding_hit(table: Table, attack: Attack, wounds: int) -> None:
    attacker, victim, item = attack.attacker, attack.target, attack.wielded.item
    if not victim.gone:
        victim.state.infected |= bool(attacker.ranks["Infected"])
        if attack.ranged and attack.wielded.has("Impale"):
            inflict(table, victim, Condition("lodged", until="treated"))
        if attacker.ranks["Venom"]:
            inflict(table, victim, Condition("poisoned"))
        if item.kind == "Tail" and item.natural and attack.steps_larger > 0:
            inflict(table, victim, Condition("prone"))
        if item.kind == "Tentacles" and item.natural:
            entangle(table, attack)
    if item.kind == "Bite" and item.natural and attacker.ranks["Vampiric"]:
        regain_wounds(table, attacker, wounds)
    if victim.ranks["Corrosive Blood"]:
        for foe in [each for each in victim.combatants if each.id in victim.state.engaged and not each.gone]:
            damage_least_armoured(table, foe, "Corrosive Blood", abilities.RULE)


def damage_least_armoured(
    table: Table, victim: Fighter, cause: str, rule: str, more: int = 0, *, fire: bool = False
) -> None:
    """A d10 that finds the least protected part."""
    ruling = table.ruling("scald", f"{cause}: {victim.name}")
    figure = Figure.of("d10", table.throw("scald", victim, cause, D10), rule).plus(more, "for the further stacks")
    least = min(armour.protection(victim, location).value for location in LOCATIONS)
    figure = overruled(figure.plus(-least, "lowest AP", armour.RULE).at_least(1), ruling).at_least(0)
    table.note(cause, "{}: {}", victim, figure)
    lose_wounds(table, victim, figure.value, fire=fire)
