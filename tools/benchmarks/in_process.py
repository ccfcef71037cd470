"""In-process timings of frames and features, in a real window on an Xvfb display."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pygame

from montecarlo import analysis
from montecarlo.engine.game import Game
from montecarlo.engine.position import DEAL
from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.games.monte_carlo import VARIANTS
from montecarlo.ui.toolkit import theme
from tools.art.screenshot import play_greedy_session
from tools.benchmarks.report import (
    compute_percentile,
    format_milliseconds,
    measure_seconds,
    print_heading,
    print_row,
)
from tools.data import storage_fixtures
from tools.harness.window_driver import WindowDriver
from tools.harness.xvfb import VirtualDisplay

FULL_HD, _ULTRA_HD = (1920, 1080), (3840, 2160)
FIRST_DEAL = 555_000_001


@contextmanager
def start_display(
    size: tuple[int, int], stored_game_count: int = 0
) -> Iterator[Callable[[Session], WindowDriver]]:
    """Start Xvfb, and yield a function that opens a window on a session with its caches warm."""
    with VirtualDisplay(size) as screen, TemporaryDirectory() as data_directory:
        storage_fixtures.write_database(Path(data_directory), stored_game_count)
        display = {"DISPLAY": screen.environment["DISPLAY"], "SDL_VIDEODRIVER": "x11"}
        with patch.dict(os.environ, display):
            try:
                yield lambda session: _preload_scene(
                    WindowDriver(Path(data_directory), session, size, tips=3)
                )
            finally:
                pygame.display.quit()


def _preload_scene(driver: WindowDriver) -> WindowDriver:
    while driver.window.scene.preload_next_card():
        pass
    return driver


def _measure_frames(driver: WindowDriver, action: Callable[[], object]) -> list[float]:
    """Run `action`, and return the seconds spent on each frame until the animation ends."""
    frame_times: list[float] = []
    run_iteration = driver.window.run_iteration
    with patch.object(
        driver.window,
        "run_iteration",
        lambda *arguments: frame_times.append(measure_seconds(partial(run_iteration, *arguments))),
    ):
        action()
        while driver.window.scene.is_animating:
            pygame.event.pump()
            driver.send_events(delay=theme.FRAME_INTERVAL * 1.001)
    return frame_times


def benchmark_consolidation() -> None:
    print_heading("Work per frame in a consolidation", "median", "99th", "worst")
    for size in (FULL_HD, _ULTRA_HD):
        with start_display(size) as open_window:
            for game in VARIANTS:
                frame_times: list[float] = []
                for deal_number in range(FIRST_DEAL, FIRST_DEAL + 4):
                    with open_window(Session(game, game.make_numbered_deal(deal_number))) as driver:
                        while moves := driver.app.table.legal_moves.moves:
                            if moves[0] == DEAL:
                                frame_times += _measure_frames(
                                    driver, partial(driver.press_keys, "Space")
                                )
                            else:
                                driver.play_move(moves[0])
                                driver.wait_until_idle()
                print_row(f"{game.variant} at {size[1]}p", *_format_distribution(frame_times))


def benchmark_resizing() -> None:
    print_heading("Dragging the window's edge", "median", "worst", "crisp in")
    for size in (FULL_HD, _ULTRA_HD):
        with (
            start_display(size) as open_window,
            open_window(play_greedy_session(DEFAULT_GAME, 7, 6)) as driver,
        ):
            frame_times = []
            for step in range(60, -1, -1):
                driver.window.window.size = (size[0] - 9 * step, size[1] - 5 * step)
                frame_times.append(
                    measure_seconds(
                        partial(driver.send_events, *pygame.event.get(), delay=theme.FRAME_INTERVAL)
                    )
                )
            scene, start, clock_start = driver.window.scene, time.perf_counter(), driver.app.now
            while scene.is_resizing or scene.is_animating:
                driver.window.run_iteration(clock_start + time.perf_counter() - start, [])
            print_row(
                f"Up to {size[1]}p",
                format_milliseconds(median(frame_times)),
                format_milliseconds(max(frame_times)),
                format_milliseconds(time.perf_counter() - start),
            )


def benchmark_panels() -> None:
    print_heading("Opening a panel at 1080p, with 100,000 stored games", "first", "again")
    with (
        start_display(FULL_HD, 100_000) as open_window,
        open_window(play_greedy_session(DEFAULT_GAME, 7, 6)) as driver,
    ):
        for name in ("Statistics", "New game", "More games", "Settings", "Share", "Help", "Learn"):
            times = []
            for _ in range(2):
                times.append(measure_seconds(partial(driver.click_targets, name)))
                driver.wait_until_idle()
                driver.press_keys("Esc")
            print_row(name, *map(format_milliseconds, times))


def benchmark_features() -> None:
    print_heading(
        "From input to answer at 1080p (worst of 6 deals)",
        "deal",
        "hint",
        "verdict",
        "paste",
    )
    with start_display(FULL_HD) as open_window:
        for game in VARIANTS:
            times: list[list[float]] = [[] for _ in range(4)]
            with open_window(Session(game, game.make_numbered_deal(1))) as driver:
                driver.app.games.random.seed(FIRST_DEAL)
                for _ in range(6):
                    measure_response = partial(_measure_response, driver)
                    for column, chord in enumerate(["F2", "H", "C"]):
                        times[column].append(measure_response(partial(driver.press_keys, chord)))
                    driver.press_keys("Esc", "Ctrl+C")
                    times[3].append(measure_response(partial(driver.press_keys, "Ctrl+V")))
            print_row(str(game.variant), *(format_milliseconds(max(column)) for column in times))


def _measure_response(driver: WindowDriver, action: Callable[[], object]) -> float:
    """Return the seconds taken by `action`, the tasks that it starts, and the next frame."""
    seconds = (
        measure_seconds(action)
        + measure_seconds(driver.run_tasks)
        + measure_seconds(partial(driver.send_events, delay=theme.FRAME_INTERVAL))
    )
    driver.wait_until_idle()
    return seconds


def benchmark_all_games() -> None:
    print_heading("Every game at 1080p", "deal worst", "frame 99th", "hint 95th", "slice 99th")
    with start_display(FULL_HD) as open_window:
        for game in GAMES.values():
            with open_window(Session(game, game.make_numbered_deal(FIRST_DEAL))) as driver:
                frame_times, hint_times, slice_times = _measure_hinted_play(driver, game)
                deal_seconds = max(
                    measure_seconds(partial(_deal_new_game, driver)) for _ in range(5)
                )
            print_row(
                game.id,
                format_milliseconds(deal_seconds),
                *(
                    format_milliseconds(compute_percentile(*arguments))
                    for arguments in ((frame_times, 0.99), (hint_times, 0.95), (slice_times, 0.99))
                ),
            )
        print_heading("The fullest tables at 1080p, per frame", "median", "99th", "worst")
        spider = play_greedy_session(GAMES["spider/four-suits"], FIRST_DEAL, 0)
        while DEAL in spider.get_legal_moves():
            spider.play_move(DEAL)
        for session in (spider, play_greedy_session(GAMES["mahjong/turtle"], FIRST_DEAL, 0)):
            with open_window(session) as driver:
                frame_times = _measure_hinted_play(driver, session.game)[0]
            print_row(session.game.title, *_format_distribution(frame_times))


def _deal_new_game(driver: WindowDriver) -> None:
    """Start a new game and wait for its deal, leaving no idle time to prefetch one."""
    games, previous = driver.app.games, driver.app.games.current_attempt
    games.start_new_game(previous.session.game)
    while games.current_attempt is previous:
        driver.window.run_tasks(0)


def _measure_hinted_play(
    driver: WindowDriver, game: Game
) -> tuple[list[float], list[float], list[float]]:
    """Follow up to 25 hints, and return the seconds per frame, per hint and per task slice."""
    frame_times, hint_times, slice_times = [0.0], [], []
    session = driver.app.table.session
    for _ in range(25):
        task = analysis.find_hint(game, session.position, session.positions[: session.cursor])
        start = last_time = time.perf_counter()
        try:
            while True:
                next(task)
                now = time.perf_counter()
                slice_times.append(now - last_time)
                last_time = now
        except StopIteration as stop:
            move = stop.value.move
        hint_times.append(time.perf_counter() - start)
        legal_moves = session.get_legal_moves()
        if not legal_moves:
            break
        # Without a hinted move, play any legal one so that there are frames to time.
        frame_times += _measure_frames(
            driver, partial(driver.play_move, legal_moves[0] if move is None else move)
        )
        driver.wait_until_idle()
    return frame_times, hint_times, slice_times or [0]


def _format_distribution(times: list[float]) -> list[str]:
    """Return the median, 99th percentile and maximum of `times`, formatted as milliseconds."""
    return [
        format_milliseconds(median(times)),
        format_milliseconds(compute_percentile(times, 0.99)),
        format_milliseconds(max(times)),
    ]
