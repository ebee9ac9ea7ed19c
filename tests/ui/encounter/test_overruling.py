"""The GM's say over a fight, and what happens to a paused action when things change under it."""

import pytest

from tests.ui.conftest import foe, person
from wfrpdesk.core.phrase import phrase, plain


@pytest.fixture
def gm_at_duel(fight):
    return fight(person("Anna", "Sword"), foe("Orc", "Axe", W=30))


def overrule(gm, **values):
    gm.press("Ctrl+R")
    gm.set(gm.prompt.fields, **values)
    gm.click(gm.prompt.go)


def test_a_modifier_with_a_reason_is_logged(gm_at_duel):
    gm = gm_at_duel
    gm.click(gm.panel.declaration.fields.more)
    gm.fill(gm.panel.declaration.fields.editors["modifier"], "1x")
    gm.press("Return")
    assert "whole number" in gm.refusal and not gm.panel.busy and gm.previews["To hit"] == "WS 40"
    gm.do(modifier=-10, reason="darkness")
    gm.resolve(("To hit", 31))
    assert "WS 40 − 10 GM: darkness = 30. Rolled 31: a miss" in gm.log


def test_damage_and_an_earlier_roll_are_changed_before_they_land(gm_at_duel):
    gm = gm_at_duel
    gm.press("Return")
    gm.answer(("To hit", 27))
    overrule(gm, how="Set it to", amount=1, reason="a lucky flask")
    overrule(gm, what="To hit: the roll", face=101)
    assert gm.refusal == "A d100 roll must be from 1 to 100."
    gm.press("Escape")
    overrule(gm, what="To hit: the roll", face=38)
    gm.resolve(("Damage", 5))
    assert gm.standing("Orc").health == (29, 30)
    for expected in ("in the right leg for 1", "from 27 to 38", "set to 1 (GM: a lucky flask)"):
        assert expected in gm.log


def test_a_hit_changed_to_a_miss_waits_to_be_confirmed(gm_at_duel):
    gm = gm_at_duel
    gm.press("Return")
    gm.answer(("To hit", 27))
    overrule(gm, what="To hit", amount=-20)
    assert gm.panel.busy and gm.question is None
    gm.press("Return")
    assert "Anna misses Orc" in gm.log


def test_a_forbidden_action_says_why_and_can_be_taken_anyway(gm_at_duel):
    gm = gm_at_duel
    gm.point_at("Orc")
    gm.click(gm.page.second_card.act)
    assert "It is not Orc's turn" in gm.objection
    gm.press("Return")
    assert not gm.panel.busy
    gm.press("Ctrl+Return")
    gm.resolve(("Dodge", "No dodge"), ("To hit", 90))
    assert "It is not Orc's turn. The GM went ahead anyway." in gm.log and gm.acting == "Anna"


def test_the_apps_dice_are_undone_one_at_a_time_and_fall_the_same_again(gm_at_duel):
    gm = gm_at_duel
    gm.menu(gm.page.first_card.habits, "App's dice")
    gm.panel.take_focus()
    gm.press("Return")
    log = gm.log
    while gm.question != "To hit":
        gm.press("Ctrl+Z")
    assert "Rolled" not in gm.log
    gm.press("Return")
    assert gm.log == log


def test_stepping_through_stops_at_a_standing_defence(gm_at_duel):
    gm_at_duel.press("Shift+Return")
    assert gm_at_duel.question == "Dodge"


def test_cancelling_keeps_what_was_declared(gm_at_duel):
    gm = gm_at_duel
    gm.do(charge=True)
    gm.press("Escape")
    assert gm.previews["To hit"] == "WS 40 + 10 charging = 50" and gm.standing("Anna").pips == (1, 1)


def test_a_sheet_edit_in_mid_attack_keeps_the_answers_that_still_fit(fight):
    gm = fight(foe("Orc", "Axe", I=60), person("Anna", "Sword", "Shield"))
    gm.press("Return")
    gm.answer(("Dodge", "No dodge"), ("To hit", 27), ("Parry", "Shield"))
    gm.select(gm.go("Anna").weapons, "Shield")
    gm.press("Delete")
    gm.go("Fight")
    assert "A sheet has changed" in gm.panel.notice.text()
    assert [card.option.label for card in gm.prompt.cards] == ["Sword", "Take the blow"]


def test_removing_a_participant_cancels_the_action(gm_at_duel):
    gm = gm_at_duel
    gm.press("Return")
    gm.menu(gm.go("Orc").more, "Remove to the archive")
    assert "cancelled" in gm.panel.notice.text() and not gm.panel.busy
    gm.press("Return")
    assert gm.page.header.period.text() == "Over"


def test_a_click_in_the_turn_order_picks_the_target(fight):
    gm = fight(person("Anna", "Sword"), foe("Orc"), foe("Goblin"))
    gm.point_at("Goblin")
    gm.press("Return")
    gm.resolve(("To hit", 90))
    assert "Anna misses Goblin" in gm.log


@pytest.mark.rule("1e.base.order")
def test_combatants_wait_join_change_sides_flee_and_leave(fight):
    gm = fight(person("Anna", "Sword"), person("Bert", I=30), foe("Orc", "Axe"))
    gm.do("Act later", after="Orc")
    assert [row.name for row in gm.page.roster.rows] == ["Bert", "Orc", "Anna"]
    gm.do("Remove combatants", who=["Bert"])
    assert gm.acting == "Orc"
    gm.click(gm.page.order.join)
    gm.do(who=["Bert"], side="Others")
    gm.do("Change side, or rally", who=["Bert"], side="Foes")
    assert gm.standing("Bert").side == "foes"
    gm.do("Attack", target="Anna")
    gm.resolve(("Dodge", "No dodge"), ("To hit", 90))
    gm.do("Flee")
    gm.resolve(("To hit", 51))
    assert "+ 10 at a fleeing back = 50" in gm.log and gm.tags("Orc") == ["Fleeing"] and gm.acting == "Bert"


@pytest.mark.rule("1e.base.order")
def test_surprise_and_a_settled_tie(fight):
    gm = fight(person("Anna"), foe("Orc"), foe("Goblin"), begin=False)
    gm.do("Settle a tie", who="Goblin", before="Orc")
    gm.do("Start the fight", side="Party surprised")
    assert gm.acting == "Goblin" and "Anna loses the turn" in gm.log


def test_a_modifier_lasts_its_rounds(gm_at_duel):
    gm = gm_at_duel
    gm.do("Add a modifier", label="Curse", amount=-10, rounds=1, who=["Orc"])
    gm.type("n")
    assert gm.previews["To hit"] == "WS 40 − 10 Curse = 30"
    gm.type("nn")
    assert gm.previews["To hit"] == "WS 40"


def test_wounds_and_tests_from_the_sheet_go_in_the_fights_log(gm_at_duel):
    gm = gm_at_duel
    gm.fill(gm.go("Anna").wounds, 3)
    gm.press("Return")
    gm.click(gm.page.test)
    gm.press("Return")
    gm.resolve(("Anna", 40))
    gm.go("Fight")
    assert "The GM changes Anna: Wounds to 3" in gm.log and "Anna passed" in gm.log
    gm.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert gm.page.wounds.text() == "8" and "Wounds to 3" not in gm.go("Fight").log.toPlainText()


def test_a_one_round_modifier_given_as_a_turn_starts_covers_that_turn_alone(gm_at_duel):
    gm = gm_at_duel
    gm.do("Add a modifier", label="Bless", rounds=1)
    assert gm.previews["To hit"] == "WS 40 + 10 Bless = 50"
    gm.type("nn")
    assert gm.previews["To hit"] == "WS 40"


def test_the_damage_prompt_shows_an_overrule(gm_at_duel):
    gm_at_duel.press("Return")
    gm_at_duel.answer(("To hit", 27))
    overrule(gm_at_duel, amount=2)
    assert ", +2 by the GM" in plain(phrase(*gm_at_duel.prompt.roll.hint))
