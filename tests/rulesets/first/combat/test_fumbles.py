"""Fumbles and misfires. The tables are stand-ins, so the expected effects are those that their texts describe."""

import pytest

from tests.rulesets.first.support import Game, foe, person, quick
from wfrpdesk.rulesets.first.content.catalogue import shipped_tables

rule = pytest.mark.rule
TRAINED = ["Specialist Weapon (Firearms)", "Specialist Weapon (Bomb)"]
TABLES = {"Sword": "one_handed", "Two-handed axe": "two_handed", "Pistol": "gunpowder", "Bomb": "bomb"}
# A row's last number: further dice, conditions with their rounds, where the weapon ends up, and Wounds lost.
ROWS = {
    ("Sword", 30): ("", {"hampered": 1}, "held", 0),
    ("Sword", 50): ("", {"parry_only": 1}, "held", 0),
    ("Sword", 65): ("", {"no_actions": 1}, "held", 0),
    ("Sword", 80): ("", {"hampered": 1}, "dropped", 0),
    ("Sword", 90): ("duration=3", {"hand_out": 3}, "dropped", 0),
    ("Sword", 99): ("", {"parry_only": 1}, "broken", 0),
    ("Sword", 100): ("own-damage=4", {"no_actions": 1}, "broken", 4),
    ("Two-handed axe", 30): ("", {"hampered": 2}, "held", 0),
    ("Two-handed axe", 50): ("", {"parry_only": 1, "hampered": 2}, "held", 0),
    ("Two-handed axe", 65): ("", {"no_actions": 1}, "held", 0),
    ("Two-handed axe", 80): ("", {"parry_only": 1}, "dropped", 0),
    ("Two-handed axe", 90): ("duration=4", {"arm_out": 4}, "dropped", 0),
    ("Two-handed axe", 99): ("", {"no_actions": 1}, "broken", 0),
    ("Two-handed axe", 100): ("own-damage=4", {"no_actions": 1}, "broken", 5),
    ("Pistol", 45): ("", {}, "held", 0),
    ("Pistol", 65): ("duration=2", {"hampered": 2}, "held", 0),
    ("Pistol", 80): ("", {"no_actions": 1}, "dropped", 0),
    ("Pistol", 92): ("", {"parry_only": 1}, "broken", 0),
    ("Pistol", 99): ("own-damage=4", {}, "broken", 4),
    ("Pistol", 100): ("location=60 own-damage=4", {}, "broken", 8),
    ("Bomb", 55): ("", {}, "gone", 0),
    ("Bomb", 75): ("duration=2", {"hampered": 2}, "gone", 0),
    ("Bomb", 90): ("own-damage=3", {"no_actions": 1}, "gone", 3),
    ("Bomb", 99): ("location=60 own-damage=4", {}, "gone", 6),
    ("Bomb", 100): ("location=60 own-damage=4", {}, "gone", 10),
}


def fate_of(game):
    item = next(iter(game.sheets["a"].items), None)
    return "gone" if item is None else "broken" if item.broken else "held" if item.hand else item.place


def test_no_row_is_left_out_here():
    mishaps = shipped_tables().mishaps
    assert list(ROWS) == [(name, row.upto) for name, table in TABLES.items() for row in mishaps[table].rows]


@rule("1e.base.fumbles")
@pytest.mark.parametrize(("name", "face"), ROWS)
def test_every_result_becomes_state_and_runs_out(name, face):
    answers, conditions, fate, lost = ROWS[name, face]
    game = Game(quick(name, skills=TRAINED), foe())
    game.attack(f"hit=99 mishap={face} {answers}")
    assert (fate_of(game), game.lost("a"), game.lost("b")) == (fate, lost, 0)
    assert game.to_hit(weapon="0:melee") == (40 if "hampered" in conditions else 50)
    assert not any(item.loaded for item in game.sheets["a"].items)
    for turns in range(5):
        game.until(turns + 1, "b")
        assert game.kinds("a") == {kind for kind, rounds in conditions.items() if rounds > turns}


@rule("1e.base.fumbles")
@pytest.mark.parametrize(
    ("name", "answers", "lost"),
    [
        *[("Sword", "hit=44 damage=1", 4), ("Sword", "hit=55 mishap=1", 0), ("Sword", "hit=100 mishap=1", 0)],
        *[("Normal bow", "hit=44 damage=1", 3), ("Normal bow", "hit=55 mishap=1", 0)],
        *[("Pistol", "hit=11 mishap=1", 0), ("Bomb", "hit=11 mishap=1", 0), ("Swivel gun", "hit=11 mishap=1", 0)],
    ],
)
def test_a_failed_double_fumbles_and_any_double_misfires(name, answers, lost):
    game = Game(quick(name, S=3, I=200), foe())
    game.attack(answers)
    assert game.lost() == lost


@rule("1e.base.fumbles")
def test_a_fumbled_parry_lets_the_blow_through():
    game = Game(quick("Sword"), foe("Sword", defence="parry"))
    game.attack("hit=27 parry=55 mishap=70 damage=1")
    assert (game.held("b"), game.lost()) == ([], 4)


@rule("1e.base.fumbles")
def test_a_fumbled_parry_can_be_the_end():
    game = Game(quick("Sword"), foe("Sword", W=4, defence="parry"))
    game.attack("hit=27 parry=55 mishap=100 own-damage=5 critical=100")
    assert game.kinds() == {"dead"}


@rule("1e.base.fumbles")
def test_teeth_cannot_be_dropped_or_broken():
    game = Game(quick("Bite"), foe())
    game.attack("hit=99 mishap=95")
    assert (game.things("a"), game.item("a", "Bite").broken) == ([("Bite", 1, "carried")], False)


@rule("1e.specialist.flail", "1e.base.fumbles")
@pytest.mark.parametrize(
    ("name", "known", "answers", "kinds"),
    [
        ("Flail", [], "11", {"parry_only"}),
        ("Flail", [], "10", {"hampered"}),
        ("Flail", ["Specialist Weapon (Flail Weapons)"], "30", {"hampered"}),
        ("Two-handed flail", [], "31", {"no_actions"}),
        ("Two-handed flail", [], "100 own-damage=1", {"no_actions"}),
        ("Halberd", [], "30", {"hampered"}),
    ],
)
def test_untrained_flails_fumble_at_20_more(name, known, answers, kinds):
    game = Game(quick(name, skills=known), foe())
    assert game.to_hit() == (30 if name == "Two-handed flail" else 40)
    game.attack(f"hit=99 mishap={answers}")
    assert game.kinds("a") == kinds


@rule("1e.specialist.misfire")
@pytest.mark.parametrize(
    ("name", "skill"),
    [
        ("Pistol", "Specialist Weapon (Firearms)"),
        ("Swivel gun", "Specialist Weapon (Artillery)"),
        ("Bomb", "Specialist Weapon (Bomb)"),
    ],
)
@pytest.mark.parametrize("trained", ["a", "c"])
def test_a_misfire_follows_the_loader_and_not_the_shooter(name, skill, trained):
    game = Game(quick(name, I=200), foe(), person("c"), phase="prepared")
    game.sheets[trained].skills.append(skill)
    game.item("a", name).loaded = 0
    game.do("side", who=["c"], side="party")
    game.do("load", actor="c")
    game.do("start")
    game.attack("hit=11 mishap=40" + " duration=1" * (trained == "a"))
    assert game.kinds("a") == ({"hampered"} if trained == "a" else set())


@rule("1e.specialist.misfire")
def test_a_gun_that_changes_hands_remembers_its_loader():
    game = Game(quick(skills=TRAINED, A=2), foe("Pistol"))
    game.do("loot", **{"from": "b", "to": "a", "items:b": ["1"]})
    game.do("draw")
    assert any("loaded by B, untrained" in line for line in game.attack("hit=11 mishap=1").log)


@rule("1e.base.fumbles")
@pytest.mark.parametrize("weapon", ["Normal bow", "Light crossbow", "Sling", "Javelin"])
def test_a_shot_or_throw_does_not_fumble_as_a_blow_does(weapon):
    game = Game(quick(weapon), foe())
    script = game.attack("hit=55 mishap=40")
    assert script.asked["mishap"].hint[1] == "Missile fumbles" and game.kinds("a") == {"parry_only"}
