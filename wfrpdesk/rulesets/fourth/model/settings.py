"""A campaign's options. Each title and description is shown on the rules page."""

from typing import Literal

from wfrpdesk.core.documents import Document
from wfrpdesk.rulesets.common.model.settings import setting


class Settings(Document):
    off_hand_penalty: bool = setting(
        False,
        "Off-hand penalty when opposing",
        "The published −20 for parrying with the other hand, on top of the ladder. Off: only the ladder applies.",
        "4e.oppose.ladder",
    )
    damage_levels: Literal["net", "own"] = setting(
        "own",
        "SL in damage",
        "Which SL an opposed hit adds: what the attacker rolled, or the gap between the two rolls as published.",
        "4e.damage.formula",
        {"own": "The attacker's own", "net": "Net of both rolls"},
    )
    wider_ranges: bool = setting(
        False,
        "Impale and Dangerous widen the ranges",
        "Impale makes a success ending in 0 a critical, and Dangerous makes a failure showing a 9 a fumble. "
        "Off: only 01–03 and 98–00 count.",
        "4e.critical.range",
    )
    helm_sacrifice: Literal["anywhere", "head"] = setting(
        "anywhere",
        "Sacrificing a helm",
        "Which Critical Wounds a worn helm can be given up to cancel. A shield in hand serves against any.",
        "4e.critical.sacrifice",
        {"anywhere": "Against any critical", "head": "Only when the head is struck"},
    )
    shield_points: Literal["always", "opposing"] = setting(
        "always",
        "A shield's AP",
        "When a shield in hand protects the parts that it covers.",
        "4e.shield.coverage",
        {"always": "Always", "opposing": "Only when it opposed"},
    )
    deathblow: bool = setting(
        False,
        "Deathblow for everyone",
        "The optional published rule: a killing blow earns another at a new foe. Off: only larger attackers have it.",
        "4e.base.modifiers",
    )
