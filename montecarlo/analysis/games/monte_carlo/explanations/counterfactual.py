"""Tests whether a difference between two grids causes one of them to lose.

Most differences are irrelevant. Each is patched in the worse grid, and counts as a cause only if
the patched grid wins most of the sampled stock orders that only the better grid won.
"""

from collections.abc import Iterable

from montecarlo.analysis.games.monte_carlo.sampling import Sampler
from montecarlo.analysis.results import Solvability
from montecarlo.analysis.tasks import Task

_MAX_DISCRIMINATING_SAMPLES = 16
_MIN_WIN_FRACTION = 0.6
# Node limits: for finding the samples, and for testing all candidates together.
_SAMPLING_NODE_LIMIT = 8_000
_TESTING_NODE_LIMIT = 12_000


class CounterfactualTest:
    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler
        self._node_count = 0
        self.discriminating_samples: list[bytes] = []

    def find_discriminating_samples(
        self, better_grid: bytes, worse_grid: bytes, unseen: bytes
    ) -> Task[None]:
        """Store the sampled orders of `unseen` that `better_grid` wins but not `worse_grid`."""
        for sample in self._sampler.get_samples(unseen):
            if not (yield from self._can_win(worse_grid, sample)) and (
                yield from self._can_win(better_grid, sample)
            ):
                self.discriminating_samples.append(sample)
            if (
                len(self.discriminating_samples) == _MAX_DISCRIMINATING_SAMPLES
                or self._node_count > _SAMPLING_NODE_LIMIT
            ):
                break
        self._node_count = 0

    def find_cause[T](self, candidates: Iterable[tuple[T, bytes]]) -> Task[T | None]:
        """Return the first candidate whose patched grid wins the most discriminating samples.

        `candidates` holds (candidate, patched grid) pairs. Return None if no grid wins
        `_MIN_WIN_FRACTION` of the samples.
        """
        best_candidate, max_losses = (
            None,
            int((1 - _MIN_WIN_FRACTION) * len(self.discriminating_samples)),
        )
        for candidate, patched_grid in candidates:
            if max_losses < 0 or self._node_count > _TESTING_NODE_LIMIT:
                break
            loss_count = 0
            for sample in self.discriminating_samples:
                loss_count += not (yield from self._can_win(patched_grid, sample))
                if loss_count > max_losses:
                    break
            else:
                best_candidate, max_losses = candidate, loss_count - 1
        return best_candidate

    def _can_win(self, grid: bytes, sample: bytes) -> Task[bool]:
        yield
        result = yield from self._sampler.solve_sample(grid, sample)
        self._node_count += result.node_count + 2
        return result.solvability is Solvability.WINNABLE
