"""Guided play, tested through the window."""

import pytest

from montecarlo.engine.position import DEAL
from tests.support import make_lost_session, parse_session

BLUNDER_RECORD = "deal: 3\nmoves: 7H-7D QS-QH"
GOOD_RECORD = "deal: 3\nmoves: 7H-7D"
REASON = "You took 7♥ 7♦, Q♠ Q♥. That keeps 9♦ 9♣ apart."


@pytest.fixture
def stopped_driver(open_window):
    driver = open_window(BLUNDER_RECORD, guided=True)
    driver.press_keys("Space")
    return driver


def test_a_blunder_is_stopped_before_its_consolidation_and_explained(stopped_driver):
    assert DEAL not in stopped_driver.app.table.session.moves
    assert REASON in stopped_driver.get_visible_text()


@pytest.mark.parametrize("target", ["Go on", "stock"])
def test_a_blunder_is_stopped_only_once(stopped_driver, target):
    stopped_driver.click_targets(target)
    stopped_driver.wait_until_idle()
    assert stopped_driver.app.table.session.played_moves[-1] == DEAL
    assert REASON not in stopped_driver.get_visible_text()


def test_a_double_click_on_consolidate_does_not_pass_the_stop(open_window):
    driver = open_window(BLUNDER_RECORD, guided=True)
    driver.click_targets("stock", "stock")
    assert DEAL not in driver.app.table.session.moves


@pytest.mark.parametrize("size", [(600, 800), (600, 900), (750, 1000)])
def test_the_warning_stays_above_consolidate_in_a_portrait_window(open_window, size):
    driver = open_window(BLUNDER_RECORD, size, guided=True)
    driver.press_keys("Space")
    (text,) = (control for control in driver.window.scene.get_controls() if REASON in control.label)
    assert text.box.bottom < driver.find_control("stock").box.y


def test_try_again_returns_to_the_start_of_the_turn_and_keeps_the_advice(stopped_driver):
    driver, table = stopped_driver, stopped_driver.app.table
    sevens, queens = table.session.moves
    driver.click_targets("Try again")
    driver.wait_until_idle()
    assert table.session.cursor == 0
    assert (table.highlights.right_moves, table.highlights.wrong_moves) == ((sevens,), (queens,))
    driver.play_move(sevens)
    driver.wait_until_idle()
    assert REASON in driver.get_visible_text()
    driver.press_keys("Space")
    assert table.session.played_moves == [sevens, DEAL]
    assert REASON not in driver.get_visible_text()


def test_show_why_reveals_no_stock_card_and_returns_to_the_choice(stopped_driver):
    driver, unseen = stopped_driver, stopped_driver.app.table.position.get_unseen_cards()
    driver.click_targets("Show why", "side: better")
    for _ in range(driver.app.mode.step_count):
        driver.press_keys("Right")
        driver.wait_until_idle()
        assert driver.app.table.position.get_unseen_cards() == unseen
    driver.press_keys("Esc")
    assert driver.find_control("Go on")


def test_a_good_turn_is_played_at_once_even_before_it_is_evaluated(open_window):
    driver = open_window("deal: 3", guided=True)
    driver.app.mode.play_move(parse_session(GOOD_RECORD).moves[0])
    driver.app.mode.play_move(DEAL)
    assert driver.app.table.session.played_moves[-1] == DEAL
    driver.wait_until_idle()
    assert "You took" not in driver.get_visible_text()


def test_a_blunder_consolidated_before_its_evaluation_is_reported_afterwards(open_window):
    driver = open_window("deal: 3")
    driver.app.services.change_settings(guided=True)
    for move in [*parse_session(BLUNDER_RECORD).moves, DEAL]:
        driver.app.mode.play_move(move)
    assert driver.app.table.session.cursor == 3
    driver.wait_until_idle()
    assert "That was a blunder" in driver.get_visible_text()
    driver.click_targets("Try again")
    assert driver.app.table.session.cursor == 0


def test_a_visible_loss_is_reported_until_it_is_undone(open_window):
    session = make_lost_session(459800040)
    session.move_cursor(16)
    driver = open_window(session, guided=True)
    assert "10♠ 10♥ and 5♥ 5♣ are in each other's way" in driver.get_visible_text()
    driver.press_keys("Ctrl+Z")
    driver.wait_until_idle()
    assert "can't be won" not in driver.get_visible_text()


@pytest.mark.parametrize("is_guided", [True, False])
def test_guided_play_counts_as_help_from_the_first_move(open_window, is_guided):
    driver = open_window("deal: 3", guided=is_guided)
    session = driver.app.table.session
    assert session.stats.is_unaided
    driver.play_move(parse_session(GOOD_RECORD).moves[0])
    assert session.stats.is_unaided != is_guided


def test_without_the_setting_a_blunder_is_not_stopped(open_window):
    driver = open_window(BLUNDER_RECORD)
    driver.press_keys("Space")
    assert driver.app.table.session.played_moves[-1] == DEAL
