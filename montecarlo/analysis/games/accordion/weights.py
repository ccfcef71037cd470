"""The weights of Accordion. Their values are in the JSON files."""

from dataclasses import dataclass
from typing import NamedTuple

from montecarlo.engine.position import Position
from montecarlo.games.matching.accordion import Accordion
from montecarlo.games.shared.pile_merging import get_top_cards, has_same_suit_or_rank


class AccordionWeights(NamedTuple):
    """The end to start from, and the cost of each feature of a hand."""

    starts_from_left: bool
    card: int
    rank: int = 0  # Per distinct rank. The four cards of a rank together match any card.
    suit: int = 0  # Per distinct suit.
    adjacent_match: int = 0  # Per card that matches the next.


@dataclass(frozen=True)
class RowHeuristic:
    """For the generic search: rewards a short row with many matches."""

    adjacent_match: float  # Reward per card that matches the previous one.
    skip_match: float  # Reward per card that matches the one two piles before it.
    pile: float  # Cost per pile.

    def __call__(self, game: Accordion, position: Position) -> float:
        tops = get_top_cards(position)
        adjacent_count = sum(map(has_same_suit_or_rank, tops, tops[1:], strict=False))
        skip_count = sum(map(has_same_suit_or_rank, tops, tops[2:], strict=False))
        return (
            self.adjacent_match * adjacent_count
            + self.skip_match * skip_count
            - self.pile * len(tops)
        )
