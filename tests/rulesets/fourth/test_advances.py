"""Spending XP on talents and careers."""

import pytest

from tests.rulesets.fourth.support import Game, hero
from wfrpdesk.rulesets.fourth.careers import CareerPlan, lacking

pytestmark = pytest.mark.rule("4e.base.advances", "4e.career.advances")
cases = pytest.mark.parametrize
SKILLS = ["Athletics", "Climb", "Cool", "Dodge", "Endurance", "Gamble", "Gossip", "Melee (Any)"]


def student(**fields):
    return Game(hero(role="party", experience=1000, career="Guard", **fields), phase="between")


def test_a_career_is_not_complete_unless_it_is_shown_or_said_to_be():
    assert student().preview("Cost", "career", career_name="Clerk") == 200
    assert student().preview("Cost", "career", career_name="Clerk", complete=True) == 100


@cases(
    ("stats", "advances", "talents", "short"),
    [
        ("WS T Ag", 5, "Hardy 2", []),
        ("WS T Ag", 5, "Luck", ["one of its talents"]),
        ("WS T Ag I", 10, "Hardy", []),
        ("WS T Ag", 4, "Hardy", ["1 more in WS", "1 more in T", "1 more in Ag", "8 more skills at +5"]),
        ("WS T Ag I", 9, "Hardy", [*(f"1 more in {stat}" for stat in ("WS", "T", "Ag", "I")), "8 more skills at +10"]),
    ],
)
def test_what_a_career_lacks(stats, advances, talents, short):
    plan = CareerPlan(name="Guard", characteristics=stats.split(), skills=SKILLS, talents=["Hardy"])
    sheet = hero(talents=talents, skills=dict.fromkeys([*SKILLS[:-1], "Melee (Basic)", "Row"], advances))
    sheet.advances |= dict.fromkeys(stats.split(), advances)
    assert lacking(sheet, plan) == short
