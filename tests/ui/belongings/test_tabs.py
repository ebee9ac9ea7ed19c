"""The sheet's first screen, and searching it."""

import pytest

cases = pytest.mark.parametrize


@cases("rules", ["1e", "4e"])
def test_the_first_screen_has_what_play_needs(at_sample):
    for sheet in at_sample.campaign.active("party"):
        page = at_sample.go(sheet.name)
        parts = page.profile, page.wounds, page.purse, page.load_bar, page.weapons, page.armour, *page.counters.values()
        assert [each for each in parts if each.visibleRegion().boundingRect() != each.rect()] == []


@cases("rules", ["4e"])
@cases(("text", "found"), [("dod", ["Dodge"]), ("perc", ["Perception"]), ("shields", ["Shieldsman"]), ("heal", [])])
def test_skills_and_talents_are_searched_by_typing(at_sample, text, found):
    page = at_sample.go("Marta Eisenhut")
    at_sample.press("Ctrl+F")
    at_sample.type(text)
    assert [row.cells[0].text for view in (page.skills, page.talents) for row in view.grid.rows[:-1]] == found


@cases(
    ("rules", "name", "text", "title"), [("4e", "Ylvaine", "haggle", "Haggle"), ("kriegshacker", "Fips", "sn", "Sneak")]
)
def test_enter_rolls_what_is_found(at_sample, name, text, title):
    at_sample.go(name)
    at_sample.press("Ctrl+F")
    at_sample.enter(text)
    assert title.lower() in str(at_sample.panel.declaration.command.fields).lower()


def test_the_tab_stays_from_one_sheet_to_the_next_and_a_new_sheet_starts_on_play(at_sample):
    at_sample.press("Ctrl+3")
    assert at_sample.go("Aelwen").tabs.current.title == "Trappings"
    at_sample.press("Ctrl+N")
    assert at_sample.page.tabs.current.title == "Play"
