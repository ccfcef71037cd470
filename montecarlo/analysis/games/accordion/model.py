"""Accordion's search model: cards are taken from one end into a hand, and merged only there.

Any line can be reordered into this form by taking cards as they are needed. Distant merges then
do not multiply the states: lines that have taken the same cards compete in one queue.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from montecarlo.analysis.games.accordion.weights import AccordionWeights
from montecarlo.analysis.search.model import SearchModel, Successor
from montecarlo.engine.position import Move, Position
from montecarlo.games.matching.accordion import MOVE_DISTANCES, Accordion
from montecarlo.games.shared.pile_merging import get_top_cards, has_same_suit_or_rank

# (hand, number of cards taken). Each byte of the hand is a card's index in the start position.
type State = tuple[bytes, int]
type Step = tuple[int, int] | None  # (card index, distance moved), or None to take the next card.


class AccordionModel(SearchModel[State, Step]):
    expansions_per_yield = 25

    def __init__(self, game: Accordion, position: Position, weights: AccordionWeights) -> None:
        self._cards, self._weights = get_top_cards(position), weights
        self._matches = [[has_same_suit_or_rank(a, b) for b in self._cards] for a in self._cards]
        # `bytes.translate` tables from card index to rank and to suit.
        self._ranks = bytes(card.rank for card in self._cards).ljust(256)
        self._suits = bytes(ord(card.suit) for card in self._cards).ljust(256)
        self.start = b"", 0
        self.stage_count = len(self._cards) + 1

    def generate_successors(self, state: State) -> Iterator[Successor[Step, State]]:
        hand, taken_count = state
        if remaining_count := len(self._cards) - taken_count:
            extended_hand = (
                hand + bytes([taken_count])
                if self._weights.starts_from_left
                else bytes([remaining_count - 1]) + hand
            )
            cost = self._compute_cost(extended_hand)
            yield None, (extended_hand, taken_count + 1), taken_count + 1, cost
        for distance in MOVE_DISTANCES:
            for target, (target_card, card) in enumerate(zip(hand, hand[distance:], strict=False)):
                if self._matches[card][target_card]:
                    merged = bytearray(hand)
                    merged[target] = merged.pop(target + distance)
                    cost = self._compute_cost(merged_hand := bytes(merged))
                    yield (card, distance), (merged_hand, taken_count), taken_count, cost

    def _compute_cost(self, hand: bytes) -> int:
        _, card_cost, rank_cost, suit_cost, match_cost = self._weights
        cost = card_cost * len(hand) + rank_cost * len(set(hand.translate(self._ranks)))
        cost += suit_cost and suit_cost * len(set(hand.translate(self._suits)))
        return cost + (
            match_cost and match_cost * sum([self._matches[a][b] for a, b in pairwise(hand)])
        )

    def is_won(self, state: State) -> bool:
        return len(state[0]) == 1 and state[1] == len(self._cards)

    def expand_steps(self, steps: Iterable[Step]) -> Iterator[Move]:
        row = list(range(len(self._cards)))
        for card, distance in filter(None, steps):
            index = row.index(card)
            row[index - distance] = row.pop(index)
            yield Move((self._cards[card],), index - distance)
