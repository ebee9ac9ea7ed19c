"""When a blow is a critical, and what each result of the chart leaves behind."""

import pytest

from tests.rulesets.first.support import Game, foe, quick
from wfrpdesk.rulesets.first.model.character import Condition

rule = pytest.mark.rule

# A row for each ten of the d100, and a column for +1 to +6. A star also makes the victim flee.
CHART = [
    row.split()
    for row in (
        *("1 3 5 7 11* 14*", "2 4 6 9* 13* 15", "3 5 8* 14* 16 16", "4 7 10* 13* 15 15", "5 9* 14* 16 16 16"),
        *("7 12* 15 15 15 15", "9* 16 16 16 16 16", "11* 15 15 15 15 15", "16 16 16 16 16 16", "15 15 15 15 15 15"),
    )
]
DOWN, FALL = "effect=41 duration=2", "parry_only:2"
GUSH = "bleeding d4:med, sudden_death:med"
BOTH, SHIELD, NONE = ["Sword", "Shield"], ["Shield"], []
# The dice that a result calls for, with every test failed; the conditions, with how long; what is still usable in hand.
INJURIES = {
    ("right_arm", 1): ("", "", SHIELD),
    ("right_arm", 2): ("", "", SHIELD),
    ("right_arm", 3): ("", "hand_out:1", SHIELD),
    ("right_arm", 4): ("", "hand_out:med", SHIELD),
    ("right_arm", 5): ("", "hand_out:med", SHIELD),
    ("right_arm", 6): ("duration=6", "arm_out:6", SHIELD),
    ("right_arm", 7): ("", "arm_out:med", SHIELD),
    ("right_arm", 8): ("", "arm_out:med", SHIELD),
    ("right_arm", 9): ("", "arm_out:med", SHIELD),
    ("right_arm", 10): ("", "arm_out:med", SHIELD),
    ("right_arm", 11): ("", "arm_out:med, bleeding 1:med, sudden_death:med", SHIELD),
    ("right_arm", 12): ("", f"arm_lost:, unconscious:med, {GUSH}", SHIELD),
    ("right_arm", 13): ("", f"arm_lost:, helpless:med, {GUSH}", SHIELD),
    ("right_arm", 14): ("", "arm_lost:, helpless:med, bleeding d6:med, sudden_death:med", SHIELD),
    ("left_arm", 1): ("", "", ["Sword"]),
    ("left_arm", 7): ("", "arm_out:med", ["Sword"]),
    ("head", 1): ("", "parry_only:1", BOTH),
    ("head", 2): ("", "parry_only:1", BOTH),
    ("head", 3): ("duration=4", "parry_only:4", BOTH),
    ("head", 4): ("", "no_actions:1", BOTH),
    ("head", 5): ("duration=4", "no_actions:4", BOTH),
    ("head", 6): ("", "prone:1", BOTH),
    ("head", 7): ("", "hampered:med", BOTH),
    ("head", 8): ("", "parry_only:1, hampered:med", BOTH),
    ("head", 9): ("", "one_eyed:, no_actions:1, hampered:med", BOTH),
    ("head", 10): ("duration=4", "unconscious:1440med", BOTH),
    ("head", 11): ("duration=10 effect=51", "unconscious:3600med, addled:", BOTH),
    ("head", 12): ("duration=4", "unconscious:med, dying:4med", BOTH),
    ("head", 13): ("duration=6", "unconscious:med, dying:6med", BOTH),
    ("body", 1): ("", "parry_only:1", BOTH),
    ("body", 2): ("", "no_actions:1", BOTH),
    ("body", 3): ("duration=4", "parry_only:4", BOTH),
    ("body", 4): ("duration=4", "shield_only:4", SHIELD),
    ("body", 5): ("duration=4", "prone:4", BOTH),
    ("body", 6): ("", "no_actions:1, hampered:med", BOTH),
    ("body", 7): ("", "weakened:med", BOTH),
    ("body", 8): ("", "weakened:med, slowed:med, unsteady:med", BOTH),
    ("body", 9): ("", "unconscious:med, bleeding 1:med", BOTH),
    ("body", 10): ("", "unconscious:med, bleeding d4:med, bedridden:70d, frail:", BOTH),
    ("body", 11): ("duration=18", "parry_only:med, fading:med, crippled:126d", BOTH),
    ("body", 12): ("effect=51", "no_actions:med, paralysed:", BOTH),
    ("body", 13): ("", "parry_only:med, crippled:70d, bleeding d4:med", BOTH),
    ("left_leg", 1): ("effect=41", "", SHIELD),
    ("left_leg", 2): ("", "parry_only:1", BOTH),
    ("left_leg", 3): (DOWN, FALL, NONE),
    ("left_leg", 4): ("duration=4", "lame:4", BOTH),
    ("left_leg", 5): (f"effect=21 {DOWN}", f"lame:med, {FALL}", NONE),
    ("left_leg", 6): (f"effect=11 {DOWN}", f"lame:med, {FALL}", NONE),
    ("left_leg", 7): (DOWN, f"lame:med, {FALL}", NONE),
    ("left_leg", 8): (DOWN, f"{FALL}, bleeding 1:med, sudden_death:med", NONE),
    ("left_leg", 9): ("", "floored:med, bleeding 1:med, sudden_death:med", BOTH),
    ("left_leg", 10): ("duration=2", f"{FALL}, {GUSH}, needs_support:med", NONE),
    ("left_leg", 11): ("", f"leg_lost:, unconscious:med, {GUSH}", BOTH),
    ("left_leg", 12): ("", f"leg_lost:, helpless:med, {GUSH}", BOTH),
    ("left_leg", 13): (DOWN, f"{FALL}, crippled:70d, {GUSH}", NONE),
    ("right_leg", 14): ("", "leg_lost:, helpless:med, bleeding d6:med, sudden_death:med", BOTH),
    **{(where, 14): ("", "dead:", BOTH) for where in ("head", "body")},
    **{
        (where, number): ("", "dead:", BOTH)
        for where in ("head", "body", "left_arm", "left_leg")
        for number in (15, 16)
    },
}


def hurt(game, where, damage, answers):
    return game.do("harm", answers, who=["b"], location=where, dice=str(damage), armour=False)


def injured(where, number, answers="", game=None):
    """B has W 10, so the excess over 5 is the column."""
    column, row = next((c, r) for c in range(4) for r in range(10) if CHART[r][c].rstrip("*") == str(number))
    game = game or Game(quick("Sword"), foe("Sword", "Shield", W=10, T=5))
    hurt(game, where, 6 + column, f"{'stun=1' * (where == 'head')} critical={row * 10 + 1} {answers}")
    game.sheets["b"].health.wounds_lost = 0
    return game


def state(game):
    return {
        f"{each.kind} {each.dice}".strip()
        + f":{each.rounds or ''}{f'{each.days}d' * bool(each.days)}{'med' * (each.until == 'treated')}"
        for each in game["b"].conditions
        if each.kind not in ("severe", "must_flee")
    }


def expected(key):
    return set(filter(None, INJURIES[key][1].split(", ")))


@rule("1e.critical.threshold")
@pytest.mark.parametrize(
    ("full", "left", "damage", "column"),
    [(5, 5, 3, 0), (5, 5, 4, 1), (8, 1, 4, 0), (8, 1, 5, 1), (7, 7, 15, 6), (7, 7, 9, 5), (6, 6, 4, 1), (1, 1, 1, 0)],
)
def test_the_threshold_is_half_of_full_wounds(full, left, damage, column):
    game = Game(quick("Sword", S=damage - 1), foe(W=full, health={"wounds_lost": full - left}))
    zero = " zero=1" * (damage >= left and not column)
    script = game.attack(f"hit=27 damage=1{' critical=100' * bool(column)}{zero}")
    assert [f"critical +{column}" in line for line in script.log].count(True) == bool(column)


@rule("1e.critical.threshold", "1e.base.prone")
def test_the_threshold_counts_parry_armour_and_doubling():
    game = Game(quick("Sword", S=8, A=2), foe("Sword", "Mail shirt", W=8, defence="parry"))
    game.attack("hit=27 parry=1 parried=2 damage=2")
    assert (game.lost(), game["b"].conditions) == (3, [])
    game.give("b", "prone")
    assert "critical +6" in " ".join(game.attack("damage=1 critical=100", called="body").log)


@rule("1e.critical.threshold", "1e.base.critical-effects")
@pytest.mark.parametrize("column", range(6))
def test_every_cell_of_the_chart(column):
    dice = {"3": "", "6": "duration=1"}
    for face in (*range(1, 101, 10), *range(10, 101, 10)):
        cell = CHART[(face - 1) // 10][column]
        game, number = Game(quick(), foe(W=100)), cell.rstrip("*")
        script = hurt(game, "left_arm", 51 + column, f"critical={face} {dice.get(number, '')}")
        assert any(f"left arm {number}." in line for line in script.log)
        assert ("must_flee" in game.kinds()) == (cell.endswith("*") and int(number) < 12)


@rule("1e.base.critical-effects")
@pytest.mark.parametrize("key", INJURIES, ids=str)
def test_every_injury_becomes_state(key):
    answers, _, held = INJURIES[key]
    game = injured(*key, answers)
    assert (state(game), game.held("b")) == (expected(key), held)


@rule("1e.base.critical-effects", "1e.base.healing")
@pytest.mark.parametrize("key", [key for key in INJURIES if expected(key) - {"dead:"}], ids=str)
def test_every_injury_runs_out_on_time(key):
    game, due = injured(*key, INJURIES[key][0]), expected(key)
    if any(each.endswith("med") for each in due):
        game.do("first-aid", "effect=1" * (key == ("head", 13)), word=True)
    due = dict(each.split(":") for each in due if not each.endswith("med"))
    assert game.kinds() - {"must_flee"} == set(due)
    if "prone" in due:
        return  # what follows has a test of its own
    for turns in range(1, 7):
        game.until(turns + 1)
        assert game.kinds() - {"must_flee"} == {
            kind for kind, time in due.items() if not time.isdigit() or int(time) > turns
        }
    game.do("end")
    game.go_home()
    days = max([int(time[:-1]) for time in due.values() if time.endswith("d")], default=2)
    game.do("rest", who=["b"], days=days - 1)
    assert game.kinds() == {kind for kind, time in due.items() if not time.isdigit()}
    game.do("rest", who=["b"], days=1)
    assert game.kinds() == {kind for kind, time in due.items() if not time}


@rule("1e.base.critical-effects")
@pytest.mark.parametrize(("key", "answers", "rounds"), [(("head", 6), "", 1), (("body", 5), "duration=3", 3)])
def test_the_prone_rise_able_only_to_parry(key, answers, rounds):
    game = injured(*key, answers)
    game.until(rounds)
    assert game["b"].prone
    game.next("duration=2")
    game.until(rounds + 2, "b")
    assert game.kinds() == {"parry_only"}
    game.next()
    assert game.kinds() == set()


@rule("1e.base.critical-effects")
@pytest.mark.parametrize(
    ("key", "answers", "left"),
    [
        (("head", 11), "duration=1 effect=50", {"unconscious:360med"}),
        (("body", 12), "effect=50", {"no_actions:med"}),
        (("left_leg", 1), "effect=40", set()),
        (("left_leg", 3), "effect=40 duration=1", {"parry_only:1"}),
        (("left_leg", 5), "effect=20", {"lame:med"}),
        (("left_leg", 6), "effect=10", {"lame:med"}),
    ],
)
def test_a_passed_test_spares_the_rest(key, answers, left):
    game = injured(*key, answers)
    assert (state(game), game.held("b")) == (left, BOTH)


@rule("1e.base.critical-effects")
def test_a_second_injury_does_not_lose_what_the_first_had_in_store():
    game = injured("body", 9, game=injured("head", 13, "duration=6"))
    game.do("first-aid", "effect=51", word=True)
    assert game.kinds() == {"addled"}


@rule("1e.base.critical-effects")
def test_a_ruined_weapon_stays_on_the_sheet_and_a_dead_arm_recovers_its_grip():
    assert injured("right_arm", 6, "duration=1").item("b", "Sword").broken
    game = injured("right_arm", 7)
    game.do("first-aid", word=True)
    assert game.held("b") == BOTH


@rule("1e.base.critical-effects")
@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("lame", {"M": 2, "I": 20}),
        ("slowed", {"M": 2}),
        ("paralysed", {"M": 0}),
        ("frail", {"T": 2}),
        ("one_eyed", {"BS": 30}),
        ("addled", {"WS": 40, "BS": 40, "I": 30, "Fel": 30}),
        ("weakened", {"M": 3, "WS": 40, "BS": 40, "S": 2, "T": 2, "I": 30, "A": 1, "Fel": 30}),
        ("crippled", {"M": 2, "WS": 25, "BS": 25, "S": 2, "T": 2, "I": 20, "A": 1, "Fel": 20}),
    ],
)
def test_injuries_change_later_rolls(kind, changes):
    game = Game(quick(), foe("Sword", A=2))
    game.give("b", kind)
    stats = {"M": 4, "WS": 50, "BS": 50, "S": 3, "T": 3, "W": 40, "I": 40, "A": 2, "Fel": 40} | changes
    assert {stat: game.stat("b", stat) for stat in stats} == stats
    assert (game.to_hit("b"), game.damage("b")) == (stats["WS"], stats["S"])


@rule("1e.base.critical-effects")
def test_a_lost_eye_leaves_bs_5_and_hampering_adds_up():
    game = Game(quick("Sling", BS=15), foe())
    game.give("a", "one_eyed")
    assert game.to_hit() == 5
    game.give("b", "hampered")
    game.give("b", "hampered")
    assert game.to_hit("b") == 30


@rule("1e.base.critical-effects")
@pytest.mark.parametrize(
    "kind",
    [
        "parry_only",
        "shield_only",
        "no_actions",
        "prone",
        "unconscious",
        "helpless",
        "floored",
        "bedridden",
        "must_flee",
    ],
)
def test_injuries_that_forbid_attacking(kind):
    game = Game(quick("Sword"), foe())
    game.give("a", kind)
    assert game.objection("attack")
    assert game.scene.suggested("a") != "attack"


@rule("1e.base.critical-effects")
def test_only_the_able_must_flee():
    game = injured("right_arm", 9)
    game.next()
    assert game.scene.suggested("b") == "flee"
    game = injured("left_leg", 9)
    game.next()
    assert "cannot move" in game.objection("flee", "b")
    assert game.scene.suggested("b") == "next"


@rule("1e.base.critical-effects")
@pytest.mark.parametrize(
    ("kind", "face", "after"),
    [
        *[("floored", 40, set()), ("floored", 41, {"floored"})],
        *[("unsteady", 40, {"unsteady"}), ("unsteady", 41, {"unsteady", "parry_only"})],
        *[("fading", 30, {"fading"}), ("fading", 31, {"fading", "unconscious"})],
    ],
)
def test_injuries_that_are_tested_each_round(kind, face, after):
    game = Game(quick(), foe())
    game.give("b", kind)
    game.next()
    game.next(f"hold-on={face}")
    assert game.kinds() == after


@rule("1e.base.critical-effects")
def test_each_wound_bleeds_every_round():
    game = injured("left_leg", 12)
    game.sheets["b"].health.conditions.append(Condition("bleeding", until="treated", dice="1"))
    game.next("drain=3")
    game.next("drain=2")
    assert game.lost() == 7


@rule("1e.base.critical-effects")
@pytest.mark.parametrize(("column", "fatal"), [(1, 51), (2, 41), (3, 31), (4, 21), (5, 11), (6, 1)])
def test_sudden_death_kills_or_does_nothing(column, fatal):
    for face in {max(1, fatal - 1), fatal}:
        game = Game(quick(), foe(W=100))
        game.give("b", "sudden_death")
        hurt(game, "body", 50 + column, f"sudden-death={face}")
        assert game.kinds() == {"dead" if face == fatal else "sudden_death"}


@rule("1e.base.critical-effects")
@pytest.mark.parametrize(
    ("on", "fields", "asked"),
    [
        (True, {"minor": True}, "sudden-death"),
        (True, {}, "critical"),
        (True, {"minor": True, "role": "party"}, "critical"),
        (False, {"minor": True}, "critical"),
    ],
)
def test_the_sudden_death_setting_is_for_minor_npcs(on, fields, asked):
    game = Game(quick(), foe(W=10, **fields), sudden_death=on)
    assert list(hurt(game, "body", 6, f"{asked}=1").asked) == [asked]


@rule("1e.base.skills")
def test_strike_to_injure_moves_a_critical_by_ten():
    game = Game(quick("Sword", skills=["Strike to Injure"], defence="ask"), foe("Sword", W=10))
    script = game.attack("hit=27 damage=3 injure=right_leg critical=21 effect=41 duration=1")
    assert [option.key for option in script.asked["injure"].options] == ["body", "right_leg"]
    assert game.held("b") == []


@rule("1e.base.healing")
def test_being_severely_wounded_is_logged_when_it_comes_and_when_it_goes():
    game = Game(quick(), foe(W=8), phase="between")
    wound = {"who": ["b"], "dice": "5", "location": "left_arm"}
    assert game.do("harm", "critical=1", **wound).said("B: Severely wounded")
    game.do("attend", who="b")
    assert game.do("rest", who=["b"], days=5).said("Severely wounded")


@rule("1e.base.fate")
def test_after_fate_the_log_and_the_turn_order_give_the_same_wounds():
    game = Game(quick(), foe(W=8, fate=1))
    script = game.do("harm", "critical=100", who=["b"], dice="20", location="body")
    assert script.said("B has 0 of 8 left") and script.said("spends a Fate point")
    assert next(each.health for each in game.scene.roster_rows() if each.id == "b") == (0, 8)
