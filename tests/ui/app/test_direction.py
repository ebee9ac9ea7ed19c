"""A right-to-left name keeps its place in an English sentence."""

import pytest
from PySide6.QtGui import QTextDocument, QTextLayout

from wfrpdesk.core.phrase import phrase, strong
from wfrpdesk.ui.widgets.basic import html, label

DAVID, GOLIATH = "דוד", "جالوت"


def in_reading_order(text, *words):
    layout = QTextLayout(text)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    places = [line.cursorToX(text.index(word) + 1)[0] for word in words]
    return places == sorted(places)


@pytest.mark.parametrize("first", [DAVID, f"\u202e{DAVID}", f"{DAVID} 2"])
def test_a_headline_reads_from_the_left(qtbot, first):
    document = QTextDocument()
    document.setHtml(html(phrase("{} hits {} for {}", strong(first), strong(GOLIATH), "12 Wounds")))
    assert in_reading_order(document.toPlainText(), DAVID, "hits", GOLIATH, "for", "12")
    assert in_reading_order(label(f"{first}, {GOLIATH}: 12 Wounds").text(), DAVID, GOLIATH, "12", "Wounds")
