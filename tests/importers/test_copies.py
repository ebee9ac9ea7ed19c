"""A character copied as a stat block, and read back."""

import pytest

from tests.helpers import AWKWARD_NAMES
from tests.importers.every_field import EVERY_FIELD
from tests.importers.support import RULES, block, names_in, one, read, shown
from wfrpdesk.core.library import CREATURES
from wfrpdesk.importers.exports import stat_block

ODD_NAMES = [
    "Watchman (Silver 1)",
    "Otto – Soldier",
    "Skills",
    "Profile",
    "the old man.",
    "WS 33",
    "# 1",
    "Race: Elf",
    "7",
    "A, B",
]


def essentials(campaign, sheet):
    """What a stat block carries."""
    figures = shown(campaign, sheet)
    kept = {
        key: figures.get(key)
        for key in ("name", "race", "species", "profile", "armour", "skills", "difficulty", "luck", "career")
    }
    kept["weapons"] = sorted(
        (each["name"].casefold(), each["skill"], each["damage"]) for each in figures.get("weapons", [])
    )
    kept["items"] = sorted((each.kind, each.quantity) for each in getattr(sheet, "items", []))
    kept["notes"] = [line for line in sheet.notes.splitlines() if line]
    return kept | {field: getattr(sheet, field, None) for field in ("money", "fate", "experience", "size", "injuries")}


def copied(campaign, sheet):
    (draft,) = read(campaign, stat_block(campaign, sheet), party=sheet.party).drafts
    return draft.sheet


def test_every_creature(either):
    for creature in either.library.on(CREATURES).values():
        assert essentials(either, copied(either, creature)) == essentials(either, creature)


@pytest.mark.parametrize("rules", RULES)
def test_every_sample_character(new_campaign, rules):
    campaign = new_campaign(rules, sample=True)
    sheets = [each for each in campaign.characters.values() if each.role != "stash"]
    for sheet in sheets:
        assert essentials(campaign, copied(campaign, sheet)) == essentials(campaign, sheet)
    together = "\n".join(stat_block(campaign, each) for each in sheets)
    assert names_in(campaign, together) == [each.name for each in sheets]


@pytest.mark.parametrize("rules", RULES)
def test_awkward_names(new_campaign, rules):
    campaign, names = new_campaign(rules), [*AWKWARD_NAMES, *ODD_NAMES]
    blocks = [stat_block(campaign, campaign.rules.new_sheet("a", name, "npc")) for name in names]
    assert [one(campaign, each).sheet.name for each in blocks] == names
    assert names_in(campaign, "\n".join(blocks)) == names


@pytest.mark.parametrize("rules", RULES)
def test_a_character_with_every_field_can_be_copied(new_campaign, rules):
    campaign = new_campaign(rules)
    sheet = campaign.rules.sheet.model_validate(EVERY_FIELD[rules])
    before, after = (essentials(campaign, each) for each in (sheet, copied(campaign, sheet)))
    assert all(before[key] == after[key] for key in ("name", "profile", "skills", "money", "fate", "luck"))


def test_notes_that_look_like_lists_stay_notes(either):
    sheet = one(either, block(either)).sheet
    sheet.notes = "He lies. Skills: none, he says;\nTrappings: a halberd,\n# Secrets"
    back = copied(either, sheet)
    assert (back.notes, back.items) == (sheet.notes, [])


def test_a_renamed_weapon_keeps_its_kind(either):
    sheet = one(either, block(either, "Trappings: Dagger")).sheet
    sheet.items[0].name = "Tooth, the old"
    assert [each.kind for each in copied(either, sheet).items] == ["Dagger"]


def test_kriegshacker_paragraphs_among_notes(new_campaign):
    text = "The mill, at night.\n\nTroll\nDifficulty: 3\n\n## Anna\nLUCK: 2\nSkills: Sneak 2, Climb\nGear: rope, knife"
    batch = read(new_campaign("kriegshacker"), text)
    troll, anna = (each.sheet for each in batch.drafts)
    assert (troll.name, troll.role, troll.difficulty) == ("Troll", "npc", 3)
    assert (anna.name, anna.role, anna.luck, anna.possessions) == ("Anna", "party", 2, ["rope", "knife"])
    assert [(each.name, each.rank) for each in anna.skills] == [("Sneak", 2), ("Climb", 1)]
    assert "The mill" in batch.warnings[0]
