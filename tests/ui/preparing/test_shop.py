"""The shop, and the purse."""

import pytest

from wfrpdesk.rulesets.common.equipment import gear

pytestmark = pytest.mark.rule("1e.money.trade", "4e.money.trade")
FOURTH = pytest.mark.parametrize("rules", ["4e"])


@FOURTH
def test_goods_are_searched_for_listed_and_bought(at_sample):
    gm = at_sample
    gm.click(gm.go("Brokk Ironvein").shop)
    gm.type("arr")
    assert [(each.name, each.aside) for each in gm.page.results.listings][:1] == [("Arrow", "5/- for 12")]
    gm.press("Return")
    gm.enter("2 bandages")
    assert gm.panel.declaration.title.text() == "Brokk Ironvein buys Arrow × 12 and Bandage × 2 for 5/8"
    gm.press("Return")
    sheet = gm.sheet("Brokk Ironvein")
    assert (str(sheet.money), gear.stock(sheet, "Arrow")) == ("0 GC 1/1", 12)
    gm.page.search.setFocus()
    gm.enter("sword")
    assert "Brokk Ironvein has 1/1" in gm.objection
    gm.press("Ctrl+Z")
    assert str(gm.sheet("Brokk Ironvein").money) == "0 GC 6/9"


def test_the_customer_stays_from_buying_to_selling(at_sample):
    gm = at_sample
    page = gm.go("Shop")
    gm.set(gm.panel.declaration.fields, who="Durak")
    gm.enter("10 yards of rope")
    gm.set(gm.panel.declaration.fields, place="Anywhere")
    gm.click(gm.panel.declaration.go)
    gm.click(page.deals.buttons["sell"])
    gm.set(gm.panel.declaration.fields, items=["10 yards"], place="Anywhere")
    gm.click(gm.panel.declaration.go)
    assert gm.sheet("Durak Stonebrow").money.value == 11 * 240 + 24 - 600 + 300


@FOURTH
@pytest.mark.parametrize(
    ("text", "purse", "why"),
    [("+2gc", "3 GC 14/3", ""), ("-5/6", "1 GC 8/9", ""), ("12d", "0 GC 0/12", ""), ("12", "1 GC 14/3", "which coin")],
)
def test_typing_in_the_purse(at_sample, text, purse, why):
    page = at_sample.go("Marta Eisenhut")
    at_sample.fill(page.purse, text)
    at_sample.press("Return")
    assert (page.purse.text(), str(page.sheet.money)) == (purse, purse) and why in at_sample.refusal


@FOURTH
def test_a_list_of_gear_on_the_sheet(at_sample):
    page = at_sample.go("Ylvaine")
    at_sample.add(page.trappings, "10 yards of rope, 3 candles, 5 gc, lantern")
    assert str(page.sheet.money) == "5 GC 3/0"
    assert [(each.name, each.quantity) for each in page.sheet.items[-3:]] == [
        ("10 yards of rope", 1),
        ("Candle", 3),
        ("Lantern", 1),
    ]
