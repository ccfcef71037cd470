"""Estimates win probability for the hints and reviews of the variants that consolidate.

A round's value depends only on the grid that it leaves and on the unseen cards, and a state's
value is that of its best round. A discard from the best round therefore changes no estimate.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from math import ceil
from typing import NamedTuple

from montecarlo.analysis.games.monte_carlo import weights
from montecarlo.analysis.games.monte_carlo.exact_outcomes import (
    RoundPlan,
    find_exact_plan,
)
from montecarlo.analysis.games.monte_carlo.model import GAP, clear_cells
from montecarlo.analysis.games.monte_carlo.rounds import EMPTY_ROUND, Round
from montecarlo.analysis.games.monte_carlo.sampling import Sampler, SampleStats
from montecarlo.analysis.games.monte_carlo.solver import MonteCarloSolver
from montecarlo.analysis.move_evaluation import WinProbabilities
from montecarlo.analysis.tasks import Task
from montecarlo.engine.position import MaskedPosition, Move


class SearchLimits(NamedTuple):
    """Limits for choosing a round: rounds considered, samples for each, and total nodes."""

    max_rounds: int
    max_samples: int
    node_limit: int


# The other variants have many more rounds, and most of them are good.
_SEARCH_LIMITS = {
    "monte-carlo": SearchLimits(128, 256, 50_000),
    "monte-carlo/thirteens": SearchLimits(64, 128, 15_000),
    "monte-carlo/6x6": SearchLimits(64, 128, 15_000),
    "monte-carlo/rank-or-suit": SearchLimits(8, 32, 1_500),
    "monte-carlo/two-decks": SearchLimits(32, 64, 8_000),
    "monte-carlo/columns": SearchLimits(32, 64, 8_000),
}
_QUICK_MAX_ROUNDS, _QUICK_NODE_LIMIT = 8, 1_500
_FULL_EFFORT_MOVE_COUNT = 3  # With more moves, the quick limits are divided, to bound latency.
_MAX_REACHABLE_GRIDS = 60
# Dealing from a stock this short leaves nothing unknown, so the win fraction needs no calibration.
_FINAL_DEAL_STOCK_SIZE = 3
_PLAN_CACHE_SIZE = 200


@dataclass(slots=True)
class Candidate:
    """One way to finish the round, and the consolidated `grid` that it leaves.

    `reachable_count` is the number of grids reachable from it without the stock, up to a cap.
    """

    round: Round
    grid: bytes
    unseen: bytes
    reachable_count: int
    stats: SampleStats = field(default_factory=SampleStats)


class WinProbabilityEstimator:
    """Takes states of masked positions. Its caches never change a result."""

    def __init__(self, solver: MonteCarloSolver) -> None:
        self.solver = solver
        self._model = model = solver.model
        self._limits = _SEARCH_LIMITS[model.game.id]
        self.sampler = Sampler(solver, self._limits.max_samples)
        self._weights = weights.WEIGHTS[model.game.id]
        self._plans: dict[bytes, RoundPlan] = {}

    def estimate_win_probabilities(
        self, masked: MaskedPosition, on_progress: Callable[[WinProbabilities], object] | None
    ) -> Task[WinProbabilities]:
        """Return the win probability of `masked` and of each legal move."""
        model = self._model
        state = model.encode_position(masked)
        masks_by_discard = {
            move: discard_mask
            for discard_mask, move in model.get_discard_moves(model.game.get_grid(masked)).items()
        }
        masks_by_move = {
            move: masks_by_discard.get(move, 0) for move in model.game.get_legal_moves(masked)
        }
        by_move: dict[Move, float] = {}
        if self._model.is_order_known(state[model.cell_count :]) or not masks_by_move:
            on_progress = None
        if on_progress:
            effort_fraction = min(1, _FULL_EFFORT_MOVE_COUNT / len(masks_by_move))
            for move, discard_mask in masks_by_move.items():
                estimate = yield from self.estimate_quickly(
                    clear_cells(state, discard_mask), effort_fraction, deal_now=not discard_mask
                )
                # 0 and 1 are reserved for proved results.
                by_move[move] = min(max(estimate, weights.MIN_PROBABILITY), weights.MAX_PROBABILITY)
            on_progress(WinProbabilities(max(by_move.values()), dict(by_move), is_exact=False))
        plan = yield from self.get_best_plan(state)
        # The best round's moves go first, since their values are already known.
        for move in sorted(
            masks_by_move, key=lambda move: masks_by_move[move] not in (plan.round[1] or (0,))
        ):
            by_move[move] = (
                yield from self.find_plan_with_discard(state, masks_by_move[move])
            ).win_probability
            if on_progress:
                provisional = {
                    option: min(probability, plan.win_probability)
                    for option, probability in by_move.items()
                }
                on_progress(WinProbabilities(plan.win_probability, provisional, is_exact=False))
        is_exact = {plan.win_probability, *by_move.values()} <= {0, 1}
        return WinProbabilities(
            plan.win_probability, {move: by_move[move] for move in masks_by_move}, is_exact
        )

    def get_best_plan(self, state: bytes) -> Task[RoundPlan]:
        """Return the best round from `state` and its win probability, with caching."""
        if not (plan := self._plans.get(state)):
            plan = yield from self._compute_plan(state)
            if len(self._plans) >= _PLAN_CACHE_SIZE:
                self._plans.clear()
            self._plans[state] = plan
        return plan

    def find_plan_with_discard(self, state: bytes, discard_mask: int) -> Task[RoundPlan]:
        """Return the best plan that starts with `discard_mask`, or that deals now if it is 0."""
        best = yield from self.get_best_plan(state)
        cell_mask, discard_masks = best.round
        if discard_mask in discard_masks:
            return RoundPlan(
                best.win_probability,
                (
                    cell_mask,
                    (
                        discard_mask,
                        *(other_mask for other_mask in discard_masks if other_mask != discard_mask),
                    ),
                ),
            )
        if discard_mask:
            probability, (cell_mask, discard_masks) = yield from self.get_best_plan(
                clear_cells(state, discard_mask).rstrip(GAP)
            )
            round_ = cell_mask | discard_mask, (discard_mask, *discard_masks)
        else:
            probability = (
                (yield from self._estimate_after_deal(state))
                if discard_masks
                else best.win_probability
            )
            round_ = EMPTY_ROUND
        # A round that was pruned as dominated can be estimated slightly higher.
        return RoundPlan(min(probability, best.win_probability), round_)

    def evaluate_round(self, state: bytes, round_: Round, *, is_finished: bool) -> Task[RoundPlan]:
        """Return the plan that deals after `round_`, or continues it best unless `is_finished`.

        The result does not depend on the order of the discards.
        """
        best = yield from self.get_best_plan(state)
        cell_mask, discard_masks = round_
        if cell_mask == best.round[0] or not best.win_probability:
            return RoundPlan(best.win_probability, round_)
        if not is_finished and {*discard_masks} <= {*best.round[1]}:
            return best
        remaining = clear_cells(state, cell_mask).rstrip(GAP)
        if is_finished:
            probability = yield from self._estimate_after_deal(remaining)
        else:
            probability, continuation = yield from self.get_best_plan(remaining)
            if probability:
                round_ = cell_mask | continuation[0], discard_masks + continuation[1]
        return RoundPlan(min(probability, best.win_probability), round_)

    def estimate_quickly(
        self, state: bytes, effort_fraction: float = 1, *, deal_now: bool = False
    ) -> Task[float]:
        """Return a rough win probability after the best round, or after dealing if `deal_now`.

        `effort_fraction` scales the limits on rounds and nodes.
        """
        if self._model.is_order_known(state[self._model.cell_count :]):
            return (
                yield from self.get_best_plan(
                    self._model.apply_round(state, 0) if deal_now else state
                )
            ).win_probability
        if deal_now:
            candidates = [self._create_candidate(state, EMPTY_ROUND)[0]]
        else:
            candidates, _ = yield from self._generate_candidates(
                state, ceil(effort_fraction * _QUICK_MAX_ROUNDS)
            )
        if not candidates:
            return 0
        best_candidate = yield from self._select_candidate(
            candidates, ceil(effort_fraction * _QUICK_NODE_LIMIT)
        )
        return self._compute_probability(best_candidate, best_candidate.stats.lower_bound)

    def find_best_candidate(self, state: bytes) -> Task[tuple[Candidate, bool]]:
        """Return the best candidate, fully sampled, and whether every round is proved to lose."""
        candidates, is_complete = yield from self._generate_candidates(
            state, self._limits.max_rounds
        )
        best_candidate = yield from self._select_candidate(candidates, self._limits.node_limit)
        yield from self._finish_sampling(best_candidate)
        return best_candidate, is_complete and all(
            candidate.stats.is_exact and not candidate.stats.upper_bound for candidate in candidates
        )

    def compute_features(self, candidate: Candidate, win_fraction: float) -> tuple[float, ...]:
        """Return the calibration features of `candidate` at `win_fraction`."""
        return weights.compute_features(
            weights.score_round(win_fraction, candidate.reachable_count), len(candidate.unseen)
        )

    def _compute_plan(self, state: bytes) -> Task[RoundPlan]:
        exact_plan = yield from find_exact_plan(self.solver, state)
        if exact_plan and exact_plan.win_probability:
            return exact_plan
        if not any(self._model.generate_rounds(state)):
            return RoundPlan(0)
        if exact_plan:  # The game is lost, but the score can still be improved.
            candidates, _ = yield from self._generate_candidates(state, self._limits.max_rounds)
            return RoundPlan(
                0, max(candidates, key=lambda candidate: candidate.reachable_count).round
            )
        best_candidate, is_proved_loss = yield from self.find_best_candidate(state)
        probability = self._compute_probability(best_candidate, best_candidate.stats.upper_bound)
        return RoundPlan(
            probability if probability or is_proved_loss else weights.MIN_PROBABILITY,
            best_candidate.round,
        )

    def _estimate_after_deal(self, state: bytes) -> Task[float]:
        if self._model.is_order_known(state[self._model.cell_count :]):
            return (
                yield from self.get_best_plan(self._model.apply_round(state, 0))
            ).win_probability
        candidate, _ = self._create_candidate(state, EMPTY_ROUND)
        yield from self._finish_sampling(candidate)
        return self._compute_probability(candidate, candidate.stats.upper_bound)

    def _generate_candidates(
        self, state: bytes, max_rounds: int
    ) -> Task[tuple[list[Candidate], bool]]:
        """Return the undominated candidates among `max_rounds` rounds, and whether none remain.

        A round is dominated if its grid is still reachable after a smaller round, which reveals
        stock cards sooner.
        """
        grid, rounds = state[: self._model.cell_count], self._model.generate_rounds(state)
        candidates: list[Candidate] = []
        dominated_grids: set[bytes] = set()
        for round_ in islice(rounds, max_rounds):
            if self._model.apply_round(grid, round_[0]) not in dominated_grids:
                candidate, reachable_grids = self._create_candidate(state, round_)
                candidates.append(candidate)
                dominated_grids.update(reachable_grids)
                yield
        return candidates, not any(rounds)

    def _create_candidate(self, state: bytes, round_: Round) -> tuple[Candidate, list[bytes]]:
        """Return the candidate for `round_`, and the grids that it dominates."""
        cell_count = self._model.cell_count
        grid = self._model.apply_round(state[:cell_count], round_[0])
        reachable_grids = self._find_reachable_grids(grid)
        candidate = Candidate(
            round_, grid, state[cell_count:], min(len(reachable_grids), _MAX_REACHABLE_GRIDS)
        )
        if self.solver.loss_detector.find_visible_blocking_kinds(state, round_[0]):
            candidate.stats = SampleStats(upper_bound=0, is_final=True, is_exact=True)
        return candidate, reachable_grids

    def _find_reachable_grids(self, start_grid: bytes) -> list[bytes]:
        """Return a capped list of grids reachable one discard at a time, without the stock."""
        apply_round, get_discard_masks = self._model.apply_round, self._model.get_discard_masks
        reachable_grids, seen = [start_grid], {start_grid}
        for grid in reachable_grids:
            if len(reachable_grids) > _MAX_REACHABLE_GRIDS:
                break
            for discard_mask in get_discard_masks(grid):
                if (child := apply_round(grid, discard_mask)) not in seen:
                    seen.add(child)
                    reachable_grids.append(child)
        return reachable_grids

    def _select_candidate(self, candidates: list[Candidate], node_limit: int) -> Task[Candidate]:
        """Sample the candidate with the best upper bound until it is final, and return it.

        On reaching `node_limit`, return the candidate with the best lower bound instead.
        """

        def rank_by_upper_bound(candidate: Candidate) -> tuple[float, float]:
            return self._get_sort_key(candidate, candidate.stats.upper_bound)

        while sum(candidate.stats.node_count for candidate in candidates) < node_limit:
            best_candidate = max(candidates, key=rank_by_upper_bound)
            if best_candidate.stats.is_final:
                return best_candidate
            best_candidate.stats = yield from self.sampler.extend_stats(
                best_candidate.grid, best_candidate.unseen, best_candidate.stats
            )
        return max(
            candidates,
            key=lambda candidate: self._get_sort_key(candidate, candidate.stats.lower_bound),
        )

    def _finish_sampling(self, candidate: Candidate) -> Task[None]:
        while not candidate.stats.is_final:
            candidate.stats = yield from self.sampler.extend_stats(
                candidate.grid, candidate.unseen, candidate.stats
            )

    def _get_sort_key(self, candidate: Candidate, win_fraction: float) -> tuple[float, float]:
        _, _, score, *_ = self.compute_features(candidate, win_fraction)
        return self._compute_probability(candidate, win_fraction), score

    def _compute_probability(self, candidate: Candidate, win_fraction: float) -> float:
        """Convert `win_fraction` to a probability, calibrated unless the deal reveals all."""
        if candidate.stats.is_exact and not win_fraction:
            return 0
        unseen_count = len(candidate.unseen)
        unseen_after_deal = (
            len(candidate.grid) - candidate.grid.count(GAP) + unseen_count - self._model.cell_count
        )
        if unseen_count <= _FINAL_DEAL_STOCK_SIZE and unseen_after_deal <= 1:
            if candidate.stats.is_exact or not candidate.stats.is_final:
                return win_fraction
            return min(max(win_fraction, weights.MIN_PROBABILITY), weights.MAX_PROBABILITY)
        return weights.predict_probability(
            self._weights, self.compute_features(candidate, win_fraction)
        )
