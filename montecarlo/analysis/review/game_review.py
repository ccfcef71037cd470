"""The review of any game: the win probability that each turn cost, and that luck changed."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from montecarlo.analysis.move_evaluation import (
    MoveEvaluation,
    ReviewSummary,
    ReviewUnit,
    TurnEvaluation,
)
from montecarlo.analysis.review.summary import summarize_turns
from montecarlo.analysis.tasks import Task
from montecarlo.engine.game import Game
from montecarlo.engine.position import MaskedPosition, Move
from montecarlo.i18n import get_language


class GameReview(ABC):
    """A review of masked positions, which `evaluate_turns` fills in incrementally.

    Turn `i` is `moves[boundaries[i] : boundaries[i + 1]]`. `turns` has an entry for each turn, and
    `win_probabilities` one for each boundary. An entry is None until it is computed, and constant
    after that. `version` counts the updates.

    A subclass evaluates *segments*: ranges of turn indices, each ending where cards are revealed.
    """

    unit: ClassVar[ReviewUnit]

    def __init__(
        self,
        game: Game,
        positions: Sequence[MaskedPosition],
        moves: Sequence[Move],
        boundaries: Sequence[int],
    ) -> None:
        if len(positions) != len(moves) + 1:
            raise ValueError("len(positions) must equal len(moves) + 1")
        self._game, self._positions, self._moves = game, positions, list(moves)
        self.boundaries = list(boundaries)
        self.win_probabilities: list[float | None] = [None] * len(boundaries)
        self.turns: list[TurnEvaluation | None] = [None] * (len(boundaries) - 1)
        self.version = 0
        # Holds only the latest summary, by (`version`, language).
        self._summaries: dict[tuple[int, str], ReviewSummary] = {}

    @property
    def is_complete(self) -> bool:
        return None not in self.win_probabilities and None not in self.turns

    @property
    def worst_turn_index(self) -> int | None:
        """The index of the costliest mistake or blunder found so far, or None."""
        costs = {
            index: turn.cost
            for index, turn in enumerate(self.turns)
            if turn and turn.quality.is_mistake
        }
        return max(costs, key=costs.__getitem__, default=None)

    def get_luck(self, turn_index: int) -> float:
        """Return the win probability that a turn's new cards added, or 0 until it is evaluated."""
        turn, next_probability = self.turns[turn_index], self.win_probabilities[turn_index + 1]
        return (
            next_probability - turn.probability_after
            if turn and next_probability is not None
            else 0
        )

    def get_summary(self) -> ReviewSummary:
        """Summarize the turns evaluated so far. The narrative is empty until `is_complete`."""
        key = self.version, get_language()
        if key not in self._summaries:
            summary = summarize_turns(
                [(turn, self.get_luck(index)) for index, turn in enumerate(self.turns) if turn],
                self.win_probabilities[-1] if self.is_complete else None,
                is_won=self._game.is_won(self._positions[-1]),
                unit=self.unit,
            )
            self._summaries = {key: summary}
        return self._summaries[key]

    def evaluate_turns(self) -> Task[None]:
        """Evaluate the segments by decreasing estimated cost. If abandoned, a new call resumes."""
        estimated_costs = {}
        for segment in (yield from self._find_segments()):
            if not self.turns[segment.start]:
                estimated_costs[segment] = yield from self._estimate_cost(segment)
        for segment in sorted(estimated_costs, key=estimated_costs.__getitem__, reverse=True):
            turns, next_probability = yield from self._evaluate_segment(segment)
            for index, turn in zip(segment, turns, strict=True):
                self.turns[index], self.win_probabilities[index] = turn, turn.probability_before
            if next_probability is not None:
                self.win_probabilities[segment.stop] = next_probability
            self.version += 1
        if not self._moves:
            self.win_probabilities[0] = yield from self._estimate_probability(0)
            self.version += 1

    @abstractmethod
    def evaluate_moves(self) -> Task[list[MoveEvaluation]]:
        """Evaluate the turns, and divide the cost of each among its moves in the order played."""

    @abstractmethod
    def _find_segments(self) -> Task[list[range]]: ...

    @abstractmethod
    def _estimate_cost(self, segment: range) -> Task[float]:
        """Return a quick estimate, which only orders the segments."""

    @abstractmethod
    def _evaluate_segment(self, segment: range) -> Task[tuple[list[TurnEvaluation], float | None]]:
        """Return (turns, next probability). The latter is None if the next segment supplies it."""

    @abstractmethod
    def _estimate_probability(self, index: int) -> Task[float]:
        """Return the win probability of the position after `index` moves."""
