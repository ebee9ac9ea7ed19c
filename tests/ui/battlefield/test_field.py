"""The battlefield, used with the mouse and with keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from tests.ui.conftest import foe, person
from tests.ui.fourth import conftest as fourth
from wfrpdesk.ui.battlefield.tokens import initials

rule = pytest.mark.rule


@pytest.fixture
def apart(fight):
    """Anna, with M 4, at 0; and the orc 20 yards off, at 22."""
    return fight(person("Anna", "Sword", M=4), foe("Orc", "Axe", M=4), yards_apart=20)


@rule("1e.move.rates")
def test_a_drag_moves_whoever_is_acting_and_undoes_and_reopens(apart):
    gm = apart
    gm.drag("Anna", (8, 0))
    assert (gm.at("Anna"), gm.just_now) == ((8, 0), "Anna moves 8 yards")
    gm.launch(gm.campaign.path).go("Fight")
    assert gm.field.positions["anna"].at == (8, 0)
    gm.press("Ctrl+Z")
    assert gm.field.positions["anna"].at == (0, 0)


@rule("1e.move.rates")
def test_the_rings_are_2_4_and_16_times_m_and_a_move_past_them_can_be_forced(apart):
    gm = apart
    gm.press("W")
    assert gm.field.marks.rings == [("Cautious", 8), ("Standard", 16), ("Running", 64)]
    gm.set(gm.panel.declaration.fields, way="Away")
    gm.panel.take_focus()
    gm.type(65)
    assert "64 yards at most" in gm.objection and gm.field.marks.label == "65 yards: too far"
    gm.press("Return")
    assert gm.at("Anna") == (0, 0)
    gm.press("Ctrl+Return")
    assert gm.at("Anna") == (-65, 0) and "The GM went ahead anyway" in gm.log


@rule("1e.move.rates")
def test_nobody_strikes_from_out_of_reach_and_a_drop_on_a_foe_is_a_charge(apart):
    gm = apart
    gm.drag("Anna", "Orc")
    assert "20 yards is too far to charge" in gm.objection
    gm.drag("Orc", (18, 0))
    gm.drag("Anna", "Orc")
    assert (gm.title, gm.previews["To hit"]) == ("Anna charges Orc with Sword", "WS 40 + 10 charging = 50")
    gm.enter(90)
    assert gm.at("Anna") == (16, 0) and gm.standing("Anna").against == ("Orc",)


def test_shift_and_a_drag_costs_nothing(apart):
    apart.drag("Anna", (18, 0), Qt.ShiftModifier)
    assert apart.at("Anna") == (18, 0) and apart.title == "Anna attacks Orc with Sword"


def test_the_arrows_move_a_square_at_a_time(apart):
    apart.press("Shift+Right", "Shift+Right", "Shift+Right", "Shift+Left", "Shift+Down")
    assert apart.field.marks.to == (4, 2) and apart.at("Anna") == (0, 0)
    apart.press("Return")
    assert apart.at("Anna") == (4, 2)


def test_nothing_is_moved_while_a_question_is_open(fight):
    gm = fight(person("Anna", "Sword"), foe("Orc"))
    gm.press("Return")
    before = gm.at("Orc")
    gm.drag("Orc", (10, 4))
    assert gm.at("Orc") == before and gm.question == "To hit"


@rule("1e.move.rates")
def test_someone_who_flees_can_be_shot_before_they_are_gone(fight):
    gm = fight(person("Anna", "Normal bow"), foe("Orc", M=2), yards_apart=10)
    gm.press("N", "X", "Return")
    assert gm.title == "The fight is over: Party left standing"
    gm.press("A")
    assert gm.tags("Orc") == ["Fleeing"] and gm.panel.declaration.form.values["distance"] == 10 + 16 * 2
    gm.enter(98)
    gm.press("N", "X", "Return")
    assert gm.tags("Orc") == ["Fled"] and "orc" not in gm.field.positions


def test_an_area_is_drawn_and_named_and_gives_its_cover_to_whoever_is_in_it(fight):
    gm = fight(
        fourth.person("Anna", "Bow", skills={"Ranged (Bow)": 5}), fourth.foe("Gor", "Hand Weapon"), yards_apart=20
    )
    before = gm.panel.declaration.form.against[1].value
    gm.click(gm.page.battlefield.draw)
    gm.drag((20, -2), (22, 2))
    gm.enter("Hedge <b>")
    assert [(each.title, each.width, each.depth) for each in gm.field.areas] == [("Hedge <b>: soft cover", 4, 6)]
    assert gm.tags("Gor") == ["Soft cover"] and gm.panel.declaration.form.against[1].value == before - 10
    gm.drag("Gor", (22, 6))
    assert gm.tags("Gor") == []


def test_darkness_is_set_once_for_every_attack(fight):
    gm = fight(fourth.person("Anna", "Hand Weapon"), fourth.foe("Gor", "Hand Weapon"))
    gm.do("Darkness, weather and footing", holding=["Darkness"])
    assert gm.page.header.circumstances.text() == "Darkness" and gm.previews["To hit"].endswith("− 20 darkness = 20")
    gm.press("N")
    assert gm.acting == "Gor" and gm.previews["To hit"].endswith("− 20 darkness = 20")


def test_a_picture_is_kept_in_the_campaign_and_a_bad_one_is_refused(apart, tmp_path):
    gm, image = apart, QImage(3000, 1500, QImage.Format_RGB32)
    image.fill(Qt.green)
    image.save(str(good := tmp_path / "map.png"))
    (bad := tmp_path / "bad.png").write_text("no picture")
    for path in (bad, good):
        gm.menu(gm.page.battlefield.picture, "Lay a picture under the field…")
        gm.choose_file(gm.page.battlefield, path)
        assert (gm.field.picture is None) == (path == bad)
    assert "bad.png is damaged" in gm.window.message.text()
    good.unlink()
    gm.launch(gm.campaign.path).go("Fight")
    assert gm.field.picture[1].size().toTuple() == (2000, 1000)
    gm.menu(gm.page.battlefield.picture, "Take it away")
    assert gm.field.picture is None
    gm.press("Ctrl+Z")
    assert gm.field.picture is not None


def test_folding_is_remembered_and_a_distance_is_then_typed(apart):
    gm = apart
    gm.press("F8")
    gm.launch(gm.campaign.path).go("Fight")
    assert not gm.field.isVisible()
    gm.do("Attack", yards=0)
    gm.resolve(("To hit", 90))
    assert gm.standing("Anna").against == ("Orc",)


def test_no_token_moves_on_the_screen_when_the_action_needs_more_room(apart):
    gm = apart

    def on_screen():
        return gm.field.viewport().mapTo(gm.window, gm.field.pixel(gm.at("Orc")).toPoint()), gm.field.height()

    place, height = on_screen()
    gm.press("A")
    gm.click(gm.panel.declaration.fields.more)
    gm.settle()
    assert on_screen()[1] < height and (on_screen()[0] - place).manhattanLength() <= 1


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Marta Eisenhut", "ME"), ("Goblin 12", "G12"), ("Ylvaine", "Yl"), ("The Count", "Co"), ("?", "?"), ("The", "Th")],
)
def test_a_token_has_initials(name, shown):
    assert initials(name) == shown
