"""Changes to a campaign's lists and sheets. Each function describes a change; the gate makes it."""

import uuid
from collections.abc import Callable, Iterable
from typing import Any

from wfrpdesk.campaign.campaign import Campaign, Change, new_seed
from wfrpdesk.core.documents import Document, Encounter, Listed, Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.random_table import RandomTable
from wfrpdesk.core.scene import DocumentT, clone, copy_of, numbered

NEW_NAMES = {"party": "New character", "npc": "New NPC", "stash": "Party stash"}


def edit(campaign: Campaign, label: str, document: DocumentT, alter: Callable[[DocumentT], object]) -> Change:
    copy = clone(document)
    alter(copy)
    return campaign.change(label, [copy])


def add_character(campaign: Campaign, role: str) -> tuple[Change, str]:
    others = campaign.characters.values()
    sheet = campaign.rules.new_sheet(_new_id(), _free(NEW_NAMES[role], others), role)
    sheet.position = _last(others)
    return campaign.change(f"add {sheet.name}", [sheet]), sheet.id


def copy_character(campaign: Campaign, original: Sheet) -> tuple[Change, str]:
    copy = copy_of(original, _new_id(), list(campaign.characters.values()))
    return campaign.change(f"copy {original.name}", [copy]), copy.id


def add_encounter(campaign: Campaign) -> tuple[Change, str]:
    others = campaign.encounters.values()
    name = _free("New encounter", others)
    encounter = campaign.rules.encounter(id=_new_id(), name=name, position=_last(others), seed=new_seed())
    return campaign.change(f"add {name}", [encounter]), encounter.id


def add_table(campaign: Campaign, like: RandomTable | None = None) -> tuple[Change, str]:
    others = campaign.random_tables()
    table = clone(like) if like else RandomTable(id="new", name="New table")
    table.id, table.name, table.position = _new_id(), _free(table.name, others), _last(others)
    return campaign.change(f"add {table.name}", [table]), table.id


def remove(campaign: Campaign, document: Listed) -> Change:
    """Move to the archive. A character also leaves the fight that they are in."""
    changed: list[Document] = [document.model_copy(update={"archived": True})]
    if isinstance(document, Sheet) and (fight := campaign.fighting_in().get(document.id)):
        changed.append(fight.model_copy(update={"seats": [seat for seat in fight.seats if seat.id != document.id]}))
    return campaign.change(f"remove {document.name}", changed)


def restore(campaign: Campaign, document: Listed) -> Change:
    restored = document.model_copy(update={"archived": False})
    if isinstance(restored, Encounter) and restored.running:
        _check_free(campaign, restored)
    return campaign.change(f"restore {document.name}", [restored])


def _check_free(campaign: Campaign, encounter: Encounter[Any]) -> None:
    busy = campaign.fighting_in()
    for seat in encounter.seats:
        if seat.id in busy:
            raise Refusal(f"{campaign.characters[seat.id].name} is fighting in {busy[seat.id].name}. End that first.")


def _new_id() -> str:
    return uuid.uuid4().hex[:16]


def _free(name: str, others: Iterable[Listed]) -> str:
    return numbered(name, (other.name for other in others))


def _last(others: Iterable[Listed]) -> int:
    return max((other.position for other in others), default=0) + 1
