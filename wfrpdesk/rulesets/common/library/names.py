"""Names for people who need one in a hurry."""

from functools import cache
from typing import Any

from wfrpdesk.core import typed
from wfrpdesk.core.creation import Creation
from wfrpdesk.core.documents import Sheet
from wfrpdesk.core.resources import read_toml


@cache
def _lists() -> dict[str, Any]:
    return read_toml("names.toml")


def name_lists() -> list[str]:
    return list(_lists())


def name_field(sheet: Sheet, creation: Creation, names: str = "Human") -> None:
    parts = _lists().get(names, _lists()["Human"])
    usual = " ".join(creation.one_of(f"name:{part}", words.split()) for part, words in parts.items())
    sheet.name = typed.name(creation.form.text("name", "Name", usual) or usual)
