"""Measures the CPU time of tasks: in total, and for the longest slice between yields."""

from itertools import pairwise
from random import Random
from time import process_time

from montecarlo.analysis import Difficulty, Task, generate_deal, run_to_completion
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import MonteCarlo


class Stopwatch:
    def __init__(self) -> None:
        self._total_times: list[float] = []
        self._longest_slice_times: list[float] = []

    def run_task[T](self, task: Task[T]) -> T:
        """Run `task` to completion, record its CPU times, and return its result."""
        timestamps = [process_time()]
        try:
            while True:
                next(task)
                timestamps.append(process_time())
        except StopIteration as stop:
            result: T = stop.value
        timestamps.append(process_time())
        self._total_times.append(timestamps[-1] - timestamps[0])
        self._longest_slice_times.append(max(end - start for start, end in pairwise(timestamps)))
        return result

    def __str__(self) -> str:
        slice_ms = 1000 * _get_percentile(sorted(self._longest_slice_times), 0.99)
        return (
            f"{format_distribution(self._total_times)}; 99% never go {slice_ms:.1f} "
            "without yielding"
        )


def format_distribution(times: list[float]) -> str:
    """Format the median, 95th and 99th percentile and maximum of `times` (seconds) in ms."""
    fractions = {"median": 0.5, "95%": 0.95, "99%": 0.99, "worst": 1}
    entries = (
        f"{name} {1000 * _get_percentile(sorted(times), fraction):.1f}"
        for name, fraction in fractions.items()
    )
    return f"ms: {', '.join(entries)}"


def _get_percentile(sorted_values: list[float], fraction: float) -> float:
    return sorted_values[round(fraction * (len(sorted_values) - 1))]


def start_session(game: MonteCarlo, deal_number: int) -> Session:
    """Return a session on deal `deal_number`.

    Without consolidation a shuffle is almost never winnable, so the number seeds a winnable deal.
    """
    if game.has_consolidation:
        return Session(game, game.make_numbered_deal(deal_number))
    return Session(
        game, run_to_completion(generate_deal(game, Difficulty.WINNABLE, Random(deal_number)))
    )
