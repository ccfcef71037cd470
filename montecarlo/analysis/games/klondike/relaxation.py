"""A relaxation of Klondike with far fewer states. A position lost here is lost in the real game.

A card is pinned while it is face down or a base, and loose while it is elsewhere in a column.
In the relaxed game:

- an unpinned card is on its foundation as soon as no lower card of its suit is pinned;
- cards in the foundations, stock and waste may be built on the columns whenever that creates
  capacity, and removed again.

So the only move is to unpin a base, and the only constraint is capacity for the loose cards.
"""

from collections.abc import Sequence
from typing import NamedTuple

from montecarlo.analysis.search.card_bitset import CardEncoding, iter_bits
from montecarlo.analysis.tasks import Task


class _PinnedInfo(NamedTuple):
    """Masks derived from the pinned cards, and the loose masks known to win or lose with it."""

    bases: int
    playable: int
    unplaced: int  # Cards that are neither pinned nor on a foundation.
    winning_masks: list[int]
    losing_masks: list[int]


class RelaxedKlondike:
    def __init__(self, encoding: CardEncoding, kings: int, columns: Sequence[list[int]]) -> None:
        """Each of `columns` lists card bits from the bottom card to the base."""
        self._encoding, self._columns = encoding, columns
        self._column_masks = list(map(sum, columns))
        # The two chains of alternating colors, each a list of twin masks from ace to king.
        self._chains = []
        for queens in {encoding.tableau_successors[king] for king in iter_bits(kings)}:
            chain = [
                sum(
                    king for king in iter_bits(kings) if encoding.tableau_successors[king] == queens
                )
            ]
            while twins := encoding.tableau_successors[chain[0] & -chain[0]]:
                chain.insert(0, twins)
            self._chains.append(chain)
        self._pinned_cache: dict[int, _PinnedInfo] = {}

    def can_unpin(self, pinned: int, face_up: int) -> Task[bool]:
        """Return whether all cards in `pinned` can be unpinned, with `face_up` in the columns."""
        if not pinned:
            return True
        info = self._pinned_cache.get(pinned) or self._compute_pinned_info(pinned)
        bases, playable, unplaced, winning_masks, losing_masks = info
        loose = face_up & unplaced
        # Loose cards only consume capacity, so a subset of a winning mask wins, and a superset of a
        # losing mask loses.
        for superset in reversed(winning_masks):
            if loose & superset == loose:
                return True
        for subset in reversed(losing_masks):
            if loose & subset == subset:
                return False
        yield
        empty_column_count = len(self._columns) - bases.bit_count()
        for base in iter_bits(bases):
            if self._has_capacity(
                loose | base & ~playable, bases - base, pinned - base, empty_column_count
            ) and (yield from self.can_unpin(pinned - base, loose | base)):
                winning_masks.append(loose)
                return True
        losing_masks.append(loose)
        return False

    def _compute_pinned_info(self, pinned: int) -> _PinnedInfo:
        heights = [(mask & pinned).bit_count() for mask in self._column_masks]
        tops = zip(self._columns, heights, strict=True)
        bases = sum([column[height - 1] for column, height in tops if height])
        foundation_mask = self._encoding.compute_max_foundation_mask(pinned)
        playable = self._encoding.get_foundation_masks(foundation_mask).playable
        info = self._pinned_cache[pinned] = _PinnedInfo(
            bases, playable, ~(pinned | foundation_mask), [], []
        )
        return info

    def _has_capacity(self, loose: int, bases: int, pinned: int, empty_column_count: int) -> bool:
        """Return whether every `loose` card fits in a run on a base or in an empty column."""
        for chain in self._chains:
            open_run_count = 0  # Runs that still need a base or an empty column.
            for twins in chain:
                open_run_count -= (bases & twins).bit_count()
                if open_run_count > (twins & ~pinned).bit_count():
                    return False
                open_run_count = max(open_run_count, (loose & twins).bit_count())
            empty_column_count -= open_run_count
        return empty_column_count >= 0
