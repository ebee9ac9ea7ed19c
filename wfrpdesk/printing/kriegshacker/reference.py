"""Kriegshacker in brief, as one campaign plays it."""

from collections.abc import Sequence

from wfrpdesk.core.library import Library
from wfrpdesk.core.random_table import RandomTable
from wfrpdesk.printing.quick_reference import Topic, tables_in
from wfrpdesk.rulesets.kriegshacker.combat import pool
from wfrpdesk.rulesets.kriegshacker.health import harm
from wfrpdesk.rulesets.kriegshacker.model.settings import Settings
from wfrpdesk.rulesets.kriegshacker.ruleset import RULE_SET


def topics(settings: Settings, library: Library, own: Sequence[RandomTable]) -> list[Topic]:
    luck = (
        "One die, and another for each point spent." if settings.luck == "spent" else "As many dice as the LUCK held."
    )
    rolling = {
        "Who": "Only players. They roll to resist whatever is done to them.",
        "Dice": "A d6 for each rank, less one for each Wound, each Maiming and each step of difficulty. Read the "
        "highest.",
        "Result": "6 succeeds, 4–5 succeeds with a complication, and 1–3 fails.",
        "No dice left": f"Roll {pool.handful(0, settings)}.",
        "LUCK": f"For when no skill fits. {luck}",
    }
    fighting = {
        "Any skill": "Whatever makes sense, running and hiding too. Everyone in it rolls.",
        "Won": "By anyone's 4 or more. With none it is unsettled, and you say whether it goes on.",
        "The price": "Each player's own 4–5 is a Wound. Their 1–3 is a Terrible Injury and a Wound.",
        "Harder or easier": "Take a die or more from everyone, or give one for a real edge.",
    }
    third = "The third" if settings.third_wound == "three" else "Every third"
    again = "Every sixth after that" if settings.maimed_again == "sixth" else "Each one after that"
    hurt = {
        "Wounds": f"In pencil. {third} brings a Terrible Injury too. A rest of a day or more heals one.",
        "Terrible Injuries": "In ink. They never heal, though sorcery can hide one.",
        "Maimed": f"At {harm.INJURIES_TO_MAIM} Injuries: −1d for good. {again} maims again.",
    }
    odds = tables_in(RULE_SET.reference(library))[pool.RULE][0]
    marked = (
        [each for each in own if each.use == harm.USE and not each.faults()] if settings.injuries == "table" else []
    )
    tables = [each for each in marked if each.id != harm.stand_in().id] or marked
    return [
        Topic("Rolling", rolling),
        Topic("Fights", fighting),
        Topic("Harm", hurt),
        Topic("The odds", rows=[[cell.partition(" (")[0] for cell in row] for row in odds]),
        *(
            Topic(each.name, rows=[[each.dice, ""], *([row.numbers, row.text] for row in each.results)])
            for each in tables
        ),
    ]
