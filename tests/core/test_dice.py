from collections import Counter

import pytest

from wfrpdesk.core.dice import D6, D100, Dice, expression
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.replay import app_roll


@pytest.mark.parametrize(
    ("dice", "text", "total"), [(D100, "00", 100), (D100, " 07 ", 7), (D100, "100", 100), (Dice(2, 6), "12", 12)]
)
def test_real_dice_are_read(dice, text, total):
    assert dice.read(text) == total


@pytest.mark.parametrize(
    ("dice", "text"), [(D100, "101"), (D6, "00"), (D6, "7"), (Dice(2, 6), "1"), (D6, ""), (D6, "x")]
)
def test_a_total_that_the_dice_cannot_show_is_refused(dice, text):
    with pytest.raises(Refusal, match=f"A {dice} roll"):
        dice.read(text)


@pytest.mark.parametrize(
    ("text", "groups", "bonus"),
    [
        ("d6", [(1, D6)], 0),
        (" 2D10 + 20 ", [(1, Dice(2, 10))], 20),
        ("3d6−d4–1", [(1, Dice(3, 6)), (-1, Dice(1, 4))], -1),
        ("d%", [(1, D100)], 0),
        ("-3+1", [], -2),
    ],
)
def test_expressions(text, groups, bonus):
    assert expression(text) == (tuple(groups), bonus)


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "d6+", "d6 3", "d6*2", "1.5", "0d6", "d1", "101d6", "d1001", "1+" * 10 + "1"]
)
def test_bad_expressions_are_refused(text):
    with pytest.raises(Refusal):
        expression(text)


def test_the_apps_dice_repeat_and_are_fair():
    faces = [app_roll("seed", f"roll{number}", D6) for number in range(1200)]
    assert faces[:20] == [app_roll("seed", f"roll{number}", D6) for number in range(20)]
    assert faces[:20] != [app_roll("seed", f"roll{number}", D6, rerolls=1) for number in range(20)]
    assert sorted(Counter(faces)) == [1, 2, 3, 4, 5, 6]
    assert all(150 < count < 250 for count in Counter(faces).values())
