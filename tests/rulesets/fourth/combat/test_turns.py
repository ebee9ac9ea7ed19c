"""Nobody is skipped, and a timer counts its victim's own turns."""

import pytest

from tests.rulesets.fourth.support import Game, crowd, foe, hero
from wfrpdesk.rulesets.fourth.model.character import Condition


@pytest.mark.parametrize(
    ("acting", "leaving", "following"),
    [("b", "b", "cdacd"), ("d", "d", "abcab"), ("b", "a", "bcdbc"), ("b", "d", "bcabc"), ("a", "abc", "ddddd")],
)
def test_removing_one_of_the_tied_skips_nobody_and_never_steps_back(acting, leaving, following):
    game = Game(*crowd("abcd"))
    game.until(1, acting)
    game.do("leave", who=list(leaving))
    assert game.encounter.round == 1 + (acting == "d")
    assert game.turns(5) == following


def test_removing_the_only_combatant_leaves_a_way_on():
    game = Game(hero(), phase="prepared")
    game.do("start", forced=True)
    game.do("leave")
    game.next()
    assert (game.now, game.scene.suggested("")) == ((1, ""), "end")


@pytest.mark.parametrize(("during", "spoiled"), [("a", [1]), ("c", [2])])
def test_a_one_round_stun_spoils_exactly_one_turn(during, spoiled):
    game, found = Game(*crowd("abc")), []
    game.until(1, during)
    game["b"].conditions.append(Condition("stunned", rounds=1))
    while game.encounter.round < 4:
        if game.encounter.acting == "b" and "Stunned" in game.objection("attack", "b"):
            found.append(game.encounter.round)
        game.next()
    assert found == spoiled


def test_a_timer_keeps_counting_into_and_out_of_a_fight():
    home = Game(hero(), foe(), phase="between")
    home["b"].conditions.extend([Condition("useless", rounds=6, part="left_arm"), Condition("bleeding")])
    home.do("time")
    game = Game(*home.sheets.values())
    game.until(3)
    game.do("end")
    game.do("time")
    assert game["b"].condition("useless").rounds == 2
