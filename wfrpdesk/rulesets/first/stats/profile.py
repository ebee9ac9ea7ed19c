"""Characteristics as they stand in play, and the tests made on them."""

from wfrpdesk.core.figure import Figure
from wfrpdesk.rulesets.common.encounter.cache import cached_by_stats
from wfrpdesk.rulesets.first.content.conditions import kind_of
from wfrpdesk.rulesets.first.model import skills
from wfrpdesk.rulesets.first.model.character import CHARACTERISTICS, SMALL
from wfrpdesk.rulesets.first.stats import encumbrance
from wfrpdesk.rulesets.first.stats.fighter import Fighter

RULE = "1e.base.profile"
INJURY = "1e.base.critical-effects"
_PERCENTAGES = [stat for stat in CHARACTERISTICS if stat not in SMALL]
HALVED_BY = {
    "stunned": set(CHARACTERISTICS) - {"T", "W"},
    "crippled": set(CHARACTERISTICS) - {"W"},
    "lame": {"M", "I"},
    "slowed": {"M"},
}
LOWERED_BY = {
    "weakened": dict.fromkeys(_PERCENTAGES, 10) | dict.fromkeys(("M", "S", "T", "A"), 1),
    "addled": dict.fromkeys(_PERCENTAGES, 10),
    "frail": {"T": 1},
}
TESTS = {
    **{stat: f"{name} ({stat})" for stat, name in CHARACTERISTICS.items() if stat not in ("M", "W", "A")},
    "risk": "Risk",
    "moving_risk": "Risk of movement, such as climbing",
    "poison": "Poison (T)",
    "disease": "Disease (T)",
}

Halving = tuple[str, str]


@cached_by_stats
def in_play(fighter: Fighter, stat: str, *halvings: Halving) -> Figure:
    """After conditions and load. Every halving, with any that the caller adds, comes before the flat modifiers."""
    own = fighter.sheet.current(stat)
    figure = Figure.of(stat, own, RULE)
    if fighter.conditions:
        for kind, stats in HALVED_BY.items():
            if stat in stats and (condition := fighter.condition(kind)):
                figure = figure.halved(kind_of(condition).label.lower(), kind_of(condition).rule)
    for label, rule in halvings:
        figure = figure.halved(label, rule)
    for condition in fighter.conditions:
        if loss := LOWERED_BY.get(condition.kind, {}).get(stat):
            figure = figure.plus(-loss, kind_of(condition).label.lower(), INJURY)
        elif condition.kind == "one_eyed" and stat == "BS":
            figure = figure.plus(-min(20, max(0, figure.value - 5)), "eye lost", INJURY)
    if stat in ("M", "I"):
        figure = figure.plus(-fighter.load.steps * (1 if stat == "M" else 10), "overloaded", encumbrance.RULE)
    figure = modified(figure, fighter, stat)
    if stat == "M" and fighter.condition("paralysed"):
        return figure.set_to(0, "legs paralysed", INJURY)
    return figure.at_least(min(own, 1) if stat in ("S", "T", "A") else 0)


def modified(figure: Figure, fighter: Fighter, what: str) -> Figure:
    """With the GM's named modifiers."""
    for condition in fighter.conditions:
        if condition.kind == "modifier" and condition.stat == what:
            figure = figure.plus(condition.amount, condition.label)
    return figure


@cached_by_stats
def target_for(fighter: Fighter, test: str) -> Figure:
    """What a d100 must not exceed."""
    if test in ("risk", "moving_risk"):
        steps = fighter.load.steps if test == "moving_risk" else 0
        return Figure.of("Risk", 50, "1e.base.tests").plus(-10 * steps, "overloaded", "1e.encumbrance.risk")
    if test in ("poison", "disease"):
        skill = skills.IMMUNITY_TO_POISON if test == "poison" else skills.IMMUNITY_TO_DISEASE
        return target_for(fighter, "T").plus(10 if fighter.knows(skill) else 0, skill, "1e.base.skills")
    figure = in_play(fighter, test)
    return figure.times(10) if test in ("S", "T") else figure


@cached_by_stats
def attacks(fighter: Fighter) -> int:
    return in_play(fighter, "A").value


def attacks_left(fighter: Fighter) -> int:
    now = fighter.state.now
    left = attacks(fighter) - now.owed - now.spent
    return left if left > 0 else 0
