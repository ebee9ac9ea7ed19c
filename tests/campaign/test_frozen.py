"""A file of each released format. These files are never regenerated."""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pytest

from tests.helpers import named
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.play import Play
from wfrpdesk.core.phrase import plain


@pytest.fixture
def format_1(tmp_path):
    return Path(shutil.copy(Path(__file__).parent / "frozen" / "format-1.wfrp", tmp_path))


def holds(new, old):
    """Later formats may add keys, but must keep every value."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_format_1_opens_whole(format_1):
    with contextlib.closing(sqlite3.connect(format_1)) as db:
        stored = dict(db.execute("SELECT id, body FROM documents WHERE kind != 'log'"))
    with Campaign(format_1) as campaign:
        opened = {
            "header": campaign.header,
            "settings": campaign.settings,
            **campaign.characters,
            **campaign.encounters,
        }
        assert not campaign.problems and opened.keys() == stored.keys()
        assert all(holds(opened[key].model_dump(mode="json"), json.loads(body)) for key, body in stored.items())
        assert plain(campaign.log("sample", 99)[0].headline) == "The fight begins"


def test_the_attack_paused_in_format_1_can_be_finished(format_1):
    with Campaign(format_1) as campaign:
        campaign.apply(*Play(campaign, "sample").answer(3))
        assert named(campaign, "Goblin 2").wounds == 4  # 3 + 3 for the bow − 1 AP − 2 by the GM's ruling
