"""Characteristics as they stand in play, and the targets of tests."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from wfrpdesk.core.figure import Figure
from wfrpdesk.rulesets.common.encounter.cache import cached_by_stats
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.body import ARMS, LEGS
from wfrpdesk.rulesets.common.model.trappings import Hand
from wfrpdesk.rulesets.fourth.content import conditions
from wfrpdesk.rulesets.fourth.content.conditions import INJURY, kind_of
from wfrpdesk.rulesets.fourth.model import abilities
from wfrpdesk.rulesets.fourth.model.character import RULE, Character, Condition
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
_FIGHTING = {"Melee", "Ranged", "WS", "BS"}
_FOOTWORK = {"Ag", "Athletics", "Climb", "Dodge", "Perform", "Ride", "Stealth", "Swim"}
_HANDIWORK = {"Art", "Climb", "Dex", "Pick Lock", "Play", "Row", "S", "Set Trap", "Sleight of Hand", "Swim", "Trade"}
_SIGHT = {*_FIGHTING, "Dodge", "Navigation", "Perception", "Track"}
_SPEECH = {"Language", "Pray"}
# An amount, its label and its rule.
Modifier = tuple[int, str, str]
AMOUNT = itemgetter(0)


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
def named_modifiers(fighter: Fighter, what: str) -> list[Modifier]:
    """The GM's, and an injury's."""
    return [
        (each.amount, each.label or "injury", INJURY if each.wound else "")
        for each in fighter.felt()
        if each.kind == "modifier" and each.stat == what
    ]


def _lame(condition: Condition) -> bool:
    return condition.part in LEGS and (condition.kind in ("useless", "fracture") or condition.label in ("foot", "leg"))


@cached_by_stats
def _changes(fighter: Fighter, stat: str) -> list[Modifier]:
    changes = [*named_modifiers(fighter, stat)]
    if stat == "Ag":
        changes.append((-10 * min(2, fighter.load.tier), "overloaded", encumbrance.RULE))
    for each in fighter.felt():
        if each.kind == "fracture" and each.part == "body" and stat in ("S", "Ag"):
            changes.append((-30, "broken bone", INJURY))
        elif each.kind == "lost" and each.label in ("toe", "toes") and stat in ("WS", "Ag"):
            changes.append((-each.stacks, f"lost {each.label}", INJURY))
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
    figure = added(figure, named_modifiers(fighter, "M")).at_least(0)
    if any(
        _lame(each) or each.kind == "slowed" or (each.kind, each.part) == ("fracture", "body")
        for each in fighter.felt()
    ):
        figure = figure.halved("injury", INJURY)
    return figure.halved("Stunned", conditions.RULE) if fighter.stacks("stunned") else figure


@cached_by_stats
def _worst_condition(fighter: Fighter, test: str, root: str) -> Modifier:
    """Stacks of one condition add up. Of different conditions, only the worst counts."""
    moving = root in _FIGHTING or root in _FOOTWORK
    each_stack = {
        "fatigued": 10,
        "poisoned": 10,
        "stunned": 10,
        "blinded": 10 if root in _SIGHT else 0,
        "broken": 10 if root not in ("Athletics", "Stealth") else 0,
        "deafened": 10 if test == BY_EAR else 0,
        "entangled": 10 if moving else 0,
        "prone": 20 if moving else 0,
    }
    kinds = fighter.kinds
    penalties = [(-amount * kinds.get(kind, 0), kind) for kind, amount in each_stack.items()]
    penalties.append((-10 if test == AGAINST_INFECTION and bool(fighter.stacks("bleeding")) else 0, "bleeding"))
    amount, kind = min(penalties)
    return amount, conditions.KINDS[kind].label, conditions.RULE


def _injuries(fighter: Fighter, test: str, root: str, hand: Hand) -> Iterator[Modifier]:
    hands: tuple[Hand, ...] = ("main", "off") if hand == "both" or root in _HANDIWORK else (hand or "main",)
    arms = [gear.arm_of(fighter.sheet, each) for each in hands] if root in _FIGHTING | _HANDIWORK else []
    used = {*arms, *(LEGS if root in _FOOTWORK else ()), *(["body"] if root in {"S", *_FIGHTING, *_FOOTWORK} else [])}
    if root in _FOOTWORK and any(map(_lame, fighter.felt())):
        yield -20, "lame", INJURY
    for each in fighter.felt():
        label = kind_of(each).label.lower()
        if each.kind == "torn" and each.part in used:
            yield each.amount, label, INJURY
        elif each.kind == "lost" and each.label == "finger" and each.part in ARMS and each.part in used:
            yield -5 * each.stacks, "lost finger", INJURY
        elif each.kind == "fracture" and each.part == "head" and root in _SPEECH:
            yield -30, label, INJURY
        elif each.kind == "hard_of_hearing" and test == BY_EAR:
            yield each.amount, label, INJURY


def _armour_penalties(fighter: Fighter, skill: str) -> Iterator[Modifier]:
    """Each piece has its own. Mail and plate each cost 10 Stealth, however much of them is worn."""
    worst: dict[str, int] = {}
    for item in fighter.sheet.items:
        if item.armour and item.place == "worn" and not item.broken:
            own = item.armour.penalties.get(skill, 0)
            noise = -10 if skill == "Stealth" and item.armour.metal else 0
            if "Unreliable" in item.qualities:
                own, noise = 2 * own, 2 * noise
            if "Practical" in item.qualities:
                # 10 in all, and first from the piece's own, as the noise may be shared with another piece.
                relief = min(10, max(0, -own))
                own, noise = own + relief, noise + 10 - relief
            for label, amount in ((item.name, own), (item.armour.material, noise)):
                worst[label] = min(worst.get(label, 0), amount)
    return ((amount, label, "4e.base.armour") for label, amount in worst.items())


def target_for(fighter: Fighter, test: str, modifiers: Iterable[Modifier] = (), hand: Hand = "") -> Figure:
    """A skill or characteristic with all that bears on it, held between +60 and −30. Advantage comes after."""
    return _target(fighter, test, tuple(filter(AMOUNT, modifiers)), hand, fighter.distracted)


@cached_by_stats
def _target(fighter: Fighter, test: str, modifiers: tuple[Modifier, ...], hand: Hand, distracted: bool) -> Figure:
    sheet, skill = fighter.sheet, test.partition(", ")[0] if test in (BY_EAR, AGAINST_INFECTION) else test
    root = test if test == BY_EAR else skill.partition(" (")[0]
    base = added(Figure.of(skill, fighter.levels[skill], TESTS), _changes(fighter, sheet.stat_of(skill)))
    figure = added(base, modifiers)
    if fighter.kinds:
        figure = added(figure, [_worst_condition(fighter, test, root), *_injuries(fighter, test, root, hand)])
    if root in ("Perception", "Stealth", BY_EAR):
        figure = added(figure, _armour_penalties(fighter, skill.partition(" (")[0]))
    figure = figure.plus(-20 if distracted else 0, "Distracting", abilities.RULE)
    net = figure.value - base.value
    figure = figure.plus(min(0, BEST - net), "as +60 is the most", MODIFIERS)
    figure = figure.plus(max(0, WORST - net), "as −30 is the worst", MODIFIERS)
    return added(figure, named_modifiers(fighter, "tests"))
