"""Kriegshacker's fights and rolls through the widgets."""

import pytest

from tests.helpers import AWKWARD_NAMES
from tests.rulesets.kriegshacker.support import foe, player
from tests.ui.kriegshacker.conftest import result, row

rule = pytest.mark.rule


@pytest.fixture
def scene(fight):
    return lambda *sheets: fight(*sheets, begin=False)


@rule("kh.fight.outcome", "kh.fight.difficulty", "kh.fight.any-skill", "kh.roll.pool")
def test_a_fight_is_set_up_rolled_and_settled_on_one_screen(scene):
    gm = scene(player(), player("b", luck=2), player("c", wounds=1), foe(difficulty=1))
    assert row(gm, "a") == ("Rank 3 − 1 difficulty = 2 dice", ["25%", "44.4%", "30.6%"])
    gm.declare(against=AWKWARD_NAMES[0], **{"with:b": "LUCK", "luck:b": 2, "with:c": "Sneak"})
    assert row(gm, "b")[0] == "LUCK die 1 + 2 LUCK spent − 1 difficulty = 2 dice"
    assert row(gm, "c") == (
        "Rank 1 − 1 difficulty − 1 Wound = −1, so 2 dice, keeping the lower",
        ["75%", "22.2%", "2.8%"],
    )
    assert gm.previews["To win"].startswith("95.3%")
    gm.do()
    gm.resolve(("A", "3 6"), ("B", "4"), ("C", "6,2"), ("Terrible Injury", 66))
    assert result(gm) == (
        "The fight goes the players' way",
        {"A": "3 6 Unhurt", "B": "4 A Wound", "C": "6 2 A Wound and a Terrible Injury: Hair turned white overnight"},
    )
    assert gm.tags("C") == ["2 Wounds", "1 Injury"] and gm.standing("B").caption.startswith("LUCK 0")
    assert AWKWARD_NAMES[0] in gm.log and gm.page.log.toHtml().count("<img") == 5


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("7", "A die shows 1 to 6."),
        ("0", "A die shows"),
        ("1 2 x", "A die shows"),
        ("-4", "A die shows"),
        ("1 2", "Type all 3, or only"),
    ],
)
def test_a_bad_die_is_refused_in_place(scene, typed, message):
    gm = scene(player())
    gm.press("Return")
    gm.enter(typed)
    assert message in gm.refusal and gm.question == "A" and gm.prompt.die.text() == typed


def test_the_app_rolls_the_whole_pool_and_the_same_after_an_undo(scene):
    gm = scene(player(skills={"Brawl": 20}).model_copy(update={"real_dice": False}))
    gm.press("Return")
    first = result(gm)
    assert len(first[1]["A"].split()) >= 21
    gm.press("Ctrl+Z")
    assert gm.question == "A" and gm.page.header.period.text() == "Not started"
    gm.press("Return")
    assert result(gm) == first


def test_a_roll_survives_a_restart_and_can_be_overruled(scene):
    gm = scene(player(), player("b"))
    gm.press("Return")
    gm.answer(("A", "123"))
    gm.launch(gm.campaign.path).go("Fight")
    gm.press("Ctrl+R")
    gm.set(gm.prompt.fields, what="A: the roll, 1 2 3", face="6")
    gm.click(gm.prompt.go)
    gm.press("Ctrl+R")
    gm.set(gm.prompt.fields, what="B's dice", amount=-2, reason="mud")
    gm.click(gm.prompt.go)
    assert str(gm.prompt.roll.dice) == "1 die"
    gm.resolve(("B", "5"))
    assert result(gm)[1] == {"A": "6 Unhurt", "B": "5 A Wound"} and "from 1 2 3 to 6" in gm.log and "GM: mud" in gm.log


@rule("kh.fight.outcome")
def test_an_unresolved_fight_goes_on_or_is_ended_and_undo_heals(scene):
    gm = scene(player())
    gm.press("Return")
    gm.resolve(("A", "2"), ("Terrible Injury", 11))
    assert (gm.page.header.period.text(), gm.panel.declaration.go.accessibleName()) == ("Unresolved", "Fight on")
    gm.do("End the fight")
    assert gm.page.header.period.text() == "Ended, unresolved"
    gm.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (gm.tags("A"), gm.log.startswith("Each result")) == ([], True)


def test_a_click_in_the_list_keeps_what_was_entered(scene):
    gm = scene(player(), player("b"), foe())
    gm.declare(penalty=2, **{"with:b": "Not involved"})
    gm.point_at("B")
    assert (row(gm, "a")[0], row(gm, "b")) == (
        "Rank 3 − 2 difficulty = 1 die",
        ("Rolls nothing, and risks nothing", []),
    )


@rule("kh.roll.players-only")
def test_a_new_encounter_has_the_party_and_takes_foes_from_the_list(at_sample):
    gm = at_sample
    gm.menu(gm.view.add_button, "NPC")
    gm.enter("Bear", "2")
    gm.menu(gm.view.add_button, "Encounter")
    gm.enter("The cave")
    gm.press("Ctrl+Return")
    assert len(gm.page.roster.rows) == 4
    gm.do("Choose who is here", players=["Fips"], foes=["Bear"])
    assert gm.panel.declaration.title.text() == "A fight against Bear" and row(gm, "sample-4")[0].endswith("= 1 die")
    gm.point_at("Bear")
    assert not gm.page.first_card.habits.isVisible()


@rule("kh.maimed", "kh.wound.third", "kh.healing.rest", "kh.healing.permanent", "kh.injury")
def test_from_unhurt_to_maimed_twice(scene):
    gm = scene(player())

    def lose(injuries):
        gm.do("Fight")
        gm.resolve(("A", "1"), *[("Terrible Injury", 11)] * injuries)

    for injuries in (1, 1, 2):
        lose(injuries)
    assert gm.tags("A") == ["3 Wounds", "4 Injuries"]
    for expected in (["3 Wounds", "6 Injuries", "Maimed!"], None, None, ["3 Wounds", "12 Injuries", "Maimed!!"]):
        gm.do("End the fight")
        gm.do("Rest")
        assert gm.tags("A")[0] == "2 Wounds"
        lose(2)
        assert expected in (None, gm.tags("A"))
    assert result(gm)[1]["A"].endswith("Maimed!!") and row(gm, "a")[0].startswith("Rank 3 − 3 Wounds − 2 Maimed!!")
    page = gm.go("A")
    gm.click_index(page.injuries, page.injuries.grid.index(0, 0))
    gm.click(page.bar.offers["Hide by sorcery"])
    assert page.maimed.isVisible() and page.maimed.text() == "Maimed!!" and gm.sheet("A").injuries[0].hidden
    ink = page.maimed.palette().color(page.maimed.foregroundRole())
    assert ink.red() > 2 * ink.green() and page.maimed.font().pointSizeF() > 3 * page.font().pointSizeF()
