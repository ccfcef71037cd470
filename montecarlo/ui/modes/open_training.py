"""Opens drills, lessons, puzzles and past mistakes above the game in progress."""

from montecarlo.training import Lesson, Theme
from montecarlo.ui.modes.drill import DrillMode
from montecarlo.ui.modes.exercise import ExerciseMode
from montecarlo.ui.modes.exercise_sequence import DrillStep, ExerciseStep, LessonStep, PuzzleStep
from montecarlo.ui.modes.training import TrainingMode
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.training_progress import TrainingProgress


def open_step(
    step: ExerciseStep,
    training_progress: TrainingProgress,
    services: Services,
    mode_stack: ModeStack,
    *,
    keeps_overlays: bool = False,
) -> None:
    """Open `step` in place of any overlay modes, or above them if `keeps_overlays`."""

    def create_mode(step: ExerciseStep) -> ExerciseMode:
        if isinstance(step, DrillStep):
            return DrillMode(step, training_progress, services, open_next_step)
        return TrainingMode(step, training_progress, services, open_next_step)

    def open_next_step(next_step: ExerciseStep | None) -> None:
        if next_step:
            mode_stack.replace_top_mode(create_mode(next_step))
        else:
            mode_stack.pop_mode()

    open_mode = mode_stack.push_mode if keeps_overlays else mode_stack.replace_overlay_mode
    open_mode(create_mode(step))


def open_theme(
    theme: Theme, training_progress: TrainingProgress, services: Services, mode_stack: ModeStack
) -> None:
    """Open the lesson of `theme` or, once that is finished, a puzzle of it if any remains."""
    lesson = Lesson(theme)
    puzzle = training_progress.has_finished(lesson) and training_progress.choose_next_puzzle(theme)
    step = PuzzleStep(puzzle, theme) if puzzle else LessonStep.resume(lesson, training_progress)
    open_step(step, training_progress, services, mode_stack)
