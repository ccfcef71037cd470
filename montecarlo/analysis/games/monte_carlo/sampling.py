"""Estimates how often the grid that a round leaves is winnable, over sampled stock orders."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from math import factorial, prod, sqrt
from random import Random
from typing import NamedTuple

from montecarlo.analysis.games.monte_carlo.model import GAP
from montecarlo.analysis.games.monte_carlo.solver import MonteCarloSolver, SearchResult
from montecarlo.analysis.results import Solvability
from montecarlo.analysis.tasks import Task
from montecarlo.engine.deals import shuffle_items

_BATCH_SIZE = 16
# Node limits: for all samples together, and the minimum for one.
_TOTAL_NODE_LIMIT = 20_000
_MIN_SAMPLE_NODE_LIMIT = 200
_SEARCH_OVERHEAD_NODES = 2
_NODES_PER_YIELD = 100
_UNKNOWN_WIN_WEIGHT = 0.6
_UPPER_BOUND_Z_SCORE = 1.5
_MAX_ENUMERABLE_STOCK_SIZE = 6
_CACHE_SIZE = 400


class SampleStats(NamedTuple):
    """Sample results. `upper_bound` never rises, and is the estimate once `is_final`.

    The best of several rounds can thus be found without finishing the others, and does not depend
    on which others are compared. `is_exact` means that every stock order has been decided.
    """

    upper_bound: float = 1
    win_count: int = 0
    unknown_count: int = 0
    sample_count: int = 0
    node_count: int = 0
    is_final: bool = False
    is_exact: bool = False

    @property
    def win_fraction(self) -> float:
        return (
            (self.win_count + _UNKNOWN_WIN_WEIGHT * self.unknown_count) / self.sample_count
            if self.sample_count
            else 0
        )

    @property
    def lower_bound(self) -> float:
        """A conservative win fraction, for use when sampling stops early."""
        if self.is_final or not self.sample_count:
            return self.upper_bound if self.is_final else 0
        margin = sqrt(self.sample_count * (1 - self.win_fraction) + 1) / 2
        return max(0, self.win_fraction - margin / self.sample_count)


class Sampler:
    """Uses the same samples for every round from a state, to reduce the variance of differences."""

    def __init__(self, solver: MonteCarloSolver, max_samples: int) -> None:
        self._solver, self._deal_stock = solver, solver.model.deal_stock
        self._max_samples = max_samples
        # The queries within one round concern the same few grids.
        self._get_stats_cache = lru_cache(_CACHE_SIZE)(_create_stats_cache)

    def get_samples(self, unseen: bytes) -> list[bytes]:
        is_known = self._solver.model.is_order_known(unseen)
        return [unseen] if is_known else _generate_samples(unseen, self._max_samples)

    def solve_sample(self, grid: bytes, sample: bytes) -> Task[SearchResult]:
        return self._solver.solve_state(
            self._deal_stock(grid, sample), _get_sample_node_limit(bytes(sorted(sample)))
        )

    def extend_stats(self, grid: bytes, unseen: bytes, stats: SampleStats) -> Task[SampleStats]:
        """Return `stats` updated with the next batch of samples."""
        stats_cache = self._get_stats_cache(grid, unseen)
        if stats.sample_count not in stats_cache:
            stats_cache[stats.sample_count] = yield from self._run_batch(grid, unseen, stats)
        return stats_cache[stats.sample_count]

    def _run_batch(self, grid: bytes, unseen: bytes, previous: SampleStats) -> Task[SampleStats]:
        samples = self.get_samples(unseen)
        batch = samples[previous.sample_count : previous.sample_count + _BATCH_SIZE]
        win_count, unknown_count, node_count = yield from self._count_outcomes(
            grid, batch, _get_sample_node_limit(unseen)
        )
        stats = SampleStats(
            win_count=previous.win_count + win_count,
            unknown_count=previous.unknown_count + unknown_count,
            sample_count=previous.sample_count + len(batch),
            node_count=previous.node_count + node_count,
        )
        sample_limit = min(len(samples), stats.sample_count * _TOTAL_NODE_LIMIT / stats.node_count)
        is_final = stats.sample_count >= sample_limit
        upper_bound = (
            stats.win_fraction
            if is_final
            else _compute_upper_bound(stats.win_fraction, stats.sample_count, sample_limit)
        )
        is_exact = (
            is_enumerable(unseen)
            and stats.sample_count == _count_orders(unseen)
            and not stats.unknown_count
        )
        return stats._replace(
            upper_bound=min(previous.upper_bound, upper_bound), is_final=is_final, is_exact=is_exact
        )

    def _count_outcomes(
        self, grid: bytes, samples: Sequence[bytes], node_limit: int
    ) -> Task[tuple[int, int, int]]:
        """Solve each sample, and return (win count, unknown count, node count)."""
        win_count = unknown_count = node_count = last_yield = 0
        for sample in samples:
            result = yield from self._solver.solve_state(self._deal_stock(grid, sample), node_limit)
            win_count += result.solvability is Solvability.WINNABLE
            unknown_count += result.solvability is Solvability.UNKNOWN
            node_count += result.node_count + _SEARCH_OVERHEAD_NODES
            if node_count - last_yield >= _NODES_PER_YIELD:
                last_yield = node_count
                yield
        yield
        return win_count, unknown_count, node_count


def _create_stats_cache(grid: bytes, unseen: bytes) -> dict[int, SampleStats]:
    """Return an empty map from a sample count to the stats after the following batch."""
    return {}


def _compute_upper_bound(win_fraction: float, sample_count: int, sample_limit: float) -> float:
    """Return the upper Wilson bound on the win fraction over all `sample_limit` samples."""
    spread = _UPPER_BOUND_Z_SCORE**2 * (1 / sample_count - 1 / sample_limit)
    margin = sqrt(spread * win_fraction * (1 - win_fraction) + spread**2 / 4)
    return min(1, (win_fraction + spread / 2 + margin) / (1 + spread))


def is_enumerable(unseen: bytes) -> bool:
    """Return whether `unseen` is short enough to enumerate all its orders."""
    return len(unseen) <= _MAX_ENUMERABLE_STOCK_SIZE


def _get_sample_node_limit(unseen: bytes) -> int:
    """Return the node limit for one sample, which is higher when `unseen` has few orders."""
    return max(_MIN_SAMPLE_NODE_LIMIT, _TOTAL_NODE_LIMIT // _count_orders(unseen))


@lru_cache(32)
def _count_orders(unseen: bytes) -> int:
    return factorial(len(unseen)) // prod(map(factorial, Counter(unseen).values()))


@lru_cache(4)
def _generate_samples(unseen: bytes, max_samples: int) -> list[bytes]:
    """Return up to `max_samples` orders of `unseen`, determined by `unseen` alone.

    A short stock's orders are enumerated. A longer one uses Latin squares: in each block, every
    card occurs once at every index, which is more uniform and faster than independent shuffles.
    """
    rng = Random(unseen)
    if is_enumerable(unseen):
        return shuffle_items(sorted(set(map(bytes, permutations(unseen)))), rng)[:max_samples]
    samples: list[bytes] = []
    while len(samples) < max_samples:
        cards, permutation = (
            bytes(shuffle_items(unseen, rng)),
            bytes(shuffle_items(range(len(unseen)), rng)),
        )
        rotations = (cards[offset:] + cards[:offset] for offset in range(len(cards)))
        samples += (permutation.translate(rotation.ljust(256, GAP)) for rotation in rotations)
    return samples[:max_samples]
