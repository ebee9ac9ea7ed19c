from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.rulesets.kriegshacker.support import Game, foe, player
from wfrpdesk.core.errors import Refusal

rule = pytest.mark.rule
INJURY = "injury:a=11"


@rule("kh.roll.pool", "kh.wound")
def test_the_pool_is_rank_and_modifiers_less_wounds_and_maimings():
    assert Game(player(wounds=1)).dice(penalty=1) == 1
    assert Game(player(wounds=2, injuries=6)).dice(bonus=True, **{"extra:a": 3}) == 3 + 1 + 3 - 2 - 1
    assert Game(player(wounds=1)).dice(action="test") == 2


@rule("kh.roll.pool")
@pytest.mark.parametrize("no_dice", ["lower", "one"])
@pytest.mark.parametrize("dice", range(-1, 7))
def test_the_chances_shown_equal_a_full_enumeration(dice, no_dice):
    thrown, counts = (dice, max) if dice > 0 else (2, min) if no_dice == "lower" else (1, max)
    kept = Counter(counts(faces) for faces in product(range(1, 7), repeat=thrown))
    expected = [Fraction(sum(kept[face] for face in scene), 6**thrown) for scene in ((1, 2, 3), (4, 5), (6,))]
    assert Game(player(), no_dice=no_dice).chances(**{"extra:a": dice - 3}) == expected


@rule("kh.roll.pool")
@pytest.mark.parametrize(("dice", "fails"), [(2, "1/4"), (3, "1/8"), (0, "3/4")])
def test_the_chance_of_failure(dice, fails):
    assert Game(player(skills={"Brawl": dice})).chances()[0] == Fraction(fails)


@rule("kh.roll.pool")
@pytest.mark.parametrize(
    ("rank", "typed", "verdict"),
    [
        (3, "163", "Success"),
        (3, "521", "complication"),
        (3, "4", "complication"),
        (3, "333", "Failure"),
        (0, "63", "Failure"),
    ],
)
def test_the_highest_die_counts_and_with_no_dice_the_lower(rank, typed, verdict):
    log = Game(player(skills={"Brawl": rank})).do("test", f"pool:a={typed}").log
    assert log[-1].endswith(verdict)


@rule("kh.fight.outcome", "kh.wound", "kh.injury")
def test_one_success_wins_and_each_takes_their_own_consequences():
    game = Game(player(), player("b"), player("c"), foe())
    game.fight("pool:a=6 pool:b=4 pool:c=2 injury:c=11")
    assert [game.hurts(key) for key in "abc"] == [(0, 0), (1, 0), (1, 1)]
    assert (game.scene.period, game.sheets["c"].injuries[0].text) == ("Won", "Front teeth knocked out")


@rule("kh.fight.outcome")
def test_a_complication_alone_wins():
    game = Game(player(), player("b"))
    game.fight(f"pool:a=3 pool:b=4 {INJURY}")
    assert game.scene.period == "Won"


@rule("kh.fight.outcome")
def test_with_no_success_the_fight_goes_on_from_where_it_was_or_is_ended():
    game = Game(player(), foe())
    game.fight(f"pool:a=3 {INJURY}", penalty=1, reason="fog", **{"with:a": "skill:Sneak", "extra:a": 2})
    assert (game.scene.period, game.scene.suggested("")) == ("Unresolved", "fight")
    assert game.dice() == 1 - 1 - 1 and game.form("fight").values["reason"] == "fog"
    game.do("end")
    assert (game.scene.period, game.hurts()) == ("Ended, unresolved", (1, 1))


@rule("kh.fight.outcome")
def test_only_those_involved_roll_and_somebody_must():
    game = Game(player(), player("b"))
    with pytest.raises(Refusal, match="At least one player"):
        game.form("fight", **{"with:a": "out", "with:b": "out"})
    game.fight("pool:b=5", **{"with:a": "out"})
    assert (game.hurts("a"), game.hurts("b")) == ((0, 0), (1, 0))


@rule("kh.fight.any-skill")
def test_any_skill_can_be_picked_and_luck_is_one_die_and_one_for_each_point_spent():
    game = Game(player(luck=3))
    assert [game.dice(**{"with:a": key}) for key in ("skill:Brawl", "skill:Sneak", "luck")] == [3, 1, 1]
    assert game.dice(**{"with:a": "luck", "luck:a": 2}) == 3
    game.fight("pool:a=216", **{"with:a": "luck", "luck:a": 2})
    assert game.sheets["a"].luck == 1


@rule("kh.fight.any-skill")
def test_luck_can_be_the_rank_and_then_none_is_spent():
    game = Game(player(luck=4, skills={}), luck="rank")
    assert game.dice() == 4
    game.fight("pool:a=1116")
    assert game.sheets["a"].luck == 4


@rule("kh.fight.difficulty", "kh.roll.players-only")
def test_the_hardest_foe_sets_one_penalty_for_all_and_the_bonus_is_one_die():
    game = Game(player(), player("b"), foe("x", 1), foe("y", 2))
    assert [game.dice(key) for key in "ab"] == [1, 1] and game.dice(bonus=True) == 2
    script = game.fight("pool:a=6 pool:b=6")
    assert script.said("−2d, because of: Y") and {each.who.name for each in script.asked.values()} == {"A", "B"}


@rule("kh.roll.players-only", "kh.wound")
@pytest.mark.parametrize(
    ("dangerous", "answers", "hurts"), [(False, "2", (0, 0)), (True, "5", (1, 0)), (True, f"2 {INJURY}", (1, 1))]
)
def test_a_roll_to_resist_hurts_only_if_harm_is_at_stake(dangerous, answers, hurts):
    game = Game(player(), foe(difficulty=1), phase="between")
    assert game.dice(action="test", foe="x") == 2 and [key for key, _ in game.form("test").fields[0].options] == ["a"]
    game.do("test", f"pool:a={answers}", to="resist", foe="x", dangerous=dangerous)
    assert game.hurts() == hurts


@rule("kh.wound.third")
@pytest.mark.parametrize(
    ("setting", "wounds", "die", "after"),
    [
        ("three", 2, 2, (3, 2)),
        ("three", 2, 4, (3, 1)),
        ("three", 3, 4, (4, 0)),
        ("three", 5, 4, (6, 0)),
        ("multiples", 5, 4, (6, 1)),
        ("multiples", 4, 4, (5, 0)),
    ],
)
def test_the_third_wound_injures(setting, wounds, die, after):
    game = Game(player(wounds=wounds), third_wound=setting)
    game.fight(f"pool:a={die} " + f"{INJURY} " * after[1])
    assert game.hurts() == after


@rule("kh.wound.third", "kh.healing.rest")
def test_reaching_three_again_after_a_rest_injures_again():
    game = Game(player(wounds=3), phase="between")
    game.do("rest")
    game.do("harm", INJURY)
    assert game.hurts() == (3, 1)


@rule("kh.injury")
def test_an_injury_can_be_typed():
    game = Game(player(), injuries="typed")
    game.fight("pool:a=1 injury-text:a=Lost~an~eye")
    assert game.sheets["a"].injuries[0].text == "Lost an eye"


@rule("kh.maimed")
@pytest.mark.parametrize(
    ("setting", "injuries", "text"),
    [
        ("sixth", 5, ""),
        ("sixth", 6, "Maimed!"),
        ("sixth", 11, "Maimed!"),
        ("sixth", 12, "Maimed!!"),
        ("each", 5, ""),
        ("each", 8, "Maimed!!!"),
    ],
)
def test_maiming_costs_a_die_for_each_exclamation_mark(setting, injuries, text):
    game = Game(player(injuries=injuries), maimed_again=setting)
    assert (game.maimed(), game.dice()) == (text, 3 - text.count("!"))


@rule("kh.maimed")
def test_a_jump_from_five_injuries_to_seven_maims_once():
    game = Game(player(wounds=2, injuries=5))
    script = game.fight(f"pool:a=1 {INJURY} {INJURY}")
    assert (game.hurts(), game.maimed()) == ((3, 7), "Maimed!") and sum("for good" in line for line in script.log) == 1


@rule("kh.healing.rest", "kh.healing.permanent")
def test_a_rest_heals_one_wound_each_and_nothing_else():
    game = Game(player(wounds=2, injuries=6), player("b", wounds=1), player("c"), phase="between")
    game.do("rest-alone")
    assert [game.hurts(key)[0] for key in "abc"] == [1, 1, 0]
    game.do("rest")
    assert [game.hurts(key) for key in "abc"] == [(0, 6), (0, 0), (0, 0)]
    assert (game.maimed(), game.dice(action="test")) == ("Maimed!", 2)


@rule("kh.healing.permanent")
def test_a_hidden_injury_still_counts():
    game = Game(player(injuries=6))
    game.do("hide", **{"injury:a": "2"})
    assert [each.hidden for each in game.sheets["a"].injuries].count(True) == 1 and game.maimed() == "Maimed!"


@rule("kh.sheet")
def test_nobody_drops_out_until_the_gm_says_so():
    game = Game(player(wounds=20, injuries=30), player("b"))
    assert game.dice() == 3 - 20 - 5
    game.do("set", **{"lost:a": True})
    game.fight("pool:b=6")
    assert game.sheets["a"].dead
