"""Fast proofs that a state is unwinnable.

Each returns the *blocking kinds*, whose cards cannot all be discarded, or b"" without a proof.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import combinations
from operator import getitem

from montecarlo.analysis.games.monte_carlo.model import (
    GAP,
    HIGH_BITS,
    MonteCarloModel,
    clear_cells,
    int_from_bytes,
    make_translation_table,
)
from montecarlo.analysis.games.monte_carlo.rounds import get_cell_indices
from montecarlo.engine.cards import DECK, Card
from montecarlo.games.monte_carlo import Consolidation

_COUNT_BITS = 5  # Bits per counter. Gaps are counted as a kind, and fit too.


class LossDetector:
    """`find_blocking_kinds(state)` runs the variant's proof on a state just after a deal."""

    def __init__(self, model: MonteCarloModel) -> None:
        self._model = model
        matching_kinds = model.matching_kinds
        # A family is a kind plus the only kind that it matches, numbered by the lower of the two.
        # Kinds that match several kinds, or none, have family 0.
        self._family_table = make_translation_table(
            min(kind, *matching_kinds[kind]) if len(matching_kinds.get(kind, ())) == 1 else 0
            for kind in range(1, len(DECK) + 1)
        )
        self.depends_on_order = model.consolidates_in_reading_order and any(self._family_table)
        if self.depends_on_order:
            self.find_blocking_kinds = self.find_interlocked_kinds
        elif model.game.consolidation is Consolidation.IN_COLUMNS:
            self.find_blocking_kinds = self.find_separated_kind
        else:
            self.find_blocking_kinds = (
                self.find_odd_group if model.game.has_consolidation else self.find_stranded_kind
            )

    def find_visible_blocking_kinds(self, state: bytes, cell_mask: int) -> bytes:
        """Return kinds that block every stock order after discarding `cell_mask` and dealing."""
        remaining, cell_count = clear_cells(state, cell_mask), self._model.cell_count
        if not self.depends_on_order:
            return self.find_blocking_kinds(remaining)
        stock_families = remaining[cell_count:].translate(self._family_table)
        grid = remaining[:cell_count].replace(GAP, b"")
        return self.find_blocking_kinds(
            bytes(0 if self._family_table[kind] in stock_families else kind for kind in grid)
        )

    def select_blocking_cards(
        self, blocking_kinds: bytes, cards: Sequence[Card]
    ) -> tuple[Card, ...]:
        """Return those of `cards` whose kind or family is among those of `blocking_kinds`."""
        families = set(blocking_kinds.translate(self._family_table)) - {0}
        cards_with_kinds = zip(cards, self._model.encode_cards(cards), strict=True)
        return tuple(
            card
            for card, kind in cards_with_kinds
            if kind in blocking_kinds or self._family_table[kind] in families
        )

    def find_interlocked_kinds(self, state: bytes) -> bytes:
        """Return the kinds of two last pairs that each enclose a card of the other, as in A B A B.

        Cards at distance 2 or 3 in reading order are never adjacent, and distances only shrink.
        Such a pair must wait for every card between its two, so two pairs can deadlock.
        """
        families = state.translate(self._family_table)
        packed, high_bits = int_from_bytes(families, "little"), HIGH_BITS[len(state)]
        three_apart = high_bits - (packed ^ packed >> 24) & high_bits
        two_or_three_apart = high_bits - (packed ^ packed >> 16) & high_bits | three_apart
        consecutive_starts = two_or_three_apart & two_or_three_apart >> 8
        starts = consecutive_starts | three_apart & two_or_three_apart >> 16
        while starts:
            cell = starts.bit_length() // 8 - 1
            bit = 0x80 << 8 * cell
            starts ^= bit
            if families[cell] and families.count(families[cell]) == 2:
                other_cell = cell + (1 if consecutive_starts & bit else 2)
                if families[other_cell] and families.count(families[other_cell]) == 2:
                    return bytes([state[cell], state[other_cell]])
        return b""

    def find_stranded_kind(self, state: bytes) -> bytes:
        """For No-Consolidation: return a kind with more isolated cards than the stock has."""
        model = self._model
        masks_by_kind = defaultdict(list)
        for discard_mask in model.get_discard_masks(state):
            masks_by_kind[state[get_cell_indices(discard_mask)[0]]].append(discard_mask)
        grid, stock = state[: model.cell_count], state[model.cell_count :]
        for kind in model.matching_kinds:
            deficit = grid.count(kind) - stock.count(kind)
            if deficit > 0 and kind not in masks_by_kind:
                return bytes([kind])
            if deficit > 2 and all(a & b for a, b in combinations(masks_by_kind[kind], 2)):
                return bytes([kind])
        return b""

    def find_separated_kind(self, state: bytes) -> bytes:
        """For Columns: return a kind whose cards are too many columns apart to be paired."""
        counts = sum(map(getitem, self._count_increments, state, strict=False))
        column_count = self._model.game.column_count
        bits_per_kind = _COUNT_BITS * (column_count + 1)
        for kind in self._model.matching_kinds:
            if _is_unpairable(
                counts >> bits_per_kind * kind & (1 << bits_per_kind) - 1, column_count
            ):
                return bytes([kind])
        return b""

    @cached_property
    def _count_increments(self) -> list[list[int]]:
        """The increment to the packed counts for each index in a state, and each kind.

        Each kind has a counter of `_COUNT_BITS` bits for each column, then one for the stock.
        """
        cell_count, column_count = self._model.cell_count, self._model.game.column_count
        counter_indices = (
            index % column_count if index < cell_count else column_count
            for index in range(len(DECK))
        )
        kinds = range(max(self._model.matching_kinds) + 1)
        return [
            [1 << _COUNT_BITS * (kind * (column_count + 1) + counter_index) for kind in kinds]
            for counter_index in counter_indices
        ]

    def find_odd_group(self, state: bytes) -> bytes:
        """Return the smallest odd-sized group of kinds that match only one another."""
        matching_kinds = self._model.matching_kinds
        unvisited, odd_groups = set(state) - {0}, []
        while unvisited:
            group = [unvisited.pop()]
            for kind in group:
                if not unvisited:
                    break
                group += unvisited & matching_kinds[kind]
                unvisited -= matching_kinds[kind]
            if len(group) % 2:
                odd_groups.append(bytes(group))
        return min(odd_groups, key=len, default=b"")


@cache
def _is_unpairable(counts: int, column_count: int) -> bool:
    """Return whether the stock has too few cards to pair off one kind with these packed `counts`.

    A card pairs only within its column or the next, but a stock card may land anywhere. From the
    left, each unpaired card takes a partner from the next column if there is one.
    """
    carry = unmatched_count = 0
    for _ in range(column_count):
        counts, count = divmod(counts, 1 << _COUNT_BITS)
        unmatched_count += carry and not count
        carry = (count + carry) % 2 if count else 0
    return unmatched_count + carry > counts
