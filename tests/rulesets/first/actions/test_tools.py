"""Handling gear, and the GM's own tools."""

import pytest

from tests.rulesets.first.support import Game, foe, person, points, quick
from wfrpdesk.core.errors import Refusal
from wfrpdesk.rulesets.common.equipment import gear

rule = pytest.mark.rule


@pytest.mark.parametrize(("old", "place", "left"), [("drop", "dropped", 2), ("stow", "carried", 0)])
def test_drawing_a_two_handed_weapon_frees_both_hands(old, place, left):
    game = Game(quick("Sword", "Shield", "Quarter staff", A=3), foe())
    assert "not in hand" in game.objection("attack", weapon="3:melee")
    game.do("draw", old=old)
    assert (game.held("a"), game.left("a")) == (["Quarter staff"], left)
    assert game.item("a", "Sword").place == game.item("a", "Shield").place == place


def test_the_disarmed_are_offered_their_weapon_back():
    game = Game(quick("Sword", A=2), foe())
    game.do("drop", move="Drop:1")
    assert game.scene.suggested("a") == "draw"
    game.do("draw")
    assert (game.held("a"), game.scene.suggested("a")) == (["Sword"], "attack")


def test_a_looted_pack_comes_with_all_inside_it_and_the_dead_give_up_their_money():
    victim = foe("Backpack", "Pouch", "Tinderbox × 2", "Mail shirt", money={"crowns": 3, "pennies": 5})
    gear.pack(victim, victim.items[1], victim.items[0])
    gear.pack(victim, victim.items[2], victim.items[1])
    game = Game(quick("Tinderbox", money={"crowns": 1}), victim)
    game.give("b", "dead")
    game.do("loot", **{"items:b": ["1", "3", "4"]})
    taken = [(item.name, item.quantity, depth) for item, depth in gear.in_order(game.sheets["a"])]
    assert taken == [
        ("Tinderbox", 1, 0),
        ("Backpack", 1, 0),
        ("Pouch", 1, 1),
        ("Tinderbox", 2, 2),
        ("Mail shirt", 1, 0),
    ]
    assert (game.things("b"), points(game["a"])) == ([], [0] * 6)
    assert [str(game.sheets[key].money) for key in "ab"] == ["4 GC 0/5", "0 GC 0/0"]


def test_part_of_a_stack_goes_to_the_stash():
    game = Game(quick("Torch × 5", money={"shillings": 9}), person("s", "Torch", role="stash"), phase="between")
    with pytest.raises(Refusal, match="Tick something"):
        game.form("loot")
    game.do("loot", **{"items:a": ["1"], "quantity:a:1": 2, "money:a": "4s"})
    assert game.things("a") == game.things("s") == [("Torch", 3, "carried")]
    assert [game.sheets[key].money.shillings for key in "as"] == [5, 4]


def test_dice_are_rolled_for_the_gm_or_for_each():
    game = Game(quick(), foe())
    assert game.do("dice", "dice=7 dice=2", dice="2d6-d4+3").log[-1] == "2d6-d4+3 gives 8"
    assert game.do("dice", "dice=1 dice=100", who=["a", "b"]).log[-1] == "d100 gives 01 and 100"
    with pytest.raises(Refusal, match="Type a number"):
        game.form("dice", dice="lots")


@rule("1e.base.damage")
@pytest.mark.parametrize(
    ("fields", "answers", "lost"),
    [
        ({"dice": "2d6"}, "damage=7 damage=5", [5, 5]),
        ({"dice": "2d6", "once": True, "armour": False}, "damage=7", [7, 7]),
        ({"source": "fall", "yards": 5}, "landing=3 landing=3", [7, 5]),
        ({"source": "jump", "yards": 5}, "landing=1 landing=6", [4, 0]),
    ],
)
def test_spells_traps_and_falls(fields, answers, lost):
    game = Game(quick("Mail shirt"), foe(skills=["Acrobatics"]))
    game.do("harm", answers, who=["a", "b"], location="body", **fields)
    assert [game.lost(key) for key in "ab"] == lost


def test_named_modifiers_apply_and_run_out():
    game = Game(quick("Sword"), foe())
    for stat, amount in (("to_hit", 15), ("damage", 2), ("armour", 1), ("WS", -5)):
        game.do("modifier", label="Blessing", stat=stat, amount=amount, rounds=1)
    assert (game.to_hit(), game.damage(), points(game["a"])) == (60, 5, [1] * 6)
    game.next()
    assert (game.to_hit(), game.damage(), points(game["a"])) == (50, 3, [0] * 6)
    with pytest.raises(Refusal, match="Type it in one line"):
        game.form("modifier")


def test_wounds_conditions_and_attacks_can_be_set_by_hand():
    game = Game(quick("Sword"), foe())
    game.do("set", "zero=31", who="b", test=True, **{"wounds:b": 0})
    assert game.kinds() == {"incapacitated", "dying"}
    game.set_wounds("b", 1)
    assert game.kinds() == set()
    game.give("b", "dead")
    game.do("set", who="b", **{"remove:b": ["0:dead"]})
    assert game.kinds() == set()
    game.attack("hit=98")
    game.do("set", refund=1)
    assert game.left("a") == 1
    with pytest.raises(Refusal, match="Change the Wounds"):
        game.form("set")
