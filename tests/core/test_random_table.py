import pytest

from wfrpdesk.core.dice import D66
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.random_table import RandomTable, read_dice
from wfrpdesk.core.replay import app_roll


def table(dice, rows):
    result = RandomTable(id="t", name="T", dice=dice)
    result.add_rows(rows)
    return result


def test_rows_are_read_as_books_print_them():
    pasted = table("d100", "01–10\tA cut\r\n\r\n11 - 50. 2 broken ribs\n51 to 98: A fall\nDeath\n00) Worse")
    assert [(each.low, each.high, each.text) for each in pasted.results] == [
        (1, 10, "A cut"),
        (11, 50, "2 broken ribs"),
        (51, 98, "A fall"),
        (99, 99, "Death"),
        (100, 100, "Worse"),
    ]
    assert pasted.faults() == [] and pasted.result(50).text == "2 broken ribs"


def test_a_d66_has_no_gap_between_16_and_21():
    assert table("d66", "11-16 Low\n21-66 High").faults() == []
    assert {app_roll("seed", str(number), D66) for number in range(999)} == {
        a * 10 + b for a in range(1, 7) for b in range(1, 7)
    }


def test_a_gap_names_the_rows_beside_it():
    assert table("2d6", "2-4 Low\n8-11 High").faults() == [
        "No row has 5–7, after 2–4 (Low) and before 8–11 (High).",
        "No row has 12, after 8–11 (High).",
    ]


def test_rows_that_other_dice_cannot_roll_are_named():
    changed = table("d10", "1-6 Low\n7-10 High")
    changed.dice = "d6"
    assert changed.faults() == ["Row 7–10 (High) cannot be rolled on d6."]


@pytest.mark.parametrize(
    ("dice", "rows", "message"),
    [
        ("d6", "1-3 Low\n3-6 High", r"Rows 1–3 \(Low\) and 3–6 \(High\) overlap"),
        ("d6", "5-2 Odd", "runs backwards"),
        ("d6", "7 High", "from 1 to 6"),
        ("d66", "17 Odd", "Each digit"),
        ("d6", "1-6 All\nMore", "has a row already"),
    ],
)
def test_a_bad_row_is_refused(dice, rows, message):
    with pytest.raises(Refusal, match=message):
        table(dice, rows)


@pytest.mark.parametrize("dice", ["", "7", "d6+1", "d6+d4", "-d6", "100d1000"])
def test_a_table_takes_one_kind_of_dice(dice):
    with pytest.raises(Refusal):
        read_dice(dice)
