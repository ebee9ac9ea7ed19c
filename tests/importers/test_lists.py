"""Skills, talents, traits and spells, and what each edition makes of them."""

import pytest

from tests.helpers import rank
from tests.importers.support import answer, block, kinds, one, shown, warned, weapons

FORMS = {
    "a line": "{label}: {0}, {1}, {2}",
    "a full stop": "{label}: {0}, {1}, and {2}.",
    "upper case": "{upper}: {0}, {1}, {2}",
    "semicolons": "{label}: {0}; {1}; {2}",
    "commas and semicolons": "{label}: {0}, {1}; {2}",
    "wrapped": "{label}: {0},\n{1},\n    {2}",
    "wrapped in an entry": "{label}: {0}, {wrapped}, {2}",
    "bold": "**{label}:** {0}, **{1}**, {2}",
    "bold, with the colon outside": "**{label}**: {0}, {1}, {2}",
    "bold, with no colon": "**{label}** {0}, {1}, {2}",
    "a cell of its own": "{label}\t{0}, {1}, {2}",
    "cells of a spreadsheet": '{label},"{0}, {1}, {2}",,,',
    "links": "{label}: [[{0}]], [[Rules#here|{1}]], [{2}](rules.md)",
    "in square brackets": "{label}: [{0}, {1}, {2}]",
    "a bulleted label": "- **{label}:** {0}, {1}, {2}",
    "dashes": "{label}:\n- {0}\n- {1}\n- {2}",
    "stars": "{label}:\n\n* {0}\n* {1}\n* {2}",
    "bullets": "{label}\n• {0}\n• {1}\n• {2}",
    "a ruled heading": "--- {upper} ---\n{0}\n{1}\n{2}",
    "a ruled heading, and commas": "--- {upper} ---\n{0}\n{1}, {2}",
    "a Markdown heading": "#### {label}\n\n{0}, {1}, {2}",
    "a Markdown heading, and bullets": "#### {label}\n- {0}\n- {1}\n- {2}",
}
SKILLS = {"1e": ["Dodge Blow", "Strike to Stun", "Disarm"], "4e": ["Dodge 48", "Melee (Basic) 50", "Cool 41"]}


def written(form, label, entries):
    return FORMS[form].format(*entries, label=label, upper=label.upper(), wrapped=entries[1].replace(" ", "\n", 1))


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_list(either, form):
    lists = (
        written(form, "Skills", SKILLS[either.rules.key]),
        written(form, "Possessions", ["Dagger", "Mail Shirt", "Shield"]),
    )
    draft = one(either, block(either, "\n".join(lists)))
    if either.rules.key == "1e":
        assert draft.sheet.skills == SKILLS["1e"]
    else:
        assert shown(either, draft.sheet)["skills"] == {"Dodge": 48, "Melee (Basic)": 50, "Cool": 41}
    assert (kinds(draft.sheet), draft.sheet.notes, draft.warnings) == (["dagger", "mail shirt", "shield"], "", [])


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_talents_traits_and_spells(fourth, form):
    lists = {
        "Talents": ["Hardy", "Strike to Stun", "Luck 2"],
        "Traits": ["Armour 2", "Night Vision", "Weapon (Axe) +7"],
        "Spells": ["Dart", "Magic Flame", "Sleep"],
    }
    sheet = one(fourth, block(fourth, "\n".join(written(form, *each) for each in lists.items()))).sheet
    found = [list(map(str, sheet.talents)), list(map(str, sheet.traits)), [each.name for each in sheet.spells]]
    assert found == list(lists.values())


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("Dodge: 48, Cool: 41", {"Dodge": 48, "Cool": 41}),
        ("\nDodge: 48\nCool: 41\nLeadership: 30", {"Dodge": 48, "Cool": 41, "Leadership": 30}),
        ("dodge 48, COOL (41)", {"Dodge": 48, "Cool": 41}),
        ("Stealth(Urban) 53", {"Stealth (Urban)": 53}),
        ("Melee (Basic 46, Polearm 47), Dodge 48", {"Melee (Basic)": 46, "Melee (Polearm)": 47, "Dodge": 48}),
        ("Lore (Law, Herbs) 40", {"Lore (Law)": 40, "Lore (Herbs)": 40}),
        ("Melee (Two- handed) 55", {"Melee (Two-Handed)": 55}),
        ("Melee (Two-\nhanded) 55", {"Melee (Two-Handed)": 55}),
        ("\nBasic: Dodge 48\nAdvanced: Heal 40", {"Dodge": 48, "Heal": 40}),
        ("\n| Skill | Value |\n|---|---|\n| Dodge | 48 |\n| Cool | 41 |", {"Dodge": 48, "Cool": 41}),
        ("Dodge +10", {"Dodge": 46}),
        ("Dodge 48, Cool 41\nClimb 44", {"Dodge": 48, "Cool": 41, "Climb": 44}),
    ],
)
def test_fourth_edition_skills(fourth, text, skills):
    draft = one(fourth, block(fourth, f"Skills: {text}"))
    assert (shown(fourth, draft.sheet)["skills"], draft.warnings) == (skills, [])


def test_prose_straight_after_a_list_is_no_skill(fourth):
    sheet = one(fourth, block(fourth, "Skills: Dodge 48\nKarl fights to the end\nand never runs.")).sheet
    assert [each.name for each in sheet.skills] == ["Dodge"] and "fights to the end" in sheet.notes


def test_ranks_and_size(fourth):
    sheet = one(fourth, block(fourth, "Talents: Luck (2), Hardy x3\nTraits:\n- **Size:** Large\n- **Fear:** 2")).sheet
    assert (rank(sheet, "Luck"), rank(sheet, "Hardy"), rank(sheet, "Fear"), sheet.size) == (2, 3, 2, "Large")


def test_a_skill_below_its_characteristic_warns(fourth):
    draft = one(fourth, block(fourth, "Skills: Dodge 20"))
    assert warned(draft, "Dodge 20") and "20" in draft.sheet.notes


def test_an_unknown_skill_stays_by_name_and_can_be_matched(either):
    text, known = ("Yodel", "Sing") if either.rules.key == "1e" else ("Yodel 44", "Charm")
    draft = one(either, block(either, f"Skills: {text}"))
    assert [getattr(each, "name", each) for each in draft.sheet.skills] == ["Yodel"] and warned(draft, "Yodel")
    answer(draft, "Yodel", known)
    assert ([getattr(each, "name", each) for each in draft.sheet.skills], draft.warnings) == ([known], [])


def test_first_edition_skills_whatever_their_case(first):
    sheet = one(first, block(first, "Skills: dodge blow, READ/WRITE, Specialist Weapon - Flail")).sheet
    assert sheet.skills == ["Dodge Blow", "Read/Write", "Specialist Weapon (Flail Weapons)"]


def test_ligatures(fourth):
    sheet = one(fourth, block(fourth, "Talents: Combat Reﬂexes\nTrappings: Long Riﬂe, Quarterstaﬀ")).sheet
    assert (rank(sheet, "Combat Reflexes"), kinds(sheet)) == (1, ["hochland long rifle", "quarterstaff"])


def test_a_chance_is_not_taken_unless_the_gm_says_so(first):
    draft = one(first, block(first, "Skills: Disarm, 25% chance of Dodge Blow"))
    assert draft.sheet.skills == ["Disarm"]
    assert warned(draft, "25% chance of Dodge Blow") and "25% chance of Dodge Blow" in draft.sheet.notes
    answer(draft, "Dodge Blow", True)
    assert (draft.sheet.skills, draft.warnings) == (["Disarm", "Dodge Blow"], [])


@pytest.mark.parametrize("lists", ["Traits: Fear 2\nOptional: Armour 3, Big", "Traits: Fear 2 Optional: Armour 3, Big"])
def test_an_optional_list_is_not_applied(fourth, lists):
    draft = one(fourth, block(fourth, lists))
    assert list(map(str, draft.sheet.traits)) == ["Fear 2"]
    assert "Optional: Armour 3, Big" in draft.sheet.notes and warned(draft, "Optional")


@pytest.mark.parametrize("text", ["Armour 2 (6)", "Armour (2)", "Armor 2", "Armour: 2", "Armour 2 (6): a thick hide"])
def test_the_bracket_after_armour_is_ignored(fourth, text):
    assert set(shown(fourth, one(fourth, block(fourth, f"Traits: {text}")).sheet)["armour"].values()) == {2}


@pytest.mark.parametrize(
    ("text", "name", "damage"),
    [
        ("Weapon+7", "Weapon", 4),
        ("Weapon +7 (Axe)", "Axe", 4),
        ("Weapon (Axe +7)", "Axe", 4),
        ("Weapon (+8)", "Weapon", 5),
        ("Bite +5", "Bite", 2),
        ("Tail Attack +9", "Tail", 6),
        ("2×Tentacles+6", "Tentacles", 3),
    ],
)
def test_an_attack_rating_holds_sb(fourth, text, name, damage):
    assert weapons(fourth, one(fourth, block(fourth, f"Traits: {text}")).sheet)[name] == (45, damage)


def test_printed_numbers_are_final_in_fourth_edition(fourth):
    lists = "Talents: Warrior Born, Very Strong, Hardy, Strike Mighty Blow\nTraits: Big, Size (Large), Weapon +7"
    sheet = one(fourth, block(fourth, f"{lists}\nSkills: Melee (Basic) 50")).sheet
    assert shown(fourth, sheet)["profile"] == shown(fourth, one(fourth, block(fourth)).sheet)["profile"]
    assert (sheet.size, sheet.full_wounds, weapons(fourth, sheet)["Weapon"]) == ("Large", 17, (50, 4))


def test_printed_numbers_are_final_in_first_edition(first):
    sheet = one(first, block(first, "Skills: Very Strong, Very Resilient, Lightning Reflexes, Fleet Footed")).sheet
    assert [sheet.current(stat) for stat in ("S", "T", "I", "M")] == [3, 4, 40, 4]


def test_an_explanation_after_a_trait_is_a_note(fourth):
    sheet = one(
        fourth, block(fourth, "Traits:\n- Fear 2: all who see it, test\n- Night Vision – sees by starlight")
    ).sheet
    assert list(map(str, sheet.traits)) == ["Fear 2", "Night Vision"]
    assert "all who see it, test" in sheet.notes and "sees by starlight" in sheet.notes


@pytest.mark.parametrize("traits", ["Armour 2, Armour 5", "Armour 2, Weapon"])
def test_a_trait_that_cannot_be_applied_is_a_note(fourth, traits):
    draft = one(fourth, block(fourth, f"Traits: {traits}"))
    assert list(map(str, draft.sheet.traits)) == ["Armour 2"]
    assert traits.split(", ")[1] in draft.sheet.notes and draft.warnings


def test_spells_under_several_labels(either):
    sheet = one(either, block(either, "Petty Magic: Sleep\nSpells (Fire): Fire Ball, Blast")).sheet
    assert [each.name for each in sheet.spells] == ["Sleep", "Fire Ball", "Blast"]


def test_a_list_that_the_edition_lacks_is_a_note(first):
    draft = one(first, block(first, "Talents: Hardy\nAlignment: Neutral"))
    assert draft.sheet.notes == "Talents: Hardy\nAlignment: Neutral" and draft.warnings


def test_points(fourth):
    sheet = one(fourth, block(fourth, "Fate: 2, Fortune: 1, Resilience: 3\nXP: 150")).sheet
    assert (sheet.fate, sheet.fortune, sheet.resilience, sheet.resolve, sheet.experience) == (2, 1, 3, 3, 150)


def natural_armour(campaign, draft):
    return shown(campaign, draft.sheet)["armour"]["head"]


@pytest.mark.parametrize("race", ["Human", "Dwarf", "Wood Elf", "halfling"])
def test_a_player_race_has_no_natural_armour(first, race):
    draft = one(first, block(first, f"Race: {race}", above="Troll", T=6))
    assert (natural_armour(first, draft), draft.warnings) == (0, [])


@pytest.mark.parametrize("name", ["Giant", "Grum the Giant", "Giants"])
def test_with_no_species_the_name_is_looked_up(first, name):
    giant = first.library.find("creatures", "Giant")
    draft = one(first, block(first, above=name, T=giant.starter["T"]))
    assert (draft.sheet.race, draft.warnings) == ("Giant", [])
    assert natural_armour(first, draft) == shown(first, giant)["armour"]["head"] > 0


def test_a_giant_slayer_is_no_giant(first):
    assert one(first, block(first, above="Giant Slayer")).sheet.race == "Human"


def test_a_tough_stranger_is_human_and_is_offered_natural_armour(first):
    draft = one(first, block(first, above="The Thing", T=6))
    assert (draft.sheet.race, natural_armour(first, draft)) == ("Human", 0) and warned(draft, "2 natural AP")
    answer(draft, "natural AP", True)
    assert (natural_armour(first, draft), draft.warnings) == (2, [])
