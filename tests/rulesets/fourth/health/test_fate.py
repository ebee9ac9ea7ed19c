"""Fortune, Fate, Resolve and Resilience."""

import pytest

from tests.rulesets.fourth.support import Game, foe, hero

pytestmark = pytest.mark.rule("4e.base.fate")
cases = pytest.mark.parametrize


def duel(**fields):
    return Game(hero("Sword", **fields), foe("Sword"))


def put_to_the_table(script, key):
    return key in script.asked and not script.asked[key].standing


@cases(
    ("rolls", "habit", "asked"),
    [
        ("attack=15 defence=55", "lost", False),
        ("attack=65 defence=85", "lost", False),
        ("attack=65 defence=15", "lost", True),
        ("attack=35 defence=35", "lost", True),
        ("attack=45 defence=15", "lost", False),
        ("attack=65 defence=15", "defending", False),
        ("attack=65 defence=15", "never", False),
    ],
)
def test_fortune_is_offered_only_when_it_could_turn_a_bad_roll(rolls, habit, asked):
    script = duel(fortune=1, fortune_offered=habit).attack(f"oppose=primary {rolls} fortune:attack=keep")
    assert put_to_the_table(script, "fortune:attack") == asked


def test_a_failure_is_rerolled_once_and_the_second_roll_stands():
    game = duel(fortune=3)
    script = game.attack("attack=99 fortune:attack=reroll reroll:attack=65")
    assert (game.lost(), game.sheets["a"].fortune) == (3, 2)
    assert [option.key for option in script.asked["fortune:attack"].options] == ["keep", "level"]


def test_each_side_can_answer_the_others_point_for_1_sl():
    game = Game(hero("Sword", fortune=1), foe("Sword", fortune=1, fortune_offered="defending"))
    script = game.attack("oppose=primary attack=35 defence=35 fortune:attack=level fortune:defence=level")
    assert put_to_the_table(script, "fortune:defence")
    assert (game.lost(), game.sheets["a"].fortune, game.sheets["b"].fortune) == (0, 0, 0)


def test_an_sl_never_turns_a_failure_into_a_pass():
    game = Game(hero("Bow", fortune=1), foe())
    game.attack("attack=51 fortune:attack=level", yards=50)
    assert game.lost() == 0


def test_a_new_evening_refills_fortune_to_fate_and_luck():
    game = Game(hero(fate=2, talents="Luck, Strong-minded 2", resilience=1, role="party"), phase="between")
    game.do("evening")
    assert (game.sheets["a"].fortune, game.sheets["a"].most_resolve) == (3, 3)


@cases(
    ("choice", "fate", "conditions", "lost"),
    [("survive", 1, {"spared": 1}, 9), ("cancel", 1, {}, 0), ("die", 2, {"dead": 1}, 9)],
)
def test_fate_against_a_fatal_blow(choice, fate, conditions, lost):
    game = Game(hero("Sword"), foe(fate=2, role="party"))
    script = game.attack(f"attack=1 critical-location=5 critical=100 fate={choice}")
    assert put_to_the_table(script, "fate")
    assert (game.sheets["b"].fate, game.has(), game.lost(), game["b"].gone) == (
        fate,
        conditions,
        lost,
        choice != "cancel",
    )


def test_whoever_lives_by_fate_stops_bleeding_with_all_that_came_of_it():
    game = Game(hero("Sword"), foe(fate=1, typed_wounds=11))
    game.attack("attack=1 critical-location=5 critical=50")
    script = game.end_round("bleeding=5 fate=survive")
    assert [option.key for option in script.asked["fate"].options] == ["survive", "die"]
    assert (game.has(), game.sheets["b"].wounds) == ({"prone": 1, "spared": 1}, 1)
    game.do("end")
    assert game.has() == {}


def test_resilience_names_the_number_and_wins_by_at_least_1():
    game = Game(hero("Sword", WS=20, resilience=1, resolve=1), foe("Sword", WS=90))
    game.attack("oppose=primary attack=85 defence=15 fortune:attack=resilience number:attack=15")
    assert (game.lost(), game.sheets["a"].resilience, game.sheets["a"].resolve) == (5, 0, 0)


def test_resilience_places_its_critical():
    game = duel(resilience=1)
    game.attack("attack=85 fortune:attack=resilience number:attack=1 place=left_leg critical=25")
    assert game.criticals() == ["left_leg"]


def test_resolve_removes_a_stack_and_with_prone_restores_a_wound():
    game = duel(resolve=2)
    game.give("a", "blinded", stacks=2)
    game.set_wounds("a", 0)
    game.do("resolve", use="blinded")
    assert game.do("resolve", use="prone").said("regains 1,")
    assert (game.has("a"), game.sheets["a"].wounds, game.sheets["a"].resolve) == ({"blinded": 1}, 1, 0)


def test_resolve_sets_injuries_aside_for_the_round():
    game = duel(resolve=1)
    game.give("a", "torn", part="right_arm")
    game.do("resolve", use="steeled")
    assert game.to_hit() == 50
    game.end_round()
    assert game.to_hit() == 40


def test_resolve_sets_fear_aside_until_the_next_round_ends():
    game = Game(hero("Sword", resolve=1), foe(traits="Fear 2"))
    game.do("fear", "cool=55")
    game.do("resolve", use="fearless")
    game.end_round()
    game.attack("attack=55")
    assert game.lost() == 4
    game.end_round()
    assert "cool" in game.end_round("cool=55").asked


def reroll_of(script, key):
    return next(option for option in script.asked[key].options if option.key == "reroll")


@cases(("skill", "parry", "chance"), [(50, 45, 39), (50, 15, 9), (90, 15, 0)])
def test_a_rerolls_chance_is_that_of_beating_the_other_roll(skill, parry, chance):
    game = Game(hero("Sword", fortune=1), foe("Sword", WS=skill))
    script = game.attack(f"oppose=primary attack=65 defence={parry} fortune:attack=keep")
    assert reroll_of(script, "fortune:attack").chance == chance
    assert put_to_the_table(script, "fortune:attack") == bool(chance)


def test_a_defenders_reroll_counts_ties_and_a_spells_counts_its_casting_number():
    game = Game(hero("Sword"), foe("Sword", fortune=1))
    script = game.attack("oppose=primary attack=25 defence=65 fortune:defence=keep")
    assert reroll_of(script, "fortune:defence").chance == 29
    spells = [{"name": "Bolt", "casting_number": 3}]
    game = Game(hero(fortune=1, skills={"Language (Magick)": 10}, spells=spells), foe())
    assert reroll_of(game.do("cast", "cast=75 fortune:cast=keep"), "fortune:cast").chance == 29


def test_the_log_ends_with_the_wounds_that_fate_leaves():
    game = Game(hero("Sword"), foe(fate=1, typed_wounds=2, role="party"))
    script = game.attack("attack=15 critical=100 fate=survive")
    assert [line for line in script.log if " of 2" in line][-1] == "Fate leaves B with 1 of 2"
    assert game.sheets["b"].wounds == 1
