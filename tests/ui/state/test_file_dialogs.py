"""Open and Save, with a fake native dialog that blocks until the test supplies its result."""

import os
import sys
from queue import SimpleQueue

import pygame
import pytest

from montecarlo.engine.notation import parse_move
from montecarlo.ui.app.accessibility_tree import AccessibilityTree
from tests.support import parse_session
from tools.harness.xvfb import wait_until

RECORD = "game: monte-carlo\ndeal: 1\nmoves: KD-KC\n"


@pytest.fixture
def driver(open_window):
    driver, results = open_window(RECORD, speed="none"), SimpleQueue()

    def choose_file(request):
        driver.requests.append(request)
        if isinstance(result := results.get(timeout=60), Exception):
            raise result
        return result

    def complete_dialog(result):
        results.put(result)
        wait_until(lambda: driver.send_events(delay=0.2) or not dialogs.is_open)

    dialogs = driver.app.sharing.file_dialogs
    dialogs.chooser, driver.complete_dialog, driver.requests = choose_file, complete_dialog, []
    return driver


def test_play_continues_during_the_dialog_and_the_earlier_position_is_saved(driver, tmp_path):
    driver.click_targets("Share", "Save to a file…", "Close")
    driver.play_move(parse_move("7H-7C"))
    assert driver.app.table.session.cursor == 2
    driver.complete_dialog(str(tmp_path / "jeu 好"))
    assert (tmp_path / "jeu 好.patience").read_text() == RECORD


@pytest.mark.parametrize(
    ("chosen_name", "expected_files"),
    [
        ("old.patience", {"old.patience": RECORD}),
        ("old", {"old.patience": "precious", "old-2.patience": RECORD}),
    ],
)
def test_only_the_confirmed_file_is_overwritten(driver, tmp_path, chosen_name, expected_files):
    (directory := tmp_path / "games").mkdir()
    (directory / "old.patience").write_text("precious")
    driver.press_keys("Ctrl+S", "Ctrl+S")
    driver.complete_dialog(str(directory / chosen_name))
    assert {path.name: path.read_text() for path in directory.iterdir()} == expected_files


def test_a_chosen_file_opens(driver, tmp_path):
    (record := tmp_path / "game.patience").write_text("deal: 7")
    driver.press_keys("Ctrl+O")
    driver.complete_dialog(str(record))
    assert driver.app.table.session.deal.number == 7


def test_the_dialog_starts_in_the_last_directory_while_that_exists(driver, tmp_path):
    (directory := tmp_path / "games").mkdir()
    driver.press_keys("Ctrl+S", "Ctrl+S")
    driver.complete_dialog(str(record := directory / "game.patience"))
    driver.press_keys("Ctrl+O")
    driver.complete_dialog(None)
    record.unlink()
    directory.rmdir()
    driver.press_keys("Ctrl+O")
    driver.complete_dialog(None)
    first, second, third = (request.directory for request in driver.requests)
    assert (second, third) == (directory, first)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a file name")
def test_a_path_that_is_not_utf8_is_saved_and_opened(driver, tmp_path):
    (directory := tmp_path / os.fsdecode(b"caf\xe9")).mkdir()
    driver.press_keys("Ctrl+S", "Ctrl+S")
    driver.complete_dialog(str(record := directory / "game.patience"))
    assert record.read_text() == RECORD
    assert "Saved" in driver.get_visible_text()
    # AccessKit rejects surrogates.
    AccessibilityTree(driver.app.mode_stack, "", []).build_update("", str(record))
    record.write_text("deal: 7")
    driver.press_keys("Ctrl+O")
    driver.complete_dialog(str(record))
    assert driver.app.table.session.deal.number == 7
    assert driver.requests[1].directory == driver.requests[0].directory


def test_canceling_changes_nothing(driver):
    driver.click_targets("Share", "Open a file…")
    before = driver.get_visible_text()
    driver.complete_dialog(None)
    assert driver.get_visible_text() == before


def test_if_the_dialog_fails_a_name_can_be_typed(driver, tmp_path):
    (record := tmp_path / "game.patience").write_text("deal: 7")
    driver.press_keys("Ctrl+O")
    driver.complete_dialog(OSError())
    assert "could not be shown" in driver.get_visible_text()
    driver.press_keys("Ctrl+O")
    driver.click_targets("File name")
    driver.press_keys("Ctrl+A")
    driver.type_text(str(record))
    driver.click_targets("Open")
    assert driver.app.table.session.deal.number == 7


def test_the_deal_can_be_copied_without_the_moves(driver):
    driver.click_targets("Share", "Copy only the deal")
    copied = parse_session(pygame.scrap.get_text())
    assert (copied.deal.number, copied.moves, driver.app.table.session.cursor) == (1, [], 1)
