"""Running out of Wounds, the aftermath, Fate and healing."""

import pytest

from tests.rulesets.first.support import Game, foe, person, quick
from wfrpdesk.core.errors import Refusal

rule = pytest.mark.rule
BLOW = "hit=27 damage=1"


def worn_out(left=1, **fields):
    return foe(health={"wounds_lost": 40 - left}, **fields)


def healer(**fields):
    return quick("Sword", role="party", skills=["Heal Wounds"], **fields)


@rule("1e.critical.zero-wounds")
@pytest.mark.parametrize(("face", "kinds"), [(30, set()), (31, {"incapacitated", "dying"})])
@pytest.mark.parametrize("left", [0, 1])
def test_a_blow_at_zero_is_a_toughness_test_and_no_critical(left, face, kinds):
    game = Game(quick("Sword"), worn_out(left))
    game.attack(f"{BLOW} zero={face}")
    assert (game.kinds(), game["b"].prone) == (kinds, bool(kinds))


@rule("1e.critical.zero-wounds")
@pytest.mark.parametrize(
    ("spare", "left", "strength", "tested"),
    [
        (False, 4, 3, True),
        (True, 4, 3, False),
        (True, 3, 3, True),
        (True, 0, 3, True),
        (False, 5, 3, False),
        (False, 0, 1, False),
    ],
)
def test_which_blows_call_for_the_test(spare, left, strength, tested):
    game = Game(quick("Sword" if strength > 1 else "Dagger", S=strength), worn_out(left), spare_exact_zero=spare)
    assert ("zero" in game.attack(BLOW + " zero=1" * tested).asked) == tested


@rule("1e.critical.zero-wounds")
def test_death_comes_at_the_same_point_three_rounds_on_whatever_else_hits():
    game = Game(quick("Sword"), worn_out(I=10), person("c", "Sword", I=60), person("d", I=50))
    game.until(2, "c")
    game.attack(f"{BLOW} zero=31", "c", target="b")
    game.until(4)
    game.attack("damage=1", target="b", called="body")
    game.until(5, "c")
    assert not game["b"].dead
    game.next()
    assert (game.now, game.kinds()) == ((5, "d"), {"dead"})


@rule("1e.critical.zero-wounds")
def test_bleeding_at_zero_calls_for_the_test():
    game = Game(quick(), worn_out(0))
    game.give("b", "bleeding")
    game.next()
    game.next("zero=31")
    game.until(4)
    assert not game["b"].dead
    game.next()
    assert game["b"].dead


@rule("1e.critical.aftermath")
def test_those_at_zero_test_each_turn_and_then_time_slows_to_rounds():
    game = Game(quick(), worn_out(0))
    game.do("end")
    assert (game.encounter.phase, game.scene.suggested("")) == ("aftermath", "time")
    game.do("time", "zero=30")
    game.do("time", "zero=31")
    assert game.encounter.round == 13
    for _ in range(3):
        assert not game["b"].dead
        game.do("time", "treat=")
    assert (game["b"].dead, game.encounter.round, game.scene.suggested("")) == (True, 16, "close")
    game.do("close")
    assert game.encounter.phase == "ended"


@rule("1e.critical.aftermath", "1e.base.healing")
def test_treatment_is_offered_each_round_and_stops_the_clock_and_the_tests():
    game = Game(healer(), worn_out())
    game.attack(f"{BLOW} zero=31")
    game.do("end")
    game.do("time", "treat=b healer=a heal=41")
    game.do("time", "treat=b healer=nobody")
    game.do("time", "treat=b healer=a heal=40")
    game.do("time")
    game.do("time")
    assert (game.kinds(), game.scene.suggested("")) == ({"incapacitated"}, "close")
    game.do("dress", "heal=40", who="b")
    assert (game.sheets["b"].wounds, game.kinds()) == (1, set())


@rule("1e.critical.aftermath")
def test_a_fight_with_nobody_in_danger_has_no_aftermath_and_bleeding_goes_on_after_one():
    game = Game(quick("Sword"), worn_out(T=1))
    game.do("end")
    assert game.encounter.phase == "ended"
    game.do("resume")
    game.give("b", "bleeding", dice="9")
    game.do("end")
    game.do("close")
    game.go_home()
    with pytest.raises(Refusal, match="may not last the day"):
        game.do("rest", who=["b"])
    game.do("time", "treat= zero=98")
    game.do("time", "treat=")
    assert game["b"].dead


@rule("1e.base.healing")
@pytest.mark.parametrize(("face", "kinds"), [(40, set()), (41, {"bleeding", "lame"})])
def test_first_aid_takes_a_round_and_an_int_test(face, kinds):
    game = Game(healer(A=2), foe())
    game.give("b", "bleeding")
    game.give("b", "lame", treated=True)
    assert "Heal Wounds" in game.objection("first-aid", "b")
    game.do("first-aid", f"heal={face}")
    assert (game.kinds(), game.left("a"), game.lost()) == (kinds, 0, 0)


@rule("1e.base.healing")
def test_wounds_are_dressed_once_for_each_hurt():
    game = Game(healer(), worn_out(10), phase="between")
    game.do("dress", "heal=41")
    game.do("dress", "heal=40 restored=3")
    assert game.sheets["b"].wounds == 13
    assert "since last being hurt" in game.objection("dress")
    game.do("harm", who=["b"], location="body", dice="1")
    game.do("dress", "restored=2", healer="")
    assert game.sheets["b"].wounds == 14


@rule("1e.base.healing")
@pytest.mark.parametrize(
    ("left", "nurse", "answers", "after"),
    [(10, "", "", 12), (10, "a", "nursing=60 nursing=61", 15), (39, "a", "nursing=1", 40), (1, "", "", 1)],
)
def test_two_days_of_rest(left, nurse, answers, after):
    game = Game(healer(), worn_out(left), phase="between")
    game.do("rest", answers, who=["b"], days=2, healer=nurse)
    assert game.sheets["b"].wounds == after


@rule("1e.base.healing")
def test_any_critical_can_be_treated_so_that_rest_mends_it():
    game = Game(healer(), foe(W=10), phase="between")
    game.do("harm", "critical=1", who=["b"], location="right_arm", dice="6")
    game.do("rest", who=["b"], days=2)
    assert game.lost() == 6
    assert "critical" in game.objection("dress")
    assert "attend" in [action.id for action in game.scene.offered("b")]
    game.do("attend", "heal=1")
    game.do("rest", who=["b"], days=6)
    assert (game.lost(), game["b"].conditions) == (0, [])


@rule("1e.base.fate")
@pytest.mark.parametrize(("answer", "fate", "kinds"), [("spend", 1, {"spared"}), ("die", 2, {"dead"})])
def test_a_death_offers_a_fate_point(answer, fate, kinds):
    game = Game(quick("Sword"), foe(W=6, fate=2, role="party"))
    game.give("b", "bleeding")
    game.attack(f"hit=27 damage=5 critical=100 fate={answer}")
    assert (game.sheets["b"].fate, game.kinds(), game.sheets["b"].wounds) == (fate, kinds, 0)
    game.next()
    assert game.now == (2, "a")
    game.do("end")
    assert (game.encounter.phase, game.kinds()) == ("ended", kinds - {"spared"})


@rule("1e.base.fate")
def test_the_death_clock_offers_fate_too():
    game = Game(quick("Sword"), worn_out(T=1, fate=1, role="party"))
    game.attack(f"{BLOW} zero=98")
    game.next()
    game.next("fate=spend")
    assert game.kinds() == {"spared", "incapacitated"}


@rule("1e.base.fate")
def test_fate_spent_between_fights_keeps_nobody_out_of_the_next():
    game = Game(quick(), foe(W=10, fate=1), phase="between")
    game.do("harm", "critical=100", who=["b"], location="body", dice="6")
    assert (game.sheets["b"].fate, game.kinds()) == (0, set())


def test_one_blow_asks_in_the_order_of_the_rules():
    game = Game(quick("Sword", S=9), foe("Sword", W=6, defence="ask"))
    answers = "dodge?=no hit=10 parry?=1 parry=1 parried=1 damage=1 stun=31 stun-time=1 critical=1 duration=1 zero=31"
    game.attack(answers)
    assert game.kinds() == {"stunned", "no_actions", "incapacitated", "dying"}
