"""The player's progress through lessons, puzzles and past mistakes, and their rating."""

from contextlib import suppress
from datetime import date

from montecarlo import training
from montecarlo.i18n import format_number, gettext, ngettext
from montecarlo.storage import training_progress
from montecarlo.storage.store import Store
from montecarlo.storage.training_progress import ExerciseProgress
from montecarlo.training import LESSONS, DrillKind, Exercise, Lesson, Repetition, Theme


class TrainingProgress:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._progress_by_key: dict[str, ExerciseProgress] = {}
        self._repetitions: dict[str, Repetition] = {}
        self.reload_progress()

    def reload_progress(self) -> None:
        """Merge in the stored progress, which may have new mistakes. Unsaved keys are kept."""
        self._progress_by_key |= self._store.read(training_progress.read_exercise_progress) or {}
        repetitions = self._store.read(training_progress.read_repetitions) or {}
        self._repetitions |= {key: Repetition(*row) for key, row in repetitions.items()}

    @property
    def rating(self) -> int:
        return self._store.settings.rating or training.INITIAL_RATING

    def get_progress(self, key: str) -> ExerciseProgress:
        return self._progress_by_key.get(key, ExerciseProgress(key))

    def has_solved(self, exercise: Exercise) -> bool:
        return exercise.key in self._progress_by_key and bool(
            self._progress_by_key[exercise.key].solved
        )

    def has_finished(self, lesson: Lesson) -> bool:
        return all(map(self.has_solved, lesson.required_exercises))

    def has_finished_drill(self, kind: DrillKind) -> bool:
        return kind.key in self._progress_by_key

    def find_next_lesson(self) -> Lesson | None:
        return next((lesson for lesson in LESSONS if not self.has_finished(lesson)), None)

    def get_attempted_puzzles(self) -> dict[int, ExerciseProgress]:
        """Return the progress of each attempted puzzle, by puzzle number."""
        entries = {
            key.removeprefix("puzzle/"): entry for key, entry in self._progress_by_key.items()
        }
        return {int(number): entry for number, entry in entries.items() if number.isdecimal()}

    def choose_next_puzzle(
        self, theme: Theme | None, exclude: int | None = None
    ) -> Exercise | None:
        number = training.select_next_puzzle(
            self.rating, {*self.get_attempted_puzzles(), exclude or 0}, theme
        )
        return training.load_puzzle(number) if number else None

    def get_repetition(self, key: str) -> Repetition:
        """Return a mistake's schedule. One that was put right before format 4 is retired."""
        is_clean = self.get_progress(key).clean
        return self._repetitions.get(key, Repetition(due=date.max if is_clean else date.min))

    def get_due_mistakes(self) -> list[ExerciseProgress]:
        """Return the mistakes that are due, least recently tried first."""
        today = date.today()
        due = (
            entry for entry in self._list_mistakes() if self.get_repetition(entry.key).due <= today
        )
        return sorted(due, key=lambda entry: entry.touched)

    def format_due_mistakes(self) -> str:
        """Return a sentence that says how many mistakes are due, or else when the next one is."""
        if due_count := len(self.get_due_mistakes()):
            return gettext(
                "Mistakes to try again today: {number}.", number=format_number(due_count)
            )
        due_dates = (self.get_repetition(entry.key).due for entry in self._list_mistakes())
        if (due := min(due_dates, default=date.max)) == date.max:
            # Translators: "None": no mistake of the player's is due to be tried again.
            return gettext("None is due. Big mistakes in your games come here.")
        day_count = (due - date.today()).days
        if day_count == 1:
            # Translators: "None": no mistake of the player's is due to be tried again.
            return gettext("None is due until tomorrow.")
        # Translators: "None": no mistake of the player's is due to be tried again.
        return ngettext("None is due for {count} day.", "None is due for {count} days.", day_count)

    def count_corrected_mistakes(self) -> int:
        return sum(bool(entry.clean) for entry in self._list_mistakes())

    def find_next_mistake(self, exclude: str = "") -> Exercise | None:
        """Return the first parsable due mistake whose key is not `exclude`, or None."""
        for entry in self.get_due_mistakes():
            with suppress(ValueError):
                if entry.key != exclude:
                    return training.parse_mistake(entry.text)
        return None

    def record_result(self, exercise: Exercise, *, solved: bool, clean: bool) -> int:
        """Store a solution or a first error. Return the rating change (0 after the first try)."""
        previous = self.get_progress(exercise.key)
        rating = self.rating
        if exercise.rating and not previous.tries:
            attempted_count = len(self.get_attempted_puzzles())
            rating = training.compute_new_rating(
                rating, exercise.rating, is_solved=clean, result_count=attempted_count
            )
        writes = []
        if previous.text:
            repetition = self.get_repetition(exercise.key).reschedule(date.today(), is_clean=clean)
            self._repetitions[exercise.key] = repetition
            writes.append(training_progress.make_repetition_write(exercise.key, *repetition))
        sequence_number = (
            max((entry.touched for entry in self._progress_by_key.values()), default=0) + 1
        )
        self._progress_by_key[exercise.key] = updated = previous._replace(
            tries=previous.tries + 1,
            solved=previous.solved or solved,
            clean=previous.clean or clean,
            touched=sequence_number,
        )
        rating_change = rating - self.rating
        writes.append(training_progress.make_progress_write(updated))
        self._store.change_settings(*writes, rating=rating)
        return rating_change

    def _list_mistakes(self) -> list[ExerciseProgress]:
        return [entry for entry in self._progress_by_key.values() if entry.text]
