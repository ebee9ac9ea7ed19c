import json
import shutil
from datetime import datetime
from hashlib import sha256
from pathlib import Path

import pytest

from tests.campaign.kills import rows_of
from tests.campaign.test_frozen import FROZEN
from tests.campaign.test_nothing_lost import rename
from tests.campaign.test_store import sql
from wfrpdesk.campaign import backups, disk
from wfrpdesk.campaign.backup_folder import CLOSED, LATEST, OPENED, UNSAVED, UPGRADE
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.cli import main
from wfrpdesk.core.errors import Refusal
from wfrpdesk.rulesets import RULE_SETS


def play(path, name, reason=CLOSED):
    with Campaign(path) as campaign:
        rename(campaign, name)
        campaign.store.back_up(reason)


def names(path):
    found = []
    for backup in backups.of(path):
        with Campaign(backup.path, writable=False) as campaign:
            found.append(campaign.name)
    return found


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_backups_follow_a_campaign_that_is_renamed_and_moved(sample_path, tmp_path):
    play(sample_path, "First")
    (tmp_path / "stick").mkdir()
    moved = sample_path.rename(tmp_path / "stick" / "other name.wfrp")
    assert names(moved) == ["First"]
    play(moved, "Second")
    assert set(names(moved)) == {"Second", "First"}


def test_a_new_campaign_at_an_old_path_has_none_of_the_old_ones(sample_path, tmp_path):
    play(sample_path, "Old")
    old = sample_path.rename(tmp_path / "old.wfrp")
    Campaign.create(sample_path, RULE_SETS["1e"])
    assert names(sample_path) == []
    play(sample_path, "New")
    assert (names(sample_path), names(old)) == (["New"], ["Old"])


def test_play_in_a_copy_costs_the_original_nothing(sample_path, tmp_path):
    play(sample_path, "Original")
    copy = Path(shutil.copy(sample_path, tmp_path / "copy.wfrp"))
    for number in range(LATEST + 2):
        play(copy, f"Copy {number}")
    assert names(sample_path) == ["Original"] and "Original" not in names(copy)


@pytest.mark.parametrize("kept", [None, 0, 300, 9000])
def test_they_are_found_when_the_file_is_gone_or_cut_short(sample_path, kept):
    play(sample_path, "Whole")
    sample_path.unlink() if kept is None else sample_path.write_bytes(sample_path.read_bytes()[:kept])
    assert names(sample_path) == ["Whole"]


@pytest.mark.parametrize("released", [False, True])
def test_they_are_found_when_it_is_both_cut_short_and_renamed(sample_path, tmp_path, released):
    if released:
        shutil.copy(FROZEN / "format-1-first-evening.wfrp", sample_path)
    play(sample_path, "Whole")
    (scrap := tmp_path / "recovered.wfrp").write_bytes(sample_path.read_bytes()[:9000])
    sample_path.unlink()
    assert names(scrap)[0] == "Whole"


@pytest.mark.parametrize("spoilt", ["id = 'sample-1'", "kind = 'log'"])
def test_backups_of_a_half_damaged_campaign_never_push_out_the_sound_one(tmp_path, spoilt):
    path = Path(shutil.copy(FROZEN / "format-1-first-evening.wfrp", tmp_path))
    play(path, "Sound")
    sql(path, f"UPDATE documents SET body = '{{broken' WHERE {spoilt}")
    for number in range(2 * LATEST):
        play(path, f"Damaged {number}")
    routine = [each.damaged for each in backups.of(path) if each.reason != UPGRADE]
    assert "Sound" in names(path) and routine[:LATEST] == [True] * LATEST and len(routine) <= LATEST + 2


def test_a_backup_that_cannot_be_read_back_is_dropped_and_thins_nothing(sample_path, monkeypatch):
    for number in range(LATEST):
        play(sample_path, f"Evening {number}")
    before = backups.of(sample_path)
    monkeypatch.setattr(disk, "write_new", lambda path, db: path.write_bytes(sample_path.read_bytes()[:9000]))
    with pytest.raises(Refusal, match="damaged"):
        play(sample_path, "Later")
    assert backups.of(sample_path) == before


def test_a_backup_is_never_written_to(sample_path):
    play(sample_path, "Kept")
    with pytest.raises(Refusal, match="is a backup"):
        Campaign(backups.of(sample_path)[0].path)


def test_format_1s_folders_are_adopted_file_by_file(home, tmp_path):
    """One path has held two campaigns, and one of them has moved since."""
    path = tmp_path / "game.wfrp"
    folder = home / "backups" / f"game {sha256(str(path).encode()).hexdigest()[:8]}"
    folder.mkdir(parents=True)
    shutil.copy(FROZEN / "format-1-first-evening.wfrp", folder / "2026-01-05 20.00.00.wfrp")
    shutil.copy(FROZEN / "format-1-first-evening.wfrp", folder / "2026-01-06 20.00.00, unsaved work.wfrp")
    shutil.copy(FROZEN / "format-1-fourth-evening.wfrp", folder / "2026-02-07 20.00.00.wfrp")
    shutil.copy(FROZEN / "format-1-fourth-evening.wfrp", path)
    moved = Path(shutil.copy(FROZEN / "format-1-first-evening.wfrp", tmp_path / "moved.wfrp"))
    assert [[each.made.day for each in backups.of(one)] for one in (path, moved)] == [[7], [6, 5]]
    for one in (path, moved):
        play(one, "Upgraded")
    assert not folder.exists()
    assert [each.reason for each in backups.of(path)] == [CLOSED, UPGRADE, "routine"]
    assert [each.reason for each in backups.of(moved)] == [CLOSED, UPGRADE, UNSAVED, "routine"]


def test_the_command_lists_them_newest_first_and_changes_nothing(sample_path, tmp_path, capsys):
    play(sample_path, "First", OPENED)
    play(sample_path, "Second")
    whole, moved = rows_of(sample_path), sample_path.rename(tmp_path / "moved.wfrp")
    before = everything_in(tmp_path)
    assert main(["backups", str(moved), "--json"]) == 0
    new, old = json.loads(capsys.readouterr().out)
    assert (new["reason"], old["reason"], rows_of(new["path"])) == ("closed", "opened", whole)
    assert datetime.fromisoformat(new["made"]) > datetime.fromisoformat(old["made"]) and len(new["made"]) == 19
    assert main(["backups", str(moved)]) == 0
    assert [line.split()[2] for line in capsys.readouterr().out.splitlines()] == ["closed", "opened"]
    assert everything_in(tmp_path) == before


def test_the_command_tells_no_backups_from_no_campaign(sample_path, tmp_path, capsys):
    assert (main(["backups", str(sample_path), "--json"]), capsys.readouterr().out) == (0, "[]\n")
    assert main(["backups", str(tmp_path / "typo.wfrp")]) == 1 and "does not exist" in capsys.readouterr().err
