"""Spells, prayers and psychology."""

import pytest

from tests.rulesets.fourth.support import GRAZE, Game, foe, hero, person

rule = pytest.mark.rule
cases = pytest.mark.parametrize
LORE = {"Language (Magick)": 10, "Channelling (Aqshy)": 10, "Pray": 10}


def casting(target=None, *trappings, sin=0, **spell):
    """A casts at 50, with WPB 4."""
    spells = [{"name": "Bolt", "casting_number": 2, "damage": 3} | spell]
    return Game(hero(*trappings, skills=LORE, spells=spells, sin=sin, role="party"), target or foe("Mail Shirt", T=90))


@rule("4e.action.full", "4e.base.magic")
@cases(
    ("face", "fields", "lost"),
    [(35, {}, 3 + 4 + 2 - 2), (33, {}, 3 + 4 + 2), (45, {}, 0), (25, {"book": True}, 0), (15, {"book": True}, 9)],
)
def test_a_spell_needs_its_casting_number_and_a_missile_adds_wpb_and_sl(face, fields, lost):
    game = casting()
    game.do("cast", f"cast={face}", **fields)
    assert (game.lost(), game.spent(), game.advantage("a")) == (lost, {"full"}, [bool(lost)])


@rule("4e.base.magic", "4e.base.talents")
@cases(
    ("worn", "abilities"),
    [("Open Helm", {}), ("Robes", {"traits": "Magic Resistance 2"}), ("Robes", {"talents": "Magic Resistance"})],
)
def test_armour_and_magic_resistance_take_sl_off(worn, abilities):
    for face, lost in ((13, 3 + 4 + 2), (23, 0)):
        game = casting(foe(**abilities), worn)
        game.do("cast", f"cast={face}")
        assert game.lost() == lost


@rule("4e.base.magic", "4e.advantage.cap")
def test_casting_uses_advantage_and_needs_the_skill():
    game = casting().set_advantage(a=2)
    assert game.do("cast", "cast=35").needed("cast") == 70
    game.sheets["a"].skills = []
    assert "no advances" in game.objection("cast")


@rule("4e.base.magic", "4e.critical.range")
@cases(
    ("answers", "ingredient", "miscast"),
    [
        ("cast=33", False, False),
        ("cast=88", False, False),
        ("cast=99 miscast=1", False, True),
        ("cast=99", True, False),
        ("cast=2 boon=sure critical-location=50 miscast=1", False, True),
    ],
)
def test_miscasts(answers, ingredient, miscast):
    assert casting().do("cast", answers, ingredient=ingredient).said("Minor miscast") == miscast


@rule("4e.base.magic")
@cases(
    ("number", "boon", "lost"),
    [(9, "power critical-location=50", 3 + 4 + 5 - 2), (9, "sure", 0), (2, f"wound {GRAZE}", 10 + 1)],
)
def test_a_critical_castings_boon(number, boon, lost):
    game = casting(casting_number=number)
    game.do("cast", f"cast=2 boon={boon} miscast=1")
    assert game.lost() == lost


@rule("4e.base.magic")
def test_a_typed_effect_is_left_to_the_gm():
    assert casting(name="Glow", casting_number=0, damage=None, effect="A light").do("cast", "cast=15").said("A light")


@rule("4e.base.magic")
@cases(
    ("rolls", "lost"),
    [
        ("cast=13 dispel=35", 9),
        ("cast=13 dispel=25", 0),
        ("cast=33 dispel=15", 0),
        ("cast=3 dispel=5 critical-location=50 miscast=1", 12),
        ("cast=3 dispel=15 boon=sure critical-location=50 miscast=1", 12),
    ],
)
def test_a_dispel_takes_its_sl_off_once_a_round_unless_the_casting_is_sure(rolls, lost):
    game = casting(foe(skills=LORE))
    game.do("cast", rolls, dispeller="b")
    assert game.lost() == lost
    assert "dispeller" not in game.form("cast").values


def channelled(*faces):
    game = casting(casting_number=6)
    for face in faces:
        game.do("cast", f"cast={face}" + {2: " miscast=1", 99: " miscast=1 cool=6 cool=6"}.get(face, ""), how="channel")
        game.end_round()
    return game


@rule("4e.base.magic")
@cases(("faces", "lost"), [((15, 35), 7), ((15, 45), 0), ((2,), 7), ((15, 99, 35), 0), ((95, 15, 35), 7)])
def test_channelling_adds_up_to_the_casting_number_and_then_needs_none(faces, lost):
    game = channelled(*faces)
    game.do("cast", "cast=50", how="cast")
    assert game.lost() == lost


@rule("4e.base.magic")
def test_what_loses_the_store():
    assert channelled(15).do("cast", "cast=99 miscast=1 cool=6 cool=6", how="channel").said("Major miscast")
    assert channelled(2).do("cast", "cast=51 miscast=1").said("Minor miscast")
    for face, left in ((20, 4), (21, 0)):
        game = channelled(15)
        game.do("harm", f"cool={face}" + " miscast=1" * (not left), dice="1", location="body", who=["a"])
        assert game["a"].state.channelled == left


@rule("4e.base.magic", "4e.critical.range")
@cases(
    ("rolls", "lost", "criticals"),
    [("attack=15 defence=55", 9, 0), ("attack=55 defence=15", 0, 0), (f"attack=55 defence=2 {GRAZE}", 0, 1)],
)
def test_a_touch_spell_must_win_a_brawling_attack(rolls, lost, criticals):
    game = casting(foe("Sword"), touch=True)
    game.do("cast", f"cast=33 oppose=primary {rolls}")
    assert (game.lost(), len(game.criticals("a"))) == (lost, criticals)


@rule("4e.action.full", "4e.base.magic")
@cases(
    ("face", "granted", "wrath"),
    [(43, True, False), (42, True, True), (40, True, False), (61, False, True), (99, False, True)],
)
def test_a_prayer_angers_the_god_on_a_fumble_or_units_within_the_sin(face, granted, wrath):
    script = casting(None, "Helm", sin=2, prayer=True, damage=None).do(
        "cast", f"cast={face}" + " wrath=1 rounds=1" * wrath
    )
    assert (script.said("is granted"), script.said("at +20")) == (granted, wrath)


@rule("4e.base.psychology", "4e.base.talents")
@cases("fields", [{"traits": "Fear 2"}, {"talents": "Frightening 2"}])
def test_fear_costs_1_sl_until_cool_has_gathered_its_rating(fields):
    game = Game(hero("Sword"), foe(**fields))
    game.do("fear", "cool=35")
    game.attack("attack=55")
    assert game.lost() == 3
    assert game.end_round("cool=45").needed("cool") == 50
    assert game["a"].state.fears == {}


@rule("4e.base.psychology", "4e.base.talents")
@cases(
    ("fields", "face", "broken", "fear"),
    [
        ({"traits": "Terror 2"}, 40, 0, 2),
        ({"traits": "Terror 2"}, 55, 3, 2),
        ({"size": "Monstrous"}, 41, 3, 3),
        ({"size": "Large"}, 55, 0, 1),
    ],
)
def test_terror_breaks_and_size_frightens(fields, face, broken, fear):
    game = Game(hero(), foe(**fields))
    game.do("fear", f"cool={face}")
    assert (game["a"].stacks("broken"), game["a"].state.fears) == (broken, {"b": fear})


@rule("4e.base.psychology")
def test_whoever_has_left_is_not_feared():
    game = Game(hero(), foe(traits="Fear 2"), person("c"))
    game.do("fear", "cool=55")
    game.do("leave", who=["b"])
    assert game["a"].state.fears == {}


@rule("4e.base.psychology", "4e.base.talents")
@cases("ending", ["stunned", "end"])
def test_a_frenzy_gives_a_free_attack_and_leaves_fatigue(ending):
    game = Game(hero("Sword", talents="Frenzy", S=41), foe(traits="Terror 1"))
    game.do("frenzy", "test=40")
    assert game.do("fear").said("Immune")
    game.attack("attack=55")
    assert (game.lost(), bool(game.objection("attack"))) == (5, True)
    game.give("a", ending) if ending == "stunned" else game.do(ending)
    assert (game["a"].state.statuses, game["a"].stacks("fatigued")) == ([], 1)


@rule("4e.base.psychology")
def test_a_construct_is_not_broken_by_a_blow_as_it_flees_or_by_being_skittish_or_bestial():
    game = Game(hero(traits="Construct, Skittish, Bestial", typed_wounds=9), foe("Sword"), person("c", "Pistol"))
    game.attack("attack=95", "c", yards=20)
    game.engage("a", "b").do("flee", "attack=75")
    assert (game.lost("a"), game.has("a")) == (5, {})


@rule("4e.base.psychology", "4e.base.talents")
@cases(
    ("hated", "species", "lost"),
    [
        ("Orcs", "Orc", 5),
        ("Elves", "High Elf", 5),
        ("Beastmen", "Beastman", 5),
        ("Skeletons", "Elf", 4),
        ("Pirates", "Giant Rat", 4),
    ],
)
def test_hatred_adds_1_sl_against_the_hated(hated, species, lost):
    game = Game(hero("Sword", talents=f"Hatred ({hated})"), foe(species=species))
    game.attack("attack=55")
    assert game.lost() == lost


@rule("4e.base.psychology")
def test_hatred_knows_no_fear_and_counts_in_a_free_attack():
    game = Game(hero(species="Orc", traits="Fear 1"), foe("Sword", traits="Hatred (Orcs)")).engage("a", "b")
    assert game.do("fear").said("Immune")
    game.do("flee", "attack=85 cool=5")
    assert game.lost("a") == 5


def marks(game, key="a"):
    return [tag.text for each in game.scene.roster_rows() if each.id == key for tag in each.tags]


@rule("4e.base.psychology", "4e.psychology.passions")
@cases(("face", "afraid"), [(40, False), (41, True)])
def test_a_frenzy_ends_fear_for_good(face, afraid):
    game = Game(hero("Sword", talents="Frenzy"), foe(traits="Fear 2"))
    game.do("fear", "cool=55")
    game.do("frenzy", f"test={face}")
    assert ("Afraid" in marks(game)) == afraid
    game.give("a", "stunned")
    assert ("Afraid" in marks(game)) == afraid


@rule("4e.base.psychology", "4e.psychology.passions")
def test_hatred_is_proof_against_the_fear_that_follows_terror():
    game = Game(hero(talents="Hatred (Trolls)"), foe(traits="Terror 1", species="Troll"))
    game.do("fear", "cool=45")
    assert (game.has("a"), game["a"].state.fears) == ({"broken": 1}, {})


@rule("4e.base.psychology")
def test_a_swarm_fears_nothing():
    assert Game(hero(traits="Swarm"), foe(traits="Fear 2")).do("fear").said("Immune")
