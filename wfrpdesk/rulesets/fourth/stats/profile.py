"""Characteristics as they stand in play, and the targets of tests."""

from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import NamedTuple

from wfrpdesk.core.effects.active import Modifier
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.figure import Figure
from wfrpdesk.rulesets.common.encounter.cache import cached_by_stats
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.body import LEGS
from wfrpdesk.rulesets.common.model.trappings import Hand
from wfrpdesk.rulesets.fourth.content.conditions import INJURY
from wfrpdesk.rulesets.fourth.model import abilities
from wfrpdesk.rulesets.fourth.model.character import RULE, Character
from wfrpdesk.rulesets.fourth.model.skills import skill_kind
from wfrpdesk.rulesets.fourth.stats import encumbrance
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter

TESTS = "4e.base.tests"
MODIFIERS = "4e.base.modifiers"
DIFFICULTIES = {
    60: "Very Easy",
    40: "Easy",
    20: "Average",
    0: "Challenging",
    -10: "Difficult",
    -20: "Hard",
    -30: "Very Hard",
}
BEST, WORST = 60, -30
BY_EAR, AGAINST_INFECTION = "Perception, by ear", "Endurance, against infection"
# The kinds of test that an effect can tell apart. A skill's are in its entry.
USES = ("fighting", "footwork", "handiwork", "sight", "speech", "hearing", "infection")
_USES = {
    "WS": ["fighting", "sight"],
    "BS": ["fighting", "sight"],
    "S": ["handiwork"],
    "Ag": ["footwork"],
    "Dex": ["handiwork"],
    BY_EAR: ["hearing"],
    AGAINST_INFECTION: ["infection"],
}
AMOUNT = itemgetter(0)


class SkillUse(NamedTuple):
    """A test, as effects see it."""

    root: str
    speciality: str
    stat: str
    uses: frozenset[str]
    parts: frozenset[str]


def added(figure: Figure, modifiers: Iterable[Modifier]) -> Figure:
    for amount, label, rule in modifiers:
        if amount:
            figure = figure.plus(amount, label, rule)
    return figure


def difficulty(amount: int) -> Modifier:
    return amount, DIFFICULTIES.get(amount, "difficulty"), TESTS


def standing(sheet: Character, stat: str) -> Figure:
    """Before load and injuries."""
    figure = Figure.of("Initial", sheet.initial[stat], RULE).plus(sheet.advances[stat], "advances")
    return added(figure, ((amount, name, abilities.RULE) for amount, name in sheet.additions(stat))).at_least(0)


@cached_by_stats
def _changes(fighter: Fighter, stat: str) -> list[Modifier]:
    changes = fighter.effects.terms("characteristic", Situation(fighter, stat=stat))
    if stat == "Ag":
        changes.append((-10 * min(2, fighter.load.tier), "overloaded", encumbrance.RULE))
    return changes


@cached_by_stats
def in_play(fighter: Fighter, stat: str) -> Figure:
    """After load and injuries. Conditions fall on the tests."""
    figure = Figure.of(stat, fighter.levels[stat], RULE)
    if stat != "M":
        return added(figure, _changes(fighter, stat)).at_least(0)
    tier = fighter.load.tier
    if tier == encumbrance.LAST_TIER:
        return figure.set_to(0, "overloaded", encumbrance.RULE)
    figure = figure.plus(-min(tier, max(0, figure.value - (4 - tier))), "overloaded", encumbrance.RULE)
    figure, effects = added(figure, _changes(fighter, "M")).at_least(0), fighter.effects
    if "lame" in effects or "half_move" in effects:
        figure = figure.halved("injury", INJURY)
    return effects.apply("move", figure, Situation(fighter)).at_least(0)


def use_of(fighter: Fighter, test: str, hand: Hand = "") -> SkillUse:
    root = test if test == BY_EAR else test.partition(", ")[0].partition(" (")[0]
    uses = frozenset(_USES.get(test) or (kind.uses if (kind := skill_kind(root)) else ()))
    hands: tuple[Hand, ...] = ("main", "off") if hand == "both" or "handiwork" in uses else (hand or "main",)
    parts: list[str] = [gear.arm_of(fighter.sheet, each) for each in hands] if uses & {"fighting", "handiwork"} else []
    if "footwork" in uses:
        parts += LEGS
    if root == "S" or uses & {"fighting", "footwork"}:
        parts.append("body")
    speciality, stat = test.partition(" (")[2].removesuffix(")"), fighter.sheet.stat_of(test.partition(", ")[0])
    return SkillUse(root, speciality, stat, uses, frozenset(parts))


def _armour_penalties(fighter: Fighter, skill: str) -> Iterator[Modifier]:
    """Each piece has its own. Mail and plate each cost 10 Stealth, however much of them is worn."""
    worst: dict[str, int] = {}
    for item in fighter.sheet.items:
        if item.armour and item.place == "worn" and not item.broken:
            own = item.armour.penalties.get(skill, 0)
            noise = -10 if skill == "Stealth" and item.armour.metal else 0
            factor = item.active.in_use.apply("penalty_factor", Figure.of("", 1), Situation(None)).value
            own, noise, relief = factor * own, factor * noise, item.rating("penalty_relief")
            # First from the piece's own, as the noise may be shared with another piece.
            first = min(relief, max(0, -own))
            own, noise = own + first, noise + relief - first
            for label, amount in ((item.name, own), (item.armour.material, noise)):
                worst[label] = min(worst.get(label, 0), amount)
    return ((amount, label, "4e.base.armour") for label, amount in worst.items())


def target_for(fighter: Fighter, test: str, modifiers: Iterable[Modifier] = (), hand: Hand = "") -> Figure:
    """A skill or characteristic with all that bears on it, held between +60 and −30. Advantage comes after."""
    if fighter.state.engaged and (fighter.auras is None or "engaged_tests" in fighter.auras):
        modifiers = [*modifiers, *from_foes(fighter)]
    return _target(fighter, test, tuple(filter(AMOUNT, modifiers)), hand)


def from_foes(fighter: Fighter) -> tuple[Modifier, ...]:
    """To their tests. The same from two foes counts once."""
    return tuple(dict.fromkeys(fighter.from_those_engaged("engaged_tests")))


@cached_by_stats
def _target(fighter: Fighter, test: str, modifiers: tuple[Modifier, ...], hand: Hand) -> Figure:
    sheet, skill = fighter.sheet, test.partition(", ")[0] if test in (BY_EAR, AGAINST_INFECTION) else test
    use, effects = use_of(fighter, test, hand), fighter.effects
    now = Situation(fighter, test=use)
    base = added(Figure.of(skill, fighter.levels[skill], TESTS), _changes(fighter, sheet.stat_of(skill)))
    # Stacks of one condition add up. Of different conditions, only the worst counts.
    worst = [] if "ignores_conditions" in effects else sorted(effects.terms("condition_penalty", now))[:1]
    figure = added(base, [*modifiers, *worst, *effects.terms("test", now)])
    if "lame" in effects and "footwork" in use.uses:
        figure = figure.plus(-20, "lame", INJURY)
    if use.root in ("Perception", "Stealth", BY_EAR):
        figure = added(figure, _armour_penalties(fighter, skill.partition(" (")[0]))
    net = figure.value - base.value
    figure = figure.plus(min(0, BEST - net), "as +60 is the most", MODIFIERS)
    figure = figure.plus(max(0, WORST - net), "as −30 is the worst", MODIFIERS)
    return effects.apply("test_past_limit", figure, now)
