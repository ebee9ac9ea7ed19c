"""The figures of a spell or a prayer, and the course of a disease."""

from typing import Literal

from pydantic import ConfigDict

from wfrpdesk.core.documents import Count, Document
from wfrpdesk.core.effects.model import Amount, Text

PETTY, ARCANE, BLESSING = "Petty", "Arcane", "Blessing"
Aim = Literal["self", "one", "area", "around", "place", "thing"]
AIMS: dict[Aim, str] = {
    "one": "Someone",
    "self": "The caster",
    "area": "An area",
    "around": "An area round the caster",
    "place": "A place that the caster goes to",
    "thing": "A thing, or nothing",
}
Whom = Literal["foes", "allies", "all"]
WHOM: dict[Whom, str] = {"foes": "Foes", "allies": "Allies", "all": "Anyone"}
Unit = Literal["", "rounds", "minutes", "hours", "days", "ended"]
UNITS: dict[Unit, str] = {
    "": "An instant",
    "rounds": "Rounds",
    "minutes": "Minutes",
    "hours": "Hours",
    "days": "Days",
    "ended": "Until it is ended",
}
Piercing = Literal["", "soft", "metal", "all"]
PIERCING: dict[Piercing, str] = {"": "No armour", "soft": "Leather and hide", "metal": "Metal", "all": "All armour"}


class Magic(Document):
    """Its amounts go by the caster."""

    model_config = ConfigDict(frozen=True)

    # Or the god of a miracle.
    lore: Text = ARCANE
    cn: Count = 0
    aim: Aim = "one"
    whom: Whom = "foes"
    # With no range, the GM judges it.
    touch: bool = False
    yards: Amount = 0
    targets: Amount = 1
    # An area's diameter in yards. With none, it takes in all who are ticked.
    across: Amount = 0
    # The ids of traits, one of which a target needs; and whether it spares those of its own lore.
    only: tuple[Text, ...] = ()
    spares_kin: bool = False
    lasts: Amount = 0
    unit: Unit = ""
    # Whether a WP test keeps it up for another round.
    extends: bool = False
    # Of a magic missile.
    damage: Amount | None = None
    pierces: Piercing = ""
    # What its effects call their `amount`. Their `rank` is 1, and 1 more for each `boost` of spare SL spent on it.
    power: Amount = 0
    boost: Count = 0


class Course(Document):
    model_config = ConfigDict(frozen=True)

    # Of the Endurance test to avoid it.
    difficulty: int = 0
    # Each is dice, in days. With no incubation it shows at once.
    incubation: Text = ""
    duration: Text = "d10"
    # Each symptom's id, with its severity from 1.
    symptoms: tuple[tuple[Text, Count], ...] = ()
