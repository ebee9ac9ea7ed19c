"""Insanity Points, and the disorders that they bring."""

from wfrpdesk.core.documents import MOST
from wfrpdesk.core.phrase import counted, link
from wfrpdesk.core.table import Entry, Table
from wfrpdesk.rulesets.first.health.injuries import inflict
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.stats import luck
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import target_for

RULE = "1e.psychology.insanity"
BREAKING_POINT = 6


def keeps_count(who: Fighter) -> bool:
    """Whether the rules give them points by themselves."""
    return who.sheet.party and not (who.dead or who.sheet.undead)


def gain(table: Table, who: Fighter, points: int) -> None:
    sheet = who.sheet
    if points <= 0:
        return
    sheet.insanity = min(MOST, sheet.insanity + points)
    table.note("Insanity", "{} gains {}, and has {}", who, link(counted(points, "point"), RULE), sheet.insanity)
    if sheet.insanity >= BREAKING_POINT and not luck.passes(table, "sanity", who, "Sanity", target_for(who, "Cl")):
        sheet.insanity -= BREAKING_POINT
        prompt = "{} trades {} points for a disorder. What is it?", who, BREAKING_POINT
        inflict(table, who, Condition("disorder", label=table.enter(Entry("disorder", "Disorder", prompt, "Unnamed"))))
