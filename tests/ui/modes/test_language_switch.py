"""A change of language while a mode shows text that it has stored."""

import re
from random import Random

import pytest

from montecarlo.games import GAMES
from tests.support import make_lost_session
from tests.ui.helpers import win_game
from tests.ui.modes.test_guided_play import BLUNDER_RECORD
from tests.ui.modes.test_training import RATED_NUMBER, play_until_failure, solve_exercise
from tools.harness.casual_player import play_casual_session


@pytest.fixture(autouse=True)
def seed_exercises(monkeypatch):
    for module in ("exercise_sequence", "puzzle_run"):
        monkeypatch.setattr(f"montecarlo.ui.modes.{module}.Random", lambda: Random(1))


def perform_steps(driver, *steps):
    """Click each target, or call each function, and wait for its result."""
    for step in steps:
        step(driver) if callable(step) else driver.click_targets(step)
        driver.wait_until_idle()
    return driver


def answer_drill(driver):
    mode = driver.app.mode
    card = next(iter(mode.step.drill.explanations))
    driver.click_targets(driver.app.table.legal_moves.get_card_target(card))
    driver.advance_clock(3)
    assert mode.is_over


def request_all_help(driver):
    while driver.app.table.hinted_move is None:
        perform_steps(driver, "hint")


def fail_exercise(driver):
    play_until_failure(driver)
    driver.advance_clock(10)


def check_language_switch(driver, language):
    """Switch to `language`, which has no ASCII words, and back to English."""
    table, english_text = driver.app.table, driver.get_visible_text()
    position, highlights = table.position, table.highlights
    for new_language in (language, "en"):
        driver.app.services.change_settings(language=new_language)
        driver.window.scene.invalidate()
        driver.wait_until_idle()
        assert (table.position, table.highlights) == (position, highlights)
        if new_language == language:
            assert not re.findall("[a-z]{3,}", driver.get_visible_text())
    assert driver.get_visible_text() == english_text


LESSON = "Learn", "lesson/picture"


@pytest.mark.parametrize(
    ("record", "steps"),
    [
        pytest.param("deal: 1", (*LESSON, fail_exercise, "Undo"), id="retry"),
        pytest.param("game: golf\ndeal: 1", (), id="introduction"),
        *(
            pytest.param(record, steps, id=name, marks=pytest.mark.thorough)
            for name, (record, steps) in {
                "drill": ("deal: 1", ("Learn", "drill/touching", answer_drill)),
                "help": (RATED_NUMBER, (request_all_help,)),
                "failure": ("deal: 1", (*LESSON, fail_exercise)),
                "success": (RATED_NUMBER, (solve_exercise,)),
                "trap": ("deal: 1", (*LESSON, solve_exercise, "Show the trap")),
                "run": ("deal: 1", ("Learn", "Puzzles", "Puzzle run", fail_exercise)),
                "win": ("deal: 1", (win_game,)),
            }.items()
        ),
    ],
)
def test_exercise_or_game_follows_the_language(open_window, pseudo_language, record, steps):
    driver = open_window(record, speed="none", language="en", introductions=True)
    check_language_switch(perform_steps(driver, *steps), pseudo_language)


@pytest.mark.thorough
@pytest.mark.parametrize("steps", [(), ("Try again",), ("Show why",)])
def test_guided_play_follows_the_language(open_window, pseudo_language, steps):
    driver = open_window(BLUNDER_RECORD, guided=True, language="en")
    check_language_switch(perform_steps(driver, "stock", *steps), pseudo_language)


@pytest.mark.thorough
@pytest.mark.parametrize("steps", [(), ("Show why",)])
@pytest.mark.parametrize("is_by_move", [False, True])
def test_review_follows_the_language(open_window, pseudo_language, is_by_move, steps):
    session = play_casual_session(GAMES["golf"], 2) if is_by_move else make_lost_session(3)
    driver = open_window(session, review_details=True, language="en")
    check_language_switch(perform_steps(driver, "Review", *steps), pseudo_language)


@pytest.mark.thorough
def test_review_below_a_comparison_follows_the_language(open_window, pseudo_language):
    driver = perform_steps(open_window(make_lost_session(3), language="en"), "Review", "Show why")
    driver.app.services.change_settings(language=pseudo_language)
    perform_steps(driver, "close the review")
    assert driver.app.mode.evaluation.reason
    assert not re.findall("[a-z]{3,}", driver.get_visible_text())
