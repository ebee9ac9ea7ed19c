"""A campaign's options. Each title and description is shown on the rules page."""

from typing import Literal

from wfrpdesk.core.documents import Document
from wfrpdesk.rulesets.common.model.settings import setting


class Settings(Document):
    no_dice: Literal["lower", "one"] = setting(
        "lower",
        "With no dice",
        "What is rolled when penalties leave 0 dice or fewer. Both are our guesses.",
        "kh.roll.pool",
        {"lower": "Two, keep the lower", "one": "Always one"},
    )
    luck: Literal["spent", "rank"] = setting(
        "spent",
        "Rolling LUCK",
        "One die and another for each point spent, or as many dice as the LUCK held. Both are our guesses.",
        "kh.fight.any-skill",
        {"spent": "1 + points spent", "rank": "LUCK is the rank"},
    )
    third_wound: Literal["three", "multiples"] = setting(
        "three",
        "Wounds injure",
        "When a Wound also brings a Terrible Injury.",
        "kh.wound.third",
        {"three": "On reaching 3", "multiples": "At 3, 6, 9…"},
    )
    maimed_again: Literal["sixth", "each"] = setting(
        "sixth",
        "Maimed again",
        "Which Terrible Injuries after the sixth maim once more.",
        "kh.maimed",
        {"sixth": "At 12, 18…", "each": "At 7, 8, 9…"},
    )
    injuries: Literal["table", "typed"] = setting(
        "table",
        "Injuries are",
        "Rolled on your own table if you have entered one, and otherwise on our stand-in; or typed in from your book.",
        "kh.injury",
        {"table": "Rolled on a table", "typed": "Typed in"},
    )
