"""Exporting and importing through the window."""

from contextlib import closing
from threading import Event

import pygame
import pytest

from montecarlo.games import GAMES
from montecarlo.storage.salvage import count_games
from montecarlo.storage.store import Store
from montecarlo.storage.transfer.export_file import read_export, write_export
from montecarlo.ui.state import transfer
from tests.storage.faults import fill_disk
from tests.storage.helpers import (
    find_saved_attempt,
    make_started_attempt,
    play_to_loss,
    query_summary,
    save_attempts,
)
from tools.data.storage_fixtures import write_database
from tools.harness.xvfb import wait_until


def use_file(driver, button_key, path):
    """Choose `path` in a simulated native dialog, and return the resulting alert."""
    file_dialogs = driver.app.sharing.file_dialogs
    file_dialogs.chooser = lambda request: str(path)
    driver.press_keys("Ctrl+,")
    driver.click_targets("transfer", button_key)
    wait_until(lambda: driver.send_events(delay=0.2) or not file_dialogs.is_open, interval=0.001)
    driver.wait_for_transfer()
    return driver.app.services.messages.alert


def play_first_move(driver):
    driver.play_move(driver.app.table.session.get_legal_moves()[0])


def continue_elsewhere(export_path, directory, change_attempt):
    """Apply `change_attempt` to the game in progress in an export, as another machine would."""
    directory.mkdir()
    with closing(read_export(export_path)) as database:
        (directory / "montecarlo.sqlite3").write_bytes(database.serialize())
    with closing(Store(directory)) as store:
        attempt = find_saved_attempt(store)
        change_attempt(attempt)
        save_attempts(store, attempt)
        store.change_settings(rating=1500)
    with closing(read_export(directory / "montecarlo.sqlite3")) as database:
        write_export(database, export_path, directory)
    return attempt


def test_new_installation_shows_imported_state_at_once(open_window, tmp_path):
    path, driver = write_database(tmp_path / "old", 3), open_window(None)
    alert = use_file(driver, "import", path)
    assert alert.body.startswith("Finished games added: 3. Games in progress added or updated: 3.")
    assert driver.app.table.session.cursor == 6
    assert driver.app.services.settings.felt == "blue"
    assert driver.app.progress.get_summary(GAMES["monte-carlo"]).played == 3
    assert len(driver.app.games.get_recent_games()) == 3
    expected = "No games were added. Finished games already here: 3."
    assert use_file(driver, "import", path).body == expected


def test_round_trip_ends_the_game_on_the_table(open_window, tmp_path, data_directory):
    driver, path = open_window(rating=1000), tmp_path / "games.montecarlo"
    play_first_move(driver)
    assert str(path) in use_file(driver, "export", tmp_path / "games").body
    attempt = continue_elsewhere(path, tmp_path / "other", play_to_loss)
    driver.send_events(pygame.Event(pygame.DROPFILE, file=str(path)), delay=1)
    driver.wait_for_transfer()
    assert driver.app.table.session.moves == attempt.session.moves
    driver.app.games.save_current_attempt()
    driver.app.store.run_maintenance()
    assert query_summary(driver.app.store).played == 1
    assert not driver.app.store.take_notice()


@pytest.mark.thorough
def test_move_made_during_import_is_kept(open_window, tmp_path, monkeypatch):
    driver, may_merge, merge_database = open_window(), Event(), transfer.merge_database
    store = driver.app.store
    monkeypatch.setattr(store, "_blocking", False)
    monkeypatch.setattr(
        transfer, "merge_database", lambda *both: may_merge.wait(30) and merge_database(*both)
    )
    driver.app.sharing.transfer.import_file(str(write_database(tmp_path / "old", 3)))
    wait_until(lambda: driver.send_events(delay=0.2) or store.is_running_job, interval=0.001)
    play_first_move(driver)
    moves = driver.app.table.session.moves
    may_merge.set()
    driver.wait_for_transfer()
    assert driver.app.table.session.moves == find_saved_attempt(store).session.moves == moves
    assert query_summary(store).played == 3


@pytest.mark.thorough
def test_full_disk_allows_export_of_pending_writes_but_no_import(open_window, tmp_path):
    driver, path = open_window(), tmp_path / "games.montecarlo"
    with fill_disk():
        save_attempts(driver.app.store, play_to_loss(make_started_attempt(deal=2)))
        driver.wait_until_idle()
        driver.app.services.messages.dismiss_alert()
        assert use_file(driver, "export", path).title == "Exported"
        assert "the disk is full" in use_file(driver, "import", path).body
    with closing(read_export(path)) as database:
        assert count_games(database)[0] == 1


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("button_key", "name", "expected"),
    [
        ("import", "text", "This is not a file of games exported from Monte Carlo. Nothing has"),
        ("import", ".", "Is a directory. Nothing has been changed."),
        ("export", "missing/file", "No such file or directory."),
        ("export", "home/montecarlo.sqlite3", "The game keeps its own files in that folder."),
    ],
)
def test_failure_shows_its_cause(open_window, tmp_path, button_key, name, expected):
    (tmp_path / "text").write_text("deal: 1")
    assert use_file(open_window(), button_key, tmp_path / name).body.startswith(expected)


@pytest.mark.thorough
def test_typed_name_never_overwrites_a_file(open_window, tmp_path):
    driver, path = open_window(), tmp_path / "games.montecarlo"
    path.write_text("other")
    driver.press_keys("Ctrl+,")
    driver.click_targets("transfer", "file name")
    driver.press_keys("Ctrl+A")
    driver.type_text(str(path))
    driver.click_targets("export")
    driver.wait_for_transfer()
    assert path.read_text() == "other"
    read_export(tmp_path / "games-2.montecarlo").close()
