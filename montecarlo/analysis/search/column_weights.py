"""The heuristic for disorder in a column, which the searches of building games share.

Each search subclasses it to add the features that only its own encoding has.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from montecarlo.engine.cards import KING


@dataclass(frozen=True, kw_only=True)
class BreakWeights[Cost: (int, float)]:
    """The costs of a card that does not continue the run beneath it."""

    run_break: Cost = 0  # It is built on the card beneath, but would not move with it.
    run_break_rank: Cost = 0  # A run break, times its rank.
    sequence_break: Cost = 0  # It is not built on the card beneath.
    ascending_break: Cost = 0  # A sequence break whose rank is at least that of the card beneath.
    king_break: Cost = 0  # A sequence break that is a king.

    def compute_break_cost(self, rank: int, rank_beneath: int, is_built: bool) -> Cost:
        """Return the cost of a break. `rank_beneath` is 0 if that card is unseen."""
        if is_built:
            return self.run_break + self.run_break_rank * rank
        return (
            self.sequence_break
            + self.ascending_break * (rank >= rank_beneath > 0)
            + self.king_break * (rank == KING)
        )


@dataclass(frozen=True, kw_only=True)
class ColumnWeights[Cost: (int, float)](BreakWeights[Cost]):
    """Adds the costs of a blocker, which is a card above any lower-ranked card."""

    blocker: Cost = 0
    buried_card: Cost = 0  # Per lower-ranked card beneath it.
    blocker_rank: Cost = 0  # Per rank by which it exceeds the lowest card beneath it.

    def compute_blocker_cost(self, rank: int, ranks_beneath: Iterable[int]) -> Cost:
        """Return the cost of a card of `rank` as a blocker, or 0 if it is none."""
        buried_count, min_rank = 0, rank
        for lower_rank in ranks_beneath:
            if lower_rank < rank:
                buried_count += 1
                if lower_rank < min_rank:
                    min_rank = lower_rank
        if not buried_count:
            return 0
        return (
            self.blocker + self.buried_card * buried_count + self.blocker_rank * (rank - min_rank)
        )
