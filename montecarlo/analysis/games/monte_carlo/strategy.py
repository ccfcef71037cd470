"""The lessons' rules as scores of a round, for the variants that consolidate in reading order."""

from collections.abc import Collection, Iterator, Sequence

from montecarlo.analysis.games.monte_carlo.explanations.round_outcome import NONADJACENT_DISTANCES
from montecarlo.analysis.games.monte_carlo.rounds import generate_all_rounds, make_greedy_round
from montecarlo.analysis.games.monte_carlo.solver import MonteCarloSolver
from montecarlo.analysis.results import Rule

type DiscardMasks = tuple[int, ...]

_MAX_ENDGAME_STOCK_SIZE = 7


class Strategy:
    """Compares rounds by `rules`. The stock is used only to count cards, as a player can."""

    def __init__(self, solver: MonteCarloSolver, rules: Collection[str] = tuple(Rule)) -> None:
        self._model, self._loss_detector = solver.model, solver.loss_detector
        self._rules = frozenset(rules)

    def find_broken_rule(
        self, state: bytes, played: DiscardMasks, better: DiscardMasks
    ) -> Rule | None:
        """Return the rule that the round `played` breaks, given the `better` round, or None.

        Pairs before the first gap may only have been deferred, so a round breaks no rule if it
        breaks none with some of them added. A late mistake that breaks none is a misread endgame.
        """
        discard_masks, cell_mask = self._model.get_discard_masks(state), sum(played)
        deferred_masks = [mask for mask in discard_masks if mask < cell_mask & -cell_mask]
        completions = (played + added for _, added in generate_all_rounds(deferred_masks))
        if any(
            self.improve_round(state, completion, discard_masks) == completion
            for completion in completions
        ):
            if {*better} == {*select_urgent_discards(played)} != {*played}:
                return Rule.WAIT
            is_late = len(state) - self._model.cell_count <= _MAX_ENDGAME_STOCK_SIZE
            return Rule.ENDGAME if is_late else None
        improved = self.improve_round(state, played, discard_masks)
        if not {*improved} <= {*played}:
            return Rule.THREE
        scores, played_scores = self._score_round(state, improved), self._score_round(state, played)
        return next((rule for rule in scores if scores[rule] != played_scores[rule]), None)

    def improve_round(
        self, state: bytes, chosen: DiscardMasks, discard_masks: Sequence[int]
    ) -> DiscardMasks:
        """Return the best round within one change of `chosen`. Ties go to more discards."""
        return max(
            [chosen, *self._generate_neighbors(chosen, discard_masks)],
            key=lambda masks: (*self._score_round(state, masks).values(), len(masks)),
        )

    def _generate_neighbors(
        self, chosen: DiscardMasks, discard_masks: Sequence[int]
    ) -> Iterator[DiscardMasks]:
        """Yield the rounds that drop one of `chosen`, or swap in an overlapping discard."""
        if self._rules and len(chosen) > 1:
            yield from (chosen[:index] + chosen[index + 1 :] for index in range(len(chosen)))
        if Rule.THREE in self._rules:
            overlapping = (
                mask for mask in discard_masks if mask not in chosen and mask & sum(chosen)
            )
            yield from (make_greedy_round((mask, *chosen))[1] for mask in overlapping)

    def _score_round(self, state: bytes, chosen: DiscardMasks) -> dict[Rule, int]:
        """Return each active rule's score for the grid that `chosen` leaves, by priority."""
        model, partners, cell_mask = self._model, self._model.matching_kinds, sum(chosen)
        grid = model.apply_round(state[: model.cell_count], cell_mask)
        remaining_cards = grid + state[model.cell_count :]
        pair_count = len(make_greedy_round(model.get_discard_masks(grid))[1])
        too_close = [
            (a, b)
            for distance in NONADJACENT_DISTANCES
            for a, b in zip(grid, grid[distance:], strict=False)
            if b in partners[a]
        ]
        last_pair_count = sum(
            sum(map(remaining_cards.count, partners[a] | partners[b])) == 2 for a, b in too_close
        )
        scores = {
            Rule.INTERLOCK: not self._loss_detector.find_visible_blocking_kinds(state, cell_mask),
            Rule.PICTURE: pair_count > 0,
            Rule.LEAVE: pair_count,
            Rule.LAST_PAIR: -last_pair_count,
            Rule.DISTANCES: -len(too_close),
        }
        return {rule: score for rule, score in scores.items() if rule in self._rules}


def select_urgent_discards(chosen: DiscardMasks) -> DiscardMasks:
    """Return the last discards in reading order, without those that lie wholly before them."""
    later_cells = 0
    for mask in sorted(chosen, reverse=True):
        if mask < later_cells & -later_cells:
            break
        later_cells |= mask
    return tuple(mask for mask in chosen if mask & later_cells)
