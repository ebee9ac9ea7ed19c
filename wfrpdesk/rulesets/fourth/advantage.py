"""Advantage, and the cap that the skill in use puts on it."""

from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import link, strong
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.fourth import weapons
from wfrpdesk.rulesets.fourth.fighter import Fighter

RULE = "4e.base.advantage"
CAP = "4e.advantage.cap"


def cap_of(fighter: Fighter, skill: str) -> int:
    return fighter.sheet.skill_level(skill) // 10


def _in_hand(fighter: Fighter) -> list[int]:
    return [item.id for item in fighter.held() if item.wielded and not item.is_shield]


def skill_in_use(fighter: Fighter) -> str:
    """That of a weapon just taken up, however that came about; else the last used to attack or cast."""
    state = fighter.state
    new = next((key for key in _in_hand(fighter) if key not in state.readied), None)
    if new is None and state.skill:
        return state.skill
    return weapons.wield(fighter, fighter.sheet.item(new) or weapons.all_weapons(fighter)[0]).skill


def cap(fighter: Fighter) -> int:
    return cap_of(fighter, skill_in_use(fighter))


def held(fighter: Fighter) -> int:
    return fighter.state.advantage and min(fighter.state.advantage, cap(fighter))


def bonus(figure: Figure, points: int) -> Figure:
    return figure.plus(10 * points, "Advantage", RULE)


def applied(figure: Figure, fighter: Fighter, skill: str) -> Figure:
    """In any test but an attack or a casting, no more counts than that skill's tens, and none is lost."""
    return bonus(figure, min(held(fighter), cap_of(fighter, skill)))


def settle(fighter: Fighter, skill: str = "") -> int:
    """Store the cap, by a new skill if one is given. Says how much Advantage that cost."""
    state, before = fighter.state, fighter.state.advantage
    state.advantage = held(fighter)
    state.skill, state.readied = skill or skill_in_use(fighter), _in_hand(fighter)
    state.advantage = held(fighter)
    return before - state.advantage


def use(table: Table, fighter: Fighter, skill: str = "") -> None:
    if lost := settle(fighter, skill):
        capped = link(f"{fighter.state.skill} allows {cap(fighter)}", CAP)
        table.note("Advantage", "{} loses {}: {}", fighter, lost, capped)


def gain(table: Table, fighter: Fighter, why: str, points: int = 1) -> None:
    if not fighter.company or fighter.down or points <= 0:
        return
    state, most = fighter.state, cap(fighter)
    wanted = held(fighter) + points
    state.advantage, state.now.gained = min(wanted, most), True
    capped = (", the {}", link("cap", CAP)) if wanted > most else ""
    table.note("Advantage", "{} has {}{}, {}", fighter, strong(state.advantage), capped, link(why, RULE))


def lose(table: Table, fighter: Fighter, why: str, points: int | None = None) -> None:
    """All of it, unless told. The Drilled keep some while they fight beside one another."""
    before = held(fighter)
    if not before:
        return
    left = 0 if points is None else max(0, before - points)
    beside = (other for other in fighter.melee_around() if other.state.side == fighter.state.side)
    if fighter.ranks["Drilled"] and any(other.ranks["Drilled"] for other in beside):
        left, why = max(left, min(before, fighter.ranks["Drilled"])), f"{why} but Drilled"
    fighter.state.advantage = left
    table.note("Advantage", "{} has {}, {}", fighter, strong(left or "none"), link(why, RULE))


def spend(fighter: Fighter, points: int) -> None:
    fighter.state.advantage = max(0, held(fighter) - points)


def decide(table: Table, winner: Fighter, loser: Fighter) -> None:
    """After an opposed test."""
    if winner.state.side != loser.state.side:
        gain(table, winner, "for winning")
        lose(table, loser, "having lost")
