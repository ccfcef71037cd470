"""What was stored by one release opens in every later one."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path

import pytest

from montecarlo.storage import training_progress
from montecarlo.storage.attempts import SaveSlot
from montecarlo.storage.images import make_image
from montecarlo.storage.save_slots import SaveSlotRepository
from montecarlo.storage.schema import LATEST_FORMAT, create_memory_database
from montecarlo.storage.settings import Settings
from montecarlo.storage.statistics import Summary
from montecarlo.storage.store import Store
from tests.conftest import ROOT
from tests.storage.helpers import (
    GAME_ID,
    TABLE_LEAF_PAGE_TYPE,
    find_saved_attempt,
    make_won_attempt,
    play_to_win,
    query_history,
    query_summary,
    save_attempts,
    zero_root_page,
)
from tests.support import parse_session
from tools.stress.corruption import Corruption

FIXTURES = Path(__file__).parent / "formats"
CRASHING_MIGRATION_SCRIPT = """
import os, sqlite3, sys
from pathlib import Path
from montecarlo.storage import schema, store

def migrate(connection, *rest, real=schema.migrate_database, left=[int(sys.argv[2])]):
    def count(statement):
        left[0] -= 1
        if left[0] < 0:
            os._exit(9)
    if connection.execute("PRAGMA journal_mode").fetchone() == ("wal",):
        connection.execute("PRAGMA cache_size = 1")  # So that half-made pages reach the disk.
        connection.set_trace_callback(count)
    real(connection, *rest)

schema.migrate_database = migrate
store.Store(Path(sys.argv[1]))
"""


def install_fixture(home, file_format, *changes):
    home.mkdir()
    file = shutil.copy(FIXTURES / f"{file_format}.sqlite3", home / "montecarlo.sqlite3")
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(";".join(changes))
    return file


def assert_fixture_intact(home):
    with closing(Store(home)) as store:
        store.run_maintenance()
        assert (store.take_notice(), store.save_error) == ("", "")
        assert store.settings == Settings(
            felt="blue",
            sound=False,
            favourites="spider",
            deals_by_level=False,
            width=900,
            height=640,
        )
        assert query_summary(store) == Summary(3, 1, 1, 0, 1, 52, 100, 100)
        assert [parse_session(result.record).outcome for result in query_history(store)] == [
            "won",
            "lost",
            "playing",
        ]
        assert {result.deal for result in query_history(store)} == {1}
        attempt, spider = find_saved_attempt(store), find_saved_attempt(store, "spider/two-suits")
    session = attempt.session
    assert (list(map(str, session.moves)), session.cursor) == (["KD-KC", "deal", "7H-7C"], 2)
    assert (session.stats.seconds, session.stats.undos, attempt.daily) == (
        12.5,
        1,
        date(2027, 1, 2),
    )
    assert spider.session.cursor == 20


def assert_training_rows_intact(store):
    query = partial(training_progress.read_theme_costs, results=query_history(store))
    assert store.read(query) == [{"leave": 0.5}]
    assert store.read(training_progress.read_repetitions) == {"mistake/1": (2, date(2027, 1, 5))}


@pytest.mark.parametrize("file_format", range(1, LATEST_FORMAT + 1))
def test_a_file_of_each_released_format_opens_whole(data_directory, file_format):
    install_fixture(data_directory, file_format)
    assert_fixture_intact(data_directory)
    assert_fixture_intact(data_directory)


def test_training_progress_stored_in_format_2_is_kept(data_directory):
    install_fixture(
        data_directory,
        2,
        "REPLACE INTO settings VALUES ('rating', 1234)",
        "INSERT INTO exercises VALUES ('mistake/1', 1, 0, 0, 2, 'deal: 1')",
    )
    with closing(Store(data_directory)) as store:
        assert store.settings.rating == 1234
        assert store.read(training_progress.read_exercise_progress)["mistake/1"][1:] == (
            1,
            False,
            False,
            2,
            "deal: 1",
        )
        assert store.read(training_progress.read_exercise_progress)["puzzle/7"][1:4] == (
            2,
            True,
            False,
        )
        assert (query_history(store)[0].grade, query_history(store)[0].accuracy) == ("medium", 0.75)


def test_only_a_player_who_has_stored_nothing_gets_deals_by_level(data_directory, tmp_path):
    install_fixture(data_directory, 3, "DELETE FROM settings")
    with closing(Store(data_directory)) as store:
        assert (store.settings.deals_by_level, store.settings.difficulty) == (False, "winnable")
    for _ in range(2):
        with closing(Store(tmp_path / "new")) as store:
            assert store.settings.deals_by_level
            save_attempts(store, make_won_attempt())


def test_format_4_keeps_theme_costs_and_repetitions(data_directory):
    install_fixture(data_directory, 4)
    with closing(Store(data_directory)) as store:
        assert_training_rows_intact(store)


@pytest.mark.parametrize("table", ["diagnoses", "repetitions"])
def test_the_backup_restores_the_tables_of_format_4(data_directory, table):
    path = install_fixture(data_directory, 4)
    shutil.copy(path, data_directory / "montecarlo.backup")
    zero_root_page(path, table)
    with closing(Store(data_directory)) as store:
        assert "is damaged" in str(store.take_notice())
        assert_training_rows_intact(store)


def test_the_schema_fits_the_first_page():
    """A recovery replaces a corrupt first page with that of an empty database."""
    with closing(create_memory_database()) as database:
        assert make_image(database)[100] == TABLE_LEAF_PAGE_TYPE


def test_settings_that_format_2_renames_or_splits_keep_their_values(data_directory):
    install_fixture(
        data_directory, 1, "REPLACE INTO settings VALUES ('lesson', 3), ('marks', 'on picking')"
    )
    with closing(Store(data_directory)) as store:
        assert store.settings.tips == 3
        assert store.settings.marks == store.settings.marks_building == "on picking"


@pytest.mark.parametrize("statements", [2, 10, 17, 30, 45, 55])
def test_a_migration_that_is_killed_halfway_loses_nothing(data_directory, statements):
    install_fixture(data_directory, 1)
    command = [sys.executable, "-c", CRASHING_MIGRATION_SCRIPT, data_directory, str(statements)]
    assert subprocess.call(command, cwd=ROOT) == 9
    assert_fixture_intact(data_directory)


def test_deals_played_in_format_1_are_known_but_a_first_attempt_in_progress_stays_one(
    data_directory,
):
    install_fixture(
        data_directory,
        1,
        "UPDATE plays SET record = replace(record, 'deal: 1', 'deal: 2'), undos = 0, daily = NULL",
        "UPDATE plays SET record = substr(record, 1, instr(record, 'moves') - 1)",
    )
    with closing(Store(data_directory)) as store:
        save_attempts(store, play_to_win(find_saved_attempt(store)), make_won_attempt(1))
        assert [result.unaided for result in query_history(store)[-2:]] == [True, False]


def test_both_games_that_two_windows_made_of_one_in_format_1_can_be_resumed(data_directory):
    install_fixture(
        data_directory,
        1,
        "UPDATE plays SET daily = NULL",
        "INSERT INTO plays SELECT 7, game, record, 1, 0, 0, 0, 0, NULL, 1, 0, 0, touched - 9 "
        "FROM plays WHERE game = 'monte-carlo'",
    )
    with closing(Store(data_directory)) as store:
        slots = SaveSlotRepository(store)
        cursors = [
            slots.find_attempt(SaveSlot(GAME_ID, is_opened=opened)).session.cursor
            for opened in (False, True)
        ]
    assert cursors == [2, 1]


def test_a_newer_format_is_left_alone(data_directory, database_path):
    with closing(sqlite3.connect(database_path)) as connection:
        connection.executescript(
            f"CREATE TABLE later (a); PRAGMA user_version = {LATEST_FORMAT + 1}"
        )
    original_bytes = database_path.read_bytes()
    with closing(Store(data_directory)) as store:
        assert "newer Monte Carlo" in str(store.save_error)
        save_attempts(store, make_won_attempt())
        assert query_summary(store).won == 1
    assert database_path.read_bytes() == original_bytes
    assert list(data_directory.glob("*.sqlite3")) == [database_path]


@pytest.mark.parametrize("predecessor", ["corrupt", "deleted", "intact but older"])
def test_the_numbered_file_of_a_recovery_in_format_2_stays_live(data_directory, predecessor):
    path = install_fixture(data_directory, 2)
    shutil.copy(path, data_directory / "montecarlo-2.sqlite3")
    if predecessor == "corrupt":
        Corruption(path.name, 0).apply_to(data_directory)
    elif predecessor == "deleted":
        path.unlink()
    else:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript("DELETE FROM results; UPDATE plays SET touched = touched - 1")
    assert_fixture_intact(data_directory)
    assert_fixture_intact(data_directory)
