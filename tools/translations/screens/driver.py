"""A window that runs commands without animation, and draws no frame of its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from montecarlo import analysis
from montecarlo.analysis import Task
from montecarlo.engine.game import Game
from montecarlo.engine.position import Move, Position
from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.records.lenient_parser import parse_record
from montecarlo.ui.app.frame_presenter import FramePresenter
from montecarlo.ui.app.scene import Scene
from montecarlo.ui.state.hint_prefetcher import HintPrefetcher
from montecarlo.ui.table import examples
from montecarlo.ui.table.scale import compute_scale
from montecarlo.ui.toolkit import fonts
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import Control, FocusState
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.keys import COMMAND
from montecarlo.ui.toolkit.theme import FELTS
from tools.harness.window_driver import WindowDriver

_SEARCH_RESULTS: dict[object, Any] = {}
_load_font = cache(fonts.load_font)  # The tours use more sizes than its own cache holds.
_sample_moves = examples._sample_moves


@cache
def _list_sample_moves(game: Game) -> list[tuple[list[Position], Move]]:
    return list(_sample_moves(game))


class TourDriver(WindowDriver):
    def wait_until_idle(self) -> None:
        """Run the pending tasks, and the timers that are due."""
        scheduler = self.app.services.scheduler
        while scheduler.has_tasks or scheduler.run_timers():
            scheduler.run_tasks(1)
        self.window.scene.invalidate()

    def skip_time(self, seconds: float) -> None:
        self.app.advance_clock(self.app.now + seconds)
        self.wait_until_idle()

    def list_controls(self) -> list[Control]:
        if self.app.mode_stack.dialog:
            return self.draw_dialog(self.app.services.size).controls
        return self.window.scene.get_controls()

    def make_canvas(self, size: tuple[int, int]) -> Canvas:
        scale = compute_scale(size, 1, self.app.services.settings.text_size)
        return Canvas(Box(0, 0, *size).scale_by(1 / scale), scale, FELTS["green"], FocusState())

    def draw_dialog(self, size: tuple[int, int]) -> Canvas:
        """Draw the open dialog for a window of `size`, without the table behind it."""
        canvas, mode_stack = self.make_canvas(size), self.app.mode_stack
        assert mode_stack.dialog
        mode_stack.dialog.draw_dialog(canvas, mode_stack.close_dialog)
        return canvas

    def set_size(self, size: tuple[int, int]) -> None:
        if size != self.app.services.size:
            self.app.services.set_window_size(size, 1)
            self.wait_until_idle()

    def activate_control(self, key: str) -> None:
        action = next(item.action for item in reversed(self.list_controls()) if item.key == key)
        assert action, f"the control {key!r} is disabled"
        action()
        self.wait_until_idle()

    def run_shortcut(self, chord: str) -> None:
        """Run the command of `chord` directly, since a key event would also rebuild the scene."""
        shortcuts = (
            self.window.input_router._keyboard._get_shortcuts() | self.app.mode.get_shortcuts()
        )
        shortcuts[chord.replace("Ctrl", COMMAND)]()
        self.wait_until_idle()

    def open_session(self, session: Session | str) -> None:
        """Open `session`, or the record that it holds, with no notice."""
        if isinstance(session, str):
            session = parse_record(session, GAMES, DEFAULT_GAME)
        self.app.games.open_game(session)
        self.app.services.messages.clear_notice()
        self.wait_until_idle()


def _cache_task[T](
    make_task: Callable[..., Task[T]], results: dict[object, T]
) -> Callable[..., Task[T]]:
    def run_cached_task(*arguments: object) -> Task[T]:
        key = make_task, *(tuple(item) if isinstance(item, list) else item for item in arguments)
        if key not in results:
            results[key] = yield from make_task(*arguments)
        return results[key]

    return run_cached_task


@contextmanager
def _share_analyses() -> Iterator[None]:
    """Run each search once for all languages or, if its result has text, once for this one."""
    searches: dict[str, Any] = {
        name: _cache_task(getattr(analysis, name), _SEARCH_RESULTS)
        for name in (
            "analyze_loss",
            "find_finishing_line",
            "grade_deal",
            "is_stuck",
            "solve_position",
        )
    }
    prepare_hint = _cache_task(analysis.prepare_hint, {})
    with (
        patch.multiple(
            analysis,
            prepare_hint=lambda game, position, history=(), skip=(): prepare_hint(
                game, position, tuple(history), skip
            ),
            **searches,
        ),
        patch.object(HintPrefetcher, "prefetch_hint"),
        patch.object(examples, "_sample_moves", _list_sample_moves),
        patch.object(fonts, "load_font", _load_font),
        patch.object(fonts, "measure_width", cache(fonts.measure_width)),
    ):
        yield


@contextmanager
def open_driver(text_size: str = "normal") -> Iterator[TourDriver]:
    """Open a window in the current language, with an empty data directory."""
    session = Session(DEFAULT_GAME, DEFAULT_GAME.make_numbered_deal(1))
    settings = {"speed": "none", "sound": False, "tips": 3, "text_size": text_size}
    with (
        _share_analyses(),
        patch.object(FramePresenter, "draw_frame"),
        patch.object(Scene, "save_startup_caches"),
        TemporaryDirectory() as directory,
        TourDriver(Path(directory), session, (800, 600), **settings) as driver,
        # The tour sets the size of the layout, and leaves the native window as it is.
        patch.object(driver.window, "_handle_resize"),
    ):
        yield driver
