"""Whatever is brought gives characters that can be used, or a refusal. IMPORT_EXAMPLES sets how many are tried."""

import copy
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.importers.every_field import EVERY_FIELD, PORTRAIT
from tests.importers.foundry import VERSIONS, Foundry
from tests.importers.support import PROFILES, RULES, read, shown, table
from wfrpdesk.core.errors import Refusal
from wfrpdesk.importers.exports import stat_block

# The campaign is shared by a test's examples, and each puts it back as it was.
seeded = settings(
    max_examples=int(os.environ.get("IMPORT_EXAMPLES", "100")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
LISTS = """Race: Dwarf
Career: Miner (Brass 2)
Skills: Dodge 48, Melee (Basic 46, Polearm 47), 25% chance of Dodge Blow, Specialist Weapon (Flail, Bomb)
Talents: Hardy 2, Savvy
Traits: Armour 2 (6), Weapon (Axe) +7, 2 Tentacles +6, Ranged +8 (50), Size (Large)
#### Trappings
- Dagger or Club
- Bow with 12 arrows, 2 Pistols, Mail Shirt, 2 GC 7/6
Spells: Dart
Fate: 2
"""
BLOCKS = {
    rules: [
        f"## Karl – Soldier (Silver 1)\n{table(profile)}\n{LISTS}",
        f"Karl\n{' '.join(f'{stat} {n}' for stat, n in profile.items())}\n{LISTS}",
        table({"Name": "Karl"} | profile | {"Trappings": '"Sword, Shield"', "Notes": '"a\nb"'}, ","),
        f"Karl\n| |{table(profile, '|').replace(chr(10), '|' + chr(10) + '|Starter|')}|\n{LISTS}",
    ]
    for rules, profile in PROFILES.items()
} | {"kriegshacker": ["Anna\nLUCK: 2\nWounds: 1\nSkills: Sneak 2, Climb\nPossessions: rope\nInjuries: A limp (hidden)"]}
PIECES = [
    *"()[]|,;:\n\t \"'*#-–+×%/.0²٣İﬁ\0\ud800",
    *(
        "WS",
        "M",
        "W",
        "Name",
        "Skills:",
        "Traits:",
        "Notes:",
        " or ",
        " and ",
        " with ",
        "N/A",
        "2d10",
        "0d0",
        "9" * 30,
    ),
    *("\n\n", "()", "999", "1000", "Size", "Weapon", "Gold 1", "Human", "x" * 250, "Total", "LUCK: 100"),
]
pieces = st.sampled_from(PIECES) | st.text(max_size=4)
scalars = (
    st.sampled_from([None, True, False, 0, -1, 1, 2, 999, 10**6, 10**30, 1.5, 1e308, "", "4", "SB", "body", "main"])
    | pieces
)
keys = st.sampled_from(["name", "value", "system", "data", "items", "characteristics", "ws", "i", "format", "_id", "x"])
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3), max_leaves=6
)


def check(campaign, brought):
    try:
        batch = read(campaign, brought)
    except Refusal as refusal:
        assert str(refusal)
        return
    change, sheets, _ = batch.change()
    campaign.apply(change)
    try:
        assert sheets
        for sheet in (campaign.characters[each.id] for each in sheets):
            shown(campaign, sheet)
            campaign.rules.preparation.card(sheet, campaign.settings)
            stat_block(campaign, sheet)
    finally:
        campaign.apply(change.reversed())


def with_slips(data, text):
    chance = data.draw(st.randoms(use_true_random=True))
    for piece in data.draw(st.lists(pieces, min_size=1, max_size=8)):
        start = chance.randrange(len(text) + 1)
        text = text[:start] + piece + text[start + chance.choice([0, 0, 1, 3, 10]) :]
    return text


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


def with_faults(data, original):
    document, chance = copy.deepcopy(original), data.draw(st.randoms(use_true_random=True))
    for value in data.draw(st.lists(scalars | values, min_size=1, max_size=3)):
        holder, key = chance.choice(list(places_in(document)))
        if chance.random() < 0.2:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(value)
    return document


@pytest.fixture(params=RULES)
def campaign(request, new_campaign):
    return new_campaign(request.param)


@seeded
@given(st.text() | st.binary() | st.lists(pieces, max_size=60).map(" ".join))
def test_any_text(campaign, brought):
    check(campaign, brought)


@seeded
@given(st.data())
def test_any_stat_block_with_slips(campaign, data):
    check(campaign, with_slips(data, data.draw(st.sampled_from(BLOCKS[campaign.rules.key]))))


@seeded
@given(values)
def test_any_json(fourth, value):
    check(fourth, [value])
    check(fourth, {"name": "Karl", "system": {"characteristics": {"ws": value, "i": value}}, "items": value})


@pytest.mark.parametrize("version", VERSIONS[::3])
@seeded
@given(st.data())
def test_any_foundry_actor_with_faults(fourth, version, data):
    check(fourth, with_faults(data, Foundry(version).everything()))


@seeded
@given(st.data())
def test_any_export_with_faults(campaign, data):
    rules = campaign.rules.key
    whole = {"format": "wfrpdesk characters", "version": 1, "rules": rules, "characters": [EVERY_FIELD[rules]]}
    check(campaign, with_faults(data, whole | {"portraits": [PORTRAIT.model_dump(mode="json")]}))
