"""Names for people who need one in a hurry."""

from functools import cache
from typing import Any

from wfrpdesk.core import typed
from wfrpdesk.core.documents import Sheet
from wfrpdesk.core.form import Form
from wfrpdesk.core.resources import read_toml
from wfrpdesk.core.throws import Throws


@cache
def _lists() -> dict[str, Any]:
    return read_toml("names.toml")


def name_field(sheet: Sheet, form: Form, throws: Throws, species: str = "Human") -> None:
    lists = _lists().get(species.rpartition(" ")[2], _lists()["Halfling"])
    usual = " ".join(throws.one_of(f"name:{part}", words.split()) for part, words in lists.items())
    sheet.name = typed.name(form.text("name", "Name", usual) or usual)
