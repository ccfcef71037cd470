"""Hints, solvability, autoplay, the preview and the tracker, tested through the window."""

from datetime import date

import pygame
import pytest

from montecarlo import analysis
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import STANDARD
from tests.support import make_lost_session, parse_session
from tools.harness.window_driver import make_key_event

RECORD_WITH_GAPS = "deal: 1\nmoves: KD-KC QC-QD 7H-7C 5H-5S"
UNWINNABLE_DEAL = 10


def is_winnable(position):
    return (
        analysis.run_to_completion(analysis.solve_position(STANDARD, position)).solvability
        == "winnable"
    )


def test_a_hint_gives_its_reason_and_enter_plays_it(open_window):
    driver = open_window()
    session = driver.app.table.session
    hint = analysis.run_to_completion(analysis.find_hint(STANDARD, session.position))
    driver.press_keys("H")
    driver.wait_until_idle()
    assert hint.reason in driver.get_visible_text()
    driver.press_keys("Enter")
    assert session.moves == [hint.move]
    assert not session.stats.is_unaided


def test_result_for_an_earlier_position_is_never_shown(open_window):
    driver = open_window()
    driver.press_keys("H", "C")
    driver.click_targets("KD", "KC")
    driver.wait_until_idle()
    assert (
        driver.app.services.messages.notice,
        driver.app.table.hinted_move,
        driver.app.mode.hint_controller.solvability_check.solvability,
    ) == (None, None, None)


def test_solvability_message_discloses_use_of_hidden_cards(open_window):
    for number, expected in ((1, "Yes, you can win"), (UNWINNABLE_DEAL, "No, it is lost")):
        driver = open_window(f"deal: {number}")
        driver.click_targets("Can I still win?")
        driver.wait_until_idle()
        assert expected in driver.get_visible_text()
        assert "real order of the hidden cards" in driver.get_visible_text()


def test_solvability_indicator_is_opt_in_and_follows_the_position(open_window):
    lost_session = make_lost_session(1)
    lost_session.move_cursor(0)
    driver = open_window(lost_session)
    assert "innable" not in driver.get_visible_text()
    driver.app.services.change_settings(indicator=True)
    for position in lost_session.positions[:-1]:
        driver.wait_until_idle()
        assert ("Not winnable" not in driver.get_visible_text()) == is_winnable(position)
        driver.press_keys("Ctrl+Y")


@pytest.mark.thorough
def test_autoplay_stops_on_any_input(open_window):
    driver = open_window()
    session = driver.app.table.session
    driver.click_targets("Watch the coach")
    driver.advance_clock(4)
    driver.press_keys("Left")
    move_count = session.cursor
    driver.advance_clock(4)
    assert 2 <= move_count == session.cursor


def test_preview_shows_on_hover_or_held_key_and_hides_the_stock(open_window):
    original = parse_session(RECORD_WITH_GAPS)
    cards = original.deal.cards
    reversed_stock = Session(STANDARD, original.deal._replace(cards=cards[:25] + cards[:24:-1]))
    for move in original.moves:
        reversed_stock.play_move(move)
    assert apply_move(STANDARD, original.position, DEAL) != apply_move(
        STANDARD, reversed_stock.position, DEAL
    )
    frames = []
    for session in (original, reversed_stock):
        driver = open_window(session)
        before = pygame.image.tobytes(driver.screen, "RGB")
        driver.send_events(make_key_event(pygame.KEYDOWN, "P"))
        frames.append(pygame.image.tobytes(driver.screen, "RGB"))
        driver.send_events(make_key_event(pygame.KEYUP, "P"))
        assert pygame.image.tobytes(driver.screen, "RGB") == before
    assert frames[0] == frames[1] != before
    driver.move_mouse(driver.find_target_pixel("stock"))
    driver.advance_clock(0.6)
    assert "Where the cards will land" in driver.get_visible_text()


def test_the_tracker_counts_the_cards_of_each_rank(open_window):
    text = open_window(RECORD_WITH_GAPS).get_visible_text()
    assert "king: 2 cards left" in text
    assert "six: 4 cards left" in text


def test_new_games_are_winnable_by_default(open_window):
    driver = open_window(None)
    driver.app.games.random.seed(1)
    for _ in range(25):
        driver.press_keys("F2")
        driver.run_tasks()
        assert is_winnable(driver.app.table.position)


def test_daily_deal_matches_the_generator_and_is_marked_on_the_calendar(open_window):
    driver = open_window()
    driver.click_targets("New game", "Today's deal")
    driver.wait_until_idle()
    today, table = date.today(), driver.app.table
    assert table.session.deal == analysis.run_to_completion(
        analysis.generate_daily_deal(STANDARD, today)
    )
    for move in analysis.run_to_completion(analysis.solve_position(STANDARD, table.position)).moves:
        driver.app.mode.play_move(move)
    driver.click_targets("Statistics", "Daily deals")
    assert f"{today.day} {today:%B}, Won" in driver.get_visible_text()
