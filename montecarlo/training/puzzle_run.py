"""A puzzle run: rated puzzles of rising difficulty, until three are missed."""

from itertools import pairwise
from operator import attrgetter
from random import Random

from montecarlo.i18n import gettext, ngettext
from montecarlo.training.exercise import Exercise
from montecarlo.training.puzzles import iter_rated_entries

MAX_MISS_COUNT = 3
_RUN_LENGTH = 30


class PuzzleRun:
    """`results` has True for each puzzle solved and False for each one missed, in order."""

    def __init__(self, rng: Random) -> None:
        """Divide the rated puzzles by rating into equal groups, and draw one from each."""
        entries = sorted(iter_rated_entries(), key=attrgetter("rating"))
        boundaries = (len(entries) * index // _RUN_LENGTH for index in range(_RUN_LENGTH + 1))
        self._entries = [rng.choice(entries[start:end]) for start, end in pairwise(boundaries)]
        self.results: list[bool] = []

    @property
    def score(self) -> int:
        return self.results.count(True)

    @property
    def miss_count(self) -> int:
        return self.results.count(False)

    @property
    def is_over(self) -> bool:
        return self.miss_count == MAX_MISS_COUNT or len(self.results) == len(self._entries)

    def create_next_exercise(self) -> Exercise:
        """Return the puzzle that follows `results`. The run must not be over."""
        return self._entries[len(self.results)].create_exercise()

    def format_result(self, best_score: int) -> str:
        """Return three lines to share, which say nothing of the cards."""
        marks = "".join("✓" if is_solved else "✗" for is_solved in self.results)
        # Translators: The heading of a result that the player copies to share.
        heading = gettext("Monte Carlo · Puzzle run")
        # Translators: Both numbers count puzzles. {best} is the player's best run.
        scores = ngettext(
            "{count} solved · best {best}",
            "{count} solved · best {best}",
            self.score,
            best=best_score,
        )
        return f"{heading}\n{scores}\n{marks}"
