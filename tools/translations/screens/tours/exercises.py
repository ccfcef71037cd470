"""The tour of the lessons, drills and puzzles."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from random import Random
from unittest.mock import patch

from montecarlo import analysis, training
from montecarlo.training import LESSONS, DrillKind
from montecarlo.training.drills import DRILL_LEVEL_COUNT
from montecarlo.ui.modes import exercise_sequence
from montecarlo.ui.modes.exercise_sequence import (
    DailyPuzzleStep,
    DrillStep,
    ExerciseStep,
    LessonStep,
    MistakeStep,
    PuzzleStep,
)
from montecarlo.ui.modes.open_training import open_step
from montecarlo.ui.modes.puzzle_run import PuzzleRunStep
from montecarlo.ui.modes.training import TrainingMode
from montecarlo.ui.state.training_progress import TrainingProgress
from montecarlo.ui.table.gestures import GestureResult
from tools.translations.screens.driver import TourDriver
from tools.translations.screens.tours.steps import (
    get_mode,
    make_lost_session,
    visit_dialog,
)


def visit_training(driver: TourDriver) -> Iterator[str]:
    """Visit every exercise of the lessons, the drills, a puzzle, a past mistake and a run."""
    for lesson in LESSONS:
        for index in range(lesson.exercise_count):
            _open_step(driver, LessonStep(lesson, index))
            yield f"{lesson.key} {index}"
        yield from _visit_answers(driver, lesson.key)
    _open_step(driver, PuzzleStep(training.load_puzzle(53)))
    yield "puzzle"
    yield from _visit_answers(driver, "puzzle")
    _open_step(driver, DailyPuzzleStep(date(2026, 9, 7)))
    yield "daily puzzle"
    session = make_lost_session()
    review = analysis.review_game(session.game, session.positions, session.moves)
    analysis.run_to_completion(review.evaluate_turns())
    _open_step(driver, MistakeStep(next(iter(training.extract_mistake_exercises(session, review)))))
    yield "mistake"
    yield from _visit_answers(driver, "mistake")
    for kind in DrillKind:
        with patch.object(exercise_sequence, "Random", partial(Random, 1)):
            _open_step(driver, step := DrillStep(kind, [True] * (DRILL_LEVEL_COUNT - 1)))
        yield f"{kind.key}"
        card = next(card for card in step.drill.explanations if card not in step.drill.answers)
        driver.app.mode.handle_gesture(GestureResult(selected_card=card))
        driver.wait_until_idle()
        yield f"{kind.key} answer"
    run = training.PuzzleRun(Random(1))
    _open_step(driver, PuzzleRunStep(driver.app.services, run))
    yield "run"
    driver.app.mode.handle_escape()
    driver.wait_until_idle()
    yield "run question"
    run.results += [False, False]
    _play_trap(driver)
    yield "run over"
    yield from visit_dialog(driver, "Ctrl+L", "learn")


def _open_step(driver: TourDriver, step: ExerciseStep) -> None:
    app = driver.app
    open_step(step, TrainingProgress(app.store), app.services, app.mode_stack)
    driver.wait_until_idle()


def _play_trap(driver: TourDriver) -> bool:
    """Play the exercise's tempting wrong turn and its refutation. Return False if it has none."""
    mode = get_mode(driver, TrainingMode)
    if not (trap := analysis.run_to_completion(training.find_trap(mode.step.exercise))):
        return False
    for move in trap.session.moves[mode.table.session.cursor :]:
        mode.play_move(move)
    driver.wait_until_idle()
    while "line" in mode.jobs:
        driver.skip_time(1)
    return True


def _visit_answers(driver: TourDriver, name: str) -> Iterator[str]:
    """Answer the exercise wrongly, and then solve it with its help."""
    mode = get_mode(driver, TrainingMode)
    if _play_trap(driver):
        yield f"{name} wrong"
        mode.undo_move()
        driver.wait_until_idle()
        yield f"{name} retry"
    help_count = 0
    while not mode.is_over:
        mode.request_help()
        driver.wait_until_idle()
        if (help_count := help_count + 1) <= 3:
            yield f"{name} help {help_count}"
        if (move := mode.table.hinted_move) is not None:
            mode.play_move(move)
            driver.wait_until_idle()
    yield f"{name} solved"
