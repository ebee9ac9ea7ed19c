"""Magic and monsters, in the window."""

import pytest

from tests.ui.fourth.conftest import foe, person
from tests.ui.preparing.support import add_entry
from wfrpdesk.rulesets.fourth.model.character import Spell

rule = pytest.mark.rule


@rule("4e.magic.prayers")
def test_a_blessing_takes_five_inputs(melee):
    prayers = [Spell(name=f"Blessing of {each}", prayer=True) for each in ("Battle", "Might")]
    gm = melee(person("Otto", skills={"Pray": 10}, spells=prayers, I=60), person("Anna", "Sword"), foe("Orc"))
    gm.press("K", "Down")
    gm.point_at("Anna")
    assert gm.title == "Otto prays for Blessing of Might on Anna"
    gm.press("Return")
    gm.resolve(("Prayer", 49))
    assert any(tag.startswith("Blessing of Might") for tag in gm.tags("Anna"))


@rule("4e.magic.spells")
def test_sleep_takes_five_inputs(melee):
    spells = [Spell(name="Dart"), Spell(name="Sleep")]
    gm = melee(person("Ilse", skills={"Language (Magick)": 10}, spells=spells), foe("Orc"), foe("Gor"))
    gm.press("K", "Down")
    gm.point_at("Gor")
    gm.press("Return")
    gm.resolve(("Casting", 49))
    assert gm.tags("Gor") == ["Prone"]


@rule("4e.psychology.fear")
def test_the_party_faces_terror_in_one_prompt(melee):
    gm = melee(person("Anna"), person("Bert"), foe("Wraith", traits=["Terror 1"], real_dice=False))
    assert gm.question == "Fear"
    gm.enter(101, "")
    assert gm.refusal.startswith("A d100 roll")
    gm.enter(31, 41)
    assert [("Broken" in gm.tags(name)) for name in ("Anna", "Bert")] == [False, True]


def test_a_modifier_takes_one_line(melee):
    gm = melee(person("Anna", "Sword"), foe("Orc"))
    gm.press("M")
    gm.enter("−10 WS for 3 rounds")
    assert gm.previews["To hit"].endswith("= 30")


@rule("4e.body.disease")
def test_a_disease_of_the_gms_own_is_caught(at_sample):
    gm = at_sample
    add_entry(gm, "Diseases", "Ague", duration="3", new_effect="Number: characteristic")
    gm.go("Between fights")
    gm.do("Disease", disease="Ague", how="Fall ill", who=["Marta"])
    assert any(tag.startswith("Ague") for tag in gm.tags("Marta Eisenhut"))


def test_a_magic_sword_is_made_in_the_form_and_used(melee):
    gm = melee(person("Anna", "Sword"), foe("Orc"), begin=False)
    page = gm.go("Anna")
    gm.select(page.weapons, gm.sheet("Anna").items[0].name)
    gm.click(page.bar.offers["Edit figures"])
    form = page.drawer.content.widget().findChild(type(page.details))
    gm.set(form, new_effect="Number: damage")
    gm.set(form, **{"effect1:amount": 3})
    gm.go("Fight")
    gm.press("Return", "Return")
    gm.resolve(("Attack", 35))
    assert gm.standing("Orc").health[0] == 16 - (4 + 3 + 1)
