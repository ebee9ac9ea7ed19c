"""Spending XP on characteristics, skills, talents, magic and careers."""

import pytest

from tests.rulesets.fourth.support import hero
from tests.rulesets.support import library_of
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.scene import clone
from wfrpdesk.rulesets.common.library import advances
from wfrpdesk.rulesets.common.library.advance_search import AdvanceSearch
from wfrpdesk.rulesets.fourth.content.careers import present_level
from wfrpdesk.rulesets.fourth.downtime import advancement
from wfrpdesk.rulesets.fourth.model.abilities import effect_of
from wfrpdesk.rulesets.fourth.model.character import Spell
from wfrpdesk.rulesets.fourth.ruleset import RULE_SET
from wfrpdesk.rulesets.fourth.views.sheet_summary import warnings

pytestmark = pytest.mark.rule("4e.base.advances", "4e.career.advances")
cases = pytest.mark.parametrize
LIBRARY = library_of(RULE_SET)
RECRUIT = ["Athletics", "Climb", "Cool", "Dodge", "Endurance", "Language (Battle)", "Melee (Basic)", "Play (Fife)"]


def student(career="Soldier", level=1, **fields):
    return hero(role="party", experience=5000, career=career, career_level=level, **fields)


def veteran(level=1, advances=5, talents="Diceman", **fields):
    sheet = student(level=level, talents=talents, skills=dict.fromkeys(RECRUIT, advances), **fields)
    sheet.advances |= dict.fromkeys(["WS", "T", "WP", "BS"][: 2 + level], advances)
    return sheet


def buy(sheet, key, number=1, price=None):
    had = sheet.experience
    advances.buy(sheet, LIBRARY, advancement, key, number, price)
    return had - sheet.experience


@cases(
    ("held", "number", "stat", "skill"),
    [(0, 1, 25, 10), (4, 1, 25, 10), (5, 1, 30, 15), (3, 4, 110, 50), (69, 2, 970, 820), (200, 1, 520, 440)],
)
def test_the_price_of_advances(held, number, stat, skill):
    sheet = student(skills={"Dodge": held})
    sheet.advances["WS"] = held
    assert [buy(sheet, "characteristic:WS", number), buy(sheet, "skill:Dodge", number)] == [stat, skill]


@cases(
    ("level", "key", "cost"),
    [
        (1, "characteristic:BS", 50),
        (2, "characteristic:BS", 25),
        (2, "characteristic:WS", 25),
        (1, "skill:Gamble", 20),
        (2, "skill:Gamble", 10),
        (2, "skill:Melee (Polearm)", 10),
        (1, "skill:Play (Drum)", 10),
        (1, "skill:Play (Lute)", 20),
    ],
)
def test_this_level_and_those_below_are_in_career_and_the_rest_cost_double(level, key, cost):
    assert buy(student(level=level), key) == cost


@cases(("level", "talent"), [(1, "Drilled"), (2, "Diceman")])
def test_only_this_levels_talents_can_be_bought_unless_the_gm_names_a_price(level, talent):
    with pytest.raises(Refusal, match="not a talent of"):
        buy(student(level=level), f"talent:{talent}")
    assert buy(student(level=level), f"talent:{talent}", price=150) == 150


@cases(("career", "cost"), [("Soldier", 10), ("Apothecary", 5)])
def test_craftsman_brings_its_trade_into_the_career_or_takes_five_off(career, cost):
    assert buy(student(career, talents="Craftsman (Apothecary)"), "skill:Trade (Apothecary)") == cost


@cases(
    ("level", "held", "talents", "short"),
    [
        (1, 5, "Diceman 2", []),
        (1, 5, "Luck", ["one of its talents"]),
        (2, 10, "Drilled", []),
        (2, 10, "Diceman", ["one of its talents"]),
        (1, 4, "Diceman", ["1 more in WS", "1 more in T", "1 more in WP", "8 more skills at +5"]),
    ],
)
def test_what_a_level_lacks(level, held, talents, short):
    sheet = veteran(level, held, talents)
    assert present_level(sheet, LIBRARY).lacking(sheet) == short


@cases(
    ("sheet", "career", "cost"),
    [
        (veteran(), "Soldier 2", 100),
        (veteran(), "Guard 1", 100),
        (veteran(), "Lawyer 1", 200),
        (veteran(2, 10, "Drilled"), "Guard 2", 100),
        (veteran(2, 10, "Drilled"), "Soldier 1", 100),
        (student(), "Guard 1", 200),
        (student(), "Lawyer 1", 300),
        (student(), "Soldier 2", None),
        (veteran(), "Soldier 3", None),
        (veteran(2, 10, "Drilled"), "Lawyer 2", None),
        (veteran(species="Dwarf"), "Wizard 1", None),
    ],
)
def test_changing_level_career_and_class(sheet, career, cost):
    sheet = clone(sheet)
    if cost:
        assert (buy(sheet, f"career:{career}"), sheet.career_text) == (cost, career)
    else:
        with pytest.raises(Refusal):
            buy(sheet, f"career:{career}")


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
    sheet = student("", 0, talents=held)
    if cost:
        assert buy(sheet, f"talent:{wanted}") == cost
    else:
        with pytest.raises(Refusal, match="no more than"):
            buy(sheet, f"talent:{wanted}", price=0)


@cases(
    ("kind", "known", "cost"),
    [("petty", 3, 0), ("petty", 4, 50), ("petty", 5, 100), ("arcane", 4, 100), ("arcane", 5, 200), ("miracle", 3, 300)],
)
def test_the_price_of_magic_with_bonuses_of_four(kind, known, cost):
    spells = [Spell(name=f"Old {n}", kind=kind, prayer=kind == "miracle") for n in range(known)]
    assert buy(student(spells=spells), f"spell:New ({kind})") == cost


def test_everything_bought_can_be_taken_back_for_what_was_paid():
    sheet = veteran(talents="Diceman, Petty Magic")
    before, keys = clone(sheet), ["characteristic:WS", "skill:Swim", "talent:Marksman", "spell:Dart (petty)"]
    for key in [*keys, "career:Soldier 2"]:
        buy(sheet, key)
    buy(sheet, "characteristic:WS", 6, price=7)
    for key in [*keys, "career:Soldier 2"]:
        advances.take_back(sheet, advancement, key, 7 if key == keys[0] else 1)
    assert sheet == before
    with pytest.raises(Refusal, match="none of WS to take back"):
        advances.take_back(sheet, advancement, keys[0])


@cases(
    ("text", "order"),
    [
        ("ws 5, dodge x3, diceman", [("WS", 5), ("Dodge", 3), ("Diceman", 1)]),
        ("2 toughness, cool +4", [("T", 2), ("Cool", 4)]),
        ("dodge -1, athl−2", [("Dodge", -1), ("Athletics", -2)]),
        ("soldier 2", [("Soldier 2", 1)]),
        ("lore (Ships) 2", [("Lore (Ships)", 2)]),
    ],
)
def test_several_advances_in_one_line(text, order):
    found = AdvanceSearch(veteran(), LIBRARY, advancement).order(text)
    assert [(advance.name, number) for advance, number in found] == order


@cases(
    ("text", "why"),
    [
        ("c", "could be Climb and Cool"),
        ("xyzzy", "no advance called"),
        ("ws 100", "99 at most"),
        ("ws 99", "XP or more"),
    ],
)
def test_a_line_that_cannot_be_bought(text, why):
    sheet = student()
    with pytest.raises(Refusal, match=why):
        AdvanceSearch(sheet, LIBRARY, advancement).carry_out(text, clone(sheet))


def test_a_rank_typed_above_the_maximum_is_pointed_out():
    assert warnings(hero(talents="Warrior Born 2, Hardy 4")) == ["Warrior Born is above its maximum rank of 1."]


@pytest.mark.rule("4e.base.talents")
@cases(("name", "among"), [("Magic Resistance", "talents"), ("Hardy", "traits"), ("Robust", "traits")])
def test_what_is_applied_is_not_marked_as_left_to_the_gm(name, among):
    assert not effect_of(among, name).startswith("left to the GM")
