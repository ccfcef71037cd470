"""The weights of Secret. Their values are in the JSON files."""

from dataclasses import dataclass
from typing import NamedTuple

from montecarlo.analysis.search.generic.heuristics import (
    KnownPile,
)
from montecarlo.engine.cards import KING
from montecarlo.engine.slots import Role
from montecarlo.games.building.secret import Secret


class SecretWeights(NamedTuple):
    """The costs of each unplayed card."""

    blocked_column: int  # Per column blocked for it.
    one_open_column: int
    two_open_columns: int
    dealt_card: int  # If it has left the stock.


_DEADLOCK_COST = 100  # Covering a lower card of the same suit loses the game.


@dataclass(frozen=True)
class ColumnHeuristic:
    """For the generic search: rewards a descending column with a high minimum rank."""

    min_rank: float  # Reward, times the lowest rank.
    buried_rank: float  # Cost per card, for each rank by which a card beneath it is lower.

    def __call__(self, game: Secret, pile: KnownPile) -> float:
        if pile.role is not Role.COLUMN:
            return 0
        cost = 0.0
        for index, card in enumerate(pile.cards):
            for lower_card in pile.cards[:index]:
                if (difference := card.rank - lower_card.rank) > 0:
                    is_deadlock = lower_card.suit == card.suit
                    cost += _DEADLOCK_COST if is_deadlock else self.buried_rank * difference
        return self.min_rank * min((card.rank for card in pile.cards), default=KING + 1) - cost
