"""A talent, a weapon quality and a condition that are nothing but data."""

import json
import tomllib

import pytest

from tests.forecast.support import check_quick_fights, tally_of
from tests.helpers import pdf_pages
from tests.rulesets.fourth.support import Game, foe, hero
from wfrpdesk.campaign import library_edits
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.play import Play
from wfrpdesk.core.documents import Command
from wfrpdesk.core.phrase import plain
from wfrpdesk.forecast.setup import Setup
from wfrpdesk.importers import exports
from wfrpdesk.printing import pages, printouts
from wfrpdesk.printing.output import save_pdf
from wfrpdesk.rulesets.fourth.content.spells import find_spell
from wfrpdesk.rulesets.fourth.model.character import Character
from wfrpdesk.rulesets.fourth.model.definitions import Definition

ENTRIES = tomllib.loads("""
[talents]
name = "Heavy Hands"
effects = [{ on = "damage", when = ["melee"], add = "2*rank" }]

[qualities]
name = "Grave-cold"
effects = [
    { on = "to_hit", add = 10 },
    { on = "wounded_foe", do = "inflict", to = "foe", condition = "chilled" },
]

[conditions]
name = "Chilled"
effects = [{ on = "damage_taken", add = "3*stacks" }, { on = "round_end_harm", do = "wound", amount = "stacks" }]
""")


def definition(kind, **changes):
    return Definition(kind=kind, **ENTRIES[kind] | changes)


def learn(campaign):
    entries = [library_edits.entry_for(campaign, kind, definition(kind)) for kind in ENTRIES]
    campaign.apply(library_edits.revise(campaign, "add", entries))


@pytest.fixture
def campaign(tmp_path):
    """The sheet names them before the library has them. Both have WS 40, and a Hand Weapon does 4."""
    sheets = hero("Hand Weapon: Grave-cold", talents="Heavy Hands 2", WS=40), foe("Hand Weapon", WS=40)
    with Game.open_fight(tmp_path / "a.wfrp", *sheets).campaign as campaign:
        yield campaign


def odds(campaign):
    a, b = campaign.characters.values()
    return campaign.rules.forecasting.duels.odds(a, b, campaign.settings, "Hand Weapon", "none")


def test_each_is_played_in_a_fight(campaign):
    learn(campaign)
    game = Game(*campaign.characters.values())
    assert (game.to_hit(), game.damage()) == (40 + 10, 4 + 2 * 2)
    script = game.attack("attack=35")
    assert (game.lost(), game.has()) == (8 + 2, {"chilled": 1}) and script.said("4 Heavy Hands")
    game.end_round()
    assert game.lost() == 10 + 1
    # At 50 again, as the Advantage that was won is lost by hand.
    assert game.set_advantage(a=0).attack("attack=55").said("+ 3 Chilled") and game.lost() == 11 + 8 + 0 + 3


def test_each_counts_in_the_odds(campaign):
    before = odds(campaign)
    learn(campaign)
    after = odds(campaign)
    assert (before.to_hit.value, after.to_hit.value) == (40, 50)
    # From 06 to 95, the SL are the tens of 50 less those of the roll. The rest are at least +1, or at most −1.
    assert after.mean_wounds == pytest.approx(sum(8 + 5 - face // 10 for face in range(1, 101)) / 100)
    game = Game(*campaign.characters.values())
    game.attack("attack=55")
    game.end_round()
    assert game.set_advantage(a=0).form("attack").odds().mean_wounds == pytest.approx(after.mean_wounds + 3)


def test_each_counts_in_the_forecast(campaign):
    def wins():
        return tally_of(Setup.of(campaign, "fight"), 150).won_by("party").value

    even = wins()
    learn(campaign)
    check_quick_fights(Setup.of(campaign, "fight"), range(5))
    assert 0.35 < even < 0.65 and wins() > 0.85


def chill_b(campaign):
    for command in (
        Command(action="start", fields={"apart": 0}),
        Command(action="set", fields={"who": "b", "add": "chilled"}),
    ):
        campaign.apply(*Play(campaign, "fight").begin(command))


def test_each_is_on_the_sheet_and_the_printout(campaign, qapp, tmp_path):
    learn(campaign)
    chill_b(campaign)
    assert plain(campaign.log("fight", 1)[0].headline) == "The GM changes B: adds Chilled"
    a, b = (campaign.rules.as_json(each, campaign.settings) for each in campaign.characters.values())
    assert (a["weapons"][0]["skill"], a["weapons"][0]["damage"], b["conditions"]) == (50, 8, ["Chilled"])
    job = printouts.sheets(campaign, list(campaign.characters.values()))
    save_pdf(pages.lay_out(job, "a4"), "Test", tmp_path / "out.pdf", "a4", lambda *_: None)
    text = " ".join(pdf_pages(tmp_path / "out.pdf"))
    for words in ("Heavy Hands 2: +2 damage per rank, in melee", "Grave-cold: +10 to hit", "+3 damage taken per stack"):
        assert words in text


def test_a_correction_reaches_the_sheet_and_removing_the_entry_leaves_it_whole(campaign):
    learn(campaign)
    campaign.apply(
        library_edits.keep(campaign, "", "talents", definition("talents", effects=[{"on": "damage", "add": 1}]))
    )
    for kind, entry in ENTRIES.items():
        campaign.apply(library_edits.take_out(campaign, kind, entry["name"]))
    game = Game(*campaign.characters.values())
    game.attack("attack=55")
    game.end_round()
    assert (game.lost(), game.has()) == (4 + 1 + 1, {"chilled": 1})


def test_a_sheet_is_whole_on_a_machine_without_the_library(campaign, tmp_path):
    learn(campaign)
    exports.save(campaign, [campaign.characters["a"]], tmp_path / "out.json")
    (stored,) = json.loads((tmp_path / "out.json").read_text("utf-8"))["characters"]
    game = Game(Character.model_validate(stored), foe())
    game.attack("attack=55")
    assert (game.lost(), game.has()) == (8, {"chilled": 1})


def test_a_spell_of_the_gms_own_goes_with_an_exported_sheet(campaign, tmp_path):
    effects = [{"on": "characteristic", "when": ["stat:WS"], "add": -20}]
    numb = Definition(kind="spells", name="Numb", effects=effects, magic={"yards": 9, "lasts": 2, "unit": "rounds"})
    campaign.apply(library_edits.keep(campaign, "", "spells", numb))
    exports.save(campaign, [hero(spells=[find_spell("Numb", campaign.library)])], tmp_path / "out.json")
    (stored,) = json.loads((tmp_path / "out.json").read_text("utf-8"))["characters"]
    game = Game(Character.model_validate(stored), foe())
    game.do("cast", "cast=40")
    assert game.stat("b", "WS") == 50 - 20


def test_a_shipped_talent_can_be_corrected_and_put_back(tmp_path):
    with Game.open_fight(tmp_path / "a.wfrp", hero(talents="Luck 2", fate=1)).campaign as campaign:
        luck = campaign.library.find("talents", "Luck")
        doubled = Definition(**luck.model_dump() | {"effects": [{"on": "fortune", "add": "2*rank"}]})
        campaign.apply(library_edits.keep(campaign, "", "talents", doubled))
        assert campaign.characters["a"].most_fortune == 1 + 4
        campaign.apply(library_edits.take_out(campaign, "talents", "Luck"))
    with Campaign(tmp_path / "a.wfrp") as campaign:
        assert (campaign.characters["a"].most_fortune, campaign.characters["a"].talents[0].own) == (1 + 2, ())


def test_a_swords_own_effects_hold_only_for_that_sword_and_that_foe():
    sheet = hero("Hand Weapon", "off Dagger")
    effects = [{"on": "damage", "when": ["foe.trait:undead"], "add": 3}]
    sheet.items[0] = sheet.items[0].model_validate(sheet.items[0].model_dump() | {"effects": effects})
    living, undead = Game(sheet, foe()), Game(sheet, foe(traits="Undead"))
    assert (living.damage(), undead.damage(), undead.damage(weapon=undead.weapon("Dagger"))) == (4, 4 + 3, 2)


def test_triggers_that_set_each_other_off_come_to_an_end():
    echo = Definition(kind="traits", name="Echo", effects=[{"on": "lost_wounds", "do": "wound", "amount": 1}])
    target = foe(traits="Echo")
    target.traits[0].own = (echo,)
    game = Game(hero("Hand Weapon", WS=40), target)
    assert game.attack("attack=45").said("Echo would set itself off without end")
    assert game.lost() == 4 + 1


def test_what_an_entry_says_in_the_log_stays_text():
    loud = Definition(
        kind="traits", name="Loud", effects=[{"on": "was_wounded", "do": "lose_turn", "say": "{who} {} <b> {0}"}]
    )
    target = foe(traits="Loud")
    target.traits[0].own = (loud,)
    assert Game(hero("Hand Weapon"), target).attack("attack=45").said("B {} <b> {0}")
