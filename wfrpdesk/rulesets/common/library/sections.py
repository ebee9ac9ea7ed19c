"""The sections of the library that rule sets share, and how a correction on one reaches a sheet."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import partial
from typing import Any

from wfrpdesk.core import typed
from wfrpdesk.core.documents import Listed, Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import CREATURES, TABLES, Library, Section, entry_id
from wfrpdesk.core.random_table import RandomTable
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.equipment.catalogue import ARMOUR, GEAR, WEAPONS, Catalogue
from wfrpdesk.rulesets.common.library.career_lists import alternatives, root_and_detail
from wfrpdesk.rulesets.common.model.trappings import Owner, Trapping

CAREERS, SPECIES = "careers", "species"
# A copy's own, whatever becomes of its creature.
_PERSONAL = {*Listed.model_fields, "role", "absent", "origin", "encounter", "health", "portrait", "made_as"} - {"notes"}


def _section_of(item: Any) -> str:
    return WEAPONS if item.wielded else ARMOUR if item.armour else GEAR


def item_sections(
    model: type[Trapping],
    shipped: Callable[[], Catalogue[Any]],
    describe: Callable[[Any, Form, Library], None],
    weapon: str,
    armour: str,
    check: Callable[[Any, Library], None] | None = None,
) -> list[Section]:
    """A new weapon or piece of armour starts from the one named."""

    def blank(like: str, name: str) -> Any:
        return shipped().make(like or name).model_copy(update={"name": name, "kind": name})

    def on(key: str, library: Library) -> list[Any]:
        return [item for item in shipped().items if _section_of(item) == key]

    kinds = (WEAPONS, "Weapons", "weapon", weapon), (ARMOUR, "Armour", "armour", armour), (GEAR, "Gear", "gear", "")
    return [
        Section(
            key,
            title,
            noun,
            model,
            partial(blank, like),
            partial(on, key),
            describe,
            correct_items,
            check=check,
        )
        for key, title, noun, like in kinds
    ]


def correct_items(sheet: Owner[Any], old: Trapping | None, new: Trapping | None) -> None:
    """A plain trapping of a new entry's name becomes one. What is taken out of the library stays on the sheets."""
    if new is None:
        return
    for number, item in enumerate(sheet.items):
        if typed.folded(item.kind) != typed.folded(new.kind):
            continue
        plain = type(new)(name=item.name, kind=item.kind)
        if (old or item.following(item, plain) == item) and (new.capacity or not gear.contents(sheet, item)):
            sheet.items[number] = fresh = item.following(old or plain, new)
            fresh.loaded = fresh.shots if item.loaded == item.shots else min(item.loaded, fresh.shots)
            if fresh.hand and fresh.hand != gear.hand_for(fresh, "main" if fresh.hand == "both" else fresh.hand):
                gear.take_up(sheet, fresh)


def creature_section(
    model: type[Sheet],
    new_sheet: Callable[[str, str, str], Sheet],
    shipped: Callable[[Library], Sequence[Any]] = lambda library: (),
    title: str = "Bestiary",
    noun: str = "creature",
) -> Section:
    return Section(
        CREATURES, title, noun, model, partial(new_creature, new_sheet), shipped, _describe_kits, correct_creature
    )


def _describe_kits(creature: Sheet, form: Form, library: Library) -> None:
    """What “Vary their gear” takes in turn. There is always a line for one more."""
    if isinstance(creature, Owner):
        kits = [form.text(f"kit{n}", f"Other gear {n}", kit) for n, kit in enumerate([*creature.kits, ""], 1)]
        creature.kits = [", ".join(entries) for kit in kits if (entries := typed.comma_list(kit))]


def new_creature(new_sheet: Callable[[str, str, str], Any], name: str) -> Any:
    creature = new_sheet(entry_id(CREATURES, name), name, "npc")
    creature.origin = name
    return creature


def correct_creature(sheet: Sheet, old: Sheet | None, new: Sheet | None) -> None:
    """Each figure that the copy still shares with the old creature follows the new one."""
    if not (old and new) or typed.folded(sheet.origin) != typed.folded(new.name):
        return
    new = new.model_copy(deep=True)
    for name in type(new).model_fields.keys() - _PERSONAL:
        own, was, now = (getattr(each, name) for each in (sheet, old, new))
        if own == was:
            setattr(sheet, name, now)
        elif isinstance(own, dict):
            own.update({key: value for key, value in now.items() if own.get(key) == was.get(key)})


def table_section(shipped: Callable[[Library], Sequence[RandomTable]]) -> Section:
    return Section(
        TABLES, "Random tables", "table", RandomTable, lambda name: RandomTable(id="new", name=name), shipped
    )


def list_field(form: Form, key: str, label: str, entries: Sequence[str]) -> list[str]:
    return typed.comma_list(form.text(key, label, ", ".join(entries)))


def spelt_right(entries: Sequence[str], known: Sequence[str], noun: str) -> None:
    """A name that is nearly a known one is a slip. Any other is the GM's own."""
    keys = set(map(typed.folded, known))
    for name in (root_and_detail(each)[0] for entry in entries for each in alternatives(entry)):
        if typed.folded(name) not in keys and (near := get_close_matches(name.title(), known, 1, 0.8)):
            raise Refusal(f"Is “{name}” the {noun} {near[0]}? If not, add it to the library first.")


def follow_renaming(sheet: Sheet, old: str, new: str) -> None:
    sheet.made_as = re.sub(rf"(?<!\S){re.escape(old)}(?!\S)", lambda _: new, sheet.made_as)
