"""The bestiaries, new characters and their advances. The figures are the published ones."""

import pytest

from wfrpdesk.core import typed
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import CREATURES, Library, LibraryEntry
from wfrpdesk.core.phrase import plain
from wfrpdesk.core.scene import clone
from wfrpdesk.core.throws import Throws
from wfrpdesk.rulesets import RULE_SETS
from wfrpdesk.rulesets.fourth.downtime import advancement

rule = pytest.mark.rule
FIRST, FOURTH = RULE_SETS["1e"], RULE_SETS["4e"]


def library_of(rules, **careers):
    entries = [
        LibraryEntry(section="careers", name=name, body={"name": name, **body}) for name, body in careers.items()
    ]
    return Library(rules.preparation.sections, entries)


def shown(rules, name):
    return rules.as_json(library_of(rules).find(CREATURES, name), rules.settings())


@pytest.mark.parametrize(("rules", "count"), [(FIRST, 29), (FOURTH, 16)])
def test_every_creature_is_armed_and_every_kit_is_of_known_things(rules, count):
    library = library_of(rules)
    known = {name for section in ("weapons", "armour", "gear") for name in library.names(section)}
    assert len(library.names(CREATURES)) == count
    for creature in library.on(CREATURES).values():
        for kit in ["", *creature.kits]:
            sheet = clone(creature)
            if kit:
                rules.preparation.outfitter.write(sheet, kit, library)
            assert {item.kind for item in sheet.items} <= known
            assert rules.as_json(sheet, rules.settings())["weapons"][0]["skill"] > 0
            assert not any(item.wielded and not item.natural for item in sheet.items) or any(
                item.hand for item in sheet.items
            )


@rule("1e.toughness.natural-armour")
@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("Goblin", 0),
        ("Troll", 0),
        ("Mummy", 1),
        ("Ogre", 1),
        ("Wyvern", 2),
        ("Giant", 3),
        ("Giant Spider", 2),
        ("Dragon", 5),
    ],
)
def test_a_creatures_hide_is_its_toughness_less_four_and_any_published_armour(name, points):
    assert shown(FIRST, name)["armour"]["left_leg"] == points


@rule("4e.damage.formula")
@pytest.mark.parametrize(
    ("name", "wounds", "skill", "damage", "points"),
    [
        ("Goblin", 11, 25, 4, 1),
        ("Gor", 14, 45, 4, 1),
        ("Stormvermin", 11, 45, 5, 4),
        ("Giant Rat", 5, 25, 1, 0),
        ("Skeleton", 12, 25, 4, 2),
        ("Troll", 30, 30, 5, 2),
    ],
)
def test_a_creature_keeps_its_printed_wounds_and_loses_sb_from_its_damage(name, wounds, skill, damage, points):
    creature = shown(FOURTH, name)
    weapon = creature["weapons"][0]
    assert (creature["profile"]["W"], weapon["skill"], weapon["damage"], creature["armour"]["head"]) == (
        wounds,
        skill,
        damage,
        points,
    )


def test_the_trolls_toughness_is_not_added_twice():
    assert shown(FOURTH, "Troll")["profile"]["T"] == 45


@pytest.mark.parametrize(
    ("rules", "name", "line", "words"),
    [
        (FIRST, "Dragon", "Natural AP", "5. 2 published, and 3 by the house rule (T 7 − 4)"),
        (FOURTH, "Gor", "Published", "Weapon +7, less SB 3, is 4; Horns +6, less SB 3, is 3"),
    ],
)
def test_the_house_rule_is_shown_beside_the_published_figure(rules, name, line, words):
    card = rules.preparation.card(library_of(rules).find(CREATURES, name), rules.settings())
    assert words in plain(dict(card.published)[line])


def rolled_up(rules, throws, careers={}, role="party", **values):  # noqa: B006
    sheet, form = rules.new_sheet("a", "A", role), Form(values, strict=True)
    rules.preparation.generate(sheet, form, throws, library_of(rules, **careers))
    return sheet, " ".join(reason for reason, _ in form.objections)


@rule("1e.base.generation")
@pytest.mark.parametrize(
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
    rolls = dict.fromkeys(["WS", "BS", "I", "Dex", "Ld", "Int", "Cl", "WP", "Fel"], 2) | dict.fromkeys(
        [*"MSTW", "Fate"], 1
    )
    sheet, _ = rolled_up(FIRST, throws := Throws("s", rolls, real=True), race=race)
    assert (list(sheet.starter.values()), sheet.fate, throws.missing) == (lowest, fate, [])


@rule("1e.base.generation")
def test_a_first_career_gives_its_scheme_skills_trappings_and_a_free_advance():
    scheme = dict.fromkeys(FIRST.new_sheet("a", "A", "npc").scheme, 0) | {"WS": 10, "W": 2}
    guard = {"scheme": scheme, "skills": ["Disarm"], "trappings": ["Halberd", "Mail shirt"]}
    sheet, _ = rolled_up(FIRST, Throws("s"), {"Guard": guard}, career="Guard", advance="W")
    assert (sheet.scheme, sheet.advances["W"], sheet.skills, sheet.careers[0].weapons) == (
        scheme,
        1,
        ["Disarm"],
        ["Halberd"],
    )
    assert [(item.name, item.hand or item.place) for item in sheet.items] == [
        ("Halberd", "both"),
        ("Mail shirt", "worn"),
    ]


def test_the_apps_dice_stay_in_range_and_repeat_for_a_seed():
    sheets = [rolled_up(FIRST, Throws(str(seed)))[0] for seed in range(200)]
    assert {each.starter["M"] for each in sheets} == {3, 4, 5} and all(
        22 <= each.starter["WS"] <= 40 for each in sheets
    )
    assert rolled_up(FIRST, Throws("7"))[0] == sheets[7] and len({each.name for each in sheets}) > 150


TENS = dict.fromkeys(["WS", "BS", "S", "T", "I", "Ag", "Dex", "Int", "WP", "Fel"], 10)


@rule("4e.base.generation")
@pytest.mark.parametrize(
    ("face", "species", "profile", "points"),
    [
        (90, "Human", [4, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30], (3, 3)),
        (91, "Halfling", [3, 20, 40, 20, 30, 30, 30, 40, 30, 40, 40], (1, 4)),
        (98, "Dwarf", [3, 40, 30, 30, 40, 30, 20, 40, 30, 50, 20], (1, 3)),
        (99, "High Elf", [5, 40, 40, 30, 30, 50, 40, 40, 40, 40, 30], (1, 1)),
        (100, "Wood Elf", [5, 40, 40, 30, 30, 50, 40, 40, 40, 40, 30], (1, 1)),
    ],
)
def test_a_rolled_species_with_its_rolls_kept(face, species, profile, points):
    sheet, _ = rolled_up(FOURTH, Throws("s", TENS | {"species": face}, real=True), species="", fate=1)
    assert (sheet.species, list(sheet.initial.values()), (sheet.fate, sheet.resilience)) == (species, profile, points)
    assert (sheet.experience, sheet.size == "Small", sheet.fortune) == (70, species == "Halfling", points[0])


@rule("4e.base.generation")
def test_rearranged_rolls_earn_half_and_overruled_ones_nothing():
    kept, _ = rolled_up(FOURTH, Throws("s"))
    swapped, _ = rolled_up(FOURTH, Throws("s"), method="swapped", swaps="ws fel")
    assert (swapped.initial["WS"], swapped.initial["Fel"]) == (kept.initial["Fel"], kept.initial["WS"])
    assert (kept.experience, swapped.experience, rolled_up(FOURTH, Throws("s", {"WS": 20}))[0].experience) == (
        50,
        25,
        0,
    )


@rule("4e.base.generation")
@pytest.mark.parametrize(
    ("rolls", "objection"),
    [({"WS": 18, "BS": 4, "S": 8}, ""), ({"WS": 11}, "101 of the 100"), ({"WS": 17, "BS": 3}, "BS needs from 4 to 18")],
)
def test_a_hundred_points(rolls, objection):
    sheet, objections = rolled_up(FOURTH, Throws("s", rolls), method="points")
    assert objection in objections and bool(objections) == bool(objection) and sheet.experience == 0


@rule("4e.base.generation")
def test_a_career_brings_five_free_advances_and_forty_in_skills():
    skills = ["Dodge", "Cool", "Climb", "Gossip", "Haggle", "Row", "Swim", "Track"]
    guard = {
        "Guard": {
            "characteristics": ["WS", "T", "Ag"],
            "skills": skills,
            "talents": ["Hardy", "Luck"],
            "status": "Silver 1",
        }
    }
    sheet, objections = rolled_up(FOURTH, Throws("s"), guard, career="Guard", skills5="Dodge", skills3="Charm")
    assert (sheet.advances["WS"] + sheet.advances["T"] + sheet.advances["Ag"], objections, sheet.status) == (
        5,
        "",
        "Silver 1",
    )
    assert (sum(each.advances for each in sheet.skills), sheet.skill("Dodge").advances, len(sheet.talents)) == (
        48,
        10,
        1,
    )
    assert "10 of the career's" in rolled_up(FOURTH, Throws("s"), guard, career="Guard", career_skills="Dodge +11")[1]
    assert "6 of the 5" in rolled_up(FOURTH, Throws("s"), guard, career="Guard", **{"free:WS": 3})[1]


@rule("4e.base.advances")
@pytest.mark.parametrize(
    ("held", "number", "stat", "skill"),
    [(0, 1, 25, 10), (4, 1, 25, 10), (5, 1, 30, 15), (3, 4, 110, 50), (69, 2, 970, 820), (200, 1, 520, 440)],
)
def test_the_price_of_advances(held, number, stat, skill):
    assert [
        advancement.price(each, held, number).value for each in (advancement.CHARACTERISTIC, advancement.SKILL)
    ] == [stat, skill]


@pytest.mark.parametrize(
    ("text", "number", "name"),
    [("6 goblins", 6, "goblins"), ("6x orc", 6, "orc"), ("orc × 3", 3, "orc"), ("Orc 2", 1, "Orc 2"), ("12", 12, "")],
)
def test_a_search_may_say_how_many(text, number, name):
    assert typed.how_many(text, 50) == (number, name)


@pytest.mark.parametrize(
    ("query", "name"),
    [("wolves", "Wolf"), ("mummies", "Mummy"), ("CHAOS BEASTMEN", "Chaos Beastman"), ("elves", "Elf")],
)
def test_a_plural_finds_its_creature(query, name):
    assert typed.closeness(query, name) == 0
