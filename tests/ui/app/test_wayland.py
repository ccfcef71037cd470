"""The game under Weston at scale 2. Weston is nested in Xvfb, the only way to send it input."""

import shutil
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
import pytest
from PIL import Image, ImageChops

from montecarlo.engine.notation import parse_move
from montecarlo.storage.store import Store
from montecarlo.ui.platform.native_window import NativeWindow
from tests.conftest import skip_unless_ci
from tests.support import parse_session
from tools.harness.window_driver import WindowDriver
from tools.harness.xvfb import (
    CHECKOUT_COMMAND,
    VirtualDisplay,
    XdotoolPlayer,
    load_latest_session,
    wait_until,
)

pytestmark = pytest.mark.thorough

DESKTOP_SIZE, WINDOW_SIZE, SCALE = (1000, 750), (800, 600), 2
WESTON_CONFIG = """
[core]
idle-time=0
[shell]
background-color=0xff000000
panel-position=none
startup-animation=none
"""


def to_pixel_size(size):
    return size[0] * SCALE, size[1] * SCALE


class WaylandDriver(XdotoolPlayer):
    """X sees only Weston's window, so the game's window is located by its green felt."""

    def __init__(self, screen):
        self.screen, self.density = screen, SCALE
        wait_until(screen.is_showing_cards)

    @property
    def size(self):
        red, green, _ = self.screen.capture_image().split()
        self.box = ImageChops.subtract(green, red, offset=-8).getbbox() or (0, 0, 0, 0)
        return self.box[2] - self.box[0], self.box[3] - self.box[1]

    def make_mousemove_arguments(self, x, y):
        return ["mousemove", self.box[0] + round(x), self.box[1] + round(y)]

    def is_showing(self, image):
        """Return whether the table equals `image` pixel for pixel, which rules out upscaling."""
        if self.size != image.size:
            return False
        table_box = image.width // 4, 0, image.width * 3 // 4, image.height
        screenshot = self.screen.capture_image().crop(self.box)
        return screenshot.crop(table_box).tobytes() == image.crop(table_box).tobytes()


def render_reference_image(size, data_directory):
    with WindowDriver(data_directory, parse_session("deal: 1"), size) as driver:
        return Image.frombytes("RGB", size, pygame.image.tobytes(driver.screen, "RGB"))


@pytest.fixture
def weston():
    if not all(map(shutil.which, ["weston", "Xvfb", "xdotool"])):
        skip_unless_ci("weston, Xvfb and xdotool are not installed")
    with (
        TemporaryDirectory() as runtime_directory,
        VirtualDisplay(to_pixel_size(DESKTOP_SIZE)) as screen,
    ):
        screen.environment["XDG_RUNTIME_DIR"] = runtime_directory
        (config := Path(runtime_directory, "weston.ini")).write_text(WESTON_CONFIG)
        output_options = [
            f"--width={DESKTOP_SIZE[0]}",
            f"--height={DESKTOP_SIZE[1]}",
            f"--scale={SCALE}",
        ]
        backend_options = ["--backend=x11-backend.so", "--use-pixman", "--socket=wayland-test"]
        screen.start_process(
            ["weston", *backend_options, *output_options, f"--config={config}"],
            stderr=subprocess.DEVNULL,
        )
        wait_until(Path(runtime_directory, "wayland-test").exists)
        yield screen


def test_rendering_and_clicks_stay_exact_after_ten_full_screen_toggles(
    weston, data_directory, tmp_path, monkeypatch
):
    monkeypatch.setattr(NativeWindow, "density", SCALE)
    expected_images = [
        render_reference_image(to_pixel_size(size), tmp_path / str(size))
        for size in (WINDOW_SIZE, DESKTOP_SIZE)
    ]
    with closing(Store(data_directory)) as store:
        store.change_settings(width=WINDOW_SIZE[0], height=WINDOW_SIZE[1], speed="none")
    wayland_prefix = ["env", "-u", "DISPLAY", "WAYLAND_DISPLAY=wayland-test"]
    command = [*wayland_prefix, *CHECKOUT_COMMAND, "--deal", "1"]
    process = weston.start_process(command, data_directory, stderr=subprocess.PIPE, text=True)
    driver = WaylandDriver(weston)
    session = parse_session("deal: 1")
    for toggle_index in range(11):
        weston.run_xdotool("mousemove", 0, 0)
        wait_until(lambda: driver.is_showing(expected_images[toggle_index % 2]), interval=0.1)  # noqa: B023
        driver.play_move(session, parse_move("KD-KC"))
        wait_until(lambda: load_latest_session(data_directory).cursor == 1)
        assert load_latest_session(data_directory).moves == session.moves
        driver.press_keys("ctrl+z")
        session.undo_move()
        wait_until(lambda: load_latest_session(data_directory).cursor == 0)
        driver.press_keys("F11")
    driver.press_keys("ctrl+q")
    assert "Traceback" not in process.communicate(timeout=20)[1]
    assert process.returncode == 0
