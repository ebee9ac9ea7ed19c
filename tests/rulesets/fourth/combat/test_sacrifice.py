"""A hit's one location, and giving up a shield or helm."""

import pytest

from tests.rulesets.fourth.support import Game, foe, hero, points

pytestmark = pytest.mark.rule("4e.critical.sacrifice")
cases = pytest.mark.parametrize


@cases("item", ["Shield", "Buckler", "Helm", "Open Helm"])
@cases(
    ("rolls", "wounds"),
    [("attack=2 critical-location=5", 40), ("attack=2 critical-location=95", 40), ("attack=15", 2), ("attack=19", 2)],
)
def test_a_sacrifice_cancels_the_whole_hit_wherever_it_falls(item, rolls, wounds):
    game = Game(hero("Sword"), foe(item, typed_wounds=wounds))
    script = game.attack(f"{rolls} sacrifice=1")
    assert not script.asked["sacrifice"].standing
    assert (game.lost(), game.criticals(), game.has(), game.advantage("a")) == (0, [], {}, [0])
    assert (game.item("b", item).broken, points(game["b"])) == (True, [0] * 6)


@cases(("item", "place", "offered"), [("Helm", 5, True), ("Helm", 50, False), ("Shield", 50, True)])
def test_a_setting_keeps_the_helm_for_the_head(item, place, offered):
    game = Game(hero("Sword"), foe(item), helm_sacrifice="head")
    game.attack(f"attack=2 critical-location={place} {'sacrifice=1' if offered else 'critical=5'}")
    assert game.item("b", item).broken == offered


@cases(("item", "place"), [("Mail Coif", 5), ("Mail Shirt", 50), ("Shield: Unbreakable", 50)])
def test_nothing_else_can_be_sacrificed(item, place):
    game = Game(hero("Sword"), foe(item))
    game.attack(f"attack=2 critical-location={place} critical=5")
    assert len(game.criticals()) == 1


def test_a_minor_foe_may_sacrifice_against_a_critical_that_would_kill():
    game = Game(hero("Sword"), foe("Helm", typed_wounds=2, minor=True))
    game.attack("attack=2 critical-location=50 sacrifice=1")
    assert (game["b"].dead, game.lost()) == (False, 0)


def test_a_helm_serves_against_a_critical_parry():
    game = Game(hero("Helm", "Sword"), foe("Sword"))
    game.attack("oppose=primary attack=55 defence=2 critical-location=50 sacrifice=1")
    assert (game.lost("a"), game.item("a", "Helm").broken) == (0, True)


def test_one_sacrifice_cancels_two_critical_wounds_but_the_test_is_still_lost():
    game = Game(hero("Sword"), foe("Helm", typed_wounds=2)).set_advantage(b=2)
    game.attack("oppose=dodge attack=2 defence=55 critical-location=50 sacrifice=1")
    assert (game.lost(), game.advantage()) == (0, [1, 0])


@cases(("place", "location", "armour"), [(50, "body", 2), (15, "left_arm", 2), (30, "right_arm", 0)])
def test_after_01_to_03_one_fresh_roll_gives_the_ap_and_the_critical(place, location, armour):
    game = Game(hero("Sword"), foe("Shield"))
    game.attack(f"attack=2 critical-location={place} sacrifice=take critical=5")
    assert (game.lost(), game.criticals()) == (4 + 5 - armour + 1, [location])
    assert not game.item("b", "Shield").broken


@cases(("face", "wounds"), [(2, 40), (15, 2)])
def test_a_called_shot_places_its_critical(face, wounds):
    game = Game(hero("Sword"), foe(typed_wounds=wounds))
    game.attack(f"attack={face} critical=5", called="head")
    assert game.criticals() == ["head"]


@cases(("face", "location"), [(15, "body"), (20, "head"), (13, "right_arm")])
def test_a_critical_wound_from_excess_falls_where_the_reversed_roll_did(face, location):
    game = Game(hero("Sword"), foe(typed_wounds=2))
    game.attack(f"attack={face} critical=5")
    assert game.criticals() == [location]


def test_a_champions_critical_parry_is_one_hit():
    game = Game(hero("Helm", "Sword"), foe("Sword", traits="Champion"))
    game.attack("oppose=primary attack=55 defence=2 critical-location=50 sacrifice=1")
    assert (game.lost("a"), game.criticals("a")) == (0, [])
