"""A talent adds an SL for each rank to a successful test that it is tied to."""

import pytest

from tests.rulesets.fourth.support import Game, hero
from tests.rulesets.support import library_of
from wfrpdesk.rulesets.fourth.ruleset import RULE_SET

pytestmark = pytest.mark.rule("4e.base.talents")
cases = pytest.mark.parametrize


def rolled(talents, skill, face, tick="", **fields):
    game = Game(hero(talents=talents, skills={skill: 0}, **fields), phase="between")
    boxes = [each for each in game.form("test", test=skill).fields if each.kind == "flag"]
    ticked = {each.key: True for each in boxes if tick and tick in each.label}
    assert bool(ticked) == bool(tick)
    return " ".join(game.do("test", f"test:a={face}", test=skill, difficulty="0", **ticked).log)


@cases(
    ("talents", "skill", "face", "levels"),
    [
        ("Dealmaker", "Haggle", 25, "+3 SL"),
        ("Dealmaker 3", "Haggle", 25, "+5 SL"),
        ("Dealmaker 9", "Haggle", 25, "+6 SL"),
        ("Dealmaker", "Haggle", 65, "−2 SL"),
        ("Dealmaker", "Charm", 25, "+2 SL"),
        ("Alley Cat", "Stealth (Urban)", 25, "+3 SL"),
        ("Alley Cat", "Stealth (Rural)", 25, "+2 SL"),
    ],
)
def test_a_skill_of_forty(talents, skill, face, levels):
    assert levels in rolled(talents, skill, face)


@cases(("tick", "levels"), [("", "+2 SL"), ("Nobles", "+4 SL")])
def test_what_only_the_gm_can_judge_is_a_tick_box(tick, levels):
    assert levels in rolled("Etiquette (Nobles) 2, Etiquette (Soldiers)", "Charm", 25, tick)


def test_a_failure_that_reverses_to_a_success_is_one():
    assert "passed" in rolled("Alley Cat", "Stealth (Urban)", 72)
    assert "failed" in rolled("Alley Cat", "Stealth (Urban)", 75)


def test_every_talent_and_trait_says_what_is_applied_or_what_is_left():
    library = library_of(RULE_SET)
    entries = [*library.on("talents").values(), *library.on("traits").values()]
    assert [each.name for each in entries if not (each.effect or each.left)] == []
