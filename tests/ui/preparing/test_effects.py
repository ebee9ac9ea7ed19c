"""Making an entry with effects, in the library's form."""

import pytest

from tests.ui.preparing.support import add_entry, look_up
from wfrpdesk.core.phrase import plain


@pytest.fixture
def rules():
    return "4e"


def test_a_talent_made_in_the_form_changes_a_sheet(at_sample):
    gm = at_sample
    page = add_entry(gm, "Talents", "Heavy Hands", new_effect="Number: damage")
    gm.set(page.fields, **{"effect1:amount": "2*rank", "effect1:when0": "in melee"})
    assert plain(dict(page.remarks.lines)["On a sheet"]) == "Heavy Hands: +2 damage per rank, in melee"
    sheet = gm.go(gm.campaign.active("party")[0].name)
    weapon = gm.campaign.active("party")[0].items[0].name
    before = gm.cell(sheet.weapons, weapon, "Damage")
    gm.add(sheet.talents, "heavy hands 2")
    assert int(gm.cell(sheet.weapons, weapon, "Damage")[2:]) == int(before[2:]) + 4


def test_a_misspelt_amount_is_refused_by_name_and_changes_nothing(at_sample):
    page = look_up(at_sample, "Talents", "Robust")
    at_sample.set(page.fields, **{"effect1:amount": "-rnak"})
    assert "“rnak”. Is it “rank”?" in at_sample.refusal and page.status.text() == "As shipped"


def test_a_trigger_is_built_a_step_at_a_time(at_sample):
    page = add_entry(at_sample, "Qualities", "Dreadful", new_effect="Trigger: on wounding")
    steps = {"do": "Test", "skill": "Cool", "to": "The foe", "fail": "Inflict", "fail0:condition": "Broken"}
    at_sample.set(page.fields, **{f"effect1:{key}": value for key, value in steps.items()})
    assert page.entry.summary == "on wounding: for the foe, Cool +0 or (Broken)"
    at_sample.set(page.fields, effect1="Remove")
    assert page.entry.effects == ()
