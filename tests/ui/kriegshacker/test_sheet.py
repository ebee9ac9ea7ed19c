"""The Kriegshacker sheet."""

import pytest
from PySide6.QtWidgets import QAbstractItemView

from tests.helpers import AWKWARD_NAMES
from tests.ui.kriegshacker.conftest import row

rule = pytest.mark.rule


@rule("kh.sheet", "kh.wound")
def test_a_character_is_entered_and_each_skill_says_what_it_rolls(at_sample):
    gm, odd = at_sample, AWKWARD_NAMES[0]
    gm.menu(gm.view.add_button, "Player character")
    gm.enter("Ute", "Rat Catcher")
    page = gm.page
    gm.add(page.skills, "Sneak 3, 2 Flee!, Whistle")
    gm.add(page.possessions, odd)
    gm.add(page.injuries, odd)
    for name, value in (("wounds", 2), ("luck", 4), ("corruption", 1)):
        gm.fill(page.counters[name], value)
        gm.press("Return")
    assert [gm.cell(page.skills, name, "Rolls now") for name in ("Sneak", "Flee!")] == ["1 die", "Lower of 2"]
    assert gm.select(page.skills, "Sneak", "Rolls now") == "Sneak 3 − 2 Wounds = 1 die"
    assert page.marks.count == 2 and "The next brings an Injury" in page.about_wounds.plain
    sheet = gm.launch(gm.campaign.path).sheet("Ute")
    assert (sheet.career, sheet.luck, sheet.corruption, sheet.possessions, sheet.injuries[0].text) == (
        "Rat Catcher",
        4,
        1,
        [odd],
        odd,
    )
    assert [(each.name, each.rank) for each in sheet.skills] == [("Sneak", 3), ("Flee!", 2), ("Whistle", 1)]


@pytest.mark.parametrize(
    ("line", "column", "text", "message"),
    [
        ("Flee!", "Rank", "two", "whole number"),
        ("+", "", "Swim -1", "cannot be negative"),
        ("+", "", "flee! 2", "already has"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(at_sample, line, column, text, message):
    gm, before = at_sample, at_sample.sheet("Fips")
    gm.write(gm.go("Fips").skills, line, column, text)
    assert message in gm.refusal and gm.sheet("Fips") == before


@rule("kh.roll.players-only", "kh.healing.rest")
def test_a_skill_is_rolled_from_the_sheet_and_a_rest_heals_only_its_owner(at_sample):
    gm = at_sample
    page = gm.go("Fips")
    gm.select(page.skills, "Sneak")
    gm.click(page.bar.offers["Roll it"])
    gm.set(gm.panel.declaration.fields, to="Rolls to resist", foe="The press gang")
    assert row(gm, "sample-4")[0] == "Rank 2 − 1 difficulty = 1 die" and "At stake" in gm.previews
    gm.click(gm.panel.declaration.go)
    gm.resolve(("Fips", "5"))
    assert page.marks.count == 1
    gm.click(page.drawer.close_button)
    gm.click(page.rest)
    gm.press("Return")
    assert (gm.sheet("Fips").wounds, gm.sheet("Old Kuno").wounds) == (0, 1)


def test_a_foe_is_rolled_against_from_its_sheet(at_sample):
    gm = at_sample
    gm.click(gm.go("The press gang").test)
    assert gm.panel.declaration.title.text() == "Hedwig Aalfang acts against The press gang"


def test_every_page_opens_and_its_models_pass_the_model_tester(at_sample, qtmodeltester):
    gm = at_sample
    gm.menu(gm.view.add_button, "Stash or mule")
    gm.press("Return")
    for name in (
        "Party stash",
        "Old Kuno",
        "Trouble on the wharf",
        "Between fights",
        "Random tables",
        "Rules and settings",
    ):
        for view in gm.go(name).findChildren(QAbstractItemView):
            qtmodeltester.check(view.model())
