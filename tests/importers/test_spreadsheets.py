"""CSV, TSV and pasted cells."""

import csv
import io

import pytest

from tests.helpers import AWKWARD_NAMES
from tests.importers.support import kinds, names_in, one, profile_for, read, refusal, shown, warned

NOTES = 'Says "no"; limps, a little.\nOwes WS tests.'


def rows_for(campaign):
    profile = profile_for(campaign)
    return [
        ["Name", "Race", *profile, "Trappings", "Notes"],
        ["Jürgen Groß", "Human", *profile.values(), "Dagger, Mail Shirt", NOTES],
        ["Otto, the Fat", "Dwarf", *(profile | {"WS": 52}).values(), "Spear\nShield", ""],
    ]


def saved(rows, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def check(campaign, brought):
    batch = read(campaign, brought)
    jurgen, otto = (each.sheet for each in batch.drafts)
    assert (jurgen.name, kinds(jurgen), jurgen.notes) == ("Jürgen Groß", ["dagger", "mail shirt"], NOTES)
    assert (otto.name, kinds(otto), otto.notes) == ("Otto, the Fat", ["spear", "shield"], "")
    assert shown(campaign, jurgen)["profile"] == profile_for(campaign)
    assert shown(campaign, otto)["profile"] == profile_for(campaign, WS=52)
    assert [each.warnings for each in batch.drafts] == [[], []]
    return batch


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_separators_and_encodings(either, delimiter, encoding):
    assert check(either, saved(rows_for(either), delimiter).encode(encoding)).warnings == []


CHANGES = {
    "lower-case titles": lambda rows: [[each.lower() for each in rows[0]], *rows[1:]],
    "upper-case titles": lambda rows: [[each.upper() for each in rows[0]], *rows[1:]],
    "padded cells": lambda rows: [[f" {each} " for each in row] for row in rows],
    "empty lines": lambda rows: [[], rows[0], [], rows[1], [], [], rows[2], []],
    "empty rows": lambda rows: [each for row in rows for each in (row, *[[""] * len(row)] * 30)],
    "an empty first column": lambda rows: [["", *row] for row in rows],
    "empty last columns": lambda rows: [[*row, "", ""] for row in rows],
    "short rows": lambda rows: [*rows[:2], rows[2][:-1]],
    "columns in another order": lambda rows: [row[::-1] for row in rows],
    "the header twice": lambda rows: [*rows[:2], rows[0], rows[2]],
    "decimals": lambda rows: [[f"{each}.0" if isinstance(each, int) else each for each in row] for row in rows],
    "decimal commas": lambda rows: [[f"{each},00" if isinstance(each, int) else each for each in row] for row in rows],
    "numbers as text": lambda rows: [[f"'{each}" if isinstance(each, int) else each for each in row] for row in rows],
}


@pytest.mark.parametrize("delimiter", [",", "\t"])
@pytest.mark.parametrize("change", CHANGES)
def test_as_people_save_it(either, change, delimiter):
    assert check(either, saved(CHANGES[change](rows_for(either)), delimiter)).warnings == []


def test_every_cell_in_quotes(either):
    check(either, saved(rows_for(either), quoting=csv.QUOTE_ALL, lineterminator="\n").rstrip())


@pytest.mark.parametrize("title", ["Foes of the mill", "Total", "Act 2"])
@pytest.mark.parametrize("place", [0, 2, 3])
def test_a_title_row_is_left_out_with_a_warning(either, title, place):
    rows = rows_for(either)
    rows.insert(place, [title] + [""] * (len(rows[0]) - 1))
    assert title in check(either, saved(rows)).warnings[0]


def test_a_row_of_totals_is_nobody(either):
    rows = rows_for(either)
    assert "Total" in check(either, saved([*rows, ["Total", "", *rows[1][2:-2], "", ""]])).warnings[0]


def test_a_row_of_dashes_is_nobody(either):
    rows = rows_for(either)
    check(either, saved([rows[0], ["", *["-"] * (len(rows[0]) - 1)], *rows[1:]]))


@pytest.mark.parametrize("written", ["1200", "1,200", "1.200", "1 200"])
def test_thousands(either, written):
    row = {"Name": "Karl"} | profile_for(either) | {"XP": written}
    assert one(either, saved([row, row.values()])).sheet.experience == 1200


def test_a_markdown_table_with_a_name_column(either):
    profile = profile_for(either)
    rows = [["Name", *profile], ["---"] * (len(profile) + 1), *([name, *profile.values()] for name in ("Karl", "Otto"))]
    assert names_in(either, "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)) == ["Karl", "Otto"]


def test_names_stay_as_they_are(either):
    profile, names = profile_for(either), [*AWKWARD_NAMES, "=1+1", "007", "Base", "Mr WS", "Watchman (Silver 1)"]
    assert names_in(either, saved([["Name", *profile], *([name, *profile.values()] for name in names)])) == names


def test_an_empty_cell_warns_and_shifts_nothing(either):
    profile = profile_for(either, BS="")
    draft = one(either, saved([["Name", *profile], ["Karl", *profile.values()]]))
    assert shown(either, draft.sheet)["profile"] == profile_for(either, BS=0) and warned(draft, "BS is missing")


def test_other_columns(either):
    profile = profile_for(either)
    rows = [
        ["Name", *profile, "Weapon 1", "Weapon 2", "Haunt"],
        ["Karl", *profile.values(), "Spear", "Dagger", "The mill"],
    ]
    draft = one(either, saved(rows))
    assert (kinds(draft.sheet), draft.sheet.notes) == (["spear", "dagger"], "Haunt: The mill") and warned(
        draft, "Haunt"
    )


def test_a_comma_that_should_be_in_quotes_is_refused_by_line(either):
    text = saved(rows_for(either)[:1]) + ",".join(map(str, rows_for(either)[1][:-1])) + ",tall"
    assert "Line 2 has more cells than its header" in refusal(either, text)


def test_a_header_alone_holds_no_character(either):
    assert "no character" in refusal(either, saved(rows_for(either)[:1]))
