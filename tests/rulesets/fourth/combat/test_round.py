"""The budget, surprise, and who goes when."""

import pytest

from tests.rulesets.fourth.support import Game, crowd, foe, hero, person
from wfrpdesk.core.errors import Refusal

rule = pytest.mark.rule
cases = pytest.mark.parametrize


def begun(*sheets, answers="", **fields):
    game = Game(*sheets, phase="prepared")
    game.start(answers, **fields)
    return game


@rule("4e.round.budget")
def test_one_move_one_full_action_and_one_fast_action_and_what_is_left_shows():
    game = Game(hero("Sword", "Dagger"), foe())

    def shown():
        return [token.left for token in game.scene.roster_rows()[0].tokens[:3]]

    game.do("move")
    assert "no Move" in game.objection("move", pace="walk")
    assert shown() == [False, True, True]
    game.do("defend")
    assert "no Full Action" in game.objection("attack")
    game.do("drop")
    assert "no Fast Action" in game.objection("draw")
    assert shown() == [False] * 3
    game.end_round()
    assert shown() == [True] * 3


@rule("4e.round.budget")
def test_the_full_action_can_be_a_second_fast_one_and_the_gm_can_overrule():
    game = Game(hero("Sword", "Dagger"), foe())
    game.do("drop")
    game.draw("Dagger")
    assert game.spent() == {"fast", "full"}
    assert "not B's turn" in game.objection("attack", "b")
    game.attack("attack=55", forced=True)
    assert game.lost() == 2


@rule("4e.round.budget")
@cases(("role", "turns"), [("npc", "abab"), ("party", "apba")])
def test_at_0_wounds_only_a_player_gets_a_turn(role, turns):
    game = Game(hero(), person("p", role=role), foe())
    game.set_wounds("p", 0)
    assert game.turns(4) == turns


@rule("4e.round.surprise")
def test_the_surprised_lose_the_whole_round_but_only_the_first_attack_has_20():
    game = begun(*crowd("ap", "Sword"), foe("Crossbow", defence="best"), side="foes")
    assert (game.now, game.scene.shooting_first) == ((1, "a"), False)
    assert "Surprised" in game.objection("move", "b")
    assert game.attack("attack=55").needed("attack") == 50 + 20 + 10
    game.next()
    assert game.attack("attack=55", "p", odds="0").needed("attack") == 50 + 10
    assert game.advantage("ap") == [2, 2]
    game.next()
    assert (game.now, game.has()) == ((2, "a"), {})
    assert game.defences() == "Dodge 40"


@rule("4e.round.surprise", "4e.base.talents")
@cases(("talent", "wary", "needed"), [("Sixth Sense", False, 47), ("Combat Aware", False, 43), ("", True, 43)])
def test_a_test_can_spare_one_combatant(talent, wary, needed):
    for face, turns in ((needed, "aba"), (needed + 1, "aab")):
        sentry = foe(talents=talent, skills={"Intuition": 7, "Perception": 3})
        assert begun(hero(), sentry, answers=f"surprise={face}", side="foes", perception=wary).turns(3) == turns


@rule("4e.round.surprise")
def test_the_gm_can_spare_someone():
    assert begun(hero(), *crowd("bc"), side="foes", **{"surprised:foes": ["b"]}).turns(5) == "acabc"


@rule("4e.round.missiles-first")
@cases("leader", ["party", "foes"])
def test_loaded_missiles_go_first_by_i_then_ag_across_sides(leader):
    sheets = hero("Bow", Ag=30), person("p", "Sword", I=90), foe("Crossbow", Ag=35), person("c", "Javelin", I=45)
    assert begun(*sheets, leader=leader).turns(7) == "cba" + ("pacb" if leader == "party" else "cbpa")


@rule("4e.round.missiles-first")
def test_the_shot_takes_the_full_action_and_leaves_the_rest():
    game = Game(hero("Crossbow"), foe())
    assert "Only loaded missiles" in game.objection("move")
    game.attack("attack=75", yards=60)
    assert (game.now, game.spent(), game.scene.shooting_first) == ((1, "a"), {"full"}, False)
    assert not game.objection("move") and not game.objection("drop")
    game.end_round()
    assert not game.scene.shooting_first


@rule("4e.round.missiles-first")
def test_holding_fire_keeps_the_shot():
    game = Game(hero("Bow"), foe())
    game.next()
    assert (game.now, game.objection("attack")) == ((1, "a"), "")


@rule("4e.round.missiles-first", "4e.base.talents")
def test_fast_shot_is_first_of_all():
    assert Game(hero("Bow", I=90), foe("Bow", talents="Fast Shot")).turns(2) == "ba"


@rule("4e.round.missiles-first")
@cases("sheet", [hero("Sword", "Javelin"), hero("Bow", "Arrow × 0"), hero("Bow", role="party")])
def test_a_shot_that_could_not_be_taken_is_not_offered(sheet):
    assert not Game(sheet, foe()).scene.shooting_first


@rule("4e.round.missiles-first", "4e.base.qualities")
@cases(("weapon", "offered"), [("Pistol", True), ("Handgun", False)])
def test_only_a_pistol_fires_in_a_melee(weapon, offered):
    game = Game(hero(weapon), foe()).engage("a", "b")
    game.end_round()
    assert game.scene.shooting_first == offered
    assert ("Engaged" in game.objection("attack", weapon=game.weapon(weapon))) != offered


@rule("4e.initiative.sides")
@cases(("leader", "turns"), [("party", "pacbpacb"), ("foes", "cbpacbpa")])
def test_a_whole_side_goes_by_i_and_then_the_other(leader, turns):
    sheets = hero(I=10), person("p", I=20), foe(I=80), person("c", I=80, Ag=41)
    assert begun(*sheets, leader=leader).turns(8) == turns


@rule("4e.initiative.sides")
def test_if_it_is_unclear_a_die_each_and_ties_roll_again():
    assert begun(hero(), foe(), answers="lots:party=4 lots:foes=4 lots:party=2 lots:foes=9", leader="").turns(2) == "ba"


@rule("4e.initiative.sides", "4e.base.talents", "4e.base.qualities")
def test_combat_reflexes_and_slow_reorder_only_within_a_side():
    sheets = hero("Warhammer", I=90), person("p", I=55), person("q", talents="Combat Reflexes 2")
    assert Game(*sheets, foe(talents="Combat Reflexes 9")).turns(4) == "qpab"


@rule("4e.initiative.sides")
def test_the_gms_order_lasts():
    game = Game(*crowd("apqb"))
    game.do("reorder", who="q", place="a")
    assert game.turns(8) == "qapbqapb"


@rule("4e.initiative.sides", "4e.base.qualities", "4e.base.fate")
@cases(("reason", "place", "turns"), [("fast", "b", "acbabc"), ("fortune", "a", "cababc")])
def test_a_fast_weapon_moves_within_the_side_and_fortune_across_for_one_round(reason, place, turns):
    game = Game(hero(), foe(), person("c", "Rapier", fortune=1))
    assert bool(game.option("reorder", "place", "Before A", who="c", reason=reason)) == (reason == "fortune")
    game.do("reorder", who="c", reason=reason, place=place)
    assert game.turns(6) == turns
    assert game.sheets["c"].fortune == (reason != "fortune")


@rule("4e.initiative.sides")
def test_reordering_does_not_split_the_turn_of_someone_who_held_fire():
    game = Game(hero("Bow"), *crowd("pb"))
    game.next()
    game.do("defend")
    game.do("reorder", who="p", place="a")
    assert game.turns(3) == "apb"


@rule("4e.initiative.sides")
def test_joining_leaving_and_changing_side_skip_nobody():
    game = Game(*crowd("apbc"))
    game.sheets["d"] = person("d", I=90)
    game.do("join", who=["d"])
    game.do("leave", who=["a"])
    game.do("side", who=["c"], side="party")
    assert sorted(game.turns(4)) == list("bcdp")
    assert game.turns(4) == "pcdb"


def trailing(*sheets):
    return begun(*sheets, leader="foes")


@rule("4e.initiative.seize")
@cases(("ours", "theirs", "needed"), [("apq", "bcdef", 30), ("ap", "bc", 40), ("ap", "b", 50)])
def test_seizing_counts_the_fighters(ours, theirs, needed):
    assert trailing(*crowd(ours + theirs)).preview("Test", "seize") == needed


@rule("4e.initiative.seize")
def test_only_those_still_up_count_and_a_gap_of_3_advantage_is_suggested():
    game = trailing(*crowd("abc"))
    game.set_wounds("c", 0)
    assert game.set_advantage(b=2).preview("Test", "seize") == 40
    assert game.set_advantage(b=3).preview("Test", "seize") == 30
    assert game.preview("Test", "seize", edge="1") == 50


@rule("4e.initiative.seize", "4e.action.full")
@cases(("face", "turns"), [(50, "apapb"), (51, "apbap")])
def test_the_order_changes_from_the_next_round(face, turns):
    game = trailing(*crowd("apb"))
    assert "already" in game.objection("seize", "b")
    game.next()
    game.do("seize", f"seize={face}")
    assert game.spent() == {"full"}
    assert game.turns(5) == turns


@rule("4e.initiative.seize")
@cases(("mine", "theirs", "leader"), [(25, 35, "a"), (35, 25, "b"), (35, 35, "b"), (55, 85, "b")])
def test_an_opposed_seizer_must_pass_and_win_and_the_rival_pays_next_round(mine, theirs, leader):
    game = trailing(hero(), foe())
    game.next()
    game.do("seize", f"seize={mine} resist={theirs}", rival="b")
    game.next()
    assert (game.now, game.spent("b")) == ((2, leader), {"full"})


def delaying(**fields):
    game = Game(hero("Sword"), foe("Sword", **fields))
    game.do("delay", until="B strikes", modifier=10)
    return game


@rule("4e.initiative.delay")
def test_only_the_leading_side_delays_and_must_name_a_condition():
    game = delaying()
    assert "Only the side" in game.objection("delay", "b", until="later")
    with pytest.raises(Refusal, match="waiting for"):
        Game(hero(), foe()).form("delay")


@rule("4e.initiative.delay")
def test_a_win_interrupts_and_the_foe_resumes():
    game = delaying()
    script = game.attack("trigger=a delay=45 resist=45", "b", called="head")
    assert (script.needed("delay"), game.now, game.lost("a"), game.spent("b")) == (50, (1, "a"), 0, set())
    game.attack("attack=65")
    game.next()
    assert (game.now, game.scene.suggested("b")) == ((1, "b"), "attack")
    assert game.attack("attack=35", "b").said("Called: head")
    game.next()
    assert game.now == (2, "a")


@rule("4e.initiative.delay")
def test_an_interrupted_action_that_is_now_forbidden_is_not_suggested():
    game = delaying()
    game.attack("trigger=a delay=45 resist=45", "b")
    game.give("b", "stunned")
    game.next()
    assert (game.now, game.scene.suggested("b")) == ((1, "b"), "next")


@rule("4e.initiative.delay")
def test_a_foe_who_is_felled_does_not_resume():
    game = delaying(typed_wounds=4)
    game.do("trigger", "delay=15 resist=45")
    game.attack("attack=65")
    assert game.next().said("cannot resume")
    assert game.now == (2, "a")


@rule("4e.initiative.delay")
def test_a_loss_costs_the_action_and_the_foe_goes_on():
    game = delaying()
    game.attack("trigger=a delay=65 resist=15 attack=65", "b")
    assert (game.now, game.lost("a"), game.spent()) == ((1, "b"), 4, {"full"})


@rule("4e.initiative.delay")
def test_with_no_trigger_the_action_is_lost():
    game = delaying()
    game.attack("trigger=none attack=55", "b")
    assert game.next().said("waited in vain")
    assert "trigger" not in [action.id for action in game.scene.offered("a")]
