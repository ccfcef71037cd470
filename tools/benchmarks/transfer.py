"""Measures an export and imports of many results, and the longest delay of the window meanwhile."""

import argparse
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, process_time, sleep

from montecarlo.storage.schema import migrate_database
from montecarlo.storage.store import Store
from montecarlo.ui.app.startup import initialize_pygame
from montecarlo.ui.app.window import GameWindow
from tools.data.storage_fixtures import write_database

_SLEEP_SECONDS = 0.01


def measure_operation(window: GameWindow, label: str, start_operation: Callable[[], None]) -> None:
    """Run the window's loop in real time until the operation ends, and print its figures."""
    start_time, start_cpu_time = monotonic(), process_time()
    start_operation()
    longest_delay = monotonic() - start_time
    while window.app.sharing.transfer.is_busy:
        iteration_time = monotonic()
        sleep(_SLEEP_SECONDS)
        window.run_iteration(monotonic(), [])
        longest_delay = max(longest_delay, monotonic() - iteration_time - _SLEEP_SECONDS)
    alert = window.app.services.messages.alert
    print(
        f"{label}: {monotonic() - start_time:.1f} s, {process_time() - start_cpu_time:.1f} s of "
        f"CPU, longest delay {longest_delay:.2f} s. {alert and alert.body}"
    )


def write_other_database(directory: Path, result_count: int) -> Path:
    """Write a database whose results have other ids than those of `write_database`."""
    path = write_database(directory, result_count, file_format=2)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE results SET play = play + 1")
        migrate_database(database)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=100_000)
    result_count = parser.parse_args().results
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    initialize_pygame()
    with TemporaryDirectory() as name:
        first_path = write_database(Path(name, "first"), result_count)
        other_path = write_other_database(Path(name, "other"), result_count)
        export_path = Path(name, "games.montecarlo")
        with closing(GameWindow(Store(Path(name, "home"), blocking=False))) as window:
            transfer = window.app.sharing.transfer
            window.run_iteration(monotonic(), [])
            for label, operation, path in (
                ("Import into a new installation", transfer.import_file, first_path),
                ("Export", transfer.export_file, export_path),
                ("Import again", transfer.import_file, export_path),
                ("Import of as many others, interleaved", transfer.import_file, other_path),
            ):
                measure_operation(window, label, partial(operation, str(path)))
        for path in (first_path, export_path):
            print(f"{path.name}: {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
