"""Spending XP on talents and careers."""

import pytest

from tests.rulesets.fourth.support import Game, hero
from wfrpdesk.core.errors import Refusal
from wfrpdesk.rulesets.fourth.content.careers import CareerPlan, lacking
from wfrpdesk.rulesets.fourth.model.abilities import effect_of
from wfrpdesk.rulesets.fourth.views.sheet_summary import warnings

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


@cases(
    ("held", "wanted", "cost"),
    [
        ("", "Warrior Born", 100),
        ("Warrior Born", "Warrior Born", None),
        ("Ambidextrous", "Ambidextrous", 200),
        ("Ambidextrous 2", "Ambidextrous", None),
        ("Hardy 3", "Hardy", 400),
        ("Hardy 4", "Hardy", None),
        ("Hatred (Orcs) 2, Hatred (Rats) 2", "Hatred (Elves)", None),
    ],
)
def test_a_talent_is_sold_only_up_to_its_maximum_rank(held, wanted, cost):
    game, fields = student(talents=held), {"what": "talent", "talent": "", "new_talent": wanted}
    if cost:
        game.do("advance", **fields)
    else:
        with pytest.raises(Refusal, match="no more than"):
            game.do("advance", **fields)
    assert game.sheets["a"].experience == 1000 - (cost or 0)


def test_a_rank_typed_above_the_maximum_is_pointed_out():
    assert warnings(hero(talents="Warrior Born 2, Hardy 4")) == ["Warrior Born is above its maximum rank of 1."]


@pytest.mark.rule("4e.base.talents")
@cases(("name", "among"), [("Magic Resistance", "talents"), ("Hardy", "traits"), ("Robust", "traits")])
def test_what_is_applied_is_not_marked_as_left_to_the_gm(name, among):
    assert not effect_of(among, name).startswith("left to the GM")
