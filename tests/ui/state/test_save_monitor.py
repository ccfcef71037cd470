"""The badge, alerts and quit confirmation shown while writes are pending."""

import pygame
import pytest

from montecarlo.storage import store as store_module
from tests.storage.faults import fail_listing, fill_disk
from tests.support import parse_session
from tools.harness.window_driver import WindowDriver
from tools.harness.xvfb import load_latest_session, wait_until
from tools.translations.pseudo import pseudolocalize

CLOSE_EVENTS = (pygame.Event(pygame.WINDOWCLOSE), pygame.Event(pygame.QUIT))


@pytest.fixture(autouse=True)
def _disable_retry_delay(monkeypatch):
    monkeypatch.setattr(store_module, "RETRY_SECONDS", 0)


def wait_until_saved(driver):
    wait_until(
        lambda: driver.send_events(delay=0.5) or "Not saving" not in driver.get_visible_text()
    )


def test_badge_is_shown_during_each_save_failure(open_window, data_directory):
    driver = open_window()
    for move_count, cards in enumerate((("KD", "KC"), ("7H", "7C")), 1):
        with fill_disk():
            driver.click_targets(*cards)
            driver.wait_until_idle()
            assert "the disk is full" in driver.get_visible_text()
            driver.click_targets("OK")
            assert "the disk is full" not in driver.get_visible_text()
            driver.click_targets("Not saving")
            assert "the disk is full" in driver.get_visible_text()
        wait_until_saved(driver)
        assert "Saving has caught up" in driver.get_visible_text()
        assert load_latest_session(data_directory).cursor == move_count
        driver.advance_clock(5)
        assert "the disk is full" not in driver.get_visible_text()


@pytest.mark.parametrize("answer", ["Quit anyway", "close again"])
def test_quitting_with_unsaved_moves_asks_first(open_window, answer):
    driver = open_window()
    with fill_disk():
        driver.click_targets("KD", "KC")
        driver.send_events(*CLOSE_EVENTS)
        driver.click_targets("Keep playing")
        driver.send_events(*CLOSE_EVENTS)
        assert driver.window.is_open
        if answer == "close again":
            driver.send_events(*CLOSE_EVENTS, delay=2)
        else:
            driver.click_targets(answer)
        assert not driver.window.is_open


def test_the_window_closes_once_saving_catches_up_while_it_asks(open_window, data_directory):
    driver = open_window()
    with fill_disk():
        driver.click_targets("KD", "KC")
        driver.send_events(*CLOSE_EVENTS)
        driver.advance_clock(1)
        assert driver.window.is_open
    wait_until(lambda: driver.send_events(delay=0.5) or not driver.window.is_open)
    assert load_latest_session(data_directory).cursor == 1


def test_quitting_does_not_ask_if_saving_can_catch_up(open_window, data_directory):
    driver = open_window()
    with fill_disk():
        driver.click_targets("KD", "KC")
    driver.send_events(*CLOSE_EVENTS)
    assert (driver.window.is_open, load_latest_session(data_directory).cursor) == (False, 1)


def test_the_saved_game_and_settings_return_once_they_can_be_read(data_directory):
    with WindowDriver(data_directory, parse_session("game: freecell\ndeal: 1"), felt="blue"):
        pass
    with fail_listing():
        driver = WindowDriver(data_directory)
        assert driver.app.table.game.id == "monte-carlo"
    with driver:
        wait_until_saved(driver)
        assert (driver.app.table.game.id, driver.app.services.settings.felt) == ("freecell", "blue")


def test_alert_and_badge_follow_a_change_of_language(open_window, pseudo_language):
    driver = open_window(language="en")
    with fill_disk():
        driver.click_targets("KD", "KC")
        driver.wait_until_idle()
        assert "the disk is full" in driver.get_visible_text()
        driver.app.services.change_settings(language=pseudo_language)
        driver.advance_clock(0.1)
        text = driver.get_visible_text()
        assert pseudolocalize("the disk is full") in text
        assert pseudolocalize("Not saving") in text
    wait_until(lambda: driver.send_events(delay=0.5) or not driver.app.services.messages.alert)
