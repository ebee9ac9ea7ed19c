"""Finding each block's name, and where one block ends and the next begins."""

import pytest

from tests.helpers import AWKWARD_NAMES
from tests.importers.support import add, answer, block, kinds, names_in, one, read, shown, warned


@pytest.mark.parametrize(
    "above",
    [
        "Anna Beispiel",
        "## Anna Beispiel",
        "**Anna Beispiel**",
        "# [[Anna Beispiel]]",
        "=== Anna Beispiel ===",
        "Anna Beispiel\n=============",
        "Anna Beispiel:",
        "Name: Anna Beispiel",
        "Anna Beispiel – Watchman (Silver 1)",
        "Anna Beispiel - Watchman",
        "Anna Beispiel, Human Watchman",
        "Anna Beispiel (Watchman)",
        "Anna Beispiel — Lamplighter (Brass 2)",
        "Anna Beispiel\nWatchman (Silver 1)",
        "Anna Beispiel\nLamplighter, Brass 2",
        "### Anna Beispiel\n\n*Human Watchman*\n",
        "Anna Beispiel\nShe walks the walls at night, and is never late.\n",
        "## Anna Beispiel\n\nShe walks the walls.\n\nWatchman (Silver 1)\n",
        "## Anna Beispiel\n### Profile",
        "# Anna Beispiel\n## Background\nShe is tall.\n## Game Statistics",
        "Anna Beispiel\nPhysique: Tall.\nPsychological Traits: Hates rats.\nBasic Profile",
        "Anna Beispiel\n\n42\n",
        "Anna Beispiel,,,,,,",
        "# The Town\n\nIt rains here.\n\n## Anna Beispiel",
    ],
)
def test_the_name_above(either, above):
    assert names_in(either, block(either, above=above)) == ["Anna Beispiel"]


@pytest.mark.parametrize(
    "name", ["The Beast – Terror of the Moor", "Otto, Son of Udo", "Guard", "Rat 2", *AWKWARD_NAMES]
)
def test_a_heading_whose_tail_is_no_career_stays_whole(either, name):
    assert names_in(either, block(either, above=f"## {name}")) == [name]


@pytest.mark.parametrize(
    "above",
    [
        "ANNA – Watchman (SILVER 1)",
        "ANNA\nWatchman (Silver 1)",
        "ANNA\nCareer: Watchman (Silver 1)",
        "ANNA\nCareer: Watchman\nStatus: Silver 1",
        "## ANNA (Silver 1)\n*Watchman*",
    ],
)
def test_career_and_status(fourth, above):
    draft = one(fourth, block(fourth, above=above))
    assert (draft.sheet.name, draft.sheet.career, draft.sheet.status) == ("ANNA", "Watchman", "Silver 1")
    assert draft.warnings == []


@pytest.mark.parametrize("label", ["Race", "Species", "**Species**", "SPECIES"])
@pytest.mark.parametrize("before", [True, False])
def test_species_and_career_above_or_below(either, label, before):
    lines = f"{label}: Dwarf\nCareer: Miner"
    sheet = one(either, block(either, above=f"Karl\n{lines}") if before else block(either, lines, "Karl")).sheet
    found = (sheet.race, sheet.careers[0].name) if either.rules.key == "1e" else (sheet.species, sheet.career)
    assert (sheet.name, *found) == ("Karl", "Dwarf", "Miner")


def test_prose_is_kept_as_a_note(either):
    draft = one(either, block(either, "Trappings: Dagger\n\nHe owes money.", above="Karl\nHe is tall, and limps."))
    assert draft.sheet.notes == "He is tall, and limps.\nHe owes money."
    assert kinds(draft.sheet) == ["dagger"] and warned(draft, "note")


def test_many_blocks_among_other_notes(either):
    text = "\n".join(
        [
            "# The mill\n\nAsk for a WS test at the gate, then BS.\n",
            block(either, "Trappings: Dagger", "## Karl"),
            "## The cellar\n\nTrappings: Halberd\n\n| d6 | Find |\n|---|---|\n| 1 | Rats |\n",
            block(either, "Trappings: Spear, Shield", "## Otto", WS=52),
            "## Shopping\n- rope\n- oil",
        ]
    )
    batch = read(either, text)
    karl, otto = (each.sheet for each in batch.drafts)
    assert (karl.name, kinds(karl), otto.name, kinds(otto)) == ("Karl", ["dagger"], "Otto", ["spear", "shield"])
    assert shown(either, otto)["profile"]["WS"] == 52
    assert "Left out" in batch.warnings[0]


def test_blocks_with_no_gap_between_them(either):
    text = "".join(block(either, "Trappings: Dagger, Mail\nShirt", name) for name in ("Karl", "Old Otto", "Udo"))
    drafts = read(either, text).drafts
    assert [(each.sheet.name, kinds(each.sheet)) for each in drafts] == [
        (name, ["dagger", "mail shirt"]) for name in ("Karl", "Old Otto", "Udo")
    ]


def test_blocks_far_apart_are_all_found(either):
    prose = "The road goes on through the trees.\n" * 9000
    batch = read(either, "".join(block(either, f"\n# Onward\n{prose}", f"# Karl {n}") for n in range(3)))
    assert [each.sheet.name for each in batch.drafts] == ["Karl 0", "Karl 1", "Karl 2"]


@pytest.mark.parametrize("start", ["[ ] buy dice\n\n", "[[Home]]\n\n", "{to do}\n\n"])
def test_notes_that_start_with_a_bracket_are_not_json(either, start):
    assert names_in(either, start + block(either)) == ["Karl Weiss"]


def test_with_no_name_it_warns_until_one_is_given(either):
    draft = one(either, block(either, above=""))
    assert warned(draft, "No name")
    answer(draft, "Name", "Karl")
    assert (draft.sheet.name, draft.warnings) == ("Karl", [])


def test_a_name_that_is_taken_is_numbered(either):
    add(either, block(either))
    _, sheets, renamed = read(either, block(either) + block(either)).change()
    assert [each.name for each in sheets] == ["Karl Weiss 2", "Karl Weiss 3"] and len(renamed) == 2


def test_one_that_is_not_wanted_is_left_out_and_the_rest_are_one_undo(either):
    batch = read(either, block(either, above="Karl"), block(either, above="Otto"), block(either, above="Udo"))
    batch.drafts[1].wanted = False
    batch.set_party(True)
    change, _, _ = batch.change()
    either.apply(change)
    assert [each.name for each in either.active("party")] == ["Karl", "Udo"]
    either.apply(change.reversed())
    assert either.characters == {}
