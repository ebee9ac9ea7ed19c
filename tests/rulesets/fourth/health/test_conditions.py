"""The twelve conditions, and recovery."""

import pytest

from tests.rulesets.fourth.support import Game, foe, hero, person
from wfrpdesk.core.errors import Refusal

rule = pytest.mark.rule
cases = pytest.mark.parametrize
pytestmark = rule("4e.base.conditions")
SKILLS = ("Melee (Basic)", "Dodge", "Athletics", "Perception", "Perception, by ear", "Endurance, against infection")


def afflicted(kind, stacks=1, *trappings, **fields):
    """A has it, and it is their turn."""
    game = Game(hero("Sword", *trappings, **fields), foe("Sword"))
    game.give("a", kind, **{"stacks": stacks} if stacks > 1 else {})
    return game


@cases(
    ("kind", "penalties"),
    {
        "ablaze": [0, 0, 0, 0, 0, 0],
        "bleeding": [0, 0, 0, 0, 0, 10],
        "blinded": [20, 20, 0, 20, 0, 0],
        "broken": [20, 20, 0, 20, 20, 20],
        "deafened": [0, 0, 0, 0, 20, 0],
        "entangled": [20, 20, 20, 0, 0, 0],
        "fatigued": [20] * 6,
        "poisoned": [20] * 6,
        "prone": [20, 20, 20, 0, 0, 0],
        "stunned": [20] * 6,
    }.items(),
)
def test_the_penalties_of_having_it_twice(kind, penalties):
    game = afflicted(kind, WS=40)
    game.give("a", kind)
    assert [40 - game.target("a", skill) for skill in SKILLS] == penalties


def test_of_different_conditions_only_the_worst_counts():
    game = afflicted("fatigued")
    game.give("a", "prone")
    assert game.to_hit() == 30


@cases(
    ("kind", "flank", "bonus"),
    [
        ("prone", False, 20),
        ("blinded", False, 10),
        ("deafened", False, 0),
        ("deafened", True, 30),
        ("stunned", False, 10),
    ],
)
def test_what_a_melee_attacker_gains(kind, flank, bonus):
    game = afflicted(kind, 1 if kind == "prone" else 2)
    game.next()
    assert game.attack("attack=55", "b", flank=flank).needed("attack") == 50 + bonus


@cases(("worn", "die", "lost"), [("", 4, 6), ("Armour 2", 4, 4), ("Armour 5", 1, 1)])
def test_ablaze_burns_through_the_weakest_armour_and_toughness_is_no_help(worn, die, lost):
    game = afflicted("ablaze", 3, "Mail Shirt", traits=worn)
    game.end_round(f"scald={die}")
    assert game.lost("a") == lost


@cases(("face", "left"), [(41, {"ablaze": 3}), (35, {"ablaze": 1}), (25, {})])
def test_athletics_puts_fire_out(face, left):
    game = afflicted("ablaze", 3)
    game.do("put-out", f"test={face}")
    assert (game.has("a"), game.spent()) == (left, {"full"})


@cases(("talent", "lost"), [("", 3), ("Implacable 2", 1)])
def test_bleeding_costs_a_wound_a_stack(talent, lost):
    game = afflicted("bleeding", 3, talents=talent)
    game.end_round()
    assert game.lost("a") == lost


@cases(("face", "dead", "stacks"), [(30, True, 0), (31, False, 3), (44, False, 2)])
def test_bleeding_at_0_wounds_is_unconsciousness_and_may_be_death(face, dead, stacks):
    game = afflicted("bleeding", 3, typed_wounds=2)
    game.end_round()
    assert (game.has("a"), game.criticals("a")) == ({"bleeding": 3, "prone": 1, "unconscious": 1}, [])
    game.end_round(f"bleeding={face}")
    assert (game["a"].dead, game["a"].stacks("bleeding")) == (dead, stacks)


@cases("kind", ["blinded", "deafened"])
@cases("gained_in", [1, 2, 3])
def test_a_stack_fades_after_the_next_round_and_every_second_from_then(kind, gained_in):
    game, seen = Game(hero(), foe()), []
    game.until(gained_in, "b")
    game.give("a", kind, stacks=2)
    for _ in range(4):
        game.end_round()
        seen.append(game["a"].stacks(kind))
    assert seen == [2, 1, 1, 0]


@cases("kind", ["broken", "poisoned", "stunned"])
@cases(("face", "left"), [(21, 2), (20, 1), (15, 0)])
def test_a_test_as_the_round_ends_clears_1_and_the_sl_and_the_last_leaves_fatigue(kind, face, left):
    game = afflicted(kind, 2)
    game.end_round(f"{'poison' if kind == 'poisoned' else kind}={face}")
    assert game.has("a") == ({kind: left} if left else {"fatigued": 1})
    assert game.lost("a") == (2 if kind == "poisoned" else 0)


@cases(("kind", "fatigued"), [("stunned", 1), ("broken", 2)])
def test_stunned_tires_only_those_who_are_not_tired_already(kind, fatigued):
    game = afflicted(kind)
    game.give("a", "fatigued")
    game.end_round(f"{kind}=5")
    assert game.has("a") == {"fatigued": fatigued}


def test_the_broken_must_run_and_do_not_rally_while_engaged():
    game = afflicted("broken").engage("a", "b")
    assert "Broken" in game.objection("attack")
    assert game.scene.suggested("a") == "flee"
    game.end_round()
    assert game.has("a") == {"broken": 1}


@cases(("face", "left"), [(55, 3), (35, 1), (25, 0)])
def test_the_entangled_cannot_move_until_strength_frees_them(face, left):
    game = afflicted("entangled", 3)
    assert "Entangled" in game.objection("move")
    assert game.do("break-free", f"test={face} resist=35").needed("resist") == 30
    assert (game["a"].stacks("entangled"), game.spent()) == (left, {"full"})


def test_the_poisoned_and_unconscious_test_after_tb_rounds_or_die():
    game = afflicted("poisoned", T=20)
    game.give("a", "unconscious")
    game.end_round("poison=50")
    assert not game["a"].dead
    game.end_round("poison=50")
    assert game["a"].dead


@cases(("pace", "left"), [("stand", {}), ("crawl", {"prone": 1})])
def test_the_prone_stand_or_crawl_with_their_move(pace, left):
    game = afflicted("prone")
    assert game.option("move", "pace", "Crawl 2 yards")
    game.do("move", pace=pace)
    assert (game.has("a"), game.spent()) == (left, {"move"})


def test_the_stunned_only_move_at_half_pace_and_oppose():
    game = afflicted("stunned")
    assert all("Stunned" in game.objection(action) for action in ("attack", "drop", "defend"))
    assert (game.objection("move"), game.preview("At most", "move")) == ("", 2)
    assert game.defences("b") == "Hand Weapon 40 or Dodge 30"


@cases(("fields", "lost", "dead"), [({}, 0, True), ({"kill": False, "picked": 15}, 8, False)])
def test_the_unconscious_are_killed_or_the_roll_is_picked(fields, lost, dead):
    game = Game(hero("Sword"), foe(defence="best"))
    game.give("b", "unconscious")
    game.attack(**fields)
    assert (game.lost(), game["b"].dead) == (lost, dead)


def test_a_shot_at_the_unconscious_is_sure_only_at_point_blank():
    game = Game(hero("Bow"), foe())
    game.give("b", "unconscious")
    assert ["kill" in game.form("attack", yards=yards).values for yards in (5, 6)] == [True, False]


def patient(wounds, *conditions, **fields):
    """A needs the help of P, between fights."""
    healer = person("p", role="party", skills={"Heal": 10}, **fields)
    game = Game(hero(role="party"), healer, phase="between")
    game.set_wounds("a", wounds)
    for kind in conditions:
        game.give("a", kind)
    return game


@rule("4e.base.recovery")
def test_heal_restores_intb_and_sl_once_until_the_next_wound():
    game = patient(10)
    game.do("heal", "test=51")
    game.do("heal", "test=35")
    assert game.sheets["a"].wounds == 10 + 4 + 2
    assert "has been healed" in game.objection("heal")
    game.set_wounds("a", 15)
    assert game.objection("heal") == ""


@rule("4e.base.recovery")
def test_nobody_wakes_until_the_bleeding_stops_and_they_have_a_wound():
    game = patient(1, "bleeding")
    game.do("time")
    game.do("heal", healer="", treatment="wounds")
    assert "unconscious" in game.has("a")
    game.do("heal", "test=50", treatment="bleeding")
    assert game.has("a") == {"prone": 1, "fatigued": 2}


@rule("4e.base.recovery")
def test_the_poisoned_do_not_heal_at_0_wounds():
    game = patient(0, "poisoned")
    assert game.option("heal", "treatment", "Restore") is None
    with pytest.raises(Refusal, match="may not last"):
        game.form("rest")


@rule("4e.base.recovery")
def test_first_aid_in_a_fight_is_a_full_action_for_the_trained():
    game = Game(hero(skills={"Heal": 10}), person("p"), foe())
    game.give("p", "bleeding", stacks=4)
    game.do("first-aid", "test=35")
    assert (game.has("p"), game.spent()) == ({"bleeding": 1}, {"full"})
    game.next()
    assert "no advances" in game.objection("first-aid", "p")


@rule("4e.base.recovery", "4e.base.talents")
def test_only_a_surgeon_closes_an_open_wound():
    for talent in ("", "Surgery"):
        game = patient(30, talents=talent)
        game.do("harm", "critical=60", dice="0", location="body", critical=True, who=["a"])
        game.do("heal", healer="", treatment="bleeding")
        assert ("Surgery" in game.objection("heal", treatment="surgery")) == (not talent)
    game.do("heal", "test=50", treatment="surgery")
    assert "reopens" not in game.has("a")


@rule("4e.base.recovery")
@cases(("spent", "face", "regained"), [("active", 45, 6), ("active", 61, 0), ("resting", 45, 10), ("resting", 61, 4)])
def test_sleep_and_rest(spent, face, regained):
    game = patient(10)
    game.do("rest", f"sleep={face}", spent=spent)
    assert game.sheets["a"].wounds == 10 + regained


@rule("4e.base.recovery")
def test_a_critical_wound_stops_counting_once_its_days_are_over():
    game = patient(39, "fatigued")
    game.do("harm", "critical=25", dice="0", location="right_arm", critical=True, who=["a"])
    game.do("rest", "sleep=5", days=25)
    assert (game.has("a"), game.criticals("a")) == ({"torn": 1}, ["right_arm"])
    game.do("rest")
    assert (game.has("a"), game.criticals("a")) == ({}, [])


@rule("4e.base.encumbrance")
@cases(("enc", "fatigue"), [(8, {}), (9, {"fatigued": 1}), (17, {"fatigued": 2})])
def test_travel_tires_the_overloaded(enc, fatigue):
    game = Game(hero(f"Rope × {enc}", role="party"), phase="between")
    game.do("rest", spent="travelling")
    assert game.has("a") == fatigue


@rule("4e.base.recovery")
def test_rounds_go_on_after_a_fight_and_closing_it_shakes_off_what_would_pass():
    game = afflicted("bleeding")
    game.give("b", "unconscious")
    game.do("end")
    game.do("time")
    assert (game.encounter.phase, game.lost("a")) == ("aftermath", 1)
    game.do("close")
    assert (game.has("a"), game.has("b")) == ({"bleeding": 1}, {"fatigued": 1})
