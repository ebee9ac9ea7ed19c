"""Undo and redo in the window, across a restart."""

from wfrpdesk.campaign import edits
from wfrpdesk.campaign.campaign import Campaign


def rename_the_first(gm):
    sheet = gm.campaign.active("party")[0]
    gm.go(sheet.name)
    gm.fill(gm.page.name, "Renamed")
    gm.press("Return")
    return sheet


def test_an_edit_is_undone_and_redone_after_restarts_on_its_own_page(at_sample):
    gm = at_sample
    sheet = rename_the_first(gm)
    gm.view.go_to("sample")
    gm.launch()
    assert gm.view.undo.accessibleName() == f"Undo rename {sheet.name}"
    gm.press("Ctrl+Z")
    assert gm.page.name.text() == sheet.name
    gm.launch()
    assert not gm.view.undo.isEnabled()
    gm.click(gm.view.redo)
    assert gm.page.name.text() == "Renamed" and not gm.view.redo.isEnabled()


def test_an_undo_that_would_lose_an_outside_change_is_refused(at_sample, sample_path):
    gm = at_sample
    key = rename_the_first(gm).id
    gm.quit()
    with Campaign(sample_path) as outside:
        outside.apply(edits.edit(outside, "", outside.characters[key], lambda copy: setattr(copy, "notes", "New")))
    gm.launch().press("Ctrl+Z")
    assert "cannot be undone: Renamed has been changed since" in gm.window.message.text()
    assert gm.window.banner.isVisible() and gm.sheet("Renamed").notes == "New"
