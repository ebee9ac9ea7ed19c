"""The preview of an import: what was read, matched and not understood, before anything is added."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QProgressBar

from wfrpdesk.campaign import line_up
from wfrpdesk.core.documents import Value
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import counted, phrase
from wfrpdesk.importers.batch import Batch, Draft, Source
from wfrpdesk.ui.app.controller import BUILDER, IMPORT, Controller
from wfrpdesk.ui.pages.page import Page
from wfrpdesk.ui.preparing.finder import Listing, NameList
from wfrpdesk.ui.preparing.stat_card import StatCardView
from wfrpdesk.ui.widgets.basic import STRETCH, Button, card, column, frame, label, on_ctrl_enter, row, scrolling, shared
from wfrpdesk.ui.widgets.files import ask_to_import
from wfrpdesk.ui.widgets.form_view import FormView
from wfrpdesk.ui.widgets.inputs import TYPING_PAUSE_MS, Picker, settle_typing

# How long the reading goes on before the window is given a turn.
SLICE_SECONDS = 0.05
LONGEST_EDITABLE = 200_000
MOST_WARNINGS = 12
PASTED = "The text"
_HINT = (
    "Paste or type stat blocks here, or cells from a spreadsheet. Files can be dropped anywhere on the window: notes, "
    "CSV, Foundry actors and packs, or an export of ours."
)


@dataclass
class Waiting:
    """What has been brought, and not yet added."""

    sources: Sequence[Source] = field(default_factory=list)
    party: bool = False
    batch: Batch | None = None
    # The builder that it was begun from.
    builder: str = ""


class ImportPage(Page):
    def __init__(self, controller: Controller, came_from: str) -> None:
        super().__init__(controller)
        self.waiting: Waiting = controller.unfinished.setdefault(IMPORT, Waiting())
        if came_from != IMPORT:
            self.waiting.builder = came_from if came_from.startswith(BUILDER) else ""
        self._reading: tuple[Batch, Iterator[float]] | None = None
        self.role = Picker("Import as")
        self.role.show_options(
            {"npc": "As NPCs", "party": "As player characters"}.items(), "party" if self.waiting.party else "npc"
        )
        self.role.setMinimumContentsLength(16)
        self.open = Button("Open files…", self._browse, icon="folder-open")
        self.go = Button("Add", self._add, kind="primary", key="Ctrl+Enter")
        self.text = QPlainTextEdit()
        self.text.setAccessibleName("Text to import")
        self.text.setTabChangesFocus(True)
        self.text.setAcceptDrops(False)
        self.trouble = label(kind="objection", wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.cancel = Button("Cancel", self._cancel, kind="small")
        self.counted = label(kind="muted")
        self.found = NameList("Characters found")
        self.wanted = QCheckBox("Add this one")
        self.card, self.fields = StatCardView(controller), FormView(self._answer)
        self.warnings = label(kind="objection", wrap=True)
        self.empty = label(
            "Each character appears here as it was read. Nothing is added until you say so.", "muted", wrap=True
        )
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._next_slice = QTimer(self, singleShot=True, interval=0)
        self._lay_out()
        self._show_sources()
        self.text.textChanged.connect(self._typed)
        self._pause.timeout.connect(self._read)
        self._next_slice.timeout.connect(self._read_on)
        self.role.picked.connect(self._set_role)
        self.found.picked.connect(self._show_draft)
        self.wanted.clicked.connect(self._set_wanted)
        on_ctrl_enter(self, self._add)
        if self.waiting.sources and not self.waiting.batch:
            self._read()

    def _lay_out(self) -> None:
        self._busy = frame(row(self.counted, self.progress, self.cancel))
        self._found = card("Found", self.found)
        left = column(card("What was brought", self.text), self._found, spacing=10)
        left.setStretch(0, 3)
        left.setStretch(1, 2)
        corrections = column(row(label("Put right", "heading"), STRETCH, self.wanted), self.fields)
        self._preview = frame(column(self.card, self.warnings, corrections, spacing=10))
        right = card("", scrolling(column(self.empty, self._preview, STRETCH)))
        header = row(label("Import", "title"), STRETCH, self.open, self.role, self.go)
        layout = column(header, self.trouble, self._busy, shared((frame(left), 1), (right, 1)))
        layout.setStretch(3, 1)
        layout.setContentsMargins(14, 9, 14, 12)
        self.setLayout(layout)
        self.trouble.hide()

    @property
    def drafts(self) -> list[Draft]:
        return self.waiting.batch.drafts if self.waiting.batch else []

    def refresh(self) -> None:
        drafts = self.drafts
        listings = [_listing(number, each) for number, each in enumerate(drafts)]
        self.found.show_listings(listings, self.found.key)
        self._found.setVisible(len(drafts) > 1)
        self._busy.setVisible(self._reading is not None)
        wanted = [each.sheet.name for each in drafts if each.wanted]
        self.go.set_text(
            f"Add {wanted[0] if len(wanted) == 1 else counted(len(wanted), 'character')}" if wanted else "Add", 30
        )
        self.go.setEnabled(bool(wanted))
        self._show_draft()

    def take_focus(self, *, new: bool = False) -> None:
        (self.go if self.drafts else self.text).setFocus()

    def read_text(self, text: str) -> None:
        self._bring([Source(PASTED, text)])

    def read_files(self, paths: Sequence[Path]) -> None:
        try:
            self._bring([Source.of_file(path) for path in paths])
        except Refusal as refusal:
            self._bring([])
            self._say(str(refusal))

    def _bring(self, sources: Sequence[Source]) -> None:
        self.waiting.sources = sources
        self._show_sources()
        self._read()
        self.take_focus()

    def _show_sources(self) -> None:
        """One text of a modest length can be corrected where it stands."""
        sources = self.waiting.sources
        editable = len(sources) == 1 and len(sources[0].text) <= LONGEST_EDITABLE and not sources[0].is_json
        self.text.blockSignals(True)
        self.text.setPlainText(sources[0].text if editable else "")
        self.text.blockSignals(False)
        names = ", ".join(each.name for each in sources[:20])
        self.text.setPlaceholderText(
            f"Read from: {names}. Typing or pasting here starts afresh." if sources and not editable else _HINT
        )

    def _typed(self) -> None:
        text = self.text.toPlainText()
        self.waiting.sources, self.waiting.batch = [Source(PASTED, text)] if text.strip() else [], None
        self._pause.start()

    def _browse(self) -> None:
        ask_to_import(self, "Import characters", self.controller.campaign.path.resolve().parent, self.read_files)

    def _set_role(self, role: str) -> None:
        self.waiting.party = role == "party"
        if self.waiting.batch:
            self.waiting.batch.set_party(self.waiting.party)
            self.refresh()
        else:
            self._read()

    def _say(self, trouble: str) -> None:
        self.trouble.setText(trouble)
        self.trouble.setVisible(bool(trouble))

    def _read(self) -> None:
        self._pause.stop()
        self._say("")
        batch = Batch(self.controller.campaign, self.waiting.sources, party=self.waiting.party)
        self.waiting.batch, self._reading = None, (batch, batch.read())
        self._read_on()
        self.refresh()

    def _read_on(self) -> None:
        if self._reading is None:
            return
        (batch, steps), until = self._reading, time.monotonic() + SLICE_SECONDS
        try:
            for share in steps:
                if time.monotonic() >= until:
                    self.progress.setValue(max(round(100 * share), self.progress.value()))
                    self.counted.setText(f"Reading: {len(batch.drafts)} so far")
                    self._next_slice.start()
                    return
            self.waiting.batch = batch
            self._say(" ".join(batch.warnings[:3]))
        except Refusal as refusal:
            self._say(f"{refusal} Nothing was imported.")
        self._stop()
        if self.drafts and not self.text.document().isModified():
            self.go.setFocus()

    def _stop(self) -> None:
        self._reading = None
        self.progress.reset()
        self.refresh()

    def _cancel(self) -> None:
        self.waiting.sources = []
        self._show_sources()
        self._stop()
        self._say("Cancelled. Nothing was imported.")

    @property
    def _draft(self) -> Draft:
        return self.drafts[int(self.found.key)]

    def _show_draft(self) -> None:
        self.empty.setVisible(not self.drafts)
        self._preview.setVisible(bool(self.drafts))
        if self.drafts:
            draft = self._draft
            self.fields.show_fields(draft.questions())
            self.card.show_sheet(
                draft.sheet, [("Matched", phrase("{}", ", ".join(draft.matched[:60])))] if draft.matched else []
            )
            more = (
                [f"There are {len(draft.warnings) - MOST_WARNINGS} more."]
                if len(draft.warnings) > MOST_WARNINGS
                else []
            )
            self.warnings.setText("\n".join([each[:400] for each in draft.warnings[:MOST_WARNINGS]] + more))
            self.warnings.setVisible(bool(draft.warnings))
            self.wanted.setChecked(draft.wanted)
            self.wanted.setVisible(len(self.drafts) > 1)

    def _answer(self, key: str, value: Value) -> None:
        if self.drafts:
            self._draft.answer(key, value)
            self.refresh()

    def _set_wanted(self) -> None:
        self._draft.wanted = self.wanted.isChecked()
        self.refresh()

    def _add(self) -> None:
        settle_typing()
        if self._pause.isActive():
            self._read()
        batch, campaign, builder = self.waiting.batch, self.controller.campaign, self.waiting.builder
        if not (batch and self.go.isEnabled()):
            return
        change, sheets, renamed = batch.change()
        encounter = campaign.encounters.get(builder.removeprefix(BUILDER))
        joining = (
            encounter is not None and encounter.phase == "prepared" and not (encounter.archived or encounter.rehearsal)
        )
        if encounter and joining:
            change = change.with_(line_up.with_newcomers(campaign, encounter.id, sheets))
        if self.controller.make(lambda _: change):
            del self.controller.unfinished[IMPORT]
            self.controller.said.emit(" ".join([f"Imported {counted(len(sheets), 'character')}.", *renamed[:2]]))
            self.controller.page_wanted.emit(builder if joining else sheets[0].id)


def _listing(number: int, draft: Draft) -> Listing:
    aside = "Left out" if not draft.wanted else counted(len(draft.warnings), "warning") if draft.warnings else ""
    return Listing(str(number), draft.sheet.name, aside, "warn" if draft.wanted else "muted")
