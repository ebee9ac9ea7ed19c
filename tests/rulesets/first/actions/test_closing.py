"""What outlasts an encounter, and what does not."""

import pytest

from tests.rulesets.first.support import Game, foe, quick
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS

pytestmark = pytest.mark.rule("1e.critical.aftermath")
KINDS = DEFINITIONS.shipped("conditions")
NEVER_TIMED = (
    "dying",
    "bleeding",
    "incapacitated",
    "spared",
    "dead",
    "modifier",
    "summoned",
    "incubating",
    "wasted",
    "stupid",
)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in NEVER_TIMED])
def test_whatever_is_counted_in_rounds_runs_out(kind):
    game = Game(quick(), foe())
    game.give("b", kind, rounds=9)
    script = game.do("end")
    if game.encounter.phase == "aftermath":
        script = game.do("close")
    assert game["b"].conditions == [] and script.said(KINDS[kind].name.split()[-1])


def test_a_modifier_runs_out_unless_it_was_given_to_last():
    game = Game(quick(), foe())
    game.do("modifier", who=["a"], label="Luck", stat="WS", amount=10, rounds=500)
    game.do("modifier", who=["b"], label="Luck", stat="WS", amount=10, rounds=0)
    game.do("end")
    assert (game.stat("a", "WS"), game.stat("b", "WS")) == (50, 60)


def test_a_timer_goes_on_through_the_aftermath():
    game = Game(quick(), foe())
    game.give("a", "stunned", rounds=9)
    game.give("b", "bleeding")
    game.do("end")
    assert game.kinds("a") == {"stunned"}
    game.do("close")
    assert (game.kinds("a"), game.kinds("b")) == (set(), {"bleeding"})


def test_hours_and_weeks_outlast_it():
    game = Game(quick(), foe())
    game.sheets["b"].health.conditions += [
        Condition("unconscious", rounds=360, until="treated"),
        Condition("crippled", days=70),
    ]
    game.do("end")
    assert game.kinds() == {"unconscious", "crippled"}


def test_whoever_is_taken_out_leaves_their_timers_behind():
    game = Game(quick(), foe())
    game.give("b", "stunned", rounds=9)
    game.do("leave", who=["b"])
    assert game.kinds() == set()


def test_rounds_of_loading_are_not_carried_over():
    game = Game(quick("Heavy crossbow"), foe())
    game.item("a", "Heavy crossbow").loaded = 0
    game.do("load")
    game.do("end")
    assert game.item("a", "Heavy crossbow").loading == 0


def test_a_death_clock_runs_out_and_a_player_is_not_left_to_it_by_accident():
    game = Game(quick(role="party", fate=1), foe())
    game.give("b", "dying")
    game.do("end")
    assert not game.objection("close")
    game.give("a", "dying")
    assert game.objection("close") == "A will die unless treated first."
    game.do("close", "fate=spend", forced=True)
    assert (game.kinds("a"), game.sheets["a"].fate, game.kinds("b")) == (set(), 0, {"dead"})
