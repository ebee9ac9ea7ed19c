"""A sheet refers to shipped entries, and stores only what the GM changed."""

import json
import shutil
from copy import deepcopy

import pytest

from tests.campaign.test_frozen import FROZEN
from tests.campaign.test_store import sql
from tests.helpers import named
from wfrpdesk.campaign import edits
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.format_2 import Upgrade
from wfrpdesk.core.patch import difference, patched
from wfrpdesk.rulesets.common.model import trappings
from wfrpdesk.rulesets.fourth.content.catalogue import shipped_catalogue
from wfrpdesk.rulesets.fourth.model.character import Character
from wfrpdesk.rulesets.fourth.model.encounter import FourthEncounter
from wfrpdesk.rulesets.fourth.model.items import Item


@pytest.fixture
def rules():
    return "4e"


@pytest.fixture
def next_release(monkeypatch):
    """In which the Dagger does 3, weighs 1 and is Fast."""

    def ship():
        shipped = deepcopy(trappings._shipped(Item))
        dagger = shipped["dagger"]
        dagger["weapon"]["damage"], dagger["enc"], dagger["qualities"] = 3, 1, {"Fast": 1}
        monkeypatch.setattr(trappings, "_shipped", lambda model: shipped)

    return ship


def daggers(campaign):
    return [item for sheet in campaign.characters.values() for item in sheet.items if item.kind == "Dagger"]


def test_a_shipped_correction_reaches_a_saved_dagger_and_the_gms_changes_survive(sample_path, next_release):
    with Campaign(sample_path) as campaign:
        sheet, dagger = next(iter(campaign.characters.values())), shipped_catalogue().make("Dagger")
        dagger.id, dagger.name, dagger.enc, dagger.qualities = 99, "Heirloom", 5, {"Fine": 2}
        campaign.apply(edits.edit(campaign, "", sheet, lambda copy: copy.items.append(dagger)))
    ((body,),) = sql(sample_path, "SELECT body FROM documents WHERE id = ?", sheet.id)
    changes = {"like": "dagger", "id": 99, "name": "Heirloom", "enc": 5, "qualities": {"Fine": 2}}
    assert json.loads(body)["items"][-1] == changes
    next_release()
    with Campaign(sample_path) as campaign:
        dagger = named(campaign, sheet.name).items[-1]
        assert (dagger.weapon.damage, dagger.enc, dagger.qualities) == (3, 5, {"Fast": 1, "Fine": 2})


@pytest.mark.parametrize("upgraded_first", [False, True])
def test_a_shipped_correction_reaches_the_daggers_of_format_1(tmp_path, next_release, upgraded_first):
    path = shutil.copy(FROZEN / "format-1-fourth.wfrp", tmp_path / "old.wfrp")
    if upgraded_first:
        with Campaign(path) as campaign:
            campaign.store.check()
    next_release()
    with Campaign(path) as campaign:
        assert {(each.weapon.damage, each.enc) for each in daggers(campaign)} == {(3, 1)}


@pytest.mark.parametrize(
    ("base", "changed"),
    [
        ({"a": 1, "b": {"c": 2, "d": 3}}, {"a": 1, "b": {"c": 0}}),
        ({"a": [1]}, {"a": [], "b": {}}),
        ({"a": {"b": 1}}, {"a": {}}),
    ],
)
def test_a_patch_gives_back_what_was_changed(base, changed):
    assert patched(base, difference(base, changed)) == changed


def test_a_talent_that_the_gm_had_corrected_keeps_both_its_figures_and_its_rule():
    entry = {"shelf": "talents", "name": "Hardy", "body": {"name": "Hardy", "adds": {"T": 10}, "about": "ale"}}
    stored = {"id": "a", "name": "A", "talents": [{"name": "Hardy", "adds": {"T": 10}}]}
    Upgrade("4e", [entry]).sheet(stored)
    sheet = Character.model_validate(stored)
    assert (sheet.current("T"), sheet.full_wounds, sheet.talents[0].own[0].left) == (40, 3 + 2 * 4 + 3 + 4, "ale")


def test_what_lasted_for_a_fight_becomes_statuses():
    feint = {"target": "b", "levels": 3, "rounds": 1}
    seat = {
        "id": "a",
        "frenzied": True,
        "open_guard": True,
        "infected": True,
        "steeled": 1,
        "fearless": 2,
        "feint": feint,
    }
    Upgrade("4e").encounter(stored := {"id": "e", "name": "E", "seats": [seat]})
    statuses = FourthEncounter.model_validate(stored).participants[0].statuses
    assert [(each.kind, each.rounds or each.until, each.amount, each.source) for each in statuses] == [
        ("frenzied", "", 0, ""),
        ("open_guard", "turn", 0, ""),
        ("infected", "closed", 0, ""),
        ("steeled", 1, 0, ""),
        ("fearless", 2, 0, ""),
        ("feinted", 1, 3, "b"),
    ]
