"""The figures of a spell, of a creature's special attack and of a disease."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from wfrpdesk.core.dice import expression
from wfrpdesk.core.documents import Count, Document
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.ground import MOST_YARDS

MOST_LEVEL = 9


def _dice(text: str) -> str:
    try:
        return text if not text or expression(text) else ""
    except Refusal as refusal:
        raise ValueError(str(refusal)) from refusal


DiceText = Annotated[str, AfterValidator(_dice)]
Yards = Annotated[int, Field(ge=0, le=MOST_YARDS)]
At = Literal["self", "thing", "one", "group", "area", "line", "around", "all"]
Unit = Literal["instant", "round", "turn", "ten_turns", "hour", "day", "week", "morning", "fight", "ended", "unknown"]
Family = Literal["", "aura", "zone", "curse", "illusion"]
NATURES = {
    "living": "the living",
    "undead": "the undead",
    "animal": "animals",
    "demon": "demons",
    "lesser_demon": "lesser demons",
    "greater_demon": "greater demons",
    "elemental": "elementals",
    "flammable": "the flammable",
    "unstable": "the unstable",
    "stupid": "the stupid",
    "quarrels": "those prone to animosity",
}


def _nature(key: str) -> str:
    if key and key not in NATURES:
        raise ValueError(f"is none of {', '.join(NATURES)}")
    return key


class Aim(Document):
    """Whom it reaches, and how it harms."""

    at: At = "one"
    # 0 is a touch. None is as far as they can see, or not known.
    yards: Yards | None = None
    radius: Yards = 0
    affects: Annotated[str, AfterValidator(_nature)] = ""
    # How many of a group it catches.
    most: DiceText = ""
    friendly: bool = False
    # Whether a Magic test negates it, and whether those immune to psychology ignore it.
    resisted: bool = False
    mind: bool = False
    # Of its damage. An I test halves what can be evaded, and the flammable take more dice from a fire.
    evaded: bool = False
    no_armour: bool = False
    fire: bool = False
    flammable: DiceText = ""


class PowerFigures(Aim):
    # In one encounter. With 0 there is no limit.
    uses: Count = 0


class SpellFigures(Aim):
    school: str = "Petty"
    level: Annotated[int, Field(ge=0, le=MOST_LEVEL)] = 0
    # None until the GM has said.
    cost: Count | None = None
    # What the cost buys one of: a unit of time, or else one more go of its triggers.
    per: str = ""
    # Whether the caster's level is the most goes, and multiplies the dice of `most`.
    volley: bool = False
    lasts: DiceText = "1"
    unit: Unit = "instant"
    per_level: bool = False
    family: Family = ""
    ingredients: str = ""
    # Rolled as it is cast, for its effects to use; or the characteristics to choose from, each with its own dice.
    amount: DiceText = ""
    choices: dict[str, DiceText] = {}
    summons: str = ""
    number: DiceText = "1"
    # What it lays on the battlefield, out to its radius.
    ground: Literal["", "dark", "rough", "soft"] = ""


class Course(Document):
    """In days. A disease with no length lasts until it is cured."""

    incubation: DiceText = ""
    length: DiceText = ""
