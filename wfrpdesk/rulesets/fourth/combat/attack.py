"""A declared attack, and its target number."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import astuple, dataclass, field
from operator import attrgetter
from typing import NamedTuple

from wfrpdesk.core.figure import Figure
from wfrpdesk.rulesets.common.encounter.cache import cached_by_attack, cached_by_sheet, cached_by_stats
from wfrpdesk.rulesets.common.model.body import Location
from wfrpdesk.rulesets.fourth.combat import movement
from wfrpdesk.rulesets.fourth.content import conditions
from wfrpdesk.rulesets.fourth.model import abilities
from wfrpdesk.rulesets.fourth.model.items import REACHES, Item
from wfrpdesk.rulesets.fourth.stats import advantage, weapons
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.profile import MODIFIERS, Modifier, added, named_modifiers, target_for
from wfrpdesk.rulesets.fourth.stats.skill_tests import Test
from wfrpdesk.rulesets.fourth.stats.weapons import QUALITIES, WieldedWeapon

PSYCHOLOGY = "4e.base.psychology"
FUMBLES = "4e.base.fumbles"
SURPRISE = "4e.round.surprise"
COVER = {"none": 0, "soft": -10, "medium": -20, "hard": -30}
# To shoot at each size, from Tiny up.
BY_SIZE = (-30, -20, -10, 0, 20, 40, 60)
INTO_MELEE = -20


class Circumstance(NamedTuple):
    label: str
    melee: int
    ranged: int = 0
    dodge: int = 0


CIRCUMSTANCES = {
    "lower": Circumstance("lower ground", -10),
    "ground": Circumstance("mud, rain or bad ground", -10),
    "fog": Circumstance("fog or shadow", 0, -20),
    "dark": Circumstance("darkness", -20, -30),
    "weather": Circumstance("extreme weather", -20, -20),
    "deep": Circumstance("deep snow or water", -30, dodge=-30),
    "tight": Circumstance("long weapon, tight space", -20),
    "mounted": Circumstance("from a larger mount", 20),
    "rider": Circumstance("at a mounted rider", -10, dodge=-20),
}


class Band(NamedTuple):
    name: str
    modifier: int


POINT_BLANK = Band("point blank", 40)
BANDS = (
    POINT_BLANK,
    Band("short range", 20),
    Band("normal range", 0),
    Band("long range", -10),
    Band("extreme range", -30),
)


def band_limits(yards: int) -> tuple[int, ...]:
    return -(-yards // 10), -(-yards // 2), yards, 2 * yards, 3 * yards


@dataclass(slots=True)
class Attack:
    attacker: Fighter
    target: Fighter
    wielded: WieldedWeapon
    called: Location | None = None
    charge: bool = False
    flank: bool = False
    aimed: bool = False
    # None unless the GM has been asked.
    hated: bool | None = None
    circumstances: tuple[str, ...] = ()
    # The bonus for outnumbering, if the GM has given it.
    odds: int | None = None
    modifier: Modifier = (0, "", "")
    # What the attack costs of the attacker's Advantage.
    costs_advantage: int = 0
    # The GM allows a defence that is used up.
    spare_defence: bool = False
    # A free blow at someone who flees.
    parting: bool = False
    # In place of damage: driving them back, or taking hold.
    push: bool = False
    grab: bool = False
    # Against the helpless: the number picked, or 0 to kill.
    picked: int = 0
    yards: int = 0
    cover: str = "none"
    group: Sequence[Fighter] = ()
    blast: Sequence[Fighter] = ()
    ranged: bool = field(init=False)
    steps_larger: int = field(init=False)

    def __post_init__(self) -> None:
        self.ranged = self.wielded.weapon.range > 0
        self.steps_larger = 0 if self.ranged else self.attacker.size - self.target.size

    @property
    def item(self) -> Item:
        return self.wielded.item

    @property
    def band(self) -> Band:
        limits = band_limits(weapons.range_of(self.attacker, self.wielded))
        return BANDS[bisect_left(limits[:-1], self.yards)]

    @property
    def at_mercy(self) -> bool:
        return self.target.helpless and (not self.ranged or self.band == POINT_BLANK)

    @property
    def into_melee(self) -> list[Fighter]:
        """Whoever a shot might hit by mistake."""
        return [each for each in self.target.engaged() if each is not self.attacker] if self.ranged else []


def openings(attack: Attack) -> list[str]:
    """Each is worth 1 Advantage before the roll."""
    reasons, kinds = ["for charging"] if attack.charge else [], attack.target.kinds
    if "surprised" in kinds:
        reasons.append("as the foe is Surprised")
    if "stunned" in kinds and not attack.ranged:
        reasons.append("as the foe is Stunned")
    return reasons


def advantage_at_the_roll(attack: Attack) -> int:
    cap = advantage.cap_of(attack.attacker, attack.wielded.skill)
    kept = min(cap, max(0, advantage.held(attack.attacker) - attack.costs_advantage))
    return min(cap, kept + len(openings(attack)))


def numbers(fighter: Fighter, foe: Fighter | None = None) -> tuple[int, int]:
    """How many beset them, with `foe` among those, and how many of their own side face the same foes."""
    side, ours = fighter.state.side, 1
    against = {each.id for each in fighter.engaged() if each.state.side != side}
    if foe:
        against.add(foe.id)
    for each in fighter.combatants:
        if not against.isdisjoint(each.state.engaged) and each.state.side == side:
            ours += each is not fighter and not each.down
    return len(against), min(max(ours, len(against)), ours + fighter.ranks["Combat Master"])


def outnumbering(attack: Attack) -> int:
    engaged = attack.target.state.engaged
    if len(engaged) == (attack.attacker.id in engaged):
        return 0
    many, few = numbers(attack.target, attack.attacker)
    return 40 if many >= 3 * few else 20 if many >= 2 * few else 0


def _outreached(attack: Attack) -> bool:
    theirs, mine = weapons.primary(attack.target), attack.wielded.weapon.reach
    if not (mine and theirs and theirs.weapon) or attack.target.hindrance() or attack.parting:
        return False
    return REACHES.index(theirs.weapon.reach) > REACHES.index(mine)


def _in_melee(attack: Attack) -> Iterator[Modifier]:
    target, state = attack.target, attack.target.state
    yield outnumbering(attack) if attack.odds is None else attack.odds, "outnumbering", MODIFIERS
    yield 20 if attack.flank else 0, "from the flank or rear", MODIFIERS
    if attack.parting:
        yield 20, "at a fleeing foe", movement.DISENGAGE
    elif target.stacks("prone"):
        yield 20, "at a Prone foe", conditions.RULE
    elif target.stacks("surprised") and not state.now.alerted:
        yield 20, "at a Surprised foe", SURPRISE
    yield 10 if target.stacks("blinded") else 0, "at a Blinded foe", conditions.RULE
    yield 10 if attack.flank and target.stacks("deafened") else 0, "at a Deafened foe", conditions.RULE
    yield 10 if attack.steps_larger < 0 else 0, "at a larger foe", MODIFIERS
    yield -10 if _outreached(attack) else 0, "shorter reach", MODIFIERS
    yield -10 if target.ranks["Infestation"] else 0, "Infestation", abilities.RULE


def _mark(attack: Attack) -> Iterator[Modifier]:
    """What makes the target of a shot easier or harder to hit by its bulk."""
    size, crowd = BY_SIZE[attack.target.size], 1 + len(attack.group)
    if size > 0 or not attack.attacker.ranks["Sharpshooter"]:
        yield size, f"at a {attack.target.sheet.size} target", MODIFIERS
    yield 60 if crowd >= 13 else 40 if crowd >= 7 else (20 if crowd >= 3 else 0), "at a group", MODIFIERS


def _at_range(attack: Attack) -> Iterator[Modifier]:
    shooter, band = attack.attacker, attack.band
    yield band.modifier, band.name, MODIFIERS
    if shooter.ranks["Sniper"] and band.modifier < 0:
        yield 10 if band.modifier == -10 else 15, "Sniper", abilities.RULE
    yield from _mark(attack)
    yield 40 if attack.target.ranks["Swarm"] else 0, "at a Swarm", abilities.RULE
    yield 20 if attack.aimed else 0, "aimed", "4e.action.full"
    yield -10 if "move" in shooter.state.now.activities else 0, "having moved", MODIFIERS
    yield COVER[attack.cover], f"{attack.cover} cover", MODIFIERS
    yield INTO_MELEE if attack.into_melee else 0, "into a melee", MODIFIERS
    yield 10 if attack.wielded.has("Accurate") else 0, "Accurate", QUALITIES


def _modifiers(attack: Attack) -> Iterator[Modifier]:
    attacker, wielded = attack.attacker, attack.wielded
    yield from _at_range(attack) if attack.ranged else _in_melee(attack)
    long = REACHES.index(wielded.weapon.reach) > REACHES.index("Average")
    for key in attack.circumstances:
        each = CIRCUMSTANCES[key]
        if {"tight": long, "rider": not long}.get(key, True):
            yield each.ranged if attack.ranged else each.melee, each.label, MODIFIERS
    stuns = attack.called == "head" and wielded.has("Pummel") and attacker.ranks["Strike to Stun"]
    if attack.called and not (stuns or (attack.ranged and attacker.ranks["Deadeye Shot"])):
        yield -20, "called shot", MODIFIERS
    yield weapons.off_hand(attacker, attack.item)
    yield attacker.state.now.penalty, "after a fumble", FUMBLES


def to_hit(attack: Attack, points: int) -> Figure:
    """With so many points of Advantage."""
    attacker = attack.attacker
    figure = target_for(attacker, attack.wielded.skill, _modifiers(attack), attack.item.hand)
    return added(advantage.bonus(figure, points), [*named_modifiers(attacker, "to_hit"), attack.modifier])


def worth(attack: Attack, amount: int) -> int:
    """How much of a modifier is left of it, once all are held between +60 and −30."""
    skill, hand = attack.wielded.skill, attack.item.hand
    with_it = target_for(attack.attacker, skill, _modifiers(attack), hand)
    without = target_for(attack.attacker, skill, [*_modifiers(attack), (-amount, "", "")], hand)
    return with_it.value - without.value


def _singulars(text: str) -> set[str]:
    words = (re.sub("men$", "man", re.sub("ves$", "f", word)) for word in re.findall(r"[^\W\d]{3,}", text.lower()))
    return {word.removesuffix("s") for word in words} - {"the", "and"}


@cached_by_sheet
def hates(fighter: Fighter, foe: Fighter) -> bool:
    """A guess from the names, which the GM can correct."""
    hatreds = [each.detail for each in (*fighter.sheet.talents, *fighter.sheet.traits) if each.name == "Hatred"]
    return any(_singulars(hated) & _singulars(f"{foe.sheet.species} {foe.name}") for hated in hatreds)


def feelings(fighter: Fighter, foe: Fighter, *, hated: bool) -> list[Modifier]:
    """SL in any test of combat against that foe."""
    afraid = foe.id in fighter.state.fears and not (hated or fighter.unmoved)
    return [(-afraid, "Fear", PSYCHOLOGY), (int(hated), "Hatred", PSYCHOLOGY)]


def workmanship(wielded: WieldedWeapon) -> list[Modifier]:
    """SL on a failure."""
    return [(wielded.has("Practical"), "Practical", QUALITIES), (-wielded.has("Unreliable"), "Unreliable", QUALITIES)]


_DECLARED = attrgetter(
    "wielded", "called", "flank", "aimed", "hated", "circumstances", "odds", "modifier", "parting", "picked", "cover"
)


@cached_by_stats
def _as_a_target(fighter: Fighter) -> Hashable:
    weapon, kinds = weapons.primary(fighter), fighter.kinds.keys() & {"prone", "surprised", "blinded", "deafened"}
    traits = fighter.ranks["Infestation"], fighter.ranks["Swarm"]
    reach = weapon and weapon.weapon and weapon.weapon.reach
    return str((fighter.sheet.size, fighter.able, fighter.helpless, reach, sorted(kinds), traits))


def _attack_key(attack: Attack, points: int) -> Hashable:
    """All that `attack_test` looks at, besides the attacker's trim."""
    attacker, target, state = attack.attacker, attack.target, attack.attacker.state
    personal = None
    if state.fears or state.feint or attacker.ranks["Hatred"]:
        personal = target, target.id in state.fears and not attacker.unmoved, state.feint and astuple(state.feint)
    unwary = "surprised" in target.kinds and not target.state.now.alerted
    setting: Hashable = (
        outnumbering(attack)
        if not attack.ranged
        else (attack.band, len(attack.group), bool(attack.into_melee), "move" in state.now.activities)
    )
    hampered = state.now.penalty, attacker.distracted
    return _DECLARED(attack), _as_a_target(target), points, setting, unwary, hampered, personal


@cached_by_attack("attacker", _attack_key)
def attack_test(attack: Attack, points: int) -> Test:
    attacker, wielded, feint = attack.attacker, attack.wielded, attack.attacker.state.feint
    hated = hates(attacker, attack.target) if attack.hated is None else attack.hated
    always = [(-wielded.has("Imprecise"), "Imprecise", QUALITIES), *feelings(attacker, attack.target, hated=hated)]
    if feint and feint.target == attack.target.id and not attack.ranged:
        always.append((feint.levels, "Feint", abilities.RULE))
    wider = attacker.settings.wider_ranges
    bulk = sum(max(0, amount) for amount, _, _ in _mark(attack)) if attack.ranged else 0
    return Test(
        "attack",
        attacker,
        "Attack",
        wielded.skill,
        to_hit(attack, points),
        passing=[*always, (wielded.has("Precise"), "Precise", QUALITIES)],
        failing=[*always, *workmanship(wielded)],
        needs_face=True,
        in_combat=True,
        impale=wider and wielded.has("Impale"),
        dangerous=wider and wielded.has("Dangerous"),
        leeway=worth(attack, bulk) if bulk else 0,
        face=attack.picked if attack.at_mercy else 0,
    )
