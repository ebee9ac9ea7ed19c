import pytest

from tests.rulesets.first.support import AT, Game, alone, foe, quick
from wfrpdesk.core.simulation_table import SimulationTable
from wfrpdesk.rulesets.first.content.catalogue import shipped_tables
from wfrpdesk.rulesets.first.downtime import recovery
from wfrpdesk.rulesets.first.health.injuries import take_effect

pytestmark = pytest.mark.rule("1e.creature.powers")
OF_THE_LIVING = {"stunned", "knocked_out", "unconscious", "bleeding", "dying", "must_flee", "severe"}


def skeleton(**fields):
    return foe(race="Skeleton", **fields)


def test_the_race_says_who_is_undead():
    races = ["Skeleton", "zombies", "Mummy", "Wight King", "Undead horse", "Ghoul", "Vampire bat", "Human"]
    assert [race for race in races if foe(race=race).undead] == races[:5]


def test_a_head_wound_brings_no_stun_test():
    game = Game(quick("Sword"), skeleton())
    game.attack(f"hit={AT['head']} damage=5")
    assert (game.lost(), game.kinds()) == (8, set())


@pytest.mark.parametrize("spare", [False, True])
def test_they_are_destroyed_at_0_wounds_with_no_test(spare):
    game = Game(quick("Sword"), skeleton(W=5), spare_exact_zero=spare)
    script = game.attack(f"hit={AT['body']} damage=2")
    assert game["b"].dead and script.log[-1].endswith("Destroyed")
    game.do("end")
    assert game.encounter.phase == "ended"


def test_fire_and_the_gm_destroy_them_too():
    burnt, marked = Game(quick(), skeleton(W=2)), Game(quick(), skeleton())
    burnt.give("b", "burning")
    assert not burnt.form("end").previews
    burnt.next()
    burnt.next("drain=2")
    marked.set_wounds("b", 0)
    assert burnt["b"].dead and marked["b"].dead


def test_no_injury_stuns_bleeds_or_calls_for_treatment():
    for part, injuries in shipped_tables().injuries.items():
        for injury in injuries:
            victim = alone(skeleton())
            take_effect(SimulationTable(), victim, injury.effects, part if part in ("head", "body") else f"left_{part}")
            assert victim.kinds.isdisjoint(OF_THE_LIVING), injury.text
            assert not (recovery.needs_attention(victim) or recovery.may_yet_die(victim)), injury.text


@pytest.mark.parametrize(("race", "flees"), [("Human", True), ("Skeleton", False)])
def test_a_starred_critical_does_not_make_them_flee(race, flees):
    row = next(row for row in shipped_tables().chart if any(-11 < entry < 0 for entry in row.injuries))
    column = next(number for number, entry in enumerate(row.injuries, 1) if -11 < entry < 0)
    game = Game(quick(), foe(race=race))
    game.do("harm", f"critical={row.upto}", who=["b"], dice=str(20 + column), location="left_arm")
    assert game["b"].must_flee == flees
    assert ("does not flee" in game.objection("flee", "b")) != flees
