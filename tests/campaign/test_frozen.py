"""A file of each released format. These files are never regenerated."""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pytest

from tests.helpers import named
from wfrpdesk.campaign.campaign import Campaign, key_of, log_key
from wfrpdesk.campaign.play import Play
from wfrpdesk.core.documents import Portrait
from wfrpdesk.core.phrase import plain

FROZEN = Path(__file__).parent / "frozen"


@pytest.fixture
def thaw(tmp_path):
    return lambda name: Path(shutil.copy(FROZEN / name, tmp_path))


def holds(new, old):
    """Later formats may add keys, but must keep every value."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("name", sorted(each.name for each in FROZEN.glob("*.wfrp")))
def test_a_frozen_campaign_opens_whole(thaw, name):
    path = thaw(name)
    with contextlib.closing(sqlite3.connect(path)) as db:
        stored = {(kind, key): body for kind, key, body in db.execute("SELECT * FROM documents")}
    # The one value that format 2 means to change.
    settings = stored["campaign", "settings"]
    stored["campaign", "settings"] = settings.replace('"damage_levels":"net"', '"damage_levels":"own"')
    for old, new in (('"seats":', '"participants":'), ('"shelf":', '"section":')):
        stored = {key: body.replace(old, new) for key, body in stored.items()}
    with Campaign(path) as upgrading:
        upgrading.store.check()
    with Campaign(path) as campaign:
        assert not campaign.store.outdated
        documents = [campaign.header, campaign.settings]
        for kept in (campaign.characters, campaign.encounters, campaign.tables, campaign.snapshots, campaign.entries):
            documents += kept.values()
        documents += [
            Portrait.of(campaign.portrait(each.portrait)) for each in campaign.characters.values() if each.portrait
        ]
        opened = {key_of(each): each for each in documents}
        for key, encounter in campaign.encounters.items():
            opened |= {log_key(key, number): each for number, each in enumerate(campaign.log(key, encounter.logged))}
        assert not campaign.problems and opened.keys() == stored.keys()
        assert all(holds(opened[key].model_dump(mode="json"), json.loads(body)) for key, body in stored.items())


def test_the_attack_paused_in_format_1_can_be_finished(thaw):
    with Campaign(thaw("format-1.wfrp")) as campaign:
        assert plain(campaign.log("sample", 99)[0].headline) == "The fight begins"
        campaign.apply(*Play(campaign, "sample").answer(3))
        assert named(campaign, "Goblin 2").wounds == 4  # 3 + 3 for the bow − 1 AP − 2 by the GM's ruling


@pytest.mark.parametrize(
    ("name", "asked"), [("format-1-fourth.wfrp", "Oppose"), ("format-1-kriegshacker.wfrp", "Old Kuno")]
)
def test_a_paused_question_is_asked_again(thaw, name, asked):
    with Campaign(thaw(name)) as campaign:
        progress = Play(campaign, "sample").progress()
        assert (progress.question.label, progress.dropped) == (asked, 0)
