"""Kriegshacker, as the shared code sees it."""

from typing import Any

from wfrpdesk.core.documents import ParticipantState
from wfrpdesk.core.library import TABLES, Library
from wfrpdesk.core.pool import Handful
from wfrpdesk.core.scene import Rule, RuleSet
from wfrpdesk.rulesets.common.library.sample import read_sample
from wfrpdesk.rulesets.common.views.rules_page import read_rules
from wfrpdesk.rulesets.kriegshacker.combat import pool
from wfrpdesk.rulesets.kriegshacker.forecast.tactics import FORECASTING
from wfrpdesk.rulesets.kriegshacker.health import harm
from wfrpdesk.rulesets.kriegshacker.model.character import Character, new_character
from wfrpdesk.rulesets.kriegshacker.model.encounter import KriegshackerEncounter
from wfrpdesk.rulesets.kriegshacker.model.settings import Settings
from wfrpdesk.rulesets.kriegshacker.preparation import PREPARATION
from wfrpdesk.rulesets.kriegshacker.scene import KriegshackerScene
from wfrpdesk.rulesets.kriegshacker.views.sheet_summary import as_json, as_text


def _reference(library: Library) -> list[Rule]:
    handfuls = [Handful(2, lowest=True), *map(Handful, range(1, 7))]
    odds = [[str(each), *(f"{share.percent} ({share.chance})" for share in pool.odds(each))] for each in handfuls]
    injuries = [
        [each.numbers, each.text] for each in (library.find(TABLES, harm.stand_in().name) or harm.stand_in()).results
    ]
    tables = {
        pool.RULE: [[["Rolling", "Failure", "Complication", "Success"], *odds]],
        harm.INJURY: [[["d66", harm.stand_in().name], *injuries]],
    }
    return read_rules("kriegshacker/rules.toml", tables)


def _character(fields: dict[str, Any]) -> Character:
    skills = [{"name": name, "rank": rank} for name, rank in dict(fields["skills"]).items()]
    return Character.model_validate(fields | {"skills": skills})


def _sample() -> tuple[str, list[Character], list[KriegshackerEncounter]]:
    name, sheets, encounter = read_sample("kriegshacker/sample.toml", new_character, _character)
    participants = [ParticipantState(sheet.id, "party" if sheet.party else "foes") for sheet in sheets]
    return name, sheets, [KriegshackerEncounter(participants=participants, **encounter)]


RULE_SET = RuleSet(
    key="kriegshacker",
    title="Kriegshacker",
    version=1,
    package="kriegshacker",
    sheet=Character,
    encounter=KriegshackerEncounter,
    settings=Settings,
    defences={},
    new_sheet=new_character,
    scene=KriegshackerScene,
    actions=KriegshackerScene.actions,
    reference=_reference,
    about_sample="Four unfortunates, and a press gang on a rotten wharf.",
    sample=_sample,
    as_json=as_json,
    as_text=as_text,
    preparation=PREPARATION,
    forecasting=FORECASTING,
    table_uses={harm.USE: "Terrible Injuries"},
)
