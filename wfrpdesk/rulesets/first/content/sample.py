"""The sample campaign."""

from typing import Any

from wfrpdesk.rulesets.common.library.sample import equip_all, read_sample
from wfrpdesk.rulesets.first.content.catalogue import shipped_catalogue
from wfrpdesk.rulesets.first.model.character import CHARACTERISTICS, Character, new_character
from wfrpdesk.rulesets.first.model.encounter import Combatant, FirstEncounter


def sample() -> tuple[str, list[Character], list[FirstEncounter]]:
    name, sheets, encounter = read_sample("first/sample.toml", new_character, _character)
    participants = [
        Combatant(sheet.id, "party" if sheet.party else "foes") for sheet in sheets if sheet.party or sheet.encounter
    ]
    return name, sheets, [FirstEncounter(participants=participants, **encounter)]


def _character(fields: dict[str, Any]) -> Character:
    trappings = fields.pop("trappings", [])
    if isinstance(fields["starter"], list):
        fields["starter"] = dict(zip(CHARACTERISTICS, fields["starter"], strict=True))
    for row in ("advances", "scheme"):
        fields[row] = dict.fromkeys(CHARACTERISTICS, 0) | fields[row]
    sheet = Character.model_validate(fields)
    equip_all(sheet, shipped_catalogue(), trappings)
    return sheet
