"""Points, and the running total of the games with Vegas points."""

import pytest

from montecarlo.engine.position import DEAL
from montecarlo.games import GAMES
from montecarlo.storage.attempts import Attempt
from montecarlo.storage.statistics import Summary
from montecarlo.ui.modes.game_over_text import find_achievement
from tests.support import parse_session
from tools.data.record_wins import get_win_path


def get_lines(driver):
    driver.window.handle_state_change()
    return driver.get_visible_text().splitlines()


@pytest.mark.parametrize("game_id", ["klondike/vegas", "klondike/one-pass"])
def test_running_total_counts_each_game_once_as_the_statistics_do(open_window, game_id):
    game = GAMES[game_id]
    driver = open_window(f"game: {game_id}\ndeal: 1", speed="none", safe_moves=False)
    assert "Total 0" in get_lines(driver)  # A deal counts from its first move.
    driver.app.mode.play_move(DEAL)
    assert "Total −52" in get_lines(driver)
    driver.app.mode.restart_game()
    assert "Total −52" in get_lines(driver)
    win = parse_session(get_win_path(game).read_text("utf-8"))
    driver.app.games.start_attempt(Attempt(win.make_fresh_copy()))
    for move in win.moves[:-1]:
        driver.app.mode.play_move(move)
    assert "Total 151" in get_lines(driver)
    driver.app.mode.play_move(win.moves[-1])
    assert "Total 156" in get_lines(driver)
    assert driver.app.progress.get_summary(game).all_points == 156
    driver.press_keys("Ctrl+T")
    for label in ("Reset the figures", "Reset", "Close"):
        driver.click_pixel(driver.find_target_pixel(label), delay=1)
    assert "Total 0" in get_lines(driver)


def test_other_games_have_no_running_total(open_window):
    lines = get_lines(open_window("game: klondike\ndeal: 1"))
    assert "Points 0" in lines
    assert not any(line.startswith("Total") for line in lines)


def test_hidden_points_are_not_on_the_table_or_in_the_result(open_window):
    win = get_win_path(GAMES["klondike/vegas"]).read_text("utf-8")
    text = open_window(win, points=False, speed="none").get_visible_text()
    assert "You won" in text
    assert "Points" not in text
    assert "Total" not in text


@pytest.mark.parametrize(
    ("show_time", "show_points", "expected"),
    [
        (True, True, "That is your best time."),
        (False, True, "You have never had more points."),
        (False, False, ""),
    ],
)
def test_achievement_omits_a_hidden_clock_or_points(show_time, show_points, expected):
    win = parse_session(get_win_path(GAMES["klondike/vegas"]).read_text("utf-8"))
    summary = Summary(won=2, best_seconds=win.stats.seconds, best_points=win.points)
    text = find_achievement(Attempt(win), summary, 0, show_time=show_time, show_points=show_points)
    assert str(text or "") == expected
