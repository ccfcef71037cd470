"""Monte Carlo's rules, compiled into byte strings and bit masks for fast search.

A *state* has one byte for each grid cell in reading order, then one for each stock card, next
card first. The byte is 0 for a gap, or else the card's *kind*: cards of one kind match the same
cards. Trailing gaps are stripped, so a won state is empty. A *card code* identifies one card:
1 + its index in `_CARDS`. The `rounds` module defines cell masks and discard masks.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from operator import attrgetter

from montecarlo.analysis.games.monte_carlo.rounds import (
    IndivisibleRounds,
    Round,
    generate_nondeferrable_rounds,
    generate_rounds_by_size,
    get_cell_indices,
    make_cell_mask,
)
from montecarlo.engine.cards import DECK, Card
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.games.monte_carlo import STOCK, Consolidation, MonteCarlo
from montecarlo.games.shared.decks import TWO_DECKS

GAP = b"\0"
int_from_bytes = int.from_bytes  # Bound once: the attribute lookup costs as much as the call.
# HIGH_BITS[n] has bit 7 set in each of n bytes. For states a and b as integers, `HIGH_BITS[n] - (a
# ^ b)` keeps bit 7 in exactly the bytes where they are equal.
HIGH_BITS = [int_from_bytes(b"\x80" * length, "little") for length in range(len(TWO_DECKS) + 1)]
_CARDS = DECK + TWO_DECKS
_CARD_CODES = {card: code for code, card in enumerate([None, *_CARDS])}
_NO_MATCH = 15  # Attribute values stay below 16, clear of direction bits 4 to 7.


def clear_cells(state: bytes, cell_mask: int) -> bytes:
    """Return `state` with the cells in `cell_mask` set to gaps. The length is unchanged."""
    return (int_from_bytes(state, "little") & ~cell_mask).to_bytes(len(state), "little")


def make_translation_table(values: Iterable[int], gap_value: int = 0) -> bytes:
    """Return a `bytes.translate` table that maps 0 to `gap_value` and i + 1 to `values[i]`."""
    return bytes([gap_value, *values]).ljust(256, GAP)


class MonteCarloModel:
    """Encodes positions as states, and generates their moves and successors.

    `apply_round(state, cell_mask)` returns the state after discarding those cells and dealing.
    `deal_stock(grid, stock)` returns the state after dealing `stock` onto a consolidated `grid`.
    """

    def __init__(self, game: MonteCarlo) -> None:
        self.game = game
        self.cell_count = game.cell_count
        matches_by_card = [{other for other in DECK if game.is_match(card, other)} for card in DECK]
        self._kind_table = make_translation_table(
            matches_by_card.index(matches_by_card[DECK.index(card.face)]) + 1 for card in _CARDS
        )
        self.matching_kinds = {
            kind: {self._kind_table[_CARD_CODES[card]] for card in matches_by_card[kind - 1]}
            for kind in set(self._kind_table) - {0}
        }
        attribute_tables = (
            _make_attribute_tables(attrgetter(name), matches_by_card) for name in ("rank", "suit")
        )
        self._attribute_tables = [tables for tables in attribute_tables if tables]
        single_discard_table = make_translation_table(map(game.can_discard_alone, DECK))
        self._single_discard_table = single_discard_table if any(single_discard_table) else None
        # Maps each bit of a move mask to its discard mask.
        self._discard_masks_by_bit = {
            1 << 8 * cell: make_cell_mask(cell) for cell in range(self.cell_count)
        }
        # By grid length, for each direction: (the shift in bits to the neighbor, the direction's
        # bit in every byte, that bit only in cells that have such a neighbor).
        self._directions: list[list[tuple[int, int, int]]] = [
            [] for _ in range(self.cell_count + 1)
        ]
        for direction, distance in enumerate(
            sorted({j - i for i, j in game.adjacent_cells}, reverse=True)
        ):
            masks_by_bit = {
                0x80 << 8 * i: make_cell_mask(i, j)
                for i, j in game.adjacent_cells
                if j - i == distance
            }
            for length, directions in enumerate(self._directions):
                direction_bits = HIGH_BITS[length] >> direction
                directions.append(
                    (8 * distance, direction_bits, sum(masks_by_bit) >> direction & direction_bits)
                )
            self._discard_masks_by_bit |= {
                flag >> direction: discard_mask for flag, discard_mask in masks_by_bit.items()
            }
        self.indivisible_rounds = IndivisibleRounds(self._discard_masks_by_bit)
        self.consolidates_in_reading_order = game.consolidation is Consolidation.IN_READING_ORDER
        self.apply_round = (
            _discard_and_consolidate
            if self.consolidates_in_reading_order
            else self._discard_and_refill
        )
        self.deal_stock = bytes.__add__ if self.consolidates_in_reading_order else self._fill_gaps
        columns = range(game.column_count if game.consolidation is Consolidation.IN_COLUMNS else 0)
        self._column_slices = [
            slice(column, self.cell_count, game.column_count) for column in columns
        ]

    def encode_position(self, position: Position) -> bytes:
        return self._encode_card_codes(position).translate(self._kind_table)

    def encode_cards(self, cards: Iterable[Card | None]) -> bytes:
        """Return the kind of each card, with 0 for None."""
        return bytes(map(_CARD_CODES.__getitem__, cards)).translate(self._kind_table)

    def is_order_known(self, stock: bytes) -> bool:
        """Return whether `stock` is open, or has at most one kind and so only one order."""
        return self.game.has_open_stock or len(set(stock)) <= 1

    def get_discard_moves(self, grid: Sequence[Card | None]) -> dict[int, Move]:
        """Return the legal discards in `grid`, as moves keyed by discard mask."""
        card_codes = bytes(map(_CARD_CODES.__getitem__, grid))
        return {
            discard_mask: _decode_discard(card_codes, discard_mask)
            for discard_mask in self.get_discard_masks(card_codes.translate(self._kind_table))
        }

    def generate_rounds(self, state: bytes) -> Iterator[Round]:
        """Yield the non-redundant rounds from `state`, in a variant that consolidates."""
        if self.consolidates_in_reading_order:
            gap_mask = make_cell_mask(state.index(GAP)) if GAP in state else 0
            return generate_nondeferrable_rounds(self.get_discard_masks(state), gap_mask)
        # Deferring a discard is never neutral here: it changes where stock cards land.
        has_gaps = self.can_deal_after(state, 0)
        return (
            round_
            for round_ in generate_rounds_by_size(self.get_discard_masks(state))
            if round_[0] or has_gaps
        )

    def can_deal_after(self, state: bytes, cell_mask: int) -> bool:
        """Return whether a deal is legal after discarding the cells in `cell_mask`."""
        return self.apply_round(state, cell_mask) != clear_cells(state, cell_mask).rstrip(GAP)

    def compute_move_mask(self, state: bytes) -> int:
        """Return an integer with one bit for each legal discard in `state`.

        The bit is in the little-endian byte of the discard's first cell. Bit 0 is a card that goes
        alone. Bits 7 down to 4 are the four directions, by decreasing distance in reading order.
        """
        grid = state[: self.cell_count]
        move_mask = (
            int_from_bytes(grid.translate(self._single_discard_table), "little")
            if self._single_discard_table
            else 0
        )
        for value_table, partner_table in self._attribute_tables:
            values = int_from_bytes(grid.translate(value_table), "little")
            partner_values = int_from_bytes(grid.translate(partner_table), "little")
            for shift, direction_bits, start_bits in self._directions[len(grid)]:
                move_mask |= direction_bits - (partner_values ^ values >> shift) & start_bits
        return move_mask

    def decode_move_mask(self, move_mask: int) -> list[int]:
        """Return the discard masks for `move_mask`, in reading order of their first cells."""
        discard_masks = []
        while move_mask:
            bit = move_mask & -move_mask
            move_mask ^= bit
            discard_masks.append(self._discard_masks_by_bit[bit])
        return discard_masks

    def get_discard_masks(self, state: bytes) -> list[int]:
        return self.decode_move_mask(self.compute_move_mask(state))

    def decode_rounds(self, position: Position, rounds: Iterable[Round]) -> tuple[Move, ...]:
        """Return the moves of `rounds`, each followed by a deal unless it would change nothing."""
        card_codes = self._encode_card_codes(position)
        moves = []
        for cell_mask, discard_masks in rounds:
            moves += [_decode_discard(card_codes, discard_mask) for discard_mask in discard_masks]
            remaining, card_codes = (
                clear_cells(card_codes, cell_mask),
                self.apply_round(card_codes, cell_mask),
            )
            if remaining.rstrip(GAP) != card_codes:
                moves.append(DEAL)
        return tuple(moves)

    def _encode_card_codes(self, position: Position) -> bytes:
        """Return `position` laid out as a state, but with card codes instead of kinds."""
        cards = [*self.game.get_grid(position), *reversed(position.piles[STOCK].cards)]
        return bytes(map(_CARD_CODES.__getitem__, cards)).rstrip(GAP)

    def _discard_and_refill(self, state: bytes, cell_mask: int) -> bytes:
        """Return the state after discarding `cell_mask`, closing up any columns and dealing."""
        remaining = bytearray(clear_cells(state, cell_mask))
        for column in self._column_slices:
            if 0 in (kinds := remaining[column]):
                remaining[column] = kinds.replace(GAP, b"").ljust(len(kinds), GAP)
        return self._fill_gaps(
            bytes(remaining[: self.cell_count]), bytes(remaining[self.cell_count :])
        )

    def _fill_gaps(self, grid: bytes, stock: bytes) -> bytes:
        """Return the state after dealing `stock` into the gaps of `grid`, in reading order."""
        grid = grid.ljust(self.cell_count, GAP)
        dealt_kinds = stock[: grid.count(GAP)]
        for kind in dealt_kinds:
            grid = grid.replace(GAP, bytes([kind]), 1)
        return (grid + stock[len(dealt_kinds) :]).rstrip(GAP)


def _discard_and_consolidate(state: bytes, cell_mask: int) -> bytes:
    """Return `state` without the cells in `cell_mask` and without gaps."""
    return (
        ((int_from_bytes(state, "little") | cell_mask) ^ cell_mask)
        .to_bytes(len(state), "little")
        .replace(GAP, b"")
    )


def _decode_discard(card_codes: bytes, discard_mask: int) -> Move:
    indices = get_cell_indices(discard_mask)
    return _make_discard_move(card_codes[indices[0]], card_codes[indices[-1]])


@cache
def _make_discard_move(first_code: int, last_code: int) -> Move:
    return Move(tuple(_CARDS[code - 1] for code in dict.fromkeys((first_code, last_code))))


def _make_attribute_tables(
    get_attribute: Callable[[Card], object], matches_by_card: list[set[Card]]
) -> tuple[bytes, bytes] | None:
    """Return two translation tables for matching by rank or by suit, or None if it makes no pairs.

    The first maps a kind to its attribute value, numbered from 1. The second maps it to the value
    whose cards all match it, or to `_NO_MATCH`. `matches_by_card` is in `DECK` order.
    """
    values = list(dict.fromkeys(map(get_attribute, DECK)))
    groups = {
        number: {card for card in DECK if get_attribute(card) == value}
        for number, value in enumerate(values, 1)
    }
    partner_values = [
        next((number for number in groups if groups[number] <= matches), _NO_MATCH)
        for matches in matches_by_card
    ]
    if set(partner_values) == {_NO_MATCH}:
        return None
    return make_translation_table(
        values.index(get_attribute(card)) + 1 for card in DECK
    ), make_translation_table(partner_values, _NO_MATCH)
