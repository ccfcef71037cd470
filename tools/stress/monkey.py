"""Monkey test: send seeded random input to the window, on every screen and in every game."""

import mmap
import os
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pygame

from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.records.format import format_record
from montecarlo.storage.save_slots import SaveSlotRepository
from montecarlo.ui.modes.playing import PlayingMode
from montecarlo.ui.toolkit.compositor import Compositor
from montecarlo.ui.toolkit.controls import ControlRole
from tools.harness.window_driver import Pixel, WindowDriver, make_key_event
from tools.stress.monkey_schedule import MonkeySchedule, find_screen_names

_KEYS = [
    *["Left", "Right", "Up", "Down", "Space", "Tab", "Esc", "Ctrl+Z"] * 2,
    *["Enter"] * 3,
    *(
        "Shift+Tab",
        "Backspace",
        "Delete",
        "Shift+Home",
        "PageDown",
        "F1",
        "F2",
        "Ctrl+Shift+Z",
        *"HCWPMNFASD",
        *"1234567890",
    ),
    *(f"Ctrl+{key}" for key in "YNRGTS,CVDL"),
]
_SIZES = [(600, 600), (800, 600), (600, 800), (1024, 640), (640, 960), (1280, 720)]
_TEXTS = ["7", "0", "kl", "spider", " ", "é", "好", "99999999999999999999", "-", "\u202e"]
_WINDOW_EVENTS = [
    *(pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWLEAVE),
    *(pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWEXPOSED),
]
_DELAYS = [0, 0, 0.005, 0.02, 0.1, 0.4, 10]  # Seconds of fake time before a batch of events.
# Environment variables that can determine where a record is saved.
_DIRECTORY_VARIABLES = ("HOME", "XDG_CONFIG_HOME", "XDG_DOCUMENTS_DIR", "WIN_PD_OVERRIDE_PERSONAL")
_EVENTS_PER_BURST = 150


class Monkey:
    """Generates random input for a window, and checks the window's invariants."""

    def __init__(self, driver: WindowDriver, seed: int, directory: Path) -> None:
        self.driver, self.app, self.random = driver, driver.app, Random(seed)
        self.app.games.random.seed(seed)
        self.event_count = 0
        self.events_by_screen = Counter[str]()  # Keyed by game id or screen name.
        self._schedule = MonkeySchedule(driver, self.random)
        self._setup_actions = self._schedule.iter_setup_actions()
        self._drop_path = directory / "dropped.patience"
        self._previous_record = ""

    def run_burst(self) -> None:
        """Open the next scheduled screen, and send at least `_EVENTS_PER_BURST` random events."""
        random = self.random
        next(self._setup_actions)()
        action_weights: dict[Callable[[], None], float] = {
            self._click_random_pixel: 14,
            self._click_random_control: 8,
            self._play_random_move: 24,
            self._drag_random_card: 10,
            self._press_right_button: 3,
            self._move_mouse: 16,
            self._press_random_key: 18,
            self._type_random_text: 2,
            self._scroll_wheel: 2,
            self._send_window_event: 2,
            self._import_record: 0.5,
            lambda: self.driver.resize_window(random.choice(_SIZES)): 0.2,
        }
        end_count = self.event_count + _EVENTS_PER_BURST
        while self.event_count < end_count:
            screen_name, start_count = self._schedule.get_screen_name(), self.event_count
            random.choices([*action_weights], [*action_weights.values()])[0]()
            self.driver.window.run_tasks(0)
            self.app.services.scheduler.run_idle_tasks(1e-4)
            self.events_by_screen[screen_name] += self.event_count - start_count

    def list_missed_screens(self) -> list[str]:
        """Return the game ids and screen names that have received no event."""
        return sorted(
            name for name in {*GAMES, *find_screen_names()} if not self.events_by_screen[name]
        )

    def check_invariants(self) -> None:
        """Return to play, and assert that cards, pixels and saved game match the session."""
        driver, app = self.driver, self.app
        self._send_events(*map(pygame.Event, (pygame.WINDOWRESTORED, pygame.WINDOWFOCUSLOST)))
        driver.wait_for_transfer()
        # A pending hint or solver task may take seconds.
        app.mode.hint_controller.cancel_all_jobs()
        for _ in range(6):
            driver.press_keys("Esc")
            if app.mode.get_prompt_focus_key():  # Leaving a puzzle run needs confirmation.
                driver.press_keys("Enter")
        app.mode.hint_controller.cancel_all_jobs()
        assert not app.mode_stack.dialog
        assert isinstance(app.mode, PlayingMode)
        assert not app.mode.hint_controller.is_autoplaying
        with patch.object(app.mode.hint_controller, "refresh_indicators"):
            driver.wait_until_idle()
        table = app.table
        assert table.position == table.session.position
        assert sorted(table.position.cards) == sorted(table.session.positions[0].cards)
        assert table.animator.get_transforms(app.now) == table.card_layout.get_transforms(
            table.position
        )
        assert not table.drag_state
        driver.window.handle_state_change()
        redrawn = pygame.Surface(driver.screen.size, 0, driver.screen)
        Compositor().draw_sprites(redrawn, driver.window.scene.build_sprites())
        assert pygame.image.tobytes(redrawn, "RGB") == pygame.image.tobytes(driver.screen, "RGB")
        stored = SaveSlotRepository(app.store).find_attempt(app.games.current_attempt.slot)
        assert stored
        assert (stored.session.moves, stored.session.cursor) == (
            table.session.moves,
            table.session.cursor,
        )

    def _send_events(self, *events: pygame.Event) -> None:
        self.event_count += len(events)
        # An edited path in the Share panel could point outside the temporary directory.
        if (field := self.driver.window.focus.get_focused_field()) and field.key == "file name":
            field.select_all()
        self.driver.send_events(*events, delay=self.random.choice(_DELAYS))

    def _choose_pixel(self) -> Pixel:
        """Return a random pixel in the window, or up to 5 pixels outside it."""
        width, height = self.app.services.size
        return self.random.randrange(-5, width + 5), self.random.randrange(-5, height + 5)

    def _make_button_event(self, event_type: int, pixel: Pixel, button: int = 1) -> pygame.Event:
        return pygame.Event(event_type, pos=pixel, button=button)

    def _click_pixel(self, pixel: Pixel, button: int = 1) -> None:
        event_types = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        motion_event = pygame.Event(pygame.MOUSEMOTION, pos=pixel)
        self._send_events(
            motion_event,
            *(self._make_button_event(event_type, pixel, button) for event_type in event_types),
        )

    def _click_random_pixel(self) -> None:
        self._click_pixel(self._choose_pixel(), self.random.choice([1, 1, 1, 2, 3]))

    def _click_random_control(self) -> None:
        controls = [
            control
            for control in self.driver.window.scene.get_controls()
            if control.role is not ControlRole.TEXT
        ]
        self._click_pixel(self.driver.to_pixel(self.random.choice(controls).box.center))

    def _play_random_move(self) -> None:
        legal_moves = self.app.table.legal_moves
        if self.app.mode_stack.dialog or not legal_moves.moves:
            self._click_random_control()
            return
        move = self.random.choice(legal_moves.moves)
        targets = legal_moves.get_move_targets(move)
        if not targets and self.app.mode_stack.mode.is_read_only:  # It has no stock button.
            self._click_random_control()
            return
        for pixel in [*map(self.driver.find_target_pixel, targets)] or [
            self.driver.find_target_pixel("stock")
        ]:
            self._click_pixel(pixel)

    def _drag_random_card(self) -> None:
        """Start a drag, and sometimes omit the release so that other input arrives during it."""
        target = self.random.choice(
            self.app.table.list_focus_targets() or [self.app.table.legal_moves.get_top_target(0)]
        )
        self._send_events(
            self._make_button_event(pygame.MOUSEBUTTONDOWN, self.driver.find_target_pixel(target))
        )
        self._move_mouse()
        if self.random.random() < 0.7:
            self._send_events(self._make_button_event(pygame.MOUSEBUTTONUP, self._choose_pixel()))

    def _press_right_button(self) -> None:
        target = self.random.choice(
            self.app.table.list_focus_targets() or [self.app.table.legal_moves.get_top_target(0)]
        )
        self._send_events(
            self._make_button_event(
                pygame.MOUSEBUTTONDOWN, self.driver.find_target_pixel(target), 3
            )
        )
        if self.random.random() < 0.7:
            self._send_events(
                self._make_button_event(pygame.MOUSEBUTTONUP, self._choose_pixel(), 3)
            )

    def _move_mouse(self) -> None:
        count = self.random.randint(1, 8)
        self._send_events(
            *(pygame.Event(pygame.MOUSEMOTION, pos=self._choose_pixel()) for _ in range(count))
        )

    def _press_random_key(self) -> None:
        chord = self.random.choice(_KEYS)
        down_events = [make_key_event(pygame.KEYDOWN, chord)] * self.random.choice([1, 1, 1, 3])
        self._send_events(*down_events, make_key_event(pygame.KEYUP, chord))

    def _type_random_text(self) -> None:
        self._send_events(pygame.Event(pygame.TEXTINPUT, text=self.random.choice(_TEXTS)))

    def _scroll_wheel(self) -> None:
        self._send_events(pygame.Event(pygame.MOUSEWHEEL, precise_y=self.random.uniform(-9, 9)))

    def _send_window_event(self) -> None:
        self._send_events(pygame.Event(self.random.choice(_WINDOW_EVENTS)))

    def _import_record(self) -> None:
        """Paste or drop the record kept by the previous call, corrupted half of the time."""
        text, self._previous_record = self._previous_record, format_record(self.app.table.session)
        if self.random.random() < 0.5:
            index = self.random.randrange(len(text) + 1)
            text = text[:index] + self.random.choice(_TEXTS) + text[index + 1 :]
        if self.random.random() < 0.5:
            pygame.scrap.put_text(text)
            self._send_events(
                make_key_event(pygame.KEYDOWN, "Ctrl+V"), make_key_event(pygame.KEYUP, "Ctrl+V")
            )
        else:
            self._drop_path.write_text(text, "utf-8")
            self._send_events(pygame.Event(pygame.DROPFILE, file=str(self._drop_path)))


def run_monkey(seed: int, event_count: int, report_interval: int = 0) -> Monkey:
    """Send at least `event_count` events, checking invariants after each burst.

    Print the resident memory every `report_interval` events, unless that is 0.
    """
    session = Session(DEFAULT_GAME, DEFAULT_GAME.make_numbered_deal(seed))
    with (
        TemporaryDirectory() as directory,
        chdir(directory),
        patch.dict(os.environ, dict.fromkeys(_DIRECTORY_VARIABLES, directory)),
        WindowDriver(Path(directory, "home"), session, _SIZES[1]) as driver,
    ):
        monkey, last_report_count = Monkey(driver, seed, Path(directory)), 0
        while monkey.event_count < event_count:
            monkey.run_burst()
            monkey.check_invariants()
            if report_interval and monkey.event_count >= last_report_count + report_interval:
                last_report_count += report_interval
                resident_pages = int(Path("/proc/self/statm").read_text().split()[1])
                print(
                    f"{monkey.event_count:9,} events  "
                    f"{resident_pages * mmap.PAGESIZE / 2**20:5.1f} MB",
                    flush=True,
                )
    return monkey


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--events", type=int, default=1_000_000)
    options = parser.parse_args()
    monkey = run_monkey(options.seed, options.events, options.events // 20)
    print(f"No error in {monkey.event_count:,} events.")
    for kind, names in (("rule sets", [*GAMES]), ("other screens", sorted(find_screen_names()))):
        reached = [name for name in names if monkey.events_by_screen[name]]
        min_count, rarest_name = min(
            ((monkey.events_by_screen[name], name) for name in reached), default=(0, "")
        )
        print(
            f"{len(reached)} of {len(names)} {kind}. The fewest events: {min_count:,}, in "
            f"{rarest_name}"
        )
    print(f"Missed: {', '.join(monkey.list_missed_screens()) or 'nothing'}")


if __name__ == "__main__":
    main()
