"""The fourth-edition sheet editor."""

import pytest
from PySide6.QtWidgets import QAbstractItemView

from tests.helpers import AWKWARD_NAMES

rule = pytest.mark.rule
GOR = "4 45 30 35 45 30 35 25 25 30 25"


@pytest.fixture
def gm(gm, sample_path):
    return gm.launch(sample_path)


def weapon(gm, name):
    return [gm.cell(gm.page.weapons, name, column) for column in ("To hit", "Damage", "Adv. cap")]


@rule("4e.base.profile", "4e.damage.formula", "4e.base.talents")
def test_a_creature_typed_as_printed_gets_its_house_rule_figures(gm):
    page = gm.make("NPC", "Raider", GOR, skills=["dodge 40, melee (basic) 50"])
    gm.add(page.traits, "armor 1, Weapon (Axe) +7, Night Vision")
    assert (weapon(gm, "Axe"), gm.cell(page.profile, "Current", "W")) == (["50", "SL+4", "5"], "14")
    assert set(page.armour.points.values()) == {"1"} and gm.cell(page.skills, "Dodge", "Adv.") == "+5"
    assert "left to the GM" in gm.select(page.traits, "Night Vision")
    gm.add(page.traits, "Size (Large), Elite")
    assert (weapon(gm, "Axe")[0], gm.cell(page.profile, "Current", "W")) == ("70", str(2 * (3 + 8 + 5)))
    gm.select(page.traits, "Elite")
    gm.click(page.bar.offers["Already in the profile"])
    gm.write(page.profile, "Current", "W", "30")
    assert weapon(gm, "Axe")[0] == "50" and "as typed" in gm.select(page.profile, "Current", "W")
    assert page.full_wounds.text() == "of 30"


@rule("4e.damage.formula", "4e.base.modifiers")
def test_strength_and_training_reach_the_weapons_table(gm):
    page = gm.make("Player character", "Ute", "4 40 30 50", weapons=["sword", "crossbow", "longbow", "flail"])
    assert [weapon(gm, name)[1] for name in ("Hand Weapon", "Crossbow")] == ["SL+4", "SL+9"]
    gm.write(page.profile, "Advances", "S", "1")
    assert [weapon(gm, name)[1] for name in ("Hand Weapon", "Crossbow")] == ["SL+5", "SL+9"]
    assert (
        weapon(gm, "Longbow")[0] == "–"
        and gm.cell(page.weapons, "Flail", "Qualities and flaws") == "Dangerous, Untrained"
    )
    gm.add(page.skills, "Ranged (Bow) +4")
    assert weapon(gm, "Longbow") == ["34", "SL+5", "3"]
    gm.write(page.weapons, "Hand Weapon", "Qualities and flaws", "defensive, Durable 2")
    assert page.defences.grid.rows[0].cells[0].aside == "+1 SL"
    assert [gm.cell(page.defences, "Dodge", column) for column in ("1st", "2nd", "3rd")] == ["30", "20", "10"]


@rule("4e.base.encumbrance", "4e.action.fast")
def test_load_climbs_the_tiers_and_a_place_has_its_price(gm):
    page = gm.make(
        "Player character", "Ute", "4 30 30 30 30 30 30", trappings=["mail coat", "backpack", "pouch", "4 ropes"]
    )
    assert (page.load.text(), page.penalties.text()) == ("7 of 6", "−1 M, −10 Ag")
    gm.choose(page.trappings, "Rope", "Carried", "In Backpack")
    assert page.load.text() == "3 of 6" and "a Full Action" in gm.select(page.trappings, "Rope", "Carried")
    gm.press("Escape", "Escape")
    gm.add(page.trappings, "5 tents")
    assert [gm.cell(page.profile, "In play", stat) for stat in ("M", "Ag")] == ["2▾", "10▾"]
    gm.write(page.trappings, "Tent", "Qty", "8")
    assert (page.penalties.text(), gm.cell(page.profile, "In play", "M")) == ("Cannot move", "0▾")


@rule("4e.shield.coverage", "4e.base.armour")
def test_the_figure_shows_layers_and_the_shields_share(gm):
    page = gm.go("Marta Eisenhut")
    assert [page.armour.points[part] for part in ("head", "body", "left_arm", "right_arm")] == ["2", "3+2", "1+2", "1"]
    gm.add(page.trappings, "mail coat")
    assert "adds nothing on the body" in page.warnings.text()
    gm.select(page.trappings, "Open Helm")
    gm.click(page.bar.offers["Edit figures"])
    gm.set(page.drawer.content.widget().findChild(type(page.details)), **{"damaged:head": 1})
    assert gm.reveal(page.armour).points["head"] == "1"


@pytest.mark.parametrize(
    ("table", "row", "column", "text", "message"),
    [
        ("profile", "Initial", "WS", "x", "WS must be a whole number"),
        ("profile", "Current", "WS", "3", "advances and talents add 10"),
        ("profile", "Current", "W", "0", "W must be from 1"),
        ("skills", "Dodge", "Level", "5", "For 5 advances, type +5"),
        ("skills", "Dodge", "", "cool", "already has Cool"),
        ("traits", "+", "", "Weapon", "Weapon needs its rating, as in Weapon +7"),
        ("talents", "+", "", "Hardy 99999", "must be from 0 to 999"),
        ("weapons", "Dagger", "Qualities and flaws", "Reload", "Reload needs its rating"),
    ],
)
def test_bad_input_is_refused_in_place_and_changes_nothing(gm, table, row, column, text, message):
    page, before = gm.go("Marta Eisenhut"), gm.sheet("Marta Eisenhut")
    gm.write(getattr(page, table), row, column, text)
    assert message in gm.refusal and gm.sheet("Marta Eisenhut") == before


@rule("4e.base.fate")
def test_points_spells_and_odd_names_are_kept(gm):
    page, odd = gm.go("Albrecht Funke"), AWKWARD_NAMES[0]
    gm.fill(page.counters["fate"], "1")
    gm.press("Return")
    gm.add(page.spells, odd, "6", "3", "Burns")
    gm.add(page.skills, "Juggling +3")
    gm.choose(page.skills, "Juggling", "By", "Dex")
    gm.add(page.talents, "Luck")
    gm.launch(gm.campaign.path)
    sheet = gm.sheet("Albrecht Funke")
    assert (sheet.fortune, sheet.most_fortune, sheet.skill_level("Juggling")) == (2, 3, 33)
    assert sheet.spells[-1].model_dump(exclude_defaults=True) == {
        "name": odd,
        "casting_number": 6,
        "damage": 3,
        "effect": "Burns",
    }


def test_a_mule_has_an_allowance_and_a_store_has_none(gm):
    gm.menu(gm.view.add_button, "Stash or mule")
    gm.press("Return")
    gm.add(gm.page.trappings, "9 tents")
    assert gm.page.load.text() == "18 Enc"
    gm.set(gm.page.details, kept="On a pack animal", S=55, T=45)
    assert gm.page.load.text() == "18 of 9"


@rule("4e.shield.coverage")
def test_a_setting_with_options_is_changed_on_the_rules_page(gm):
    gm.set(gm.go("Rules and settings").settings["shield_points"], shield_points="Only when it opposed")
    assert gm.campaign.settings.shield_points == "opposing"


def test_every_item_model_passes_the_model_tester(gm, qtmodeltester):
    for name in ("Albrecht Funke", "Gor Chieftain"):
        for view in gm.go(name).findChildren(QAbstractItemView):
            qtmodeltester.check(view.model())
