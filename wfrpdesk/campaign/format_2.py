"""What format 2 changes in a document, whether it is in a campaign, a library or an export.

Each function alters stored JSON in place, and leaves alone whatever has not the shape that it expects.
"""

from typing import Any

Json = dict[str, Any]


def objects(stored: object) -> list[Json]:
    return [each for each in stored if isinstance(each, dict)] if isinstance(stored, list) else []


def _rename(stored: Json, old: str, new: str) -> None:
    if old in stored:
        stored[new] = stored.pop(old)


def upgrade_encounter(stored: Json) -> None:
    _rename(stored, "seats", "participants")


def upgrade_entry(stored: Json) -> None:
    _rename(stored, "shelf", "section")
