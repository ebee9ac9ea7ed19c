"""New characters, by the published dice and charts."""

import pytest

from tests.rulesets.support import library_of, objections, rolled_up
from wfrpdesk.rulesets.first.ruleset import RULE_SET as FIRST

pytestmark = pytest.mark.rule("1e.base.generation", "1e.career.creation")
cases = pytest.mark.parametrize
PERCENTAGES = ["WS", "BS", "I", "Dex", "Ld", "Int", "Cl", "WP", "Fel"]
LOWEST = dict.fromkeys(PERCENTAGES, 2) | dict.fromkeys([*"MSTW", "Fate"], 1)
ABLE = dict.fromkeys(PERCENTAGES, 15)
# Young, so with no modifier, and with the fewest starting skills.
PLAIN = {"age:6d6:0": 18, "skills": 1}


def in_career(name, rolls=None, of_class="Warrior", **values):
    values = {"maturity": "Young", "class": of_class, "career": name, "skill:0": "Sing"} | values
    return rolled_up(FIRST, ABLE | PLAIN | (rolls or {}), **values)[0]


@cases(
    ("race", "lowest", "fate"),
    [
        ("Human", [3, 22, 22, 2, 2, 5, 22, 1, 22, 22, 22, 22, 22, 22], 2),
        ("Wood Elf", [3, 32, 22, 2, 2, 4, 52, 1, 32, 32, 42, 42, 32, 32], 1),
        ("Dwarf", [3, 32, 12, 2, 3, 6, 12, 1, 12, 42, 22, 42, 42, 12], 1),
        ("Halfling", [3, 12, 22, 1, 1, 6, 42, 1, 32, 12, 22, 12, 32, 32], 1),
        ("Gnome", [3, 32, 12, 2, 1, 5, 22, 1, 22, 32, 22, 22, 32, 22], 1),
    ],
)
def test_the_lowest_rolls_of_each_race(race, lowest, fate):
    values = {"race": race, "career": ":none", "maturity": "Young"}
    sheet, _ = rolled_up(FIRST, LOWEST | PLAIN, **values | ({"skill:0": "Sing"} if race in ("Human", "Gnome") else {}))
    assert (list(sheet.starter.values()), sheet.fate) == (lowest, fate)


@cases(
    ("race", "rolls", "wanted", "lacks"),
    [
        ("Human", {"WS": 9}, "Warrior", "WS 30"),
        ("Human", {"WS": 10}, "Warrior", ""),
        ("Human", {"BS": 9}, "Ranger", "BS 30"),
        ("Human", {"Int": 9, "WP": 9}, "Academic", "Int 30 and WP 30"),
        ("Wood Elf", {"I": 14}, "Rogue", "I 65"),
        ("Wood Elf", {"I": 15}, "Rogue", ""),
    ],
)
def test_a_class_has_its_minimums(race, rolls, wanted, lacks):
    _, creation = rolled_up(FIRST, ABLE | rolls, race=race, **{"class": wanted})
    assert objections(creation) == (lacks and f"The {wanted} class needs {lacks}.")


@cases(
    ("race", "of_class", "faces", "career"),
    [
        ("Human", "Warrior", [10], "Bodyguard"),
        ("Human", "Warrior", [11], "Labourer"),
        ("Human", "Warrior", [100], "Watchman"),
        ("Dwarf", "Warrior", [76], "Troll Slayer"),
        ("Halfling", "Rogue", [81], "Thief"),
        ("Human", "Ranger", [16, 1], "Boatman"),
    ],
)
def test_the_career_charts(race, of_class, faces, career):
    rolls = {f"career:{again}": face for again, face in enumerate(faces)}
    assert rolled_up(FIRST, ABLE | rolls, race=race, **{"class": of_class})[0].careers[0].name == career


@cases(("dice", "age", "skills"), [([18], 18, 2), ([25], 25, 3), ([35], 35, 4), ([10, 12], 22, 3)])
def test_age_changes_the_number_of_starting_skills(dice, age, skills):
    rolls = {f"age:6d6:{again}": total for again, total in enumerate(dice)} | {"skills": 2}
    sheet, _ = rolled_up(FIRST, rolls, maturity="Young", career=":none")
    assert (len(sheet.skills), f"aged {age}" in sheet.notes) == (skills, True)


def test_a_races_own_skills_come_first():
    assert rolled_up(FIRST, {"skills": 1}, race="Dwarf", career=":none")[0].skills == ["Mining"]


@cases(("face", "got"), [(50, True), (51, False)])
def test_a_skill_and_a_trapping_by_chance(face, got):
    rolls = {"S": 2, "chance:Bodyguard:skill:4": face, "chance:Bodyguard:trapping:15": face}
    sheet = in_career("Bodyguard", rolls)
    shield = any(item.name == "Shield" for item in sheet.items)
    assert ("Very Strong" in sheet.skills, sheet.starter["S"], shield) == (got, 3 + got, got)


@pytest.mark.rule("1e.specialist.familiarity")
def test_this_or_that_is_asked_and_what_is_taken_is_familiar():
    choices = {"Marine:trapping:8": "Mace", "Marine:trapping:13": "Light crossbow with 12 Bolts"}
    sheet = in_career("Marine", {"Marine:trapping:12:0": 11}, **choices)
    assert sheet.careers[0].weapons == ["Mace", "Knife", "Light crossbow"]
    assert (sheet.money.crowns, next(item.quantity for item in sheet.items if item.kind == "Bolt")) == (11, 12)


def test_a_first_career_gives_its_scheme_and_a_free_advance():
    sheet = in_career("Bodyguard", advance="W")
    scheme = {stat: amount for stat, amount in sheet.scheme.items() if amount}
    assert (scheme, sheet.advances["W"], sheet.experience) == ({"WS": 20, "S": 1, "W": 2, "I": 10, "A": 1}, 1, 0)


@cases(("race", "points"), [("Human", 8), ("Halfling", 4)])
def test_an_apprentice_has_two_dice_of_magic_points_and_a_halfling_half(race, points):
    rolls = ABLE | {"magic:Wizard's Apprentice": points}
    sheet, creation = rolled_up(FIRST, rolls, race=race, career="Wizard's Apprentice", **{"class": "Academic"})
    (dice,) = (each.dice for step in creation.steps for each in step.throws if each.label == "Magic Points")
    assert (max(dice.totals), sheet.most_magic_points) == (points, points)


@pytest.mark.rule("1e.specialist.replacements")
def test_careers_teach_only_the_specialist_skills_of_the_house_rules():
    plans = library_of(FIRST).on("careers")
    taught = {skill for plan in plans.values() for skill in plan.skills_to_learn if "Specialist" in skill}
    assert taught == {f"Specialist Weapon ({each})" for each in ("Artillery", "Bomb", "Firearms", "Flail Weapons")}
    assert {"Under Draw Bow", "Over Draw Bow"} <= set(plans["targeteer"].skills)
    assert "Two Weapon Fighting" in plans["duellist"].skills


def test_a_random_character_breaks_no_rule_and_repeats_for_a_seed():
    made = [rolled_up(FIRST, seed=str(seed)) for seed in range(60)]
    assert not any(objections(creation) or creation.missing for _, creation in made)
    assert rolled_up(FIRST, seed="7")[0] == made[7][0] and len({sheet.careers[0].name for sheet, _ in made}) > 20
