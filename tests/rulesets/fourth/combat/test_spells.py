"""What shipped spells and prayers do. The caster tests at 50, and has 40 in WP and 4 for every bonus."""

import shutil

import pytest

from tests.rulesets.fourth.support import Game, foe, hero, person
from tests.rulesets.support import everything, finish, library_of, undo
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.play import Play
from wfrpdesk.core.documents import Command
from wfrpdesk.rulesets.common.model.definitions import PRAYERS, SPELLS, TRAITS
from wfrpdesk.rulesets.fourth.content.spells import find_spell
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.fourth.ruleset import RULE_SET

rule = pytest.mark.rule
SKILLS = {"Language (Magick)": 10, "Channelling": 10, "Pray": 10}


def caster(*names, kit=(), **fields):
    return hero(*kit, spells=[find_spell(name, library_of(RULE_SET)) for name in names], skills=SKILLS, **fields)


@rule("4e.magic.casting", "4e.magic.spells")
@pytest.mark.parametrize(("face", "lost"), [(12, 4 + 4 + 4), (23, 0), (51, 0)])
def test_a_bolt_needs_4_sl_and_adds_them_to_its_damage_and_wpb(face, lost):
    game = Game(caster("Bolt"), foe())
    game.do("cast", f"cast={face}")
    assert game.lost() == lost


@rule("4e.magic.casting")
def test_channelled_sl_gather_over_rounds_and_then_the_cn_is_0():
    game = Game(caster("Bolt"), foe())
    game.do("cast", "cast=31", how="channel")
    game.until(2)
    game.do("cast", "cast=31")
    game.until(3)
    game.do("cast", "cast=50")
    assert (game.lost(), game["a"].state.channelled) == (0 + 4 + 4, 0)


@rule("4e.magic.casting")
def test_each_point_of_armour_costs_1_sl():
    game = Game(caster("Bolt", kit=["Leather Jerkin"]), foe())
    assert game.do("cast", "cast=12").said("falls short of CN 4")


@rule("4e.magic.casting")
@pytest.mark.parametrize(("ingredient", "answers", "has"), [(False, "miscast=18", {"deafened": 1}), (True, "", {})])
def test_a_fumble_is_a_minor_miscast_unless_an_ingredient_takes_it(ingredient, answers, has):
    game = Game(caster("Dart"), foe())
    game.do("cast", f"cast=98 {answers}", ingredient=ingredient)
    assert game.has("a") == has


@rule("4e.magic.spells", "4e.magic.casting")
@pytest.mark.parametrize(("face", "rounds"), [(31, 4), (12, 8)])
def test_a_spell_lasts_wpb_rounds_and_as_long_again_for_2_spare_sl(face, rounds):
    game = Game(caster("Aethyric Armour"), foe())
    game.do("cast", f"cast={face}")
    # Rounds are the bearer's own turns, and this one is spent.
    game.until(1 + rounds)
    assert game.has("a") == {"spells:aethyric-armour": 1}
    game.next("extend=41")
    assert game.has("a") == {}


@rule("4e.magic.casting")
def test_dispelling_gathers_sl_to_the_cn():
    game = Game(caster("Aethyric Armour"), foe(skills=SKILLS))
    game.do("cast", "cast=31")
    for number, left in ((1, {"spells:aethyric-armour": 1}), (2, {})):
        game.until(number, "b")
        game.do("dispel", "dispel=41", "b")
        assert game.has("a") == left


@rule("4e.magic.spells")
@pytest.mark.parametrize("prone", [False, True])
def test_sleep_fells_the_standing_and_puts_the_fallen_to_sleep(prone):
    game = Game(caster("Sleep"), foe())
    if prone:
        game.give("b", "prone")
    game.do("cast", "cast=50")
    assert "prone" in game.has() and ("unconscious" in game.has()) == prone


@rule("4e.magic.prayers")
def test_a_blessing_gives_10_for_6_rounds():
    game = Game(caster("Blessing of Battle"), person("p"), foe())
    game.do("cast", "cast=49", target="p")
    game.until(6)
    assert game.stat("p", "WS") == 60
    game.until(8)
    assert game.stat("p", "WS") == 50


@rule("4e.magic.prayers")
@pytest.mark.parametrize(("face", "wrath", "sin"), [(43, "", 2), (42, "wrath=1 rounds=1", 1)])
def test_a_units_die_within_their_sin_brings_wrath_which_takes_1_sin(face, wrath, sin):
    game = Game(caster("Blessing of Battle", sin=2), foe())
    script = game.do("cast", f"cast={face} {wrath}")
    assert (script.said("+20 for Sin"), game.sheets["a"].sin) == (bool(wrath), sin)


def _each_is_undone(path, sheets, commands):
    play = Game.open_fight(path, *sheets)
    with play.campaign as campaign:
        finish(play, Command(action="start", fields={"apart": 0}))
        start = everything(campaign)
        for number, command in enumerate(commands(play)):
            changes = finish(play, command.model_copy(update={"forced": True}))
            assert everything(campaign) != start
            if number % 20 == 0:
                with Campaign(shutil.copy(path, path.with_name(f"{number}.wfrp"))) as again:
                    assert everything(again) == everything(campaign) and Play(again, "fight").scene().roster_rows()
            while play.encounter.round == 1 and play.encounter.phase == "fighting":
                changes += finish(play, Command(action="next"))
            undo(campaign, changes)
            assert everything(campaign) == start, command


@rule("4e.magic.spells", "4e.magic.prayers")
@pytest.mark.parametrize(("section", "count"), [(SPELLS, 135), (PRAYERS, 19 + 60)])
def test_every_one_is_cast_undone_and_reopened(tmp_path, section, count):
    names = [each.name for each in DEFINITIONS.shipped(section).values()]
    sheets = [caster(*names), person("p", "Sword"), foe("Axe", "Mail Shirt"), person("c", traits="Undead, Daemonic 8")]
    casts = [Command(action="cast", actor="a", fields={"spell": str(n), "modifier": 200}) for n in range(count)]
    _each_is_undone(tmp_path / "a.wfrp", sheets, lambda _: casts)
    assert len(names) == count


def _all_it_can_do(play):
    for action, key in (("attack", "weapon"), ("power", "power")):
        form, impossible = play.form(Command(action=action, actor="a"))
        for field in (
            [] if impossible or (action == "power" and not play.scene().find("a").effects[key]) else form.fields
        ):
            for option, _ in field.options if field.key == key else ():
                yield Command(action=action, actor="a", fields={key: option})
    yield Command(action="attack", actor="b", fields={"modifier": 60})


@rule("4e.creature.traits")
def test_every_trait_is_fought_with_undone_and_reopened(tmp_path):
    traits = list(DEFINITIONS.shipped(TRAITS).values())
    for number in range(0, len(traits), 4):
        some = ", ".join(f"{each.name} 3" if each.rated else each.name for each in traits[number : number + 4])
        (folder := tmp_path / str(number)).mkdir()
        _each_is_undone(folder / "a.wfrp", [hero("Sword", traits=some), foe("Axe")], _all_it_can_do)
    assert len(traits) >= 81
