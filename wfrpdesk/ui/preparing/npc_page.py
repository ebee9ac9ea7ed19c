"""Finished NPCs from one typed line."""

from PySide6.QtWidgets import QCheckBox

from wfrpdesk.campaign import edits, npc_edits
from wfrpdesk.core import typed
from wfrpdesk.core.documents import Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.library import CREATURES
from wfrpdesk.core.preparation import NpcRequest
from wfrpdesk.rulesets.common.actions.joining import MOST_COPIES
from wfrpdesk.rulesets.common.library.npc_line import ranked_foes, unknown_career
from wfrpdesk.ui.app.controller import Controller
from wfrpdesk.ui.app.menu_commands import MenuCommand, bind
from wfrpdesk.ui.pages.page import Page
from wfrpdesk.ui.preparing.finder import Listing, NameList, SearchBox
from wfrpdesk.ui.preparing.stat_card import StatCardView
from wfrpdesk.ui.widgets.basic import STRETCH, Button, card, column, label, literal, row, scrolling, shared
from wfrpdesk.ui.widgets.flow import Flow

_HOW = "Also “3 dwarf soldiers”, “servant then watchman” for an earlier career, or a creature: “orc soldier 2”."


class NpcPage(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._maker, self._seed = npc_edits.maker_of(controller.campaign), edits.new_id()
        self._requests: dict[str, NpcRequest] = {}
        self._number, self._trouble = 1, ""
        self.results = NameList("Careers and creatures")
        self.search = SearchBox("Type “watchman 2”", self.results)
        self.objection = label(kind="objection", wrap=True)
        self.card = StatCardView(controller)
        self.traits = Flow()
        self._traits_card = card("Optional traits", self.traits)
        self._optional: list[str] = []
        self._ticked: list[str] = []
        self.again = Button("Reroll", self._reroll, icon="dices", key="F5")
        self.go = Button("Add", self._add, kind="primary", key="Enter")
        finder = card("", self.search, label(_HOW, "muted", wrap=True), self.objection, self.results, spacing=6)
        result = scrolling(column(card("", self.card), self._traits_card, STRETCH, spacing=10))
        header = row(label("New NPC", "title"), STRETCH, self.again, self.go)
        layout = column(header, shared((finder, 2), (result, 4)))
        layout.setContentsMargins(14, 9, 14, 12)
        self.setLayout(layout)
        self.search.textChanged.connect(self.refresh)
        self.search.entered.connect(self._add)
        self.results.picked.connect(self._show_result)
        self.results.itemActivated.connect(self._add)
        bind(self, self.commands())

    def commands(self) -> list[MenuCommand]:
        return [MenuCommand("Reroll", self._reroll, "F5")]

    def take_focus(self, *, new: bool = False) -> None:
        self.search.setFocus()

    def refresh(self) -> None:
        library, listings = self.controller.campaign.library, []
        self._requests, self._trouble = {}, ""
        try:
            self._number, text = typed.how_many(self.search.text(), MOST_COPIES)
            found = [*([] if text else [NpcRequest()]), *(each for _, each in ranked_foes(text, library, self._maker))]
            if not found:
                raise Refusal(unknown_career(text, library, self._maker))
        except Refusal as refusal:
            found, self._trouble = [], str(refusal)
        if not self.search.text():
            found.sort(key=lambda each: isinstance(each, Sheet))
        for each in found:
            request = NpcRequest(each.name) if isinstance(each, Sheet) else each
            self._requests[key := repr(request)] = request
            listings.append(Listing(key, str(request), "creature" if isinstance(each, Sheet) else ""))
        self.results.show_listings(listings)
        self._show_result()

    def _make(self, number: int) -> list[Sheet]:
        if (request := self._requests.get(self.results.key)) is None:
            raise Refusal(self._trouble)
        request = request._replace(traits=(*request.traits, *self._ticked))
        return npc_edits.new_npcs(self.controller.campaign, request, number, self._seed)

    def _show_result(self) -> None:
        """Only the first of several is made until they are added."""
        sheet, trouble = None, ""
        self._show_traits()
        try:
            (sheet,) = self._make(1)
            self.card.show_sheet(sheet)
        except Refusal as refusal:
            trouble = str(refusal)
        self.objection.setText(trouble)
        self.objection.setVisible(bool(trouble))
        for each in (self.card, self.go, self.again):
            each.setEnabled(sheet is not None)
        self.go.set_text(f"Add {self._number}" if self._number > 1 else "Add")

    def _show_traits(self) -> None:
        request = self._requests.get(self.results.key, NpcRequest())
        creature = self.controller.campaign.library.find(CREATURES, request.species)
        if (optional := list(getattr(creature, "optional_traits", ()))) != self._optional:
            self._optional, self._ticked = optional, []
            old = list(self.traits.widgets)
            self.traits.set_widgets([self._tick_box(each) for each in optional])
            for box in old:
                box.deleteLater()
        self._traits_card.setVisible(bool(optional))

    def _tick_box(self, trait: str) -> QCheckBox:
        def toggle(ticked: bool) -> None:
            self._ticked = [each for each in self._optional if (ticked if each == trait else each in self._ticked)]
            self._show_result()
            self.search.setFocus()

        box = QCheckBox(literal(trait))
        box.clicked.connect(toggle)
        return box

    def _reroll(self) -> None:
        self._seed = edits.new_id()
        self._show_result()

    def _add(self) -> None:
        made: list[Sheet] = []

        def add() -> None:
            made.extend(self._make(self._number))
            self.controller.commit(edits.add_sheets(self.controller.campaign, npc_edits.label_for(made), made))

        if self.go.isEnabled() and self.controller.attempt(add):
            self.controller.page_wanted.emit(made[0].id)
