"""Full and Fast Actions, grappling, and the GM's tools."""

import pytest

from tests.rulesets.fourth.support import GRAZE, Game, crowd, foe, hero, person
from wfrpdesk.rulesets.common.equipment import gear

rule = pytest.mark.rule
cases = pytest.mark.parametrize


def emptied(*trappings, **fields):
    sheet = hero(*trappings, **fields)
    sheet.items[0].loaded = 0
    return Game(sheet, foe())


def loaded(game):
    return game.sheets["a"].items[0].loaded


@rule("4e.action.full")
def test_fighting_defensively_helps_one_skill_until_the_next_turn():
    game = Game(hero("Sword"), foe("Sword"))
    game.do("defend", skill="Dodge")
    assert (game.spent(), game.defences("b")) == ({"full"}, "Hand Weapon 50 or Dodge 60")
    game.end_round()
    assert game.defences("b") == "Hand Weapon 50 or Dodge 40"


@rule("4e.action.full")
@cases(("between", "needed"), [(False, 70), (True, 50)])
def test_aiming_helps_a_shot_that_is_the_next_full_action(between, needed):
    game = Game(hero("Repeater Handgun"), foe(traits="Construct"))
    game.next()
    game.do("aim")
    game.end_round()
    if between:
        game.next()
        game.do("defend")
        game.end_round()
    assert game.attack("attack=85", yards=30).needed("attack") == needed
    assert game.to_hit(yards=30) == 50


@rule("4e.action.full", "4e.base.qualities")
def test_a_reload_adds_up_sl_and_a_total_below_0_starts_again():
    game = emptied("Handgun")
    assert "not loaded" in game.objection("attack", weapon="1")
    for face, so_far in ((35, 2), (95, 0), (35, 2)):
        game.do("reload", f"test={face}")
        assert (game.item("a", "Handgun").loading, loaded(game), game.spent()) == (so_far, 0, {"full"})
        game.end_round()
    game.do("reload", "test=45")
    assert loaded(game) == 1


@rule("4e.action.full")
@cases("wounded", [True, False])
def test_a_wound_or_another_full_action_spoils_a_reload(wounded):
    game = emptied("Handgun")
    game.do("reload", "test=35")
    if wounded:
        game.do("harm", dice="1", location="body", who=["a"])
    else:
        game.end_round()
        game.do("defend")
        game.next()
    assert game.item("a", "Handgun").loading == 0


@rule("4e.action.full", "4e.base.talents")
@cases(
    ("weapon", "talent", "done"),
    [("Crossbow", "", 0), ("Crossbow", "Rapid Reload", 1), ("Crossbow", "Gunner", 0), ("Pistol", "Gunner", 1)],
)
def test_reloading_talents(weapon, talent, done):
    game = emptied(weapon, talents=talent)
    game.do("reload", "test=50")
    assert loaded(game) == done


@rule("4e.action.full")
def test_a_crossbow_with_no_rating_takes_a_full_action_and_no_test():
    game = emptied("Crossbow Pistol")
    game.do("reload")
    assert (loaded(game), game.spent()) == (1, {"full"})


@rule("4e.action.full", "4e.action.fast")
@cases(("place", "part"), [("belt", "fast"), ("Pouch", "fast"), ("Backpack", "full"), ("ground", "full")])
def test_where_a_thing_is_decides_what_it_takes_to_get_it(place, part):
    sheet = hero("Dagger", "Pouch", "Backpack")
    dagger, pouch, pack = sheet.items
    (gear.drop if place == "ground" else gear.stow)(dagger)
    if place in ("Pouch", "Backpack"):
        gear.pack(sheet, dagger, pouch if place == "Pouch" else pack)
    game = Game(sheet, foe())
    game.draw("Dagger")
    assert (game.spent(), game.held("a")) == ({part}, ["Dagger"])


@rule("4e.action.fast")
def test_dropping_is_fast_and_changing_weapons_takes_two():
    game = Game(hero("Sword", "Dagger"), foe())
    game.draw("Dagger")
    assert (game.spent(), game.held("a")) == ({"fast", "full"}, ["Dagger"])
    game.end_round()
    game.do("drop")
    assert (game.spent(), game.item("a", "Dagger").place) == ({"fast"}, "dropped")


@rule("4e.action.fast")
@cases("weapon", ["Bow", "Sling"])
def test_an_archer_who_stands_still_shoots_every_round(weapon):
    game = Game(hero(weapon), foe())
    game.attack("attack=95", yards=50)
    assert loaded(game) == 0
    game.do("reload")
    assert (loaded(game), game.spent()) == (1, {"full", "fast"})
    assert "moving or shooting, but not both" in game.objection("move")
    game.end_round()
    assert game.scene.shooting_first


@rule("4e.action.fast")
def test_the_fast_reload_goes_with_moving_or_shooting_but_not_both():
    game = emptied("Bow")
    game.do("move")
    game.do("reload")
    assert game.spent() == {"move", "fast"}
    assert all("moving or shooting, but not both" in game.objection(action) for action in ("attack", "defend"))
    game = Game(hero("Bow"), foe())
    game.attack("attack=95", yards=50)
    game.do("move")
    assert "no Full Action" in game.objection("reload")


@rule("4e.action.fast")
def test_otherwise_a_bow_takes_a_full_action_and_no_test():
    game = emptied("Bow", "Backpack")
    game.do("drop", item="2")
    game.do("reload")
    assert (loaded(game), game.spent()) == (1, {"fast", "full"})


@rule("4e.action.full", "4e.base.advantage")
def test_any_other_test_is_a_full_action_and_may_earn_advantage():
    game = Game(hero(), foe())
    game.do("other", "test:a=40", test="Intimidate", earns=True)
    assert (game.spent(), game.advantage()) == ({"full"}, [1, 0])


def grappling(**fields):
    game = Game(hero(**fields), foe("Mail Coat")).engage("a", "b")
    game.do("grapple", "attack=55")
    game.end_round()
    return game


@rule("4e.base.grappling")
@cases(("rolls", "held"), [("attack=35 defence=55", {"entangled": 1}), ("attack=55 defence=35", {})])
def test_taking_hold_is_an_unarmed_attack_like_any_other(rolls, held):
    game = Game(hero(), foe("Sword")).engage("a", "b")
    assert game.do("grapple", f"oppose=primary {rolls}").needed("attack") == 40
    assert (game.has(), game.lost(), game.spent()) == (held, 0, {"full"})


@rule("4e.base.grappling", "4e.critical.range")
def test_a_critical_parry_wounds_a_grappler():
    game = Game(hero(), foe("Sword")).engage("a", "b")
    game.do("grapple", f"oppose=primary attack=55 defence=2 {GRAZE}")
    assert game.criticals("a") == ["body"]


@rule("4e.base.grappling")
@cases(("what", "face", "lost", "stacks"), [("hurt", 15, 3, 1), ("hold", 15, 0, 2), ("hurt", 55, 0, 1)])
def test_a_grapple_hurts_through_armour_or_tightens(what, face, lost, stacks):
    game = grappling()
    game.do("grapple", f"test={face} resist=45", what=what)
    assert (game.lost(), game.has()) == (lost, {"entangled": stacks})


@rule("4e.base.grappling")
def test_two_sizes_larger_wins_outright():
    game = grappling(size="Enormous")
    game.do("grapple", what="hold")
    assert game.has() == {"entangled": 2}


@rule("4e.base.grappling")
def test_more_advantage_breaks_a_hold_with_no_test():
    game = grappling().set_advantage(b=1)
    game.next()
    game.do("break-free", actor="b")
    assert (game.has(), game.spent("b")) == ({}, set())


@rule("4e.damage.formula")
@cases(("armour", "lost"), [(True, 5), (False, 7)])
def test_the_gms_damage_is_not_soaked_by_toughness(armour, lost):
    game = Game(hero(), *crowd("bc", "Mail Coat", T=90))
    game.do("harm", "location=50 damage=6 location=50", dice="d10+1", once=True, armour=armour, who=["b", "c"])
    assert (game.lost("b"), game.lost("c")) == (lost, lost)


def test_a_modifier_lasts_its_rounds():
    game = Game(hero("Sword"), foe())
    game.do("modifier", label="Blessing", stat="to_hit", amount=10, rounds=2)
    seen = []
    for _ in range(3):
        seen.append(game.to_hit())
        game.end_round()
    assert seen == [60, 60, 50]


def test_the_gm_gives_back_an_action_with_what_it_ruled_out():
    game = Game(hero("Sword"), foe("Sword"))
    game.attack("oppose=dodge attack=55 defence=15")
    game.do("set", who="a", **{"refund:a": ["full"]})
    game.do("set", who="b", **{"refund:b": ["dodge"]})
    assert (game.objection("attack"), game.objection("retreat")) == ("", "")
    assert game.defences() == "Hand Weapon 60 or Dodge 50"


def test_free_dice():
    assert Game(hero(), foe()).do("dice", "dice=7", dice="2d10+3").said("gives 10")


def test_after_a_fight_things_are_gathered_and_looted_and_it_can_break_out_again():
    game = Game(hero("Sword", role="party"), foe("Dagger"), person("c")).set_advantage(a=2)
    game.do("drop")
    game.give("b", "dead")
    game.do("end")
    game.do("gather")
    game.do("loot", **{"from": "b", "to": "a", "items:b": ["1"]})
    assert (game.encounter.phase, game.held("a")) == ("ended", ["Hand Weapon"])
    assert (game.item("a", "Dagger").place, game.things("b")) == ("carried", [])
    game.do("resume")
    assert (game.now, game.advantage("a"), game.spent()) == ((2, "a"), [0], set())
