"""Saving while the disk fails."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from montecarlo.storage import files, maintenance, recovery, training_progress
from montecarlo.storage import store as store_module
from montecarlo.storage.instance_lock import InstanceLock
from montecarlo.storage.save_slots import SaveSlotRepository
from montecarlo.storage.store import Store, Write
from tests.conftest import ROOT
from tests.storage.faults import fail_listing, fill_disk
from tests.storage.helpers import (
    find_saved_attempt,
    make_started_attempt,
    make_won_attempt,
    query_history,
    query_summary,
    save_attempts,
)
from tests.support import parse_session
from tools.harness.xvfb import wait_until


@pytest.fixture(autouse=True)
def _retry_at_once(monkeypatch):
    monkeypatch.setattr(store_module, "RETRY_SECONDS", 0)


def wait_until_saved(store):
    wait_until(lambda: store.poll() or not store.save_error)


def count_stored_wins(directory):
    with closing(recovery.read_snapshot(directory).database) as database:
        return database.execute("SELECT count(*) FROM results WHERE ending = 'won'").fetchone()[0]


def test_a_write_that_meets_a_lock_is_reported_and_made_later(data_directory, store):
    with closing(sqlite3.connect(data_directory / "montecarlo.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        save_attempts(store, make_won_attempt())
        assert not store.flush_writes(timeout=0)
        assert "locked" in str(store.save_error)
    wait_until_saved(store)
    assert (store.save_error, count_stored_wins(data_directory)) == ("", 1)


def test_every_time_the_disk_fills_it_is_reported_and_saving_catches_up(data_directory, store):
    for win_count in (1, 2):
        with fill_disk():
            save_attempts(store, make_won_attempt(win_count))
            store.poll()
            assert "Games cannot be saved: the disk is full" in str(store.save_error)
            assert (query_summary(store).won, count_stored_wins(data_directory)) == (
                win_count,
                win_count - 1,
            )
        wait_until_saved(store)
        assert (query_summary(store).won, count_stored_wins(data_directory)) == (
            win_count,
            win_count,
        )


def test_saving_starts_by_itself_if_the_disk_was_full_at_launch(data_directory, database_path):
    files.get_wal_path(database_path).mkdir()  # The WAL cannot be created.
    with fill_disk(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "get_wal_path", lambda path: path.with_name("no WAL"))
        store = Store(data_directory)
        assert "cannot be saved" in str(store.save_error)
        assert (find_saved_attempt(store).session.cursor, store.settings.felt) == (1, "blue")
        save_attempts(store, make_won_attempt(2), make_won_attempt(3))
    files.get_wal_path(database_path).rmdir()
    with closing(store):
        wait_until_saved(store)
        assert count_stored_wins(data_directory) == 3


def test_an_io_error_at_launch_is_not_taken_for_a_missing_file(data_directory, database_path):
    with closing(Store(data_directory)) as store:
        attempts = training_progress.ExerciseProgress("puzzle/1", 3, solved=True)
        store.change_settings(training_progress.make_progress_write(attempts), rating=1500)
    with fail_listing():
        store = Store(data_directory)
        assert "Saved games cannot be opened: input/output error" in str(store.save_error)
        slots, attempt = SaveSlotRepository(store), make_started_attempt("7H-7C")
        slots.start_attempt(attempt)
        store.change_settings(
            training_progress.make_progress_write(
                training_progress.ExerciseProgress("puzzle/1", 1)
            ),
            rating=900,
        )
        store.change_settings(sound=False)
    with closing(store):
        wait_until_saved(store)
        slots.record_move(attempt, by_coach=False)
        slots.save_attempt(attempt)
        assert (store.settings.felt, store.settings.sound) == ("blue", False)
        assert store.settings.rating == 1500
        assert store.read(training_progress.read_exercise_progress)["puzzle/1"] == attempts
        assert [result.ending for result in query_history(store)] == ["won"]
        first_moves = [
            str(SaveSlotRepository(store).find_attempt(slot).session.moves[0])
            for slot in (attempt.slot.default, attempt.slot)
        ]
        assert first_moves == ["KD-KC", "7H-7C"]


def test_a_file_that_exists_is_never_replaced_by_a_new_one(database_path):
    original_bytes = database_path.read_bytes()
    with pytest.raises(FileExistsError):
        files.create_file(database_path, b"")
    assert database_path.read_bytes() == original_bytes


@pytest.mark.parametrize("value", [None, 2**70, "\udcff"], ids=["null", "overflow", "surrogate"])
def test_one_row_that_cannot_be_written_blocks_no_other(data_directory, store, value):
    store.write(Write("REPLACE INTO settings VALUES ('a', ?, NULL)", [value], "a"))
    save_attempts(store, make_won_attempt())
    assert count_stored_wins(data_directory) == 1
    assert "One change could not be saved" in str(store.save_error)
    store.write(Write("REPLACE INTO settings VALUES ('a', 1, NULL)", key="a"))
    assert not store.save_error


def test_a_game_of_over_20_000_moves_is_stored(data_directory):
    attempt = make_started_attempt()
    attempt.session = parse_session("game: klondike\ndeal: 1\nmoves: " + "deal " * 20_000)
    attempt.session.play_move(attempt.session.moves[0])
    with closing(Store(data_directory)) as store:
        save_attempts(store, attempt)
        assert not store.save_error
    with closing(Store(data_directory)) as store:
        assert find_saved_attempt(store, attempt.session.game.id).session.cursor == 20_001


def test_a_directory_that_cannot_be_made_is_reported_and_play_goes_on(tmp_path):
    (tmp_path / "file").touch()
    assert InstanceLock(tmp_path / "file" / "home").try_acquire()
    with closing(Store(tmp_path / "file" / "home")) as store:
        assert ("already exists" if os.name == "nt" else "not a directory") in str(store.save_error)
        save_attempts(store, make_won_attempt())
        assert query_summary(store).won == 1


def test_a_failed_backup_is_reported_once(data_directory, store):
    (data_directory / "montecarlo.backup.new").mkdir()
    store.run_maintenance()
    assert "The backup of your games could not be renewed" in str(store.take_notice())
    store.run_maintenance()
    assert (store.take_notice(), store.save_error) == ("", "")


def test_a_failed_fsync_is_reported(data_directory, store, monkeypatch):
    def fail_sync(file):
        raise OSError(errno.EIO, os.strerror(errno.EIO))

    save_attempts(store, make_won_attempt())
    monkeypatch.setattr(os, "fsync", fail_sync)
    store.run_maintenance()
    assert "Games cannot be saved" in str(store.save_error)


def test_the_directory_is_the_platform_default_unless_overridden(
    data_directory, monkeypatch, tmp_path
):
    assert files.get_data_directory() == data_directory
    monkeypatch.delenv("MONTECARLO_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert files.get_data_directory().name == "montecarlo"


def test_the_wal_is_synced_without_a_pause_and_off_the_ui_thread(data_directory, monkeypatch):
    syncing_threads = []
    monkeypatch.setattr(maintenance, "SYNC_SECONDS", 0.2)
    with closing(Store(data_directory)) as store:
        monkeypatch.setattr(
            os, "fsync", lambda _: syncing_threads.append(threading.current_thread())
        )
        monkeypatch.setattr(maintenance.MaintenanceThread, "run_maintenance", lambda *_, **__: None)
        slots, attempt = SaveSlotRepository(store), make_started_attempt("KD-KC")

        def save_attempt():
            attempt.session.add_time(1)
            slots.save_attempt(attempt)

        wait_until(lambda: save_attempt() or len(syncing_threads) >= 3, interval=0.01)
        assert threading.main_thread() not in syncing_threads


def test_a_closed_database_has_no_wal(database_path):
    assert not files.get_wal_path(database_path).exists()


def test_saving_and_recovery_work_on_a_network_share(data_directory):
    """A device path begins as a share's does, with two separators and a name that is no drive."""
    directory = Path(
        f"//./{data_directory}" if os.name == "nt" else f"/{data_directory}", "100% #1"
    )
    for win_count in range(3):
        with closing(Store(directory)) as store:
            assert (store.save_error, query_summary(store).won) == ("", win_count)
            save_attempts(store, make_won_attempt(win_count + 1))
            assert count_stored_wins(directory) == win_count + 1
        (directory / "montecarlo.sqlite3").write_bytes(b"corrupt")


def test_a_snapshot_reads_the_wal_and_creates_no_shared_memory(data_directory, store, tmp_path):
    save_attempts(store, make_won_attempt())
    (copy := tmp_path / "copy").mkdir()
    names = {"montecarlo.sqlite3", "montecarlo.sqlite3-wal"}
    for name in names:
        shutil.copy(data_directory / name, copy)
    assert count_stored_wins(copy) == 1
    assert {path.name for path in copy.iterdir()} == names


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="needs LD_PRELOAD")
def test_a_sample_of_injected_file_system_errors_loses_nothing():
    command = [sys.executable, "-m", "tools.stress.fault_injection", "--stride", "83"]
    completed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert completed.returncode == 0, completed.stderr
