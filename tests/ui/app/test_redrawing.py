"""Only what a change touched is drawn again."""

from wfrpdesk.ui.widgets.grid_delegate import CellDelegate


def test_closing_a_cells_editor_leaves_the_other_columns_alone(gm, sample_path, monkeypatch):
    painted, paint = set(), CellDelegate.paint

    def noting(delegate, painter, option, index):
        painted.add((delegate.parent().accessibleName(), index.column()))
        paint(delegate, painter, option, index)

    monkeypatch.setattr(CellDelegate, "paint", noting)
    gm.launch(sample_path)
    profile = gm.go(gm.campaign.active("party")[0].name).profile
    gm.select(profile, profile.grid.rows[0].cells[0].text, "WS")
    edited = profile.currentIndex().column()
    gm.type(31)
    painted.clear()
    gm.press("Return")
    assert {column for name, column in painted if name == "Profile"} == {edited, edited + 1}


def test_a_sheet_is_worked_out_again_for_its_own_changes_and_not_for_anothers(at_sample, monkeypatch):
    gm = at_sample
    own, other, *_ = gm.campaign.active("party")
    refreshed = []
    monkeypatch.setattr(gm.go(own.name), "refresh", lambda: refreshed.append(True))
    for sheet, count in ((other, 0), (own, 1)):
        gm.window.controller.edit("notes", sheet, lambda copy: setattr(copy, "notes", "New"))
        assert len(refreshed) == count
