"""Changing a figure or an earlier roll of the action in progress."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wfrpdesk.campaign.play import Progress
from wfrpdesk.core.documents import Value
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.core.replay import shown
from wfrpdesk.core.table import Pool, Roll, Ruling
from wfrpdesk.ui.widgets.basic import STRETCH, Button, column, label, row
from wfrpdesk.ui.widgets.form_view import FormView
from wfrpdesk.ui.widgets.inputs import Callout


def can_overrule(progress: Progress) -> bool:
    return bool(progress.table.figures) or any(isinstance(step.question, Roll | Pool) for step in progress.table.steps)


class Overrule(QWidget):
    figure_ruled = Signal(str, object)
    roll_changed = Signal(str, object)
    closed = Signal()

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress
        self._rolls = {step.answer.key: step for step in progress.table.steps if isinstance(step.question, Roll | Pool)}
        self._given: dict[str, Value] = {}
        self.fields = FormView(self._set, live=True)
        self.go = Button("Overrule", self.confirm, kind="primary", key="Enter")
        buttons = row(self.go, Button("Leave it", self.closed.emit, key="Esc"), STRETCH)
        self.setLayout(column(label("The GM overrules. The log will say so.", "strong"), self.fields, buttons))
        self.fields.show_fields(self._form().fields)

    def _set(self, key: str, value: Value) -> None:
        self._given = {key: value} if key == "what" else self._given | {key: value}
        self.fields.show_fields(self._form().fields)

    def _form(self) -> Form:
        form, table, question = Form(self._given), self._progress.table, self._progress.question
        options = {key: f"{name}: the figure" for key, name in table.figures.items()} | {
            key: f"{step.question.label}: the roll, {shown(step.question, step.answer.value)}"
            for key, step in self._rolls.items()
        }
        at_hand = [key for key, name in table.figures.items() if question and name.startswith(question.label)]
        what = form.pick("what", "What", options, at_hand[-1] if at_hand else "")
        if what in self._rolls:
            form.text("face", "New roll (empty: roll again)")
            return form
        ruling = self._progress.pending.rulings.get(what, Ruling(0))
        form.pick("how", "How", {"add": "Add to it", "set": "Set it to"}, "set" if ruling.replaces else "add")
        form.number("amount", "Amount", ruling.amount, -999, 999)
        form.text("reason", "Reason", ruling.reason)
        return form

    def confirm(self) -> None:
        if not self.fields.settle():
            return
        values = self._form().values
        what = str(values["what"])
        if step := self._rolls.get(what):
            assert isinstance(step.question, Roll | Pool)
            try:
                face = step.question.dice.read(str(values["face"])) if values["face"] else None
            except Refusal as refusal:
                Callout(self.fields.editors["face"], str(refusal))
            else:
                self.roll_changed.emit(what, face)
            return
        ruling = Ruling(int(str(values["amount"])), values["how"] == "set", str(values["reason"]))
        self.figure_ruled.emit(what, ruling if ruling.amount or ruling.replaces else None)
