"""Corruption, disease, and what is taken for them."""

import pytest

from tests.rulesets.fourth.support import Game, hero

rule = pytest.mark.rule


@rule("4e.body.corruption")
@pytest.mark.parametrize(
    ("exposure", "face", "points"),
    [(1, 41, 1), (1, 40, 0), (2, 41, 2), (2, 31, 1), (2, 21, 0), (3, 41, 3), (3, 31, 2), (3, 21, 1), (3, 6, 0)],
)
def test_exposure_gives_points_by_how_well_it_is_resisted(exposure, face, points):
    game = Game(hero(), phase="between")
    game.do("corruption", f"exposure={face}", cause=str(exposure), who=["a"])
    assert game.sheets["a"].corruption == points


@rule("4e.body.corruption")
def test_past_tb_and_wpb_a_failed_test_mutates_and_sheds_wpb():
    game = Game(hero(corruption=7), phase="between")
    game.do("corruption", cause="deal", who=["a"])
    game.do("corruption", "mutation=41 body-or-mind=50 which-mutation=7", cause="deal", who=["a"])
    assert (game.sheets["a"].corruption, [each.name for each in game.sheets["a"].traits]) == (9 - 4, ["Corpulent"])
    assert [game.stat("a", stat) for stat in ("M", "S", "T")] == [3, 45, 45]


@rule("4e.body.disease")
def test_a_disease_incubates_shows_and_passes():
    game = Game(hero(role="party"), phase="between")
    game.do("disease", "disease=61 incubation=2", disease="itching-pox", who=["a"])
    game.do("rest", days=1)
    assert set(game.has("a")) == {"diseases:itching-pox"}
    game.do("rest", "duration=1", days=1)
    assert "symptoms:pox" in game.has("a") and game.target("a", "Charm") == 40 - 10
    game.do("rest", days=7)
    assert "symptoms:pox" in game.has("a")
    game.do("rest", "pox=6", days=1)
    assert not game.has("a") and game.target("a", "Charm") == 40


@rule("4e.body.disease")
def test_a_healing_draught_gives_tb_wounds_once_and_is_used_up():
    game = Game(hero("Healing Draught × 2"), phase="between")
    game.set_wounds("a", 10)
    for left in (1, 0):
        game.do("use")
        assert (game["a"].wounds, sum(each.quantity for each in game.sheets["a"].items)) == (14, left)
