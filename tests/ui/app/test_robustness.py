"""The window tolerates invalid stored data and accidental input."""

import sqlite3
from contextlib import closing
from datetime import date

import pygame
import pytest

from montecarlo import analysis
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from montecarlo.games.monte_carlo import VARIANTS
from montecarlo.storage.save_slots import SaveSlotRepository
from montecarlo.storage.schema import compute_checksum
from montecarlo.storage.settings import Settings
from montecarlo.storage.store import Store
from montecarlo.ui.app import startup, window
from montecarlo.ui.app.screen_reader import ScreenReader
from montecarlo.ui.table import formatting
from tests.support import parse_session
from tools.harness.window_driver import WindowDriver


@pytest.mark.parametrize("value", [-1, 2**62, 1.5, "", "\0", "é" * 9999, b"\xff"], ids=type)
def test_window_opens_with_invalid_settings(data_directory, value):
    Store(data_directory).close()
    with closing(sqlite3.connect(data_directory / "montecarlo.sqlite3")) as database, database:
        rows = [
            (name, value, compute_checksum("settings", name, value)) for name in Settings._fields
        ]
        database.executemany("REPLACE INTO settings VALUES (?, ?, ?)", rows)
    with WindowDriver(data_directory) as driver:
        driver.press_keys("Ctrl+,", "Esc", "Ctrl+G", "Esc", "Ctrl+N")
        assert "New game" in driver.get_visible_text()


def test_window_opens_if_loading_the_saved_game_raises(data_directory, monkeypatch):
    with WindowDriver(data_directory, parse_session("deal: 1\nmoves: KD-KC")):
        pass
    original_method, windows = SaveSlotRepository.find_latest_attempt, []
    monkeypatch.setattr(
        SaveSlotRepository,
        "find_latest_attempt",
        lambda *arguments: original_method(*arguments) and 1 / 0,
    )
    monkeypatch.setattr(window.GameWindow, "run_event_loop", lambda self: windows.append(self) or 0)
    assert startup.run_application(None) == 0
    assert "could not be opened" in str(windows[0].app.store.save_error)
    windows[0].close()
    monkeypatch.setattr(SaveSlotRepository, "find_latest_attempt", original_method)
    with WindowDriver(data_directory) as driver:
        assert driver.app.table.session.cursor == 1


def test_hidden_window_is_maximized_after_the_screen_reader_attaches(open_window, monkeypatch):
    calls = []

    class SpyWindow(pygame.Window):
        def __init__(self, *arguments, **options):
            calls.append("shown" if options["maximized"] or not options["hidden"] else "hidden")
            super().__init__(*arguments, **options)

        def maximize(self):
            calls.append("maximised")

    monkeypatch.setattr(pygame, "Window", SpyWindow)
    monkeypatch.setattr("montecarlo.ui.app.window._ATTACH_READER_BEFORE_SHOW", True)
    monkeypatch.setattr(ScreenReader, "attach_adapter", lambda _: calls.append("attached"))
    open_window(maximised=True)
    assert calls[:3] == ["hidden", "attached", "maximised"]


def test_enabling_the_indicator_does_not_cancel_a_solvability_request(open_window):
    driver = open_window()
    driver.press_keys("C")
    driver.send_events(delay=0.5)
    assert "Thinking…" in driver.get_visible_text()
    driver.app.services.change_settings(indicator=True)
    driver.wait_until_idle()
    assert "Thinking…" not in driver.get_visible_text()
    assert "Yes, you can win" in driver.get_visible_text()


def test_space_after_a_loss_keeps_the_result_visible(open_window):
    driver = open_window(size=(800, 600), speed="none")
    while moves := driver.app.table.legal_moves.moves:
        driver.play_move(moves[0])
    driver.wait_until_idle()
    before = driver.get_visible_text()
    driver.press_keys("Space")
    assert driver.get_visible_text() == before
    assert "Review" in before


def test_difficulty_is_saved_only_when_dealt(open_window):
    driver = open_window()
    driver.click_targets("New game", "Kind of deal: Any")
    driver.press_keys("Esc")
    assert driver.app.services.settings.deal_kinds == ""
    driver.click_targets("New game", "Kind of deal: Hard", "Deal")
    assert driver.app.services.settings.deal_kinds == "monte-carlo=hard"


def test_tutorial_can_be_restarted_from_any_game(open_window):
    driver = open_window("game: klondike\ndeal: 1")
    driver.click_targets("Settings", "page: aids", "Show the first tips again")
    driver.wait_until_idle()
    assert "Make a pair" in driver.get_visible_text()


@pytest.mark.parametrize("game", [game.id for game in VARIANTS if not game.has_open_stock])
@pytest.mark.parametrize("size", [(600, 600), (800, 600)])
def test_stock_and_discard_counts_do_not_overlap(open_window, game, size):
    controls = open_window(f"game: {game}\ndeal: 1", size).window.scene.get_controls()
    stock, discards = (
        control.box for control in controls if control.label.startswith(("Stock ", "Discards "))
    )
    assert stock.right < discards.x
    assert discards.w >= 80


def test_a_choice_of_suit_is_named(open_window):
    table = open_window("game: clock-face/chosen-suit\ndeal: 1").app.table
    move_names = [
        formatting.describe_move(table.game, table.position, move)
        for move in table.legal_moves.moves
    ]
    assert move_names == ["Choose clubs", "Choose spades", "Choose hearts", "Choose diamonds"]
    assert (
        formatting.describe_target(
            table.legal_moves, *table.legal_moves.get_move_targets(table.legal_moves.moves[0])
        )
        in move_names
    )


def test_share_dialog_hides_the_stock_of_a_constructed_deal(open_window):
    game = GAMES["monte-carlo/no-consolidation"]
    deal = analysis.run_to_completion(analysis.generate_daily_deal(game, date(2027, 1, 1)))
    driver = open_window(Session(game, deal))
    driver.click_targets("Share")
    assert not set(driver.get_visible_text().split()) & set(map(str, deal.cards))
    driver.click_targets("Copy this game")
    assert parse_session(pygame.scrap.get_text()).deal == deal


def test_undo_cancels_a_pending_automatic_move(open_window):
    driver = open_window("game: freecell\ndeal: 3")
    table = driver.app.table
    enabling_move = next(
        move
        for move in table.legal_moves.moves
        if table.game.find_safe_move([*table.game.iter_steps(table.position, move)][-1])
    )
    driver.play_move(enabling_move)
    driver.press_keys("Ctrl+Z")
    driver.advance_clock(1)
    assert (table.session.cursor, table.session.moves) == (0, [enabling_move])
