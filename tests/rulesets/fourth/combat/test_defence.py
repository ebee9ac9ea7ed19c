"""Opposing, and Advantage."""

import pytest

from tests.rulesets.fourth.support import GRAZE, Game, crowd, foe, hero, person

rule = pytest.mark.rule
cases = pytest.mark.parametrize


def beset(defender, **settings):
    return Game(*crowd("apqr", "Sword"), defender, **settings)


def ladder(game, guards):
    """What each defence needs. They all lose, so that no Advantage gets in."""
    needed = []
    for guard in guards:
        script = game.attack(f"oppose={guard} attack=15 defence=85", game.encounter.acting, odds="0")
        needed.append(script.needed("defence"))
        game.next()
    return needed


@rule("4e.oppose.ladder")
@cases("guards", [("dodge", "secondary", "primary"), ("primary", "dodge", "secondary")])
def test_three_defences_in_any_order_and_then_none_until_the_next_round(guards):
    game = beset(foe("Sword", "Shield", Ag=50, defence="best"))
    assert ladder(game, guards) == [50, 40, 30]
    assert game.defences("r").startswith("Nothing")
    game.end_round()
    assert game.defences() == "Hand Weapon 50 or Shield 50 or Dodge 50"


@rule("4e.oppose.ladder")
def test_each_serves_once_and_declining_uses_no_step():
    game = beset(foe("Sword", "Shield"))
    game.attack("oppose=none attack=55")
    game.next()
    assert ladder(game, ["primary"]) == [50]
    assert game.defences("q") == "Shield 40 or Dodge 30"


@rule("4e.oppose.ladder", "4e.base.talents")
@cases(
    ("defender", "left"),
    [
        (foe("Sword"), "Hand Weapon 50 or Dodge 40"),
        (foe("Zweihander"), "Zweihander 50 or Dodge 40"),
        (foe("Sword", "off Dagger"), "Hand Weapon 50 or Dagger 50 or Dodge 40"),
        (foe(), "Unarmed 50 or Dodge 40"),
        (foe("Bow"), "Dodge 40"),
        (foe(traits="Weapon +7"), "Weapon 50 or Dodge 40"),
        (foe(traits="Weapon +7", skills={"Melee (Basic)": 5, "Dodge": 3}), "Weapon 55 or Dodge 43"),
        (foe(traits="Weapon +7, Bestial"), "Dodge 40"),
    ],
)
def test_what_there_is_to_oppose_with(defender, left):
    assert Game(hero("Sword"), defender).defences() == left


@rule("4e.oppose.ladder")
@cases(
    ("setting", "fields", "needed"),
    [
        (False, {}, 50),
        (True, {}, 30),
        (True, {"talents": "Ambidextrous"}, 40),
        (True, {"skills": {"Melee (Parry)": 1}}, 51),
    ],
)
def test_the_off_hand_penalty_is_a_setting(setting, fields, needed):
    assert ladder(beset(foe("Sword", "Shield", **fields), off_hand_penalty=setting), ["secondary"]) == [needed]


@rule("4e.oppose.ladder", "4e.base.modifiers")
def test_the_ladder_goes_below_the_worst_modifier():
    game = beset(foe("Sword"))
    game.give("b", "fatigued", stacks=4)
    assert ladder(game, ["dodge", "primary"]) == [40 - 30, 50 - 30 - 10]


@rule("4e.oppose.ladder")
@cases(("habit", "guard"), [("best", "primary"), ("dodge", "dodge")])
def test_a_standing_defence(habit, guard):
    game = Game(hero("Sword"), foe("Sword", defence=habit))
    game.attack("attack=55 defence=15")
    assert game["b"].state.now.defences == [guard]


@rule("4e.oppose.levels", "4e.damage.formula")
@cases(
    ("mine", "theirs", "net", "own"), [(35, 55, 6, 6), (65, 85, 6, 3), (15, 35, 6, 8), (85, 65, 0, 0), (35, 15, 0, 0)]
)
def test_the_higher_sl_wins_even_if_negative_and_a_setting_says_which_sl_is_damage(mine, theirs, net, own):
    for setting, lost in (("net", net), ("own", own)):
        game = Game(hero("Sword"), foe("Sword"), damage_levels=setting)
        game.attack(f"oppose=primary attack={mine} defence={theirs}")
        assert (game.lost(), game.advantage()) == (lost, [1, 0] if lost else [0, 1])


@rule("4e.damage.formula")
@cases(("settings", "lost"), [({}, 6), ({"damage_levels": "net"}, 10)])
def test_a_bad_parry_adds_nothing_to_the_damage_by_default(settings, lost):
    game = Game(hero("Sword", WS=51, S=35), foe("Sword", WS=40), **settings)
    game.attack("oppose=primary attack=32 defence=88")
    assert game.lost() == lost


@rule("4e.damage.formula", "4e.base.grappling")
@cases(("settings", "lost"), [({}, 3), ({"damage_levels": "net"}, 3 + 3)])
def test_a_grapple_hurts_by_the_same_sl_as_a_blow(settings, lost):
    game = Game(hero(), foe(), **settings).engage("a", "b")
    game.do("grapple", "attack=45")
    game.end_round()
    game.do("grapple", "test=15 resist=75", what="hurt")
    assert game.lost() == lost


@rule("4e.oppose.levels")
@cases(("skill", "modifier", "lost"), [(51, 0, 4 + 2), (50, 0, 0), (50, 9, 0), (49, 9, 0), (60, -10, 4 + 2)])
def test_a_tie_goes_to_the_higher_unmodified_skill_and_then_the_defender(skill, modifier, lost):
    game = Game(hero("Sword", WS=skill), foe("Sword"))
    game.attack("oppose=primary attack=35 defence=35", modifier=modifier)
    assert game.lost() == lost


@rule("4e.oppose.unopposed")
@cases(("face", "lost"), [(68, 2), (25, 6), (95, 1)])
def test_an_unopposed_blow_always_hits(face, lost):
    game = Game(hero("Sword", WS=45), foe())
    game.attack(f"attack={face}")
    assert game.lost() == lost


@rule("4e.oppose.unopposed", "4e.critical.range")
@cases("face", [98, 99, 100])
def test_an_unopposed_fumble_hits_and_fumbles(face):
    game = Game(hero("Sword"), foe())
    game.attack(f"attack={face} fumble=10")
    assert (game.lost("a"), game.lost("b")) == (1, 1)


@rule("4e.oppose.missiles")
@cases(
    ("shield", "yards", "left"),
    [
        ("Buckler", 5, "Buckler 50 or Dodge 40"),
        ("Buckler", 6, "Nothing"),
        ("Shield", 6, "Shield 50"),
        ("Large Shield", 150, "Large Shield 50"),
        ("off Dagger", 5, "Dodge 40"),
    ],
)
def test_what_can_oppose_a_shot(shield, yards, left):
    assert Game(hero("Bow"), foe("Sword", shield)).defences(yards=yards) == left


@rule("4e.oppose.missiles")
def test_someone_engaged_with_the_shooter_may_parry():
    assert Game(hero("Pistol"), foe("Sword")).engage("a", "b").defences(yards=2) == "Hand Weapon 50 or Dodge 40"


@rule("4e.oppose.missiles")
@cases(("guard", "left"), [("secondary", "Hand Weapon 50 or Dodge 40"), ("dodge", "Hand Weapon 50 or Shield 50")])
def test_opposing_a_shot_uses_that_defence_and_a_step(guard, left):
    game = Game(hero("Bow"), person("p", "Sword"), foe("Sword", "Shield"))
    game.attack(f"oppose={guard} attack=85 defence=15", yards=5)
    assert (game.lost(), game.advantage()) == (0, [0, 1])
    assert game.defences("p") == left


@rule("4e.oppose.missiles")
@cases(("answers", "lost"), [("attack=51", 0), ("attack=38 defence=75", 3 + 2)])
def test_an_opposed_shot_must_pass_its_own_test(answers, lost):
    game = Game(hero("Bow"), foe("Shield"))
    game.attack(f"oppose=secondary {answers}", yards=50)
    assert (game.lost(), game.advantage()) == (lost, [bool(lost), 0])


@rule("4e.shield.coverage")
@cases(
    ("setting", "guard", "lost"),
    [("always", "primary", 5), ("always", "secondary", 5), ("opposing", "primary", 7), ("opposing", "secondary", 5)],
)
def test_when_a_shield_counts_is_a_setting(setting, guard, lost):
    game = Game(hero("Sword"), foe("Sword", "Shield"), shield_points=setting)
    game.attack(f"oppose={guard} attack=25 defence=55")
    assert game.lost() == lost


@rule("4e.critical.range")
@cases(("guard", "criticals"), [("primary", ["body"]), ("dodge", [])])
def test_a_critical_parry_wounds_the_attacker_and_a_critical_dodge_nobody(guard, criticals):
    game = Game(hero("Sword"), foe("Sword"))
    game.attack(f"oppose={guard} attack=55 defence=2 {GRAZE * len(criticals)}")
    assert (game.criticals("a"), game.lost("a")) == (criticals, len(criticals))


@rule("4e.critical.range")
def test_a_critical_wounds_whoever_wins():
    game = Game(hero("Sword", WS=20), foe("Sword"))
    game.attack(f"oppose=primary attack=3 defence=15 {GRAZE}")
    assert (game.criticals(), game.lost()) == (["body"], 1)
    game = Game(hero("Sword"), foe("Sword", WS=20))
    game.attack(f"oppose=primary attack=15 defence=3 {GRAZE}")
    assert (game.criticals("a"), game.lost()) == (["body"], 4 + 4)


@rule("4e.critical.range")
def test_a_critical_against_a_shot_wounds_nobody_and_a_blocked_critical_shot_still_does():
    game = Game(hero("Bow"), foe("Shield"))
    game.attack("oppose=secondary attack=45 defence=1", yards=50)
    assert (game.lost("a"), game.lost("b")) == (0, 0)
    game = Game(hero("Bow", BS=20), foe("Shield"))
    answers = "oppose=secondary attack=3 defence=15 critical-location=50 sacrifice=take critical=5"
    assert game.attack(answers, yards=50).said("but not its critical")
    assert game.criticals() == ["body"]


@rule("4e.critical.range")
@cases(("weapon", "guard"), [("Sword", "primary"), ("Sword", "dodge"), ("Sling", "dodge")])
def test_any_fumbled_defence_rolls_on_the_table(weapon, guard):
    game = Game(hero(weapon), foe("Sword"))
    game.attack(f"oppose={guard} attack=45 defence=98 fumble=50")
    assert game["b"].state.next.penalty == -10


@rule("4e.critical.range", "4e.base.qualities")
@cases("wider", [False, True])
def test_doubles_mean_nothing_and_a_setting_lets_impale_and_dangerous_widen_the_ranges(wider):
    for face, more in (
        (33, ""),
        (88, ""),
        (60, ""),
        (49, ""),
        (30, "critical=5"),
        (69, "fumble=10"),
        (91, "fumble=10"),
    ):
        game = Game(hero("Sword: Impale, Dangerous"), foe(), wider_ranges=wider)
        game.attack(f"attack={face} {more * wider}")
        assert len(game.criticals()) + game.lost("a") == (wider and bool(more))


@rule("4e.base.advantage")
def test_each_point_adds_10_to_attack_and_defence_and_the_loser_loses_all():
    game = Game(hero("Sword"), foe("Sword")).set_advantage(a=2, b=3)
    script = game.attack("oppose=primary attack=65 defence=15")
    assert (script.needed("attack"), script.needed("defence"), game.advantage()) == (70, 80, [0, 4])


@rule("4e.base.advantage")
@cases(
    ("weapon", "face", "advantage"),
    [("Sword", 55, [1, 0]), ("Knife", 95, [0, 2]), ("Bow", 45, [1, 0]), ("Bow", 95, [0, 2])],
)
def test_an_unopposed_wound_earns_1_and_costs_the_victim_all(weapon, face, advantage):
    game = Game(hero(weapon), foe()).set_advantage(b=2)
    game.attack(f"attack={face}")
    assert game.advantage() == advantage


@rule("4e.base.advantage")
def test_any_condition_costs_all():
    game = Game(hero(), foe()).set_advantage(b=3)
    game.give("b", "deafened")
    assert game.advantage("b") == [0]


@rule("4e.base.advantage")
def test_at_most_1_goes_as_a_round_ends_for_gaining_none_or_being_outnumbered():
    game = Game(*crowd("apb")).engage("b", "a", "p").set_advantage(a=4, b=4)
    game.end_round()
    assert game.advantage() == [4, 3]
    game.engage("b", "a", "p").end_round()
    assert game.advantage() == [3, 2]


@rule("4e.advantage.cap")
def test_melee_34_holds_3_and_a_point_turned_away_still_counts_as_gained():
    game = Game(hero("Sword", WS=30, skills={"Melee (Basic)": 4}), foe()).set_advantage(a=3)
    game.end_round()
    game.set_advantage(b=1).attack("attack=55", squares=5, modifier=40)
    assert game.advantage("a") == [3]
    game.end_round()
    game.attack("attack=55")
    game.end_round()
    assert game.advantage("a") == [3]


@rule("4e.advantage.cap")
def test_drawing_a_bow_at_28_leaves_2_of_5_for_good():
    game = Game(hero("Sword", "Bow", BS=28), foe()).set_advantage(a=5)
    game.draw("Bow")
    assert game.advantage("a") == [2]
    game.draw("Hand Weapon", forced=True)
    assert game.advantage("a") == [2]


@rule("4e.advantage.cap")
def test_the_skill_last_used_to_attack_sets_the_cap():
    game = Game(hero("Sword", WS=25, skills={"Melee (Basic)": 30}), foe()).set_advantage(a=5)
    assert game.to_hit(weapon=game.weapon("Unarmed")) == 45
    assert game.attack("attack=15", weapon=game.weapon("Unarmed")).needed("attack") == 45
    assert game.advantage("a") == [2]


@rule("4e.advantage.cap")
def test_a_defence_counts_no_more_than_its_own_tens_and_loses_nothing():
    game = Game(hero("Sword"), foe("Sword", Ag=25)).set_advantage(b=4)
    assert game.attack("oppose=dodge attack=75 defence=15").needed("defence") == 45
    assert game.advantage("b") == [5]
