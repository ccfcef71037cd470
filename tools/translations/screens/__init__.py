"""Takes a language through every screen, and reports the text that is untranslated or cut off."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import pygame

from montecarlo.engine.card_text import spell_out_cards
from montecarlo.i18n import use_language
from montecarlo.ui.app.scene import Scene as Scene
from montecarlo.ui.modes.exercise import ExerciseMode
from montecarlo.ui.table import formatting
from montecarlo.ui.toolkit import theme as theme
from montecarlo.ui.toolkit import widgets
from montecarlo.ui.toolkit.canvas import Canvas as Canvas
from montecarlo.ui.toolkit.compositor import Compositor
from montecarlo.ui.toolkit.compositor import Sprite as Sprite
from montecarlo.ui.toolkit.controls import Control
from montecarlo.ui.toolkit.controls import FocusState as FocusState
from tools.translations.pseudo import PSEUDO_LANGUAGE, use_pseudo_language
from tools.translations.screens import detectors
from tools.translations.screens.detectors import Problem
from tools.translations.screens.driver import TourDriver, open_driver
from tools.translations.screens.recorder import Recorder, list_items
from tools.translations.screens.tours import TOURS

type Size = tuple[int, int]
SIZES = ((800, 600), (1920, 1080))


@dataclass
class ScreenChecker:
    """Checks `language` at each of `sizes`.

    With an `output_directory`, it saves each screen whose name matches `screenshot_pattern`, or by
    default each screen that has a new problem.
    """

    language: str
    sizes: Sequence[Size] = SIZES
    text_size: str = "normal"
    output_directory: Path | None = None
    screenshot_pattern: str = ""
    # The first screen with each problem.
    problems: dict[Problem, str] = field(default_factory=dict, init=False)
    visited_classes: set[type] = field(default_factory=set, init=False)  # Of dialogs and modes.
    _recorder: Recorder = field(default_factory=Recorder, init=False)
    _checked_tooltips: set[tuple[str, Size]] = field(default_factory=set, init=False)

    def check_tours(self, names: Iterable[str] = TOURS) -> list[str]:
        """Run the tours with `names`, and return a line for each problem."""
        for name in names:
            with self.open_window() as driver:
                for screen_name in TOURS[name](driver):
                    self.check_screen(driver, f"{name} {screen_name}")
        return [
            f"{screen_name}: {text!r} {description}" + f" ({source})" * bool(source)
            for (text, description, source), screen_name in self.problems.items()
        ]

    @contextmanager
    def open_window(self) -> Iterator[TourDriver]:
        is_pseudo = self.language == PSEUDO_LANGUAGE
        with (
            use_pseudo_language() if is_pseudo else use_language(self.language),
            self._recorder,
            open_driver(self.text_size) as driver,
        ):
            yield driver

    def check_screen(self, driver: TourDriver, name: str) -> None:
        """Check the current screen at each size, starting with the current size."""
        services, mode_stack = driver.app.services, driver.app.mode_stack
        self.visited_classes.add(type(mode_stack.dialog or mode_stack.mode))
        for size in sorted(self.sizes, key=services.size.__ne__):
            problems = [
                item for item in self._find_problems(driver, size) if item not in self.problems
            ]
            screen_name = re.sub(r"\W+", "-", f"{name} {size[0]}x{size[1]}")
            self.problems |= dict.fromkeys(problems, screen_name)
            pattern = self.screenshot_pattern
            if self.output_directory and (re.search(pattern, screen_name) if pattern else problems):
                driver.set_size(size)
                with self._recorder.pause_recording():
                    _save_screenshot(driver, self.output_directory / f"{screen_name}.png")

    def _find_problems(self, driver: TourDriver, size: Size) -> Iterator[Problem]:
        mode = driver.app.mode
        if driver.app.mode_stack.dialog:
            canvas = driver.draw_dialog(size)
            items, controls = list_items(canvas.sprites), canvas.controls
        else:
            driver.set_size(size)
            items = list_items(driver.window.scene.build_sprites())
            controls = driver.list_controls()
            # A review's side panel replaces the mode's own message.
            has_message = isinstance(mode, ExerciseMode) or not mode.table.layout.side_panel
            message = mode.get_message() if has_message else mode.get_transient_message()
            if message := message or mode.get_game_over_message():
                yield from detectors.find_dropped_text(message, items, controls)
        yield from detectors.find_layout_problems(items)
        yield from self._find_tooltip_problems(driver, size, controls)
        if self.language == PSEUDO_LANGUAGE:
            texts = [item.text for item in items] + _list_spoken_texts(driver, controls)
            yield from detectors.find_untranslated_text(texts, mode.table.game.aliases)

    def _find_tooltip_problems(
        self, driver: TourDriver, size: Size, controls: list[Control]
    ) -> Iterator[Problem]:
        for control in controls:
            key = control.tooltip, size
            is_visible = control.contains_point(control.box.center)
            if control.tooltip and is_visible and key not in self._checked_tooltips:
                self._checked_tooltips.add(key)
                canvas = driver.make_canvas(size)
                widgets.draw_tooltip(canvas, control)
                yield from detectors.find_layout_problems(list_items(canvas.sprites))


def _list_spoken_texts(driver: TourDriver, controls: list[Control]) -> list[str]:
    """Return the screen reader's text for the controls, the cards and the announcements."""
    table = driver.app.table
    texts = [
        *(text for control in controls for text in (control.label, control.tooltip)),
        *(
            formatting.describe_target(table.legal_moves, item)
            for item in table.list_focus_targets()
        ),
        driver.app.services.messages.take_announcements(),
    ]
    return [*map(spell_out_cards, texts)]


def _save_screenshot(driver: TourDriver, path: Path) -> None:
    scene, surface = driver.window.scene, pygame.Surface(driver.app.services.size)
    scene.discard_cached_layers()
    for _ in range(100):  # Cards and thumbnails are rendered over several frames.
        sprites = scene.build_sprites()
        if not scene.is_animating:
            break
    Compositor().draw_sprites(surface, sprites)
    path.parent.mkdir(parents=True, exist_ok=True)
    pygame.image.save(surface, path)
    scene.discard_cached_layers()
