"""An attack's exact odds, counted through the rules that play it, a stage at a time."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from wfrpdesk.core.figure import Figure
from wfrpdesk.core.odds import Odds
from wfrpdesk.core.odds_table import outcomes
from wfrpdesk.core.simulation_table import SimulationTable
from wfrpdesk.rulesets.common.encounter.cache import cached_briefly
from wfrpdesk.rulesets.common.model.body import Location
from wfrpdesk.rulesets.fourth.combat import damage, hits, locations
from wfrpdesk.rulesets.fourth.combat.attack import Attack
from wfrpdesk.rulesets.fourth.combat.hits import Hit
from wfrpdesk.rulesets.fourth.stats.skill_tests import Result, Test, judge, results_on, spread, wins_ties


def _levels(attack: Attack, test: Test, defence: Test | None) -> Iterator[tuple[Result, dict[int | None, float]]]:
    """For each face of the attacker's die, the chance of each SL that it hits with. None is no hit."""
    results = results_on(test.scale)
    answers, ties = (spread(defence.scale), wins_ties(test, defence)) if defence else ({}, False)
    for result in [results[test.face]] if test.face else results.values():
        levels: dict[int | None, float] = defaultdict(float)
        if attack.ranged and not (result.passed or attack.at_mercy):
            levels[None] = 1
        elif not answers:
            levels[result.levels] = 1
        else:
            for theirs, ways in answers.items():
                met = judge(result, theirs, ties, attack.ranged)
                levels[damage.levels_of(attack.attacker, met) if met.won else None] += ways / 100
        yield result, levels


class _Blows:
    """What each hit comes to. Those that the rules cannot tell apart are worked out once."""

    def __init__(self, attack: Attack) -> None:
        self._attack, self._left = attack, attack.target.wounds
        self._table = SimulationTable()
        self._fresh: dict[Location, float] = {}
        self._wounds: dict[tuple[object, ...], dict[int, float]] = {}
        self._units_count = not {"Damaging", "Impact"}.isdisjoint(damage.qualities_of(attack))
        hit = damage.critical_of(attack, Result(True, 0))
        self.unwarded = outcomes(lambda table: hits.warded(table, replace(hit))).get(False, 0)

    def wounds(self, result: Result, levels: int, points: Figure) -> dict[int, float]:
        key = result.passed, result.units if self._units_count else 0, result.critical, levels, points.value
        if key not in self._wounds:
            self._wounds[key] = outcomes(
                lambda table: damage.wounds_of(table, self._attack, result, levels, points, None)
            )
        return self._wounds[key]

    def critical(self, hit: Hit, wounds: int) -> bool:
        excess = wounds - self._left
        if excess <= 0 and not hit.critical:
            return False
        return hits.kills_outright(hit, excess) or bool(hits.criticals_of(self._table, hit, excess))

    def places(self, result: Result) -> dict[Location, float]:
        if not locations.rolls_afresh(result):
            return {locations.placed(self._table, self._attack, result): 1}
        self._fresh = self._fresh or outcomes(lambda table: locations.placed(table, self._attack, result))
        return self._fresh


def of_attack(attack: Attack, test: Test, defence: Test | None, *, blocked: bool) -> Odds | None:
    """None if there is no roll to make, or no knowing who would be hit."""
    if attack.group or (attack.at_mercy and not attack.picked):
        return None
    with cached_briefly(attack.attacker, attack.target):
        return _count(attack, test, defence, blocked=blocked)


def _count(attack: Attack, test: Test, defence: Test | None, *, blocked: bool) -> Odds:
    blows, share = _Blows(attack), 1 if test.face else 0.01
    wounds: dict[int, float] = defaultdict(float)
    lands = critical = 0.0
    for result, by_levels in _levels(attack, test, defence):
        hit = damage.critical_of(attack, result)
        for location, there in blows.places(result).items():
            hit.location, points = location, damage.armour_against(attack, result, location, blocked=blocked)
            for levels, chance in by_levels.items():
                if levels is not None:
                    lands += share * there * chance
                harmless = levels is None or attack.push or attack.grab
                losses = {0: 1.0} if levels is None or harmless else blows.wounds(result, levels, points)
                for lost, rolled in losses.items():
                    weight = share * there * chance * rolled
                    wounds[lost] += weight * blows.unwarded
                    wounds[0] += weight * (1 - blows.unwarded)
                    if blows.critical(hit, lost):
                        critical += weight * blows.unwarded
    return Odds(lands, {lost: chance for lost, chance in wounds.items() if chance}, critical, test.target)
