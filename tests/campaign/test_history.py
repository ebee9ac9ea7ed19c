"""Undo and redo, as they are kept in the campaign's file."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.campaign.kills import rows_of
from wfrpdesk.campaign import backups, edits, library_edits
from wfrpdesk.campaign import history as history_module
from wfrpdesk.campaign.backup_folder import CLOSED
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.history import History
from wfrpdesk.campaign.play import Play
from wfrpdesk.core.documents import Command
from wfrpdesk.core.errors import Refusal

FROZEN = Path(__file__).parent / "frozen"


@contextmanager
def opened(path, **options):
    with Campaign(path, **options) as campaign:
        yield campaign, History(campaign)


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def note(campaign, text, who=0):
    sheet = campaign.active("party")[who]
    return edits.edit(campaign, text[:10], sheet, lambda copy: setattr(copy, "notes", text))


def write_notes(path, *texts):
    with opened(path) as (campaign, history):
        for text in texts:
            history.commit([note(campaign, text)], "page")


def notes(campaign):
    return campaign.active("party")[0].notes


def labels(path):
    return [label for (label,) in sql(path, "SELECT label FROM history ORDER BY number")]


@pytest.mark.parametrize("rules", ["1e", "4e"])
def test_a_fight_is_undone_and_redone_with_a_restart_at_every_step(sample_path):
    start = rows_of(sample_path)
    with opened(sample_path) as (campaign, history):
        play = Play(campaign, "sample")
        history.commit(play.begin(Command(action="start")), "sample")
        for _ in range(8):
            command = None if play.progress() else campaign.rules.forecasting.command(play.scene())
            history.commit(play.begin(command) if command else play.answer(), "sample")
        count = history.position
    end = rows_of(sample_path)
    for move, expected in ((History.undo, start), (History.redo, end)):
        for _ in range(count):
            with opened(sample_path) as (_, history):
                move(history)
        assert rows_of(sample_path) == expected


def test_the_labels_the_page_and_the_position_are_kept(sample_path):
    write_notes(sample_path, "one", "two")
    with opened(sample_path) as (_, history):
        history.undo()
    with opened(sample_path) as (campaign, history):
        assert (history.next_undo.label, history.next_redo.label, history.next_redo.page) == ("one", "two", "page")
        history.commit([note(campaign, "three")], "")
        assert history.next_redo is None
    assert labels(sample_path) == ["one", "three"]


def test_changes_made_together_to_one_sheet_are_undone_one_by_one(sample):
    history, first = History(sample), notes(sample)
    history.commit([note(sample, "one"), note(sample, "two")], "")
    history.undo()
    assert notes(sample) == "one"
    history.undo()
    assert notes(sample) == first


def test_the_oldest_steps_make_way(sample_path, monkeypatch):
    monkeypatch.setattr(history_module, "MOST_STEPS", 3)
    write_notes(sample_path, *"abcde")
    assert labels(sample_path) == ["c", "d", "e"]
    ((size,),) = sql(sample_path, "SELECT max(length(change)) FROM history")
    monkeypatch.setattr(history_module, "MOST_BYTES", size * 2.5)
    write_notes(sample_path, "f")
    assert labels(sample_path) == ["e", "f"]


def test_the_latest_step_is_kept_however_large(sample_path, monkeypatch):
    monkeypatch.setattr(history_module, "MOST_BYTES", 1)
    write_notes(sample_path, "one", "two")
    with opened(sample_path) as (campaign, history):
        history.undo()
        assert (notes(campaign), history.next_undo) == ("one", None)


@pytest.mark.parametrize("move", [History.undo, History.redo])
def test_a_step_is_refused_if_its_sheet_was_changed_from_outside(sample_path, move):
    write_notes(sample_path, "one", "two")
    with opened(sample_path) as (campaign, history):
        history.undo()
        campaign.apply(note(campaign, "imported"))
    with opened(sample_path) as (campaign, history):
        with pytest.raises(Refusal, match=f"done: {campaign.active('party')[0].name} has been changed since"):
            move(history)
        assert (notes(campaign), history.position) == ("imported", 1)


def test_an_outside_change_to_someone_else_is_no_obstacle_and_keeps_a_shared_portrait(sample):
    history, (first, second, *_) = History(sample), sample.active("party")
    history.commit([edits.set_portrait(sample, first, b"picture")], "")
    sample.apply(edits.set_portrait(sample, second, b"picture"))
    history.undo()
    assert [sample.portrait(each.portrait) for each in sample.active("party")[:2]] == [b"", b"picture"]


@pytest.mark.parametrize("spoilt", ["NULL", "'text'", "7", "substr(change, 1, 40)", "x'789c030000000001'"])
def test_a_damaged_step_spoils_nothing_else(sample_path, spoilt):
    write_notes(sample_path, "one", "two")
    sql(sample_path, f"UPDATE history SET change = {spoilt}, label = x'ff', page = NULL, undone = 'x' WHERE number = 1")
    with opened(sample_path) as (campaign, history):
        campaign.store.back_up(CLOSED)
        assert not campaign.problems and not backups.of(sample_path)[0].damaged
        history.undo()
        with pytest.raises(Refusal, match="the record of it is damaged"):
            history.undo()
        history.commit([note(campaign, "three")], "")
        history.undo()
        assert notes(campaign) == "one"


def test_a_change_that_is_refused_leaves_no_step(sample, sample_path):
    history = History(sample)
    history.commit([note(sample, "one")], "")
    with closing(sqlite3.connect(sample_path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for attempt in (lambda: history.commit([note(sample, "two")], ""), history.undo):
            with pytest.raises(Refusal, match="another program"):
                attempt()
    assert (history.position, history.next_undo.label, labels(sample_path)) == (1, "one", ["one"])


def test_steps_go_with_unsaved_work_to_the_rescue_copy_and_then_to_the_file(sample_path, tmp_path):
    with opened(sample_path, holds_unsaved=True) as (campaign, history):
        away = sample_path.rename(tmp_path / "away")
        for text in ("one", "two", "three"):
            history.commit([note(campaign, text)], "")
        history.undo()
        rescued = Path(shutil.copy(campaign.store.rescue, tmp_path / "rescued.wfrp"))
        away.rename(sample_path)
        campaign.store.check()
    for path in (rescued, sample_path):
        with opened(path) as (campaign, history):
            assert history.next_redo.label == "three"
            history.undo()
            assert notes(campaign) == "one"


def test_a_restored_backup_has_its_undo(sample_path):
    write_notes(sample_path, "one", "two")
    with Campaign(sample_path) as campaign:
        campaign.store.back_up(CLOSED)
    with opened(backups.restore(sample_path, backups.of(sample_path)[0])) as (campaign, history):
        history.undo()
        assert notes(campaign) == "one"


def test_a_library_edit_is_undone_at_home_too_after_a_restart(sample_path):
    with opened(sample_path) as (campaign, history):
        history.commit([library_edits.add_creature(campaign, campaign.active("party")[0])], "")
        assert campaign.library_file.entries()
    with opened(sample_path) as (campaign, history):
        history.undo()
        assert not campaign.entries and not campaign.library_file.entries()


@pytest.mark.parametrize("name", ["format-1.wfrp", "format-1-fourth.wfrp", "format-1-kriegshacker.wfrp"])
def test_an_action_paused_in_format_1_is_undone_die_by_die(tmp_path, name):
    path = Path(shutil.copy(FROZEN / name, tmp_path))
    with opened(path) as (campaign, history):
        pending = campaign.encounters["sample"].pending
        assert history.position == len(pending.answers) + 1
        history.undo()
    with opened(path) as (campaign, history):
        while history.next_undo:
            history.undo()
        assert campaign.encounters["sample"].pending is None
        while history.next_redo:
            history.redo()
        assert campaign.encounters["sample"].pending == pending
