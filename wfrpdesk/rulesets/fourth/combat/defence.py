"""Opposing an attack: the three defences, and the ladder that they climb down."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from wfrpdesk.core.odds import Odds
from wfrpdesk.core.table import Choice, Option, Table
from wfrpdesk.rulesets.common.encounter.cache import cached_by_attack, cached_by_gear, cached_by_stats
from wfrpdesk.rulesets.fourth.combat import odds
from wfrpdesk.rulesets.fourth.combat.attack import (
    CIRCUMSTANCES,
    POINT_BLANK,
    Attack,
    advantage_at_the_roll,
    attack_test,
    feelings,
    hates,
    workmanship,
)
from wfrpdesk.rulesets.fourth.model import abilities
from wfrpdesk.rulesets.fourth.model.encounter import Guard
from wfrpdesk.rulesets.fourth.model.items import Item
from wfrpdesk.rulesets.fourth.stats import advantage, weapons
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.profile import MODIFIERS, Modifier, target_for
from wfrpdesk.rulesets.fourth.stats.skill_tests import SURE, Test, chance_to_hold
from wfrpdesk.rulesets.fourth.stats.weapons import QUALITIES, WieldedWeapon

LADDER = "4e.oppose.ladder"
MISSILES = "4e.oppose.missiles"
UNOPPOSED = "4e.oppose.unopposed"
STEP = -10
PARRY = "Melee (Parry)"


@dataclass(slots=True, frozen=True, eq=False)
class Defence:
    guard: Guard
    # None for a Dodge.
    wielded: WieldedWeapon | None
    test: Test
    with_shield: bool

    @property
    def label(self) -> str:
        return self.wielded.item.name if self.wielded else "Dodge"


@cached_by_stats
def guards(fighter: Fighter) -> dict[Guard, Item | None]:
    """What they have to defend with, used or not."""
    held: dict[Guard, Item | None] = {"primary": weapons.primary(fighter), "secondary": weapons.secondary(fighter)}
    return {guard: item for guard, item in held.items() if item and not fighter.ranks["Bestial"]} | {"dodge": None}


def next_penalty(fighter: Fighter) -> int:
    return STEP * len(fighter.state.now.defences)


def _can_meet(attack: Attack, item: Item | None) -> bool:
    if not attack.ranged:
        return True
    if attack.wielded.weapon.group == "Breath":
        return item is None
    close = attack.band == POINT_BLANK
    if item is None:
        return close
    return attack.attacker in attack.target.engaged() or (item.is_shield and (close or item.qualities["Shield"] >= 2))


@cached_by_gear
def parrying_weapon(fighter: Fighter, item: Item) -> WieldedWeapon:
    """A one-handed Defensive weapon may use Melee (Parry), which has no off-hand penalty."""
    wielded, sheet = weapons.wield(fighter, item), fighter.sheet
    if item.hands == 1 and "Defensive" in item.qualities and sheet.trained(PARRY):
        handicap = weapons.off_hand(fighter, item)[0] if fighter.settings.off_hand_penalty else 0
        if sheet.skill_level(PARRY) > sheet.skill_level(wielded.skill) + handicap:
            return replace(wielded, skill=PARRY)
    return wielded


@cached_by_stats
def _defensive(fighter: Fighter) -> bool:
    return any(each.wielded and parrying_weapon(fighter, each).has("Defensive") for each in fighter.held())


def _against(attack: Attack, wielded: WieldedWeapon | None) -> tuple[list[Modifier], list[Modifier]]:
    """What the attack does to the defence's target, and to its SL."""
    levels: list[Modifier] = [(attack.wielded.has("Slow"), "against a Slow weapon", QUALITIES)]
    levels += feelings(attack.target, attack.attacker, hated=hates(attack.target, attack.attacker))
    if wielded is None:
        footing = (CIRCUMSTANCES[key] for key in attack.circumstances)
        return [(each.dodge, each.label, MODIFIERS) for each in footing], levels
    levels.append((-attack.wielded.has("Wrap"), "against Wrap", QUALITIES))
    levels.append((-2 * max(0, attack.steps_larger), "against a larger foe", MODIFIERS))
    return [
        (-10 if attack.wielded.has("Fast") and not wielded.has("Fast") else 0, "against a Fast weapon", QUALITIES)
    ], levels


def defence_with(defender: Fighter, guard: Guard, item: Item | None, attack: Attack | None = None) -> Defence:
    state, wielded = defender.state, parrying_weapon(defender, item) if item else None
    skill = wielded.skill if wielded else "Dodge"
    modifiers, levels = _against(attack, wielded) if attack else ([], [])
    modifiers.append((20 if state.guarding == skill else 0, "fighting defensively", "4e.action.full"))
    modifiers.append((-10 if state.open_guard else 0, "Dual Wielder", abilities.RULE))
    if item and defender.settings.off_hand_penalty and skill != PARRY:
        modifiers.append(weapons.off_hand(defender, item))
    if item and _defensive(defender):
        levels.append((1, "Defensive", QUALITIES))
    target = advantage.applied(target_for(defender, skill, modifiers, item.hand if item else ""), defender, skill)
    ordinal = ("first", "second", "third", "further")[min(3, len(state.now.defences))]
    target = target.plus(next_penalty(defender), f"as a {ordinal} defence", LADDER)
    failing = [*levels, *(workmanship(wielded) if wielded else ())]
    test = Test("defence", defender, "Defence", skill, target, levels, failing, True, in_combat=True, defending=True)
    test.dangerous = bool(wielded and wielded.has("Dangerous") and defender.settings.wider_ranges)
    return Defence(guard, wielded, test, bool(item and item.is_shield))


def _attack_key(attack: Attack) -> Hashable:
    """All that `defences` looks at, besides the defender's trim."""
    attacker, defender, state, qualities = attack.attacker, attack.target, attack.target.state, attack.wielded.qualities
    weapon = "Slow" in qualities, "Wrap" in qualities, "Fast" in qualities, attack.steps_larger
    shot = attack.ranged and (attack.wielded.weapon.group, attack.band == POINT_BLANK, attacker in defender.engaged())
    personal = (
        (attacker, attacker.id in state.fears, defender.unmoved) if state.fears or defender.ranks["Hatred"] else ()
    )
    stance = state.guarding, state.open_guard, state.advantage and advantage.held(defender), defender.distracted
    return (
        weapon,
        shot,
        personal,
        stance,
        attack.parting,
        attack.spare_defence,
        attack.circumstances,
        *state.now.defences,
    )


@cached_by_attack("target", _attack_key)
def defences(attack: Attack) -> tuple[Defence, ...]:
    """Those that are left, and can meet this attack."""
    defender, spare = attack.target, attack.spare_defence
    if attack.parting or defender.helpless or not (defender.able or spare):
        return ()
    return tuple(
        defence_with(defender, guard, item, attack)
        for guard, item in guards(defender).items()
        if spare or (guard not in defender.state.now.defences and _can_meet(attack, item))
    )


@cached_by_stats
def usual_defence(defender: Fighter, left: tuple[Defence, ...], test: Test, ranged: bool) -> Defence | None:
    """Their habit, or else the likeliest to hold."""
    habit = defender.sheet.defence
    if habit == "none" or not left:
        return None
    if habitual := next((each for each in left if each.guard == habit), None):
        return habitual
    best = max(left, key=lambda each: chance_to_hold(test, each.test, must_pass=ranged)) if left[1:] else left[0]
    # Where damage goes by the lead in SL, a defence that is all but sure to fail does more harm than none.
    return None if defender.settings.damage_levels == "net" and best.test.target.value <= SURE else best


def odds_against(attack: Attack, test: Test, defence: Defence | None) -> Odds | None:
    return odds.of_attack(
        attack, test, defence.test if defence else None, blocked=bool(defence and defence.with_shield)
    )


def usual_odds(attack: Attack) -> Odds | None:
    """Of an attack that is yet to be made, against the defence that would be taken unasked."""
    test = attack_test(attack, advantage_at_the_roll(attack))
    return odds_against(attack, test, usual_defence(attack.target, defences(attack), test, attack.ranged))


def choose_defence(table: Table, attack: Attack, test: Test, *, rolled: bool = False) -> Defence | None:
    """Before either die is rolled, but for a blast. Declining uses no step of the ladder."""
    defender, left = attack.target, defences(attack)
    if not left:
        return None
    usual = usual_defence(defender, left, test, attack.ranged)
    chosen = table.decide(usual.guard if usual else "none", partial(_question, attack, test, left, rolled))
    for defence in left:
        if defence.guard == chosen:
            table.note("Oppose", "{} opposes with {}", defender, defence.label)
            defender.state.now.defences.append(defence.guard)
            return defence
    return None


def _question(attack: Attack, test: Test, left: Sequence[Defence], rolled: bool, usual: str) -> Choice:
    def foresee(defence: Defence | None) -> Callable[[], Odds | None] | None:
        return None if rolled else partial(odds_against, attack, test, defence)

    defender = attack.target
    options = [
        Option(
            each.guard,
            each.label,
            ("{}", each.test.target),
            chance_to_hold(test, each.test, must_pass=attack.ranged),
            foresee(each),
            "not hit",
        )
        for each in left
    ]
    undefended = ("The shot must still pass its test" if attack.ranged else "The blow hits, whatever is rolled",)
    options.append(
        Option("none", "Do not oppose", undefended, 100 - test.chance if attack.ranged else 0, foresee(None), "not hit")
    )
    warning = (
        " A defence that fails adds its lost SL to the damage." if defender.settings.damage_levels == "net" else ""
    )
    prompt = ("How does {} oppose?{}", defender, warning)
    return Choice("oppose", "Oppose", prompt, tuple(options), usual, not defender.asked)
