"""One spoilt document costs only itself."""

import json
import shutil
from pathlib import Path

import pytest

from tests.campaign.test_frozen import FROZEN
from tests.campaign.test_nothing_lost import rename
from tests.campaign.test_store import sql
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.play import Play
from wfrpdesk.cli import main
from wfrpdesk.core.documents import BETWEEN_FIGHTS, Command


def spoil(path, key):
    """Puts a byte that is not UTF-8 near its end."""
    ((body,),) = sql(path, "SELECT CAST(body AS BLOB) FROM documents WHERE id = ? AND kind != 'opening'", key)
    spoilt = body[:-3] + b"\xff" + body[-2:]
    sql(path, "UPDATE documents SET body = CAST(? AS TEXT) WHERE id = ? AND kind != 'opening'", spoilt, key)
    return spoilt


@pytest.fixture(params=["format 1", "today's"])
def evening(request, tmp_path):
    path = Path(shutil.copy(FROZEN / "format-1-first-evening.wfrp", tmp_path))
    if request.param != "format 1":
        with Campaign(path) as campaign:
            campaign.store.check()
    return path


@pytest.mark.parametrize(
    ("key", "named"),
    [
        ("sample-1", "The character “Gretchen"),
        ("sample", "The encounter “Toll bridge ambush”"),
        ("weapons/dagger", "The entry “Dagger”"),
        (BETWEEN_FIGHTS, "play between fights"),
        ("settings", "The defaults are in use"),
        ("header", "The campaign's name"),
    ],
)
def test_it_is_named_and_kept_and_the_rest_opens(evening, key, named, capsys):
    spoilt = spoil(evening, key)
    assert main(["show", str(evening)]) == 0
    said = capsys.readouterr()
    assert named in said.err and said.err.count("\n") == 1 and "Aelwen" in said.out
    with Campaign(evening) as campaign:
        campaign.store.check()
    assert (spoilt,) in sql(evening, "SELECT CAST(body AS BLOB) FROM documents")


def test_play_between_fights_goes_on_after_its_log(evening):
    spoilt = spoil(evening, BETWEEN_FIGHTS)
    with Campaign(evening) as campaign:
        earlier = campaign.log(BETWEEN_FIGHTS, 99)
        campaign.apply(*Play(campaign, BETWEEN_FIGHTS).begin(Command(action="dice")))
        rename(campaign, "Mended")
    with Campaign(evening) as campaign:
        assert not campaign.problems and campaign.log(BETWEEN_FIGHTS, 99)[:-1] == earlier != []
    ((kept,),) = sql(evening, "SELECT body FROM documents WHERE kind = 'unreadable'")
    assert json.loads(kept).encode(errors="surrogateescape") == spoilt


@pytest.mark.parametrize("column", ["kind", "id"])
def test_a_document_whose_key_is_spoilt_does_not_vanish_in_silence(evening, column):
    sql(evening, f"UPDATE documents SET {column} = CAST(x'61ff' AS TEXT) WHERE id = 'sample-1'")
    with Campaign(evening) as campaign:
        (problem,) = campaign.problems
        assert problem.encode() and "sample-1" not in campaign.characters


def test_a_spoilt_log_entry_is_one_line(evening):
    spoil(evening, "sample/000000001")
    with Campaign(evening) as campaign:
        assert ["damaged" in str(each.headline) for each in campaign.log("sample", 999)[:3]] == [False, True, False]
