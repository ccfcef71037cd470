"""The daily deal, difficulty grades, achievements and the progress page."""

from collections import Counter
from contextlib import closing
from datetime import date, timedelta

import pygame
import pytest

from montecarlo import analysis, training
from montecarlo.games import DEFAULT_GAME
from montecarlo.storage import statistics, training_progress
from montecarlo.storage.store import Store
from tests.storage.helpers import (
    GAME_ID,
    make_started_attempt,
    make_won_attempt,
    play_to_loss,
    query_history,
    save_attempts,
)
from tests.support import parse_session
from tests.ui.helpers import win_game


def store_daily_wins(data_directory, *days_ago):
    with closing(Store(data_directory)) as store:
        save_attempts(
            store,
            *(
                make_won_attempt(daily=date.today() - timedelta(day_count))
                for day_count in days_ago
            ),
        )


@pytest.mark.parametrize(
    ("days_ago", "streak"), [((), 0), ((0,), 1), ((1, 2), 2), ((0, 0, 1, 3), 2), ((2, 3), 0)]
)
def test_a_daily_streak_runs_up_to_today_or_yesterday(data_directory, days_ago, streak):
    store_daily_wins(data_directory, *days_ago)
    with closing(Store(data_directory)) as store:
        assert (
            store.read(lambda db: statistics.read_daily_streak(db, GAME_ID, date.today())) == streak
        )


@pytest.mark.thorough
def test_daily_deal_opens_from_today_and_its_result_hides_the_deal(open_window, data_directory):
    store_daily_wins(data_directory, 1, 2)
    driver = open_window(speed="none")
    assert "not yet played. Streak: 2 days" in driver.find_control("Daily").tooltip
    driver.click_targets("Daily", "daily deal")
    driver.wait_until_idle()
    session = driver.app.table.session
    assert session.deal == analysis.run_to_completion(
        analysis.generate_daily_deal(DEFAULT_GAME, date.today())
    )
    driver.press_keys("H")
    driver.wait_until_idle()
    win_game(driver, 75.5)  # With rounding error, exactly 75 can be truncated to 74.
    assert "won. Streak: 3 days" in driver.find_control("Daily").tooltip
    driver.press_keys("F2")
    driver.wait_until_idle()
    driver.click_targets("Daily", "Copy result")
    driver.wait_until_idle()
    heading, result, help_line = pygame.scrap.get_text().split("\n")
    accuracy = analysis.format_percent(query_history(driver.app.store)[-1].accuracy)
    assert (result, help_line) == (
        f"Won · 1:15 · accuracy {accuracy}",
        "Help: 1 hint · 3 days in a row",
    )
    assert f"{date.today():%b %Y}" in heading
    assert str(session.deal.number) not in heading


def test_the_table_and_the_history_show_the_grade(open_window):
    driver = open_window(speed="none")
    grade = analysis.run_to_completion(
        analysis.grade_deal(DEFAULT_GAME, driver.app.table.session.deal)
    ).capitalize()
    assert f"Standard · {grade}" in driver.get_visible_text()
    win_game(driver)
    driver.click_targets("Statistics", "History")
    driver.wait_until_idle()
    assert f"Deal 1, {grade}, Won" in driver.get_visible_text()


def test_difficulty_any_hides_the_grade(open_window):
    assert (
        "Standard ·" not in open_window(difficulty="any", deals_by_level=False).get_visible_text()
    )


def test_win_shows_new_achievements_and_a_different_celebration(open_window):
    driver = open_window(speed="none")
    frames = set()
    for seconds, achievement in [(60, "first win"), (90, "2 wins in a row"), (30, "best time")]:
        win_game(driver, seconds)
        assert achievement in driver.get_visible_text()
        frames.add(pygame.image.tobytes(driver.screen.subsurface(280, 20, 460, 380), "RGB"))
        driver.press_keys("Ctrl+Z", "Ctrl+Z")
        win_game(driver)
        assert achievement not in driver.get_visible_text()
        driver.press_keys("Ctrl+R")
    assert len(frames) == 3


def test_progress_page_shows_baselines_for_the_same_difficulty(
    open_window, data_directory, monkeypatch
):
    baselines = {
        difficulty: training.BaselineWinRates(n / 10, n / 5)
        for n, difficulty in enumerate(analysis.Difficulty)
    }
    monkeypatch.setattr(
        training, "get_baseline_win_rates", lambda _, difficulty: baselines[difficulty]
    )
    with closing(Store(data_directory)) as store:
        save_attempts(
            store,
            play_to_loss(make_started_attempt(deal=3)),
            play_to_loss(make_started_attempt(deal=3)),
        )
    driver = open_window()
    driver.click_targets("Statistics", "Progress")
    driver.run_idle_tasks()
    result = query_history(driver.app.store)[0]
    baseline = baselines[result.grade]
    for name, rate in [
        ("You won", 0),
        ("Taking all pairs", baseline.greedy),
        ("Following hints", baseline.hinted),
        ("Accuracy", result.accuracy),
    ]:
        assert f"{name}\n{rate:.0%}" in driver.get_visible_text()


def test_progress_names_the_costliest_mistake_and_opens_its_lesson(open_window):
    driver = open_window()
    lost_attempt = play_to_loss(make_started_attempt(deal=459800040))
    save_attempts(driver.app.store, lost_attempt, play_to_loss(make_started_attempt(deal=3)))
    driver.click_targets("Statistics", "Progress")
    assert "once one of your games has been reviewed" in driver.get_visible_text()
    driver.run_idle_tasks()
    games = driver.app.store.read(
        lambda database: training_progress.read_theme_costs(
            database, statistics.iter_all_results(database, None)
        )
    )
    ((worst, cost),) = sum(map(Counter, games), Counter()).most_common(1)
    assert f"It cost you about {cost:.1f} of your last 2 games." in driver.get_visible_text()
    driver.click_targets("Practise it")
    assert driver.app.mode.step.exercise.key == f"lesson/{worst}/1"


def test_a_game_reviewed_before_format_4_is_diagnosed_without_new_mistakes(open_window):
    driver = open_window()
    store = driver.app.store
    save_attempts(store, play_to_loss(make_started_attempt(deal=459800040)))
    store.write(training_progress.make_evaluation_write(query_history(store)[0], "hard", 0.5))
    driver.click_targets("Statistics", "Progress")
    driver.run_idle_tasks()
    assert "Practise it" in driver.get_visible_text()
    assert store.read(training_progress.read_exercise_progress) == {}


def test_finish_button_completes_a_forced_win(open_window):
    driver = open_window()
    table = driver.app.table
    for move in analysis.run_to_completion(
        analysis.solve_position(DEFAULT_GAME, parse_session("deal: 1").position)
    ).moves:
        if "Finish" in driver.get_visible_text():
            break
        driver.play_move(move)
        driver.wait_until_idle()
    assert table.outcome == "playing"
    driver.click_targets("Finish")
    driver.wait_until_idle()
    assert [(result.ending, result.unaided) for result in query_history(driver.app.store)] == [
        ("won", True)
    ]
