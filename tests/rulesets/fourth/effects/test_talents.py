"""The talents and traits that change a fight. Those that belong to one rule are tested with it."""

import pytest

from tests.rulesets.fourth.support import GRAZE, Game, crowd, foe, hero, person, points

pytestmark = pytest.mark.rule("4e.base.talents")
cases = pytest.mark.parametrize


@cases(
    ("talent", "weapon", "fields", "damage"),
    [
        ("Strike Mighty Blow 2", "Sword", {}, 6),
        ("Strike Mighty Blow 2", "Bow", {}, 3),
        ("Accurate Shot 2", "Bow", {}, 5),
        ("Accurate Shot 2", "Sword", {}, 4),
        ("Dirty Fighting 2", "Knuckledusters", {}, 4),
        ("Dirty Fighting 2", "Sword", {}, 4),
        ("Berserk Charge 2", "Sword", {"squares": 5}, 6),
        ("Berserk Charge 2", "Sword", {"squares": 4}, 4),
        ("Resolute 2", "Sword", {"squares": 5}, 5),
        ("Resolute", "Sword", {"squares": 5}, 4),
        ("Resolute 2", "Sword", {}, 4),
        ("Slayer", "Sword", {}, 5),
    ],
)
def test_talents_that_add_damage(talent, weapon, fields, damage):
    assert Game(hero(weapon, talents=talent), foe(T=60)).damage(**fields) == damage


@cases(
    ("talent", "weapons", "fields", "needed"),
    [
        ("Ambidextrous", ["off Dagger"], {}, 40),
        ("Ambidextrous 2", ["off Dagger"], {}, 50),
        ("Deadeye Shot", ["Bow"], {"called": "head", "yards": 50}, 50),
        ("Deadeye Shot", ["Sword"], {"called": "head"}, 30),
        ("Strike to Stun", ["Quarterstaff"], {"called": "head"}, 50),
        ("Strike to Stun", ["Quarterstaff"], {"called": "body"}, 30),
        ("Strike to Stun", ["Sword"], {"called": "head"}, 30),
    ],
)
def test_talents_that_help_to_hit(talent, weapons, fields, needed):
    assert Game(hero(*weapons, talents=talent), foe()).to_hit(**fields) == needed


@cases(
    ("attacker", "target", "answers", "lost"),
    [
        (hero("Sword"), foe(talents="Robust 2"), "attack=55", 2),
        (hero("Sword"), foe(talents="Robust 9"), "attack=55", 1),
        (hero("Bow", talents="Sure Shot"), foe("Mail Coat"), "attack=85", 3 + 1 - 1),
        (hero("Bow", talents="Sure Shot 5"), foe("Mail Coat"), "attack=85", 3 + 1),
        (hero("Sword", talents="Strike to Injure 2"), foe(), f"attack=1 {GRAZE}", 9 + 1 + 2),
        (hero("Sword", talents="Slayer"), foe(size="Enormous"), f"attack=1 {GRAZE}", 2 * 10 + 1),
        (hero("Sword", talents="Careful Strike"), foe("Mail Shirt"), "attack=35", 6),
        (hero("Sword", talents="Careful Strike"), foe("Mail Shirt"), "attack=36", 4),
        (hero("Sword"), foe(traits="Ward 8"), "attack=1 critical-location=50 ward=8", 0),
        (hero("Sword"), foe(traits="Ward 8"), "attack=55 ward=7", 4),
        (hero("Sword"), foe(traits="Daemonic 8"), "attack=55 daemonic=8", 0),
        (hero("Sword", traits="Daemonic 8"), foe(traits="Ethereal"), "attack=55", 0),
        (hero(traits="Daemonic 8, Weapon +8"), foe(traits="Ethereal"), "attack=55", 4),
    ],
)
def test_abilities_that_change_what_a_hit_costs(attacker, target, answers, lost):
    game = Game(attacker, target)
    game.attack(answers)
    assert game.lost() == lost


@cases(("face", "stacks"), [(41, 3), (40, 1), (35, 0)])
def test_iron_jaw(face, stacks):
    game = Game(hero("Sword"), foe(talents="Iron Jaw"))
    game.attack(f"attack=1 critical-location=50 critical=25 endurance=95 iron-jaw={face}")
    assert game["b"].stacks("stunned") == stacks


def test_the_drilled_keep_advantage_beside_one_another():
    game = Game(hero("Sword"), *crowd("bc", talents="Drilled 2")).set_advantage(b=4)
    game.engage("a", "c").attack("attack=55", target="b")
    assert game.advantage("b") == [2]


@cases(("second", "lost", "advantage"), [("defence=95", (4 + 5) + (2 - 1), 1), ("defence=15", 4 + 5, 0)])
def test_a_dual_wielder_follows_a_hit_with_the_roll_reversed(second, lost, advantage):
    game = Game(hero("Sword", "off Dagger", talents="Dual Wielder"), foe(Ag=70, WS=30))
    game.attack(f"attack=14 oppose=dodge {second}", dual=True)
    assert (game.lost(), game.advantage("a")) == (lost, [advantage])
    assert game.set_advantage(a=2).defences("b") == "Hand Weapon 60 or Dagger 60 or Dodge 50"


def test_the_second_blow_has_its_own_skills_cap():
    sheet = hero("Rapier", "off Dagger", WS=25, skills={"Melee (Fencing)": 30}, talents="Dual Wielder")
    game = Game(sheet, foe()).set_advantage(a=5)
    game.attack("attack=55", dual=True)
    assert game.lost() == (4 + 5 + 1) + 1


def test_the_second_blow_is_no_execution_of_a_foe_whom_the_first_knocked_out():
    game = Game(hero("Sword", "off Dagger", talents="Dual Wielder"), foe())
    game.attack("attack=1 critical-location=50 critical=96 days=1", dual=True)
    assert (game.lost(), game["b"].dead) == ((9 + 1) + 5 + (2 + 2 + 1), False)


@cases(("price", "spent", "needed"), [("for 1 Advantage", {"full"}, 50), ("for the Move", {"full", "move"}, 60)])
def test_furious_assault_once_a_round_after_a_hit(price, spent, needed):
    game = Game(hero("Sword", talents="Furious Assault"), foe())
    assert "price" not in game.form("attack").values
    game.attack("attack=55")
    assert game.attack("attack=55", price=f"Furious Assault:{price}").needed("attack") == needed
    assert (game.spent(), bool(game.objection("attack"))) == (spent, True)


@cases(
    ("weapon", "fields", "guard", "lost"),
    [
        ("Sword: Fast", {"talents": "Riposte"}, "primary", 7 + 1),
        ("Sword", {"talents": "Riposte"}, "primary", 0),
        ("Sword", {"traits": "Champion"}, "primary", 7),
        ("Sword", {"traits": "Champion"}, "dodge", 0),
    ],
)
def test_wounding_while_defending(weapon, fields, guard, lost):
    game = Game(hero("Sword"), foe(weapon, **fields))
    game.attack(f"oppose={guard} attack=55 defence=25")
    assert game.lost("a") == lost


def test_reversal_takes_the_foes_advantage():
    game = Game(hero("Sword"), foe("Sword", talents="Reversal")).set_advantage(a=3)
    game.attack("oppose=primary attack=85 defence=15")
    assert game.advantage() == [0, 3]


@cases(("guard", "advantage"), [("secondary", 2), ("primary", 0)])
def test_a_shieldsman_gains_from_a_lost_shield_defence(guard, advantage):
    game = Game(hero("Sword"), foe("Sword", "Shield", talents="Shieldsman 2"))
    game.attack(f"oppose={guard} attack=15 defence=85")
    assert game.advantage("b") == [advantage]


def test_step_aside():
    game = Game(hero("Sword"), foe(talents="Step Aside"))
    game.attack("oppose=dodge attack=55 defence=15 step-aside=yes")
    assert game.engaged() == ""


@cases(
    ("answers", "lost"),
    [
        ("reaction=41 attack=55", [0, 5]),
        ("reaction=40 attack=55 attack=55", [4, 4]),
        ("reaction=40 attack=1 critical-location=5 critical=35", [11, 0]),
    ],
)
def test_a_reaction_strike_comes_before_the_charge_and_may_stop_it(answers, lost):
    game = Game(hero("Sword"), foe("Sword", talents="Reaction Strike"))
    game.attack(answers, squares=5)
    assert [game.lost("a"), game.lost("b")] == lost


def fencing(talent, weapon="Rapier"):
    return Game(hero(weapon, talents=talent), foe("Sword")).engage("a", "b")


@cases(("face", "left"), [(35, 1), (51, 4)])
def test_beat_blade(face, left):
    game = fencing("Beat Blade").set_advantage(b=4)
    game.do("trick", f"test={face}")
    assert (game.advantage("b"), game.spent()) == ([left], {"full"})


@cases(("face", "held"), [(25, []), (45, ["Hand Weapon"])])
def test_disarm(face, held):
    game = fencing("Disarm")
    game.do("trick", f"test={face} resist=35")
    assert game.held("b") == held


@cases(("rounds", "lost"), [(1, 4 + 2), (2, 4)])
def test_a_feint_adds_its_sl_until_the_next_round_ends(rounds, lost):
    game = fencing("Feint")
    game.do("trick", "test=35 resist=55")
    game.set_advantage(a=0)
    for _ in range(rounds):
        game.end_round()
    game.attack("attack=55")
    assert game.lost() == lost
    assert "Fencing" in fencing("Feint", "Sword").objection("trick")


@cases(("trait", "cost"), [("Bite +7", 1), ("Tail +7", 1), ("Breath +3", 2)])
def test_an_extra_attack_for_advantage_once_a_round(trait, cost):
    game = Game(hero(traits=trait), foe())
    game.do("defend")
    assert f"takes {cost} Advantage" in game.objection("attack", weapon="-2")
    game.set_advantage(a=cost).attack("attack=45", weapon="-2", **{"yards": 24} if cost == 2 else {})
    assert (game.lost(), game.advantage("a")) == (4, [1])
    assert "no Full Action" in game.objection("attack", weapon="-2")


def test_each_who_is_caught_in_a_breath_may_dodge_it():
    game = Game(hero(traits="Breath +3"), foe("Shield"), person("c")).set_advantage(a=2)
    assert game.defences(yards=24, weapon="-2") == "Dodge 40"
    game.attack("oppose=dodge attack=45 defence=15 oppose=dodge defence=65", weapon="-2", yards=24, blast=["c"])
    assert (game.lost("b"), game.lost("c")) == (0, 3 + 1)


@cases(("squares", "free"), [(5, True), (4, False)])
def test_horns_are_free_after_a_charge(squares, free):
    game = Game(hero(traits="Weapon +7, Horns +6"), foe())
    game.attack("attack=55", squares=squares)
    assert (game.objection("attack", weapon="-3") == "") == free


def test_each_tentacle_has_a_free_attack_that_entangles():
    game = Game(hero(traits="2 Tentacles +6"), foe())
    game.do("defend")
    game.attack("attack=55")
    game.attack("attack=55")
    assert (game.has(), bool(game.objection("attack"))) == ({"entangled": 2}, True)


def test_chill_grasp_takes_the_action_and_2_advantage_and_ignores_armour():
    game = Game(hero(traits="Chill Grasp"), foe(traits="Armour 5")).set_advantage(a=2)
    game.attack("attack=35 chill=6")
    assert (game.lost(), game.spent(), game.advantage("a")) == (8, {"full"}, [1])


@cases(
    ("traits", "size", "conditions"),
    [
        ("Tail +7", "Large", {"prone": 1}),
        ("Tail +7", "Average", {}),
        ("Weapon +7, Venom", "Average", {"poisoned": 1}),
        ("Weapon +7, Constrictor", "Average", {"entangled": 1}),
    ],
)
def test_what_a_creatures_hit_leaves(traits, size, conditions):
    game = Game(hero(traits=traits, size=size), foe())
    game.attack("attack=55")
    assert game.has() == conditions


def test_a_web_holds_at_its_own_strength():
    game = Game(hero(traits="Weapon +7, Web 60"), foe())
    game.attack("attack=55")
    game.next()
    assert game.do("break-free", "test=45 resist=45", "b").needed("resist") == 60


def test_a_vampiric_bite_heals_what_it_takes():
    game = Game(hero(traits="Bite +7, Vampiric"), foe())
    game.set_wounds("a", 10)
    game.attack("attack=35")
    assert game.sheets["a"].wounds == 15


def test_corrosive_blood_burns_all_who_fight_it():
    game = Game(hero("Sword", traits="Armour 2"), *crowd("pq"), foe(traits="Corrosive Blood")).engage("b", "p")
    game.attack("attack=55 scald=6 scald=6")
    assert [game.lost(key) for key in "apq"] == [4, 6, 0]


@cases(("face", "conditions"), [(80, {}), (81, {"diseases:festering-wound": 1})])
def test_an_infected_wound_is_tested_after_the_fight(face, conditions):
    game = Game(hero(traits="Weapon +7, Infected"), foe())
    game.attack("attack=55")
    game.do("end", f"infection={face}" + " incubation=3" * bool(conditions))
    assert game.has() == conditions


@cases(
    ("trait", "weapon", "needed"), [("Distracting", "Sword", 30), ("Infestation", "Sword", 40), ("Swarm", "Pistol", 90)]
)
def test_traits_that_change_the_chance_to_hit(trait, weapon, needed):
    game = Game(hero(weapon), foe(traits=trait)).engage("a", "b")
    assert game.to_hit(**{"yards": 20} if weapon == "Pistol" else {}) == needed


def test_an_armour_trait_is_everywhere():
    assert points(Game(hero("Mail Shirt", traits="Armour 1"), foe())["a"]) == [1, 1, 1, 3, 1, 1]


@cases(("wounds", "conditions"), [(8, {}), (7, {"broken": 1})])
def test_the_bestial_break_below_half_their_wounds(wounds, conditions):
    game = Game(hero("Sword"), foe(traits="Bestial", typed_wounds=wounds))
    game.attack("attack=55")
    assert game.has() == conditions


def test_gunfire_panics_the_skittish():
    game = Game(hero("Pistol"), foe(traits="Skittish"))
    game.attack("attack=95")
    assert game.has() == {"broken": 3}


@cases(("trait", "save"), [("Daemonic 8", "daemonic=1"), ("Unstable", "")])
def test_some_do_not_outlast_0_wounds(trait, save):
    game = Game(hero("Sword"), foe(traits=trait, typed_wounds=4))
    game.attack(f"attack=55 {save}")
    assert game["b"].dead


def test_the_unstable_lose_the_gap_in_advantage_and_a_swarm_gnaws():
    game = Game(hero(traits="Swarm"), foe(traits="Unstable")).engage("a", "b").set_advantage(a=3)
    game.end_round()
    assert game.lost() == 3 + 1


def test_the_painless_ignore_injuries_however_they_came_but_not_conditions():
    game = Game(hero("Sword"), foe(traits="Painless"))
    game.attack("attack=1 critical-location=30 critical=35")
    game.give("b", "fracture", part="left_leg")
    assert (game.target("b", "WS"), game.stat("b", "M"), game["b"].stacks("bleeding")) == (50, 4, 1)


@cases(("harm", "fire", "die", "wounds"), [(10, False, 6, 36), (10, True, 0, 30), (40, False, 7, 0), (40, False, 8, 1)])
def test_regenerate(harm, fire, die, wounds):
    game = Game(hero(), foe(traits="Regenerate"))
    game.do("harm", dice=str(harm), location="body", fire=fire, who=["b"])
    game.end_round(f"regenerate={die}" if die else "")
    assert game.sheets["b"].wounds == wounds


def test_regenerating_10_closes_a_critical_wound():
    game = Game(hero("Sword"), foe(traits="Regenerate"))
    game.attack("attack=1 critical-location=50 critical=30")
    game.end_round("regenerate=10")
    assert (game.criticals(), game.has()) == ([], {})


@cases(("guides", "answers", "spent"), [("", "int=81", 3), ("", "int=80", 0), ("c", "", 0)])
def test_the_stupid_may_lose_their_turn_without_a_guide(guides, answers, spent):
    game = Game(hero(), foe(traits="Stupid"), *crowd(guides), phase="prepared")
    game.start(answers)
    assert len(game.spent("b")) == spent
