from contextlib import closing

import pygame
import pytest

from montecarlo.storage.store import Store
from montecarlo.ui.app.window import GameWindow
from montecarlo.ui.toolkit import canvas, fonts
from tests.support import parse_session
from tools.harness.window_driver import WindowDriver

SIZE = (800, 600)


def capture_first_frame(data_directory):
    """Launch with empty memory caches, and return (the frame's pixels, the loaded font count)."""
    canvas.clear_caches()
    fonts.load_font.cache_clear()
    with WindowDriver(data_directory, size=SIZE) as driver:
        return pygame.image.tobytes(driver.screen, "RGB"), fonts.load_font.cache_info().currsize


@pytest.fixture
def last_frame(data_directory):
    with WindowDriver(
        data_directory, parse_session("game: golf\ndeal: 1"), SIZE, width=SIZE[0], height=SIZE[1]
    ) as driver:
        return pygame.image.tobytes(driver.screen, "RGB")


def test_next_launch_draws_the_same_frame_without_loading_a_font(data_directory, last_frame):
    assert capture_first_frame(data_directory) == (last_frame, 0)


def test_next_launch_loads_no_font_after_closing_with_a_hint_visible(data_directory):
    with WindowDriver(
        data_directory, parse_session("deal: 1"), SIZE, width=SIZE[0], height=SIZE[1]
    ) as driver:
        driver.press_keys("h")
        driver.wait_until_idle()
    canvas.clear_caches()
    fonts.load_font.cache_clear()
    with closing(GameWindow(Store(data_directory))):
        assert fonts.load_font.cache_info().currsize == 0


@pytest.mark.parametrize("corrupt", [lambda data: data[:99], lambda data: data[:-9] + b"x" * 9])
def test_corrupt_file_is_ignored(data_directory, last_frame, corrupt):
    cache_path = data_directory / "lettering.cache"
    cache_path.write_bytes(corrupt(cache_path.read_bytes()))
    frame, font_count = capture_first_frame(data_directory)
    assert frame == last_frame
    assert font_count
