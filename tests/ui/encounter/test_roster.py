"""The turn order's rows: their heights and their pictures."""

from dataclasses import replace

import pytest

from wfrpdesk.core.scene import RosterRow, Tag
from wfrpdesk.ui.encounter.roster import Roster
from wfrpdesk.ui.widgets import theme

TAGS = (Tag("Engaged with Goblin 1"), Tag("Bleeding 2", "harm"), Tag("Prone", "warn"))


def rows(count, tags=TAGS):
    return [
        RosterRow(f"r{n}", f"Name {n}", "foes", str(40 - n), "Axe", (5, 9), (1, 2), tags, False) for n in range(count)
    ]


@pytest.fixture
def new_roster(qtbot, gm):
    theme.apply("light")

    def make(width=300):
        qtbot.addWidget(roster := Roster())
        roster.resize(width, 300)
        roster.show()
        gm.settle()
        return roster

    return make


def test_each_row_has_the_height_that_it_needs_as_the_scroll_bar_comes_and_goes(new_roster, gm):
    roster = new_roster()
    # At some of these widths, the bar's own is what makes the tags wrap.
    for width in range(200, 360, 4):
        roster.resize(width, 300)
        for count in (2, 12, 2):
            roster.show_rows(rows(count), "r0", "r0")
            gm.settle()
            first, second = roster.list.index(0), roster.list.index(1)
            assert roster.verticalScrollBar().isVisible() == (count == 12)
            assert (
                roster.visualRect(second).top() - roster.visualRect(first).top()
                == roster.sizeHintForIndex(first).height()
            )


@pytest.mark.parametrize(
    "change",
    [
        lambda roster: roster.show_rows([replace(each, health=(1, 9)) for each in rows(3)], "r0", "r0"),
        lambda roster: roster.show_rows(rows(3), "r1", "r0"),
        lambda roster: roster.show_rows(rows(3), "r0", "r2"),
        lambda roster: roster.mark_target("r1"),
        lambda roster: roster.resize(340, 300),
    ],
)
def test_a_row_is_drawn_afresh_when_anything_about_it_changes(new_roster, change):
    seen, unseen = new_roster(), new_roster()
    for roster in (seen, unseen):
        roster.show_rows(rows(3), "r0", "r0")
    before = seen.grab().toImage()
    for roster in (seen, unseen):
        change(roster)
    assert seen.grab().toImage() == unseen.grab().toImage() != before


def test_the_selected_row_stays_in_view_when_the_list_is_made_shorter(new_roster, gm):
    roster = new_roster()
    roster.show_rows(rows(12, tags=()), "r9", "r9")
    gm.settle()
    roster.resize(300, 240)
    gm.settle()
    assert roster.viewport().rect().contains(roster.visualRect(roster.currentIndex()).bottomLeft())
