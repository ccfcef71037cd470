"""The labels and the successor of an exercise in a drill, a lesson, puzzles or past mistakes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from random import Random

from montecarlo import training
from montecarlo.engine.card_text import format_moves
from montecarlo.i18n import LazyText, gettext, join_sentences, lazy_pgettext, ngettext
from montecarlo.training import LESSONS, DrillKind, Exercise, Lesson, Theme
from montecarlo.training.drills import DRILL_LEVEL_COUNT
from montecarlo.training.lesson_diagrams import LESSON_DIAGRAMS, LessonDiagram
from montecarlo.ui.state.training_progress import TrainingProgress
from montecarlo.ui.table import formatting
from montecarlo.ui.toolkit.controls import Button

# (button label, step); None ends the sequence.
type NextStep = tuple[LazyText, ExerciseStep] | None
# Replaces the current mode with that of a step, or leaves it for None.
type StepOpener = Callable[[ExerciseStep | None], None]


class ExerciseStep(ABC):
    """One exercise of a sequence. `name` is the subtitle; other text goes in the side panel."""

    exercise: Exercise
    index = 0  # Into `get_solved_flags()`.
    diagrams: Sequence[LessonDiagram] = ()
    shows_cell_numbers = False
    allows_retry = True  # If False, a wrong turn ends the exercise, and there is no help.
    can_continue = True  # If False, the sequence ends here, with `make_result_buttons()`.

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    def caption(self) -> str:
        return self.name

    @property
    def heading(self) -> str:
        return self.name

    @property
    def rule(self) -> str:
        return ""

    def get_solved_flags(self, training_progress: TrainingProgress) -> list[bool]:
        """Return whether each exercise of the sequence is solved, or [] if it has no fixed end."""
        return []

    def record_result(
        self, training_progress: TrainingProgress, *, solved: bool, clean: bool
    ) -> int:
        """Store a solution or a first error, and return the change in rating."""
        return training_progress.record_result(self.exercise, solved=solved, clean=clean)

    def make_result_buttons(self, open_step: StepOpener) -> tuple[Button, ...]:
        """Return the buttons to offer once the exercise is over: by default, its theme's lesson."""
        lesson = Lesson(self.exercise.theme)
        label = gettext("Lesson: {title}", title=lesson.title)
        return (Button("open the lesson", label, lambda: open_step(LessonStep(lesson))),)

    @abstractmethod
    def format_footnote(self, training_progress: TrainingProgress, *, is_over: bool) -> str: ...

    @abstractmethod
    def get_next_step(self, training_progress: TrainingProgress) -> NextStep: ...


class DrillStep(ExerciseStep):
    """A question of a drill of `kind`, or for None of a warm-up, in which the kinds alternate."""

    shows_cell_numbers = True

    def __init__(self, kind: DrillKind | None, results: Sequence[bool] = ()) -> None:
        """`results` says which of the earlier questions were answered correctly."""
        self._kind, self._results, self.index = kind, [*results], len(results)
        self._question_kind = kind or [*DrillKind][self.index % len(DrillKind)]
        self.drill = training.create_drill(self._question_kind, self.index, Random())
        self.exercise = self.drill.exercise

    @property
    def name(self) -> str:
        # Translators: A drill is a set of quick practice questions. A warm-up mixes two drills.
        return gettext("Drill") if self._kind else gettext("Warm-up")

    @property
    def heading(self) -> str:
        return self._question_kind.heading

    @property
    def rule(self) -> str:
        return self._question_kind.rule

    def get_solved_flags(self, training_progress: TrainingProgress) -> list[bool]:
        return self._results + [False] * (DRILL_LEVEL_COUNT - len(self._results))

    def record_result(
        self, training_progress: TrainingProgress, *, solved: bool, clean: bool
    ) -> int:
        """Store the drill as done once its last question is answered, rightly or not."""
        self._results.append(solved)
        if self._kind and len(self._results) == DRILL_LEVEL_COUNT:
            super().record_result(training_progress, solved=True, clean=all(self._results))
        return 0

    def format_footnote(self, training_progress: TrainingProgress, *, is_over: bool) -> str:
        if not (results := self._results):
            return ""
        # Translators: The number of correct answers.
        return gettext("Right: {number} of {total}.", number=sum(results), total=len(results))

    def get_next_step(self, training_progress: TrainingProgress) -> NextStep:
        if self.index + 1 < DRILL_LEVEL_COUNT:
            results = self.get_solved_flags(training_progress)[: self.index + 1]
            # Translators: Opens the next exercise.
            return lazy_pgettext("button", "Next"), DrillStep(self._kind, results)
        if self._kind is DrillKind.LANDING:
            return lazy_pgettext("button", "Next drill"), DrillStep(DrillKind.TOUCHING)
        if self._kind and (lesson := training_progress.find_next_lesson()):
            return lazy_pgettext("button", "On to the lessons"), LessonStep.resume(
                lesson, training_progress
            )
        return _get_first_puzzle_step(training_progress)


class LessonStep(ExerciseStep):
    shows_cell_numbers = True

    def __init__(self, lesson: Lesson, index: int = 0) -> None:
        self._lesson, self.index, self._number = lesson, index, LESSONS.index(lesson) + 1
        self.exercise, self.diagrams = lesson.exercises[index], LESSON_DIAGRAMS[lesson.theme]

    @property
    def name(self) -> str:
        return gettext("Lesson {number}", number=self._number)

    @property
    def caption(self) -> str:
        return gettext("Lesson {number} of {total}", number=self._number, total=len(LESSONS))

    @property
    def heading(self) -> str:
        return self._lesson.title

    @property
    def rule(self) -> str:
        return self._lesson.rule

    @classmethod
    def resume(cls, lesson: Lesson, training_progress: TrainingProgress) -> LessonStep:
        """Return the first unsolved step of `lesson`, or its first if all are solved."""
        solved_flags = cls(lesson).get_solved_flags(training_progress)
        return cls(lesson, 0 if all(solved_flags) else solved_flags.index(False))

    def get_solved_flags(self, training_progress: TrainingProgress) -> list[bool]:
        return [training_progress.has_solved(exercise) for exercise in self._lesson.exercises]

    def make_result_buttons(self, open_step: StepOpener) -> tuple[Button, ...]:
        return ()

    def format_footnote(self, training_progress: TrainingProgress, *, is_over: bool) -> str:
        is_last = self.index + 1 == self._lesson.exercise_count
        return self._lesson.gain_text if is_over and is_last else ""

    def get_next_step(self, training_progress: TrainingProgress) -> NextStep:
        if self.index + 1 < self._lesson.exercise_count:
            # Translators: Opens the next exercise.
            return lazy_pgettext("button", "Next"), LessonStep(self._lesson, self.index + 1)
        if self._number < len(LESSONS):
            return lazy_pgettext("button", "Next lesson"), LessonStep(LESSONS[self._number])
        return _get_first_puzzle_step(training_progress)


class PuzzleStep(ExerciseStep):
    def __init__(self, exercise: Exercise, theme: Theme | None = None) -> None:
        """`theme`, if given, restricts the puzzles that follow."""
        self.exercise, self._theme = exercise, theme

    @property
    def name(self) -> str:
        return gettext("Puzzle {number}", number=self.exercise.number)

    @property
    def caption(self) -> str:
        if rating := self.exercise.rating:
            # Translators: A puzzle's difficulty, on a scale like a chess rating.
            return gettext("Rated {rating}", rating=rating)
        # Translators: A puzzle that does not change the player's rating.
        return gettext("Unrated")

    def format_footnote(self, training_progress: TrainingProgress, *, is_over: bool) -> str:
        if not self.exercise.rating:
            return gettext("This puzzle does not change your rating.")
        # Translators: A number like a chess rating.
        text = gettext("Your rating is {rating}.", rating=training_progress.rating)
        if self.exercise.number in training_progress.get_attempted_puzzles():
            return text
        # Translators: "It" is the player's rating.
        return join_sentences(text, gettext("Help or a wrong turn will lower it."))

    def get_next_step(self, training_progress: TrainingProgress) -> NextStep:
        puzzle = training_progress.choose_next_puzzle(self._theme, exclude=self.exercise.number)
        return (
            (lazy_pgettext("button", "Next puzzle"), PuzzleStep(puzzle, self._theme))
            if puzzle
            else None
        )


class DailyPuzzleStep(PuzzleStep):
    """Its result is also stored by date, since the puzzle may have been tried before."""

    def __init__(self, day: date) -> None:
        super().__init__(training.get_daily_puzzle(day))
        self._key = f"daily/{day}"

    @property
    def heading(self) -> str:
        return gettext("Daily puzzle")

    def record_result(
        self, training_progress: TrainingProgress, *, solved: bool, clean: bool
    ) -> int:
        dated_exercise = replace(self.exercise, key=self._key, rating=None)
        training_progress.record_result(dated_exercise, solved=solved, clean=clean)
        return super().record_result(training_progress, solved=solved, clean=clean)

    def is_solved(self, training_progress: TrainingProgress) -> bool:
        return bool(training_progress.get_progress(self._key).solved)

    def format_result(self, training_progress: TrainingProgress) -> str:
        """Return a sentence about the day's result, or "" before the first."""
        entry = training_progress.get_progress(self._key)
        if not entry.solved:
            # Translators: About today's puzzle.
            return gettext("Tried, and not solved yet.") if entry.tries else ""
        # An error or help before the solution is stored as a try of its own.
        if entry.tries > 1:
            # Translators: About today's puzzle.
            return gettext("Solved, with help or a second try.")
        # Translators: About today's puzzle.
        return gettext("Solved at the first try.")


class MistakeStep(ExerciseStep):
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise

    @property
    def name(self) -> str:
        return formatting.format_deal_name(self.exercise.deal.number, None)

    @property
    def caption(self) -> str:
        return gettext("My mistakes")

    @property
    def heading(self) -> str:
        return gettext("From your own game")

    @property
    def rule(self) -> str:
        moves = format_moves(move for move in self.exercise.played_moves if move.cards)
        # Translators: {moves} lists pairs of cards.
        return gettext("You went wrong here by taking {moves}.", moves=moves) if moves else ""

    def format_footnote(self, training_progress: TrainingProgress, *, is_over: bool) -> str:
        if not is_over:
            return training_progress.format_due_mistakes()
        repetition = training_progress.get_repetition(self.exercise.key)
        if repetition.is_retired:
            # Translators: "This one" is an exercise made from the player's mistake.
            return gettext("You have learnt this one, and it will not come back.")
        day_count = (repetition.due - date.today()).days
        if day_count <= 1:
            # Translators: "It" is an exercise made from the player's mistake.
            return gettext("It comes back tomorrow.")
        # Translators: "It" is an exercise made from the player's mistake.
        return ngettext(
            "It comes back in {count} day.", "It comes back in {count} days.", day_count
        )

    def get_next_step(self, training_progress: TrainingProgress) -> NextStep:
        mistake = training_progress.find_next_mistake(exclude=self.exercise.key)
        return (lazy_pgettext("button", "Next mistake"), MistakeStep(mistake)) if mistake else None


def _get_first_puzzle_step(training_progress: TrainingProgress) -> NextStep:
    puzzle = training_progress.choose_next_puzzle(None)
    return (lazy_pgettext("button", "On to the puzzles"), PuzzleStep(puzzle)) if puzzle else None
