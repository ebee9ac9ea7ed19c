"""The sample campaign."""

from typing import Any

from wfrpdesk.rulesets.common.library.sample import equip_all, read_sample
from wfrpdesk.rulesets.common.model.definitions import TALENTS, TRAITS
from wfrpdesk.rulesets.fourth.content.catalogue import shipped_catalogue
from wfrpdesk.rulesets.fourth.model.abilities import read_ability
from wfrpdesk.rulesets.fourth.model.character import PROFILE, Character, new_character
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.fourth.model.encounter import Combatant, FourthEncounter


def sample() -> tuple[str, list[Character], list[FourthEncounter]]:
    waiting: set[str] = set()

    def build(fields: dict[str, Any]) -> Character:
        if fields.pop("reserve", False):
            waiting.add(fields["id"])
        return _character(fields)

    name, sheets, encounter = read_sample("fourth/sample.toml", new_character, build)
    participants = [
        Combatant(sheet.id, "party" if sheet.party else "foes", reserve=sheet.id in waiting)
        for sheet in sheets
        if sheet.party or sheet.encounter
    ]
    return name, sheets, [FourthEncounter(participants=participants, **encounter)]


def _character(fields: dict[str, Any]) -> Character:
    trappings = fields.pop("trappings", [])
    fields["initial"] = dict(zip(PROFILE, fields["initial"], strict=True))
    fields["advances"] = dict.fromkeys(PROFILE, 0) | fields["advances"]
    fields["skills"] = [{"name": name, "advances": advances} for name, advances in dict(fields["skills"]).items()]
    for kind, known in (("talents", DEFINITIONS.by_name(TALENTS)), ("traits", DEFINITIONS.by_name(TRAITS))):
        fields[kind] = [read_ability(text, known) for text in fields[kind]]
    sheet = Character.model_validate(fields)
    sheet.fortune, sheet.resolve = sheet.most_fortune, sheet.most_resolve
    equip_all(sheet, shipped_catalogue(), trappings)
    return sheet
