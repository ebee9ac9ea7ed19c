"""The sample campaign."""

from typing import Any

from wfrpdesk.core.resources import read_toml
from wfrpdesk.rulesets.common.library.sample import equip_all, read_sample
from wfrpdesk.rulesets.first.content.catalogue import shipped_catalogue
from wfrpdesk.rulesets.first.model.character import CHARACTERISTICS, Character, new_character
from wfrpdesk.rulesets.first.model.encounter import Combatant, FirstEncounter


def sample() -> tuple[str, list[Character], list[FirstEncounter]]:
    name, sheets, encounter = read_sample("first/sample.toml", new_character, _character)
    later = encounter | {"position": 2} | read_toml("first/sample.toml")["later_encounter"]
    return name, sheets, [_lined_up(fields, sheets) for fields in (encounter, later)]


def _lined_up(fields: dict[str, Any], sheets: list[Character]) -> FirstEncounter:
    taking_part = [sheet for sheet in sheets if sheet.party or sheet.encounter == fields["id"]]
    participants = [Combatant(sheet.id, "party" if sheet.party else "foes") for sheet in taking_part]
    return FirstEncounter(participants=participants, **fields)


def _character(fields: dict[str, Any]) -> Character:
    trappings = fields.pop("trappings", [])
    if isinstance(fields["starter"], list):
        fields["starter"] = dict(zip(CHARACTERISTICS, fields["starter"], strict=True))
    for row in ("advances", "scheme"):
        fields[row] = dict.fromkeys(CHARACTERISTICS, 0) | fields[row]
    sheet = Character.model_validate(fields)
    equip_all(sheet, shipped_catalogue(), trappings)
    return sheet
