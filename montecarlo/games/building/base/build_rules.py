"""Build rules: which card may be placed on which."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from montecarlo.engine.cards import Card


class SuitRule(Enum):
    ANY = auto()
    SAME = auto()
    SAME_COLOR = auto()
    ALTERNATING = auto()

    def can_stack(self, lower_card: Card, upper_card: Card) -> bool:
        if self is SuitRule.SAME:
            return lower_card.suit == upper_card.suit
        is_same_color = lower_card.is_red == upper_card.is_red
        return self is SuitRule.ANY or is_same_color == (self is SuitRule.SAME_COLOR)


class BuildRule(NamedTuple):
    """The upper card's rank is the lower card's plus one of `rank_offsets`.

    Offsets count only the ranks in the deck, so a six follows an ace in a short deck.
    """

    rank_offsets: tuple[int, ...]
    suit_rule: SuitRule = SuitRule.ANY

    def compute_successors(
        self, deck: Sequence[Card], has_wraparound: bool = False
    ) -> dict[Card, tuple[Card, ...]]:
        """Return, for each card of `deck`, the cards that may be placed on it."""
        ranks = sorted({card.rank for card in deck if card.rank})
        cards_by_rank = [[card for card in deck if card.rank == rank] for rank in ranks]
        successors: dict[Card, tuple[Card, ...]] = dict.fromkeys(deck, ())
        for rank_index, cards in enumerate(cards_by_rank):
            successor_indices = [
                rank_index + offset
                for offset in self.rank_offsets
                if has_wraparound or 0 <= rank_index + offset < len(ranks)
            ]
            candidates = [
                candidate
                for successor_index in successor_indices
                for candidate in cards_by_rank[successor_index % len(ranks)]
            ]
            for card in cards:
                successors[card] = tuple(
                    candidate
                    for candidate in candidates
                    if self.suit_rule.can_stack(card, candidate)
                )
        return successors


NO_BUILDING = BuildRule(())
UP = BuildRule((1,))
UP_IN_SUIT = BuildRule((1,), SuitRule.SAME)
DOWN = BuildRule((-1,))
DOWN_IN_SUIT = BuildRule((-1,), SuitRule.SAME)
DOWN_ALTERNATING = BuildRule((-1,), SuitRule.ALTERNATING)
UP_OR_DOWN = BuildRule((-1, 1))
