"""Hours that pass with no fighting, and the Magic Points that come back."""

from wfrpdesk.core.dice import MOST_DICE, Dice
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import counted, link, listed
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.content.conditions import name_of
from wfrpdesk.rulesets.first.content.spells import CASTING
from wfrpdesk.rulesets.first.downtime.recovery import may_yet_die
from wfrpdesk.rulesets.first.health.injuries import end_condition
from wfrpdesk.rulesets.first.model.encounter import ROUNDS_IN_A_TURN
from wfrpdesk.rulesets.first.stats.fighter import Fighter


def check_safe(fight: Fight) -> None:
    if urgent := next((each for each in fight.in_its_time() if may_yet_die(each) and each.sheet.party), None):
        raise Refusal(f"{urgent.name} may not last that long. Give medical attention, or pass the time round by round.")


def run_down(table: Table, fight: Fight, rounds: int) -> None:
    """Every timer but a death clock. Nothing that happens each round is rolled."""
    for fighter in fight.in_its_time():
        timed = [each for each in fighter.conditions if each.rounds and each.kind != "dying"]
        for condition in timed:
            condition.rounds = max(0, condition.rounds - rounds)
        if over := [each for each in timed if not each.rounds]:
            table.note("Ends", "{}: {}", fighter, listed(map(name_of, over)))
        for condition in over:
            end_condition(table, fighter, condition)


def meditate(table: Table, fight: Fight, caster: Fighter, points: int) -> None:
    handfuls = [min(MOST_DICE, points - done) for done in range(0, points, MOST_DICE)]
    turns = sum(table.throw("trance", caster, "Turns in a trance", Dice(number, 6)) for number in handfuls)
    caster.sheet.magic_points += points
    run_down(table, fight, turns * ROUNDS_IN_A_TURN)
    sheet, minutes = caster.sheet, counted(turns, "minute")
    table.sum_up(
        "{} {} for {}, and has {} of {} MP",
        caster,
        link("meditates", CASTING),
        minutes,
        sheet.magic_points,
        sheet.most_magic_points,
    )
