"""The profile, tests, encumbrance and the armour that is worn."""

import pytest

from tests.rulesets.fourth.support import PROFILE, Game, alone, foe, hero, points
from wfrpdesk.core.errors import Refusal
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.definitions import QUALITIES, TALENTS, TRAITS
from wfrpdesk.rulesets.fourth.content.catalogue import CHART
from wfrpdesk.rulesets.fourth.model.abilities import effect_of, read_ability
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.fourth.stats.armour import layering_warnings
from wfrpdesk.rulesets.fourth.stats.profile import in_play, target_for
from wfrpdesk.rulesets.fourth.stats.skill_tests import plain_test

rule = pytest.mark.rule
cases = pytest.mark.parametrize


@rule("4e.base.profile")
def test_a_skill_is_initial_plus_both_kinds_of_advance():
    sheet = hero(Ag=33, advances=dict.fromkeys(PROFILE, 0) | {"Ag": 8}, skills={"Dodge": 12})
    assert (sheet.current("Ag"), sheet.bonus("Ag")) == (41, 4)
    assert (sheet.skill_level("Dodge"), sheet.skill_level("Athletics")) == (53, 41)


@rule("4e.base.profile", "4e.base.talents")
@cases(
    ("fields", "wounds"),
    [
        ({"size": "Tiny"}, 1),
        ({"size": "Little"}, 4),
        ({"size": "Small"}, 10),
        ({}, 13),
        ({"size": "Large"}, 26),
        ({"size": "Enormous"}, 52),
        ({"size": "Monstrous"}, 104),
        ({"talents": "Hardy 2"}, 21),
        ({"talents": "Hardy", "size": "Large"}, 34),
        ({"traits": "Construct"}, 14),
        ({"traits": "Swarm"}, 65),
        ({"talents": "Hardy", "typed_wounds": 7}, 7),
    ],
)
def test_wounds(fields, wounds):
    assert hero(S=35, T=49, WP=20, **{"typed_wounds": None} | fields).full_wounds == wounds


@rule("4e.base.talents")
@cases(
    ("name", "adds"),
    {
        "Warrior Born": {"WS": 5},
        "Marksman": {"BS": 5},
        "Very Strong": {"S": 5},
        "Very Resilient": {"T": 5},
        "Sharp": {"I": 5},
        "Lightning Reflexes": {"Ag": 5},
        "Nimble Fingered": {"Dex": 5},
        "Savvy": {"Int": 5},
        "Coolheaded": {"WP": 5},
        "Suave": {"Fel": 5},
        "Fleet Footed": {"M": 1},
        "Big": {"S": 10, "T": 10, "Ag": -5},
        "Brute": {"S": 10, "T": 10, "Ag": -10, "M": -1},
        "Elite": {"WS": 20, "BS": 20, "WP": 20},
        "Tough": {"T": 10, "WP": 10},
        "Leader": {"Fel": 10, "WP": 10},
        "Fast": {"M": 1, "Ag": 10},
        "Clever": {"Int": 20, "I": 10},
        "Cunning": {"Fel": 10, "Int": 10, "I": 10},
        "Swarm": {"WS": 10},
    }.items(),
)
def test_what_adds_to_the_profile_unless_it_is_counted_already(name, adds):
    sheet = hero(**{"talents" if name in DEFINITIONS.by_name(TALENTS) else "traits": name})
    assert {stat: sheet.current(stat) - PROFILE[stat] for stat in PROFILE} == dict.fromkeys(PROFILE, 0) | adds
    (*sheet.talents, *sheet.traits)[0].counted = True
    assert {stat: sheet.current(stat) for stat in PROFILE} == PROFILE


@rule("4e.base.talents")
@cases(
    ("text", "read"),
    [
        ("weapon+7", ("Weapon", 7, "", 1)),
        ("Weapon (Axe) +7", ("Weapon", 7, "Axe", 1)),
        ("Ranged +8 (50)", ("Ranged", 8, "50", 1)),
        ("Armor 2 (6)", ("Armour", 2, "", 1)),
        ("Ward (8+)", ("Ward", 8, "", 1)),
        ("4 Tentacles +6", ("Tentacles", 6, "", 4)),
    ],
)
def test_traits_are_read_as_they_are_printed(text, read):
    trait = read_ability(text, DEFINITIONS.by_name(TRAITS))
    assert (trait.name, trait.rank, trait.detail, trait.count) == read
    assert read_ability(str(trait), DEFINITIONS.by_name(TRAITS)) == trait


@rule("4e.base.talents")
def test_an_unknown_talent_is_kept_for_the_gm_and_a_rating_is_needed():
    assert [each.name for each in hero(talents="Yodeller").talents] == ["Yodeller"]
    assert effect_of(TALENTS, "Yodeller") == "left to the GM"
    assert all("left to the GM" in effect_of(QUALITIES, name) for name in ("Fine", "Ugly"))
    with pytest.raises(Refusal, match="rating"):
        hero(traits="Weapon")


@rule("4e.base.tests", "4e.oppose.levels")
@cases(
    ("skill", "face", "passed", "levels"),
    [
        (51, 32, True, 2),
        (51, 51, True, 0),
        (51, 52, False, 0),
        (45, 68, False, -2),
        (2, 5, True, 1),
        (2, 6, False, 0),
        (60, 5, True, 6),
        (120, 95, True, 3),
        (120, 96, False, -1),
        (40, 100, False, -6),
    ],
)
def test_success_levels(skill, face, passed, levels):
    assert plain_test(alone(hero(WP=skill)), "Cool").read(face)[:2] == (passed, levels)


@rule("4e.critical.range")
def test_only_the_ends_of_the_dice_are_criticals_and_fumbles():
    test = plain_test(alone(hero()), "Cool")
    assert [face for face in range(1, 101) if test.read(face).critical] == [1, 2, 3]
    assert [face for face in range(1, 101) if test.read(face).fumble] == [98, 99, 100]


@rule("4e.critical.range")
@cases(("face", "mark"), [(2, "critical"), (99, "fumble")])
def test_outside_combat_they_are_marked_for_the_gm(face, mark):
    assert Game(hero(), phase="between").do("test", f"test:a={face}").said(f"{mark} for the GM")


@rule("4e.base.tests")
@cases("step", [60, 40, 20, 0, -10, -20, -30])
def test_the_difficulty_ladder(step):
    script = Game(hero(skills={"Climb": 5}), phase="between").do(
        "test", "test:a=50", test="Climb", difficulty=str(step)
    )
    assert script.needed("test:a") == 45 + step


@rule("4e.base.tests")
def test_any_test_can_be_opposed_and_an_advanced_skill_needs_an_advance():
    game = Game(hero(), foe(skills={"Track": 5}))
    script = game.do("test", "test:a=61 resist=75", test="Stealth", rival="b", **{"with": "Perception"})
    assert script.said("A won")
    assert game.advantage() == [0, 0]
    assert "advanced" in game.objection("test", test="Track")
    assert not game.objection("test", "b", test="Track")


@rule("4e.base.tests")
def test_a_talents_sl_count_only_on_a_pass():
    game = Game(hero(), foe())
    assert game.do("test", "test:a=35", talent=2).said("passed, +3 SL")
    assert game.do("test", "test:a=55", talent=2).said("failed, −1 SL")


@rule("4e.base.encumbrance")
@cases(
    ("move", "enc", "left", "agility"),
    [(5, 8, 5, 40), (5, 9, 4, 30), (3, 16, 3, 30), (5, 17, 3, 20), (3, 24, 2, 20), (2, 9, 2, 30), (5, 25, 0, 20)],
)
def test_the_three_tiers(move, enc, left, agility):
    fighter = alone(hero(f"Rope × {enc}", M=move))
    assert (in_play(fighter, "M").value, target_for(fighter, "Dodge").value) == (left, agility)


@rule("4e.base.encumbrance", "4e.base.talents")
@cases(
    ("fields", "allowance"),
    [({}, 8), ({"species": "Ogre"}, 16), ({"talents": "Strong Back 2"}, 10), ({"talents": "Sturdy 2"}, 12)],
)
def test_the_allowance(fields, allowance):
    assert alone(hero(**fields)).load.allowance.value == allowance


@rule("4e.base.encumbrance", "4e.base.qualities")
@cases(
    ("thing", "enc"),
    [("Mail Coat", 2), ("Leather Skullcap", 0), ("Halberd", 3), ("Halberd: Bulky", 4), ("Halberd: Lightweight", 2)],
)
def test_what_is_worn_counts_one_less_and_what_is_wielded_does_not(thing, enc):
    assert alone(hero(thing)).load.carried.value == enc


@rule("4e.base.encumbrance")
@cases(("ropes", "coins", "enc"), [(4, 199, 1), (6, 0, 3), (1, 400, 3)])
def test_packs_and_coins(ropes, coins, enc):
    sheet = hero("Backpack", f"Rope × {ropes}", money={"pennies": coins})
    gear.pack(sheet, sheet.items[1], sheet.items[0])
    assert alone(sheet).load.carried.value == enc


@rule("4e.base.armour")
def test_the_chart():
    ends = {"head": (1, 9), "left_arm": (10, 24), "right_arm": (25, 44), "body": (45, 79), "left_leg": (80, 89)}
    for location, numbers in (ends | {"right_leg": (90, 100)}).items():
        assert {CHART.at(number) for number in numbers} == {location}


@rule("4e.base.armour", "4e.base.qualities")
@cases(
    ("worn", "expected", "idle"),
    [
        (["Leather Jack", "Mail Shirt", "Plate Breastplate"], [0, 1, 1, 5, 0, 0], False),
        (["Mail Coif", "Helm", "Mail Chausses", "Bracers"], [4, 2, 2, 0, 2, 2], False),
        (["Mail Coat", "Mail Shirt"], [0, 2, 2, 2, 0, 0], True),
        (["Boiled Breastplate", "Plate Breastplate"], [0, 0, 0, 2, 0, 0], True),
        (["Boiled Breastplate: Flexible", "Plate Breastplate"], [0, 0, 0, 4, 0, 0], False),
    ],
)
def test_layers(worn, expected, idle):
    assert points(alone(hero(*worn))) == expected
    assert bool(layering_warnings(hero(*worn))) == idle


@rule("4e.base.armour", "4e.base.qualities")
@cases(
    ("worn", "stealth", "perception"),
    [
        (["Leather Jack"], 40, 40),
        (["Mail Coat", "Mail Coif"], 30, 30),
        (["Mail Coat", "Helm"], 20, 20),
        (["Plate Leggings"], 20, 40),
        (["Helm: Practical"], 40, 30),
        (["Plate Leggings: Practical"], 30, 40),
        (["Plate Leggings: Practical", "Plate Breastplate"], 30, 40),
        (["Open Helm: Unreliable"], 20, 20),
    ],
)
def test_armour_penalties(worn, stealth, perception):
    fighter = alone(hero(*worn))
    assert [target_for(fighter, each).value for each in ("Stealth (Rural)", "Perception")] == [stealth, perception]


@rule("4e.shield.coverage")
@cases(
    ("shield", "left_handed", "expected"),
    [
        ("Buckler", False, [0, 0, 1, 0, 0, 0]),
        ("Shield", False, [0, 0, 2, 2, 0, 0]),
        ("Large Shield", False, [3, 0, 3, 3, 0, 0]),
        ("Shield", True, [0, 2, 0, 2, 0, 0]),
    ],
)
def test_what_a_shield_covers_while_it_is_in_hand(shield, left_handed, expected):
    sheet = hero(shield, left_handed=left_handed)
    assert points(alone(sheet)) == expected
    gear.stow(sheet.items[0])
    assert points(alone(sheet)) == [0] * 6
