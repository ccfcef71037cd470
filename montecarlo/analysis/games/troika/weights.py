"""The weights of Troika. Their values are in the JSON files."""

from itertools import combinations
from typing import NamedTuple

from montecarlo.engine.cards import Card


class TroikaWeights(NamedTuple):
    """The costs of a pile. A card is buried once by each higher card above it."""

    pile: int
    buried_card: int
    buried_rank: int  # A buried card, times its rank.
    same_suit: int  # A card buried by one of its suit.

    def compute_pile_cost(self, cards: tuple[Card, ...]) -> int:
        return self.pile + sum(
            self.buried_card
            + self.buried_rank * lower.rank
            + self.same_suit * (lower.suit == upper.suit)
            for lower, upper in combinations(cards, 2)
            if lower.rank < upper.rank
        )
