"""How an encounter starts: the distance, who is surprised, and what the place is like."""

from typing import Any

from PySide6.QtWidgets import QFrame

from wfrpdesk.campaign.play import Play
from wfrpdesk.core.documents import SIDES, Encounter, Value
from wfrpdesk.core.form import Form
from wfrpdesk.core.ground import MOST_YARDS
from wfrpdesk.core.scene import clone
from wfrpdesk.rulesets.common.actions.joining import pick_side
from wfrpdesk.ui.app.controller import Controller
from wfrpdesk.ui.widgets.basic import column, label
from wfrpdesk.ui.widgets.form_view import FormView


class StartCard(QFrame):
    def __init__(self, controller: Controller, encounter: str) -> None:
        super().__init__()
        self.setObjectName("card")
        self._controller, self._id = controller, encounter
        scene = Play(controller.campaign, encounter).scene()
        self._wanted, self._circumstances = scene.has_turns, scene.circumstance_names(all_known=True)
        self.fields = FormView(self._store, compact=True)
        layout = column(label("The start", "heading"), self.fields, spacing=4)
        layout.setContentsMargins(12, 9, 12, 9)
        self.setLayout(layout)

    def refresh(self) -> None:
        self.setVisible(self._wanted)
        if self._wanted:
            self._describe(clone(self._controller.campaign.encounters[self._id]), form := Form({}))
            self.fields.show_fields(form.fields)

    def _describe(self, encounter: Encounter[Any], form: Form) -> None:
        """Another distance sets everyone out afresh."""
        yards = form.number("yards", "Yards apart", encounter.yards_apart, 0, MOST_YARDS)
        if yards != encounter.yards_apart:
            encounter.yards_apart = yards
            for each in encounter.participants:
                each.placed = False
        sides = dict([("", "Nobody"), *SIDES.items()])
        encounter.surprised = pick_side(form, "surprised", "Surprised", sides, encounter.surprised or "")
        encounter.circumstances = form.several("holding", "The scene", self._circumstances, encounter.circumstances)

    def _store(self, key: str, value: Value) -> None:
        encounter = self._controller.campaign.encounters[self._id]
        self._controller.edit("how it starts", encounter, lambda copy: self._describe(copy, Form({key: value})))
