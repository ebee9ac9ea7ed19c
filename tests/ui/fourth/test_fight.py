"""A fourth-edition fight through the widgets. Every kind of question is answered here or in test_between."""

import pytest

from tests.helpers import AWKWARD_NAMES
from tests.ui.fourth.conftest import foe, left, person, stage
from wfrpdesk.rulesets.fourth.model.character import Spell

rule = pytest.mark.rule
ALL = ["Move", "Full Action", "Fast Action"]


@rule("4e.round.budget", "4e.round.missiles-first", "4e.action.fast", "4e.initiative.sides")
def test_the_round_is_in_view_from_the_first_shot_to_its_end(fight):
    gm = fight(person("Anna", "Hand Weapon"), foe("Gor", "Shortbow", I=20), begin=False)
    gm.do(leader="Unclear")
    gm.resolve(("Initiative", 4), ("Initiative", 4), ("Initiative", 9), ("Initiative", 2))
    assert (stage(gm), gm.acting, gm.tags("Gor")) == ("Missiles first", "Gor", ["Shoots first"])
    gm.declare("Move")
    assert "Only loaded missiles go first" in gm.objection
    gm.do("Attack", yards=20)
    gm.resolve(("Attack", 90))
    assert (stage(gm), gm.acting, left(gm, "Gor")) == ("Party", "Anna", ["Move", "Fast Action", "Dodge"])
    assert [token.label for token in gm.page.first_card.tokens.tokens if token.left] == ALL
    gm.press("N")
    assert (stage(gm), gm.previews["Costs"]) == ("Foes", "Fast Action")
    gm.press("Return")
    gm.declare("Move")
    assert "reloaded as a Fast Action" in gm.objection
    gm.press("N")
    assert (gm.page.header.period.text(), stage(gm)) == ("Round 2", "Missiles first")


@rule("4e.round.surprise")
def test_the_surprised_lose_the_round_unless_a_sixth_sense_spares_them(melee):
    gm = melee(
        person("Anna", "Hand Weapon"), person("Elf", talents=["Sixth Sense"]), foe("Gor", "Hand Weapon"), begin=False
    )
    gm.do(side="Party surprised")
    gm.resolve(("Sixth Sense", 30))
    assert [each.label for each in gm.page.header.stages.stages][1:3] == ["Foes", "Party, surprised"]
    assert (gm.acting, left(gm, "Anna"), gm.tags("Elf")) == ("Gor", [], [])
    assert gm.previews["To hit"] == "WS 40 + 20 at a Surprised foe + 10 Advantage = 70"


@rule("4e.oppose.ladder", "4e.oppose.levels", "4e.oppose.unopposed")
def test_three_defences_go_down_the_ladder_and_the_fourth_blow_is_unopposed(melee):
    gm = melee(person("Anna", "Hand Weapon", "Shield"), *(foe(f"Gor {n}", "Hand Weapon") for n in "1234"))
    gm.press("N")
    for defence, target, remaining in (
        ("Dodge", "Dodge 40.", ["Hand Weapon", "Shield"]),
        ("Shield", "− 10 as a second defence = 40.", ["Hand Weapon"]),
        ("Hand Weapon", "− 20 as a third defence = 40.", []),
    ):
        gm.do("Attack", target="Anna")
        gm.resolve(("Oppose", defence), ("Attack", 95), ("Defence", 4))
        assert target in gm.log and left(gm, "Anna") == remaining
        gm.press("N")
    assert gm.previews["Opposed by"].startswith("Nothing") and gm.standing("Anna").score == "Adv 3/4"
    gm.click(gm.panel.declaration.fields.more)
    gm.do(odds="Not outnumbered")
    gm.resolve(("Attack", 68))
    assert gm.standing("Anna").health == (14, 16)  # 4 − 2 SL to the left leg


@rule("4e.initiative.seize")
def test_seizing_the_initiative_against_a_foe_who_has_acted(melee):
    gm = melee(person("Anna"), foe("Gor"), foe("Ungor"), begin=False)
    gm.do(leader="Foes")
    gm.declare("Seize the initiative")
    assert "Foes already have the initiative" in gm.objection
    gm.press("N", "N", "S")
    gm.set(gm.panel.declaration.fields, rival="Gor")
    assert gm.previews["Test"] == "Leadership 40 − 10 for 1 against 2 = 30" and "next round's" in gm.previews["Against"]
    gm.press("Return")
    gm.resolve(("Leadership", 12), ("Opposing Leadership", 35))
    assert "Party take the lead" in gm.page.header.stages.stages[-1].label and gm.tags("Gor") == ["Owes a Full Action"]
    gm.press("N")
    assert (gm.acting, stage(gm)) == ("Anna", "Party") and "Full Action" not in left(gm, "Gor")


def delaying(fight, until="the gor charges"):
    gm = fight(person("Anna", "Hand Weapon", I=50), person("Bert"), foe("Gor", "Hand Weapon", defence="ask"))
    gm.press("Y")
    gm.enter(until)
    gm.press("N")
    gm.do("Attack", target="Bert", squares=6, called="The head")
    return gm


@rule("4e.initiative.delay", "4e.move.charge")
def test_a_delayed_action_interrupts_and_the_foe_resumes_even_after_a_restart(fight):
    gm = delaying(fight)
    gm.resolve(("Delayed action", "Yes: Anna"), ("Initiative", 20), ("Opposing Initiative", 60))
    assert (gm.acting, gm.tags("Gor"), left(gm, "Gor")[:3]) == ("Anna", ["Interrupted"], ALL)
    gm.launch(gm.campaign.path).go("Fight")
    gm.do("Attack", squares=2)
    gm.resolve(("Oppose", "Do not oppose"), ("Attack", 55))
    gm.press("N")
    gm.press("A")
    assert gm.acting == "Gor" and gm.panel.declaration.title.text() == "Gor charges Bert with Hand Weapon"
    assert "called shot" in gm.previews["To hit"] and "is Engaged with Anna" in gm.objection


@rule("4e.initiative.delay")
def test_a_lost_initiative_test_loses_the_action_and_the_foe_goes_on(fight):
    until = AWKWARD_NAMES[0]
    gm = delaying(fight, until)
    gm.answer(("Delayed action", "Yes: Anna"), ("Initiative", 80), ("Opposing Initiative", 10))
    gm.resolve(("Oppose", "Do not oppose"), ("Attack", 40))
    assert "loses the action" in gm.log and until in gm.log and gm.tags("Anna") == []


@rule("4e.critical.sacrifice", "4e.critical.range")
def test_a_helm_is_offered_wherever_the_critical_falls_and_undo_brings_it_back(melee):
    gm = melee(person("Anna", "Hand Weapon"), foe("Gor", "Shield", "Helm"))
    gm.press("Return")
    gm.answer(("Attack", 2), ("Location", 50))
    assert [card.option.label for card in gm.prompt.cards] == [
        "Sacrifice the Shield",
        "Sacrifice the Helm",
        "Take the Critical Wound",
    ]
    gm.resolve(("Sacrifice", "Sacrifice the Helm"))
    assert gm.standing("Gor").health == (16, 16) and "A sacrificed Helm stops it" in gm.log
    assert gm.go("Gor").armour.points["head"] == "0"
    gm.press("Ctrl+Z")
    gm.resolve(("Sacrifice", "Take the Critical Wound"), ("Critical Wound", 5))
    assert gm.standing("Gor").health[0] == 16 - (4 + 4 - 2) - 1 and gm.tags("Gor") == ["Bleeding", "1 Critical"]


@rule("4e.base.fate")
def test_fortune_is_asked_for_only_when_a_roll_is_lost(melee):
    gm = melee(person("Anna", "Hand Weapon", fate=2, fortune=2), foe("Gor", "Hand Weapon", defence="best", T=90))
    gm.press("Return")
    gm.resolve(("Attack", 20), ("Defence", 60))
    gm.press("N", "N", "Return")
    gm.answer(("Attack", 77), ("Defence", 35), ("Fortune", "Fortune: roll again"), ("Attack again", 45))
    gm.resolve(("Fortune", "Fortune: +1 SL"))
    assert gm.sheet("Anna").fortune == 0 and "+2 SL against +1 SL: Anna wins by 1" in gm.log


@rule("4e.base.fate")
def test_resilience_names_the_number_and_the_place_and_fate_cancels_the_blow(melee):
    gm = melee(person("Anna", "Hand Weapon", resilience=1), foe("Gor", fate=1, defence="ask"))
    gm.press("Shift+Return")
    gm.answer(("Oppose", "Do not oppose"), ("Attack", 70), ("Fortune", "Resilience: choose the number"))
    gm.enter("101")
    assert gm.refusal == "The number must be from 1 to 100."
    gm.answer(("The number", "2"), ("Critical's location", "Body"), ("Critical Wound", 100))
    gm.resolve(("Fate", "Fate: the blow never lands"))
    assert (gm.sheet("Anna").resilience, gm.sheet("Gor").fate, gm.standing("Gor").health) == (0, 0, (16, 16))


@rule("4e.advantage.cap")
def test_a_weapon_changed_on_the_sheet_lowers_the_advantage_held(melee):
    gm = melee(person("Anna", "Hand Weapon", "Crossbow", WS=55, BS=28), foe("Gor"))
    gm.do("Set Wounds and conditions", advantage=5)
    page = gm.go("Anna")
    gm.choose(page.weapons, "Crossbow", "In hand", "Both")
    gm.go("Fight")
    assert gm.standing("Anna").score == "Adv 2/2"
    gm.do("Draw", item="Hand Weapon")
    assert gm.standing("Anna").score == "Adv 2/5"


@rule("4e.move.sprint", "4e.move.after-attack", "4e.move.retreat")
def test_moves_say_why_not_and_can_be_taken_anyway(fight):
    gm = fight(person("Anna", "Hand Weapon", Ag=35), foe("Gor", "Hand Weapon"), yards_apart=34)
    gm.do("Move", pace="Sprint")
    gm.resolve(("Athletics", 78))
    assert "Anna sprints 30 yards" in gm.log and left(gm, "Anna") == ["Hand Weapon", "Dodge"]
    gm.press("N", "Return")
    gm.resolve(("Oppose", "Do not oppose"), ("Attack", 50))
    gm.declare("Fighting Retreat")
    assert "has attacked, and is still Engaged with Anna" in gm.objection
    gm.click(gm.panel.declaration.anyway)
    assert "Gor gives ground 2 squares" in gm.log and "The GM went ahead anyway" in gm.log


def test_the_damage_can_be_overruled_and_a_fumbled_parry_rolls_on_the_table(melee):
    gm = melee(person("Anna", "Hand Weapon"), foe("Gor", "Hand Weapon", defence="best"))
    gm.press("Return")
    gm.answer(("Attack", 30))
    gm.press("Ctrl+R")
    gm.set(gm.prompt.fields, what="Damage", how="Set it to", amount=2)
    gm.click(gm.prompt.go)
    gm.resolve(("Defence", "00"), ("Fumble", 75))
    assert gm.standing("Gor").health == (14, 16) and "Full Action" not in left(gm, "Gor")


@rule("4e.action.full")
def test_a_critical_casting_offers_its_boon(melee):
    spells = [Spell(name="Bolt", casting_number=9, damage=3)]
    gm = melee(person("Anna", skills={"Language (Magick)": 5}, spells=spells), foe("Gor"))
    gm.do("Cast")
    gm.resolve(("Casting", 3), ("Critical casting", "Cast it whatever the CN"), ("Location", 50), ("Miscast", 1))
    assert gm.standing("Gor").health[0] == 16 - (3 + 4 + 4) and "Minor miscast" in gm.log


@rule("4e.base.talents", "4e.base.qualities")
def test_talents_and_qualities_that_are_a_choice_are_asked(melee):
    anna = person(
        "Anna", "Swordbreaker", skills={"Melee (Parry)": 5}, talents=["Careful Strike", "Reversal", "Step Aside"]
    )
    gm = melee(anna, foe("Gor", "Hand Weapon"), foe("Ungor", "Hand Weapon"))
    gm.press("Return")
    gm.resolve(("Attack", 21), ("Careful Strike", "Head"))
    gm.press("N")
    gm.do("Set Wounds and conditions", advantage=2)
    gm.do("Attack")
    gm.answer(("Oppose", "Swordbreaker"), ("Attack", 90), ("Defence", 2), ("Reversal", "Take their 2 Advantage"))
    gm.resolve(("Trap-blade", "Trap the blade"), ("Trap-blade", 30), ("Hold on", 45))
    assert (gm.standing("Anna").score, gm.standing("Gor").holding) == ("Adv 3/4", "Unarmed")
    gm.press("N", "Return")
    gm.resolve(("Oppose", "Dodge"), ("Attack", 90), ("Defence", 10), ("Step Aside", "Leave the melee"))
    assert "is disengaged" in gm.log


def test_enter_alone_plays_the_sample_to_its_end(at_sample):
    gm = at_sample
    gm.go("The burning mill")
    for _ in range(600):
        if gm.page.header.period.text() == "Over":
            break
        gm.press("Return")
    assert gm.page.header.period.text() == "Over" and not gm.refusal
