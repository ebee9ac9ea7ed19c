"""The editor for random tables."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.helpers import AWKWARD_NAMES


def enter_table(gm, name, dice, rows, **fields):
    page = gm.go("Random tables")
    gm.click(page.add)
    gm.enter(name)
    gm.set(page.fields, dice=dice, **fields)
    gm.click_index(page.rows, gm.index(page.rows, "+", ""))
    QApplication.clipboard().setText(rows)
    gm.press("Ctrl+V", "Return")
    return page


@pytest.mark.parametrize("rules", ["1e", "4e", "kriegshacker"])
def test_a_pasted_table_is_kept_and_rolled_in_any_rule_set(at_sample):
    gm, odd = at_sample, AWKWARD_NAMES[0]
    page = enter_table(gm, "Rumours", "2d6", f"2–6\t{odd}\n7-12\tNothing")
    gm.click(page.roll)
    assert "on Rumours" in page.result.plain
    gm.launch(gm.campaign.path).go("Between fights")
    gm.declare("Roll on a table", table="Rumours")
    gm.click(gm.panel.declaration.stepwise)
    gm.resolve(("Table", 6))
    assert f"Rumours: {odd}" in gm.log


def test_an_overlap_is_refused_and_a_gap_stops_the_roll(at_sample):
    gm = at_sample
    page = enter_table(gm, "Weather", "d6", "1-2 Rain\n5-6 Fog")
    assert "No row has 3–4, after 1–2 (Rain) and before 5–6 (Fog)" in page.faults.text() and not page.roll.isEnabled()
    gm.click_index(page.rows, gm.index(page.rows, "1–2", ""))
    gm.enter("1-5")
    assert gm.refusal == "Rows 1–5 (Rain) and 5–6 (Fog) overlap."
    gm.enter("1-4")
    assert page.roll.isEnabled() and not page.faults.isVisible()
    gm.press("Delete")
    gm.go("Between fights")
    gm.declare("Roll on a table")
    assert "Weather cannot be rolled yet. No row has 1–4" in gm.objection


def test_a_removed_table_comes_back_from_the_archive_or_by_undo(at_sample):
    gm = at_sample
    gm.click(enter_table(gm, "Weather", "d6", "1-6 Rain").remove)
    assert "Weather" not in [each.name for each in gm.campaign.random_tables()]
    gm.press("Ctrl+Z")
    gm.click(gm.page.remove)
    gm.click(next(iter(gm.go("Archive").restore.values())))
    assert gm.page.table.result(3).text == "Rain"


@pytest.mark.rule("kh.injury")
@pytest.mark.parametrize("rules", ["kriegshacker"])
def test_injuries_come_from_the_gms_own_tables_or_are_typed(at_sample):
    gm = at_sample

    def injure(*script):
        gm.go("Between fights")
        gm.do("Deal harm", kind="Only a Terrible", who=["Fips"])
        gm.resolve(*script)
        return gm.sheet("Fips").injuries[-1].text

    assert "ships with the app" in gm.go("Random tables").about.text() and not gm.page.remove.isVisible()
    enter_table(gm, "Page 30", "d6", "1-3 Lamed\n4-6 Blinded", use="Terrible Injuries")
    assert injure(("Terrible Injury", 4)) == "Blinded"
    enter_table(gm, "Page 31", "d66", "11-66 Burnt", use="Terrible Injuries")
    assert injure(("Injury table", "Page 31"), ("Terrible Injury", 23)) == "Burnt"
    assert injure(("Injury table", "Type it in"), ("Terrible Injury", "Gout")) == "Gout"
