"""New characters, by the published dice and tables."""

import pytest

from tests.rulesets.support import library_of, objections, rolled_up
from wfrpdesk.rulesets.fourth.ruleset import RULE_SET as FOURTH

pytestmark = pytest.mark.rule("4e.base.generation", "4e.career.creation")
cases = pytest.mark.parametrize
TENS = dict.fromkeys(["WS", "BS", "S", "T", "I", "Ag", "Dex", "Int", "WP", "Fel"], 10)
REAL = {"dice:Species": "real"}
CHOSEN = {"species": "Human", "career_way": "chosen", "career": "Soldier"}


@cases(
    ("face", "species", "profile", "points"),
    [
        (90, "Human", [4, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30], (3, 3)),
        (91, "Halfling", [3, 20, 40, 20, 30, 30, 30, 40, 30, 40, 40], (1, 4)),
        (98, "Dwarf", [3, 40, 30, 30, 40, 30, 20, 40, 30, 50, 20], (1, 3)),
        (99, "High Elf", [5, 40, 40, 30, 30, 50, 40, 40, 40, 40, 30], (1, 1)),
        (100, "Wood Elf", [5, 40, 40, 30, 30, 50, 40, 40, 40, 40, 30], (1, 1)),
    ],
)
def test_real_dice_kept_as_they_fell_earn_120_xp(face, species, profile, points):
    extra = 3 if face < 95 else 2
    sheet, _ = rolled_up(FOURTH, TENS | {"species": face, "career": 1}, **REAL, **{f"fate:{extra}": 1})
    assert (sheet.species, list(sheet.initial.values()), (sheet.fate, sheet.resilience)) == (species, profile, points)
    assert (sheet.experience, sheet.size == "Small", sheet.fortune) == (20 + 50 + 50, species == "Halfling", points[0])


@cases(("species", "face", "career"), [("Human", 1, "Apothecary"), ("Human", 2, "Engineer"), ("Dwarf", 4, "Engineer")])
def test_the_career_table(species, face, career):
    assert rolled_up(FOURTH, {"career": face}, species=species)[0].career == career


def test_each_species_column_of_the_career_table_covers_the_die_once():
    careers = library_of(FOURTH).on("careers").values()
    for species in library_of(FOURTH).names("species"):
        ranges = [each.species[species] for each in careers if species in each.species]
        assert sorted(face for low, high in ranges for face in range(low, high + 1)) == list(range(1, 101))


@cases(
    ("values", "rolls", "rerolls", "earned"),
    [
        ({}, {}, {}, 120),
        ({"species": "Dwarf"}, {}, {}, 100),
        ({"career_way": "three"}, {}, {}, 95),
        ({"career_way": "chosen"}, {}, {}, 70),
        ({"method": "swapped"}, {}, {}, 95),
        ({"method": "points"}, {}, {}, 70),
        ({}, {"WS": 20}, {}, 70),
        ({}, {}, {"Characteristics": 1}, 70),
        ({}, {}, {"Species": 1, "Career": 2}, 50),
    ],
)
def test_xp_for_taking_the_dice(values, rolls, rerolls, earned):
    assert rolled_up(FOURTH, rolls, rerolls=rerolls, **values)[0].experience == earned


def test_rolls_can_be_rearranged():
    kept, _ = rolled_up(FOURTH, **CHOSEN)
    swapped, _ = rolled_up(FOURTH, method="swapped", swaps="ws fel", **CHOSEN)
    assert (swapped.initial["WS"], swapped.initial["Fel"]) == (kept.initial["Fel"], kept.initial["WS"])


@cases(
    ("rolls", "objection"),
    [({"WS": 18, "BS": 4, "S": 8}, ""), ({"WS": 11}, "101 of the 100"), ({"WS": 17, "BS": 3}, "BS needs from 4 to 18")],
)
def test_a_hundred_points(rolls, objection):
    said = objections(rolled_up(FOURTH, rolls, method="points")[1])
    assert objection in said and bool(said) == bool(objection)


def test_a_soldier_by_the_book():
    rolls = {"money": 7} | {f"random_talent:{n}:0": face for n, face in ((1, 4), (2, 32), (3, 42))}
    picks = {"species_talent:1": "Savvy", "career_talent": "Marksman", "career_skill:7:which": "Play (Fife)"}
    sheet, creation = rolled_up(FOURTH, rolls, **CHOSEN, **picks)
    talents = ["Doomed", "Savvy", "Ambidextrous", "Linguistics", "Mimic", "Marksman"]
    assert ([each.name for each in sheet.talents], objections(creation)) == (talents, "")
    assert (sum(each.advances for each in sheet.skills), sheet.skill("Play (Fife)").advances) == (15 + 9 + 40, 5)
    assert (sum(sheet.advances[stat] for stat in ("WS", "T", "WP")), sheet.status) == (5, "Silver 1")
    kit = {"Clothing", "Hand Weapon", "Dagger", "Pouch", "Boiled Leather Breastplate", "Uniform"}
    assert ({item.kind for item in sheet.items}, sheet.money.value) == (kit, 7 * 12)


@cases(
    ("values", "objection"),
    [
        ({"free:Soldier 1:WS": 3}, "6 of the 5"),
        ({"career_skill:Soldier 1:0": 11}, "10 of the career's"),
        ({"career_skill:Soldier 1:0": 0}, "35 advances in career skills, of 40"),
        ({"species_skill:0": "Cool", "species_skill:1": "Cool"}, "Cool is chosen twice"),
        ({"species": "Dwarf", "career": "Wizard"}, "not a career for a Dwarf"),
    ],
)
def test_what_the_book_does_not_allow(values, objection):
    assert objection in objections(rolled_up(FOURTH, **CHOSEN | values)[1])


def test_a_random_talent_that_is_held_is_rolled_again():
    rolls = {"random_talent:1:0": 42, "random_talent:2:0": 43, "random_talent:2:1": 32, "random_talent:3:0": 4}
    names = [each.name for each in rolled_up(FOURTH, rolls, **CHOSEN)[0].talents]
    assert names[2:5] == ["Mimic", "Linguistics", "Ambidextrous"]


def test_a_random_character_breaks_no_rule_and_repeats_for_a_seed():
    made = [rolled_up(FOURTH, seed=str(seed)) for seed in range(100)]
    assert [objections(creation) for _, creation in made if objections(creation) or creation.missing] == []
    assert rolled_up(FOURTH, seed="7")[0] == made[7][0] and len({sheet.career for sheet, _ in made}) > 35
