"""Characteristics that are lost a step at a time, and come back with rest."""

from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.first.model.character import CHARACTERISTICS, SMALL, Condition
from wfrpdesk.rulesets.first.stats.fighter import Fighter

DAYS_A_STEP = 2


def _step(stat: str) -> int:
    return 1 if stat in SMALL else 10


def _record(victim: Fighter, wasted: Condition, losses: dict[str, int]) -> None:
    wasted.losses = {stat: losses[stat] for stat in CHARACTERISTICS if losses.get(stat, 0) > 0}
    wasted.label = ", ".join(f"{stat} −{loss}" for stat, loss in wasted.losses.items())
    victim.end(wasted)
    if wasted.losses:
        victim.suffer(wasted)


def left_of(victim: Fighter, stat: str) -> int:
    wasted = victim.condition("wasted")
    return victim.sheet.current(stat) - (wasted.losses.get(stat, 0) if wasted else 0)


def lose(victim: Fighter, stats: list[str]) -> None:
    """A step of each."""
    wasted = victim.condition("wasted") or Condition("wasted")
    more = {stat: min(victim.sheet.current(stat), wasted.losses.get(stat, 0) + _step(stat)) for stat in stats}
    _record(victim, wasted, wasted.losses | more)


def rest_a_day(table: Table, victim: Fighter) -> None:
    if wasted := victim.condition("wasted"):
        wasted.amount = (wasted.amount + 1) % DAYS_A_STEP
        if not wasted.amount:
            _record(victim, wasted, {stat: loss - _step(stat) for stat, loss in wasted.losses.items()})
            table.note("Recovers", "{}", f"Now {wasted.label}" if wasted.losses else "All that was lost is back")
