"""Timing and table formatting that the benchmarks share."""

import time
from collections.abc import Callable, Sequence


def print_row(label: str, *values: str) -> None:
    print(f"  {label:52}" + "".join(f"{value:>12}" for value in values), flush=True)


def print_heading(title: str, *columns: str) -> None:
    print(f"\n{title:54}" + "".join(f"{column:>12}" for column in columns), flush=True)


def format_milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.{int(seconds < 0.1)}f} ms"


def compute_percentile(values: Sequence[float], fraction: float) -> float:
    return sorted(values)[min(int(fraction * len(values)), len(values) - 1)]


def measure_seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start
