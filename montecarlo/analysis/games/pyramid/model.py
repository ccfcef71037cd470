"""The search model for Pyramid, which plays out a fixed pairing of the cards. A card is one bit.

Discarding only uncovers cards and makes others adjacent, so a fixed pairing leaves no choice:
each pair is discarded as soon as possible. Kings are discarded singly, and are omitted.
"""

from collections.abc import Iterable, Iterator
from itertools import permutations, zip_longest

from montecarlo.analysis.search.cover_graph import build_cover_graph
from montecarlo.engine.cards import Card
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.games.matching.pyramid import ThirteensGame

type Pairing = dict[int, int]  # Maps each card to its partner, in both directions.

_NO_PARTNER = 1 << 62  # Sentinel partner of an unmatched card. It is never available.


class PyramidModel:
    def __init__(self, game: ThirteensGame, position: Position) -> None:
        self._game, self._position = game, position
        talon = game.talon
        assert talon.pass_limit
        self._remaining_passes = talon.pass_limit - position.pass_count
        self._bit_by_card = {
            card: 1 << index
            for index, card in enumerate(game.deck)
            if game.get_partner_key(game.get_match_key(card))
        }
        self._waste, self._stock = (
            [self._bit_by_card[card] for card in cards if card in self._bit_by_card]
            for cards in (
                position.piles[talon.waste_index].cards,
                position.piles[talon.stock_index].cards[::-1],
            )
        )
        self._cover_masks: dict[int, int] = {}  # For each tableau card, all cards that cover it.
        inclusive_masks: list[int] = []  # For each node, its cover mask plus its own card.
        for card, covers in build_cover_graph(game, position):
            cover_mask = 0
            for cover in covers:
                cover_mask |= inclusive_masks[cover]
            if card in self._bit_by_card:
                self._cover_masks[self._bit_by_card[card]] = cover_mask
            inclusive_masks.append(cover_mask | self._bit_by_card.get(card, 0))
        self._in_play_mask = sum([*self._cover_masks, *self._waste, *self._stock])
        self._goal_mask = (
            self._in_play_mask if game.max_score == len(game.deck) else sum(self._cover_masks)
        )
        self.node_count = 0

    def reorder_stock(self, cards: Iterable[Card]) -> None:
        """Put `cards`, which are in the stock, in that order. Any others keep their indices."""
        bits = [self._bit_by_card[card] for card in cards if card in self._bit_by_card]
        mask, ordered_bits = sum(bits), iter(bits)
        self._stock = [next(ordered_bits) if bit & mask else bit for bit in self._stock]

    def list_pairings(self) -> list[list[Pairing]]:
        """Return every pairing of the remaining cards, for each two complementary ranks."""
        game = self._game
        kinds: dict[int, list[int]] = {game.get_match_key(card): [] for card in self._bit_by_card}
        for card, bit in self._bit_by_card.items():
            if bit & self._in_play_mask:
                kinds[game.get_match_key(card)].append(bit)
        return [
            [_make_pairing(cards, order) for order in permutations(_pad_cards(others, len(cards)))]
            for kind, cards in kinds.items()
            if kind < game.get_partner_key(kind)
            and (others := kinds[game.get_partner_key(kind)]) + cards
        ]

    def count_turns_to_win(self, pairing: Pairing) -> int | None:
        """Return the stock turns needed to win with only the cards in `pairing`, or None.

        A winning line still wins with some ranks removed, since uncovered or adjacent cards stay
        so. A partial pairing that fails here therefore fails in the full game.
        """
        cover_masks, goal = self._cover_masks, self._goal_mask
        remaining = start = sum(pairing)
        waste = [card for card in self._waste if card & remaining]
        stock = [card for card in self._stock if card & remaining]
        # For a card whose partner is in the tableau, the mask of cards covering that partner.
        # Lookups default to `remaining`, so that any other card counts as blocked.
        prerequisites = {
            card: cover_masks[partner]
            for card, partner in pairing.items()
            if partner in cover_masks
        }
        tableau_pairs = [
            (card | partner, prerequisites[card] | prerequisites[partner])
            for card, partner in pairing.items()
            if card < partner and card in cover_masks and partner in cover_masks
        ]

        def discard_available(remaining: int) -> int:
            """Discard every pair that needs no stock card, and return the remaining mask."""
            previous = 0
            while remaining != previous:
                previous = remaining = _discard_uncovered_pairs(tableau_pairs, remaining)
                while waste and not prerequisites.get(waste[-1], remaining) & remaining:
                    remaining ^= waste[-1] | pairing[waste.pop()]
            return remaining

        turn_count = 0
        remaining = discard_available(remaining)
        for _ in range(self._remaining_passes):
            for card in stock:
                if not remaining & goal:
                    break
                if waste and waste[-1] == pairing[card]:
                    remaining = discard_available(remaining ^ card ^ waste.pop())
                elif not prerequisites.get(card, remaining) & remaining:
                    remaining = discard_available(remaining ^ card ^ pairing[card])
                else:
                    waste.append(card)
                    turn_count += 1
            stock, waste = waste, []
        self.node_count += 1 + (start ^ remaining).bit_count() // 2
        return None if remaining & goal else turn_count

    def generate_moves(self, pairing: Pairing) -> Iterator[Move]:
        """Yield the engine moves that win with `pairing`."""
        game, position = self._game, self._position

        def is_planned(cards: tuple[Card, ...]) -> bool:
            return (
                len(cards) == 1
                or pairing[self._bit_by_card[cards[0]]] == self._bit_by_card[cards[1]]
            )

        while not game.is_won(position):
            move = next(
                (move for move in game.get_card_moves(position) if is_planned(move.cards)), DEAL
            )
            position = apply_move(game, position, move)
            yield move


class OpenStockModel(PyramidModel):
    """A relaxation in which every card of the stock and waste is available.

    A pairing that fails here fails in every order of the stock.
    """

    def count_turns_to_win(self, pairing: Pairing) -> int | None:
        cover_masks, remaining = self._cover_masks, sum(pairing)
        pairs = [
            (card | partner, cover_masks.get(card, 0) | cover_masks.get(partner, 0))
            for card, partner in pairing.items()
            if card < partner != _NO_PARTNER
        ]
        remaining = _discard_uncovered_pairs(pairs, remaining)
        self.node_count += 1 + len(pairs) // 2
        return None if remaining & self._goal_mask else 0


def _discard_uncovered_pairs(pairs: list[tuple[int, int]], remaining: int) -> int:
    """Return `remaining` after discarding each (pair mask, cover mask) that becomes uncovered."""
    previous = 0
    while remaining != previous:
        previous = remaining
        for pair, covers in pairs:
            if not covers & remaining:
                remaining &= ~pair
    return remaining


def _pad_cards(cards: list[int], count: int) -> list[int]:
    return cards + [_NO_PARTNER] * (count - len(cards))


def _make_pairing(cards: list[int], others: tuple[int, ...]) -> Pairing:
    pairs = list(zip_longest(cards, others, fillvalue=_NO_PARTNER))
    return {a: b for pair in pairs for a, b in (pair, pair[::-1]) if a != _NO_PARTNER}
