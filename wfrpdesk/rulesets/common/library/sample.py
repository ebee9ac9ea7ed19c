"""Reads a rule set's sample campaign."""

from collections.abc import Callable, Sequence
from typing import Any

from wfrpdesk.core.documents import SheetT
from wfrpdesk.core.resources import read_toml
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.equipment.catalogue import Catalogue
from wfrpdesk.rulesets.common.model.trappings import ItemT, Owner


def read_sample(
    file: str, new: Callable[[str, str, str], SheetT], build: Callable[[dict[str, Any]], SheetT]
) -> tuple[str, list[SheetT], dict[str, Any]]:
    """Its name, its sheets and its encounter's fields. `build` gets a new sheet's fields with the file's over them."""
    data = read_toml(file)
    named = [(name, entry) for entry in data["characters"] for name in entry.pop("names")]
    sheets = []
    for number, (name, entry) in enumerate(named, 1):
        # Foes are the encounter's own, unless the file says that they have none.
        place = {"position": number, "encounter": "sample" if entry["role"] == "npc" else ""}
        sheets.append(build(new(f"sample-{number}", name, entry["role"]).model_dump() | place | entry))
    return data["name"], sheets, {"id": "sample", "position": 1, "takes_party": True, **data["encounter"]}


def equip_all(sheet: Owner[ItemT], catalogue: Catalogue[ItemT], trappings: Sequence[str]) -> None:
    """Each is such as "Arrow × 12" or "packed Rope", which goes in the container listed last before it."""
    for trapping in trappings:
        kind, _, quantity = trapping.removeprefix("packed ").partition(" × ")
        containers = [each for each in sheet.items if each.capacity]
        item = gear.equip(sheet, catalogue.make(kind))
        item.quantity = int(quantity or 1)
        if trapping.startswith("packed "):
            gear.pack(sheet, item, containers[-1])
