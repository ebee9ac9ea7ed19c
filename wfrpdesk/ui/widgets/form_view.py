"""Draws any form that the rules describe."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QGridLayout, QWidget

from wfrpdesk.core import form, typed
from wfrpdesk.core.documents import Value
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import phrase
from wfrpdesk.ui.widgets.basic import Button, PhraseLabel, clear, column, divider, label, literal, row
from wfrpdesk.ui.widgets.flow import Flow
from wfrpdesk.ui.widgets.inputs import Callout, Field, Picker
from wfrpdesk.ui.widgets.odds import OddsBar

LONGEST_LABEL = 28


class FormView(QWidget):
    """`store` gets each change, and may refuse it. A live form also reports text while it is being typed."""

    def __init__(
        self,
        store: Callable[[str, Value], object],
        *,
        live: bool = False,
        on_rule: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__()
        self._store, self._live, self._on_rule = store, live, on_rule
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(5)
        self._grid.setHorizontalSpacing(10)
        self._grid.setColumnStretch(1, 1)
        self._fields: Sequence[form.Field] = ()
        self._shape: object = None
        self._all = False
        self.editors: dict[str, QWidget] = {}
        self.more: Button | None = None

    def show_fields(self, fields: Sequence[form.Field]) -> None:
        self._fields = fields
        shown = [field for field in fields if self._all or not field.rare]
        shape = (
            [(each.kind, each.key, each.label, each.row, each.kind == "several" and each.options) for each in shown],
            len(fields),
        )
        if shape != self._shape:
            self._shape = shape
            self._rebuild(shown, more=len(shown) < len(fields))
        for field in shown:
            _show(self.editors[field.key], field)

    def start_afresh(self) -> None:
        """Fold the rare fields away, and give up any typing."""
        self._all = False
        for editor in self.editors.values():
            if isinstance(editor, Field):
                editor.setModified(False)

    def settle(self) -> bool:
        return all(editor.settle() for editor in list(self.editors.values()) if isinstance(editor, Field))

    def focus_first(self, key: str = "") -> bool:
        editor = self.editors.get(key) or next(iter(self.editors.values()), None)
        if isinstance(editor, Flow):
            editor = next(iter(editor.widgets), None)
        if editor:
            editor.setFocus(Qt.FocusReason.TabFocusReason)
        return editor is not None

    def _unfold(self) -> None:
        self._all = True
        self.show_fields(self._fields)
        first = next(field for field in self._fields if field.rare and field.kind != "several")
        self.editors[first.key].setFocus(Qt.FocusReason.TabFocusReason)

    def _rebuild(self, fields: Sequence[form.Field], *, more: bool) -> None:
        """Editors that are still wanted are kept, with their focus and any typing."""
        focused = QApplication.focusWidget()
        wanted = {field.key: field for field in fields if field.kind != "flag"}
        kept = {key: editor for key, editor in self.editors.items() if key in wanted and _suits(editor, wanted[key])}
        was = next((key for key, editor in self.editors.items() if editor is focused), "")
        for key, editor in self.editors.items():
            if key not in kept and isinstance(editor, Field):
                editor.setModified(False)
        clear(self._grid, list(kept.values()))
        self.editors = {field.key: kept.get(field.key) or self._editor(field) for field in fields}
        line = 0
        for (across, flags), group in groupby(fields, lambda field: (field.row, field.kind == "flag")):
            if across:
                self._add_across(line, across[1], list(group))
                line += 2
                continue
            if flags:
                self._grid.addWidget(Flow([self.editors[field.key] for field in group], 14, 2), line, 0, 1, 2)
                line += 1
                continue
            for field in group:
                self._add_row(line, field)
                line += 1
        self.more = Button("More options…", self._unfold, kind="quiet") if more else None
        if self.more:
            self._grid.addWidget(self.more, line, 0, 1, 2, Qt.AlignmentFlag.AlignLeft)
        if was in self.editors and was not in kept:
            self.editors[was].show()
            self.editors[was].setFocus()

    def _add_row(self, line: int, field: form.Field) -> None:
        editor = self.editors[field.key]
        editor.setAccessibleName(field.label)
        name = label(_short(field.label), "muted")
        if field.kind == "several":
            name.setContentsMargins(0, 2, 0, 0)
            name.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(name, line, 0)
        self._grid.addWidget(
            editor, line, 1, Qt.AlignmentFlag.AlignLeft if field.kind == "number" else Qt.AlignmentFlag(0)
        )
        editor.show()

    def _add_across(self, line: int, title: str, fields: list[form.Field]) -> None:
        """The fields side by side with their working under them, and their odds to the right."""
        across, inputs = row(spacing=6), [field for field in fields if field.is_input]
        for field in inputs:
            editor = self.editors[field.key]
            editor.setAccessibleName(f"{title}: {field.label}")
            if field.kind != "pick":
                across.addWidget(label(field.label, "muted"))
            across.addWidget(editor, field.kind != "number")
        across.addStretch(all(field.kind == "number" for field in inputs))
        worked = any(field.kind == "odds" for field in fields)
        name = label(_short(title, 18), "strong" if worked else "muted")
        self._grid.addWidget(name, line + 1, 0, Qt.AlignmentFlag.AlignVCenter)
        if worked:
            words, odds = (self.editors[field.key] for field in fields[-2:])
            self._grid.addWidget(divider(), line, 0, 1, 2)
            across = row(column(across, words, spacing=2), odds, spacing=14)
        self._grid.addLayout(across, line + 1, 1)
        for field in inputs:
            self.editors[field.key].show()

    def _editor(self, field: form.Field) -> QWidget:
        key = field.key
        if not field.is_input:
            return OddsBar() if field.kind == "odds" else PhraseLabel(kind="muted", on_rule=self._on_rule)
        if field.kind == "pick":
            picker = Picker(field.label)
            picker.picked.connect(partial(self._chosen, key))
            return picker
        if field.kind == "flag":
            box = QCheckBox(literal(field.label))
            box.clicked.connect(lambda: self._chosen(key, box.isChecked()))
            return box
        if field.kind == "several":
            boxes = {option: QCheckBox(literal(text, 34)) for option, text in field.options}
            for each in boxes.values():
                each.clicked.connect(
                    lambda: self._chosen(key, [option for option in boxes if boxes[option].isChecked()])
                )
            flow = Flow(list(boxes.values()), 8, 2, even=True)
            flow.setProperty("options", repr(field.options))
            return flow
        editor = Field(field.label, partial(self._typed, key))
        editor.setProperty("kind", field.kind)
        if field.kind == "number":
            editor.setFixedWidth(editor.fontMetrics().horizontalAdvance("0") * (2 if field.row else 6) + 22)
        if self._live:
            editor.textEdited.connect(partial(self._typing, key))
        return editor

    def _chosen(self, key: str, value: Value) -> None:
        try:
            self._store(key, value)
        except Refusal as refusal:
            self.show_fields(self._fields)
            Callout(self.editors[key], str(refusal))

    def _typed(self, key: str, text: str) -> None:
        field = next(field for field in self._fields if field.key == key)
        number = field.kind == "number"
        self._store(key, typed.number(text, field.label, field.low, field.high) if number else typed.line(text))

    def _typing(self, key: str, text: str) -> None:
        with contextlib.suppress(Refusal):
            self._typed(key, text)


def _short(text: str, most: int = LONGEST_LABEL) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _suits(editor: QWidget, field: form.Field) -> bool:
    if field.kind == "several":
        return isinstance(editor, Flow) and editor.property("options") == repr(field.options)
    return isinstance(editor, Picker) if field.kind == "pick" else bool(editor.property("kind") == field.kind)


def _show(editor: QWidget, field: form.Field) -> None:
    if isinstance(editor, PhraseLabel):
        editor.set_phrase(phrase(*field.words))
    elif isinstance(editor, OddsBar):
        editor.show_odds(field.odds)
    elif isinstance(editor, Picker):
        editor.show_options(field.options, field.value)
    elif isinstance(editor, QCheckBox):
        editor.setChecked(bool(field.value))
    elif isinstance(editor, Field):
        editor.show_value(field.value)
    elif isinstance(editor, Flow) and isinstance(field.value, list):
        for box, (option, _) in zip(editor.findChildren(QCheckBox), field.options, strict=True):
            box.setChecked(option in field.value)
