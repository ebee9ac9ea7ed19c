"""Opposing an attack: the three defences, and the ladder that they climb down."""

from typing import NamedTuple

from wfrpdesk.core.table import Choice, Option, Table
from wfrpdesk.rulesets.fourth import abilities, advantage, weapons
from wfrpdesk.rulesets.fourth.attack import CIRCUMSTANCES, POINT_BLANK, Attack, feelings, hates, workmanship
from wfrpdesk.rulesets.fourth.encounter import Guard
from wfrpdesk.rulesets.fourth.fighter import Fighter
from wfrpdesk.rulesets.fourth.items import Item
from wfrpdesk.rulesets.fourth.profile import MODIFIERS, Modifier, target_for
from wfrpdesk.rulesets.fourth.rolls import SURE, Test, chance_to_hold
from wfrpdesk.rulesets.fourth.weapons import QUALITIES, Arms

LADDER = "4e.oppose.ladder"
MISSILES = "4e.oppose.missiles"
UNOPPOSED = "4e.oppose.unopposed"
STEP = -10
PARRY = "Melee (Parry)"


class Defence(NamedTuple):
    guard: Guard
    # None for a Dodge.
    arms: Arms | None
    test: Test

    @property
    def label(self) -> str:
        return self.arms.item.name if self.arms else "Dodge"

    @property
    def with_shield(self) -> bool:
        return self.arms is not None and self.arms.item.is_shield


def guards(fighter: Fighter) -> dict[Guard, Item | None]:
    """What they have to defend with, used or not."""
    held: dict[Guard, Item | None] = {"primary": weapons.primary(fighter), "secondary": weapons.secondary(fighter)}
    return {guard: item for guard, item in held.items() if item and not fighter.ranks["Bestial"]} | {"dodge": None}


def next_penalty(fighter: Fighter) -> int:
    return STEP * len(fighter.state.now.defences)


def _can_meet(attack: Attack, item: Item | None) -> bool:
    if not attack.ranged:
        return True
    if attack.arms.weapon.group == "Breath":
        return item is None
    close = attack.band == POINT_BLANK
    if item is None:
        return close
    return attack.attacker in attack.target.engaged() or (item.is_shield and (close or item.qualities["Shield"] >= 2))


def parrying_arms(fighter: Fighter, item: Item) -> Arms:
    """A one-handed Defensive weapon may use Melee (Parry), which has no off-hand penalty."""
    arms, sheet = weapons.wield(fighter, item), fighter.sheet
    if item.hands == 1 and "Defensive" in item.qualities and sheet.trained(PARRY):
        handicap = weapons.off_hand(fighter, item)[0] * fighter.settings.off_hand_penalty
        if sheet.skill_level(PARRY) > sheet.skill_level(arms.skill) + handicap:
            return arms._replace(skill=PARRY)
    return arms


def _against(attack: Attack, arms: Arms | None) -> tuple[list[Modifier], list[Modifier]]:
    """What the attack does to the defence's target, and to its SL."""
    levels: list[Modifier] = [(attack.arms.has("Slow"), "against a Slow weapon", QUALITIES)]
    levels += feelings(attack.target, attack.attacker, hated=hates(attack.target, attack.attacker))
    if arms is None:
        footing = (CIRCUMSTANCES[key] for key in attack.circumstances)
        return [(each.dodge, each.label, MODIFIERS) for each in footing], levels
    levels.append((-attack.arms.has("Wrap"), "against Wrap", QUALITIES))
    levels.append((-2 * max(0, attack.steps_larger), "against a larger foe", MODIFIERS))
    return [(-10 * (attack.arms.has("Fast") and not arms.has("Fast")), "against a Fast weapon", QUALITIES)], levels


def defence_with(defender: Fighter, guard: Guard, item: Item | None, attack: Attack | None = None) -> Defence:
    state, arms = defender.state, parrying_arms(defender, item) if item else None
    skill = arms.skill if arms else "Dodge"
    modifiers, levels = _against(attack, arms) if attack else ([], [])
    modifiers.append((20 * (state.guarding == skill), "fighting defensively", "4e.action.full"))
    modifiers.append((-10 * state.open_guard, "Dual Wielder", abilities.RULE))
    if item and defender.settings.off_hand_penalty and skill != PARRY:
        modifiers.append(weapons.off_hand(defender, item))
    if item and any(each.wielded and parrying_arms(defender, each).has("Defensive") for each in defender.held()):
        levels.append((1, "Defensive", QUALITIES))
    target = advantage.applied(target_for(defender, skill, modifiers, item.hand if item else ""), defender, skill)
    ordinal = ("first", "second", "third", "further")[min(3, len(state.now.defences))]
    target = target.plus(next_penalty(defender), f"as a {ordinal} defence", LADDER)
    failing = [*levels, *(workmanship(arms) if arms else ())]
    test = Test("defence", defender, "Defence", skill, target, levels, failing, True, in_combat=True, defending=True)
    test.dangerous = bool(arms and arms.has("Dangerous") and defender.settings.wider_ranges)
    return Defence(guard, arms, test)


def defences(attack: Attack) -> list[Defence]:
    """Those that are left, and can meet this attack."""
    defender, spare = attack.target, attack.spare_defence
    if attack.parting or defender.helpless or (defender.hindrance() and not spare):
        return []
    return [
        defence_with(defender, guard, item, attack)
        for guard, item in guards(defender).items()
        if spare or (guard not in defender.state.now.defences and _can_meet(attack, item))
    ]


def choose_defence(table: Table, attack: Attack, test: Test) -> Defence | None:
    """Before either die is rolled. Declining uses no step of the ladder."""
    defender, left = attack.target, {each.guard: each for each in defences(attack)}
    if not left:
        return None
    chances = {guard: chance_to_hold(test, each.test, must_pass=attack.ranged) for guard, each in left.items()}
    options = [Option(guard, each.label, ("{}", each.test.target), chances[guard]) for guard, each in left.items()]
    undefended = ("The shot must still pass its test" if attack.ranged else "The blow hits, whatever is rolled",)
    options.append(Option("none", "Do not oppose", undefended, 100 - test.chance if attack.ranged else 0))
    habit, best = defender.sheet.defence, max(chances, key=chances.__getitem__)
    # Damage goes by the lead in SL, so a defence that is all but sure to fail does more harm than none.
    risky = defender.settings.damage_levels == "net"
    futile = risky and left[best].test.target.value <= SURE
    usual = habit if habit == "none" or habit in left else "none" if futile else best
    warning = " A defence that fails adds its lost SL to the damage." * risky
    prompt = ("How does {} oppose? Each figure is the chance of not being hit.{}", defender, warning)
    chosen = table.choose(Choice("oppose", "Oppose", prompt, tuple(options), usual, not defender.asked))
    defence = next((each for each in left.values() if each.guard == chosen), None)
    if defence:
        defender.state.now.defences.append(defence.guard)
        table.note("Oppose", "{} opposes with {}", defender, defence.label)
    return defence
