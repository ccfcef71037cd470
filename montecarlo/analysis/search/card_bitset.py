"""Sets of cards as integer bit masks, and a building game's rules in that encoding."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Position
from montecarlo.games.building.base.building import BuildingGame


def iter_bits(mask: int) -> Iterator[int]:
    """Yield each set bit of `mask` as a power of two, lowest first.

    In two's complement, `mask & -mask` isolates the lowest set bit.
    """
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


class FoundationMasks(NamedTuple):
    """Card masks that follow from the contents of the foundations.

    `playable` holds each foundation's next card, `safe` those of them that no win needs in the
    tableau, and `tops` the top cards.
    """

    playable: int
    safe: int
    tops: int


class CardEncoding:
    """Assigns one bit to each card of a building game's deck.

    Twins (cards that can be built on the same cards, such as the red sevens) get adjacent bits.
    """

    def __init__(self, game: BuildingGame) -> None:
        self._game = game
        twin_groups = dict.fromkeys(game.tableau_successors.values())
        order = dict.fromkeys([*(card for cards in twin_groups for card in cards), *game.deck])
        self.bit_by_card = {card: 1 << index for index, card in enumerate(order)}
        self.card_by_bit = {bit: card for card, bit in self.bit_by_card.items()}
        self.deck_mask = self.encode_cards(game.deck)
        self.tableau_successors = {
            bit: self.encode_cards(game.tableau_successors[card])
            for card, bit in self.bit_by_card.items()
        }  # For each card's bit, the mask of cards that can be built on it.
        self._suit_sequences = [[ace] for ace in game.aces]
        for suit in self._suit_sequences:
            while successors := game.foundation_successors[suit[-1]]:
                suit += successors
        self.suit_masks = [self.encode_cards(suit) for suit in self._suit_sequences]
        self._foundation_cache: dict[int, FoundationMasks] = {}

    def encode_cards(self, cards: Iterable[Card]) -> int:
        return sum(map(self.bit_by_card.__getitem__, cards))

    def encode_foundations(self, position: Position) -> int:
        """Return the mask of all cards on the foundations of `position`."""
        return sum(self.encode_cards(position.piles[pile].cards) for pile in self._game.foundations)

    def compute_max_foundation_mask(self, unavailable: int) -> int:
        """Return the most that the foundations can hold without the cards in `unavailable`."""
        foundation_mask = 0
        for suit in self._suit_sequences:
            for card in map(self.bit_by_card.__getitem__, suit):
                if card & unavailable:
                    break
                foundation_mask |= card
        return foundation_mask

    def get_foundation_masks(self, foundation_mask: int) -> FoundationMasks:
        """Return the cached `FoundationMasks` for the cards in `foundation_mask`."""
        if not (masks := self._foundation_cache.get(foundation_mask)):
            heights = [(foundation_mask & suit).bit_count() for suit in self.suit_masks]
            suits = list(zip(self._suit_sequences, heights, strict=True))
            safe_limits = self._game.compute_safe_heights([suit[:height] for suit, height in suits])
            playable = {suit[height]: height for suit, height in suits if height < len(suit)}
            masks = self._foundation_cache[foundation_mask] = FoundationMasks(
                self.encode_cards(playable),
                self.encode_cards(
                    card for card, height in playable.items() if height <= safe_limits[card.is_red]
                ),
                self.encode_cards(suit[height - 1] for suit, height in suits if height),
            )
        return masks


get_card_encoding = cache(CardEncoding)
