"""Labelled lines of explanation."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QWidget

from wfrpdesk.core.phrase import Phrase
from wfrpdesk.ui.widgets.basic import PhraseLabel, divider, label


class Lines(QWidget):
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
