"""The tests that have a name, and the skills that help with them."""

import pytest

from tests.rulesets.first.support import Game, person

pytestmark = pytest.mark.rule("1e.skills.tests")


@pytest.mark.parametrize(
    ("test", "skills", "fields", "needed"),
    [
        ("bargain", [], {}, 40),
        ("bargain", ["Haggle", "Charm"], {}, 60),
        ("gossip", ["Wit"], {}, 50),
        ("listen", ["Acute Hearing"], {}, 40),
        ("bribe", [], {"against": 35}, 65),
        ("hide", [], {"against": 30}, 50),
        ("pick_lock", ["Pick Lock"], {"against": 10}, 30),
        ("estimate", ["Haggle"], {}, 40),
    ],
)
def test_what_a_standard_test_needs(test, skills, fields, needed):
    game = Game(person("a", skills=skills), phase="between")
    assert game.preview("A", "test", test=test, **fields) == needed


def test_what_only_the_gm_can_judge_is_a_tick_box():
    game = Game(person("a", skills=["Concealment Rural"]), phase="between")
    (box,) = (each for each in game.form("test", test="hide").fields if each.kind == "flag")
    assert "in the country" in box.label.lower()
    assert [game.preview("A", "test", test="hide", **{box.key: ticked}) for ticked in (False, True)] == [50, 70]
