"""Parries, dodges and shields."""

import pytest

from tests.rulesets.first.support import AT, Game, alone, foe, person, points, quick
from wfrpdesk.core.errors import Refusal

rule = pytest.mark.rule
PARRIED = "hit=27 parry=1 parried=6 damage=1"
UNDEFENDED = "hit=27 damage=1"


@rule("1e.parry.reduction")
@pytest.mark.parametrize(("answers", "lost"), [("parry=50 parried=2", 2), ("parry=51", 7), ("parry=1 parried=6", 0)])
def test_a_parry_takes_off_d6_and_strength(answers, lost):
    game = Game(quick("Sword", S=4), foe("Sword", "Mail shirt", defence="ask"))
    game.attack(f"dodge?=no hit=27 parry?=1 {answers} damage=5")
    assert (game.lost(), game.left("b")) == (lost, 0)


@rule("1e.parry.reduction")
@pytest.mark.parametrize(
    ("weapon", "held", "fields"),
    [
        ("Sword", ["Sword"], {"behind": True}),
        ("Sword", ["Shield"], {"behind": True}),
        ("Sword", ["Sword"], {"unaware": True}),
        ("Sword", [], {}),
        ("Sword", ["Bite"], {}),
        ("Sword", ["Normal bow"], {}),
        ("Throwing axe", ["Sword", "Shield"], {}),
    ],
)
def test_when_there_is_no_parry(weapon, held, fields):
    game = Game(quick(weapon), foe(*held, defence="parry"))
    game.attack(UNDEFENDED, **fields)
    assert (game.lost(), game.left("b")) == (4, 1)


@rule("1e.parry.reduction")
def test_a_miss_or_a_declined_parry_costs_nothing():
    game = Game(quick("Sword", A=2), foe("Sword", defence="ask"))
    game.attack("dodge?=no hit=51")
    game.attack("dodge?=no hit=27 parry?=no damage=1")
    assert game.left("b") == 1


@rule("1e.parry.borrow")
def test_parries_are_borrowed_up_to_a_and_never_to_attack():
    game = Game(quick("Sword", A=2, defence="parry"), foe("Sword", A=3))
    game.attack("hit=98")
    game.attack("hit=98")
    assert "none left" in game.objection("attack")
    for number in (1, 2):
        game.until(number, "b")
        for answers in (PARRIED, PARRIED, UNDEFENDED):
            game.attack(answers, "b")
        game.until(number + 1)
        assert game.left("a") == 0
        assert "borrowed" in game.objection("attack")
    game.until(4)
    assert game.left("a") == 2


@rule("1e.dodge.option")
def test_a_dodge_avoids_everything_and_a_failed_one_gets_no_parry():
    game = Game(quick("Sword", A=2), foe("Sword", A=2, defence="ask"))
    game.attack("dodge?=dodge hit=27 dodge=40")
    assert game.lost() == 0
    script = game.attack("dodge?=dodge hit=27 dodge=41 damage=1")
    assert "parry?" not in script.asked
    assert (game.lost(), game.left("b")) == (4, 0)


@rule("1e.dodge.option")
def test_a_dodge_is_paid_for_even_if_the_blow_misses():
    game = Game(quick("Sword"), foe(defence="dodge"))
    game.attack("hit=51")
    assert game.left("b") == 0


@rule("1e.dodge.option", "1e.encumbrance.penalty")
def test_a_dodge_counts_load_but_not_the_weapon():
    game = Game(quick("Sword"), foe("Dagger", "Blanket × 30", defence="dodge"))
    assert game.attack("hit=27 dodge=1").needed("dodge") == 30


@rule("1e.dodge.option")
def test_only_an_attack_that_is_seen_can_be_dodged():
    game = Game(quick("Sword", A=2), foe(defence="dodge"))
    game.attack(UNDEFENDED, unaware=True)
    game.attack("hit=27 dodge=1", behind=True)
    assert game.lost() == 4


@rule("1e.dodge.borrow")
def test_dodges_and_parries_borrow_from_the_same_a():
    game = Game(quick("Sword", defence="ask"), foe("Sword", A=2))
    game.attack("hit=98")
    game.next()
    game.attack("dodge?=dodge hit=27 dodge=1", "b")
    assert list(game.attack(UNDEFENDED, "b").asked) == ["hit", "damage"]
    game.next()
    assert game.left("a") == 0


@rule("1e.dodge.skill")
@pytest.mark.parametrize(("defence", "answers"), [("parry", PARRIED), ("dodge", "hit=27 dodge=1")])
def test_dodge_blow_gives_one_free_defence_first_in_every_round(defence, answers):
    game = Game(quick("Sword", A=6), foe("Sword", A=2, skills=["Dodge Blow"], defence=defence))
    game.attack(answers)
    assert game.left("b") == 2
    for each in [answers] * 4 + [UNDEFENDED]:
        game.attack(each)
    game.until(2)
    game.attack(answers)
    game.until(3)
    assert game.left("b") == 2


@rule("1e.dodge.missiles")
@pytest.mark.parametrize(
    ("weapon", "needed"),
    [
        *[("Throwing knife", 70), ("Javelin", 70), ("Bolas", 70), ("Normal bow", 40), ("Light crossbow", 40)],
        *[("Sling", 40), ("Blowpipe", 40), ("Pistol", 10), ("Blunderbuss", 10)],
    ],
)
def test_dodging_missiles(weapon, needed):
    game = Game(quick(weapon), foe(I=70, defence="dodge"))
    assert game.attack(f"hit=27 dodge={needed}").needed("dodge") == needed
    assert game.lost() == 0


@rule("1e.dodge.fumble")
@pytest.mark.parametrize(
    ("on", "answers", "kinds"),
    [
        (True, "44 damage=1", {"no_actions"}),
        (True, "100 damage=1", {"no_actions"}),
        (True, "45 damage=1", set()),
        (True, "33", set()),
        (False, "44 damage=1", set()),
    ],
)
def test_a_failed_double_is_a_fall(on, answers, kinds):
    game = Game(quick("Sword"), foe(defence="dodge"), dodge_fumbles=on)
    game.attack(f"hit=27 dodge={answers}")
    assert game.kinds() == kinds


@rule("1e.dodge.fumble")
def test_a_fall_costs_one_turn_and_all_defence_but_is_not_prone():
    game = Game(quick("Sword", A=2), foe(A=2, defence="dodge"))
    game.attack("hit=27 dodge=44 damage=1")
    game.attack(UNDEFENDED)
    game.next()
    assert (game.now, game.lost(), game.kinds()) == ((2, "a"), 8, set())


@rule("1e.dodge.stray")
@pytest.mark.parametrize(
    ("on", "answers", "lost"),
    [
        (True, "hit=20 dodge=1 stray=3 damage=2", [0, 0, 0, 1, 0]),
        (True, "hit=20 dodge=1 stray=1 damage=2", [0, 4, 0, 0, 0]),
        (True, "hit=21 dodge=1", [0] * 5),
        (True, "hit=19 dodge=98 damage=2", [4, 0, 0, 0, 0]),
        (False, "hit=20 dodge=1", [0] * 5),
    ],
)
def test_a_dodged_shot_strays_to_friend_or_foe(on, answers, lost):
    others = [person(key, *["Pot helmet"] * (key == "e"), defence="dodge") for key in "cdef"]
    game = Game(quick("Normal bow"), foe(defence="dodge"), *others, strays=on)
    game.do("side", who=["c"], side="party")
    # 20 reversed is the head.
    stun = " stun=1" * ("stray" in answers)
    game.attack(answers + stun, target="b", **({"group": list("cdef")} if on else {}))
    assert [game.lost(key) for key in "bcdef"] == lost


@rule("1e.dodge.stray")
def test_the_group_starts_as_the_targets_melee():
    game = Game(quick("Normal bow"), foe(), person("c"), person("d"))
    game.attack("hit=98", "c", target="b", forced=True)
    assert game.form("attack", target="b").values["group"] == ["c"]


@rule("1e.base.critical-effects")
@pytest.mark.parametrize(
    ("condition", "answers", "ways"),
    [
        ("parry_only", "dodge?=no hit=27 parry?=no damage=1", ["Shield", "Sword", "Take the blow"]),
        ("shield_only", "dodge?=no hit=27 parry?=no damage=1", ["Shield", "Take the blow"]),
        ("no_actions", UNDEFENDED, None),
    ],
)
def test_what_an_injury_leaves_of_defence(condition, answers, ways):
    game = Game(quick("Sword"), foe("Sword", "Shield", defence="ask"))
    game.give("b", condition)
    offer = game.attack(answers).asked.get("parry?")
    assert (offer and [option.label for option in offer.options]) == ways


def test_a_granted_defence_ignores_the_rules_and_costs_nothing():
    game = Game(quick("Sword"), foe("Sword", defence="parry"))
    game.attack(PARRIED, behind=True, unaware=True, free_defence=True)
    assert (game.lost(), game.left("b")) == (0, 1)


@rule("1e.shield.parry", "1e.shield.sizes")
@pytest.mark.parametrize(
    ("shield", "sizes", "needed"),
    [
        *[("Shield", True, 61), ("Large shield", True, 41), ("Full-body shield", True, 21)],
        *[("Large shield", False, 61), ("Full-body shield", False, 61)],
    ],
)
def test_a_shield_parry_costs_one_attack_and_gives_no_armour(shield, sizes, needed):
    game = Game(quick("Sword"), foe(shield, WS=41, A=3, defence="parry"), shield_sizes=sizes)
    assert game.attack("hit=27 parry=98 damage=1").needed("parry") == needed
    assert (game.left("b"), game.lost()) == (2, 4)


@rule("1e.shield.passive")
def test_the_shield_arm_follows_handedness():
    assert points(alone(foe("Mail sleeves", "Shield"))) == [0, 2, 5, 0, 0, 0]
    assert points(alone(foe("Mail sleeves", "Shield", left_handed=True)), missile=True) == [0, 5, 2, 0, 0, 0]
    assert points(alone(foe("Shield"), plate=5)) == [0, 0, 5, 0, 0, 0]
    assert points(alone(foe("off Buckler", "Net"))) == [0] * 6


@rule("1e.shield.passive")
@pytest.mark.parametrize(
    ("answers", "lost"),
    [("no", 7), ("2 parry=98", 7), ("2 parry=1 parried=1", 6), ("1 parry=1 parried=1", 3)],
)
def test_the_arm_is_covered_unless_the_shield_itself_parried(answers, lost):
    game = Game(quick("Sword", S=5), foe("Sword", "Shield", defence="ask"))
    game.attack(f"dodge?=no hit={AT['left_arm']} parry?={answers} damage=5")
    assert game.lost() == lost


@rule("1e.shield.shelter")
def test_sheltering_is_against_missiles_from_one_arc_until_engaged():
    game = Game(quick("Shield"), foe("Normal bow", A=2), person("c", "Sword"))
    game.do("shelter")
    assert points(game["a"], missile=True) == [0, 3, 3, 3, 0, 0]
    assert points(game["a"]) == [0, 0, 3, 0, 0, 0]
    game.next()
    game.attack("hit=27 damage=2", "b")
    assert game.lost("a") == 1
    game.attack("hit=27 damage=2", "b", behind=True)
    assert game.lost("a") == 5
    game.next()
    game.attack("hit=98", "c")
    assert points(game["a"], missile=True) == [0, 0, 3, 0, 0, 0]
    game.next()
    assert "engaged" in game.objection("shelter")


@rule("1e.shield.shelter")
@pytest.mark.parametrize(("action", "fields"), [("draw", {"old": "stow"}), ("drop", {"move": "Drop:1"})])
def test_shelter_goes_with_the_shield(action, fields):
    game = Game(quick("Shield", "Halberd", A=2), foe())
    game.do("shelter")
    game.do(action, **fields)
    assert (game["a"].state.stance, points(game["a"], missile=True)) == ("", [0] * 6)


@rule("1e.shield.wall")
def test_a_wall_covers_against_blows_until_it_is_left_or_breaks():
    game = Game(quick("Sword"), foe("Shield"), person("c", "Shield"))
    game.do("wall", who=["b", "c"])
    game.attack("hit=27 damage=2", target="b")
    assert game.lost() == 2
    assert points(game["b"]) == points(game["c"], missile=True) == [0, 3, 3, 3, 0, 0]
    game.next()
    game.do("shelter", actor="b")
    assert (points(game["b"])[3], points(game["c"])[3]) == (0, 3)
    game.do("wall", who=[])
    assert points(game["c"]) == [0, 0, 3, 0, 0, 0]


@rule("1e.shield.wall")
def test_walls_can_be_switched_off():
    game = Game(quick("Shield"), foe(), shield_walls=False)
    assert "wall" not in [action.id for action in game.scene.offered("a")]
    with pytest.raises(Refusal, match="switched off"):
        game.form("wall")


@rule("1e.shield.sizes")
@pytest.mark.parametrize(
    ("shield", "sizes", "also", "cover"),
    [
        ("Large shield", True, "head", [3, 3, 3, 3, 0, 0]),
        ("Large shield", True, "legs", [0, 3, 3, 3, 3, 3]),
        ("Full-body shield", True, "", [3] * 6),
        ("Large shield", False, "", [0, 3, 3, 3, 0, 0]),
        ("Full-body shield", False, "", [0, 3, 3, 3, 0, 0]),
    ],
)
@pytest.mark.parametrize(("action", "key"), [("shelter", "also"), ("wall", "also:a")])
def test_larger_shields_cover_more(action, key, shield, sizes, also, cover):
    game = Game(quick(shield), foe(), shield_sizes=sizes)
    assert points(game["a"], missile=True) == [0, 0, 3, 0, 0, 0]
    game.do(action, **({key: also} if also else {}))
    assert points(game["a"], missile=True) == cover


@rule("1e.shield.sizes")
def test_a_planted_shield_covers_a_bowman():
    game = Game(quick("Pavise", "Normal bow", A=2), foe())
    game.do("shelter", plant=True)
    game.do("draw", item="2")
    game.attack("hit=98")
    assert points(game["a"], missile=True) == [3] * 6
