"""A campaign's options. Each title and description is shown on the rules page."""

from typing import Any

from pydantic import Field

from wfrpdesk.core.documents import Document


def _setting(default: bool | int, title: str, description: str, rule: str, **limits: Any) -> Any:
    return Field(default, title=title, description=description, json_schema_extra={"rule": rule}, **limits)


def _armour(default: int, material: str) -> Any:
    ours = "The default is our guess at the house rules' higher AP."
    return _setting(default, f"AP of {material}", ours, "1e.base.armour", ge=0, le=20)


class Settings(Document):
    leather: int = _armour(1, "leather")
    mail: int = _armour(2, "mail")
    plate: int = _armour(3, "plate")
    sudden_death: bool = _setting(
        False,
        "Sudden Death for minor NPCs",
        "A critical on an NPC marked as minor either kills or does nothing. Off: everyone uses the full chart.",
        "1e.base.critical-effects",
    )
    spare_exact_zero: bool = _setting(
        False,
        "No test on reaching exactly 0 Wounds",
        "Only damage beyond the Wounds left calls for the T test. Off: reaching 0 is enough.",
        "1e.critical.zero-wounds",
    )
    dodge_fumbles: bool = _setting(
        True, "Dodges can be fumbled", "A failed dodge on a double costs a round of actions.", "1e.dodge.fumble"
    )
    strays: bool = _setting(
        True, "Dodged shots can stray", "A dodged missile may hit someone else in the group.", "1e.dodge.stray"
    )
    shield_walls: bool = _setting(
        True, "Shield walls", "The GM can grant a wall, which covers the body and both arms.", "1e.shield.wall"
    )
    shield_sizes: bool = _setting(
        True,
        "Large and full-body shields",
        "They cover more and parry worse. Off: every shield counts as an ordinary one.",
        "1e.shield.sizes",
    )
    reach: bool = _setting(
        True,
        "Reach",
        "The shorter weapon is harder to hit with. Off: spears and halberds get their published I bonus instead.",
        "1e.reach.penalty",
    )
    coins_weigh: bool = _setting(
        False,
        "Coins have weight",
        "0.6 ENC a coin, a figure of ours. Off: they weigh nothing.",
        "1e.encumbrance.penalty",
    )
