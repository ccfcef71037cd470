"""The search model for Picture Gallery: a bit mask of the cards that are not yet built.

Where a card is built is irrelevant, so that mask and the number of rows dealt define a state.
An opening is a destination, such as a space or a particular card, that several cards compete for.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from montecarlo.analysis.games.picture_gallery.weights import PictureGalleryWeights
from montecarlo.analysis.search.card_bitset import iter_bits
from montecarlo.analysis.search.model import SearchModel, Successor
from montecarlo.engine.cards import Card
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.games.building.picture_gallery import GALLERY_PILES, PictureGallery, has_base_card
from montecarlo.games.shared.piles import EMPTY_PILE, replace_piles

type State = tuple[int, int]  # (mask of remaining cards, rows dealt since the start).
type Step = list[int]  # The bits of the cards to build, with 0 for dealing a row.


class _Opening(NamedTuple):
    candidates: int  # Mask of the cards that need this opening.
    producers: int  # Mask of the cards that each create one such opening when played.
    surplus: int  # Openings left once all candidates and producers are played.

    def count_available(self, remaining: int) -> int:
        """Return how many such openings exist while the cards in `remaining` are unplayed."""
        return (
            self.surplus
            + (self.candidates & remaining).bit_count()
            - (self.producers & remaining).bit_count()
        )


class PictureGalleryModel(SearchModel[State, Step]):
    expansions_per_yield = 5

    def __init__(
        self, game: PictureGallery, position: Position, weights: PictureGalleryWeights
    ) -> None:
        self._game, self._position, self._weights = game, position, weights
        dealt_positions = [position]
        while not game.get_stock_restriction(dealt_positions[-1]):
            dealt_positions.append(apply_move(game, dealt_positions[-1], DEAL))
        piles = {
            pile_index: dealt_positions[-1].piles[pile_index].cards for pile_index in game.sources
        }
        piles = {
            pile_index: cards
            for pile_index, cards in piles.items()
            if not has_base_card(pile_index, cards)
        }
        # Within a pile, a higher card has a higher bit.
        cards = [card for pile in piles.values() for card in pile]
        self._card_by_bit = {1 << index: card for index, card in enumerate(cards)}
        self._bit_by_card = {card: bit for bit, card in self._card_by_bit.items()}
        self._dealt_masks = [
            self._encode_cards(
                c for pile_index in piles for c in dealt_position.piles[pile_index].cards
            )
            for dealt_position in dealt_positions
        ]
        self._reserve_masks = [
            self._encode_cards(piles[pile_index]) for pile_index in game.deal_target_piles
        ]
        self._gallery_mask = sum(self._card_by_bit) - sum(self._reserve_masks)
        self._openings = list(self._find_openings())
        self._opening_by_card = {
            card: opening for opening in self._openings for card in iter_bits(opening.candidates)
        }
        self._enabled_by_card = dict.fromkeys(self._card_by_bit, 0)
        for opening in self._openings:
            for card in iter_bits(opening.producers):
                self._enabled_by_card[card] |= opening.candidates
        self._pile_costs = {0: 0}
        self.start = sum(self._card_by_bit), 0
        self.stage_count = len(dealt_positions)

    def _encode_cards(self, cards: Iterable[Card]) -> int:
        return sum([self._bit_by_card.get(card, 0) for card in cards])

    def _find_openings(self) -> Iterator[_Opening]:
        game, position = self._game, self._position
        initial_counts = Counter(
            self._encode_cards(game.get_accepted_cards(position, pile_index))
            for pile_index in GALLERY_PILES
        )
        producers: defaultdict[int, int] = defaultdict(int)
        cleared = replace_piles(position, dict.fromkeys(GALLERY_PILES, EMPTY_PILE))
        for pile_index in GALLERY_PILES:
            producers[self._encode_cards(game.get_accepted_cards(cleared, pile_index))] |= (
                self._encode_cards(position.piles[pile_index].cards)
            )
        for card, bit in self._bit_by_card.items():
            producers[self._encode_cards(game.foundation_successors[card])] |= bit
        for candidates in filter(None, {*initial_counts, *producers}):
            surplus = (
                initial_counts[candidates]
                + producers[candidates].bit_count()
                - candidates.bit_count()
            )
            yield _Opening(candidates, producers[candidates], surplus)

    def generate_successors(self, state: State) -> Iterator[Successor[Step, State]]:
        remaining, row_count = state
        if not self._can_win_relaxation(remaining, row_count):
            return
        playable = (
            c
            for c in iter_bits(self._get_uncovered_mask(remaining, row_count))
            if self._opening_by_card[c].count_available(remaining)
        )
        for card in (*playable, *[0] * (row_count + 1 < self.stage_count)):
            step, new_remaining, new_row_count = [card], remaining ^ card, row_count + (not card)
            while safe_card := self._find_safe_card(new_remaining, new_row_count):
                step.append(safe_card)
                new_remaining ^= safe_card
            cost = sum(
                [self._compute_pile_cost(new_remaining & pile) for pile in self._reserve_masks]
            )
            cost += self._weights.gallery_card * (new_remaining & self._gallery_mask).bit_count()
            yield step, (new_remaining, new_row_count), new_row_count, cost

    def _get_uncovered_mask(self, remaining: int, row_count: int) -> int:
        """Return the mask of remaining gallery cards and reserve tops after `row_count` rows.

        `1 << mask.bit_length() >> 1` is the highest set bit (the top card), or 0 for an empty pile.
        """
        present = remaining & self._dealt_masks[row_count]
        tops = [1 << (present & pile).bit_length() >> 1 for pile in self._reserve_masks]
        return sum(tops, present & self._gallery_mask)

    def _find_safe_card(self, remaining: int, row_count: int) -> int:
        """Return an uncovered card whose opening suffices for all its candidates, or 0.

        Playing such a card loses no win.
        """
        for card in iter_bits(self._get_uncovered_mask(remaining, row_count)):
            _, producers, surplus = self._opening_by_card[card]
            if (producers & remaining).bit_count() <= surplus:
                return card
        return 0

    def _can_win_relaxation(self, remaining: int, row_count: int) -> bool:
        """Return whether a relaxed game, in which openings are never consumed, is winnable.

        No move can lose that game, so one greedy playout decides it.
        """
        accepted = sum(
            [opening.candidates for opening in self._openings if opening.count_available(remaining)]
        )
        for dealt_count in range(row_count, self.stage_count):
            while played := self._get_uncovered_mask(remaining, dealt_count) & accepted:
                remaining ^= played
                for card in iter_bits(played):
                    accepted |= self._enabled_by_card[card]
        return not remaining

    def _compute_pile_cost(self, pile: int) -> int:
        """Return the cached cost of the reserve mask `pile`, whose highest bit is its top card."""
        if (cost := self._pile_costs.get(pile)) is None:
            top = 1 << pile.bit_length() - 1
            card, [stride] = self._card_by_bit[top], self._game.foundation_rule.rank_offsets
            cost = self._compute_pile_cost(pile ^ top) + self._weights.reserve_card
            for lower_card in map(self._card_by_bit.__getitem__, iter_bits(pile ^ top)):
                if (rank_difference := card.rank - lower_card.rank) > 0:
                    is_blocker = lower_card.suit == card.suit and not rank_difference % stride
                    cost += (
                        self._weights.buried_rank * rank_difference
                        + self._weights.blocker * is_blocker
                    )
            self._pile_costs[pile] = cost
        return cost

    def is_won(self, state: State) -> bool:
        return not state[0]

    def expand_steps(self, steps: Iterable[Step]) -> Iterator[Move]:
        game, position = self._game, self._position
        for card in (card for step in steps for card in step):
            move_cards = (self._card_by_bit[card],) if card else ()
            move = next(move for move in game.get_legal_moves(position) if move.cards == move_cards)
            yield move
            position = apply_move(game, position, move)
