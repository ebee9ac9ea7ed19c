"""Spending XP on the sheet."""

from datetime import date

import pytest

from tests.helpers import rank
from tests.ui.preparing.support import add_entry

rule, FOURTH = pytest.mark.rule, pytest.mark.parametrize("rules", ["4e"])


def with_xp(gm, name, amount):
    page = gm.go(name)
    gm.fill(page.counters["experience"], amount)
    gm.press("Return", "Ctrl+4")
    return page.advances


def ledger(tab):
    return [[cell.text for cell in row.cells[1:3]] for row in tab.ledger.grid.rows]


def press_cell(gm, tab, name, column):
    gm.click_index(tab.rows, gm.index(tab.rows, name, "").siblingAtColumn(column))


@rule("4e.career.advances")
@FOURTH
def test_three_hundred_xp_in_six_inputs_after_the_tab(at_sample):
    gm = at_sample
    tab = with_xp(gm, "Marta Eisenhut", 300)
    gm.enter("5")
    gm.press("Down", "Down")
    gm.enter("5")
    sheet = gm.sheet("Marta Eisenhut")
    assert (sheet.advances["WS"], sheet.advances["T"], sheet.experience) == (10, 10, 0)
    assert ledger(tab)[:2] == [["T × 5", "−150"], ["WS × 5", "−150"]]
    assert (sheet.ledger[-1].date, tab.rows.currentIndex().row()) == (date.today().isoformat(), 2)


@rule("4e.career.advances")
@FOURTH
def test_clicks_buy_and_take_back(at_sample):
    gm = at_sample
    tab = with_xp(gm, "Marta Eisenhut", 100)
    for _ in range(3):
        press_cell(gm, tab, "Dodge", 3)
    assert (gm.cell(tab.rows, "Dodge", "Bought"), gm.cell(tab.rows, "Dodge", "Next")) == ("3", "20 XP")
    press_cell(gm, tab, "Dodge", 5)
    assert (ledger(tab)[0], gm.sheet("Marta Eisenhut").experience) == (["Dodge × 2", "−30"], 70)
    gm.press("-", "-")
    assert gm.sheet("Marta Eisenhut").skill("Dodge").advances == 8 and "Dodge" not in str(ledger(tab))


@rule("4e.career.advances")
@FOURTH
def test_a_typed_line_is_priced_and_bought_whole_or_not_at_all(at_sample):
    gm = at_sample
    tab = with_xp(gm, "Marta Eisenhut", 200)
    gm.type("bs 2, drilled, swim")
    assert tab.order.plain == "Enter: BS × 2, Drilled and Swim for 170 XP, leaving 30."
    gm.enter(" 3")
    assert "has 50" in gm.refusal and gm.sheet("Marta Eisenhut").experience == 200
    gm.press("Backspace", "Return")
    sheet = gm.sheet("Marta Eisenhut")
    assert (sheet.advances["BS"], rank(sheet, "Drilled"), sheet.experience) == (2, 1, 30)
    gm.press("Ctrl+Z")
    assert gm.sheet("Marta Eisenhut").experience == 200


@rule("4e.career.advances")
@FOURTH
def test_an_open_entry_is_asked_a_spell_is_named_and_a_price_is_overruled(at_sample):
    gm = at_sample
    tab = with_xp(gm, "Albrecht Funke", 500)
    gm.choose(tab.rows, "Channelling (Any)", "", "Channelling (Azyr)")
    gm.write(tab.rows, "New spell or prayer (petty)", "", "Gust")
    gm.select(tab.rows, "Wizard 2")
    assert "Wizard 1 is not complete" in gm.page.bar.why.plain
    gm.write(tab.rows, "Wizard 2", "Next", "50")
    sheet = gm.sheet("Albrecht Funke")
    assert (sheet.skill("Channelling (Azyr)").advances, sheet.spells[-1].name) == (1, "Gust")
    assert (sheet.career_text, sheet.status, sheet.experience) == ("Wizard 2", "Silver 3", 500 - 10 - 50 - 50)


@rule("1e.career.advances")
def test_first_edition_advances_and_a_career_of_the_gms_own(at_sample):
    gm = at_sample
    add_entry(gm, "Careers", "Clerk", **{"class": "Basic: Academic"}, Int=20, skills="Law", trappings="Quarter staff")
    tab = with_xp(gm, "Gretchen Vogt", 620)
    gm.enter("ws")
    assert "The scheme allows +10 WS in all" in gm.refusal
    gm.press("Esc")
    gm.enter("bs, strike mighty blow", "clerk", "int")
    sheet = gm.sheet("Gretchen Vogt")
    assert [amount for _, amount in ledger(tab)[:4]] == ["−100", "−200", "−100", "−100"] and sheet.experience == 120
    assert (sheet.current("BS"), sheet.current("Int"), sheet.careers[-1].weapons) == (45, 38, ["Quarter staff"])


@FOURTH
def test_a_change_of_career_is_taken_back(at_sample):
    with_xp(at_sample, "Marta Eisenhut", 300)
    at_sample.enter("watchman 1")
    assert at_sample.sheet("Marta Eisenhut").career == "Watchman"
    at_sample.enter("watchman -1")
    assert (at_sample.page.sheet.career_text, at_sample.page.sheet.experience) == ("Soldier 2", 300)
