"""Black-box measurements of the installed program and of Aisleriot, on one Xvfb display."""

import ctypes
import os
import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any

from montecarlo import analysis
from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME
from montecarlo.i18n import ENGLISH
from montecarlo.storage.attempts import Attempt
from montecarlo.storage.save_slots import SaveSlotRepository
from montecarlo.storage.store import Store
from tools.art.screenshot import play_greedy_session
from tools.benchmarks.report import (
    compute_percentile,
    format_milliseconds,
    print_heading,
    print_row,
)
from tools.data import storage_fixtures
from tools.harness.xvfb import VirtualDisplay, XdotoolPlayer, wait_until

_AISLERIOT_PATH = shutil.which("sol", path=f"{os.environ['PATH']}:/usr/games")
_LAUNCH_COUNT = 21
_IDLE_SECONDS = 30


def read_resident_megabytes(pid: int) -> float:
    """Return the resident megabytes of process `pid` and all its descendants."""
    status = Path(f"/proc/{pid}/status").read_text()
    own_megabytes = int(status.partition("VmRSS:")[2].split()[0]) / 1024
    children_files = Path(f"/proc/{pid}/task").glob("*/children")
    return own_megabytes + sum(
        read_resident_megabytes(int(child))
        for path in children_files
        for child in path.read_text().split()
    )


def _read_cpu_seconds(pid: int) -> float:
    tasks = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def _start_program(
    screen: VirtualDisplay, command: Sequence[str], home_directory: Path
) -> subprocess.Popen[Any]:
    """Start `command` with HOME and the XDG data and cache paths in `home_directory`."""
    directories = {
        "HOME": home_directory,
        "XDG_DATA_HOME": home_directory,
        "XDG_CACHE_HOME": home_directory / "cache",
    }
    screen.environment |= {name: str(directory) for name, directory in directories.items()}
    screen.environment.pop("MONTECARLO_HOME", None)
    return screen.start_process(command, stderr=subprocess.DEVNULL)


def _measure_launch(
    screen: VirtualDisplay, command: Sequence[str], home_directory: Path
) -> tuple[float, float]:
    """Return (seconds until cards are visible, resident megabytes 1.5 s later)."""
    start = time.perf_counter()
    process = _start_program(screen, command, home_directory)
    wait_until(screen.is_showing_cards, interval=0.003)
    seconds = time.perf_counter() - start
    time.sleep(1.5)
    megabytes = read_resident_megabytes(process.pid)
    process.terminate()
    process.wait(timeout=30)
    wait_until(lambda: not screen.is_showing_cards())
    return seconds, megabytes


def _save_session(home_directory: Path, session: Session, language: str = ENGLISH) -> None:
    with closing(Store(home_directory / "montecarlo")) as store:
        store.change_settings(tips=3, language=language)
        SaveSlotRepository(store).save_attempt(Attempt(session, is_started=True))


def benchmark_launch(command: str, temp_directory: Path) -> None:
    storage_fixtures.write_database(temp_directory / "full" / "montecarlo", 100_000)
    # This also completes a new database's first check, during which quitting needs confirmation.
    languages = {"resumed": ENGLISH, "full": ENGLISH, "german": "de", "japanese": "ja"}
    for directory_name, language in languages.items():
        session = play_greedy_session(DEFAULT_GAME, 7, 6)
        _save_session(temp_directory / directory_name, session, language)
    results = defaultdict(list)
    with VirtualDisplay() as screen:
        for iteration in range(_LAUNCH_COUNT + 1):
            runs = {
                "Aisleriot": ([_AISLERIOT_PATH or "", "-v", "monte-carlo"], "aisleriot"),
                "Into a resumed game": ([command], "resumed"),
                "In German": ([command], "german"),
                "In Japanese": ([command], "japanese"),
                "First ever, nothing cached": ([command], f"first {iteration}"),
                "With 100,000 stored games": ([command], "full"),
            }
            for name, (arguments, directory_name) in runs.items():
                if arguments[0]:
                    results[name].append(
                        _measure_launch(screen, arguments, temp_directory / directory_name)
                    )
    print_heading(f"Launch (median of {_LAUNCH_COUNT})", "time", "ratio", "memory", "ratio")
    medians = {
        name: [*map(median, zip(*samples[1:], strict=True))] for name, samples in results.items()
    }
    baseline_seconds, baseline_megabytes = next(iter(medians.values()))
    for name, (seconds, megabytes) in medians.items():
        print_row(
            name,
            format_milliseconds(seconds),
            f"{seconds / baseline_seconds:.2f}",
            f"{megabytes:.1f} MB",
            f"{megabytes / baseline_megabytes:.2f}",
        )


class _XTestMouse:
    """Sends button events through XTest, not a subprocess, so that their time is known."""

    def __init__(self, screen: VirtualDisplay) -> None:
        self._xlib, self._xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._xlib.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(
            self._xlib.XOpenDisplay(screen.environment["DISPLAY"].encode())
        )

    def set_button(self, *, is_pressed: bool) -> None:
        self._xtest.XTestFakeButtonEvent(self._display, 1, is_pressed, 0)
        self._xlib.XFlush(self._display)

    def close(self) -> None:
        self._xlib.XCloseDisplay(self._display)


def benchmark_play(command: str, temp_directory: Path) -> None:
    """Measure click latency and memory over a game with a hint before each move, then idle CPU."""
    session = Session(DEFAULT_GAME, DEFAULT_GAME.make_numbered_deal(987_654_321))
    solution_moves = analysis.run_to_completion(
        analysis.solve_position(DEFAULT_GAME, session.position)
    ).moves
    _save_session(temp_directory / "play", session)
    with VirtualDisplay() as screen, closing(_XTestMouse(screen)) as mouse:
        process = _start_program(screen, [command], temp_directory / "play")
        player, latencies = XdotoolPlayer(screen), []
        layout = player.compute_layout(DEFAULT_GAME)
        for move in solution_moves[:-1]:
            player.press_keys("h")
            time.sleep(0.5)
            transforms = layout.card_layout.get_transforms(session.position)
            for card in move.cards:
                x, y = layout.card_layout.make_card_box(*transforms[card][:2]).center
                screen.run_xdotool(
                    *player.make_mousemove_arguments(x * layout.scale, y * layout.scale)
                )
                pointer_y = int(
                    screen.run_xdotool("getmouselocation").split()[1].removeprefix("y:")
                )
                mouse.set_button(is_pressed=True)
                time.sleep(0.08)
                before, start = screen.read_pixel_row(pointer_y), time.perf_counter()
                mouse.set_button(is_pressed=False)
                wait_until(lambda: screen.read_pixel_row(pointer_y) != before, interval=0.0003)  # noqa: B023
                latencies.append(time.perf_counter() - start)
            session.play_move(move) if move.cards else player.play_move(session, move)
            player.wait_until_stable()
        megabytes = read_resident_megabytes(process.pid)
        time.sleep(3)
        cpu_seconds_before = _read_cpu_seconds(process.pid)
        time.sleep(_IDLE_SECONDS)
        idle_cpu_fraction = (_read_cpu_seconds(process.pid) - cpu_seconds_before) / _IDLE_SECONDS
    print_heading("In play")
    print_row(
        "Click to changed pixels: median, worst",
        format_milliseconds(median(latencies)),
        format_milliseconds(compute_percentile(latencies, 1)),
    )
    print_row("Memory after a whole game with hints", f"{megabytes:.1f} MB")
    print_row("Idle with the clock running, share of a core", f"{idle_cpu_fraction:.3%}")
