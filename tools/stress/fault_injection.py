"""Fail the Nth file-system call of each storage operation, for every N, and check for data loss.

Each call fails with EIO, ENOSPC and EACCES, once and persistently. Needs Linux and a C compiler.
"""

import ctypes
import errno
import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME
from montecarlo.storage import maintenance
from montecarlo.storage.attempts import Attempt
from montecarlo.storage.files import BACKUP_NAME
from montecarlo.storage.salvage import load_file
from montecarlo.storage.save_slots import SaveSlotRepository
from montecarlo.storage.schema import LATEST_FORMAT
from montecarlo.storage.store import Store
from tools.stress import corruption
from tools.stress.corruption import DATABASE_NAME, PAGE_SIZE, RESULTS_QUERY, Corruption

_ERRORS = (errno.EIO, errno.ENOSPC, errno.EACCES)
_STORED_GAME_COUNT = 30
_LAST_CALL = 2**31 - 1

type Results = set[tuple[object, ...]]


class Scenario(NamedTuple):
    """A game is launched, saved, backed up and closed; calls fail from the start of `step`."""

    step: str
    file_format: int = LATEST_FORMAT
    damage: Callable[[Path], object] = lambda directory: None


SCENARIOS = {
    "Launch": Scenario("launch"),
    "Save": Scenario("save"),
    "Backup": Scenario("backup"),
    "Quit": Scenario("quit"),
    "Migration from format 1": Scenario("launch", 1),
    "Migration from format 2": Scenario("launch", 2),
    "Migration from format 3": Scenario("launch", 3),
    "Recovery from a zeroed page": Scenario(
        "launch", damage=Corruption(DATABASE_NAME, 2 * PAGE_SIZE).apply_to
    ),
    "Recovery from a missing file": Scenario(
        "launch", damage=lambda directory: (directory / DATABASE_NAME).unlink()
    ),
}


class Fault(NamedTuple):
    first_call: int  # Counted from 1.
    last_call: int
    error_number: int


class Injector:
    """Controls the preloaded library."""

    def __init__(self) -> None:
        self._library = ctypes.CDLL(None)
        self._directory = (ctypes.c_char * 4096).in_dll(self._library, "fault_directory")
        self.call_count = ctypes.c_int.in_dll(self._library, "call_count")

    def start_failing(self, directory: Path, fault: Fault) -> None:
        names = ("call_count", "first_failing_call", "last_failing_call", "fault_errno")
        for name, value in zip(names, (0, *fault), strict=True):
            ctypes.c_int.in_dll(self._library, name).value = value
        self._directory.value = bytes(directory)

    def stop_failing(self) -> None:
        self._directory.value = b""


def finish_game(open_store: Store) -> None:
    """Play a game to its end, which stores one result."""
    play, slots = (
        Attempt(Session(DEFAULT_GAME, DEFAULT_GAME.make_numbered_deal(1))),
        SaveSlotRepository(open_store),
    )
    while moves := play.session.get_legal_moves():
        play.session.play_move(moves[0])
    # In a save slot of its own, so that it abandons no game.
    play.is_started = play.is_opened = True
    slots.save_attempt(play)


def query_results(open_store: Store) -> Results:
    return set(open_store.read(lambda database: database.execute(RESULTS_QUERY).fetchall()) or ())


def verify_directory(directory: Path, stored: Results, new_count: int) -> None:
    """Assert that a launch finds the `stored` results, `new_count` more, and the other state."""
    with closing(Store(directory)) as reopened:
        reopened.run_maintenance()
        actual = query_results(reopened)
        assert not reopened.save_error, reopened.save_error
        assert stored <= actual, f"{len(stored - actual)} stored results were lost"
        assert len(actual - stored) >= new_count, "the new result was lost without a warning"
        assert reopened.settings.felt == "blue", "a setting was lost"
        assert SaveSlotRepository(reopened).find_latest_attempt("freecell"), (
            "a game in progress was lost"
        )


def run_trial(
    injector: Injector, scenario: Scenario, original: Path, stored: Results, fault: Fault
) -> tuple[int, bool]:
    """Return how many calls the scenario's step made, and whether the player was told of a fault.

    The files must hold everything at the end of the step, as after a kill, and again once the
    fault has ended and the store has caught up.
    """
    directory, crash_copy = original.with_name("trial"), original.with_name("crash")
    for path in (directory, crash_copy):
        shutil.rmtree(path, ignore_errors=True)
    shutil.copytree(original, directory)
    backup_bytes = (directory / BACKUP_NAME).read_bytes() if scenario.file_format > 1 else b""
    call_count = 0

    @contextmanager
    def run_step(step: str) -> Iterator[None]:
        nonlocal call_count
        if step == scenario.step:
            injector.start_failing(directory, fault)
        yield
        if step == scenario.step:
            call_count = injector.call_count.value

    with run_step("launch"):
        open_store = Store(directory)
    assert stored <= query_results(open_store) or open_store.save_error, "results were hidden"
    with run_step("save"):
        finish_game(open_store)
        is_saved = open_store.flush_writes(timeout=0)
    assert is_saved or open_store.save_error, "the player was not told that saving is behind"
    generation = open_store.generation
    if scenario.step == "quit":
        with run_step("quit"):
            open_store.close()
    else:
        with run_step("backup"):
            open_store.run_maintenance()
        if open_store.generation != generation:  # The store has reconnected, and tries again.
            open_store.run_maintenance()
    is_told = bool(open_store.save_error or "could not" in str(open_store.take_notice()))
    injector.stop_failing()

    if backup_bytes and (directory / BACKUP_NAME).read_bytes() != backup_bytes:
        backed_up = set(load_file(directory / BACKUP_NAME).database.execute(RESULTS_QUERY))
        assert stored <= backed_up, "the backup was replaced by a worse one"
    elif scenario.step == "backup":
        assert is_told, "the player was not told that the backup failed"
    if scenario.step != "quit":
        shutil.copytree(directory, crash_copy)
        verify_directory(crash_copy, stored, int(is_saved))
        assert open_store.flush_writes(), "saving did not catch up"
        open_store.close()
    verify_directory(directory, stored, 1)
    return call_count, is_told


def run_scenario(name: str, trial_slice: slice) -> tuple[int, Counter[str]]:
    """Run `trial_slice` of the scenario's trials. Return its call count, and outcome counts."""
    maintenance.SYNC_SECONDS = 3600  # The trials run maintenance themselves, in a fixed order.
    injector, scenario = Injector(), SCENARIOS[name]
    with TemporaryDirectory() as root:
        original = Path(root, "original").resolve()
        file_format = scenario.file_format
        corruption.build_directory(original, _STORED_GAME_COUNT, file_format, file_format > 1)
        stored = corruption.read_results(original / DATABASE_NAME)
        if file_format == LATEST_FORMAT:
            Store(original).close()
        scenario.damage(original)
        call_count, is_told = run_trial(injector, scenario, original, stored, Fault(0, 0, 0))
        assert call_count, "no call was intercepted"
        assert not is_told, "a fault was reported where there was none"
        counts = Counter[str]()
        cases = list(product(range(1, call_count + 1), _ERRORS, (False, True)))
        for call, error_number, is_persistent in cases[trial_slice]:
            fault = Fault(call, _LAST_CALL if is_persistent else call, error_number)
            try:
                _, is_told = run_trial(injector, scenario, original, stored, fault)
            except Exception as error:
                error.add_note(f"{name}, {fault}")
                raise
            counts.update(trials=1, told=is_told)
    return call_count, counts


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--stride", type=int, default=1, help="run only every Nth trial")
    options = parser.parse_args()
    if not hasattr(ctypes.CDLL(None), "fault_directory"):
        with TemporaryDirectory() as build_directory:
            library, source = Path(build_directory, "faults.so"), Path(__file__).with_suffix(".c")
            subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
            command = [sys.executable, *sys.orig_argv[1:]]
            return subprocess.call(command, env=os.environ | {"LD_PRELOAD": str(library)})
    step = options.stride * (os.process_cpu_count() or 1)
    slices = [slice(start, None, step) for start in range(0, step, options.stride)]
    with ProcessPoolExecutor() as executor:
        for name in SCENARIOS:
            shards = executor.map(partial(run_scenario, name), slices)
            call_counts, counts = zip(*shards, strict=True)
            total = sum(counts, Counter[str]())
            cells = call_counts[0], total["trials"], total["trials"] - total["told"], total["told"]
            print(f"| {name} |", *(f"{cell:,} |" for cell in cells), flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
