"""The bestiaries. The figures are the published ones."""

import pytest

from tests.rulesets.support import library_of
from wfrpdesk.core import typed
from wfrpdesk.core.library import CREATURES
from wfrpdesk.core.phrase import plain
from wfrpdesk.core.scene import clone
from wfrpdesk.rulesets import RULE_SETS

rule = pytest.mark.rule
FIRST, FOURTH = RULE_SETS["1e"], RULE_SETS["4e"]


def shown(rules, name):
    return rules.as_json(library_of(rules).find(CREATURES, name), rules.settings())


@pytest.mark.parametrize(("rules", "count"), [(FIRST, 29 + 64), (FOURTH, 16 + 40)])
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
            shown = rules.as_json(sheet, rules.settings())
            assert not shown["profile"]["WS"] or shown["weapons"][0]["skill"] > 0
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
