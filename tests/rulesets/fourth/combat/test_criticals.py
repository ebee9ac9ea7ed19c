"""0 Wounds, Critical Wounds, sacrifices and fumbles."""

import pytest

from tests.rulesets.fourth.support import Game, crowd, foe, hero, person
from wfrpdesk.rulesets.fourth.content.catalogue import shipped_tables

rule = pytest.mark.rule
cases = pytest.mark.parametrize
BLOOD_ROT = {"symptoms:blight": 1, "symptoms:fever": 2, "symptoms:malaise": 1, "fatigued": 1, "unconscious": 1}
AT = {"head": "head", "arm": "right_arm", "body": "body", "leg": "right_leg"}


def injured(part, face, answers="", *trappings):
    """B, after a Critical Wound and nothing else. The arm is the right one."""
    game = Game(hero("Sword"), foe(*trappings or ["Sword"]))
    script = f"critical={face} {answers}"
    game.do("harm", script, dice="0", location=AT[part], critical=True, who=["b"])
    return game


@rule("4e.base.criticals")
def test_exactly_0_is_prone_and_after_tb_rounds_unconscious():
    game = Game(hero("Sword"), foe(typed_wounds=4, T=20, role="party"))
    game.attack("attack=55")
    assert (game.has(), game.criticals()) == ({"prone": 1}, [])
    assert "cannot stand" in game.objection("move", "b", pace="stand")
    game.end_round()
    assert game.has() == {"prone": 1}
    game.end_round()
    assert game.has() == {"prone": 1, "unconscious": 1}


@rule("4e.base.criticals")
@cases(("wounds", "face", "bleeding"), [(5, 66, 2), (5, 15, 1), (4, 46, 2), (4, 5, 1)])
def test_excess_damage_is_a_critical_wound_at_minus_20_if_under_tb(wounds, face, bleeding):
    game = Game(hero("Sword"), foe(typed_wounds=wounds))
    game.attack(f"attack=15 critical={face}")
    assert (game.sheets["b"].wounds, game.criticals(), game.has()["bleeding"]) == (0, ["body"], bleeding)


@rule("4e.base.criticals")
@cases(("wounds", "more", "criticals"), [(9, "critical=5", 1), (8, "critical=5 critical=5", 2)])
def test_the_tables_wounds_cause_no_further_critical_but_excess_does(wounds, more, criticals):
    game = Game(hero("Sword"), foe(typed_wounds=wounds))
    game.attack(f"attack=1 critical-location=50 {more}")
    assert len(game.criticals()) == criticals


@rule("4e.base.criticals")
@cases(("toughness", "dead"), [(10, True), (20, False)])
def test_unconscious_at_0_with_more_critical_wounds_than_tb_dies_as_the_round_ends(toughness, dead):
    game = Game(hero("Sword"), foe(typed_wounds=1, T=toughness))
    game.attack("attack=1 critical-location=30 critical=5 critical=5")
    game.give("b", "unconscious")
    assert not game["b"].dead
    game.end_round()
    assert game["b"].dead == dead


@rule("4e.base.criticals")
@cases(("wounds", "dead"), [(3, True), (4, False)])
def test_a_minor_foe_dies_of_any_excess(wounds, dead):
    game = Game(hero("Sword"), foe(typed_wounds=wounds, minor=True))
    game.attack("attack=55")
    assert game["b"].dead == dead


@rule("4e.base.criticals")
@cases(
    ("part", "wounds"),
    {
        "head": "1111222233334444555",
        "arm": "1112222333344445555",
        "body": "1111222233334444555",
        "leg": "1111222233334444555",
    }.items(),
)
def test_the_tables_rows_and_wounds(part, wounds):
    rows = shipped_tables().criticals[part]
    assert [row.upto for row in rows] == [10, *range(20, 91, 5), 93, 96, 99, 100]
    assert "".join(str(row.wounds) for row in rows[:-1]) == wounds
    assert injured(part, 100)["b"].dead


@rule("4e.base.criticals")
@cases(
    ("part", "face", "answers", "lost", "conditions"),
    [
        ("head", 45, "", 2, {"deafened": 2, "bleeding": 1}),
        ("head", 70, "endurance=41", 3, {"bleeding": 2, "stunned": 1}),
        ("head", 70, "endurance=40", 3, {"bleeding": 2}),
        ("head", 80, "stacks=6 days=3", 4, {"deafened": 1, "bleeding": 2, "stunned": 6, "fatigued": 1}),
        ("arm", 85, "amputation=60", 4, {"bleeding": 1, "lost": 1}),
        ("arm", 85, "amputation=79", 4, {"bleeding": 1, "lost": 1, "prone": 1}),
        ("body", 25, "endurance=21", 1, {"stunned": 3}),
        ("body", 96, "days=1", 5, {"unconscious": 1, "fracture": 1}),
        ("body", 99, "duration=3", 5, {"bleeding": 1, "diseases:blood-rot": 1} | BLOOD_ROT),
        ("leg", 55, "endurance=41", 3, {"bleeding": 2, "prone": 1}),
        ("head", 90, "amputation=80", 4, {"deafened": 3, "bleeding": 2, "lost": 1, "prone": 1, "stunned": 1}),
        ("leg", 99, "amputation=50", 5, {"bleeding": 2, "stunned": 3, "prone": 1, "lost": 1, "unconscious": 1}),
    ],
)
def test_a_results_effects_are_applied(part, face, answers, lost, conditions):
    game = injured(part, face, answers)
    assert (game.lost(), game.has()) == (lost, conditions)


@rule("4e.base.criticals")
@cases(
    ("part", "face", "answers", "skill", "needed", "move", "days"),
    [
        ("arm", 25, "", "Melee (Basic)", 40, 4, 26),
        ("arm", 60, "", "Melee (Basic)", 30, 4, 26),
        ("leg", 40, "", "Dodge", 30, 4, 26),
        ("body", 40, "days=7", "Dodge", 30, 4, 7),
        ("body", 55, "days=7", "Climb", 40 - 30 - 10, 1, 37),
        ("head", 65, "", "Perception, by ear", 20, 4, 0),
        ("leg", 85, "days=7", "Dodge", 10, 1, 47),
    ],
)
def test_what_injuries_do_and_how_long_they_last(part, face, answers, skill, needed, move, days):
    game = injured(part, face, answers)
    assert (game.target("b", skill), game.stat("b", "M")) == (needed, move)
    assert max(each.days for each in game["b"].conditions) == days


@rule("4e.base.criticals")
def test_a_numb_hand_drops_its_weapon_and_is_useless_for_d10_less_tb_turns():
    game = injured("arm", 30, "rounds=6")
    assert game.item("b", "Hand Weapon").place == "dropped"
    for useless in (True, True, False):
        game.next()
        assert ("use of that hand" in game.objection("draw", "b", hand="main")) == useless
        game.next()


@rule("4e.base.criticals")
def test_a_slippery_grip_is_tested_before_a_blow():
    game = injured("arm", 40)
    game.next()
    game.attack("grip=61", "b")
    assert (game.held("b"), game.lost("a"), game.spent("b")) == ([], 0, {"full"})


@rule("4e.base.criticals")
@cases(("face", "bleeding"), [(55, 4), (53, 3)])
def test_an_open_wound_bleeds_again_when_that_part_is_hit(face, bleeding):
    game = injured("body", 60)
    game.attack(f"attack={face}")
    assert game.has()["bleeding"] == bleeding


@rule("4e.base.criticals")
def test_a_split_hand_loses_a_finger_a_round_and_at_last_its_weapon():
    game = injured("arm", 90, "amputation=5")
    game.end_round("stunned=5")
    assert game.target("b", "Melee (Basic)") == 50 - 10 - 10
    for _ in range(3):
        game.end_round()
    assert (
        [each.label for each in game["b"].conditions if each.kind == "lost"],
        game.item("b", "Hand Weapon").place,
    ) == (["hand"], "dropped")


@rule("4e.base.criticals")
def test_a_cut_toe_is_tested_after_the_fight():
    game = injured("leg", 50)
    game.do("end")
    game.do("close", "endurance=41 amputation=5")
    assert (game.stat("b", "WS"), game.stat("b", "Ag")) == (49, 39)


def fumbled(face, *others):
    game = Game(hero("Sword"), foe(), *others)
    game.attack(f"attack=99 fumble={face}")
    return game


@rule("4e.base.criticals", "4e.base.fumbles")
@cases(
    ("face", "lost", "conditions", "criticals"),
    [(20, 1, {}, 0), (81, 0, {"torn": 1}, 1), (90, 0, {"torn": 1}, 1), (91, 0, {"stunned": 1}, 0)],
)
def test_fumbles_that_hurt(face, lost, conditions, criticals):
    game = fumbled(face)
    assert (game.lost("a"), game.has("a"), len(game.criticals("a"))) == (lost, conditions, criticals)


@rule("4e.base.fumbles", "4e.initiative.sides")
@cases("face", [21, 40])
def test_a_notched_weapon_does_less_and_its_owner_acts_last_on_their_side_once(face):
    game = fumbled(face, person("p"))
    assert (game.damage(), game.turns(9)) == (3, "apbpabapb")


@rule("4e.base.fumbles")
@cases("face", [41, 60])
def test_off_balance_is_for_next_rounds_action(face):
    game = fumbled(face)
    game.end_round()
    assert game.set_advantage(a=0).to_hit() == 40
    game.end_round()
    assert game.to_hit() == 50


@rule("4e.base.fumbles")
@cases(("face", "part"), [(61, "move"), (70, "move"), (71, "full"), (80, "full")])
@cases("squares", [0, 5])
def test_a_fumbled_blow_costs_the_next_move_or_action_and_not_the_one_it_used(face, part, squares):
    game = Game(hero("Sword"), foe())
    game.attack(f"attack=99 fumble={face}", squares=squares)
    game.end_round()
    assert game.spent() == {part}
    game.end_round()
    assert game.spent() == set()


@rule("4e.base.fumbles")
@cases(("face", "now", "later"), [(65, {"full", "move"}, set()), (75, {"full"}, {"full"})])
def test_a_fumbled_first_shot(face, now, later):
    game = Game(hero("Bow"), foe())
    game.attack(f"attack=99 fumble={face}")
    assert game.spent() == now
    game.end_round()
    assert game.spent() == later


@rule("4e.base.fumbles")
def test_a_fumbled_defence_costs_the_action_that_is_still_to_come():
    game = Game(hero("Sword"), foe())
    game.attack("oppose=dodge attack=55 defence=99 fumble=75")
    assert game.spent("b") == {"full"}


@rule("4e.base.fumbles")
def test_a_wild_blow_hits_a_friend_in_the_same_melee():
    game = Game(*crowd("apqb", "Sword")).engage("b", "p")
    game.attack("attack=99 fumble=93")
    assert (game.lost("p"), game.lost("q")) == (4 + 3, 0)


@rule("4e.base.criticals", "4e.base.fumbles")
@cases(("answers", "lost"), [("attack=98", 8 + 8 - 2), ("attack=100", 8 + 10 - 2), ("attack=99 cool=5 fumble=50", 0)])
def test_an_even_fumble_with_a_gun_is_a_misfire(answers, lost):
    game = Game(hero("Pistol", "Bracers"), foe())
    game.attack(answers)
    assert (game.lost("a"), game.item("a", "Pistol").broken) == (lost, bool(lost))


@rule("4e.base.criticals")
def test_the_gm_can_take_a_critical_wound_back():
    game = Game(hero("Sword"), foe())
    game.attack("attack=1 critical-location=50 critical=30")
    game.do("set", who="b", **{"remove:b": ["wound:1"]})
    assert (game.has(), game.criticals()) == ({}, [])
