"""Buying, selling, repairs and loot."""

import pytest

from tests.rulesets.first import support as first
from tests.rulesets.fourth.support import Game, person
from wfrpdesk.core.errors import Refusal
from wfrpdesk.rulesets.common.model.money import Money

cases = pytest.mark.parametrize
fourth_rule, first_rule = pytest.mark.rule("4e.money.trade"), pytest.mark.rule("1e.money.trade")
RICH = 100 * 240


def in_town(*trappings, pennies=RICH, **fields):
    return Game(person("a", *trappings, role="party", money=Money.worth(pennies), **fields), phase="between")


def spent(game, key="a"):
    return RICH - game.sheets[key].money.value


@fourth_rule
@cases(
    ("goods", "pennies"),
    [
        ("sword", 240),
        ("12 arrows, dagger", 60 + 192),
        ("6 arrows", 30),
        ("20 yards of rope", 200),
        ("fine cloak", 240),
        ("fine durable cloak", 480),
        ("shoddy cloak", 60),
    ],
)
def test_list_prices(goods, pennies):
    (game := in_town()).do("buy", goods=goods, place="")
    assert spent(game) == pennies


@fourth_rule
@cases(
    ("goods", "place", "chance"),
    [("rapier", "village", 30), ("rapier", "city", 90), ("pistol", "town", 30), ("fine cloak", "town", 60)],
)
def test_stock_is_rolled_by_availability_and_place(goods, place, chance):
    for face in (chance, chance + 1):
        (game := in_town()).do("buy", f"stock:0={face}", goods=goods, place=place)
        assert (bool(game.sheets["a"].items), bool(spent(game))) == (face == chance, face == chance)


@fourth_rule
@cases(
    ("talents", "answers", "pennies"),
    [
        ("", "haggle=25 trader=55", 216),
        ("", "haggle=55 trader=25", 240),
        ("", "haggle=15 trader=75", 192),
        ("Dealmaker", "haggle=25 trader=35", 192),
    ],
)
def test_haggling(talents, answers, pennies):
    (game := in_town(talents=talents)).do("buy", answers, goods="sword", haggler="a")
    assert spent(game) == pennies


@fourth_rule
def test_the_gm_can_overrule_any_price_and_nobody_buys_what_they_cannot_pay_for():
    (game := in_town()).do("buy", goods="elf bow, a stuffed owl", price="5/6", place="")
    assert (spent(game), len(game.sheets["a"].items)) == (66, 2)
    assert "has 10d" in in_town(pennies=10).objection("buy", goods="sword")
    with pytest.raises(Refusal, match="no list price"):
        game.form("buy", goods="a stuffed owl")


@fourth_rule
def test_a_room_is_paid_for_and_not_carried_and_a_horse_weighs_nothing():
    (game := in_town()).do("buy", goods="night in a private room, riding horse")
    assert (spent(game), game.things("a")) == (120 + 3600, [("Riding Horse", 1, "stored")])


@fourth_rule
def test_the_party_shares_a_cost_and_makes_up_for_whoever_is_short():
    purses = {"a": RICH, "p": RICH, "q": 40}
    game = Game(*(person(key, role="party", money=Money.worth(n)) for key, n in purses.items()), phase="between")
    game.do("buy", goods="sword", shared=True)
    assert (spent(game), spent(game, "p"), game.sheets["q"].money.value) == (100, 100, 0)


@fourth_rule
@cases(("asking", "answers", "pennies"), [("2", "stock:0=60", 600), ("2", "stock:0=61", 0), ("4", "", 300)])
def test_goods_sell_for_half_and_cheaper_ones_find_commoner_buyers(asking, answers, pennies):
    (game := in_town("Rapier")).do("sell", answers, asking=asking, **{"items:a": ["1"]})
    assert (-spent(game), len(game.sheets["a"].items)) == (pennies, not pennies)


@fourth_rule
def test_armour_is_mended_for_a_tenth_of_its_price_a_point():
    game = in_town("Mail Coat")
    game.item("a", "Mail Coat").armour.damage = {"body": 2, "left_arm": 1}
    game.do("repair", **{"items:a": ["1"]})
    assert (spent(game), game.item("a", "Mail Coat").armour.damage) == (3 * 72, {})


@first_rule
@cases(
    ("answers", "fields", "pennies"),
    [("", {}, 3360), ("haggle=50", {"haggler": "a"}, 3024), ("haggle=51", {"haggler": "a"}, 3360)],
)
def test_a_first_edition_sword_and_a_bargain_for_it(answers, fields, pennies):
    game = first.Game(first.person("a", role="party", skills=["Haggle"], money=Money.worth(RICH)), phase="between")
    game.do("buy", answers, goods="sword", **fields)
    assert (spent(game), game.held("a")) == (pennies, ["Sword"])


@first_rule
@pytest.mark.rule("1e.specialist.familiarity")
def test_buying_a_weapon_is_not_knowing_it():
    careers = [{"name": "Soldier", "weapons": ["Sword"]}]
    buyer = first.person("a", role="party", careers=careers, money=Money.worth(RICH))
    (game := first.Game(buyer, phase="between")).do("buy", goods="mace")
    assert first.RULE_SET.as_json(game.sheets["a"], game.settings)["weapons"][0]["skill"] == 25


@fourth_rule
def test_one_screen_gives_sells_splits_and_leaves_what_all_the_fallen_had():
    party = [person(key, role="party") for key in "ap"]
    foes = [person(key, "Sword", "Dagger", "Arrow × 3", "Cloak", money=Money.worth(25), minor=True) for key in "bc"]
    game = Game(*party, *foes)
    game.do("set", who="b", add="dead")
    game.do("set", who="c", add="dead")
    game.do("end")
    fates = {"Hand Weapon": ":sell", "Dagger": "p", "Arrow": ":split"}
    game.do("spoils", **{f"heap:{name}:False": fate for name, fate in fates.items()})
    assert [game.sheets[key].money.value for key in "apbc"] == [120 + 25, 120 + 25, 0, 0]
    owned = {key: {name: game.item(key, name).quantity for name, _, _ in game.things(key)} for key in "ab"}
    assert owned == {"a": {"Arrow": 3}, "b": {"Cloak": 1}}
    assert sum(quantity for name, quantity, _ in game.things("p") if name == "Dagger") == 2
