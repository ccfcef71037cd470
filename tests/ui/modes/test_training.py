"""Lessons, puzzles and past mistakes, tested through the window."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date, timedelta
from itertools import combinations

import pytest

from montecarlo import analysis, training
from montecarlo.cli import parse_launch_arguments
from montecarlo.engine.card_text import parse_cards
from montecarlo.engine.game import Outcome
from montecarlo.engine.position import DEAL
from montecarlo.storage.store import Store
from montecarlo.training import INITIAL_RATING, LESSONS
from montecarlo.training.lesson_diagrams import LESSON_DIAGRAMS
from montecarlo.ui.modes.training import ExercisePhase
from montecarlo.ui.state.training_progress import TrainingProgress
from montecarlo.ui.toolkit import clipboard
from montecarlo.ui.toolkit.controls import ControlRole
from tests.conftest import ROOT
from tests.storage.helpers import query_history
from tests.support import make_lost_session, parse_session
from tools.harness.window_driver import WindowDriver

RATED_NUMBER = training.select_next_puzzle(INITIAL_RATING, ())
SOLVE_AND_EXIT_SCRIPT = """
import os, sys
from pathlib import Path
from tests.ui.modes.test_training import WindowDriver, solve_exercise
solve_exercise(WindowDriver(Path(sys.argv[1]), int(sys.argv[2]), speed="none"))
os._exit(9)
"""


def find_best_move(driver):
    table = driver.app.table
    return analysis.run_to_completion(analysis.find_hint_move(table.game, table.position))


def solve_exercise(driver, perform=WindowDriver.play_move):
    while driver.app.mode.phase is ExercisePhase.SOLVING:
        perform(driver, find_best_move(driver))
        driver.wait_until_idle()
    assert "Solved" in driver.get_visible_text()


def play_until_failure(driver):
    while driver.app.mode.phase is ExercisePhase.SOLVING:
        driver.play_move(driver.app.table.legal_moves.moves[0])
        driver.run_tasks()
    assert driver.app.mode.phase is ExercisePhase.FAILED


def get_rating(driver):
    return TrainingProgress(driver.app.store).rating


@pytest.mark.parametrize("perform", [WindowDriver.play_move, WindowDriver.play_move_by_keyboard])
@pytest.mark.thorough
def test_new_player_completes_every_lesson_and_reaches_the_puzzles(open_window, perform):
    driver = open_window(None, (800, 600), speed="none", tips=0)
    driver.click_targets("Learn", "lesson/picture")
    for lesson in LESSONS:
        for exercise in lesson.exercises:
            assert str(exercise.goal) in driver.get_visible_text()
            solve_exercise(driver, perform)
            assert str(exercise.success_text) in driver.get_visible_text()
            final_text = driver.get_visible_text()
            driver.press_keys("Enter")
            driver.wait_until_idle()
        assert lesson.gain_text in final_text
    assert "Your rating" in driver.get_visible_text()
    assert TrainingProgress(driver.app.store).find_next_lesson() is None


def test_wrong_move_is_refuted_and_then_undone(open_window):
    driver = open_window()
    driver.click_targets("Learn", "lesson/picture")
    session = driver.app.table.session
    play_until_failure(driver)
    assert "Not that way" in driver.get_visible_text()
    assert driver.app.table.highlights.cards
    driver.advance_clock(8)
    assert "No pair is left" in driver.get_visible_text()
    driver.press_keys("Enter")
    assert session.cursor == driver.app.mode.step.exercise.start_cursor
    assert "No pair is left" not in driver.get_visible_text()
    solve_exercise(driver)


def test_moves_played_during_grading_are_all_graded(open_window):
    driver = open_window(speed="none")
    driver.click_targets("Learn", "lesson/picture")
    while moves := driver.app.table.legal_moves.moves:
        driver.play_move(moves[0])
    driver.run_tasks()
    assert driver.app.mode.phase is ExercisePhase.FAILED


def test_help_comes_in_steps_and_ends_with_the_move(open_window):
    driver = open_window(RATED_NUMBER)
    help_texts = []
    while driver.app.table.hinted_move is None:
        driver.press_keys("H")
        driver.wait_until_idle()
        help_texts.append(driver.app.mode.feedback.body)
    assert len(set(help_texts)) == len(help_texts) >= 2
    assert driver.app.table.hinted_move == find_best_move(driver)
    assert get_rating(driver) < INITIAL_RATING


def test_only_the_first_try_changes_the_rating(open_window):
    driver = open_window(speed="none")
    driver.click_targets("Learn", "Puzzles", "start")
    first_number = driver.app.mode.step.exercise.number
    solve_exercise(driver)
    rating_after_win = get_rating(driver)
    driver.click_targets("Restart")
    solve_exercise(driver)
    assert get_rating(driver) == rating_after_win > INITIAL_RATING
    driver.click_targets("Next puzzle")
    assert driver.app.mode.step.exercise.number != first_number
    play_until_failure(driver)
    rating_after_failure = get_rating(driver)
    driver.click_targets("Undo")
    solve_exercise(driver)
    assert get_rating(driver) == rating_after_failure < rating_after_win


def test_puzzles_do_not_change_the_saved_game_or_statistics(open_window, data_directory):
    def read_stored_rows():
        with closing(sqlite3.connect(data_directory / "montecarlo.sqlite3")) as database:
            return database.execute("SELECT record, seconds, hints, undos FROM plays").fetchall()

    driver = open_window(speed="none")
    driver.click_targets("KD", "KC")
    driver.simulate_second_launch(parse_launch_arguments(["--puzzle", "2"]).target)
    driver.app.games.save_current_attempt()
    before = read_stored_rows()
    driver.press_keys("H")
    driver.wait_until_idle()
    solve_exercise(driver)
    driver.advance_clock(1)
    driver.press_keys("Esc")
    assert read_stored_rows() == before
    assert (driver.app.table.session.moves, query_history(driver.app.store)) == (
        parse_session("deal: 1\nmoves: KD-KC").moves,
        [],
    )


@pytest.mark.thorough
def test_progress_survives_a_kill(data_directory):
    command = [sys.executable, "-c", SOLVE_AND_EXIT_SCRIPT, data_directory, str(RATED_NUMBER)]
    assert subprocess.call(command, cwd=ROOT) == 9
    with closing(Store(data_directory)) as store:
        training_progress = TrainingProgress(store)
        assert training_progress.has_solved(training.load_puzzle(RATED_NUMBER))
        assert training_progress.rating > INITIAL_RATING


@pytest.mark.parametrize("number", ["0", "99999", "one", "-1"])
def test_a_puzzle_that_does_not_exist_is_refused_with_the_range(open_window, capsys, number):
    with pytest.raises(SystemExit, match="2"):
        parse_launch_arguments([f"--puzzle={number}"])
    assert f"1 to {training.count_puzzles()}" in capsys.readouterr().err
    driver = open_window()
    driver.click_targets("Learn", "Puzzles", "Puzzle number")
    driver.type_text(number)
    driver.press_keys("Enter")
    assert f"1 to {training.count_puzzles()}" in driver.get_visible_text()


def test_mistake_solved_with_help_restarts_its_schedule(open_window):
    driver = open_window(speed="none")
    for move in make_lost_session(1).moves:
        driver.play_move(move)
    driver.run_idle_tasks()
    key = TrainingProgress(driver.app.store).get_due_mistakes()[0].key
    driver.press_keys("Ctrl+L")
    driver.click_targets("My mistakes", "start")
    driver.press_keys("H")
    driver.wait_until_idle()
    solve_exercise(driver)
    repetition = TrainingProgress(driver.app.store).get_repetition(key)
    assert repetition == (0, date.today() + timedelta(1))


def test_mistake_shows_what_was_played_and_leads_to_its_lesson(open_window):
    driver = open_window(speed="none")
    for move in make_lost_session(1).moves:
        driver.play_move(move)
    driver.run_idle_tasks()
    driver.press_keys("Ctrl+L")
    driver.click_targets("My mistakes", "start")
    driver.wait_until_idle()
    mode = driver.app.mode
    exercise = mode.step.exercise
    assert parse_cards(mode.step.rule) == [c for move in exercise.played_moves for c in move.cards]
    assert [*mode.get_comparison()] == ["After your old turn"]
    solve_exercise(driver)
    solution_cards = mode.get_comparison()["Your solution"].cards
    assert (
        solution_cards.items()
        <= dict(enumerate(exercise.game.get_grid(mode.table.position))).items()
    )
    assert "Your old turn cut it from" in mode.feedback.body
    driver.click_targets("open the lesson")
    assert driver.app.mode.step.exercise.key == f"lesson/{exercise.theme}/1"


def test_help_follows_the_correction_that_was_shown(open_window):
    driver = open_window(1369, speed="none")
    play_until_failure(driver)
    driver.click_targets("Undo")
    mode = driver.app.mode
    left_cards = {*parse_cards(mode.feedback.body.partition("Leave")[2].partition(".")[0])}
    assert left_cards
    while DEAL not in mode.table.session.played_moves[mode.step.exercise.start_cursor :]:
        driver.click_targets("Help")
        driver.wait_until_idle()
        assert left_cards.isdisjoint(mode.table.hinted_move.cards)
        driver.play_move(mode.table.hinted_move)
        driver.wait_until_idle()
    assert mode.phase is not ExercisePhase.FAILED


def test_taking_back_restores_the_whole_turn_and_names_a_right_answer(open_window):
    driver = open_window(speed="none")
    driver.click_targets("Learn", "lesson/picture")
    start_position = driver.app.table.position
    play_until_failure(driver)
    assert "Leave" not in driver.app.mode.feedback.body
    driver.click_targets("Undo")
    assert driver.app.table.position == start_position
    left_cards = parse_cards(driver.app.mode.feedback.body.partition("Leave")[2])[:2]
    (move,) = (move for move in driver.app.table.legal_moves.moves if [*move.cards] != left_cards)
    driver.play_move(move)
    driver.click_targets("stock")
    driver.wait_until_idle()
    assert driver.app.mode.phase is ExercisePhase.SOLVED


def test_escape_lets_go_of_a_card_before_it_leaves_the_lesson(open_window):
    driver = open_window(speed="none")
    driver.click_targets("Learn", "lesson/endgame")
    mode = driver.app.mode
    driver.click_targets("4S")
    assert mode.table.selected_card
    driver.press_keys("Esc")
    assert (driver.app.mode, mode.table.selected_card) == (mode, None)
    driver.press_keys("Esc")
    assert driver.app.mode is not mode


@pytest.mark.parametrize("size", [(800, 600), (600, 900), (1920, 1080)])
def test_no_button_takes_the_place_of_another(open_window, size):
    driver, boxes = open_window(RATED_NUMBER, size, speed="none"), set()
    steps = [
        *[lambda: driver.click_targets("hint")] * 3,
        lambda: play_until_failure(driver),
        lambda: driver.click_targets("Undo"),
        lambda: solve_exercise(driver),
        lambda: driver.click_targets("Show the trap"),
        lambda: driver.click_targets("Next puzzle"),
    ]
    for run_step in [lambda: None, *steps]:
        run_step()
        driver.wait_until_idle()
        controls = driver.window.scene.get_controls()
        boxes |= {(c.key, c.label, c.box) for c in controls if c.role is ControlRole.BUTTON}
    assert {"Help", "Skip", "Next puzzle", "Play it out"} <= {label for _, label, _ in boxes}
    assert [(a, b) for a, b in combinations(boxes, 2) if a[2].get_overlap_area(b[2])] == []


@pytest.mark.parametrize("number", [12, RATED_NUMBER])
def test_puzzle_ends_by_showing_its_trap(open_window, number):
    driver = open_window(number, speed="none")
    assert "Every pair taken" not in driver.get_visible_text()
    trap = analysis.run_to_completion(training.find_trap(training.load_puzzle(number)))
    solve_exercise(driver)
    assert driver.app.mode.feedback.body.endswith(trap.format_text(was_played=False))
    assert "Every pair taken" in driver.get_visible_text()
    driver.click_targets("Show the trap")
    driver.advance_clock(20)
    assert driver.app.table.session.played_moves == [*trap.session.moves, *trap.grade.line]
    assert trap.grade.outcome_text in driver.app.mode.feedback.body
    assert (get_rating(driver) > INITIAL_RATING) == (number == RATED_NUMBER)


def test_solution_can_be_played_out_after_the_trap(open_window):
    driver = open_window(RATED_NUMBER, speed="none")
    solve_exercise(driver)
    driver.click_targets("Show the trap")
    driver.advance_clock(2)
    driver.click_targets("Play it out")
    driver.advance_clock(5)
    assert driver.app.table.outcome is Outcome.WON
    assert driver.app.mode.feedback.title == "Solved"


def test_every_lesson_opens_with_its_diagrams(open_window):
    driver = open_window(None, (800, 600), speed="none")
    for lesson in LESSONS:
        driver.press_keys("Ctrl+L")
        driver.send_events(delay=1)
        driver.click_targets(lesson.key)
        assert str(LESSON_DIAGRAMS[lesson.theme][-1].caption) in driver.get_visible_text()


def test_lesson_finished_without_its_full_grid_stays_finished(open_window):
    driver = open_window(speed="none")
    progress = TrainingProgress(driver.app.store)
    for exercise in LESSONS[0].required_exercises:
        progress.record_result(exercise, solved=True, clean=True)
    driver.click_targets("Learn")
    assert "Picture the grid. Done." in driver.get_visible_text()
    assert driver.find_control("start").label == "Start lesson 2"
    driver.click_targets("lesson/picture")
    assert driver.app.mode.step.exercise is LESSONS[0].exercises[-1]


def choose_card_by_keyboard(driver, card_code):
    while str(driver.app.table.get_focused_target().card) != card_code:
        driver.press_keys("Right")
    driver.press_keys("Enter")


@pytest.mark.parametrize("choose_card", [WindowDriver.click_targets, choose_card_by_keyboard])
@pytest.mark.thorough
def test_new_player_does_both_drills_and_reaches_the_first_lesson(open_window, choose_card):
    driver = open_window(None, (800, 600), speed="none")
    driver.press_keys("Ctrl+L", "Enter")
    for is_right in [True, False, True, True, False] * 2:
        drill = driver.app.mode.step.drill
        card = next(card for card in drill.explanations if (card in drill.answers) == is_right)
        choose_card(driver, str(card))
        assert driver.app.mode.feedback.title == ("Right" if is_right else "Not quite")
        driver.advance_clock(2)
        moves = driver.app.table.session.played_moves[drill.exercise.start_cursor :]
        assert moves == [*drill.discards, DEAL]
        footnote = driver.app.mode.footnote
        driver.press_keys("Enter")
    assert footnote == "Right: 3 of 5."
    assert driver.app.mode.step.exercise is LESSONS[0].exercises[0]
    driver.press_keys("Ctrl+L")
    assert driver.find_control("start").label == "Start lesson 1"


def test_touching_drill_marks_the_wrong_answer_and_the_right_one(open_window):
    driver = open_window(speed="none")
    driver.click_targets("Learn", "drill/touching")
    drill = driver.app.mode.step.drill
    card = next(card for card in drill.explanations if card not in drill.answers)
    driver.click_targets(str(card))
    driver.advance_clock(2)
    highlights = driver.app.table.highlights
    assert [card in move.cards for move in highlights.wrong_moves] == [True]
    assert [move.cards for move in highlights.right_moves] == [drill.answers]


def test_drill_is_answered_by_dragging_the_card_to_its_cell(open_window):
    driver = open_window(speed="none")
    driver.click_targets("Learn", "drill/landing")
    drill = driver.app.mode.step.drill
    cards = (*drill.exercise.cards, *drill.answers)
    driver.drag_mouse(*(driver.find_target_pixel(str(card)) for card in cards))
    assert driver.app.mode.feedback.title == "Right"


def test_puzzle_run_ends_at_the_third_miss_and_keeps_the_best_score(open_window):
    driver = open_window(speed="none", best_run=1)
    driver.click_targets("Learn", "Puzzles", "Puzzle run")
    for is_solved in (True, False, True, False, False):
        driver.press_keys("H")
        driver.wait_until_idle()
        assert not driver.app.mode.feedback.body
        if is_solved:
            solve_exercise(driver)
        else:
            play_until_failure(driver)
            driver.press_keys("Ctrl+Z", "Ctrl+R")
            assert driver.app.mode.phase is ExercisePhase.FAILED
        driver.wait_until_idle()
        driver.press_keys("Enter")
    assert "Final score: 2" in driver.get_visible_text()
    assert clipboard.get_text().endswith("2 solved · best 2\n✓✗✓✗✗")
    assert (driver.app.store.settings.best_run, get_rating(driver)) == (2, INITIAL_RATING)
    driver.click_targets("New run")
    assert "Missed: 0 of 3. Your best run: 2." in driver.get_visible_text()
