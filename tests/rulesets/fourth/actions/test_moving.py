"""Walking, running, charging, and the ways out of a melee."""

import pytest

from tests.rulesets.fourth.support import Game, crowd, foe, hero, person

rule = pytest.mark.rule
cases = pytest.mark.parametrize


def in_melee(a=None, b=None, *others):
    return Game(a or hero("Sword"), b or foe("Sword"), *others).engage("a", "b", *(each.id for each in others))


@rule("4e.move.walk-run")
@cases(("pace", "squares", "spent"), [("walk", 4, {"move"}), ("run", 8, {"move", "full"})])
def test_walking_and_running(pace, squares, spent):
    game, field = Game(hero(), foe()), f"squares:{pace}:towards"
    assert game.objection("move", pace=pace, **{field: squares + 1})
    game.do("move", pace=pace, **{field: squares})
    assert game.spent() == spent


@rule("4e.move.walk-run", "4e.base.talents")
@cases(("trait", "squares"), [("Stride", 12), ("Bounce", 16)])
def test_traits_that_lengthen_a_run_and_a_charge(trait, squares):
    game = Game(hero(traits=trait), foe())
    assert [game.preview("At most", "move", pace=pace) for pace in ("walk", "run")] == [4, squares]
    assert game.to_hit(squares=squares - 1) == 60


@rule("4e.base.encumbrance")
def test_at_the_third_tier_there_is_no_moving():
    assert "too much" in Game(hero("Rope × 25"), foe()).objection("move")


@rule("4e.move.sprint")
@cases(("face", "yards"), [(78, 30), (56, 32), (6, 32)])
def test_a_sprint_loses_yards_to_a_failure_and_gains_none(face, yards):
    game = Game(hero(Ag=35), foe())
    script = game.do("move", f"athletics={face}", pace="sprint")
    assert script.needed("athletics") == 55
    assert script.said(f"sprints {yards} yards")
    assert game.spent() == {"move", "full", "fast"}


@rule("4e.move.sprint")
def test_a_sprint_needs_the_whole_round():
    game = Game(hero("Sword"), foe())
    game.do("drop")
    assert "Fast Action" in game.objection("move", pace="sprint")


@rule("4e.move.sprint")
def test_what_was_done_in_defence_does_not_forbid_a_sprint():
    game = Game(hero("Sword", typed_wounds=5), foe("Sword", traits="Champion"))
    game.attack("oppose=primary attack=55 defence=45")
    game.next()
    assert game.objection("move", "b", pace="sprint") == ""


@rule("4e.move.sprint", "4e.move.retreat")
@cases(("action", "answers", "fields"), [("move", "athletics=30", {"pace": "sprint"}), ("retreat", "", {})])
def test_a_sprint_or_a_retreat_rules_out_even_a_free_attack(action, answers, fields):
    game = Game(hero(traits="Bite +7"), foe()).set_advantage(a=1)
    game.do(action, answers, **fields)
    assert action.replace("move", "sprint") in game.objection("attack").lower()
    game.do("set", who="a", **{"refund:a": ["move", "full"]})
    assert game.objection("attack") == ""


@rule("4e.move.charge")
@cases(("squares", "needed"), [(4, 50), (5, 60), (7, 60)])
def test_a_charge_is_from_over_m_squares(squares, needed):
    game = Game(hero("Sword"), foe())
    assert game.attack("attack=55", squares=squares).needed("attack") == needed
    assert (game.spent(), game.engaged()) == ({"move", "full"}, "b")


@rule("4e.move.charge")
def test_no_charge_from_twice_m_after_moving_or_when_engaged():
    game = Game(hero("Sword"), foe())
    assert "too far" in game.objection("attack", squares=8)
    game.do("move")
    assert "no Move" in game.objection("attack", squares=5)
    game = Game(hero(), *crowd("bc")).engage("a", "b")
    assert "Engaged" in game.objection("attack", target="c", squares=5)


@rule("4e.move.disengage")
def test_blows_engage_until_a_whole_round_passes_without_one():
    game = Game(hero(), foe())
    game.attack("attack=55")
    game.end_round()
    assert "Engaged" in game.objection("move")
    game.end_round()
    assert (game.engaged(), game.engaged("b")) == ("", "")


@rule("4e.move.disengage")
def test_more_advantage_than_every_foe_buys_a_way_out():
    game = in_melee(None, None, person("c")).set_advantage(a=2, c=2)
    assert "no more Advantage" in game.objection("disengage", how="advantage")
    game.set_advantage(a=3).do("disengage")
    assert (game.advantage("a"), game.engaged(), game.spent()) == ([0], "", set())


@rule("4e.move.disengage", "4e.base.talents")
def test_the_relentless_leave_with_less_and_keep_some():
    game = in_melee(hero(talents="Relentless")).set_advantage(a=2, b=4)
    game.do("disengage")
    assert (game.advantage(), game.engaged()) == ([1, 4], "")


@rule("4e.move.disengage")
@cases(("answers", "advantage", "engaged"), [("resist=55", [1, 0, 0], ""), ("resist=15", [0, 0, 1], "bc")])
def test_dodging_away_must_beat_every_foe(answers, advantage, engaged):
    game = in_melee(None, None, person("c"))
    game.do("disengage", f"test=25 resist=55 {answers}")
    assert (game.advantage("abc"), game.engaged(), game.spent()) == (advantage, engaged, {"full"})
    assert not game["a"].state.now.defences


@rule("4e.move.disengage")
@cases(("cool", "conditions"), [(40, {}), (41, {"broken": 1}), (65, {"broken": 3})])
def test_fleeing_gives_an_unopposed_attack_and_a_fright(cool, conditions):
    game = in_melee(hero("Sword", defence="best"))
    assert game.do("flee", f"attack=75 cool={cool}", for_good=False).needed("attack") == 50 + 20 + 10
    assert (game.lost("a"), game.advantage(), game.has("a"), game.engaged()) == (5, [0, 2], conditions, "")


@rule("4e.move.disengage")
def test_the_parting_blow_earns_advantage_even_if_it_does_not_wound():
    game = in_melee(hero(traits="Armour 3"), foe())
    game.do("flee", "attack=75 cool=10")
    assert (game.lost("a"), game.advantage("b"), game["a"].state.fleeing) == (0, [2], True)


@rule("4e.move.disengage", "4e.base.talents")
def test_flee_adds_1_m():
    assert in_melee(hero(talents="Flee!")).preview("Runs", "flee") == 10


@rule("4e.move.disengage")
def test_the_larger_walk_away_and_so_leave_the_old_foe():
    game = Game(hero("Sword", size="Large"), *crowd("bc")).engage("a", "b")
    assert game.objection("move") == ""
    game.attack("attack=55", target="c", squares=3)
    assert game.engaged() == "c"


@rule("4e.move.retreat", "4e.action.full")
@cases(("move", "squares"), [(4, 2), (5, 3)])
def test_a_fighting_retreat_needs_no_test_and_leaves_the_defences(move, squares):
    game = in_melee(hero("Sword", M=move))
    assert game.preview("Distance", "retreat") == squares
    game.do("retreat")
    assert (game.spent(), game.engaged(), game.lost("a")) == ({"move", "full"}, "", 0)
    assert game.defences("b") == "Hand Weapon 50 or Dodge 40"


@rule("4e.move.after-attack")
@cases("condition", ["prone", "unconscious", "dead"])
def test_no_move_after_an_attack_unless_the_foe_is_felled(condition):
    game = Game(hero("Sword"), foe())
    game.attack("attack=55")
    assert all("has attacked" in game.objection(action) for action in ("move", "disengage"))
    game.give("b", condition)
    assert game.objection("move") == ""


@rule("4e.move.after-attack")
def test_standing_up_is_a_move_too():
    game = in_melee()
    game.give("a", "prone")
    assert game.objection("move") == ""
    game.attack("attack=55")
    assert "has attacked" in game.objection("move")


@pytest.mark.rule("4e.move.after-attack")
def test_a_large_creature_may_walk_off_before_it_attacks_but_not_after():
    game = Game(hero(traits="Weapon +9", size="Large"), foe()).engage("a", "b")
    assert not game.objection("move", way="away")
    game.attack("attack=55")
    assert "has attacked, and is still Engaged with B" in game.objection("move", way="away")
    game.give("b", "prone")
    assert not game.objection("move", way="away")
