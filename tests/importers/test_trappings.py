"""Matching trappings to the catalogue, and putting them on."""

import pytest

from tests.importers.support import answer, block, hands, kinds, one, shown, warned


def carrying(campaign, trappings):
    return one(campaign, block(campaign, f"Trappings: {trappings}"))


@pytest.mark.parametrize(
    ("text", "in_first", "in_fourth"),
    [
        ("DAGGER", "dagger", "dagger"),
        ("a dagger", "dagger", "dagger"),
        ("Dagger (I +10, D -2, P -20)", "dagger", "dagger"),
        ("Dagger +5", "dagger", "dagger"),
        ("Hand Weapon (Sword)", "sword", "hand weapon"),
        ("Longsword", "sword", "hand weapon"),
        ("Sword with a ruby hilt", "sword", "hand weapon"),
        ("Two- handed sword", "two-handed sword", "zweihander"),
        ("Two–handed Axe", "two-handed axe", "great axe"),
        ("2H sword", "two-handed sword", "zweihander"),
        ("Longbow", "long bow", "longbow"),
        ("Quarter-staff", "quarter staff", "quarterstaff"),
        ("chainmail shirt", "mail shirt", "mail shirt"),
        ("Mail Shirt (2 AP)", "mail shirt", "mail shirt"),
        ("Leather Jacket", "leather jacket", "leather jack"),
        ("Helmet", "pot helmet", "helm"),
    ],
)
def test_spellings_and_aliases(either, text, in_first, in_fourth):
    draft = carrying(either, text)
    assert kinds(draft.sheet) == [in_first if either.rules.key == "1e" else in_fourth]
    assert (draft.sheet.items[0].quantity, draft.warnings) == (1, [])


@pytest.mark.parametrize(
    "text",
    [
        "Longbow, 12 arrows",
        "Longbow, Arrows (12)",
        "Longbow, Arrow x12",
        "Longbow with 12 Arrows",
        "Longbow (12 arrows)",
        "Longbow and twelve arrows",
    ],
)
def test_quantities(either, text):
    _, arrows = carrying(either, text).sheet.items
    assert (arrows.kind, arrows.quantity) == ("Arrow", 12)


def test_a_weapon_is_not_lost_to_what_comes_with_it(either):
    draft = carrying(either, "Pistol (range 8, damage 4) and ammunition")
    assert kinds(draft.sheet) == ["pistol", "ammunition"] and warned(draft, "ammunition")


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("Pistol, Shield, Dagger, Rapier", {"Dagger": "main", "Shield": "off"}),
        ("Halberd, Shield, Dagger", {"Halberd": "both"}),
        ("Shield, Pistol, Sling", {"Pistol": "main", "Shield": "off"}),
        ("Heavy crossbow, Shield", {"heavy crossbow": "both"}),
        ("Shield, Lantern", {"Shield": "off"}),
    ],
)
def test_what_is_put_in_hand(either, text, held):
    sheet = carrying(either, text).sheet
    assert {name.lower(): hand for name, hand in hands(sheet).items()} == {
        name.lower(): hand for name, hand in held.items()
    }
    assert all(item.loaded == item.shots for item in sheet.items)


def test_armour_is_put_on(either):
    armour = shown(either, carrying(either, "Mail Shirt and Mail Coif").sheet)["armour"]
    assert {part: points for part, points in armour.items() if points} == {"head": 2, "body": 2}


def test_a_choice_takes_the_first_and_can_be_changed(either):
    draft = carrying(either, "Dagger or Club, Lantern")
    assert [item.name for item in draft.sheet.items] == ["Dagger", "Lantern"] and warned(draft, "Dagger or Club")
    answer(draft, "Dagger or Club", "Club")
    assert hands(draft.sheet) == {"Club": "main"}


@pytest.mark.parametrize(
    "name", ["Stuffed owl (old, dusty)", "Mortar and trowel", "2d10 shillings", "D6 Daggers", "10 yards of twine"]
)
def test_what_is_unknown_stays_by_name(either, name):
    draft = carrying(either, f"{name}, Dagger")
    assert [(item.name, item.quantity) for item in draft.sheet.items] == [(name, 1), ("Dagger", 1)]
    assert draft.sheet.money.coins == 0 and warned(draft, name)


def test_the_gm_can_say_what_an_unknown_trapping_is(either):
    draft = carrying(either, "Pig-sticker")
    answer(draft, "Pig-sticker", "Dagger")
    assert (kinds(draft.sheet), hands(draft.sheet), draft.warnings) == (["dagger"], {"Pig-sticker": "main"}, [])


def test_a_bracket_that_never_closes_swallows_nothing(either):
    assert "dagger" in kinds(carrying(either, "Owl (stuffed, Dagger").sheet)


@pytest.mark.parametrize(
    ("text", "coins"),
    [
        ("3 GC", (3, 0, 0)),
        ("2 GC 7/6", (2, 7, 6)),
        ("4/-", (0, 4, 0)),
        ("12 shillings, 5d", (0, 12, 5)),
        ("1,500 gold crowns", (1500, 0, 0)),
    ],
)
@pytest.mark.parametrize("label", ["Trappings", "Money"])
def test_money(either, label, text, coins):
    sheet = one(either, block(either, f"{label}: {text}")).sheet
    assert ((sheet.money.crowns, sheet.money.shillings, sheet.money.pennies), sheet.items) == (coins, [])


@pytest.mark.parametrize(
    ("trait", "trappings", "head", "body"),
    [
        ("Armour 2", "Mail Shirt", 0, 2),
        ("Armour (Mail) 2", "Mail Shirt, Mail Coif", 2, 2),
        ("Armour (Ring Hauberk and Open Helm) 2", "Open Helm, Ring Hauberk", 2, 2),
        ("Armour (Hide) 1", "Mail Shirt", 1, 3),
    ],
)
def test_an_armour_trait_and_the_pieces_that_it_stands_for_count_once(fourth, trait, trappings, head, body):
    points = shown(fourth, one(fourth, block(fourth, f"Traits: {trait}\nTrappings: {trappings}")).sheet)["armour"]
    assert (points["head"], points["body"]) == (head, body)


def test_the_gm_may_say_that_both_count(fourth):
    draft = one(fourth, block(fourth, "Traits: Armour 2\nTrappings: Mail Shirt"))
    answer(draft, "Armour trait", False)
    assert (shown(fourth, draft.sheet)["armour"]["body"], draft.warnings) == (4, [])
