"""When a blow is a critical, and what the chart does with it."""

from functools import cache, partial

from wfrpdesk.core.dice import D100
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import Words, harm, link, percentile, strong
from wfrpdesk.core.random_table import row_number
from wfrpdesk.core.table import Choice, Option, Roll, Table
from wfrpdesk.rulesets.common.model.body import LOCATIONS, Location
from wfrpdesk.rulesets.first.health import insanity
from wfrpdesk.rulesets.first.health.injuries import inflict, take_effect
from wfrpdesk.rulesets.first.health.wounds import die
from wfrpdesk.rulesets.first.model.character import Character, Condition
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import INJURY

RULE = "1e.critical.threshold"
LAST_COLUMN = 6


def threshold(sheet: Character) -> Figure:
    """The most damage that is no critical. The Wounds left play no part."""
    return _threshold(sheet.current("W"))


@cache
def _threshold(wounds: int) -> Figure:
    return Figure.of("W", wounds).halved("rounding up", RULE)


def column_for(sheet: Character, wounds: int) -> int:
    over = wounds - _threshold(sheet.current("W")).value
    return min(LAST_COLUMN, over) if over > 0 else 0


def critical(
    table: Table, victim: Fighter, attacker: Fighter, wounds: int, location: Location, moves: tuple[Location, ...]
) -> str:
    """Says what the injury was, if there was one."""
    sheet, injury = victim.sheet, ""
    column = column_for(sheet, wounds)
    if not column:
        return ""
    victim.criticals_taken += 1
    table.note("Critical", "{}", partial(_why_critical, sheet, wounds, column))
    if "sudden_death" in victim.effects or (victim.settings.sudden_death and sheet.minor and not sheet.party):
        _sudden_death(table, victim, attacker, column)
    else:
        injury = _chart(table, victim, attacker, column, _moved(table, attacker, location, moves))
    if not (victim.dead or sheet.undead or "severe" in victim.kinds):
        inflict(table, victim, Condition("severe"))
    if insanity.keeps_count(victim):
        insanity.gain(table, victim, 1)
    return injury


def _why_critical(sheet: Character, wounds: int, column: int) -> Words:
    most, full, result = threshold(sheet).value, sheet.current("W"), harm(f"critical +{column}", RULE)
    return "{} is {} over {}, half of {} Wounds: {}", wounds, wounds - most, most, full, result


def _moved(table: Table, attacker: Fighter, location: Location, moves: tuple[Location, ...]) -> Location:
    if not (moves and "moves_criticals" in attacker.effects):
        return location
    skill = attacker.effects["moves_criticals"][0]
    options = tuple(Option(each, LOCATIONS[each].capitalize()) for each in (location, *moves))
    prompt = ("{} strikes to injure. Where does the critical fall?", attacker)
    key = table.choose(Choice("injure", skill.label, prompt, options, location, attacker.sheet.defence != "ask"))
    chosen = next(each for each in (location, *moves) if each == key)
    if chosen != location:
        table.note("Location", "{} moves it to the {}", link(skill.label, skill.rule), strong(LOCATIONS[chosen]))
    return chosen


def _sudden_death(table: Table, victim: Fighter, attacker: Fighter, column: int) -> None:
    fatal = victim.tables.sudden_death[column - 1]
    hint = ("{} kills on {} or more", link("Sudden Death", INJURY), fatal)
    if table.roll(
        Roll("sudden-death", attacker, "Sudden Death", D100, hint),
        lambda face: face >= fatal,
        lambda face, kills: ("{}. Rolled {}: {}", hint, percentile(face), harm("fatal") if kills else "no effect"),
    ):
        die(table, victim)


def _chart(table: Table, victim: Fighter, attacker: Fighter, column: int, location: Location) -> str:
    chart, injuries = victim.tables.chart, victim.tables.injuries[location.rpartition("_")[2]]

    def read(face: int) -> int:
        return chart[row_number(chart, face)].injuries[column - 1]

    def tell(face: int, entry: int) -> tuple[object, ...]:
        where = link(f"{LOCATIONS[location]} {abs(entry)}", INJURY)
        return "Rolled {}: {}. {}", percentile(face), where, injuries[abs(entry) - 1].text

    hint = ("Column +{}, on the {}", column, LOCATIONS[location])
    entry = table.roll(Roll("critical", attacker, "Critical chart", D100, hint), read, tell)
    take_effect(table, victim, injuries[abs(entry) - 1].effects, location)
    if entry < 0 and not (victim.down or victim.sheet.undead or "never_flees" in victim.effects):
        inflict(table, victim, Condition("must_flee", until="fight"))
    return injuries[abs(entry) - 1].text
