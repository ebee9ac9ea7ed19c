"""Magic and monsters, in the window."""

import pytest
from PySide6.QtCore import QUrl

from tests.ui.conftest import foe, person
from tests.ui.preparing.support import add_entry
from wfrpdesk.core.phrase import action_link
from wfrpdesk.rulesets.first.model.character import Spell
from wfrpdesk.ui.encounter.combatant_card import CombatantCard

pytestmark = pytest.mark.rule("1e.magic.casting", "1e.psychology.tests")


def click_on_the_card(gm, name, span):
    card = next(each for each in gm.page.findChildren(CombatantCard) if each.id == gm.sheet(name).id)
    assert span.rule.replace("&", "&amp;") in card.body.toHtml()
    card.body.anchorClicked.emit(QUrl(span.rule))
    gm.settle()


def test_the_party_tests_fear_in_one_prompt_and_sleep_takes_four_inputs(at_sample):
    gm = at_sample
    gm.view.go_to("barrow")
    gm.settle()
    gm.do(apart=0)
    assert gm.question == "Fear test"
    for face in (99, 1, 1):
        gm.type(face)
        gm.press("Tab")
    gm.type(1)
    gm.press("Return")
    assert "Afraid" in gm.tags("Gretchen Vogt") and "Afraid" not in gm.tags("Pip Tallowby")
    while gm.acting != "Pip Tallowby":
        gm.press("N")
    click_on_the_card(gm, "Pip Tallowby", action_link("Sleep", "cast", spell="Sleep"))
    gm.point_at("Barrow troll")
    gm.press("Return")
    gm.resolve(("Casting roll", 4))
    assert gm.just_now.startswith("Pip Tallowby casts Sleep. Barrow troll:")
    assert gm.sheet("Pip Tallowby").magic_points == 4 - 2


def test_a_spell_is_cast_from_the_sheet_between_fights(at_sample):
    gm = at_sample
    page = gm.go("Pip Tallowby")
    gm.add(page.spells, "aura of resistance")
    gm.select(page.spells, "Aura of Resistance")
    gm.click(page.bar.offers["Cast"])
    gm.press("Return")
    gm.resolve(("Casting roll", 3))
    assert [each.kind for each in gm.sheet("Pip Tallowby").health.conditions] == ["spells:aura-of-resistance"]


def test_a_spell_and_a_disease_are_made_in_the_library(at_sample):
    gm = at_sample
    page = add_entry(gm, "Spells", "Sting", cost="2", yards="12", new_effect="Trigger: when it is cast")
    gm.set(page.fields, **{"effect1:do": "Strike"})
    gm.set(page.fields, **{"effect1:dice": "d4"})
    add_entry(gm, "Diseases", "Ague", length="d6", new_effect="Grant: regains no Wounds")
    sting, ague = gm.campaign.library.find("spells", "Sting"), gm.campaign.library.find("diseases", "Ague")
    assert (sting.figures.cost, sting.figures.yards, sting.effect) == (2, 12, "when it is cast on them: is hit for d4")
    assert (ague.course.length, ague.applied) == ("d6", "all")


def test_an_area_is_put_on_bare_ground(fight):
    spells = [Spell(name="Hedge of Thorns", cost="3")]
    gm = fight(person("Anna", spells=spells, magic_points=20, most_magic_points=20), foe("Orc"), yards_apart=24)
    gm.press("K")
    x, y = gm.at("Anna")
    gm.click(gm.field.viewport(), gm.field.pixel((x + 12, y)).toPoint())
    assert gm.title == "Anna casts Hedge of Thorns on the ground"
    gm.press("Return")
    (hedge,) = gm.page.engine.play.encounter.areas
    assert (hedge.left, hedge.width) == (x + 12 - 6, 12)
    gm.menu(gm.page.header.tools, "Reset the foes, and start again")
    assert gm.page.engine.play.encounter.areas == []
