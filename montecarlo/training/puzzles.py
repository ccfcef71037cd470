"""The numbered puzzles. The file is streamed line by line, and never cached."""

from collections.abc import Collection, Iterator
from datetime import date
from random import Random
from typing import NamedTuple

from montecarlo.engine.deals import shuffle_items
from montecarlo.games.monte_carlo import STANDARD
from montecarlo.i18n import gettext
from montecarlo.resources import ASSETS
from montecarlo.training.exercise import Exercise, unpack_session
from montecarlo.training.themes import MAX_READABLE_CARDS, Theme

# One line for each puzzle, as `PuzzleEntry.format_line` writes it. The line number is its number.
PUZZLES_PATH = ASSETS / "puzzles.txt"
_TARGET_RATING_OFFSET = 120
_INITIAL_ENDGAME_COUNT = 8
# The (minimum, maximum) rating of the daily puzzle, from Monday to Sunday.
_DAILY_RATING_RANGES = (
    (0, 900),
    (900, 1000),
    (1000, 1100),
    (1100, 1250),
    (1250, 1400),
    (1400, 1600),
    (1600, 1900),
)


class NoSuchPuzzleError(ValueError):
    """The puzzle number is invalid. The message is written for the player."""


class PuzzleEntry(NamedTuple):
    """One line of the puzzle file, not yet replayed. Only rated puzzles are served."""

    number: int
    theme: Theme
    rating: int
    is_rated: bool
    packed_session: str

    @property
    def key(self) -> str:
        return f"puzzle/{self.number}"

    @property
    def card_count(self) -> int:
        """The number of cards not yet discarded. `packed_session` has a letter for each discard."""
        return len(STANDARD.deck) - sum(map(str.isalpha, self.packed_session))

    @property
    def is_endgame(self) -> bool:
        return self.card_count <= STANDARD.cell_count

    def create_exercise(self) -> Exercise:
        exercise = Exercise.from_session(self.key, self.theme, unpack_session(self.packed_session))
        return exercise.with_number_and_rating(self.number, self.rating if self.is_rated else None)

    def format_line(self) -> str:
        status = "rated" if self.is_rated else "unrated"
        return f"{self.theme} {self.rating} {status} {self.packed_session}\n"


def iter_puzzle_entries() -> Iterator[PuzzleEntry]:
    with PUZZLES_PATH.open(encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            theme, rating, status, packed_session = line.rstrip("\n").split(" ", 3)
            yield PuzzleEntry(number, Theme(theme), int(rating), status == "rated", packed_session)


def iter_rated_entries() -> Iterator[PuzzleEntry]:
    return (entry for entry in iter_puzzle_entries() if entry.is_rated)


def count_puzzles() -> int:
    return sum(1 for _ in iter_puzzle_entries())


def load_puzzle(number: int) -> Exercise:
    """Return puzzle `number`, counted from 1. Raise `NoSuchPuzzleError` if there is none."""
    for entry in iter_puzzle_entries():
        if entry.number == number:
            return entry.create_exercise()
    raise NoSuchPuzzleError(
        gettext(
            "There is no puzzle {number}; they run from 1 to {last}.",
            number=number,
            last=count_puzzles(),
        )
    )


def parse_puzzle_number(text: str) -> Exercise:
    """Return the puzzle for typed `text`, such as #1,024. Raise `NoSuchPuzzleError` if invalid."""
    digits = text.strip().removeprefix("#").replace(",", "")
    if not (digits.isdecimal() and len(digits) < 10):
        raise NoSuchPuzzleError(
            gettext("A puzzle is a number from 1 to {last}.", last=count_puzzles())
        )
    return load_puzzle(int(digits))


def select_next_puzzle(
    rating: float, completed_numbers: Collection[int], theme: Theme | None = None
) -> int | None:
    """Return the number of the uncompleted puzzle of `theme` that best suits `rating`, or None.

    The target rating is slightly below the player's, who then solves about two in three. The
    first few puzzles are small endgames, since a full grid is daunting whatever its rating.
    """
    prefers_small = len(completed_numbers) < _INITIAL_ENDGAME_COUNT
    candidates = (
        entry
        for entry in iter_rated_entries()
        if entry.number not in completed_numbers and theme in (None, entry.theme)
    )
    best = min(
        candidates,
        key=lambda entry: (
            prefers_small and entry.card_count > MAX_READABLE_CARDS,
            abs(entry.rating - (rating - _TARGET_RATING_OFFSET)),
        ),
        default=None,
    )
    return best.number if best else None


def get_daily_puzzle(day: date) -> Exercise:
    """Return the rated puzzle for `day`, the same for everyone. They get harder through a week.

    Each weekday cycles through the puzzles in its rating range, so none repeats within a year.
    """
    min_rating, max_rating = _DAILY_RATING_RANGES[day.weekday()]
    entries = [entry for entry in iter_rated_entries() if min_rating <= entry.rating < max_rating]
    return shuffle_items(entries, Random(0))[day.toordinal() // 7 % len(entries)].create_exercise()
