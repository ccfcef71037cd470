"""Result types for win probability, move quality and game reviews."""

from enum import StrEnum, auto
from typing import NamedTuple

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Move
from montecarlo.i18n import format_percentage, lazy_pgettext

type Discards = tuple[Move, ...]  # The moves of one turn, without its consolidation.
type Line = tuple[Discards, ...]  # Consecutive turns.


def round_percent(probability: float) -> int:
    """Return `probability` as a whole percentage. Only exactly 0 and 1 give 0 and 100.

    >>> [round_percent(probability) for probability in (0, 0.001, 0.618, 0.999, 1)]
    [0, 1, 62, 99, 100]
    """
    percentage = round(100 * probability)
    return percentage if probability in (0, 1) else min(max(percentage, 1), 99)


def format_percent(probability: float) -> str:
    """Return `round_percent(probability)` in the language's format, such as "62%"."""
    return format_percentage(round_percent(probability) / 100)


class WinProbabilities(NamedTuple):
    """The probability of winning by following the hints: `current`, and after each legal move.

    `is_exact` means that the result is proved for every move, so each value is 0 or 1.
    """

    current: float
    by_move: dict[Move, float]
    is_exact: bool


class Cause(StrEnum):
    """Why one round is better than another. A *last pair* is two cards with no other match left.

    Each cause holds for the grid that one round leaves and not for the other's. The comments
    state what `Reason.cards` contains.
    """

    INTERLOCK = auto()  # Two last pairs that the worse round leaves as A B A B.
    NO_MATCH = auto()  # The visible cards of an odd-sized group left with no other match.
    DEALT_APART = auto()  # In Columns, the cards of a rank that the deal leaves too far apart.
    LAST_PAIR_APART = auto()  # A last pair that the worse round leaves at distance 2 or 3.
    PARTED = auto()  # A pair that is adjacent now, but not after the worse round.
    JOINED = auto()  # A pair that is adjacent only after the better round.
    # A pair reachable only after the better round, then the discards it needs.
    JOINED_LATER = auto()
    WRONG_TWO = auto()  # Three or four matching cards, of which the rounds take different pairs.
    # As JOINED_LATER, but the worse round discards one card, and no partner can reach the other.
    BETTER_PARTNER = auto()
    CAN_WAIT = auto()  # A discard that the worse round makes and the better defers.
    NO_PAIR = auto()  # A discard left by the better round; the worse leaves none.
    SHORTER_RUN = auto()  # The visible cards that only the better round's longest sequence clears.
    FEWER_PAIRS = auto()  # Cards that can be discarded next only after the better round.
    # Two last pairs that end as A B A B in every line after the worse round.
    LATER_INTERLOCK = auto()
    NEVER_MEET = auto()  # A last pair that no line after the worse round can discard.
    # No simple cause applies, or the game is not Monte Carlo. The text gives both probabilities.
    CHANCES = auto()


class Reason(NamedTuple):
    cause: Cause
    text: str
    cards: tuple[Card, ...] = ()
    drawback: str = ""  # The sentence of `text` that says what the worse turn leaves.


class ReviewUnit(StrEnum):
    """What a review treats as one turn."""

    TURN = auto()  # Monte Carlo's discards between two consolidations.
    MOVE = auto()


class MoveQuality(StrEnum):
    BEST = auto()
    GOOD = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()

    @classmethod
    def from_cost(cls, cost: float) -> MoveQuality:
        """Return the quality of a move that reduces the win probability by `cost`."""
        return next(
            (quality for quality, threshold in _COST_THRESHOLDS if cost >= threshold), cls.BEST
        )

    @property
    def label(self) -> str:
        return str(_QUALITY_LABELS[self])

    @property
    def is_good(self) -> bool:
        return self in (MoveQuality.BEST, MoveQuality.GOOD)

    @property
    def is_mistake(self) -> bool:
        return self in (MoveQuality.MISTAKE, MoveQuality.BLUNDER)


_QUALITY_LABELS = {
    # Translators: Grades as in chess: best, good, inaccuracy, mistake, blunder. Space is tight.
    MoveQuality.BEST: lazy_pgettext("move quality", "Best"),
    MoveQuality.GOOD: lazy_pgettext("move quality", "Good"),
    MoveQuality.INACCURACY: lazy_pgettext("move quality", "Inaccuracy"),
    MoveQuality.MISTAKE: lazy_pgettext("move quality", "Mistake"),
    MoveQuality.BLUNDER: lazy_pgettext("move quality", "Blunder"),
}
# The minimum cost for each quality. That of a mistake is well above the sampling noise between two
# equal moves.
_COST_THRESHOLDS = (
    (MoveQuality.BLUNDER, 0.3),
    (MoveQuality.MISTAKE, 0.12),
    (MoveQuality.INACCURACY, 0.05),
    (MoveQuality.GOOD, 0.01),
)


class TurnEvaluation(NamedTuple):
    """The evaluation of a turn: the set of discards between two consolidations, in any order.

    `probability_after` applies before any new card is seen. `played` is in reading order.
    `better`, which leaves `better_probability`, is the hint's set, with as many of the other
    `played` discards as do no harm.

    An inaccuracy or worse has a `reason`, and two lines that demonstrate it, which start with the
    two sets and use no unseen card. If the turn is unfinished, the reason and `played_line`
    assume its best continuation.

    If the unit is `ReviewUnit.MOVE`, `played` and `better` hold one move each, which may be `DEAL`.
    Every move with a cost then has the two lines, whose items are steps (see `group_into_steps`).
    """

    played: Discards
    better: Discards
    probability_before: float
    probability_after: float
    better_probability: float
    reason: Reason | None = None
    played_line: Line = ()
    better_line: Line = ()

    @property
    def cost(self) -> float:
        return self.probability_before - self.probability_after

    @property
    def quality(self) -> MoveQuality:
        return MoveQuality.from_cost(self.cost)

    @property
    def is_large_fraction_lost(self) -> bool:
        """Whether the cost is over a quarter of the probability, however small that was."""
        return self.cost > self.probability_before / 4


class MoveEvaluation(NamedTuple):
    """One move's share of its turn's cost. `probability_before - cost` is `probability_after`.

    Adding `luck`, which is nonzero only for a deal, gives the next position's probability.
    `better_move` is the hint's move, or None if `quality` is BEST. An inaccuracy or worse has the
    `reason` of its turn.
    """

    move: Move
    probability_before: float
    probability_after: float
    cost: float
    luck: float
    quality: MoveQuality
    better_move: Move | None = None
    reason: Reason | None = None


class ReviewSummary(NamedTuple):
    """Totals for a game. The final win probability is the initial one + `luck` - `total_cost`.

    `accuracy` is `0.5 ** total_cost`. `counts` has the number of turns of every `MoveQuality`.
    `narrative` explains the result to the player, and numbers the turns from 1.
    """

    accuracy: float
    counts: dict[MoveQuality, int]
    luck: float
    total_cost: float
    narrative: str

    @property
    def mistake_count(self) -> int:
        return sum(count for quality, count in self.counts.items() if quality.is_mistake)
