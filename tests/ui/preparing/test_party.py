"""The party table."""

import pytest

from wfrpdesk.rulesets.common.equipment import gear


def act(gm, action, **values):
    gm.click(gm.page.buttons[action])
    gm.set(gm.panel.declaration.fields, **values)


def buy(gm, action, **values):
    act(gm, action, **values)
    assert not gm.objection
    gm.click(gm.panel.declaration.go)


def test_pencil_marks_are_typed_along_a_row(at_sample):
    gm = at_sample
    rows = gm.go("Party table").rows
    gm.enter("3", "-1", "2", "0", "+30", "+5gc")
    sheet = gm.sheet("Gretchen Vogt")
    assert (sheet.wounds, sheet.fate, sheet.insanity, sheet.experience, sheet.money.crowns) == (3, 1, 2, 150, 9)
    gm.write(rows, "Aelwen", "Arrow", "-7")
    gm.write(rows, "Pip Tallowby", "Bolt", "4")
    assert (gear.stock(gm.sheet("Aelwen"), "Arrow"), gear.stock(gm.sheet("Pip Tallowby"), "Bolt")) == (13, 4)
    gm.select(rows, "Gretchen Vogt", "XP")
    gm.click(gm.page.bar.offers["Spend XP"])
    assert [[cell.text for cell in row.cells[1:]] for row in gm.page.advances.ledger.grid.rows] == [
        ["Entered by hand", "+30", "150"],
        ["Brought forward", "+120", "120"],
    ]


@pytest.mark.parametrize(("text", "why"), [("9", "from 0 to 8"), ("lots", "whole number")])
def test_a_bad_figure_is_refused(at_sample, text, why):
    at_sample.write(at_sample.go("Party table").rows, "Gretchen Vogt", "Wounds", text)
    assert why in at_sample.refusal and at_sample.sheet("Gretchen Vogt").wounds == 8


def test_xp_goes_to_those_present_and_days_pass_for_all(at_sample):
    gm = at_sample
    rows = gm.go("Party table").rows
    gm.choose(rows, "Aelwen", "Tonight", "Absent")
    gm.write(rows, "Aelwen", "Wounds", "5")
    buy(gm, "award", amount=50, reason="The bridge")
    assert [each.experience for each in gm.campaign.active("party")] == [170, 90, 70, 65]
    buy(gm, "rest", days=1, healer="Nobody")
    assert gm.cell(gm.page.rows, "Aelwen", "Wounds") == "6 of 7"


@pytest.mark.parametrize("rules", ["kriegshacker"])
def test_kriegshackers_table(at_sample):
    at_sample.go("Party table")
    at_sample.enter("2", "+1")
    buy(at_sample, "rest")
    assert (at_sample.sheet("Hedwig Aalfang").wounds, at_sample.sheet("Hedwig Aalfang").luck) == (1, 4)
