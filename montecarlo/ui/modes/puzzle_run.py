"""The steps of a puzzle run. They leave the rating and the puzzles' progress as they are."""

from random import Random

from montecarlo.i18n import gettext, lazy_pgettext, pgettext
from montecarlo.training import PuzzleRun
from montecarlo.training.puzzle_run import MAX_MISS_COUNT
from montecarlo.ui.modes.exercise_sequence import ExerciseStep, NextStep, StepOpener
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.sharing import copy_to_clipboard
from montecarlo.ui.state.training_progress import TrainingProgress
from montecarlo.ui.toolkit.controls import Button


class PuzzleRunStep(ExerciseStep):
    allows_retry = False

    def __init__(self, services: Services, run: PuzzleRun | None = None) -> None:
        """Make the next step of `run`, or the first of a new run."""
        self._services, self._run = services, run or PuzzleRun(Random())
        self.exercise, self._index = self._run.create_next_exercise(), len(self._run.results)

    @property
    def name(self) -> str:
        # Translators: A series of ever harder puzzles, until three are missed.
        return gettext("Puzzle run")

    @property
    def heading(self) -> str:
        if self.can_continue:
            return gettext("Score: {number}", number=self._run.score)
        return gettext("Final score: {number}", number=self._run.score)

    @property
    def rule(self) -> str:
        if self._index:
            return ""
        return gettext("Each puzzle is harder than the last. There is no help, and no second try.")

    def record_result(
        self, training_progress: TrainingProgress, *, solved: bool, clean: bool
    ) -> int:
        self._run.results.append(solved)
        score, self.can_continue = self._run.score, not self._run.is_over
        if score > self._services.settings.best_run:
            self._services.change_settings(best_run=score)
        return 0

    def format_footnote(self, training_progress: TrainingProgress, *, is_over: bool) -> str:
        # Translators: All three numbers count puzzles. {best} is the best score in a puzzle run.
        return gettext(
            "Missed: {number} of {total}. Your best run: {best}.",
            number=self._run.miss_count,
            total=MAX_MISS_COUNT,
            best=self._services.settings.best_run,
        )

    def make_result_buttons(self, open_step: StepOpener) -> tuple[Button, ...]:
        if not self._run.is_over:
            return ()
        text = self._run.format_result(self._services.settings.best_run)
        return (
            Button(
                "copy the result",
                pgettext("button", "Copy result"),
                lambda: copy_to_clipboard(
                    self._services.messages, text, gettext("Your result is on the clipboard.")
                ),
            ),
            Button(
                "new run",
                # Translators: A new puzzle run.
                pgettext("button", "New run"),
                lambda: open_step(PuzzleRunStep(self._services)),
            ),
        )

    def get_next_step(self, training_progress: TrainingProgress) -> NextStep:
        has_next = len(self._run.results) > self._index and not self._run.is_over
        next_step = PuzzleRunStep(self._services, self._run) if has_next else self
        return lazy_pgettext("button", "Next puzzle"), next_step
