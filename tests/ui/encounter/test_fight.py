"""Attacks and defences through the widgets. Every kind of question is answered here or in test_aftermath."""

import pytest

from tests.ui.conftest import foe, person

rule = pytest.mark.rule


def test_an_npc_attacks_an_npc_in_one_key_and_a_chosen_one_in_two(fight):
    npc = {"real_dice": False, "defence": "parry", "W": 99}
    gm = fight(person("Guard", "Sword", A=2, **npc), foe("Orc", "Axe", **npc), foe("Goblin", "Club", **npc))
    gm.press("Return")
    assert not gm.panel.busy and "Orc" in gm.log
    gm.press("Escape")
    gm.declare("Attack")
    gm.press("Down")
    assert gm.panel.declaration.title.text() == "Guard attacks Goblin with Sword"


@pytest.mark.parametrize("typed", ["0", "101", "x", "-4", "2.5"])
def test_a_bad_roll_is_refused_in_place(fight, typed):
    gm = fight(person("Anna", "Sword"), foe("Orc"))
    gm.press("Return")
    gm.enter(typed)
    assert gm.refusal.startswith("A d100 roll") and gm.question == "To hit"


@rule("1e.base.fumbles", "1e.specialist.flail", "1e.specialist.familiarity")
def test_00_is_a_fumble_and_a_strange_flail_is_offered_at_the_end(fight):
    gm = fight(person("Anna", "Flail", strange=["Flail"]), foe("Orc", "Axe"))
    assert gm.previews["To hit"].endswith("− 10 Flail = 10")
    gm.press("Return")
    gm.enter("00")
    gm.resolve(("Fumble", 55))
    assert "Rolled 100" in gm.log and "55 (d100) + 20 untrained with flails = 75" in gm.log
    assert gm.standing("Anna").holding == "Unarmed"
    gm.do("End the fight")
    gm.resolve(("Weapons used", ["Anna: Flail"]))
    assert gm.cell(gm.go("Anna").weapons, "Flail", "Known") == "Used"


@rule("1e.dodge.option", "1e.dodge.fumble", "1e.dodge.borrow")
def test_a_failed_dodge_gets_no_parry_and_a_double_is_a_fall(fight):
    gm = fight(person("Anna", "Sword", I=50, A=2), foe("Orc", "Axe", I=40, W=20, defence="ask"))
    gm.press("Return")
    gm.resolve(("Dodge", "Dodge"), ("To hit", 27), ("Dodge", 40))
    assert gm.standing("Orc").pips == (0, 1)
    gm.press("Return")
    gm.resolve(("Dodge", "Dodge"), ("To hit", 27), ("Dodge", 44), ("Damage", 1))
    assert gm.tags("Orc") == ["No actions, 1 round", "Borrowed 1"]
    gm.type("n")
    assert (gm.acting, gm.page.header.period.text()) == ("Anna", "Round 2")


def test_the_arrows_and_enter_answer_a_choice(fight):
    gm = fight(person("Anna", "Sword"), foe("Orc", "Axe", defence="ask"))
    gm.press("Return", "Up", "Return")
    assert "declares a dodge" in "".join(span.text for _, spans in gm.panel.question.steps.lines for span in spans)


@rule("1e.base.damage", "1e.stun.test", "1e.stun.effects")
def test_additional_damage_and_a_knockout(fight):
    gm = fight(person("Anna", "Dagger"), foe("Orc", "Pot helmet", W=30))
    gm.press("Return")
    gm.answer(("To hit", 10), ("Damage", 6), ("Additional damage", 40), ("Additional die", 6), ("Additional die", 2))
    gm.resolve(("Stun test", 30), ("Turns unconscious", 5))  # 12 Wounds: 60 − 60 to resist, failed by 30
    assert gm.standing("Orc").health == (18, 30) and gm.tags("Orc") == ["Knocked out, 12 rounds"]


@rule("1e.stun.skill", "1e.unarmed")
def test_a_called_punch_stuns(fight):
    gm = fight(person("Anna", skills=["Strike to Stun"]), foe("Orc"))
    gm.declare(called="The head")
    assert gm.previews["To hit"] == "WS 40"
    gm.press("Return")
    gm.resolve(("To hit", 40), ("Damage", 4), ("Stun test", 56), ("Rounds stunned", 2))
    assert gm.tags("Orc") == ["Stunned, 1 round"]


@rule("1e.base.prone", "1e.base.fate", "1e.critical.zero-wounds")
def test_a_prone_target_is_struck_where_the_attacker_likes_and_fate_is_offered(fight):
    gm = fight(foe("Orc", "Axe", I=60, defence="ask"), person("Anna", "Mail shirt", fate=1))
    gm.do("Set Wounds and conditions", who="Anna", add="Prone")
    gm.do("Attack")
    gm.resolve(("Location", "Body"), ("Damage", 3), ("Critical chart", 95), ("Fate", "Spend a Fate point"))
    assert "× 2 prone = 8" in gm.log and "Saved by Fate" in gm.tags("Anna")
    assert gm.go("Anna").counters["fate"].text() == "0"


@rule("1e.base.critical-effects", "1e.base.skills")
def test_a_critical_is_moved_and_takes_hold(fight):
    gm = fight(person("Anna", "Sword", skills=["Strike to Injure"]), foe("Orc", "Axe"))
    gm.press("Return")
    gm.answer(("To hit", 27), ("Damage", 2), ("Strike to Injure", "Right leg"), ("Critical chart", 25))
    gm.resolve(("Dex test", 90), ("Parry only: rounds", 2))
    assert gm.tags("Orc") == ["Parry only, 2 rounds"] and gm.standing("Orc").holding == "Unarmed"
    gm.type("na")
    assert "parry only" in gm.objection
    gm.type("d")
    assert "may only defend" in gm.objection


@rule("1e.base.critical-effects")
def test_a_minor_npc_can_use_sudden_death(fight):
    gm = fight(person("Anna", "Sword"), foe("Goblin", minor=True))
    gm.set(gm.go("Rules and settings").settings["sudden_death"], sudden_death=True)
    gm.press("Escape", "Return")
    gm.resolve(("To hit", 27), ("Damage", 2), ("Sudden Death", 51))
    assert gm.tags("Goblin") == ["Dead"]


@rule("1e.base.skills", "1e.base.order")
def test_disarming_and_taking_the_weapon_up_again(fight):
    gm = fight(person("Anna", "Sword", skills=["Disarm"]), foe("Orc", "Axe"))
    gm.do("Disarm")
    gm.resolve(("To hit", 30), ("To disarm", 40), ("Yards it flies", 7))
    gm.type("n")
    assert gm.panel.declaration.title.text() == "Orc takes up Axe"
    gm.press("Return")
    assert (gm.standing("Orc").holding, gm.standing("Orc").pips) == ("Axe", (0, 1))


@rule("1e.dodge.stray", "1e.dodge.missiles", "1e.bow.under-draw")
def test_a_dodged_arrow_strays(fight):
    archer = person("Anna", "Normal bow", I=80, skills=["Under Draw Bow"])
    gm = fight(archer, foe("Elf", I=70, defence="dodge"), foe("Orc"), foe("Goblin"))
    gm.click(gm.panel.declaration.fields.more)
    gm.do(target="Elf", draw="Under", group=["Orc", "Goblin"])
    gm.resolve(("To hit", 8), ("Dodge", 40), ("Who it strays to", 2), ("Damage", 3))
    assert gm.standing("Goblin").health == (5, 8)
    assert gm.panel.declaration.command.action == "attack" and not gm.objection


@rule("1e.specialist.misfire", "1e.missile.rate")
def test_a_pistol_misfires_by_its_loader_and_takes_three_rounds_to_load(fight):
    gm = fight(person("Anna", "Pistol"), foe("Orc"))
    gm.press("Return")
    gm.resolve(("To hit", 11), ("Misfire", 5))
    assert "05 (d100) + 20 loaded by Anna, untrained = 25" in gm.log
    for holding in ("Pistol (1/3)", "Pistol (2/3)", "Pistol"):
        gm.type("nn")
        gm.press("Return")
        assert gm.standing("Anna").holding == holding


@rule("1e.missile.table")
def test_the_gm_says_where_a_missed_bomb_lands(fight):
    gm = fight(person("Anna", "Bomb"), foe("Orc"), foe("Ogre", W=30))
    gm.press("Return")
    gm.resolve(("To hit", 90), ("Blast", ["Ogre"]), ("Location", 60), ("Damage", 2))
    assert [gm.standing(name).health[0] for name in ("Orc", "Ogre")] == [8, 22]


@rule("1e.base.fumbles")
def test_a_bomb_can_go_off_in_the_hand(fight):
    gm = fight(person("Anna", "Bomb", W=30), foe("Orc"))
    gm.press("Return")
    gm.resolve(("To hit", 22), ("Misfire", 90), ("Location", 60), ("Damage to self", 1))
    assert gm.standing("Anna").health == (23, 30)


@rule("1e.missile.table")
def test_poison_a_lasso_and_fire(fight):
    gm = fight(person("A", "Blowpipe", I=60), person("B", "Lasso", I=50), person("C", "Incendiary"), foe("Orc", W=20))
    for script in ([("To hit", 27), ("Poison test", 31)], [("To hit", 27)], [("To hit", 27)]):
        gm.do("Attack")
        gm.resolve(*script)
        gm.type("n")
    assert gm.tags("Orc") == ["Poisoned", "Entangled", "On fire"]
    gm.press("Return")
    gm.resolve(("S test", 30))
    gm.type("n")
    gm.resolve(("On fire", 5))
    gm.do("Put out fire")
    assert (gm.tags("Orc"), gm.standing("Orc").health) == (["Poisoned"], (15, 20))


@rule("1e.shield.wall", "1e.shield.sizes", "1e.shield.shelter", "1e.reach.penalty")
def test_a_wall_covers_the_body_and_a_cornered_spear_imposes_nothing(fight):
    gm = fight(foe("Orc", "Sword", I=60), person("Anna", "Spear", "Large shield", defence="none"))
    gm.do("Set the shield wall", who=["Anna"], also="The legs")
    assert gm.tags("Anna") == ["Shield wall"] and gm.previews["To hit"].endswith("− 20 shorter reach = 20")
    gm.do(cornered=True)
    gm.resolve(("To hit", 38), ("Damage", 2))
    assert "− 3 shield wall = 2" in gm.log
    gm.type("ns")
    gm.press("Return")
    gm.type("s")
    assert "engaged" in gm.objection


@rule("1e.parry.reduction", "1e.two-weapons")
def test_no_parry_is_offered_from_behind(fight):
    gm = fight(
        person("Anna", "Sword", "Dagger", A=2, skills=["Two Weapon Fighting"]), foe("Orc", "Axe", W=30, defence="parry")
    )
    gm.choose(gm.go("Anna").weapons, "Dagger", "In hand", "Left")
    gm.go("Fight")
    gm.press("Return")
    gm.answer(("To hit", 27))
    assert gm.prompt.roll.chance == 30
    gm.resolve(("Parry", 31), ("Damage", 1))
    gm.do(behind=True)
    gm.resolve(("To hit", 27), ("Damage", 1))
    assert "outside the frontal arc" in gm.log
    gm.type("nn")
    assert gm.panel.declaration.fields.editors["behind"].isChecked()


@pytest.mark.parametrize("weapon", ["Sword", "Normal bow", "Pistol", "Javelin"])
def test_an_attack_that_has_hit_is_not_headed_as_a_miss(fight, weapon):
    gm = fight(person("Anna", weapon), foe("Orc"))
    gm.press("Return")
    declared = gm.panel.question.title.text()
    gm.answer(("To hit", 27))
    assert (gm.question, gm.panel.question.title.text()) == ("Damage", declared)


def test_a_foe_who_has_closed_to_melee_is_no_longer_far_off(fight):
    gm = fight(person("Anna", "Normal bow", defence="none"), foe("Orc", "Axe"))
    gm.do(distance=14)
    gm.resolve(("To hit", 90))
    gm.press("Return", "Return")
    gm.resolve(("To hit", 90))
    gm.press("Return")
    assert gm.previews["To hit"] == "BS 40"
