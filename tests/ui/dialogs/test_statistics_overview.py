from contextlib import closing

import pytest

from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from montecarlo.storage import statistics
from montecarlo.storage.attempts import Attempt
from montecarlo.storage.store import Store
from tests.storage.helpers import (
    make_started_attempt,
    make_won_attempt,
    play_to_loss,
    save_attempts,
)


def make_lost_attempt(game_id, **flags):
    game = GAMES[game_id]
    return play_to_loss(Attempt(Session(game, game.make_numbered_deal(1)), **flags))


def open_overview(open_window, data_directory, attempts, **settings):
    with closing(Store(data_directory)) as store:
        save_attempts(store, *attempts)
    driver = open_window("deal: 9", (800, 600), speed="none", **settings)
    driver.press_keys("Ctrl+T")
    driver.click_targets("All games")
    return driver


def test_rows_are_most_recent_first_and_omit_what_does_not_count(open_window, data_directory):
    tripeaks = make_lost_attempt("tripeaks")
    attempts = [make_won_attempt(), play_to_loss(make_started_attempt()), tripeaks]
    attempts += [make_lost_attempt("couples", is_coached=True), make_lost_attempt("golf")]
    driver = open_overview(open_window, data_directory, attempts)
    assert "Golf, Standard. Played: 1" in driver.get_visible_text()
    driver.app.store.write(statistics.make_reset_write("golf"))
    driver.click_targets("All games")
    assert [line for line in driver.get_visible_text().splitlines() if "Played" in line] == [
        "TriPeaks. Played: 1. Won: 0. Win rate: 0%. Streak: 0. "
        f"Best score: {tripeaks.session.points}.",
        "Monte Carlo, Standard. Played: 2. Won: 1. Win rate: 50%. Streak: 0. Best time: 1:40.",
        "Total. Played: 3. Won: 1. Win rate: 33%.",
    ]


@pytest.mark.thorough
def test_the_keyboard_scrolls_to_a_row_and_opens_that_games_figures(open_window, data_directory):
    game_ids = ["tripeaks", *(game_id for game_id in GAMES if GAMES[game_id].is_self_playing)]
    attempts = map(make_lost_attempt, game_ids)
    driver = open_overview(open_window, data_directory, attempts, text_size="largest")
    row = driver.find_control("game: tripeaks")
    assert not row.contains_point(row.box.center)
    driver.press_keys("Tab", *["Down"] * (len(game_ids) - 1))
    row = driver.find_control("game: tripeaks")
    assert row.contains_point(row.box.center)
    driver.press_keys("Enter")
    assert "Statistics: TriPeaks" in driver.get_visible_text()
    assert "Best points" in driver.get_visible_text()
    assert driver.app.table.game.id == "monte-carlo"


def test_with_no_results_the_page_says_so(open_window, data_directory):
    assert "Finish a game" in open_overview(open_window, data_directory, []).get_visible_text()
