"""A forecast or some odds, in words and as JSON."""

from typing import Any

from wfrpdesk.core.forecasting import DEAD, DOWN, FATED, INJURED
from wfrpdesk.core.odds import Odds, percent
from wfrpdesk.core.phrase import phrase, plain
from wfrpdesk.forecast.setup import Setup
from wfrpdesk.forecast.tally import Estimate, Tally

_KEYS = {DOWN: "down", DEAD: "death", INJURED: "critical", FATED: "fate"}


def with_margin(estimate: Estimate) -> str:
    return f"{estimate.value:.1%} ± {100 * estimate.margin:.1f}"


def odds_text(odds: Odds) -> str:
    return plain(phrase(*odds.words))


def odds_json(odds: Odds) -> dict[str, Any]:
    wounds = {str(wounds): chance for wounds, chance in sorted(odds.wounds.items()) if chance > 0}
    return {"mean_wounds": odds.mean_wounds, "critical": odds.critical, "lands": odds.lands, "wounds": wounds}


def columns(setup: Setup) -> dict[int, str]:
    """What can befall someone in these rules, by flag."""
    names = {DOWN: "Down", INJURED: setup.forecasting.injury, FATED: "Fate", DEAD: "Dies"}
    return {flag: name for flag, name in names.items() if flag & setup.forecasting.befalls}


def _how_often(chance: float) -> str:
    if chance == 0:
        return "in none of these fights"
    if chance > 0.95:
        return "every time" if chance == 1 else "almost every time"
    if chance >= 0.25:
        return f"about {round(10 * chance)} times in 10" if chance < 0.94 else "about 19 times in 20"
    times = 1 / chance
    return f"about 1 time in {int(round(times, 0 if times < 20 else -1)):,}"


def _risks(setup: Setup, tally: Tally) -> str:
    if not setup.forecasting.befalls & DEAD:
        injury = tally.any_injury.value
        return f"someone is injured {_how_often(injury)}" if injury else "nobody is injured"
    death, fate = tally.any_death.value, tally.any_fate.value
    dying = f"one of them dies {_how_often(death)}" if death else "none of them dies"
    return dying + (f"{', and' if death else ', but'} Fate is spent {_how_often(fate)}" if fate else "")


def sentence(setup: Setup, tally: Tally) -> str:
    return f"The party wins {_how_often(tally.won_by('party').value)}; {_risks(setup, tally)}."


def at_risk(setup: Setup) -> dict[int, Any]:
    """Those to whom anything can happen, by their place in the scene."""
    everyone = setup.forecasting.befalls & DOWN
    return {
        place: each for place, each in enumerate(setup.scenes()().fighters) if everyone or each.state.side == "party"
    }


def as_json(setup: Setup, tally: Tally, seed: int) -> dict[str, Any]:
    estimates = {
        "party_wins": tally.won_by("party"),
        "draws": tally.won_by("draw"),
        "any_death": tally.any_death,
        "mean_rounds": tally.rounds,
    }
    characters = [
        {"name": each.name, "side": each.state.side}
        | {key: tally.befell(place, flag).value for flag, key in _KEYS.items()}
        for place, each in at_risk(setup).items()
    ]
    return {
        "fights": tally.fights,
        "seed": seed,
        "attacks": tally.attacks,
        **{key: each.value for key, each in estimates.items()},
        "margins": {key: each.margin for key, each in estimates.items()},
        "characters": characters,
    }


def as_text(setup: Setup, tally: Tally, seed: int) -> str:
    fighters, titles = at_risk(setup), columns(setup)
    width = max(len(each.name) for each in fighters.values())
    lines = [
        sentence(setup, tally),
        f"{tally.fights:,} fights, seed {seed}. Wins {with_margin(tally.won_by('party'))}; draws "
        f"{with_margin(tally.won_by('draw'))}; {tally.rounds.value:.1f} rounds on average.",
        "",
        " " * width + "".join(f"{title:>10}" for title in titles.values()),
    ]
    for place, each in fighters.items():
        lines.append(
            each.name.ljust(width) + "".join(f"{percent(tally.befell(place, flag).value):>10}" for flag in titles)
        )
    return "\n".join(lines)
