"""Declaring an action: its fields, what they come to, and any objection."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QWidget

from wfrpdesk.campaign.play import Play
from wfrpdesk.core.documents import Command, Value
from wfrpdesk.core.form import TARGET, Form
from wfrpdesk.core.phrase import Phrase, link, phrase, plain
from wfrpdesk.ui.app.controller import Controller
from wfrpdesk.ui.widgets.basic import STRETCH, Button, PhraseLabel, SnugScroller, column, divider, label, restyle, row
from wfrpdesk.ui.widgets.form_view import FormView


class Lines(QWidget):
    """Labelled lines of explanation."""

    def __init__(self, on_rule: Callable[[str], object]) -> None:
        super().__init__()
        self._on_rule = on_rule
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        self._grid.setHorizontalSpacing(12)
        self._grid.setColumnStretch(1, 1)
        self.lines: Sequence[tuple[str, Phrase]] = ()
        # They are used again, as making widgets is the slowest part of a step.
        self._rows: list[tuple[QFrame, QLabel, PhraseLabel]] = []

    def show_lines(self, lines: Sequence[tuple[str, Phrase]]) -> None:
        self.setVisible(bool(lines))
        if lines == self.lines:
            return
        self.lines = lines
        while len(self._rows) < len(lines):
            number, parts = len(self._rows), (divider(), label(kind="strong"), PhraseLabel(on_rule=self._on_rule))
            parts[1].setAlignment(Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(parts[0], 2 * number, 0, 1, 2)
            self._grid.addWidget(parts[1], 2 * number + 1, 0)
            self._grid.addWidget(parts[2], 2 * number + 1, 1)
            self._rows.append(parts)
        for number, parts in enumerate(self._rows):
            if number < len(lines):
                parts[1].setText(lines[number][0][:24])
                parts[2].set_phrase(lines[number][1])
            for part in parts:
                part.setVisible(number < len(lines))


class Declaration(QWidget):
    declared = Signal(object)
    aimed = Signal(str)
    changed = Signal(object)

    def __init__(self, play: Play, controller: Controller) -> None:
        super().__init__()
        self._play, self._controller, on_rule = play, controller, controller.rule_wanted.emit
        self.command = Command(action="")
        self._forbidden, self._form = False, Form({})
        self.title = label(kind="subtitle", wrap=True)
        self.fields = FormView(self.set_field, live=True, on_rule=on_rule)
        self.previews = Lines(on_rule)
        self.objection = PhraseLabel(kind="objection", on_rule=on_rule)
        self.go = Button("", self.confirm, kind="primary", key="Enter")
        self.anyway = Button("Do it anyway", partial(self.confirm, forced=True), key="Ctrl+Enter")
        self.stepwise = Button("Step through", partial(self.confirm, stepwise=True), kind="quiet")
        self.stepwise.setToolTip("Stop at every die and choice, even those of NPCs (Shift+Enter)")
        for button in (self.go, self.anyway, self.stepwise):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        buttons = row(self.go, self.anyway, STRETCH, self.stepwise)
        layout = column(SnugScroller(column(self.title, self.fields, self.previews)), self.objection, buttons, STRETCH)
        layout.setStretch(0, 1000)
        self.setLayout(layout)

    def start(self, command: Command) -> None:
        """Of an earlier declaration, only what the GM changed is kept. The rest goes on following their choices."""
        self.fields.start_afresh()
        self.command = Command(action=command.action, actor=command.actor)
        for key, value in command.fields.items():
            if self._play.form(self.command)[0].values.get(key) != value:
                self.command.fields[key] = value
        self.refresh()

    def set_field(self, key: str, value: Value) -> None:
        stale = self._form.about.get(key, ())
        fields = {name: each for name, each in self.command.fields.items() if name not in stale}
        self.command = self.command.model_copy(update={"fields": fields | {key: value}})
        self.changed.emit(self.command)
        self.refresh()

    def refresh(self) -> None:
        form, impossible = self._play.form(self.command)
        # What is no longer on offer falls back to its default, and so must the command.
        values = form.values
        kept = {key: value for key, value in self.command.fields.items() if values.get(key) == value}
        self.command = self.command.model_copy(update={"fields": kept})
        self.title.setText(plain(phrase(*form.title)) or form.verb)
        self.fields.show_fields(form.fields)
        self._form = form
        self.aimed.emit(str(values.get(TARGET, "")))
        odds = form.odds() if form.odds and self._controller.shows_odds and not impossible else None
        lines = [(name, phrase(*words)) for name, words in form.previews]
        self.previews.show_lines([*([("Odds", phrase(*odds.words))] if odds else []), *lines])
        self._forbidden = bool(form.objections) and not impossible
        reasons = [(link(impossible, ""),)] if impossible else [_objection(*each) for each in form.objections]
        restyle(self.objection, "advice" if impossible else "objection")
        self.objection.set_phrase(*reasons)
        self.objection.setVisible(bool(reasons))
        self.go.set_text(form.verb)
        self.go.setEnabled(not reasons)
        self.anyway.setVisible(self._forbidden)
        self.stepwise.setVisible(form.rolls and not reasons)

    def take_focus(self) -> None:
        if not self.fields.focus_first(self._form.focus):
            self.setFocus()

    def confirm(self, *, forced: bool = False, stepwise: bool = False) -> None:
        if self.fields.settle() and (self.go.isEnabled() or (forced and self._forbidden)):
            self.declared.emit(self.command.model_copy(update={"forced": self._forbidden, "stepwise": stepwise}))


def _objection(reason: str, rule: str) -> Phrase:
    return phrase("{} {}", reason, link("Rule", rule) if rule else "")
