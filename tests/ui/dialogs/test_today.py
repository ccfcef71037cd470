"""The Today dialog, and the results that can be copied."""

from datetime import date, timedelta

import pygame

from montecarlo import analysis, training
from montecarlo.storage import training_progress
from tests.storage.helpers import make_started_attempt, play_to_loss, save_attempts
from tests.ui.helpers import lose_game


def solve_exercise(driver):
    """Play the best moves without asking the window for help."""
    table = driver.app.table
    while "Solved" not in driver.get_visible_text().split("\n"):
        hint_task = analysis.find_hint_move(table.game, table.position)
        driver.play_move(analysis.run_to_completion(hint_task))
        driver.wait_until_idle()


def test_a_lost_daily_deal_can_be_copied_from_the_table_and_from_today(open_window):
    driver = open_window(speed="none")
    driver.app.games.start_attempt(make_started_attempt(deal=3, daily=date.today()))
    driver.wait_until_idle()
    lose_game(driver)
    for clicks in (["Copy result"], ["Daily", "copy daily deal"]):
        pygame.scrap.put_text("stale")
        driver.click_targets(*clicks)
        driver.wait_until_idle()
        assert pygame.scrap.get_text().split("\n")[1].startswith("Lost · Cleared 8 of 52")


def test_copied_notice_keeps_the_game_over_buttons(open_window):
    driver = open_window(size=(800, 600), speed="none")
    driver.app.games.start_attempt(make_started_attempt(deal=3, daily=date.today()))
    driver.wait_until_idle()
    lose_game(driver)
    driver.click_targets("Copy result")
    driver.wait_until_idle()
    assert "Your result is on the clipboard." in driver.get_visible_text()
    assert driver.find_control("Review").action


def test_other_games_offer_only_their_daily_deal(open_window):
    driver = open_window("game: golf\ndeal: 1")
    driver.click_targets("Daily")
    assert "Daily deal" in driver.get_visible_text()
    assert "Daily puzzle" not in driver.get_visible_text()
    driver.press_keys("Enter")
    driver.wait_until_idle()
    assert driver.app.games.current_attempt.daily == date.today()


def test_the_daily_puzzle_has_its_own_result_even_if_it_was_solved_before(open_window):
    driver, puzzle = open_window(speed="none"), training.get_daily_puzzle(date.today())
    solved = training_progress.ExerciseProgress(puzzle.key, 1, True, True, 1)
    driver.app.store.write(training_progress.make_progress_write(solved))
    driver.click_targets("Daily", "Solve")
    driver.wait_until_idle()
    assert driver.app.table.session.deal == puzzle.deal
    solve_exercise(driver)
    driver.press_keys("Esc", "Ctrl+D")
    driver.click_targets("copy daily puzzle")
    assert pygame.scrap.get_text().endswith("\nSolved at the first try.")


def test_a_mistake_that_is_put_right_comes_back_later(open_window):
    driver = open_window(speed="none")
    store = driver.app.store
    save_attempts(store, play_to_loss(make_started_attempt(deal=459800040)))
    driver.click_targets("Daily")
    assert driver.find_control("due mistakes").action is None
    driver.run_idle_tasks()
    assert "Mistakes to try again today: 1." in driver.get_visible_text()
    driver.click_targets("due mistakes")
    driver.wait_until_idle()
    solve_exercise(driver)
    assert "It comes back tomorrow." in driver.get_visible_text()
    driver.press_keys("Esc", "Ctrl+D")
    assert "None is due until tomorrow." in driver.get_visible_text()
    ((key, repetition),) = store.read(training_progress.read_repetitions).items()
    assert repetition == (1, date.today() + timedelta(1))
    store.write(training_progress.make_repetition_write(key, 1, date.today()))
    driver.press_keys("Esc", "Ctrl+D")
    driver.click_targets("due mistakes")
    driver.wait_until_idle()
    solve_exercise(driver)
    assert "It comes back in 3 days." in driver.get_visible_text()


def test_a_solved_mistake_states_the_rule_of_its_lesson(open_window):
    driver = open_window(speed="none")
    save_attempts(driver.app.store, play_to_loss(make_started_attempt(deal=1)))
    driver.click_targets("Daily")
    driver.run_idle_tasks()
    driver.click_targets("due mistakes")
    driver.wait_until_idle()
    solve_exercise(driver)
    for text in ("leave a pair if that gives more pairs", "Lesson: Leave a pair"):
        assert text in driver.get_visible_text()


def test_a_mistake_from_an_earlier_format_is_due_unless_it_was_put_right(open_window):
    driver = open_window()
    for number, is_clean in ((1, False), (3, True)):
        text = f"leave\ngame: monte-carlo\ndeal: {number}\n"
        entry = training_progress.ExerciseProgress(f"mistake/{number}", 1, True, is_clean, 1, text)
        driver.app.store.write(training_progress.make_progress_write(entry))
    driver.click_targets("Daily")
    assert "Mistakes to try again today: 1." in driver.get_visible_text()
    driver.click_targets("due mistakes")
    assert driver.app.table.session.deal.number == 1


def test_today_shows_the_best_run_and_starts_another(open_window):
    driver = open_window(best_run=12)
    driver.click_targets("Daily")
    assert "Your best: 12." in driver.get_visible_text()
    driver.click_targets("puzzle run")
    assert "Your best run: 12." in driver.get_visible_text()
