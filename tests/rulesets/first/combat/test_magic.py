"""Casting, and what spells leave behind."""

import shutil

import pytest

from tests.rulesets.first.support import Game, foe, person, points, quick
from tests.rulesets.support import everything, finish, npc, undo
from wfrpdesk.campaign import library_edits
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.play import Play
from wfrpdesk.core.documents import Command
from wfrpdesk.core.errors import Refusal
from wfrpdesk.rulesets.first.content.spells import spellbook
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS

pytestmark = pytest.mark.rule("1e.magic.casting", "1e.magic.spells")
SPELLS, TRAITS = DEFINITIONS.shipped("spells"), DEFINITIONS.shipped("traits")


def wizard(*names, magic=20, wearing=(), cost="", **fields):
    spells = [{"name": name, "cost": cost} for name in names]
    return quick(*wearing, spells=spells, magic_points=magic, most_magic_points=magic, **fields)


def test_sleep_lasts_d6_turns_and_says_whose_it_is():
    game = Game(wizard("Sleep"), foe(WP=40))
    assert game.do("cast", "magic:b=40").said("resisted") and not game.kinds()
    game.until(2)
    game.do("cast", "magic:b=41 duration=3")
    assert game["b"].prone and game.sheets["a"].magic_points == 20 - 2 - 2
    assert [tag.text for tag in game.scene.roster_rows()[1].tags] == ["Sleep (A), 18 rounds"]
    game.do("dispel")
    assert game["b"].able


@pytest.mark.parametrize(("roll", "armour"), [(7, 1), (8, 0)])
def test_with_under_12_points_the_roll_is_against_those_held_and_a_failure_pays(roll, armour):
    game = Game(wizard("Aura of Resistance", magic=7), foe())
    game.do("cast", f"casting={roll}")
    assert (game.sheets["a"].magic_points, points(game["a"])[0]) == (5, armour)


def test_armour_costs_2_a_published_point_and_extra_points_move_the_test_by_5():
    game = Game(wizard("Sleep", wearing=["Mail shirt", "Breastplate", "Shield"]), foe(WP=40))
    assert game.do("cast", "magic:b=30", extra=2).needed("magic:b") == 30
    assert game.sheets["a"].magic_points == 20 - 2 - 2 * 3 - 2


def test_a_fire_ball_ignores_armour_and_an_i_test_halves_it():
    game = Game(wizard("Fire Ball"), foe("Mail shirt", I=40))
    assert game.do("cast", "location=60 damage=6 evade=40").said("B: loses 5 W")
    assert game.lost() == 5


def test_one_aura_at_a_time_outlasts_the_fight_and_runs_out_in_hours():
    game = Game(wizard("Aura of Resistance", "Aura of Protection", skills=["Cast Spells (Battle 2)"]), foe())
    game.do("cast")
    game.until(2)
    game.do("cast", spell="Aura of Protection")
    game.do("end")
    game.go_home()
    game.do("hours", hours=1)
    assert points(game["a"]) == [2] * 6
    game.do("hours", hours=1)
    assert points(game["a"]) == [0] * 6


def test_a_zone_bars_the_undead_until_its_caster_moves():
    game = Game(wizard("Zone of Life", cost="2"), foe("Sword", race="Skeleton"))
    game.do("cast")
    game.until(1, "b")
    assert "barred" in game.objection("attack", "b")
    game.until(2)
    game.do("move", way="away")
    assert not game.kinds("a") and not game.kinds("b")


def test_summoned_skeletons_fight_for_the_caster_and_go_with_the_spell():
    game = Game(wizard("Summon Skeletons", cost="4"), foe(traits=["Immune to Psychology"]))
    game.do("cast", "summoned=3")
    assert len(game.scene.standing()["party"]) == 1 + 3
    game.do("dispel")
    assert len(game.scene.standing()["party"]) == 1


def test_points_come_back_by_meditation_and_by_sleep():
    sheet = wizard("Sleep", skills=["Meditation"], role="party")
    sheet.magic_points = 4
    game = Game(sheet, phase="between", nights_for_magic=4)
    assert game.do("meditate", "trance=7", points=2).said("7 minutes")
    game.do("rest", days=2)
    assert game.sheets["a"].magic_points == 4 + 2 + 2 * 5


def test_a_spell_that_was_only_typed_is_cast_as_typed():
    game = Game(quick(spells=[{"name": "Gust", "cost": "3", "effect": "{} hats fly"}], magic_points=12), foe())
    assert game.do("cast", rounds=2).said("{} hats fly")
    assert (game.sheets["a"].magic_points, game.kinds("a")) == (9, {"spells:gust"})


def test_wizards_and_priests_arrive_with_spells_that_they_can_cast():
    for line, number, first in (("wizard 1", 3 + 2, "Fire Ball"), ("cleric 1", 2, "Cure Light Injury")):
        book = spellbook(npc(Game.rules, line))
        assert len(book) == number and first in [each.name for each in book] and all(each.cost for each in book)


def test_an_unknown_cost_is_asked_once_and_kept_in_the_library(tmp_path):
    play = Game.open_fight(tmp_path / "a.wfrp", wizard("Resist Fire"), person("b", spells=[{"name": "Resist Fire"}]))
    with play.campaign as campaign:
        finish(play, Command(action="start"))
        with pytest.raises(Refusal, match="do not know what Resist Fire costs"):
            play.begin(Command(action="cast", actor="a"))
        changes = finish(play, Command(action="cast", actor="a", fields={"cost": 5}))
        assert campaign.library.find("spells", "Resist Fire").figures.cost == 5
        assert [spellbook(campaign.characters[key])[0].cost for key in "ab"] == [5, 5]
        undo(campaign, changes)
        assert campaign.library.find("spells", "Resist Fire").figures.cost is None


def test_the_gms_own_spell_is_played_and_goes_with_the_sheet(tmp_path):
    play = Game.open_fight(tmp_path / "a.wfrp", wizard("Numb"), foe(WS=50))
    with play.campaign as campaign:
        effects = [{"on": "characteristic", "when": ["stat:WS"], "add": -20}]
        numb = DEFINITIONS.model(kind="spells", name="Numb", effects=effects, spell={"cost": 1, "unit": "round"})
        campaign.apply(library_edits.keep(campaign, "", "spells", numb))
        game = Game(campaign.characters["a"], foe(WS=50))
    game.do("cast")
    assert game.stat("b", "WS") == 30
    game.until(2)
    assert game.stat("b", "WS") == 50


def test_every_spell_is_cast_and_every_power_used_then_undone_and_reopened(tmp_path):
    caster = wizard(*(each.name for each in SPELLS.values()), magic=99, cost="1", real_dice=True, role="party", Cl=100)
    others = [
        foe(
            "Claws",
            traits=[each.name for each in TRAITS.values() if not each.id.startswith(("causes", "immune"))],
            WP=1,
        ),
        person("c", "Claws", Dex=0, WP=1),
        person("d", race="Skeleton", WP=1),
    ]
    play = Game.open_fight(path := tmp_path / "a.wfrp", caster, *others)
    with play.campaign as campaign:
        finish(play, Command(action="start"))
        start = everything(campaign)
        commands = [Command(action="cast", actor="a", fields={"spell": each.name}) for each in SPELLS.values()]
        commands += [Command(action="power", actor="b", fields={"power": key}) for key in TRAITS if TRAITS[key].power]
        for number, command in enumerate(commands):
            command.forced = True
            changes = finish(play, command)
            assert campaign.characters["a"].magic_points < 99 or command.action == "power" or "Energy" in str(command)
            if number % 30 == 12:
                with Campaign(shutil.copy(path, tmp_path / f"{number}.wfrp")) as again:
                    assert everything(again) == everything(campaign) and Play(again, "fight").scene().roster_rows()
            changes += finish(play, Command(action="next"))
            undo(campaign, changes)
            assert everything(campaign) == start, command
        assert len(commands) == 156 + 3
