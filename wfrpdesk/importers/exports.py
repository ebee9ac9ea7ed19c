"""Our own export, and a character as a stat block."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from wfrpdesk.campaign import format_2
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.own_files import write_output
from wfrpdesk.core import files
from wfrpdesk.core.documents import Portrait, Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.formats import Format
from wfrpdesk.importers.headings import stands_as_a_name
from wfrpdesk.importers.readers import reader_for
from wfrpdesk.rulesets import RULE_SETS

MARK = "wfrpdesk characters"


def _to_format_2(whole: dict[str, Any]) -> None:
    upgrade = format_2.Upgrade(whole.get("rules"))
    for sheet in format_2.objects(whole.get("characters")):
        upgrade.sheet(sheet)


FORMAT = Format[dict[str, Any]]([_to_format_2])


def save(campaign: Campaign, sheets: Sequence[Sheet], path: Path) -> None:
    once_each = {sheet.id: sheet for sheet in sheets}.values()
    characters = [sheet.stored() | {"encounter": ""} for sheet in once_each]
    whole: dict[str, Any] = {
        "format": MARK,
        "version": FORMAT.version,
        "rules": campaign.rules.key,
        "characters": characters,
    }
    jpegs = filter(None, map(campaign.portrait, dict.fromkeys(sheet.portrait for sheet in sheets if sheet.portrait)))
    whole["portraits"] = [Portrait.of(jpeg).model_dump(mode="json") for jpeg in jpegs]
    write_output(path, json.dumps(whole, ensure_ascii=False, indent=1) + "\n")


def stored_in(whole: dict[str, Any], name: str, campaign: Campaign) -> list[Any]:
    FORMAT.migrate(name, whole, whole.get("version"))
    rules, characters = whole.get("rules"), whole.get("characters")
    if not (isinstance(rules, str) and isinstance(characters, list)):
        raise Refusal(f"{name} is a damaged export: its rules or characters cannot be read.")
    if rules != campaign.rules.key:
        title = RULE_SETS[rules].title if rules in RULE_SETS else f"“{rules[:30]}”"
        raise Refusal(f"{name} is for {title}, and this campaign plays {campaign.rules.title}.")
    return characters


def portraits_in(whole: dict[str, Any], name: str) -> dict[str, Portrait]:
    """By the id that a sheet knows each by."""
    stored = whole.get("portraits", [])
    try:
        portraits = [Portrait.model_validate(each) for each in stored] if isinstance(stored, list) else None
    except ValidationError:
        portraits = None
    # An id that is not the picture's digest could put it in the place of someone else's.
    if portraits is None or any(each != Portrait.of(each.jpeg) for each in portraits):
        raise Refusal(f"{name} is a damaged export: a portrait cannot be read.")
    return {each.id: each for each in portraits}


def read_sheet(stored: object, name: str, campaign: Campaign) -> Sheet:
    rules = campaign.rules
    try:
        sheet = rules.sheet.model_validate(stored)
    except ValidationError as error:
        raise Refusal(f"{name} has a character that cannot be read: {files.first_fault(error)}.") from error
    sheet.encounter, sheet.archived = "", False
    try:
        # A file that was edited by hand can have the right shape, and figures that make no sense together.
        rules.as_text(sheet, campaign.settings)
    except (LookupError, ArithmeticError, RecursionError, ValueError) as error:
        raise Refusal(f"{name} has figures for {sheet.name[:60]} that cannot be played: {error}.") from error
    return sheet


def stat_block(campaign: Campaign, sheet: Sheet) -> str:
    lines = reader_for(campaign.rules).stat_block(sheet, campaign.library)
    notes = [f"Notes: {line}" for line in sheet.notes.splitlines() if line.strip()]
    return "\n".join([sheet.name if stands_as_a_name(sheet.name) else f"Name: {sheet.name}", *lines, *notes]) + "\n"
