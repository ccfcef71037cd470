"""Corrupt, missing, outdated and foreign files."""

import shutil
import sqlite3
import threading
from contextlib import closing
from random import Random

import pytest

from montecarlo.storage import maintenance, recovery, schema, statistics
from montecarlo.storage.schema import LATEST_FORMAT
from montecarlo.storage.store import Store
from tests.storage.helpers import (
    GAME_ID,
    TABLE_LEAF_PAGE_TYPE,
    find_saved_attempt,
    make_started_attempt,
    make_won_attempt,
    play_to_loss,
    query_history,
    query_summary,
    save_attempts,
    zero_root_page,
)
from tests.support import play_random_moves
from tools.data import storage_fixtures
from tools.harness.xvfb import wait_until
from tools.stress import corruption
from tools.stress.corruption import PAGE_SIZE, Corruption

FORMATS = range(1, LATEST_FORMAT + 1)


def zero_result_page(path, page_index=1):
    """Zero a leaf page of the results table, and return how many rows it held."""
    data = path.read_bytes()
    row_counts = {
        offset: data.count(b"deal:", offset, offset + PAGE_SIZE)
        for offset in range(PAGE_SIZE, len(data), PAGE_SIZE)
        if data[offset] == TABLE_LEAF_PAGE_TYPE
    }
    offset = [offset for offset, count in row_counts.items() if count > 9][page_index]
    Corruption(path.name, offset).apply_to(path.parent)
    return row_counts[offset]


def open_and_verify(directory):
    store = Store(directory)
    store.run_maintenance()
    return closing(store)


@pytest.mark.parametrize(
    "corrupt",
    [lambda data: b"", lambda data: data[:10000], lambda data: b"not a database" * 99],
    ids=["empty", "truncated", "foreign"],
)
def test_an_unusable_file_is_kept_and_saving_goes_on(data_directory, database_path, corrupt):
    database_path.write_bytes(corrupt_bytes := corrupt(database_path.read_bytes()))
    with closing(Store(data_directory)) as store:
        notice = str(store.take_notice())
        assert "montecarlo.sqlite3 is damaged" in notice
        assert "Any others are lost" in notice
        save_attempts(store, make_started_attempt("7H-7C"))
    with closing(Store(data_directory)) as store:
        assert (store.take_notice(), str(find_saved_attempt(store).session.moves[0])) == (
            "",
            "7H-7C",
        )
    assert database_path.read_bytes() == corrupt_bytes


@pytest.mark.parametrize("file_format", FORMATS)
@pytest.mark.parametrize("page_count", [1, 3])
def test_a_zeroed_leaf_page_costs_only_its_own_rows(data_directory, file_format, page_count):
    path = storage_fixtures.write_database(data_directory, 200, file_format)
    lost_count = sum(zero_result_page(path, 2 * index) for index in range(page_count))
    with open_and_verify(data_directory) as store:
        assert f"recovered: {200 - lost_count}. Lost: {lost_count}." in str(store.take_notice())
        assert (query_summary(store).played, store.settings.felt) == (200 - lost_count, "blue")


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_zeroed_interior_page_costs_no_rows(data_directory, file_format):
    zero_root_page(storage_fixtures.write_database(data_directory, 200, file_format), "results")
    with open_and_verify(data_directory) as store:
        assert "recovered: all 200." in str(store.take_notice())
        assert query_summary(store).played == 200


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_zeroed_header_costs_no_rows(data_directory, file_format):
    Corruption(storage_fixtures.write_database(data_directory, 200, file_format).name, 0).apply_to(
        data_directory
    )
    with open_and_verify(data_directory) as store:
        assert str(store.take_notice()).endswith("recovered: all 200.")
        assert find_saved_attempt(store).session.cursor == 6
        assert not store.settings.deals_by_level


def test_reserved_bytes_in_each_page_do_not_hinder_recovery(data_directory, tmp_path):
    """The header of an empty database says that each page ends in 32 reserved bytes."""
    path = storage_fixtures.write_database(data_directory, 100)
    with closing(sqlite3.connect(":memory:")) as empty:
        empty.execute("PRAGMA user_version = 0")
        header = bytearray(empty.serialize())
    header[20], header[105:107] = 32, (PAGE_SIZE - 32).to_bytes(2)
    source = path.rename(tmp_path / "source")
    path.write_bytes(header)
    with closing(sqlite3.connect(path)) as database:
        database.execute("ATTACH ? AS source", [str(source)])
        with database:
            schema.migrate_database(database)
            database.execute("INSERT INTO main.results SELECT * FROM source.results")
    assert path.read_bytes()[20] == 32
    zero_root_page(path, "results")
    with open_and_verify(data_directory) as store:
        assert "recovered: all 100." in str(store.take_notice())


@pytest.mark.parametrize("file_format", FORMATS)
@pytest.mark.parametrize("bit", [0, 1, 2, 7])
def test_a_corrupt_format_number_is_corruption_not_a_newer_format(data_directory, file_format, bit):
    Corruption(
        storage_fixtures.write_database(data_directory, 5, file_format).name, 63, bit
    ).apply_to(data_directory)
    with open_and_verify(data_directory) as store:
        assert "is damaged" in str(store.take_notice())
        assert (store.save_error, query_summary(store).played) == ("", 5)


@pytest.mark.parametrize("file_format", FORMATS)
def test_lost_games_in_progress_are_reported(data_directory, file_format):
    zero_root_page(storage_fixtures.write_database(data_directory, 5, file_format), "plays")
    with closing(Store(data_directory)) as store:
        assert "A game in progress, a setting or puzzle progress may be" in str(store.take_notice())


@pytest.mark.parametrize(("file_format", "has_backup"), [(1, False), (LATEST_FORMAT, True)])
def test_a_sample_of_corrupt_pages_and_bits(tmp_path, data_directory, file_format, has_backup):
    original = tmp_path / "original"
    corruption.build_directory(original, 60, file_format, has_backup)
    for case in list(corruption.iter_corruptions(original, 12, Random(1)))[::2]:
        max_lost_count = 0 if has_backup else 20 if case.bit is None else 1
        assert corruption.count_lost_results(original, data_directory, case) <= max_lost_count


@pytest.mark.parametrize("file_format", [2, LATEST_FORMAT])
@pytest.mark.parametrize("file_name", ["montecarlo.sqlite3", "montecarlo.backup"])
def test_a_flipped_bit_in_a_deal_number_is_restored(data_directory, file_format, file_name):
    corruption.build_directory(data_directory, 5, file_format, has_backup=True)
    expected = corruption.read_results(data_directory / "montecarlo.sqlite3")
    offset = (data_directory / file_name).read_bytes().index(b"deal: 100000003\nmoves") + 10
    Corruption(file_name, offset, 0).apply_to(data_directory)
    Store(data_directory).close()
    with open_and_verify(data_directory) as store:
        assert (
            set(store.read(lambda db: db.execute(corruption.RESULTS_QUERY).fetchall())) == expected
        )
    assert corruption.read_results(data_directory / "montecarlo.backup") == expected


@pytest.mark.parametrize("has_backup", [False, True])
def test_a_changed_setting_or_game_in_progress_is_never_used(
    data_directory, database_path, has_backup
):
    if has_backup:
        Store(data_directory).close()
    with closing(sqlite3.connect(database_path)) as connection, connection:
        connection.execute("UPDATE plays SET seconds = 5")
        connection.execute("UPDATE settings SET value = 'midnight'")
    with closing(Store(data_directory)) as store:
        assert bool(find_saved_attempt(store)) == has_backup
        assert store.settings.felt == ("blue" if has_backup else "green")


@pytest.mark.parametrize("text", [b"blue", b"felt", b"KD-KC\n"])
def test_invalid_utf8_costs_only_its_own_row(data_directory, database_path, text):
    Corruption(database_path.name, database_path.read_bytes().index(text), 7).apply_to(
        data_directory
    )
    with open_and_verify(data_directory) as store:
        survivors = [
            store.settings.felt == "blue",
            bool(find_saved_attempt(store)),
            query_summary(store).won,
        ]
    assert sum(survivors) == 2


def test_a_long_record_and_the_writes_in_the_wal_are_recovered(data_directory, tmp_path, store):
    attempt = make_started_attempt()
    attempt.session = play_random_moves(storage_fixtures.GAMES["klondike"], 1, 1500)
    save_attempts(store, make_won_attempt(), attempt)
    copy = shutil.copytree(
        data_directory, tmp_path / "crash", ignore=shutil.ignore_patterns("*.backup*")
    )
    Corruption("montecarlo.sqlite3", 6 * PAGE_SIZE).apply_to(copy)  # A table with no writes.
    with open_and_verify(copy) as recovered:
        assert "is damaged" in str(recovered.take_notice())
        assert query_summary(recovered).won == 1
        assert (
            find_saved_attempt(recovered, attempt.session.game.id).session.moves
            == attempt.session.moves
        )


def test_a_large_file_is_verified_in_a_pause_and_not_written_to_before(data_directory, monkeypatch):
    path = storage_fixtures.write_database(data_directory, 200)
    Store(data_directory).close()
    lost_count = zero_result_page(path)
    (data_directory / "montecarlo.backup").unlink()
    corrupt_bytes = path.read_bytes()
    monkeypatch.setattr(maintenance, "_MAX_BYTES_AT_CLOSE", 0)
    monkeypatch.setattr(maintenance, "SYNC_SECONDS", 60)
    with closing(Store(data_directory)) as store:
        save_attempts(store, make_won_attempt(1), make_won_attempt(2))
    monkeypatch.setattr(maintenance, "SYNC_SECONDS", 0.01)
    with closing(Store(data_directory)) as store:
        wait_until(lambda: store.poll() or store.take_notice())
        assert [result.deal for result in query_history(store)[-2:]] == [1, 2]
        assert query_summary(store).played == 200 - lost_count + 3  # One game was abandoned.
    assert path.read_bytes() == corrupt_bytes


def test_corruption_that_a_query_meets_is_recovered_and_the_query_answered(
    data_directory, database_path
):
    zero_root_page(database_path, "results_in_order")
    with closing(Store(data_directory)) as store:
        assert (query_summary(store).won, "is damaged" in str(store.take_notice())) == (1, True)


def test_a_slow_recovery_blocks_no_call_and_loses_no_write(
    data_directory, database_path, monkeypatch
):
    may_finish, read_snapshot = threading.Event(), recovery.read_snapshot
    monkeypatch.setattr(
        recovery, "read_snapshot", lambda path: may_finish.wait(30) and read_snapshot(path)
    )
    zero_root_page(database_path, "settings")
    with closing(Store(data_directory, blocking=False)) as store:
        save_attempts(store, make_won_attempt(2))
        assert (store.is_opening, store.flush_writes(timeout=0)) == (True, False)
        may_finish.set()
        wait_until(lambda: store.poll() or not store.is_opening)
        assert [result.deal for result in query_history(store)] == [1, 2]


def test_the_backup_does_not_bring_back_a_game_that_has_ended(data_directory, tmp_path):
    with closing(Store(data_directory)) as store:
        save_attempts(store, make_won_attempt(), make_started_attempt("KD-KC"))
    old_backup = shutil.copy(data_directory / "montecarlo.backup", tmp_path)
    with closing(Store(data_directory)) as store:
        save_attempts(store, play_to_loss(find_saved_attempt(store)))
    shutil.copy(old_backup, data_directory)
    zero_root_page(data_directory / "montecarlo.sqlite3", "plays")
    with closing(Store(data_directory)) as store:
        assert (find_saved_attempt(store), query_summary(store)[:2]) == (None, (2, 1))


def test_the_backup_does_not_bring_back_a_loss_that_was_undone(data_directory):
    with closing(Store(data_directory)) as store:
        save_attempts(store, attempt := play_to_loss(make_started_attempt()))
        store.run_maintenance()
        attempt.session.move_cursor(1)
        save_attempts(store, attempt)
        store.run_maintenance()
        assert (store.take_notice(), query_summary(store).played) == ("", 0)


@pytest.mark.parametrize("remove", [lambda file: file.write_bytes(b""), lambda file: file.unlink()])
def test_the_backup_replaces_an_empty_or_missing_file(data_directory, database_path, remove):
    Store(data_directory).close()
    remove(database_path)
    with closing(Store(data_directory)) as store:
        assert "recovered: 1." in str(store.take_notice())
        assert (store.settings.felt, find_saved_attempt(store).session.cursor) == ("blue", 1)


def test_results_after_a_recovery_count_even_if_the_last_before_a_reset_was_lost(
    data_directory, database_path
):
    with closing(Store(data_directory)) as store:
        store.write(statistics.make_reset_write(GAME_ID))
    (data_directory / "montecarlo.backup").unlink()
    zero_root_page(database_path, "results")
    with open_and_verify(data_directory) as store:
        save_attempts(store, make_won_attempt(2))
        assert query_summary(store).won == 1


@pytest.mark.parametrize("name", ["montecarlo-20270101.sqlite3", "montecarlo-2.sqlite3"])
@pytest.mark.parametrize("has_markers", [True, False])
def test_a_copy_in_the_directory_never_becomes_live(
    data_directory, database_path, name, has_markers
):
    copy_bytes = shutil.copy(database_path, data_directory / name).read_bytes()
    with closing(Store(data_directory)) as store:
        save_attempts(store, make_won_attempt(2))
    if not has_markers:
        (data_directory / "montecarlo.sqlite3.used").unlink()
    with open_and_verify(data_directory) as store:
        assert (store.take_notice(), query_summary(store).won) == ("", 2)
    database_path.write_bytes(b"")
    with open_and_verify(data_directory) as store:
        assert query_summary(store).won == 2
    assert (data_directory / name).read_bytes() == copy_bytes


def test_an_older_copy_over_the_live_file_gets_the_later_results_from_the_backup(
    data_directory, database_path
):
    older_bytes = database_path.read_bytes()
    with closing(Store(data_directory)) as store:
        save_attempts(store, make_won_attempt(2), play_to_loss(make_started_attempt(deal=3)))
        expected = query_history(store)
    database_path.write_bytes(older_bytes)
    with open_and_verify(data_directory) as store:
        assert "lacks games that its backup has" in str(store.take_notice())
        assert query_history(store) == expected


def test_a_corrupt_file_never_replaces_the_backup(data_directory):
    path = storage_fixtures.write_database(data_directory, 100)
    Store(data_directory).close()
    backup_bytes = (data_directory / "montecarlo.backup").read_bytes()
    zero_result_page(path)
    Store(data_directory).close()
    assert (data_directory / "montecarlo.backup").read_bytes() == backup_bytes
