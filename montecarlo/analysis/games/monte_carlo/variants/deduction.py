"""Deductive play for No-Consolidation, from the visible cards alone.

A deductive player takes every pair that cannot be proved to lose, and then deals. A deal needs
no guess if that player wins it in whichever order those pairs are taken.
"""

from collections import defaultdict
from enum import IntEnum
from itertools import product

from montecarlo.analysis.games.monte_carlo.model import GAP, MonteCarloModel, clear_cells
from montecarlo.analysis.games.monte_carlo.pruning import LossDetector
from montecarlo.analysis.games.monte_carlo.rounds import generate_maximal_rounds, get_cell_indices
from montecarlo.analysis.results import Difficulty
from montecarlo.analysis.tasks import Task
from montecarlo.i18n import gettext


class Flaw(IntEnum):
    """Why a discard loses, simplest first. A single stock card is known by elimination."""

    NONE = 0
    STRANDS_CARDS = 1  # It leaves cards of its rank that can never be adjacent.
    GAP_TOO_EARLY = 2  # It opens a gap before every cell next to a partner of the last card.
    # Such a cell precedes the gap, but no discard can make it the first gap and win.
    NO_WINNING_GAP = 3


_DIFFICULTY_BY_FLAW = {
    Flaw.NONE: Difficulty.EASY,
    Flaw.STRANDS_CARDS: Difficulty.EASY,
    Flaw.GAP_TOO_EARLY: Difficulty.MEDIUM,
    Flaw.NO_WINNING_GAP: Difficulty.HARD,
}


class DeductiveSolver:
    def __init__(self, model: MonteCarloModel) -> None:
        self.model = model
        self._find_stranded_kind = LossDetector(model).find_stranded_kind

    def get_last_stock_kind(self, state: bytes) -> int | None:
        """Return the kind of the stock's only card, or None unless it has exactly one."""
        return state[-1] if len(state) == self.model.cell_count + 1 else None

    def find_flaw(self, state: bytes, discard_mask: int) -> Flaw:
        """Return why `discard_mask` loses, using the stock's contents but never its order."""
        remaining = clear_cells(state, discard_mask)
        if self._find_stranded_kind(remaining):
            return Flaw.STRANDS_CARDS
        if (
            not (last_kind := self.get_last_stock_kind(state))
            or self.find_winning_discard(remaining) is not None
        ):
            return Flaw.NONE
        neighbors = (
            cell
            for cells in self.model.game.adjacent_cells
            for cell, other in (cells, cells[::-1])
            if remaining[other] == last_kind
        )
        return Flaw.GAP_TOO_EARLY if min(neighbors) > remaining.index(GAP) else Flaw.NO_WINNING_GAP

    def find_winning_discard(self, state: bytes) -> int | None:
        """With one stock card, return a discard mask that wins, 0 if dealing now does, or None.

        Only the first gap matters, so every other discard can wait until after the deal.
        """
        discard_masks = [0] * (GAP in state) + self.model.get_discard_masks(state)
        return next(
            (
                discard_mask
                for discard_mask in discard_masks
                if not self._find_stranded_kind(self.model.apply_round(state, discard_mask))
            ),
            None,
        )

    def find_hardest_flaw(self, state: bytes) -> Task[Flaw | None]:
        """Return the hardest flaw to detect in forcing a win, or None if none can be forced."""
        hardest_flaw, states = Flaw.NONE, [state]
        for state in states:
            if self._find_stranded_kind(state) or (
                self.get_last_stock_kind(state) and self.find_winning_discard(state) is None
            ):
                return None
            flaws = {}
            for discard_mask in self.model.get_discard_masks(state):
                flaws[discard_mask] = self.find_flaw(state, discard_mask)
                yield
            hardest_flaw = max([hardest_flaw, *flaws.values()])
            if len(state) > self.model.cell_count + 1:
                cell_masks = self._get_maximal_cell_masks(
                    state, [discard_mask for discard_mask in flaws if not flaws[discard_mask]]
                )
                if cell_masks == {0}:
                    return None
                children = {self.model.apply_round(state, cell_mask) for cell_mask in cell_masks}
                states += sorted(children.difference(states))
        return hardest_flaw

    def grade_state(self, state: bytes) -> Task[Difficulty | None]:
        hardest_flaw = yield from self.find_hardest_flaw(state)
        return None if hardest_flaw is None else _DIFFICULTY_BY_FLAW[hardest_flaw]

    def describe_grades(self) -> dict[Difficulty, str]:
        return {
            # Translators: Describes a kind of deal.
            Difficulty.WINNABLE: gettext("Any deal that can be won by reasoning, with no guess."),
            # Translators: What an easy deal demands. To strand cards is to leave them unable to
            # pair.
            Difficulty.EASY: gettext("Take no pair that strands the other two of its rank."),
            # Translators: What a medium deal demands. The last card is that of the stock.
            Difficulty.MEDIUM: gettext("Also work out the last card, and where it must land."),
            # Translators: What a hard deal demands. The last card is that of the stock.
            Difficulty.HARD: gettext("Also see which pairs can open a gap for the last card."),
        }

    def _get_maximal_cell_masks(self, state: bytes, discard_masks: list[int]) -> set[int]:
        """Return the cell mask of every maximal round that uses only `discard_masks`."""
        masks_by_kind = defaultdict(list)
        for discard_mask in discard_masks:
            masks_by_kind[state[get_cell_indices(discard_mask)[0]]].append(discard_mask)
        options_by_kind = (
            {cell_mask for cell_mask, _ in generate_maximal_rounds(kind_masks)}
            for kind_masks in masks_by_kind.values()
        )
        return set(map(sum, product(*options_by_kind)))
