"""Psychology, creatures' powers, what lingers, and riders."""

import pytest

from tests.rulesets.first.support import Game, foe, person, quick
from wfrpdesk.core.phrase import plain

rule = pytest.mark.rule


def meeting(answers, *sheets, **fields):
    game = Game(*sheets, phase="prepared")
    game.do("start", answers, **fields)
    return game


@rule("1e.psychology.tests")
def test_fear_binds_until_one_test_is_passed():
    game = meeting("fear:a=41", quick("Sword", Cl=40), foe(traits=["Causes Fear"]))
    assert "afraid" in game.objection("attack") and "cannot move" in game.objection("move")
    game.next()
    game.next("fear:a=40")
    game.until(3)
    assert not game.objection("attack")


@rule("1e.psychology.tests", "1e.psychology.insanity")
def test_terror_disarms_and_maddens_until_its_cause_is_gone():
    sheets = quick("Sword", Cl=40, role="party", insanity=3), foe(traits=["Causes Terror"]), person("c")
    game = meeting("terror:a=41 insanity=4 sanity=41 disorder=Night~terrors", *sheets)
    assert game["a"].prone and not game.held("a") and game.sheets["a"].insanity == 3 + 4 - 6
    game.give("b", "dead")
    assert game.kinds("a") == {"disorder"}


@rule("1e.psychology.tests")
def test_frenzy_and_hatred_change_damage():
    game = meeting(
        "frenzy:a=99 hatred:b=99",
        quick("Sword", race="Dwarf", skills=["Frenzied Attack"]),
        foe("Sword", traits=["Hatred (Dwarfs)"]),
    )
    assert (game.damage(), game.damage("b")) == (3 + 1, 3 + 1 - 1)
    assert "will not flee" in game.objection("flee")


@rule("1e.psychology.tests")
def test_the_stupid_roll_each_round():
    game = meeting("stupidity:b=99 stupor:b=61", quick(), foe(traits=["Stupidity"], A=3))
    assert game.stat("b", "A") == 1
    game.next()
    game.next("stupor:b=20")
    assert not game["b"].able and game.stat("b", "A") == 3


@rule("1e.psychology.tests")
def test_the_unstable_roll_each_minute_unless_controlled():
    sheets = quick("Sword"), foe(traits=["Instability"])
    meeting("", *sheets, controlled=True).until(8)
    game = meeting("", *sheets)
    game.until(6, "b")
    game.next("instability=6 instability-result=2")
    assert game.form("attack").odds().mean_wounds == 0


@rule("1e.creature.powers")
def test_regeneration_spares_what_acid_took():
    game = Game(quick("Sword", traits=["Vomit"]), foe(traits=["Regeneration (3)"]))
    game.do("power", "location=60 damage=2 evade=99")
    game.do("harm", who=["b"], dice="4", location="body")
    game.until(2)
    assert game.lost() == 5 + 4 - 3 and "no more" in game.objection("power")
    game.until(4)
    assert game.lost() == 5


@rule("1e.creature.powers", "1e.body.poison")
def test_venom_adds_up_by_doses():
    game = Game(quick("Bite", traits=["Venomous"], A=2), foe(T=3, WS=50))
    game.attack("hit=7 damage=1 poison=31 poison-hours=2")
    assert game.stat("b", "WS") == 40 and game["b"].condition("venom").rounds == (2 + 4 - 3) * 360
    game.attack("hit=7 damage=1 poison=31 poison-hours=2")
    assert game["b"].down


@rule("1e.body.poison")
def test_the_plague_incubates_wastes_and_passes():
    game = Game(quick(role="party", WS=50), phase="between")
    game.do("afflict", "disease=31 disease-days=2", what="diseases:black-plague")
    game.do("rest", "disease-days=2", days=2)
    day = "wasting=99" + " wasting=1" * 10
    game.do("rest", f"{day} {day}", days=2)
    assert game.stat("a", "WS") == 30 and game.kinds("a") == {"wasted"}
    game.do("rest", days=2)
    assert game.stat("a", "WS") == 40


@rule("1e.psychology.insanity")
def test_a_critical_brings_a_point_and_is_in_the_headline():
    game = Game(quick("Sword"), foe(role="party", W=6))
    assert game.attack("hit=7 damage=1 critical=1").said("in the body for 4. Critical: ")
    assert game.sheets["b"].insanity == 1


class Riders(Game):
    @classmethod
    def side_of(cls, number, sheet):
        return "foes" if sheet.id == "b" else "party"


@rule("1e.move.mounted")
def test_a_rider_charges_at_the_mounts_speed_and_falls_with_it():
    game = Riders(quick("Sword", skills=["Ride"]), foe(), person("c", race="Horse", M=8, Dex=0, A=0), phase="prepared")
    game.do("mount")
    game.do("start", apart=30)
    game.attack("hit=98")
    assert game["c"].state.at == game["a"].state.at and game["a"].state.engaged == ["b"]
    game.do("set", "seat=51 thrown=2", who="c", add="dead")
    assert (game["a"].state.mount, game.lost("a")) == ("", 2)


def test_a_hopeless_shot_is_not_suggested_and_the_swift_come_close():
    game = Game(quick("Short bow", "Arrow × 5", BS=15, M=9), foe(), phase="prepared")
    game.do("start", apart=40)
    assert game.scene.suggested("a") == "move"
    assert game.form("move").values["yards:1"] == 40 - (4 * 4 + 2)


def test_a_ruined_weapon_is_left_off_the_card():
    sheet = quick("Sword", "Dagger")
    sheet.items[0].broken = True
    attacks = plain(dict(Game.rules.preparation.fight_card(sheet, Game.rules.settings()).lines)["Attacks"])
    assert "Dagger" in attacks and "Sword" not in attacks


def test_npcs_who_are_played_for_the_gm_spread_out():
    game = Riders(quick("Sword"), person("c", "Sword", I=80), foe(), person("d"), phase="prepared")
    game.encounter.participants[-1].side = "foes"
    game.do("start", apart=60)
    first = Game.rules.forecasting.command(game.scene)
    game.do(first.action, **first.fields)
    game.next()
    assert {first.fields["target"], Game.rules.forecasting.command(game.scene).fields["target"]} == {"b", "d"}
