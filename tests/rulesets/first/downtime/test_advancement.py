"""Spending XP on advances, skills and careers."""

import pytest

from tests.rulesets.first.support import person
from tests.rulesets.support import library_of, text_of
from wfrpdesk.core.errors import Refusal
from wfrpdesk.rulesets.common.library import advances
from wfrpdesk.rulesets.first.content import careers
from wfrpdesk.rulesets.first.downtime import advancement
from wfrpdesk.rulesets.first.ruleset import RULE_SET

pytestmark = pytest.mark.rule("1e.base.advances", "1e.career.advances")
cases = pytest.mark.parametrize
LIBRARY = library_of(RULE_SET)


def student(*names, **fields):
    sheet = person("a", role="party", experience=2000, **fields)
    for name in names:
        careers.take_up(sheet, name, LIBRARY.find("careers", name), LIBRARY)
    return sheet


def buy(sheet, key, number=1):
    had = sheet.experience
    advances.buy(sheet, LIBRARY, advancement, key, number)
    return had - sheet.experience


def test_the_scheme_is_a_ceiling_on_all_that_was_ever_bought():
    sheet = student("Bodyguard")
    assert (buy(sheet, "characteristic:WS", 2), buy(sheet, "characteristic:S")) == (200, 100)
    buy(sheet, "career:Mercenary")
    with pytest.raises(Refusal, match="The scheme allows"):
        buy(sheet, "characteristic:WS")
    assert (sheet.current("WS"), sheet.current("S"), buy(sheet, "characteristic:BS")) == (70, 4, 100)


@cases(("career", "cost"), [("Outlaw Chief", 100), ("Footpad", 100), ("Watchman", 100), ("Scribe", 200)])
def test_the_price_of_a_new_career(career, cost):
    assert buy(student("Bodyguard"), f"career:{career}") == cost


@cases(
    ("key", "why"),
    [("career:Assassin", "not an exit"), ("career:Troll Slayer", "only for a Dwarf"), ("skill:Law", "not a skill of")],
)
def test_what_the_career_does_not_allow(key, why):
    with pytest.raises(Refusal, match=why):
        buy(student("Bodyguard"), key)


def test_a_skill_that_raises_the_profile_can_be_taken_back():
    sheet = student("Bodyguard")
    assert (buy(sheet, "skill:Very Strong"), sheet.current("S")) == (100, 4)
    advances.take_back(sheet, advancement, "skill:Very Strong")
    assert sheet == student("Bodyguard")


@pytest.mark.rule("1e.specialist.familiarity")
def test_a_new_careers_weapons_become_familiar():
    buy(sheet := student("Bodyguard"), "career:Pit Fighter")
    assert "Flail" in sheet.careers[-1].weapons


def test_each_level_of_magic_brings_its_points_once():
    buy(sheet := student("Wizard's Apprentice"), "career:Wizard 1")
    points = sheet.most_magic_points
    buy(sheet, "career:Illusionist 1")
    assert 4 <= points <= 16 and sheet.most_magic_points == points


def test_completion_says_what_is_lacking():
    sheet = student("Toll-Keeper", skills=["Haggle"])
    for stat, number in (("WS", 1), ("BS", 1), ("I", 1), ("W", 1)):
        buy(sheet, f"characteristic:{stat}", number)
    assert text_of(dict(advancement.progress(sheet, LIBRARY))["Completion"]) == "It lacks W +1 and Evaluate"
    buy(sheet, "characteristic:W")
    buy(sheet, "skill:Evaluate")
    assert text_of(dict(advancement.progress(sheet, LIBRARY))["Completion"]) == "Complete"
