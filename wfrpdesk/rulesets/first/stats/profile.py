"""Characteristics as they stand in play, and the tests made on them."""

from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.figure import Figure
from wfrpdesk.rulesets.common.encounter.cache import cached_by_stats
from wfrpdesk.rulesets.first.model.character import CHARACTERISTICS
from wfrpdesk.rulesets.first.stats import encumbrance
from wfrpdesk.rulesets.first.stats.fighter import Fighter

RULE = "1e.base.profile"
INJURY = "1e.base.critical-effects"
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
    effects, now = fighter.effects, Situation(fighter, stat=stat)
    figure = effects.apply("halving", Figure.of(stat, own, RULE), now)
    for label, rule in halvings:
        figure = figure.halved(label, rule)
    if stat in ("M", "I"):
        figure = figure.plus(-fighter.load.steps * (1 if stat == "M" else 10), "overloaded", encumbrance.RULE)
    figure = effects.apply("characteristic", figure, now)
    return figure.at_least(min(own, 1) if stat in ("S", "T", "A") else 0)


@cached_by_stats
def target_for(fighter: Fighter, test: str) -> Figure:
    """What a d100 must not exceed."""
    if test in ("risk", "moving_risk"):
        steps = fighter.load.steps if test == "moving_risk" else 0
        figure = Figure.of("Risk", 50, "1e.base.tests").plus(-10 * steps, "overloaded", "1e.encumbrance.risk")
    else:
        figure = in_play(fighter, stat := "T" if test in ("poison", "disease") else test)
        figure = figure.times(10) if stat in ("S", "T") else figure
    return fighter.effects.apply("test", figure, Situation(fighter, test=test))


@cached_by_stats
def attacks(fighter: Fighter) -> int:
    return in_play(fighter, "A").value


def attacks_left(fighter: Fighter) -> int:
    now = fighter.state.now
    left = attacks(fighter) - now.owed - now.spent
    return left if left > 0 else 0
