"""The party table, XP and new characters."""

import pytest

from tests.helpers import rank
from tests.ui.preparing.support import add_entry
from wfrpdesk.rulesets.common.equipment import gear

rule = pytest.mark.rule


def act(gm, action, **values):
    gm.click(gm.page.buttons[action] if hasattr(gm.page, "buttons") else gm.page.advancing[action])
    gm.set(gm.panel.declaration.fields, **values)


def buy(gm, action, **values):
    act(gm, action, **values)
    assert not gm.objection
    gm.click(gm.panel.declaration.go)


def test_pencil_marks_are_typed_along_a_row(at_sample):
    gm = at_sample
    rows = gm.go("Party table").rows
    gm.enter("3", "-1", "2", "0", "+30", "9")
    sheet = gm.sheet("Gretchen Vogt")
    assert (sheet.wounds, sheet.fate, sheet.insanity, sheet.experience, sheet.money.crowns) == (3, 1, 2, 150, 9)
    gm.write(rows, "Aelwen", "Arrow", "-7")
    gm.write(rows, "Pip Tallowby", "Bolt", "4")
    assert (gear.stock(gm.sheet("Aelwen"), "Arrow"), gear.stock(gm.sheet("Pip Tallowby"), "Bolt")) == (13, 4)
    gm.go("Gretchen Vogt")
    assert [[cell.text for cell in row.cells] for row in gm.page.ledger.grid.rows] == [
        ["Entered by hand", "+30", "150"],
        ["Brought forward", "+120", "120"],
    ]


@pytest.mark.parametrize(("text", "why"), [("9", "from 0 to 8"), ("-9", "would make -1"), ("lots", "whole number")])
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


@rule("1e.base.advances")
def test_first_edition_advances_and_a_change_of_career(at_sample):
    gm = at_sample
    add_entry(gm, "Careers", "Mercenary", skills="Disarm, Street Fighting")
    add_entry(
        gm, "Careers", "Scribe", **{"class": "Basic: Academic"}, Int=20, skills="Law", trappings="Quarter staff, Ink"
    )
    gm.go("Gretchen Vogt")
    buy(gm, "advance", what="BS")
    act(gm, "advance", what="WS")
    assert "The scheme allows +10 WS in all" in gm.objection and "80 too few" in gm.objection
    buy(gm, "award", amount=400)
    buy(gm, "advance", what="Street Fighting")
    buy(gm, "career", career="Scribe")
    buy(gm, "advance", what="Int")
    sheet = gm.sheet("Gretchen Vogt")
    assert [line.amount for line in sheet.ledger] == [-100, 400, -100, -200, -100] and sheet.experience == 20
    assert (sheet.current("BS"), sheet.current("Int"), sheet.current("WS"), sheet.scheme["S"]) == (45, 38, 41, 0)
    assert sheet.careers[-1].weapons == ["Quarter staff"] and "Street Fighting" in sheet.skills
    assert gm.sheet("Aelwen").experience == 70


@rule("4e.base.advances")
@pytest.mark.parametrize("rules", ["4e"])
def test_fourth_edition_advances_and_a_change_of_career(at_sample):
    gm = at_sample
    add_entry(gm, "Careers", "Guard", **{"class": "Warrior"}, characteristics=["WS"], skills="dodge", talents="hardy")
    add_entry(gm, "Careers", "Clerk", **{"class": "Academic"}, status="Silver 1")
    page = gm.make("Player character", "Test", "4")
    gm.set(page.details, career="guard")
    buy(gm, "award", amount=2000)
    buy(gm, "advance", stat="WS", number=6)
    buy(gm, "advance", stat="T ", number=1)
    buy(gm, "advance", what="A skill", skill="Dodge", number=2)
    buy(gm, "advance", what="A talent")
    buy(gm, "advance", what="A talent")
    buy(gm, "career", career="Clerk", complete=False)
    sheet = gm.sheet("Test")
    assert [line.amount for line in sheet.ledger] == [2000, -155, -50, -20, -100, -200, -300]
    assert (sheet.current("WS"), sheet.skill_level("Dodge"), rank(sheet, "Hardy"), sheet.status) == (
        36,
        32,
        2,
        "Silver 1",
    )
    gm.press("Ctrl+Z")
    assert (gm.sheet("Test").career, gm.sheet("Test").experience) == ("guard", 1475)


@rule("1e.base.generation")
def test_a_character_from_real_dice(at_sample):
    gm = at_sample
    gm.press("Ctrl+G")
    page = gm.page
    gm.set(page.fields, dice="Real", race="Dwarf", name="Skaldi")
    assert not page.go.isEnabled()
    page.dice.start_at(0, 2)
    gm.enter("3")
    assert "from 1 to 2" in gm.refusal
    gm.enter(*["2", "11", "12", "1", "3", "2", "13", "14", "15", "16", "17", "18", "19", "3"])
    gm.press("Ctrl+Return")
    sheet = gm.sheet("Skaldi")
    assert (
        list(sheet.starter.values()) == [4, 41, 22, 2, 5, 7, 23, 1, 24, 55, 36, 57, 58, 29]
        and sheet.fate == 3
        and sheet.party
    )


@rule("4e.base.generation")
@pytest.mark.parametrize("rules", ["4e"])
def test_a_character_from_typed_figures_with_a_career_entered_on_the_way(at_sample):
    gm = at_sample
    gm.press("Ctrl+G")
    gm.set(gm.page.fields, dice="Figures", name="Odo")
    gm.page.dice.start_at(0, 3)
    gm.enter(*range(31, 41))
    gm.click(gm.page.career)
    gm.click(gm.page.add)
    gm.enter("Guard")
    gm.set(gm.page.fields, characteristics=["WS", "T", "Ag"], trappings="Spear")
    gm.click(gm.page.back)
    gm.set(gm.page.fields, career="Guard")
    gm.click(gm.page.go)
    sheet = gm.sheet("Odo")
    assert (sheet.current("WS"), sheet.current("Fel"), sheet.career, sheet.items[0].hand) == (33, 40, "Guard", "both")


@pytest.mark.parametrize("rules", ["1e", "4e", "kriegshacker"])
def test_a_named_npc_in_one_step(at_sample, rules):
    before = len(at_sample.campaign.active("npc"))
    at_sample.press("Ctrl+Shift+G")
    sheet = at_sample.page.sheet
    assert (
        len(at_sample.campaign.active("npc")) == before + 1 and len(sheet.name.split()) == 2 and "NPC" not in sheet.name
    )
    assert rules == "kriegshacker" or sheet.items[0].hand == "main"
