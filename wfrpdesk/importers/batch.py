"""An import: any number of files or pastes, read a step at a time, and then added whole or not at all."""

import gc
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from wfrpdesk.campaign import edits, library_file
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.change import Change
from wfrpdesk.core import files, typed
from wfrpdesk.core.documents import Portrait, Sheet, Value
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Field, Form
from wfrpdesk.core.phrase import counted
from wfrpdesk.core.scene import clone
from wfrpdesk.importers import exports
from wfrpdesk.importers.block import ANY_PROFILE, Block
from wfrpdesk.importers.decoding import decode, pieces, plain_text
from wfrpdesk.importers.documents import looks_like_json, read_documents
from wfrpdesk.importers.found import check_count
from wfrpdesk.importers.loose import at, system_of, text_at
from wfrpdesk.importers.readers import FoundryReader, ParagraphReader, reader_for
from wfrpdesk.importers.reading import Reading
from wfrpdesk.importers.text import LeftOut, Notes
from wfrpdesk.rulesets.common.library.sections import CAREERS

_EDITIONS = {"1e": "1st edition", "2e": "2nd edition", "4e": "4th edition", "kriegshacker": "Kriegshacker"}
# The part of a source's progress that goes before any character is read.
_PREPARING = 0.1
_FREEZE_EVERY = 200
_PROFILE_NEEDS = "a header such as M WS BS S T with its values, and a spreadsheet needs a row for each character"
Step = tuple["Draft | None", float]


class Source(NamedTuple):
    name: str
    text: str

    @property
    def is_json(self) -> bool:
        return looks_like_json(self.text)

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
        self._reader = reader = reader_for(campaign.rules)
        self._paragraphs = reader.paragraphs if isinstance(reader, ParagraphReader) else None
        self.drafts: list[Draft] = []
        self._portraits: dict[str, Portrait] = {}
        # About the files, not about any one character.
        self.warnings: list[str] = []

    def read(self) -> Iterator[float]:
        """Yields the share that is done, often. To cancel, stop asking. A refusal may come at any step."""
        try:
            yield from self._read()
        finally:
            gc.unfreeze()

    def _keep(self, draft: Draft) -> None:
        self.drafts.append(draft)
        check_count(len(self.drafts))
        if len(self.drafts) % _FREEZE_EVERY == 0:
            # Or the collector goes through all the drafts again and again, in ever longer pauses.
            gc.freeze()

    def _read(self) -> Iterator[float]:
        for number, source in enumerate(self._sources):
            files.check_size(source.name, len(source.text))
            before, done = len(self.drafts), 0.0
            for draft, share in self._json(source) if source.is_json else self._text(source):
                if draft:
                    self._keep(draft)
                done = max(done, share)
                yield (number + done) / len(self._sources)
            if len(self.drafts) == before:
                needs = "a line for LUCK or Difficulty" if self._paragraphs else _PROFILE_NEEDS
                raise Refusal(f"{source.name} holds no character. A stat block needs {needs}.")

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
            if sheet.name != name:
                renamed.append(f"{name} is already there, so this one is called {sheet.name}.")
            taken.add(sheet.name)
        label = f"import {sheets[0].name if len(sheets) == 1 else counted(len(sheets), 'character')}"
        portraits = [self._portraits[each.portrait] for each in sheets if each.portrait in self._portraits]
        change = edits.add_sheets(self._campaign, label, sheets).with_(self._campaign.change(label, portraits))
        return change, sheets, renamed

    def _refuse_edition(self, what: str, edition: str) -> Refusal:
        return Refusal(
            f"{what} is for {_EDITIONS.get(edition, edition)}, and this campaign plays {self._campaign.rules.title}."
        )

    def _text(self, source: Source) -> Iterator[Step]:
        plain, any_profile, left_out = [], False, LeftOut()
        for piece, share in pieces(source.text):
            plain.append(plain_text(piece))
            any_profile = any_profile or bool(ANY_PROFILE.search(plain[-1]))
            yield None, _PREPARING * share
        text = "".join(plain)
        try:
            if any_profile:
                # Where there are no profiles to be had, this only looks for another edition's.
                yield from self._profiles(text, LeftOut() if self._paragraphs else left_out)
            for block, share in self._paragraphs(text, left_out) if self._paragraphs else ():
                yield self._step(block, share)
        except Refusal as refusal:
            raise Refusal(f"{source.name}: {refusal}") from refusal
        self.warnings += [f"{source.name}: {each}" for each in left_out.warnings]

    def _profiles(self, text: str, left_out: LeftOut) -> Iterator[Step]:
        for block, share in Notes(text, frozenset(self._campaign.library.on(CAREERS)), left_out).blocks():
            if block and block.edition != self._campaign.rules.key:
                raise self._refuse_edition(f"{block.name[:60] or 'The block'}, at line {block.line},", block.edition)
            yield self._step(block, share)

    def _step(self, block: Block | None, share: float) -> Step:
        return Draft(partial(self._from_block, block)) if block else None, _after_preparing(share)

    def _start(self, name: str, form: Form) -> Reading[Any]:
        name = typed.line(name)[: typed.LONGEST_NAME]
        chosen = typed.name(form.text("name", "Name", name or "Unnamed"))
        sheet = self._campaign.rules.new_sheet(edits.new_id(), chosen, "party" if self._party else "npc")
        reading = Reading(sheet, form, self._campaign.library)
        if not name and chosen == "Unnamed":
            reading.warnings.append("No name was found.")
        return reading

    def _from_block(self, written: Block, form: Form) -> Reading[Any]:
        block, reading = written.copy(), self._start(written.name, form)
        self._reader.fill(reading, block)
        reading.leftovers(block)
        return reading

    def _from_actor(self, actor: dict[str, Any], form: Form) -> Reading[Any]:
        reading = self._start(text_at(actor, "name"), form)
        assert isinstance(self._reader, FoundryReader)
        self._reader.fill_actor(reading, actor)
        return reading

    def _from_export(self, stored: Sheet, form: Form) -> Reading[Any]:
        sheet = clone(stored)
        if (name := form.text("name", "Name", sheet.name)) != typed.line(sheet.name):
            sheet.name = typed.name(name)
        if self._party and sheet.role == "npc":
            sheet.role, sheet.real_dice, sheet.defence = "party", True, "ask"
        return Reading(sheet, form, self._campaign.library)

    def _json(self, source: Source) -> Iterator[Step]:
        documents, others = (yield from _preparing(read_documents(source.name, source.text))), 0
        for number, document in enumerate(documents):
            kind, share = at(document, "format"), _after_preparing(number / len(documents))
            if kind == exports.MARK:
                stored = exports.stored_in(document, source.name, self._campaign)
                self._portraits |= exports.portraits_in(document, source.name)
                for place, each in enumerate(stored):
                    sheet = exports.read_sheet(each, source.name, self._campaign)
                    share = _after_preparing((number + place / len(stored)) / len(documents))
                    yield Draft(partial(self._from_export, sheet)), share
            elif kind == library_file.MARK:
                raise Refusal(f"{source.name} is a library, not characters. Import it on the Library page.")
            elif edition := _edition_of_actor(document):
                if edition != "4e" or not isinstance(self._reader, FoundryReader):
                    what = f"{source.name}: the Foundry actor {text_at(document, 'name')[:60]}"
                    raise self._refuse_edition(what, edition)
                yield Draft(partial(self._from_actor, document)), share
            else:
                others += 1
                yield None, share
        if others == len(documents):
            raise Refusal(
                f"{source.name} holds no character. It is JSON, but no export of ours or Foundry wfrp4e actor."
            )
        if others:
            self.warnings.append(f"{source.name}: left out, as no character: {counted(others, 'record')}.")


def _edition_of_actor(document: object) -> str:
    """Nothing if it is no Foundry actor."""
    stats = at(system_of(document), "characteristics")
    if not (isinstance(stats, dict) and "ws" in stats):
        return ""
    return "4e" if "cl" not in stats and {"i", "dex"} & stats.keys() else "a system other than wfrp4e"


def _after_preparing(share: float) -> float:
    return _PREPARING + (1 - _PREPARING) * share


def _preparing(steps: Generator[float, None, list[Any]]) -> Generator[Step, None, list[Any]]:
    try:
        while True:
            yield None, _PREPARING * next(steps)
    except StopIteration as end:
        return list(end.value)
