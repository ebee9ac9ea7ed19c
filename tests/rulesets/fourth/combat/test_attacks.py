"""What helps and hinders a blow or a shot, and the damage that it does."""

import pytest

from tests.rulesets.fourth.support import Game, crowd, foe, hero, person

rule = pytest.mark.rule
cases = pytest.mark.parametrize


@rule("4e.base.modifiers")
@cases(
    ("fields", "change"),
    [
        ({"flank": True}, 20),
        ({"called": "head"}, -20),
        ({"weapon": "2"}, -20),
        ({"odds": "40"}, 40),
        ({"circumstances": ["lower", "ground"]}, -20),
        ({"circumstances": ["dark"]}, -20),
        ({"circumstances": ["weather"]}, -20),
        ({"circumstances": ["deep"]}, -30),
        ({"circumstances": ["tight"]}, 0),
        ({"circumstances": ["mounted"]}, 20),
        ({"circumstances": ["rider"]}, -10),
        ({"circumstances": ["dark", "deep"]}, -30),
        ({"circumstances": ["mounted"], "odds": "40", "flank": True}, 60),
        ({"circumstances": ["mounted"], "odds": "40", "flank": True, "squares": 5, "modifier": 5}, 75),
    ],
)
def test_melee_modifiers_are_held_between_60_and_minus_30(fields, change):
    assert Game(hero("Sword", "off Dagger"), foe()).to_hit(**fields) == 50 + change


@rule("4e.base.modifiers")
def test_a_long_weapon_is_bad_in_a_tight_space_and_good_against_a_rider():
    game = Game(hero("Spear"), foe())
    assert [game.to_hit(circumstances=[each]) for each in ("tight", "rider")] == [30, 50]
    assert [game.defences(circumstances=[each]) for each in ("deep", "rider")] == [
        "Unarmed 50 or Dodge 10",
        "Unarmed 50 or Dodge 20",
    ]


@rule("4e.base.modifiers")
@cases(("mine", "theirs", "needed"), [("Sword", "Spear", 40), ("Dagger", "Sword", 40), ("Spear", "Sword", 50)])
def test_a_longer_weapon_is_harder_to_get_past(mine, theirs, needed):
    assert Game(hero(mine), foe(theirs)).to_hit() == needed


@rule("4e.base.modifiers", "4e.base.talents")
@cases(
    ("against", "friend", "talent", "needed"),
    [("", "", "", 50), ("p", "", "", 70), ("pq", "", "", 90), ("pq", "c", "", 50), ("p", "", "Combat Master", 50)],
)
def test_outnumbering(against, friend, talent, needed):
    game = Game(*crowd("apq"), foe(talents=talent), person("c")).engage("b", *against).engage("p", *friend)
    assert game.to_hit(target="b") == needed


@rule("4e.base.modifiers")
@cases(("size", "needed", "lost"), [("Small", 60, 8), ("Average", 50, 7), ("Large", 50, 9), ("Enormous", 50, 28)])
def test_size_in_melee(size, needed, lost):
    game = Game(hero("Sword", size=size), foe())
    assert (game.attack("attack=25").needed("attack"), game.lost()) == (needed, lost)


@rule("4e.base.modifiers")
@cases(("guard", "hit"), [("primary", True), ("dodge", False)])
def test_parrying_a_larger_foe_costs_2_sl_and_dodging_nothing(guard, hit):
    game = Game(hero("Sword", size="Large"), foe("Sword", Ag=50))
    game.attack(f"oppose={guard} attack=45 defence=35")
    assert bool(game.lost()) == hit


@rule("4e.base.modifiers")
@cases(("size", "setting", "offered"), [("Average", False, False), ("Average", True, True), ("Large", False, True)])
def test_deathblow_is_for_the_larger_or_by_a_setting_for_any_killer(size, setting, offered):
    game = Game(hero("Sword", size=size), foe(typed_wounds=1, minor=True), person("c"), deathblow=setting)
    game.attack("attack=45", target="b")
    assert (game.objection("attack", target="c") == "") == offered


@rule("4e.base.modifiers")
def test_a_deathblow_never_strikes_the_same_foe_twice_and_a_stomp_costs_1_advantage():
    game = Game(hero("Sword", size="Large"), foe())
    game.attack("attack=45")
    assert "no Full Action" in game.objection("attack")
    script = game.attack("attack=41", weapon=game.weapon("Stomp"))
    assert (script.needed("attack"), game.lost()) == (50, 9 + 1)


@rule("4e.base.modifiers")
@cases(
    ("yards", "plain", "sniper"),
    [(5, 90, 90), (6, 70, 70), (25, 70, 70), (26, 50, 50), (50, 50, 50), (51, 40, 50), (100, 40, 50), (150, 20, 35)],
)
def test_range_bands(yards, plain, sniper):
    assert [Game(hero("Bow", talents=each), foe()).to_hit(yards=yards) for each in ("", "Sniper")] == [plain, sniper]


@rule("4e.base.modifiers")
@cases(
    ("weapon", "ammunition", "farthest"),
    [
        ("Bow", "Arrow", 150),
        ("Bow", "Elf Arrow", 300),
        ("Sling", "Lead Bullet", 150),
        ("Blunderbuss", "Improvised Shot", 30),
        ("Javelin", "Rope", 36),
    ],
)
def test_nothing_reaches_beyond_three_times_its_range(weapon, ammunition, farthest):
    game = Game(hero(weapon, ammunition), foe())
    assert [bool(game.objection("attack", yards=farthest + more)) for more in (0, 1)] == [False, True]


@rule("4e.base.modifiers")
@cases(
    ("size", "change"),
    {"Tiny": -30, "Little": -20, "Small": -10, "Large": 20, "Enormous": 40, "Monstrous": 60}.items(),
)
def test_the_size_of_a_shots_target(size, change):
    needed = [Game(hero("Bow", talents=each), foe(size=size)).to_hit(yards=50) for each in ("", "Sharpshooter")]
    assert needed == [50 + change, 50 + max(0, change)]


@rule("4e.base.modifiers")
@cases(
    ("fields", "change"),
    [
        ({"cover": "soft"}, -10),
        ({"cover": "medium"}, -20),
        ({"cover": "hard"}, -30),
        ({"called": "head"}, -20),
        ({"circumstances": ["fog"]}, -20),
        ({"circumstances": ["dark"]}, -30),
        ({"group": ["c"]}, 0),
        ({"group": list("cd")}, 20),
        ({"group": list("cdefgh")}, 40),
        ({"group": list("cdefghijklmn")}, 60),
    ],
)
def test_other_modifiers_to_a_shot(fields, change):
    assert Game(hero("Bow"), *crowd("bcdefghijklmn")).to_hit(target="b", yards=50, **fields) == 50 + change


@rule("4e.base.modifiers")
def test_a_shot_after_moving():
    game = Game(hero("Bow"), foe())
    game.next()
    game.do("move")
    assert game.attack("attack=95", yards=50).needed("attack") == 40


@rule("4e.base.modifiers")
@cases(("face", "lost"), [(45, 3 + 3), (55, 3)])
def test_a_shot_at_a_group_finds_any_of_it_and_has_0_sl_if_it_needed_the_bonus(face, lost):
    game = Game(hero("Bow"), *crowd("bcd"))
    game.attack(f"attack={face} whom=3", yards=50, group=["c", "d"])
    assert [game.lost(key) for key in "bcd"] == [0, 0, lost]


@rule("4e.base.modifiers")
def test_a_size_bonus_that_the_limit_of_60_took_away_does_not_cost_the_sl():
    game = Game(hero("Bow", BS=30), foe(size="Enormous"))
    assert game.attack("attack=65", yards=5).needed("attack") == 90
    assert game.lost() == 3 + 3


@rule("4e.base.modifiers")
@cases(
    ("face", "cover", "lost"),
    [(21, "none", [5, 0]), (49, "none", [0, 4]), (51, "none", [0, 0]), (30, "medium", [0, 4]), (31, "medium", [0, 0])],
)
def test_a_shot_that_only_the_melee_spoiled_hits_someone_else_at_0_sl(face, cover, lost):
    game = Game(hero("Longbow"), *crowd("pb")).engage("p", "b")
    game.attack(f"attack={face}", yards=100, cover=cover)
    assert [game.lost("b"), game.lost("p")] == lost


@rule("4e.base.modifiers")
@cases(("skills", "needed", "lost"), [({}, 50, 5 + 1), ({"Melee (Two-Handed)": 5}, 55, 5 + 7)])
def test_the_untrained_use_ws_and_lose_the_qualities(skills, needed, lost):
    game = Game(hero("Zweihander", role="party", skills=skills), foe())
    assert (game.attack("attack=47").needed("attack"), game.lost()) == (needed, lost)


@rule("4e.base.modifiers")
def test_an_untrained_flail_is_dangerous():
    game = Game(hero("Flail", role="party"), foe(), wider_ranges=True)
    game.attack("attack=59 fumble=10")
    assert game.lost("a") == 1


@rule("4e.base.modifiers")
@cases(
    ("weapon", "skill", "needed", "usable"),
    [
        ("Crossbow", "Dodge", 90, True),
        ("Javelin", "Dodge", 90, True),
        ("Bow", "Dodge", 90, False),
        ("Long Rifle", "Ranged (Engineering)", 105, True),
        ("Repeater Handgun: Accurate", "Ranged (Blackpowder)", 95, True),
    ],
)
def test_untrained_missiles(weapon, skill, needed, usable):
    game = Game(hero(weapon, role="party", skills={skill: 5}), foe())
    assert (game.to_hit(weapon="1", yards=1), not game.objection("attack", weapon="1")) == (needed, usable)


@rule("4e.base.armour")
@cases(
    ("face", "left_handed", "where"),
    [
        (30, False, "head"),
        (42, False, "left arm"),
        (42, True, "right arm"),
        (54, False, "body"),
        (19, False, "right leg"),
    ],
)
def test_the_roll_reversed_is_the_location(face, left_handed, where):
    assert Game(hero("Sword"), foe(left_handed=left_handed)).attack(f"attack={face}").said(f"in the {where}")


@rule("4e.damage.formula")
@cases(("strength", "lost"), [(10, 5), (50, 5), (51, 6), (99, 6)])
def test_damage_is_base_plus_sl_less_ap_and_1_for_s_over_50(strength, lost):
    game = Game(hero("Sword", S=strength), foe("Sword", "Leather Jerkin", T=90))
    game.attack("oppose=primary attack=35 defence=55")
    assert game.lost() == lost


@rule("4e.damage.formula", "4e.base.talents")
@cases(
    ("sheet", "base"),
    [
        (hero("Crossbow", S=60), 9),
        (hero("Sling", S=60), 6),
        (hero("Pistol", "Bullet", S=60), 9),
        (hero("Bow", S=60), 4),
        (hero("Javelin", S=60), 4),
        (hero(S=60), 1),
        (hero(traits="Weapon +7", S=30), 4),
        (hero(traits="Weapon +9", S=55), 5),
        (hero(traits="Bite +5", S=35), 2),
        (hero(traits="Ranged +7 (50)", S=30), 4),
        (hero(traits="Ranged (Crossbow) +9", S=60), 9),
        (hero(traits="Ranged (Handgun) +9", S=60), 9),
        (hero(traits="Ranged (Sling) +6", S=60), 6),
        (hero(traits="Breath +8", S=60), 8),
    ],
)
def test_only_what_used_sb_has_the_1_and_a_printed_rating_loses_its_sb(sheet, base):
    game = Game(sheet, foe())
    assert game.damage(weapon="-2" if sheet.traits else "1" if sheet.items else "0") == base


@rule("4e.damage.minimum")
@cases(("weapon", "traits", "lost"), [("Dagger", "", 1), ("Knife", "", 0), ("Dagger", "Ethereal", 0)])
def test_a_hit_costs_1_wound_unless_something_says_otherwise(weapon, traits, lost):
    game = Game(hero(weapon), foe("Leather Jerkin", "Mail Shirt", "Plate Breastplate", traits=traits))
    game.attack("attack=55")
    assert game.lost() == lost


@rule("4e.action.full")
def test_a_shot_uses_up_its_ammunition_and_a_thrown_weapon_lands():
    game = Game(hero("Bow", "Arrow"), person("p", "Javelin × 2"), foe())
    game.attack("attack=95")
    game.attack("attack=95", "p")
    assert game.things("p") == [("Javelin", 1, "carried"), ("Javelin", 1, "dropped")]
    assert "no ammunition" in game.objection("reload")
