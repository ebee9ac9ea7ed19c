"""The sample campaign."""

from typing import Any

from wfrpdesk.core.resources import read_toml
from wfrpdesk.rulesets.first import gear, specialist
from wfrpdesk.rulesets.first.catalogue import shipped_catalogue
from wfrpdesk.rulesets.first.character import CHARACTERISTICS, Character, new_character
from wfrpdesk.rulesets.first.encounter import Combatant, FirstEncounter


def sample() -> tuple[str, list[Character], list[FirstEncounter]]:
    data = read_toml("first/sample.toml")
    sheets: list[Character] = []
    for entry in data["characters"]:
        for name in entry.pop("names"):
            sheets.append(_character(len(sheets) + 1, name, dict(entry)))
    seats = [Combatant(sheet.id, "party" if sheet.party else "foes") for sheet in sheets if sheet.role != "stash"]
    return data["name"], sheets, [FirstEncounter(id="sample", position=1, seats=seats, **data["encounter"])]


def _character(number: int, name: str, entry: dict[str, Any]) -> Character:
    trappings, strange = entry.pop("trappings", []), entry.pop("unfamiliar", [])
    fields: dict[str, Any] = (
        new_character(f"sample-{number}", name, entry.pop("role")).model_dump() | entry | {"position": number}
    )
    if "starter" in entry:
        fields["starter"] = dict(zip(CHARACTERISTICS, entry["starter"], strict=True))
    for row in ("advances", "scheme"):
        fields[row] = dict.fromkeys(CHARACTERISTICS, 0) | fields[row]
    sheet = Character.model_validate(fields)
    for trapping in trappings:
        kind, _, quantity = trapping.removeprefix("packed ").partition(" × ")
        item = gear.equip(sheet, shipped_catalogue().make(kind))
        item.quantity = int(quantity or 1)
        if trapping.startswith("packed "):
            gear.pack(sheet, item, next(each for each in sheet.items if each.capacity))
        if kind not in strange:
            specialist.receive(sheet, item)
    return sheet
