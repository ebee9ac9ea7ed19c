"""A purse, sums as people type them, and lists of gear."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wfrpdesk.core.errors import Refusal
from wfrpdesk.rulesets.common.equipment.outfit import read_list
from wfrpdesk.rulesets.common.model.money import Money, read_money, sum_text
from wfrpdesk.rulesets.first.content import catalogue as first
from wfrpdesk.rulesets.fourth.content import catalogue as fourth

pytestmark = pytest.mark.rule("1e.money.trade", "4e.money.trade")
cases = pytest.mark.parametrize
seeded = settings(derandomize=True, database=None, deadline=None)


@cases(
    ("text", "coins"),
    [
        ("+2gc", (3, 2, 3)),
        ("-5/6", (0, 16, 9)),
        ("−5/6", (0, 16, 9)),
        ("12d", (0, 0, 12)),
        ("-3d", (1, 2, 0)),
        ("-4d", (1, 1, 11)),
        ("+ 2 GC 7/6", (3, 9, 9)),
        ("3/-", (0, 3, 0)),
        ("1,200 gold crowns", (1200, 0, 0)),
        ("4 shillings and 2 pence", (0, 4, 2)),
        ("0", (0, 0, 0)),
    ],
)
def test_typing_over_a_purse_of_1_gc_2_3(text, coins):
    money = Money(crowns=1, shillings=2, pennies=3).after(text)
    assert (money.crowns, money.shillings, money.pennies) == coins


@cases(
    ("text", "why"),
    [("12", "which coin"), ("+12", "which coin"), ("-2gc", "the purse holds"), ("1.5gc", "no sum"), ("2d6", "no sum")],
)
def test_what_is_no_sum_or_too_much(text, why):
    with pytest.raises(Refusal, match=why):
        Money(crowns=1).after(text)


@seeded
@given(st.builds(Money, crowns=st.integers(0, 5), shillings=st.integers(0, 60), pennies=st.integers(0, 300)), st.data())
def test_making_change_costs_exactly_the_price(purse, data):
    price = data.draw(st.integers(0, purse.value))
    assert purse.less(read_money(sum_text(price))).value == purse.value - price
    assert read_money(str(purse)) == purse


@cases(
    ("edition", "text", "items"),
    [
        (fourth, "dagger, 12 arrows, 10 yards of rope", [("Dagger", 1, 0), ("Arrow", 12, 0), ("Rope", 1, 1)]),
        (fourth, "a dozen arrows; 3 days' rations", [("Arrow", 12, 0), ("Rations", 3, 0)]),
        (fourth, "30 yards of rope", [("Rope", 1, 3)]),
        (first, "10 yards of rope, sword", [("Rope, a yard", 1, 100), ("Sword", 1, 60)]),
        (first, "rope, 5 yards", [("Rope, a yard", 1, 50)]),
        (first, "Candles, a dozen, torch", [("Candles, a dozen", 1, 5), ("Torch", 1, 5)]),
    ],
)
def test_commas_part_a_list_and_a_length_is_one_thing(edition, text, items):
    assert [(each.kind, each.quantity, each.enc) for each in read_list(text, edition.shipped_catalogue())] == items
