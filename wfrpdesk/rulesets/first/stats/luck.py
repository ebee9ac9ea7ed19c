"""A d100 that Luck may move."""

from collections.abc import Callable
from functools import partial

from wfrpdesk.core.dice import D6
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import counted, link
from wfrpdesk.core.table import Choice, GameMaster, Option, Outcome, Table, passed_or_failed
from wfrpdesk.rulesets.first.stats.fighter import Fighter

RULE = "1e.fight.grapple"
SHIFT = 10


def roll_under(
    table: Table,
    key: str,
    who: Fighter,
    label: str,
    target: Figure,
    read: Callable[[int, int], Outcome],
    verdict: Callable[[Outcome], object],
) -> Outcome:
    """As the table's own, but that a failure by 10 or less can be made a pass. The odds leave that out."""
    if "lucky" not in who.effects or who.sheet.health.luck == 0:
        return table.roll_under(key, who, label, target, read, verdict)

    rolled = [0, 0]

    def remembering(face: int, needed: int) -> Outcome:
        rolled[:] = face, needed
        return read(face, needed)

    outcomes = [table.roll_under(key, who, label, target, remembering, verdict)]
    face, needed = rolled
    if (moved := max(1, face - SHIFT)) <= needed < face:
        outcomes.append(read(moved, needed))
        table.follow_up(partial(_offer, table, who, outcomes, verdict))
    return outcomes[0]


def passes(table: Table, key: str, who: Fighter, label: str, target: Figure) -> bool:
    return roll_under(table, key, who, label, target, int.__le__, passed_or_failed)


def _offer(table: Table, who: Fighter, outcomes: list[Outcome], verdict: Callable[[Outcome], object]) -> None:
    name, health = who.effects["lucky"][0].name, who.sheet.health
    options = Option("use", f"Use {name}", ("Take {} off the roll, and pass", SHIFT)), Option("keep", "Let it stand")
    prompt = "Is {} lucky?", who
    if table.choose(Choice("luck", name, prompt, options, "use", who.sheet.defence != "ask")) == "use":
        if health.luck is None:
            health.luck = table.throw("luck-today", GameMaster(), f"{name} today", D6)
        health.luck -= 1
        del outcomes[0]
        left = counted(health.luck, "use")
        table.note(name, "{} off the roll: {}. {} left today", link(str(SHIFT), RULE), verdict(outcomes[0]), left)
