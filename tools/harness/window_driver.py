"""Drives the real window in process, with a fake clock and by default no display.

Used by tests, benchmarks and screenshots.
"""

import os
from math import inf
from pathlib import Path
from typing import Self

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame

from montecarlo.engine.game import Game
from montecarlo.engine.notation import parse_card
from montecarlo.engine.position import DEAL, Move
from montecarlo.engine.session import Session
from montecarlo.i18n import get_language, set_language
from montecarlo.storage.instance_lock import InstanceLock
from montecarlo.storage.store import Store
from montecarlo.ui.app.launch_request import LaunchTarget, encode_request
from montecarlo.ui.app.startup import initialize_pygame
from montecarlo.ui.app.window import GameWindow
from montecarlo.ui.platform import double_click
from montecarlo.ui.table.gestures import HitTarget
from montecarlo.ui.table.pair_markers import get_marker_geometry
from montecarlo.ui.table.table import Table
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import Control, ControlRole
from montecarlo.ui.toolkit.geometry import Point

type Pixel = tuple[int, int]
_MODIFIERS = {"Ctrl": pygame.KMOD_CTRL, "Shift": pygame.KMOD_SHIFT}
_KEY_NAMES = {"Enter": "return", "Esc": "escape", "PageUp": "page up", "PageDown": "page down"}


class WindowDriver:
    """Opens a `GameWindow` and sends it synthetic input.

    Extra keyword arguments are settings. `introductions` is off unless it is one of them.
    """

    def __init__(
        self,
        data_directory: Path,
        launch_target: Session | Game | int | None = None,
        size: tuple[int, int] = (1280, 900),
        **settings: object,
    ) -> None:
        initialize_pygame()
        self._previous_language = get_language()
        store = Store(data_directory)
        store.change_settings(**{"introductions": False, **settings})
        self._instance_lock = InstanceLock(data_directory)
        self.window = GameWindow(store, launch_target, self._instance_lock)
        self.app = self.window.app
        self.resize_window(size)
        self.wait_until_idle()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.window.close()
        self._instance_lock.close()
        set_language(self._previous_language)

    @property
    def screen(self) -> pygame.Surface:
        return self.window.window.get_surface()

    def save_screenshot(self, path: Path) -> None:
        pygame.image.save(self.screen, path)

    def send_events(self, *events: pygame.Event, delay: float = 0) -> None:
        """Advance the clock by `delay` seconds, and run one loop iteration with `events`."""
        self.window.run_iteration(self.app.now + delay, list(events))

    def advance_clock(self, seconds: float) -> None:
        """Run frames for `seconds` of fake time. Background tasks take no time on this clock."""
        end_time = self.app.now + seconds
        while self.app.now < end_time:
            self.run_tasks()
            self.send_events(
                delay=min(theme.FRAME_INTERVAL * 1.001, end_time - self.app.now + 1e-9)
            )

    def run_tasks(self) -> None:
        """Run the scheduler's tasks until none is pending."""
        while self.app.services.scheduler.has_tasks:
            self.window.run_tasks(1)

    def run_idle_tasks(self) -> None:
        """Run all of the scheduler's idle tasks, and then wait until the window is idle."""
        self.app.services.scheduler.run_idle_tasks(inf)
        self.wait_until_idle()

    def wait_until_idle(self) -> None:
        """Run frames until no animation, redraw, task or automatic move is pending."""
        scene, scheduler = self.window.scene, self.app.services.scheduler
        while True:
            self.run_tasks()
            self.send_events(delay=0.25)
            is_busy = scene.is_animating or scene.needs_redraw or scene.is_resizing
            if not (is_busy or scheduler.has_tasks or "automatic" in self.app.mode.jobs):
                return

    def wait_for_transfer(self) -> None:
        """Run the loop until no export or import is in progress on a thread."""
        while self.app.sharing.transfer.is_busy:
            self.send_events(delay=0.5)

    def simulate_second_launch(self, launch_target: LaunchTarget, language: str = "") -> None:
        """Forward `launch_target` to this window, as a second instance of the program would."""
        self._instance_lock.write_request(encode_request(launch_target, language))
        self.send_events(delay=1)

    def resize_window(self, size: tuple[int, int]) -> None:
        self.window.window.size = size
        self.send_events(pygame.Event(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1]))

    def to_pixel(self, point: Point) -> Pixel:
        """Convert `point` from layout units to window pixels."""
        scale = self.app.table.layout.scale
        return int(point[0] * scale), int(point[1] * scale)

    def find_control(self, name: str) -> Control:
        """Return the last control, other than static text, whose key or label is `name`."""
        controls = [
            control
            for control in self.window.scene.get_controls()
            if control.role is not ControlRole.TEXT
        ]
        return next(
            control for control in reversed(controls) if name in (control.key, control.label)
        )

    def get_visible_text(self) -> str:
        """Return the labels of all controls, one per line."""
        return "\n".join(control.label for control in self.window.scene.get_controls())

    def find_target_pixel(self, target: str | HitTarget) -> Pixel:
        """Return a pixel on `target`: a hit target, card code, or control key or label."""
        table = self.app.table
        if isinstance(target, str):
            if len(target) > 2 or target == "OK":
                return self.to_pixel(self.find_control(target).box.center)
            target = table.legal_moves.get_card_target(parse_card(target))
        return self.to_pixel(find_exposed_point(table, target))

    def get_pair_marker_pixel(self, move: Move) -> Pixel:
        """Return a pixel on `move`'s pair marker; off center, where another marker may cross it."""
        table = self.app.table
        (x, y), (dx, dy) = get_marker_geometry(
            *map(table.get_target_box, table.legal_moves.get_move_targets(move))
        )
        return self.to_pixel((x + 5 * dx, y + 5 * dy))

    def move_mouse(self, pixel: Pixel) -> None:
        self.send_events(pygame.Event(pygame.MOUSEMOTION, pos=pixel))

    def click_pixel(self, pixel: Pixel, delay: float = 0) -> None:
        event_types = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        self.send_events(
            *(pygame.Event(event_type, pos=pixel, button=1) for event_type in event_types),
            delay=delay,
        )

    def click_targets(self, *targets: str | HitTarget) -> None:
        for target in targets:
            self.click_pixel(self.find_target_pixel(target))

    def drag_mouse(self, start: Pixel, end: Pixel) -> None:
        self.send_events(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=1))
        self.move_mouse(end)
        self.send_events(
            pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=1), delay=theme.FRAME_INTERVAL
        )

    def press_keys(self, *chords: str) -> None:
        """Press and release each of `chords`, such as "Ctrl+Z" or "Esc"."""
        for chord in chords:
            self.send_events(
                make_key_event(pygame.KEYDOWN, chord), make_key_event(pygame.KEYUP, chord)
            )

    def type_text(self, text: str) -> None:
        self.send_events(pygame.Event(pygame.TEXTINPUT, text=text))

    def play_move(self, move: Move) -> None:
        """Play `move` with the mouse."""
        legal_moves = self.app.table.legal_moves
        targets = legal_moves.get_move_targets(move)
        if move == DEAL:
            is_repeat = self.app.table.session.played_moves[-1:] == [DEAL]
            delay = is_repeat * 2 * double_click.get_interval()  # Not a double click.
            self.click_pixel(self.find_target_pixel("stock"), delay)
        elif move.cards and move.to_pile is not None:
            start = self.find_target_pixel(targets[0])
            (x0, y0), (x1, y1) = (
                self.to_pixel(self.app.table.get_target_box(target).center) for target in targets
            )
            self.drag_mouse(start, (start[0] + x1 - x0, start[1] + y1 - y0))
        else:
            self.click_targets(*targets)

    def play_move_by_keyboard(self, move: Move) -> None:
        table = self.app.table
        for target in table.legal_moves.get_move_targets(move):
            while table.get_focused_target() != target:
                self.press_keys("Right")
            self.press_keys("Enter")
        if move == DEAL:
            self.press_keys("Space")


def make_key_event(event_type: int, chord: str) -> pygame.Event:
    *modifiers, name = chord.split("+")
    key = pygame.key.key_code(_KEY_NAMES.get(name, name.lower()))
    return pygame.Event(
        event_type,
        key=key,
        scancode=key + 512,
        mod=sum(_MODIFIERS[modifier] for modifier in modifiers),
    )


def find_exposed_point(table: Table, target: HitTarget) -> Point:
    """Return a point that hits `target` once animations end, or its center if none is found."""
    box = table.get_target_box(target)
    fractions = (0.5, 0.04, 0.25, 0.75, 0.96)
    points = [(box.x + box.w * x, box.y + box.h * y) for y in fractions for x in fractions]
    return next(
        (
            point
            for point in points
            if table.find_target_at(point, table.animator.end_time) == target
        ),
        points[0],
    )
