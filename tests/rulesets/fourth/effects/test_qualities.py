"""The qualities and flaws of weapons and armour, and the figures that are shipped."""

import pytest

from tests.rulesets.fourth.support import GRAZE, Game, crowd, foe, hero, person, points
from wfrpdesk.rulesets.common.model.definitions import QUALITIES
from wfrpdesk.rulesets.fourth.content.catalogue import shipped_catalogue
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS

pytestmark = pytest.mark.rule("4e.base.qualities")
cases = pytest.mark.parametrize


@cases(
    ("qualities", "face", "squares", "lost"),
    [
        ("", 37, 0, 6),
        ("Damaging", 37, 0, 11),
        ("Damaging", 11, 0, 8),
        ("Damaging", 40, 0, 14),
        ("Damaging", 67, 0, 3),
        ("Impact", 37, 0, 13),
        ("Impact", 67, 0, 3),
        ("Damaging, Impact", 37, 0, 18),
        ("Damaging, Impact, Undamaging", 37, 0, 6),
        ("Damaging, Impact, Tiring", 37, 0, 6),
        ("Damaging, Impact, Tiring", 37, 5, 18),
        ("Impact, Couched", 37, 0, 3),
        ("Impact, Couched", 37, 5, 14),
        ("Precise", 37, 0, 7),
        ("Precise", 67, 0, 3),
        ("Imprecise", 67, 0, 2),
        ("Precise, Imprecise", 37, 0, 5),
        ("Practical", 67, 0, 4),
        ("Unreliable", 67, 0, 2),
        ("Unreliable", 37, 0, 6),
    ],
)
def test_qualities_that_change_the_damage(qualities, face, squares, lost):
    game = Game(hero(f"Sword: {qualities}"), foe())
    game.attack(f"attack={face}", squares=squares)
    assert game.lost() == lost


@cases(
    ("qualities", "worn", "face", "lost"),
    [
        ("Undamaging", ["Mail Coat"], 15, 8 - 4),
        ("Penetrating", ["Leather Jack", "Shield"], 15, 8),
        ("Penetrating", ["Leather Jack", "Mail Coat", "Plate Breastplate"], 15, 8 - 3),
        ("", ["Mail Coat: Partial"], 15, 8 - 2),
        ("", ["Mail Coat: Partial"], 16, 8),
        ("", ["Open Helm"], 10, 8),
        ("Impale", ["Plate Breastplate"], 15, 8 - 2),
    ],
)
def test_what_gets_through_armour(qualities, worn, face, lost):
    game = Game(hero(f"Sword: {qualities}"), foe(*worn))
    game.attack(f"attack={face}")
    assert game.lost() == lost


@cases(
    ("qualities", "armour", "lost"),
    [("", "Mail Coat: Partial", 10), ("", "Mail Coat: Weakpoints", 8), ("Impale", "Mail Coat: Weakpoints", 10)],
)
def test_armour_that_a_critical_gets_through(qualities, armour, lost):
    game = Game(hero(f"Sword: {qualities}"), foe(armour))
    game.attack(f"attack=1 {GRAZE}")
    assert game.lost() == lost


@cases(
    ("rolls", "wounds", "criticals"),
    [("1 critical-location=50", 40, 0), (f"2 {GRAZE}", 40, 1), ("35 critical=5", 1, 1)],
)
def test_impenetrable_stops_only_the_critical_of_an_odd_roll(rolls, wounds, criticals):
    game = Game(hero("Sword"), foe("Plate Breastplate", typed_wounds=wounds))
    game.attack(f"attack={rolls}")
    assert len(game.criticals()) == criticals


@cases(
    ("mine", "theirs", "guard", "lost"),
    [
        ("", "", "primary", 7),
        ("", "Defensive", "primary", 6),
        ("", "Defensive", "dodge", 7),
        ("Wrap", "", "primary", 8),
        ("Wrap", "", "dodge", 7),
        ("Slow", "", "primary", 6),
        ("Slow", "", "dodge", 6),
        ("Fast", "", "primary", 8),
        ("Fast", "", "dodge", 7),
        ("Fast", "Fast", "primary", 7),
        ("Fast, Slow", "", "primary", 6),
    ],
)
def test_qualities_that_change_a_defence(mine, theirs, guard, lost):
    """Net damage shows the defender's SL."""
    game = Game(hero(f"Sword: {mine}"), foe(f"Sword: {theirs}", Ag=50), damage_levels="net")
    game.attack(f"oppose={guard} attack=15 defence=45")
    assert game.lost() == lost


def test_accurate():
    assert Game(hero("Bow", "Elf Arrow"), foe()).to_hit(yards=100) == 60


@cases(("answers", "conditions"), [("attack=95 cool=61", {"broken": 1}), ("attack=45 cool=60", {})])
def test_blackpowder_frightens_hit_or_miss(answers, conditions):
    game = Game(hero("Pistol"), foe())
    game.attack(answers, yards=20)
    assert game.has() == conditions


def test_a_blast_strikes_all_within_it_and_the_bomb_is_gone():
    game = Game(hero("Bomb"), foe(), person("c", "Mail Coat"), person("d"))
    game.attack("attack=35", yards=4, blast=["c"])
    assert ([game.lost(key) for key in "bcd"], game.things("a")) == ([19, 17, 0], [])


def test_small_shot_widens_a_blast_and_an_incendiary_sets_fire():
    assert "Within 4 yards" in [
        each.label for each in Game(hero("Blunderbuss", "Small Shot"), foe()).form("attack").fields
    ]
    game = Game(hero("Incendiary"), *crowd("bc"))
    game.attack("attack=35", yards=4, blast=["c"])
    assert (game.has("b"), game.has("c"), game.lost()) == ({"ablaze": 3}, {"ablaze": 3}, 0)


def test_distract_pushes_in_place_of_damage():
    game = Game(hero("Flail"), foe("Sword"))
    assert game.attack("oppose=primary attack=25 defence=55", push=True).said("back 4 yards")
    assert (game.lost(), game.advantage()) == (0, [1, 0])


@cases(("weapon", "lost"), [("Whip", 3), ("Lasso", 0)])
def test_entangle_ties_up_the_foe_and_the_weapon(weapon, lost):
    game = Game(hero(weapon, S=45), foe())
    game.attack("attack=45", yards=6)
    assert (game.has(), game.lost()) == ({"entangled": 1}, lost)
    assert "wrapped around B" in game.objection("attack")


@cases(
    ("worn", "left"),
    [
        (["Mail Coat", "Leather Jerkin"], [0, 2, 2, 2, 0, 0]),
        (["Mail Shirt", "Shield"], [0, 0, 1, 3, 0, 0]),
        (["Mail Shirt: Unbreakable"], [0, 0, 0, 2, 0, 0]),
    ],
)
def test_hack_takes_a_point_off_what_it_strikes(worn, left):
    game = Game(hero("Sword: Hack"), foe(*worn))
    game.attack("attack=35")
    assert points(game["b"]) == left


def test_durable_shrugs_off_its_rating():
    game = Game(hero("Sword: Hack"), foe("Mail Shirt: Durable 1"))
    for left in (2, 1):
        game.attack("attack=35")
        assert points(game["b"])[3] == left
        game.end_round()


@cases(
    ("answers", "stunned"),
    [("attack=30 pummel=15 endurance=45", True), ("attack=30 pummel=45 endurance=15", False), ("attack=35", False)],
)
def test_pummel_may_stun_at_the_head(answers, stunned):
    game = Game(hero("Quarterstaff"), foe())
    game.attack(answers)
    assert game.has() == ({"stunned": 1} if stunned else {})


def test_a_repeater_holds_its_rating():
    game = Game(hero("Repeater Pistol"), foe(traits="Construct"))
    for _ in range(4):
        game.attack("attack=95")
        game.end_round()
    assert "not loaded" in game.objection("attack", weapon="1")


def test_an_impaling_missile_keeps_a_wound_from_healing_until_it_is_taken_out():
    game = Game(hero("Javelin"), foe())
    game.attack("attack=45", yards=12)
    game.do("end")
    for treatment, lost in (("wounds", 1), ("treated", 1), ("wounds", 0)):
        game.do("heal", who="b", treatment=treatment)
        assert game.lost() == lost


@cases(
    ("rolls", "held", "broken"),
    [("trap=65 hold=45", False, False), ("trap=45 hold=55", False, True), ("trap=95 hold=15", True, False)],
)
def test_trap_blade_disarms_and_with_6_sl_breaks(rolls, held, broken):
    game = Game(hero("Sword"), foe("Swordbreaker", WS=40))
    game.attack(f"oppose=primary attack=55 defence=2 trap-blade=yes {rolls}")
    assert (bool(game.held("a")), game.item("a", "Hand Weapon").broken, game.criticals("a")) == (held, broken, [])


@cases(
    ("qualities", "save", "broken"),
    [
        ("", "", True),
        (", Unbreakable", "", False),
        (", Durable 1", "durable=8", True),
        (", Durable 2", "durable=8", False),
    ],
)
def test_a_shoddy_weapon_breaks_on_a_fumble(qualities, save, broken):
    game = Game(hero(f"Sword: Shoddy{qualities}"), foe())
    game.attack(f"attack=99 fumble=50 {save}")
    assert game.item("a", "Hand Weapon").broken == broken


def test_shoddy_armour_breaks_under_a_critical():
    game = Game(hero("Sword"), foe("Mail Shirt: Shoddy"))
    game.attack(f"attack=1 {GRAZE}")
    assert points(game["b"]) == [0] * 6


def test_a_magical_weapon_harms_the_ethereal():
    game = Game(hero("Sword: Magical"), foe(traits="Ethereal"))
    game.attack("attack=55")
    assert game.lost() == 4


@cases(
    ("group", "damages"),
    {
        "Basic": [4, 1, 2, 1, 1, 2, 3],
        "Cavalry": [5, 6],
        "Fencing": [3, 4],
        "Brawling": [2],
        "Flail": [3, 5, 6],
        "Parry": [2, 3],
        "Polearm": [4, 4, 4, 4],
        "Two-Handed": [5, 6, 5, 6, 5],
        "Blackpowder": [8, 9, 9, 8],
        "Engineering": [9, 8],
        "Bow": [2, 3, 4, 4],
        "Crossbow": [7, 9, 9],
        "Sling": [6, 7],
        "Throwing": [0, 1, 3, 0, 3, 2],
    }.items(),
)
def test_the_base_damage_of_each_group_and_whether_it_used_sb(group, damages):
    weapons = [item.weapon for item in shipped_catalogue().items if item.group == group]
    assert [weapon.damage for weapon in weapons] == damages
    assert {weapon.strength for weapon in weapons} == {group not in ("Blackpowder", "Engineering", "Crossbow", "Sling")}


def test_every_shipped_quality_and_ammunition_is_known():
    for item in shipped_catalogue().items:
        assert set(item.qualities) <= set(DEFINITIONS.by_name(QUALITIES))
        assert all(shipped_catalogue().find(kind).shot for kind in item.shoots)
