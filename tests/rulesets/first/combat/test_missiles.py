"""Missile weapons: their table, rates, loading and ammunition."""

import pytest

from tests.rulesets.first.support import Game, foe, person, quick
from wfrpdesk.rulesets.common.equipment import gear

rule = pytest.mark.rule

# Strength for an S4 shooter; shots in a round at A4; rounds to load; hands to load and to loose; least S; ranges.
MISSILES = {
    "Short Bow": (2, 2, 0, 2, 2, 2, (16, 32, 150)),
    "Normal Bow": (2, 2, 0, 2, 2, 3, (24, 48, 250)),
    "Long Bow": (3, 2, 0, 2, 2, 4, (32, 64, 300)),
    "Elf Bow": (3, 2, 0, 2, 2, 3, (32, 64, 300)),
    "Light Crossbow": (3, 1, 0, 2, 2, 3, (32, 64, 300)),
    "Heavy Crossbow": (5, 1, 5, 2, 2, 3, (32, 64, 300)),
    "Crossbow Pistol": (1, 1, 2, 2, 1, 1, (16, 32, 50)),
    "Repeating Crossbow": (1, 2, 8, 2, 2, 3, (32, 32, 100)),
    "Sling": (3, 1, 0, 2, 1, 2, (24, 36, 150)),
    "Staff Sling": (4, 1, 1, 2, 2, 3, (24, 36, 200)),
    "Javelin": (3, 1, 0, 1, 1, 3, (8, 16, 50)),
    "Spear": (4, 1, 0, 1, 1, 3, (4, 8, 25)),
    "Dart": (2, 3, 0, 1, 1, 2, (4, 8, 20)),
    "Throwing Knife": (2, 3, 0, 1, 1, 2, (4, 8, 20)),
    "Throwing Axe": (4, 1, 0, 1, 1, 3, (4, 8, 20)),
    "Blowpipe": (None, 1, 0, 2, 2, 1, (12, 24, 50)),
    "Lasso": (None, 1, 2, 2, 1, 1, (8, 16, 30)),
    "Bolas": (1, 1, 0, 1, 1, 2, (12, 24, 50)),
    "Pistol": (4, 1, 3, 1, 1, 2, (8, 16, 50)),
    "Blunderbuss": (5, 1, 3, 2, 2, 3, (24, 48, 250)),
    "Bomb": (6, 1, 0, 1, 1, 2, (2, 6, 10)),
    "Incendiary": (None, 1, 0, 1, 1, 2, (2, 6, 10)),
    "Improvised": (4, 1, 0, 1, 1, 2, (2, 6, 10)),
}
LOOSE = {"weapon": "1:missile"}


def shots(game, **fields):
    """Miss as often as the rules allow this round."""
    count = 0
    while not game.objection("attack", **fields):
        game.attack("hit=98" + " lands=" * (game.sheets["a"].items[0].kind == "Bomb"), **fields)
        count += 1
    return count


@rule("1e.missile.table", "1e.missile.rate")
@pytest.mark.parametrize("name", MISSILES)
def test_every_rows_strength_rate_and_loading(name):
    strength, rate, load_rounds, *_ = MISSILES[name]
    game = Game(quick(name if load_rounds else f"{name} × 9", S=4, A=4, I=200), foe())
    previews = dict(game.form("attack", **LOOSE).previews)
    assert (previews["Damage"][1].value if "Damage" in previews else None) == strength
    assert shots(game, **LOOSE) == rate
    game.item("a", game.sheets["a"].items[0].name).loaded = 0
    for number in range(load_rounds):
        game.until(2 + number)
        assert "not ready" in game.objection("attack", **LOOSE)
        game.do("load")
        assert (game.left("a"), shots(game, **LOOSE)) == (0, 0)
    game.until(2 + load_rounds)
    assert shots(game, **LOOSE) == rate


@rule("1e.missile.table")
@pytest.mark.parametrize("name", MISSILES)
def test_every_rows_hands(name):
    _, _, load_rounds, to_load, to_loose, _, _ = MISSILES[name]
    game = Game(quick(name, S=4), foe())
    game.give("a", "arm_out", part="left_arm")
    assert bool(game.objection("attack", **LOOSE)) == (to_loose == 2 or (to_load == 2 and not load_rounds))
    if load_rounds:
        game.sheets["a"].items[0].loaded = 0
        assert bool(game.objection("load")) == (to_load == 2)


@rule("1e.missile.table", "1e.missile.minimum-strength", "1e.base.to-hit")
@pytest.mark.parametrize("name", MISSILES)
def test_every_rows_ranges_and_least_strength(name):
    *_, least, (short, long, extreme) = MISSILES[name]
    game, awkward = Game(quick(name, S=least, I=200), foe()), -10 * (name == "Improvised")
    needed = [game.to_hit(distance=yards, **LOOSE) - awkward for yards in (short, short + 1, long, long + 1, extreme)]
    assert needed == ([50, 40, 40, 30, 30] if long > short else [50, 30, 50, 30, 30])
    assert not game.objection("attack", distance=extreme, **LOOSE)
    assert "at most" in game.objection("attack", distance=extreme + 1, **LOOSE)
    assert Game(quick(name, S=least - 1), foe()).to_hit(distance=0, **LOOSE) == 25 + awkward


@rule("1e.missile.table")
@pytest.mark.parametrize(("sling", "bullet", "stone"), [("Sling", 3, 2), ("Staff sling", 4, 3)])
def test_stones_are_weaker_than_bullets(sling, bullet, stone):
    for shot, strength in (("Sling bullet", bullet), ("Sling stone", stone)):
        game = Game(quick(sling, f"{shot} × 2"), foe(), phase="prepared")
        fields = {"ammunition": shot}
        if sling == "Staff sling":
            game.item("a", sling).loaded = 0
            game.do("load", **fields)
            fields = {}
        game.do("start")
        game.attack("hit=27 damage=1", **fields)
        assert (game.lost(), game.item("a", shot).quantity) == (1 + strength, 1)


@rule("1e.base.to-hit", "1e.base.damage", "1e.base.skills")
@pytest.mark.parametrize(
    ("fields", "needed", "bonus"),
    [
        *[({"distance": 25}, 50, 1), ({"distance": 49}, 40, 0), ({"cover": "soft"}, 50, 2), ({"cover": "hard"}, 40, 2)],
        *[({"small": True}, 50, 2), ({"moving_mount": True}, 50, 2), ({"called": "body"}, 40, 2)],
    ],
)
def test_a_marksmans_range_and_cover(fields, needed, bonus):
    game = Game(quick("Normal bow", WS=10, skills=["Marksmanship", "Strike Mighty Blow"]), foe())
    script = game.attack("hit=27 damage=6 additional=98", **fields)
    assert (script.needed("hit"), script.needed("additional"), game.lost()) == (needed, 50, 6 + bonus)


@rule("1e.missile.minimum-strength", "1e.specialist.familiarity")
def test_a_weak_thrower_has_half_the_skill_and_range():
    game = Game(quick("Javelin", S=2, BS=35, role="party"), foe())
    assert [game.to_hit(distance=yards) for yards in (4, 5, 8, 9, 25)] == [18, 8, 8, -2, -2]
    assert "25 yards" in game.objection("attack", distance=26)
    assert Game(quick("Javelin", S=2, BS=35, role="party", strange=["Javelin"]), foe()).to_hit() == 9


@rule("1e.missile.minimum-strength")
def test_a_weak_archer_keeps_the_range_and_a_stun_makes_nobody_too_weak():
    assert Game(quick("Normal bow", S=2), foe()).to_hit(distance=24) == 25
    game = Game(quick("Javelin"), foe())
    game.give("a", "stunned")
    assert game.to_hit(distance=8) == 25


@rule("1e.missile.rate")
@pytest.mark.parametrize(
    ("name", "attacks", "count", "left"),
    [("Normal bow", 1, 1, 0), ("Normal bow", 3, 2, 1), ("Dart × 5", 2, 2, 0), ("Repeating crossbow", 1, 2, 0)],
)
def test_the_rate_is_limited_by_a(name, attacks, count, left):
    game = Game(quick(name, A=attacks), foe())
    assert (shots(game), game.left("a")) == (count, left)


@rule("1e.missile.rate")
def test_the_repeater_empties_in_five_rounds_and_refills_from_what_there_is():
    game, fired = Game(quick("Repeating crossbow", "Bolt × 7"), foe()), []
    for number in range(1, 7):
        game.until(number)
        fired.append(shots(game))
    assert fired == [2, 2, 2, 2, 2, 0]
    for number in range(6, 14):
        game.until(number)
        game.do("load")
    assert (game.item("a", "Repeating crossbow").loaded, game.item("a", "Bolt").quantity) == (7, 0)


@rule("1e.missile.rate")
def test_arrows_are_counted_once_entered_and_then_another_weapon_is_suggested():
    game = Game(quick("Normal bow", "Arrow × 1", "Knife", A=2), foe())
    assert shots(game) == 1
    assert "no arrow left" in game.objection("attack")
    assert game.scene.suggested("a") == "draw"


@rule("1e.missile.rate")
def test_giving_away_the_last_arrows_leaves_none_to_shoot():
    game = Game(quick("Normal bow", "Arrow × 5"), foe())
    game.do("loot", **{"from": "a", "to": "b", "items:a": ["2"]})
    assert [gear.stock(game.sheets[key], "Arrow") for key in "ab"] == [0, 5]
    assert "no arrow left" in game.objection("attack")


@rule("1e.missile.rate")
def test_loading_takes_a_whole_round_and_a_hand():
    game = Game(quick("Pistol", "Sword", "Shield", A=3), foe())
    game.attack("hit=98")
    assert "whole round" in game.objection("load")
    game.until(2)
    assert not game.objection("load")
    game.do("draw", item="2", old="stow")
    game.until(3)
    assert "free hand" in game.objection("load")


@rule("1e.bow.under-draw")
@pytest.mark.parametrize(("attacks", "arrows"), [(1, 2), (2, 3), (3, 3)])
def test_under_drawing(attacks, arrows):
    game = Game(quick("Elf bow", A=attacks, skills=["Under Draw Bow"]), foe())
    game.attack("hit=27 damage=3", draw="under")
    assert (game.lost(), game.damage()) == (4, 1)
    assert "drawn alike" in game.objection("attack", draw="")
    assert 1 + shots(game) == arrows


@rule("1e.bow.over-draw")
@pytest.mark.parametrize(("attacks", "arrows"), [(2, [1, 1, 1]), (1, [1, 0, 1])])
def test_over_drawing(attacks, arrows):
    game, fired = Game(quick("Elf bow", A=attacks, skills=["Over Draw Bow"]), foe()), []
    assert game.damage(draw="over") == 5
    for number in (1, 2, 3):
        game.until(number)
        fired.append(shots(game, draw="over"))
    assert fired == arrows


@rule("1e.bow.under-draw", "1e.bow.over-draw")
@pytest.mark.parametrize(("name", "skills"), [("Elf bow", []), ("Light crossbow", ["Under Draw Bow", "Over Draw Bow"])])
def test_drawing_needs_a_bow_and_the_skill(name, skills):
    assert "draw" not in Game(quick(name, skills=skills), foe()).form("attack").values


@rule("1e.missile.table")
@pytest.mark.parametrize(
    ("skills", "face", "kinds"), [([], 30, set()), ([], 31, {"poisoned"}), (["Immunity to Poison"], 40, set())]
)
def test_a_blowpipe_only_poisons(skills, face, kinds):
    game = Game(quick("Blowpipe"), foe(skills=skills))
    game.attack(f"hit=27 poison={face}")
    assert (game.lost(), game.kinds()) == (0, kinds)


@rule("1e.missile.table")
@pytest.mark.parametrize("name", ["Lasso", "Net"])
def test_the_entangled_cannot_move_or_attack_until_they_pass_an_s_test(name):
    game = Game(quick(name), foe("Sword"))
    game.attack("hit=27", **LOOSE)
    for number, face in ((1, 31), (2, 30)):
        game.until(number, "b")
        assert "entangled" in game.objection("attack", "b")
        assert "entangled" in game.objection("flee", "b")
        assert game.scene.suggested("b") == "break-free"
        game.do("break-free", f"free={face}", "b")
    assert (game.lost(), game.kinds()) == (0, set())


@rule("1e.missile.table")
def test_a_bomb_hurts_all_within_eight_feet_even_its_thrower():
    game = Game(quick("Bomb × 2"), foe(), person("c", "Mail shirt"), person("d"))
    game.attack("hit=27 location=60 damage=1 location=60 damage=2 location=60 damage=3", target="b", group=["a", "c"])
    assert [game.lost(key) for key in "abcd"] == [8, 7, 7, 0]
    assert game.things("a") == [("Bomb", 1, "carried")]


@rule("1e.missile.table")
def test_the_gm_says_whom_a_missed_bomb_catches():
    game = Game(quick("Bomb"), foe(), person("c"))
    game.attack("hit=98 lands=c location=60 damage=1")
    assert (game.lost("b"), game.lost("c"), game.things("a")) == (0, 7, [])


@rule("1e.missile.table")
def test_fire_burns_each_round_until_it_is_put_out():
    game = Game(quick("Incendiary"), foe("Mail shirt"))
    game.attack("hit=27")
    game.next()
    assert str(game.next("drain=5").asked["drain"].dice) == "2d4"
    game.next()
    game.do("put-out", actor="b")
    game.until(4)
    assert (game.lost(), game.kinds(), game.things("a")) == (5, set(), [])


def test_what_is_thrown_lies_on_the_ground_to_be_picked_up():
    game = Game(quick("Dart × 3", A=2), foe())
    shots(game)
    assert game.things("a") == [("Dart", 1, "carried"), ("Dart", 2, "dropped")]
    game.until(2)
    game.do("drop", move="Pick up:2")
    assert (game["a"].load.carried.value, game.left("a")) == (30, 1)


def test_a_fumbled_throw_costs_one_of_the_stack():
    game = Game(quick("Dart × 3"), foe())
    game.attack("hit=99 mishap=95")
    assert [(item.quantity, item.broken) for item in game.sheets["a"].items] == [(2, False), (1, True)]
