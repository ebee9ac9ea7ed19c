import contextlib
import sqlite3
import subprocess
import sys

import pytest

from tests.helpers import named
from wfrpdesk.campaign import edits
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.home import file_name
from wfrpdesk.core.errors import Refusal
from wfrpdesk.rulesets import RULE_SETS


def sql(path, statement, *values):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


def scribble(path):
    data = bytearray(path.read_bytes())
    data[4096:8192] = b"\xff" * 4096
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "is an empty file"),
        (lambda path: path.write_text("Dear diary"), "is not a wfrpdesk campaign"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (scribble, "is damaged"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "is another program's database"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "was saved by a newer wfrpdesk"),
        (lambda path: sql(path, "DROP TABLE documents"), "is damaged"),
        (lambda path: sql(path, "DELETE FROM documents WHERE id = 'header'"), "is damaged"),
        (lambda path: sql(path, """UPDATE documents SET body = replace(body, '"1e"', '"9e"')"""), "uses rules that"),
    ],
)
def test_a_bad_file_is_named_with_the_cause_and_left_untouched(sample_path, spoil, cause):
    spoil(sample_path)
    before = sample_path.read_bytes()
    with pytest.raises(Refusal) as refusal:
        Campaign(sample_path)
    assert str(refusal.value).startswith(f"{sample_path} {cause}")
    assert sample_path.read_bytes() == before
    assert list(sample_path.parent.iterdir()) == [sample_path]


def test_a_missing_file_is_not_created(tmp_path):
    with pytest.raises(Refusal, match="does not exist"):
        Campaign(tmp_path / "gone.wfrp")
    with pytest.raises(Refusal, match="could not be created"):
        Campaign.create(tmp_path / "no" / "such.wfrp", RULE_SETS["1e"])
    assert not list(tmp_path.iterdir())


def test_an_odd_path_opens(tmp_path):
    path = tmp_path / "Łucja #1 100% & co.wfrp"
    Campaign.create(path, RULE_SETS["1e"])
    with Campaign(path) as campaign:
        assert campaign.name == "Łucja #1 100% & co"


def test_one_unreadable_character_is_reported_and_kept(sample_path):
    sql(sample_path, "UPDATE documents SET body = '{broken' WHERE id = 'sample-1'")
    with Campaign(sample_path) as campaign:
        assert len(campaign.problems) == 1 and len(campaign.active("party")) == 3
        campaign.apply(edits.add_character(campaign, "party")[0])
    assert sql(sample_path, "SELECT body FROM documents WHERE id = 'sample-1'") == [("{broken",)]


def test_there_is_one_writer_and_any_number_of_readers(sample):
    with pytest.raises(Refusal, match="open in another window"):
        Campaign(sample.path)
    with Campaign(sample.path, writable=False) as reader, pytest.raises(Refusal, match="could not be saved"):
        reader.apply(edits.add_character(reader, "npc")[0])
    with pytest.raises(Refusal, match="open in another window"):
        Campaign(sample.path)


def test_a_crash_in_mid_save_keeps_the_last_finished_change_and_frees_the_lock(sample_path):
    script = """
import os, pathlib, sqlite3, sys
from wfrpdesk.campaign import edits
from wfrpdesk.campaign.campaign import Campaign
campaign = Campaign(pathlib.Path(sys.argv[1]))
campaign.apply(edits.add_character(campaign, "party")[0])
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("PRAGMA cache_size = 1")
db.execute("BEGIN")
db.execute("UPDATE documents SET body = zeroblob(50000)")
os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script, sample_path], check=False).returncode == 9
    with Campaign(sample_path) as campaign:
        assert not campaign.problems and campaign.active("party")[-1].name == "New character"


@pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
def test_a_change_is_all_or_nothing(sample):
    good = edits.edit(sample, "good", named(sample, "Aelwen"), lambda sheet: setattr(sheet, "fate", 3))
    bad = edits.edit(sample, "bad", named(sample, "Orc 1"), lambda sheet: setattr(sheet, "fate", -1))
    with pytest.raises(Refusal, match="fate"):
        sample.apply(good, bad)
    with Campaign(sample.path, writable=False) as reopened:
        assert named(sample, "Aelwen").fate == named(reopened, "Aelwen").fate == 1


def test_a_file_that_has_gone_is_not_written_to_in_silence(sample):
    sample.path.unlink()
    with pytest.raises(Refusal, match="does not exist"):
        sample.apply(edits.add_character(sample, "npc")[0])


@pytest.mark.parametrize(
    ("name", "safe"), [("a/b\\c", "a b c"), ("..", "Untitled"), ("CON", "_CON"), ("Ж" * 200, "Ж" * 60)]
)
def test_file_names_are_safe_everywhere(name, safe):
    assert file_name(name) == safe
