"""Syncing services, second windows and other programs."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.campaign.kills import ROOT, rows_of
from tests.campaign.test_frozen import FROZEN
from tests.campaign.test_nothing_lost import rename
from wfrpdesk.campaign import backups, library_edits
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.disk import Busy
from wfrpdesk.core.scene import clone
from wfrpdesk.rulesets import RULE_SETS


def name_in(path):
    with Campaign(path, writable=False) as campaign:
        return campaign.name


def test_as_many_changes_on_another_machine_are_noticed(sample_path, tmp_path):
    synced = Path(shutil.copy(sample_path, tmp_path / "other machine.wfrp"))
    with Campaign(sample_path, holds_unsaved=True) as here, Campaign(synced) as there:
        rename(here, "Ours")
        rename(there, "Them")
        assert sample_path.read_bytes()[24:32] == synced.read_bytes()[24:32]
        shutil.copy(synced, sample_path)
        rename(here, "Ours again")
        assert here.store.replaced
    assert (name_in(sample_path), name_in(backups.of(sample_path)[0].path)) == ("Them", "Ours again")


def test_the_rescue_copy_goes_once_the_file_has_the_work(sample_path, tmp_path):
    with Campaign(sample_path, holds_unsaved=True) as campaign:
        away = sample_path.rename(tmp_path / "away")
        for name in ("One", "Two"):
            rename(campaign, name)
            assert [name_in(each.path) for each in backups.of(sample_path)] == [name]
        away.rename(sample_path)
        campaign.store.check()
        assert (backups.of(sample_path), name_in(sample_path)) == ([], "Two")


def test_the_lock_outlasts_a_look_at_its_file(sample):
    """A file dialog opens every file in a folder, to tell its type."""
    Path(f"{sample.path}.lock").read_bytes()
    command = [sys.executable, "-m", "wfrpdesk", "import", sample.path, "nothing.txt"]
    assert "open in another window" in subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stderr


def test_a_busy_file_is_called_busy(sample_path, monkeypatch):
    monkeypatch.setattr("wfrpdesk.campaign.disk.READ_SECONDS", 0)
    with closing(sqlite3.connect(sample_path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Busy, match="could not be read: another program is using it"):
            Campaign(sample_path)


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("hold", ["BEGIN EXCLUSIVE", "BEGIN; SELECT * FROM documents"])
def test_work_waits_for_a_busy_file(sample_path, hold, released):
    if released:
        shutil.copy(FROZEN / "format-1.wfrp", sample_path)
    before = rows_of(sample_path)
    with Campaign(sample_path, holds_unsaved=True) as campaign:
        with closing(sqlite3.connect(sample_path, isolation_level=None)) as other:
            other.executescript(hold)
            rename(campaign, "Patient")
            assert "another program is using it" in campaign.store.trouble
        assert rows_of(sample_path) == before
        campaign.store.check()
        assert (campaign.store.trouble, name_in(sample_path)) == ("", "Patient")


def correct_dagger(campaign, enc):
    dagger = clone(campaign.library.find("weapons", "Dagger"))
    dagger.enc = enc
    campaign.apply(change := library_edits.keep(campaign, "correct", "weapons", dagger))
    return change


def test_an_undo_leaves_the_other_windows_library_edit(sample, tmp_path):
    Campaign.create(tmp_path / "second.wfrp", RULE_SETS["1e"])
    shipped = sample.library.find("weapons", "Dagger").enc
    with Campaign(tmp_path / "second.wfrp") as second:
        ours = correct_dagger(sample, 77)
        correct_dagger(second, 88)
    sample.apply(ours.reversed())
    assert sample.library.find("weapons", "Dagger").enc == shipped and "keeps Dagger" in sample.library_trouble
    sample.apply(ours)
    assert sample.library_file.entries()["weapons/dagger"].body["enc"] == 88


def test_an_undo_reaches_the_library_when_nobody_else_has(sample):
    sample.apply(correct_dagger(sample, 77).reversed())
    assert (sample.library_file.entries(), sample.library_trouble) == ({}, "")
