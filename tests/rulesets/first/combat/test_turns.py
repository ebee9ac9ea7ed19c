"""Turn order, timers, and who is in the fight."""

import pytest

from tests.rulesets.first.support import Game, foe, person, quick
from wfrpdesk.core.errors import Refusal

rule = pytest.mark.rule


def tied(keys="abcd", **fields):
    return Game(*(person(key, "Sword") for key in keys), **fields)


def turns(game, count):
    """Who acts, from now on."""
    seen = ""
    for _ in range(count):
        seen += game.encounter.acting
        game.next()
    return seen


@rule("1e.base.order")
def test_highest_i_goes_first_counting_the_weapon_and_the_load():
    sheets = person("a", "Bastard sword"), person("b", "Sword"), person("c", "Dagger"), person("d", "Blanket × 36")
    assert turns(Game(*sheets), 8) == "cbadcbad"


@rule("1e.base.order")
def test_ties_are_stable_and_the_gm_can_settle_them():
    game = tied()
    assert turns(game, 5) == "abcda"
    game.do("tie", who="d", before="a")
    assert turns(game, 7) == "bdcdabc"
    with pytest.raises(Refusal, match="same I"):
        Game(quick(), foe()).form("tie")


@rule("1e.base.order")
def test_acting_later_lasts_for_the_round():
    game = tied()
    game.do("wait", after="c")
    game.do("wait", actor="b", after="c")
    assert turns(game, 8) == "cbadabcd"
    game.until(3, "d")
    with pytest.raises(Refusal, match="nobody"):
        game.form("wait", "d")


@rule("1e.base.order")
def test_the_surprised_lose_a_round_and_cannot_defend():
    game = Game(person("a", "Dagger", I=10), foe("Spear", defence="ask"), person("c"), phase="prepared")
    game.do("start", side="foes", **{"surprised:foes": ["b"]})
    assert turns(game, 1) == "c"
    assert game.attack("hit=27 damage=1", target="b").needed("hit") == 50
    assert turns(game, 4) == "abca"


@rule("1e.base.order")
def test_a_change_of_i_skips_nobody_and_repeats_nobody():
    game = tied()
    game.next()
    game.do("modifier", label="Curse", stat="I", amount=-30, rounds=0, who=["a", "b"])
    game.do("modifier", label="Haste", stat="I", amount=30, rounds=0, who=["d"])
    assert turns(game, 7) == "bdcdcab"


@pytest.mark.parametrize(
    ("acting", "leaving", "following"),
    [("b", "b", "cdacd"), ("d", "d", "abcab"), ("b", "a", "bcdbc"), ("b", "d", "bcabc"), ("a", "abc", "ddddd")],
)
def test_removing_a_combatant_skips_nobody_and_never_steps_back(acting, leaving, following):
    game = tied()
    game.until(1, acting)
    game.do("leave", who=list(leaving))
    assert game.encounter.round == 1 + (acting == "d")
    assert turns(game, 5) == following


def test_removing_the_only_combatant_leaves_a_way_on():
    game = tied("a", phase="prepared")
    assert game.scene.suggested("") == "join"
    game.do("start", forced=True)
    game.do("leave")
    game.next()
    assert (game.now, game.scene.suggested("")) == ((1, ""), "end")
    game.do("join", who=["a"])
    game.next()
    assert game.now == (1, "a")


def test_rounds_still_pass_when_nobody_can_act():
    game = tied("ab")
    game.give("a", "no_actions", rounds=4)  # this turn is the first of them
    game.give("b", "no_actions", rounds=3)
    assert "no actions" in game.objection("wait")
    assert (turns(game, 5), game.now) == ("aba", (5, "b"))


def test_one_of_five_goblins_is_hurt_alone_however_they_are_reordered():
    game = Game(quick("Sword"), person("goblin", "Sword"), phase="prepared")
    game.do("leave", who=["goblin"])
    game.do("join", who=["goblin"], number=5)
    goblins = [participant.id for participant in game.encounter.participants[1:]]
    assert len({game.sheets[key].name for key in goblins}) == 5
    game.do("start")
    game.attack("hit=10 damage=1 stun=41 stun-time=9", target=goblins[2])
    game.do("tie", who=goblins[4], before=goblins[0])
    game.do("tie", who=goblins[3], before=goblins[4])
    assert [(game.lost(key), game.kinds(key)) for key in goblins] == [
        (4, {"stunned"}) if key == goblins[2] else (0, set()) for key in goblins
    ]


def test_copies_of_a_fallen_npc_join_unhurt():
    game = Game(quick(), foe(health={"wounds_lost": 40, "conditions": [{"kind": "dead"}]}), phase="prepared")
    game.do("leave", who=["b"])
    game.do("join", who=["b"], number=3)
    assert [(each.dead, each.sheet.wounds) for each in game.scene.fighters[1:]] == [(False, 40)] * 3


@rule("1e.stun.effects")
@pytest.mark.parametrize("during", ["a", "b", "c"])
def test_a_one_round_stun_spoils_exactly_one_turn(during):
    game, seen = tied("abc"), []
    game.until(1, during)
    game.give("b", "stunned", rounds=1)
    while len(seen) < 3:
        if game.encounter.acting == "b":
            seen.append(game.to_hit("b") == 25)
        game.next()
    assert seen == [True, False, False]


@pytest.mark.parametrize("action", ["end", "leave"])
def test_a_turn_cut_short_still_counts(action):
    game = tied("abc")
    game.give("b", "stunned", rounds=1)
    game.until(1, "b")
    game.do(action, actor="b")
    assert game.kinds() == set()


def test_a_timer_set_between_fights_keeps_counting_in_one():
    home = Game(quick(), foe(), phase="between")
    home.give("b", "stunned", rounds=14)
    home.do("time")
    game = Game(*home.sheets.values())
    game.until(3)
    assert game["b"].condition("stunned").rounds == 6


def test_a_shorter_stun_does_not_cut_a_longer_one():
    game = tied("ab")
    game.give("b", "stunned", rounds=3)
    game.give("b", "stunned", rounds=1)
    assert (game.stat("b", "WS"), [each.rounds for each in game["b"].conditions]) == (25, [3])


@pytest.mark.parametrize(("action", "following"), [("break-off", "aba"), ("flee", "bab")])
def test_leaving_a_melee_draws_a_free_blow_that_cannot_be_parried(action, following):
    game = Game(quick("Spear", defence="parry"), foe("Dagger"))
    game.attack("hit=98")
    assert game.do(action, "hit=27 damage=2").needed("hit") == 60
    assert (game.lost("a"), game.left("b"), game["b"].state.engaged) == (3, 1, [])
    assert turns(game, 3) == following


def test_whoever_fled_can_come_back():
    game = tied("ab")
    game.do("flee")
    assert game.scene.suggested("b") == "end"
    game.do("side", who=["a"])
    assert (game["a"].state.side, turns(game, 3)) == ("party", "bab")


def test_an_engagement_ends_when_one_drops():
    game = tied("ab")
    game.attack("hit=98")
    assert game["b"].state.engaged == ["a"]
    game.give("b", "unconscious")
    assert game["a"].state.engaged == game["b"].state.engaged == []


@pytest.mark.parametrize(("phase", "action"), [("prepared", "attack"), ("fighting", "rest"), ("between", "next")])
def test_an_action_out_of_its_phase_is_refused(phase, action):
    with pytest.raises(Refusal, match="at this point"):
        tied(phase=phase).form(action)
