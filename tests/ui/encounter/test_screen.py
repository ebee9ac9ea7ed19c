"""What the fight screen keeps in view, and what typing means there."""

import pytest
from PySide6.QtCore import QPoint, QUrl

from tests.helpers import AWKWARD_NAMES
from tests.ui.conftest import foe, person
from tests.ui.fourth import conftest as fourth
from wfrpdesk.ui.widgets.basic import SnugScroller

rule = pytest.mark.rule
APP = {"real_dice": False}


def shown(gm):
    return [row.name for row in gm.page.roster.list.shown]


def goblins(count, **more):
    return [foe(f"Goblin {number}", "Club", **more) for number in range(1, count + 1)]


def test_a_result_stays_until_the_next_and_has_one_line_of_log_that_opens(fight):
    gm = fight(person("Anna", "Sword"), foe("Orc", "Axe", W=20))
    gm.enter(27, 4)
    said, log = "Anna hits Orc in the body for 7", gm.page.log
    assert (gm.just_now, gm.page.just_now.wounds.text()) == (said, "7")
    assert gm.page.just_now.more.plain.startswith("Orc has 13 of 20 left")
    gm.press("N", "Return")
    assert gm.panel.busy and gm.just_now == said
    assert log.toPlainText().splitlines() == ["Round 1", f"▸ {said}", "· The fight begins"]
    log.anchorClicked.emit(QUrl("entry/1"))
    assert "Location: 27 reversed is 72: body" in log.toPlainText()
    gm.launch(gm.campaign.path).go("Fight")
    assert gm.just_now == said


def test_digits_are_the_roll_wherever_the_keys_are(fight):
    gm = fight(person("Anna", "Sword", A=3), *goblins(3))
    gm.enter(95)
    gm.press("Tab")
    gm.enter(93)
    assert gm.log.count("a miss (real dice)") == gm.log.count("Anna misses Goblin 2") == 2


def test_00_is_100(fight):
    gm = fight(person("Anna", "Sword"), foe("Orc"))
    gm.enter("00")
    assert gm.panel.situation.progress.pending.answers[-1].value == 100


def test_a_roll_that_cannot_be_is_refused_and_nothing_is_begun(fight):
    gm = fight(person("Anna", "Sword"), foe("Orc"))
    gm.enter(101)
    assert "from 1 to 100" in gm.refusal and not gm.panel.busy


def test_a_real_die_counts_even_for_one_whom_the_app_rolls_for(fight):
    gm = fight(person("Anna", "Sword", **APP), foe("Orc", **APP))
    gm.enter(91)
    assert "Rolled 91: a miss (real dice)" in gm.log


def test_a_closed_list_answers_to_typing(fight):
    gm = fight(person("Anna", "Sword"), *goblins(3), foe("Black Orc"))
    gm.press("Tab")
    gm.type("goblin 3")
    assert gm.title == "Anna attacks Goblin 3 with Sword" and gm.page.second_card.id == "goblin 3"
    gm.press("Tab", "Shift+Tab")
    gm.type("orc")
    assert gm.title == "Anna attacks Black Orc with Sword"


@pytest.mark.parametrize(("typed", "wounds"), [("+2", 5), ("-2", 1), ("−9", 0), ("+9", 8), ("2", 2)])
def test_a_sign_changes_wounds_in_the_sheets_drawer(fight, typed, wounds):
    anna = person("Anna", "Sword")
    anna.health.wounds_lost = 5
    gm = fight(anna, foe("Orc"))
    gm.press("F4")
    gm.fill(gm.page.sheet_drawer.page.wounds, typed)
    gm.press("Return", "Escape")
    assert gm.standing("Anna").health == (wounds, 8) and gm.page.sheet_drawer is None and not gm.panel.busy


def test_a_sign_changes_wounds_in_the_gms_tools(fight):
    anna = person("Anna", "Sword")
    anna.health.wounds_lost = 5
    gm = fight(anna, foe("Orc"))
    gm.do("Set Wounds and conditions", wounds="+2")
    assert gm.standing("Anna").health == (5, 8)


def test_the_cards_have_both_profiles_and_each_power_with_its_effect(fight):
    troll = fourth.foe(AWKWARD_NAMES[0], traits=["Regenerate", "Armour 2", "Weapon +9"], S=55)
    gm = fight(fourth.person("Anna", "Hand Weapon", WS=47), troll)
    ours, theirs = gm.page.first_card, gm.page.second_card
    assert (ours.profile.figures["WS"], theirs.profile.figures["S"]) == (47, 55)
    assert theirs.title.parts[:2] == ("Target", AWKWARD_NAMES[0])
    assert all(each in theirs.body.toPlainText() for each in ("Weapon 40, SL+5", "2 all over", "Regenerate: heals d10"))


def test_the_fallen_fold_to_a_line_and_like_foes_to_a_row(fight):
    gm = fight(person("Anna", "Sword"), *goblins(5))
    gm.do("A group surrenders", who=["Goblin 1", "Goblin 2"])
    assert shown(gm) == ["Anna", "Goblin 3", "Goblin 4", "Goblin 5", "Out of it"]
    gm.click(gm.page.order.group)
    assert shown(gm) == ["Anna", "Goblin × 3", "Out of it"] and gm.page.roster.list.shown[1].health == (24, 24)
    gm.press("N")
    assert shown(gm) == ["Anna", "Goblin × 3", "Goblin 3", "Out of it"]
    gm.point_at("Goblin 2")
    assert shown(gm)[-3:] == ["Out of it", "Goblin 1", "Goblin 2"] and gm.tags("Goblin 2") == ["Surrendered"]


def test_tick_boxes_stay_put_as_the_heading_grows_and_the_form_is_whole(fight):
    gm = fight(person("Anna"), *(foe(f"Gottfried von Hochsleben the {n}th") for n in range(4, 10)))
    gm.declare("A group surrenders", who=["Gottfried von Hochsleben the 4th"])
    boxes, places = gm.panel.declaration.fields.editors["who"].widgets, set()
    for box in boxes:
        gm.tick(box, True)
        places.add(boxes[0].mapTo(gm.window, QPoint()).toTuple())
    assert len(places) == 1 and not gm.panel.declaration.findChild(SnugScroller).verticalScrollBar().maximum()


def test_npcs_spread_their_blows_and_play_on_after_a_player_has_defended(fight):
    gm = fight(
        person("Anna", "Sword", I=10, W=40), person("Bert", "Sword", I=10, W=40), *goblins(4, WS=1, **APP), seed=3
    )
    gm.press("Shift+Z")
    while gm.panel.busy or gm.page.engine.autoplaying:
        gm.press("Return") if gm.panel.busy else gm.settle()
    assert gm.acting == "Anna" and [len(gm.standing(name).against) for name in ("Anna", "Bert")] == [2, 2]


def test_the_sidebar_makes_way_for_a_fight_and_comes_back(fight):
    gm = fight(person("Anna"), foe("Orc"))
    assert not gm.view.sidebar.isVisible()
    gm.press("F6")
    assert gm.view.sidebar.hasFocus()
    gm.press("F6", "N")
    assert not gm.view.sidebar.isVisible() and gm.acting == "Orc"
    gm.click(gm.page.header.undo)
    assert gm.acting == "Anna"


@rule("1e.fight.grapple")
@pytest.mark.parametrize(
    ("holder", "held", "said"),
    [(30, 31, "Orc gives in to Anna"), (31, 30, "Orc breaks Anna's hold"), (30, 30, "Anna keeps hold of Orc")],
)
def test_a_grapple_needs_a_hit_and_a_failed_dex_test_and_then_goes_by_strength(fight, holder, held, said):
    gm = fight(person("Anna", defence="none"), foe("Orc", Dex=25))
    gm.do("Grapple")
    gm.resolve(("To hit", 40), ("Dex test", 26))
    assert gm.just_now == "Anna grapples Orc, and both go down"
    gm.press("N")
    gm.resolve(("Anna's S test", holder), ("Orc's S test", held))
    assert said in gm.log


@rule("1e.fight.grapple")
def test_a_dex_test_slips_a_grapple(fight):
    gm = fight(person("Anna"), foe("Orc", Dex=25))
    gm.do("Grapple")
    gm.resolve(("To hit", 40), ("Dex test", 25))
    assert gm.just_now == "Orc slips out of Anna's grasp" and gm.tags("Orc") == []


@rule("1e.fight.grapple")
def test_luck_turns_a_miss_by_ten(fight):
    gm = fight(person("Anna", "Sword", skills=["Luck"]), foe("Orc", W=20))
    gm.enter(50)
    gm.resolve(("Luck", "Use Luck"), ("Damage", 1), ("Stun test", 1))
    assert gm.just_now.startswith("Anna hits Orc") and gm.sheet("Anna").health.luck in range(6)
