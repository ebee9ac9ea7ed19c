"""The ways in which a profile is laid out, and its values written."""

import pytest

from tests.importers.support import (
    answer,
    block,
    hands,
    kinds,
    one,
    profile_for,
    read,
    refusal,
    shown,
    table,
    warned,
    weapons,
)


def row(cells):
    return f"| {' | '.join(map(str, cells))} |"


def pairs(form, separator):
    return lambda profile: separator.join(form.format(*pair) for pair in profile.items())


def in_halves(profile):
    items = list(profile.items())
    return f"{table(dict(items[:6]))}\n{table(dict(items[6:]))}"


LAYOUTS = {
    "spaces": table,
    "wide spaces": lambda p: table(p, "    "),
    "hard spaces": lambda p: table(p, "\xa0"),
    "tabs": lambda p: table(p, "\t"),
    "commas": lambda p: table(p, ","),
    "commas and spaces": lambda p: table(p, ", "),
    "semicolons": lambda p: table(p, ";"),
    "bare pipes": lambda p: table(p, " | "),
    "Markdown": lambda p: f"{row(p)}\n{row([':-:'] * len(p))}\n{row(p.values())}",
    "Markdown in bold": lambda p: f"{row(f'**{s}**' for s in p)}\n{row(['-'] * len(p))}\n{row(p.values())}",
    "an empty first column": lambda p: f"{row(['', *p])}\n{row(['---'] * (len(p) + 1))}\n{row(['', *p.values()])}",
    "an empty last column": lambda p: f"{row([*p, ''])}\n{row([*p.values(), ''])}",
    "an empty column in the header only": lambda p: f"{row(['', *p])}\n{row(p.values())}",
    "a gap under the header": lambda p: table(p).replace("\n", "\n\n"),
    "a rule under the header": lambda p: table(p).replace("\n", "\n----------\n"),
    "quoted": lambda p: "> " + table(p).replace("\n", "\n> "),
    "fenced": lambda p: f"```\n{table(p)}\n```",
    "two halves": in_halves,
    "one line": lambda p: table(p).replace("\n", " "),
    "one line with commas": lambda p: table(p, ", ").replace("\n", ", "),
    "a token a line": lambda p: table(p, "\n"),
    "pairs, a token a line": pairs("{}\n{}", "\n"),
    "a pair a line": pairs("{} {}", "\n"),
    "pairs on one line": pairs("{} {}", " "),
    "pairs as a sentence": lambda p: pairs("{} {}", ", ")(p) + ".",
    "pairs with colons": pairs("{}: {}", "  "),
    "pairs with equals signs": pairs("{}={}", "; "),
    "pairs with slashes": pairs("{} {}", " / "),
    "pairs with dashes": pairs("{} – {}", "\n"),
    "pairs run together": pairs("{}{}", " "),
    "pairs as bullets": pairs("- **{}:** {}", "\n"),
    "pairs in a table": lambda p: "| Stat | Value |\n|---|---|\n" + pairs("| {} | {} |", "\n")(p),
    "pairs with W first": lambda p: pairs("{} {}", " ")({"W": p["W"]} | p),
    "W and M on lines of their own": lambda p: (
        f"{table({s: n for s, n in p.items() if s not in ('M', 'W')})}\nWounds: {p['W']}\nMovement: {p['M']}"
    ),
    "lower case": lambda p: table(p).lower(),
    "upper case": lambda p: table(p).upper(),
    "Agi and Wp": lambda p: table(p).replace("Ag", "Agi").replace("WP", "Wp"),
    "terminal colours": lambda p: "\x1b[1m" + table(p).replace("\n", "\x1b[0m\n"),
    "wide digits": lambda p: table(p).translate({ord("0") + n: 0xFF10 + n for n in range(10)}),
    "per cent signs": lambda p: table({s: f"{n}%" if n > 20 else n for s, n in p.items()}),
    "an empty column of words": lambda p: table(p).replace("\n", " Notes\n"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_characters(either, layout):
    profile = profile_for(either)
    text = "".join(f"{name}\n{LAYOUTS[layout](profile)}\nTrappings: Dagger\n\n" for name in ("Karl Weiss", "Otto"))
    batch = read(either, text)
    assert [draft.sheet.name for draft in batch.drafts] == ["Karl Weiss", "Otto"]
    for draft in batch.drafts:
        assert shown(either, draft.sheet)["profile"] == profile
        assert (kinds(draft.sheet), draft.sheet.notes, draft.warnings) == (["dagger"], "", [])
    assert batch.warnings == []


def test_the_first_edition_example(first):
    draft = one(
        first,
        "Ulla Brandt\nRace: Human\nM WS BS S T W I A Dex Ld Int Cl WP Fel\n4 41 35 3 4 8 40 1 29 33 28 34 31 27\n"
        "Skills: Dodge Blow, Strike to Stun\nTrappings: Sword, Shield, Mail Shirt\n",
    )
    ulla = shown(first, draft.sheet)
    assert (ulla["name"], ulla["party"], draft.warnings) == ("Ulla Brandt", False, [])
    assert ulla["encumbrance"] == {"carried": 170, "allowance": 300}
    assert {part: points for part, points in ulla["armour"].items() if points} == {"body": 2}
    assert weapons(first, draft.sheet)["Sword"] == (41, 3)
    assert hands(draft.sheet) == {"Sword": "main", "Shield": "off"}
    assert draft.sheet.skills == ["Dodge Blow", "Strike to Stun"]


def test_the_fourth_edition_example(fourth):
    draft = one(
        fourth,
        "Gor Raider\nM WS BS S T I Agi Dex Int WP Fel W\n4 45 30 35 45 30 35 25 25 30 25 14\n"
        "Traits: Armour 1, Weapon (Axe) +7\nSkills: Dodge 40, Melee (Basic) 50\n",
    )
    gor = shown(fourth, draft.sheet)
    assert (gor["name"], gor["profile"]["W"], gor["skills"]["Dodge"], draft.warnings) == ("Gor Raider", 14, 40, [])
    assert weapons(fourth, draft.sheet)["Axe"] == (50, 4)
    assert set(gor["armour"].values()) == {1}


def test_a_whole_block_on_one_line(either):
    draft = one(either, block(either, "Species: Dwarf Trappings: Axe, Shield").replace("\n", " "))
    assert (draft.sheet.name, kinds(draft.sheet), draft.warnings) == (
        "Karl Weiss",
        ["axe" if either.rules.key == "1e" else "hand weapon", "shield"],
        [],
    )
    assert shown(either, draft.sheet)["profile"] == profile_for(either)


def test_with_no_m_column_it_warns(either):
    profile = profile_for(either)
    del profile["M"]
    draft = one(either, f"Karl\n{table(profile)}")
    assert shown(either, draft.sheet)["profile"] == profile | {"M": 4}
    assert warned(draft, "M is missing")


@pytest.mark.parametrize("separator", [" ", "\t", ",", " | "])
@pytest.mark.parametrize("place", [0, 5, 99])
def test_a_home_made_column_is_a_note_and_shifts_nothing(either, separator, place):
    columns = list(profile_for(either).items())
    columns.insert(place, ("Grit", 77))
    draft = one(either, f"Karl\n{table(dict(columns), separator)}")
    assert (draft.sheet.name, shown(either, draft.sheet)["profile"]) == ("Karl", profile_for(either))
    assert draft.sheet.notes == "Grit: 77" and warned(draft, "Grit")


def test_a_column_for_cool_does_not_make_a_block_first_edition(fourth):
    assert one(fourth, block(fourth, Cool=55)).sheet.notes == "Cl: 55"


@pytest.mark.parametrize("none", ["-", "–", "—"])
def test_none_is_nought(either, none):
    draft = one(either, block(either, BS=none, Fel=none))
    assert shown(either, draft.sheet)["profile"] == profile_for(either, BS=0, Fel=0)
    assert draft.warnings == []


@pytest.mark.parametrize("written", ["n/a", "N/A", "?"])
@pytest.mark.parametrize(("stat", "taken"), [("M", 4), ("BS", 0), ("Fel", 0)])
def test_a_figure_that_is_no_number_is_warned_of(either, stat, taken, written):
    draft = one(either, block(either, **{stat: written}))
    assert shown(either, draft.sheet)["profile"] == profile_for(either, **{stat: taken})
    assert warned(draft, f"{stat} is written as “{written}”, and taken as {taken}.")


@pytest.mark.parametrize("stat", ["M", "W"])
def test_a_dash_for_movement_or_wounds_is_warned_of(either, stat):
    assert warned(one(either, block(either, **{stat: "-"})), f"{stat} is written as")


def test_an_unreadable_figure_in_a_row_of_a_sheet_is_warned_of(first):
    rows = [
        "Karl Weiss",
        "| | M | WS | BS | S | T | W | I | A | Dex | Ld | Int | Cl | WP | Fel |",
        "| Starter | 4 | n/a | 25 | 3 | 3 | 7 | 30 | 1 | 29 | 29 | 29 | 29 | 29 | 29 |",
        "| Scheme | - | +10 | ? | - | - | +2 | - | - | - | - | - | - | - | - |",
        "| Current | 4 | 43 | 25 | 3 | 3 | 7 | 30 | 1 | 29 | 29 | 29 | 29 | 29 | 29 |",
    ]
    draft = one(first, "\n".join(rows))
    assert warned(draft, "WS in the starter row") and warned(draft, "BS in the scheme row")
    assert (len(draft.warnings), draft.sheet.current("WS")) == (2, 43)


@pytest.mark.parametrize(("name", "undead"), [("Barrow Wight", True), ("Skeleton", True), ("Vampire Hunter", False)])
def test_the_undead_are_known_by_name(first, name, undead):
    assert one(first, block(first, above=name)).sheet.undead == undead


@pytest.mark.parametrize("marked", ["50*", "50†", "50 (60)"])
def test_a_footnote_mark_is_kept_in_the_notes(either, marked):
    draft = one(either, block(either, WS=marked))
    assert shown(either, draft.sheet)["profile"] == profile_for(either, WS=50)
    assert marked in draft.sheet.notes


@pytest.mark.parametrize("written", ["2d10", "D6+20", "20-40", "20–40", "?", "var", "4000"])
def test_dice_and_ranges_are_asked_about(either, written):
    draft = one(either, block(either, Int=written))
    assert warned(draft, "Int", written) and written in draft.sheet.notes
    answer(draft, "Int", 33)
    assert shown(either, draft.sheet)["profile"] == profile_for(either, Int=33)


def test_too_few_values_are_refused_by_line(either):
    profile = profile_for(either)
    message = refusal(either, "Karl\n" + table(profile).rsplit(" ", 1)[0])
    assert "line 2" in message and f"{len(profile)} headings, but {len(profile) - 1} values" in message


def test_a_value_too_many_is_a_note(either):
    draft = one(either, f"Karl\n{table(profile_for(either))} 99")
    assert shown(either, draft.sheet)["profile"] == profile_for(either)
    assert draft.sheet.notes == "99" and draft.warnings


def test_a_value_for_m_with_no_heading_is_refused(either):
    count = len(profile_for(either))
    assert f"{count - 1} headings, but {count} values" in refusal(either, block(either).replace("M WS", "WS"))


def test_a_stray_control_character(either):
    assert one(either, block(either, above="Karl\0Weiss").encode()).sheet.name == "Karl Weiss"


def test_blocks_side_by_side_are_refused(either):
    text = "\n".join(f"{line:50}{line}" for line in block(either).splitlines())
    assert "Line 2 has two profiles side by side" in refusal(either, text)


def test_named_rows_under_one_header(either):
    header, values = table(profile_for(either)).splitlines()
    batch = read(either, f"Name {header}\nKarl {values}\nOtto the Fat {values}\nGuard 2 {values}\n")
    assert [each.sheet.name for each in batch.drafts] == ["Karl", "Otto the Fat", "Guard 2"]
    assert all(shown(either, each.sheet)["profile"] == profile_for(either) for each in batch.drafts)


@pytest.mark.parametrize("separator", [" ", "\t", "|"])
@pytest.mark.parametrize("labels", [("Starter", "Advance Scheme", "Current"), ("Base", "Adv.", "Total")])
def test_the_rows_of_a_character_sheet_are_one_character(either, separator, labels):
    total = profile_for(either)
    rows = total | {"WS": total["WS"] - 10}, dict.fromkeys(total, "-") | {"WS": "+10"}, total
    lines = [separator.join([label, *map(str, each.values())]) for label, each in zip(labels, rows, strict=True)]
    draft = one(either, "\n".join(["Karl", separator.join([" ", *total]).replace(" |", "| |"), *lines]))
    assert (draft.sheet.name, shown(either, draft.sheet)["profile"]) == ("Karl", total)
    assert (draft.sheet.advances["WS"], draft.warnings) == (10, [])


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_line_endings(fourth, encoding, ending):
    text = block(fourth, "Trappings: Zweihänder", above="Jürgen Groß – Soldier (Silver 1)")
    draft = one(fourth, text.replace("\n", ending).encode(encoding))
    assert (draft.sheet.name, kinds(draft.sheet), draft.warnings) == ("Jürgen Groß", ["zweihander"], [])


@pytest.mark.rule("1e.specialist.familiarity")
def test_a_player_with_a_career_knows_only_the_weapons_that_the_block_says(first):
    below = "Career: Soldier\nTrappings: Sword, Mace\nKnown weapons: swords"
    (draft,) = read(first, block(first, below), party=True).drafts
    assert draft.sheet.known_weapons == {"Sword": "used"} and warned(draft, "half WS or BS", ": Mace.")
