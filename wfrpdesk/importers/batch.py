"""An import: any number of files or pastes, read a step at a time, and then added whole or not at all."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from wfrpdesk.campaign import edits, library_file
from wfrpdesk.campaign.campaign import Campaign, Change
from wfrpdesk.core import files, typed
from wfrpdesk.core.documents import Sheet, Value
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Field, Form
from wfrpdesk.core.phrase import counted
from wfrpdesk.core.scene import clone
from wfrpdesk.importers import exports
from wfrpdesk.importers.block import Block
from wfrpdesk.importers.decoding import decode, plain_text
from wfrpdesk.importers.loose import at, system_of, text_at
from wfrpdesk.importers.profiles import ANY_PROFILE
from wfrpdesk.importers.reading import Reading
from wfrpdesk.importers.text import Notes
from wfrpdesk.rulesets.common.shelves import CAREERS

MOST_CHARACTERS = 20_000
_EDITIONS = {"1e": "1st edition", "2e": "2nd edition", "4e": "4th edition", "kriegshacker": "Kriegshacker"}
_JSON = re.compile(r"""\s*(?:\{\s*["}]|\[[\s\[]*(?:\{|"|\]|\Z)|\[{3})""")
Step = tuple["Draft | None", float]


class Source(NamedTuple):
    name: str
    text: str

    @property
    def is_json(self) -> bool:
        return bool(_JSON.match(self.text))

    @classmethod
    def of_file(cls, path: Path) -> "Source":
        return cls(path.name, decode(path.name, files.read_bytes(path)))


@dataclass
class Draft:
    """A character who is yet to be added. `read` can be run again with the GM's answers."""

    read: Callable[[Form], Reading[Any]]
    answers: dict[str, Value] = field(default_factory=dict)
    wanted: bool = True
    sheet: Sheet = field(init=False)
    matched: list[str] = field(init=False)
    warnings: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.questions()

    def questions(self) -> Sequence[Field]:
        form = Form(self.answers)
        reading = self.read(form)
        reading.finish()
        self.sheet, self.matched, self.warnings = reading.sheet, reading.matched, reading.warnings
        return form.fields

    def answer(self, key: str, value: Value) -> None:
        self.read(Form(self.answers | {key: value}))
        self.answers[key] = value
        self.questions()


class Batch:
    def __init__(self, campaign: Campaign, sources: Sequence[Source], *, party: bool = False) -> None:
        self._campaign, self._sources, self._party = campaign, sources, party
        self._edition = import_module(f"wfrpdesk.importers.{campaign.rules.package}")
        self.drafts: list[Draft] = []
        # About the files, not about any one character.
        self.warnings: list[str] = []

    def read(self) -> Iterator[float]:
        """Yields the share that is done, often. To cancel, stop asking. A refusal may come at any step."""
        for number, source in enumerate(self._sources):
            files.check_size(source.name, len(source.text))
            before = len(self.drafts)
            for draft, share in self._json(source) if source.is_json else self._text(source):
                self.drafts += [draft] if draft else []
                if len(self.drafts) > MOST_CHARACTERS:
                    raise Refusal(f"{MOST_CHARACTERS:,} characters are the most that can be imported at once.")
                yield (number + share) / len(self._sources)
            if len(self.drafts) == before:
                how = (
                    "a line for LUCK or Difficulty"
                    if hasattr(self._edition, "paragraphs")
                    else "a header such as M WS BS S T, with its values"
                )
                raise Refusal(f"{source.name} holds no character. A stat block needs {how}.")

    def set_party(self, party: bool) -> None:
        """The GM's answers so far stand."""
        self._party = party
        for draft in self.drafts:
            draft.questions()

    def change(self) -> tuple[Change, list[Sheet], list[str]]:
        """Also the sheets as they will be, and a warning for each name that was taken."""
        sheets, renamed = [each.sheet.model_copy() for each in self.drafts if each.wanted], []
        taken, last = {each.name for each in self._campaign.belonging_to("")}, dict[str, int]()
        for sheet in sheets:
            name = sheet.name
            while sheet.name in taken:
                last[name] = last.get(name, 1) + 1
                sheet.name = f"{name} ({last[name]})" if name[-1].isdigit() else f"{name} {last[name]}"
            renamed += [f"{name} is already there, so this one is called {sheet.name}."] * (sheet.name != name)
            taken.add(sheet.name)
        label = f"import {sheets[0].name if len(sheets) == 1 else counted(len(sheets), 'character')}"
        return edits.add_sheets(self._campaign, label, sheets), sheets, renamed

    def _refuse_edition(self, what: str, edition: str) -> Refusal:
        return Refusal(
            f"{what} is for {_EDITIONS.get(edition, edition)}, and this campaign plays {self._campaign.rules.title}."
        )

    def _text(self, source: Source) -> Iterator[Step]:
        paragraphs = getattr(self._edition, "paragraphs", None)
        if not (paragraphs or ANY_PROFILE.search(source.text)):
            return
        text = plain_text(source.text)
        notes = Notes(text, frozenset(self._campaign.book.on(CAREERS)))
        try:
            for block, share in notes.blocks():
                if block and block.edition != self._campaign.rules.key:
                    raise self._refuse_edition(
                        f"{block.name[:60] or 'The block'}, at line {block.line},", block.edition
                    )
                yield Draft(partial(self._from_block, block)) if block else None, share
        except Refusal as refusal:
            raise Refusal(f"{source.name}: {refusal}") from refusal
        self.warnings += [f"{source.name}: {each}" for each in notes.warnings]
        for block, share in paragraphs(text) if paragraphs else ():
            yield Draft(partial(self._from_block, block)) if block else None, share

    def _start(self, name: str, form: Form) -> Reading[Any]:
        name = typed.line(name)[: typed.LONGEST_NAME]
        chosen = typed.name(form.text("name", "Name", name or "Unnamed"))
        sheet = self._campaign.rules.new_sheet(edits.new_id(), chosen, "party" if self._party else "npc")
        reading = Reading(sheet, form, self._campaign.book)
        reading.warnings += ["No name was found."] * (not name and chosen == "Unnamed")
        return reading

    def _from_block(self, written: Block, form: Form) -> Reading[Any]:
        block, reading = written.copy(), self._start(written.name, form)
        self._edition.fill(reading, block)
        reading.leftovers(block)
        return reading

    def _from_actor(self, actor: dict[str, Any], form: Form) -> Reading[Any]:
        reading = self._start(text_at(actor, "name"), form)
        self._edition.fill_actor(reading, actor)
        return reading

    def _from_export(self, stored: Sheet, form: Form) -> Reading[Any]:
        sheet = clone(stored)
        if (name := form.text("name", "Name", sheet.name)) != typed.line(sheet.name):
            sheet.name = typed.name(name)
        if self._party and sheet.role == "npc":
            sheet.role, sheet.real_dice, sheet.defence = "party", True, "ask"
        return Reading(sheet, form, self._campaign.book)

    def _json(self, source: Source) -> Iterator[Step]:
        documents, others = _documents(source), 0
        for number, document in enumerate(documents):
            share, kind = number / len(documents), at(document, "format")
            if kind == exports.FORMAT:
                stored = exports.stored_in(document, source.name, self._campaign)
                for place, each in enumerate(stored):
                    sheet = exports.read_sheet(each, source.name, self._campaign)
                    yield Draft(partial(self._from_export, sheet)), share + place / len(stored) / len(documents)
            elif kind == library_file.FORMAT:
                raise Refusal(f"{source.name} is a library, not characters. Import it on the Library page.")
            elif isinstance(stats := at(system_of(document), "characteristics"), dict) and "ws" in stats:
                edition = "1e" if "cl" in stats else "4e" if {"i", "dex"} & stats.keys() else "another game"
                if edition != "4e" or not hasattr(self._edition, "fill_actor"):
                    what = f"{source.name}: the Foundry actor {text_at(document, 'name')[:60]}"
                    raise self._refuse_edition(what, edition if edition == "4e" else "a system other than wfrp4e")
                yield Draft(partial(self._from_actor, document)), share
            else:
                others += 1
                yield None, share
        if others == len(documents):
            raise Refusal(
                f"{source.name} holds no character. It is JSON, but no export of ours or Foundry wfrp4e actor."
            )
        self.warnings += [f"{source.name}: left out, as no character: {counted(others, 'record')}."] * bool(others)


def _documents(source: Source) -> list[Any]:
    """One, a list of them, or a pack: one a line, in which the last line for an id counts."""
    try:
        whole = files.read_json(source.name, source.text.encode(errors="replace"))
    except Refusal as refusal:
        if isinstance(refusal, files.TooDeep) or "trailing characters" not in str(refusal):
            raise
        return _pack(source)
    inside = next((each for key in ("actors", "entries") if isinstance(each := at(whole, key), list)), None)
    return whole if isinstance(whole, list) else inside or [whole]


def _pack(source: Source) -> list[Any]:
    latest: dict[object, Any] = {}
    for number, line in enumerate(source.text.encode(errors="replace").splitlines(), 1):
        if line.strip():
            document = files.read_json(f"Line {number} of {source.name}", line)
            latest[text_at(document, "_id") or number] = document
    return [each for each in latest.values() if not (at(each, "$$deleted") or at(each, "$$indexCreated"))]
