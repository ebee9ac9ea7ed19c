"""Fear at first sight, passions, creatures' powers, and riders."""

import pytest

from tests.rulesets.fourth.support import Game, foe, hero, person

rule = pytest.mark.rule


def meeting(*sheets, answers="", apart=0):
    game = Game(*sheets, phase="preparing")
    game.start(answers, meeting=True, apart=apart)
    return game


@rule("4e.psychology.fear")
@pytest.mark.parametrize(
    ("fields", "face", "fears", "has"),
    [
        ({"traits": "Fear 2"}, 12, {}, {}),
        ({"traits": "Fear 2"}, 31, {"b": 1}, {}),
        ({"size": "Large"}, 51, {"b": 1}, {}),
        ({"traits": "Terror 2"}, 51, {"b": 2}, {"broken": 2 + 1}),
        ({"traits": "Terror 2"}, 31, {"b": 2}, {}),
    ],
)
def test_fear_and_terror_are_tested_at_first_sight(fields, face, fears, has):
    game = meeting(hero(), foe(**fields), answers=f"cool={face}")
    assert (game["a"].state.fears, game.has("a")) == (fears, has)


@rule("4e.psychology.fear")
@pytest.mark.parametrize(("answers", "moves"), [("cool=40", True), ("cool=41", False)])
def test_going_nearer_to_what_is_feared_takes_a_cool_test(answers, moves):
    game = meeting(hero("Sword"), foe(traits="Fear 2"), answers="cool=51", apart=4)
    before = game["a"].state.at
    game.attack(answers + " attack=87" * moves)
    assert (game["a"].state.at != before) == moves


@rule("4e.psychology.passions")
@pytest.mark.parametrize(("trait", "condition"), [("Hatred", "hating"), ("Animosity", "quarrelling")])
@pytest.mark.parametrize("face", [40, 41])
def test_a_passion_is_tested_on_seeing_its_object(trait, condition, face):
    game = meeting(hero(species="Dwarf"), foe(traits=f"{trait} (Dwarfs)"), answers=f"cool={face}")
    assert (condition in game.statuses()) == (face > 40)
    assert not meeting(hero(species="Elf"), foe(traits=f"{trait} (Dwarfs)")).statuses()


@rule("4e.creature.traits")
def test_venom_poisons_and_infection_marks_whoever_is_wounded():
    game = Game(hero("Sword", traits="Venom, Infected"), foe())
    game.attack("attack=45")
    assert game.has() == {"poisoned": 1} and "infected" in game.statuses()


@rule("4e.creature.traits")
def test_vomit_is_at_40_and_stuns():
    game = Game(hero(traits="Vomit"), foe()).set_advantage(a=3)
    game.attack("attack=85", weapon=game.weapon("Vomit"))
    assert game.has() == {"stunned": 1} and game.lost() >= 4 + 4


@rule("4e.move.mounted")
def test_a_rider_has_20_against_the_smaller_goes_with_the_mount_and_falls_with_it():
    game = Game(hero("Sword"), person("p", size="Large", M=7), foe("Sword"))
    game.scene.battlefield.put(game["p"], game.scene.battlefield.free_spot(game["p"], game["a"].state.at))
    on_foot, at_them = game.to_hit(), game.to_hit("b", target="a")
    game.do("mount")
    assert (game.to_hit() - on_foot, game.to_hit("b", target="a") - at_them) == (20, -10)
    assert game["a"].state.at == game["p"].state.at
    game.give("p", "prone")
    game.end_round()
    assert not game["a"].state.mount and "prone" in game.has("a")
