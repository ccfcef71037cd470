"""Unusual or failing desktops, audio devices and libraries, and running without a console."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pygame
import pytest
from pygame import Rect

from montecarlo.__main__ import main
from montecarlo.storage.settings import Settings
from montecarlo.ui.app.screen_reader import ScreenReader
from montecarlo.ui.platform import error_reporting
from montecarlo.ui.platform.native_window import (
    compute_client_bounds,
    compute_initial_rect,
    compute_min_size,
)
from montecarlo.ui.table.scale import compute_scale
from montecarlo.ui.toolkit import theme
from tests.conftest import ROOT
from tools.harness.window_driver import make_key_event
from tools.harness.xvfb import wait_until

TASKBAR_HEIGHT, TITLE_BAR_HEIGHT, SYSTEM_TEXT_SIZE = 48, 31, 12  # Windows 11's, in points.
CLICK_FROM_STDIN_SCRIPT = """
import sys
from montecarlo.ui.app.screen_reader import ScreenReader
from montecarlo.cli import parse_launch_arguments
from montecarlo.ui.app.screen_reader import ScreenReader
from montecarlo.storage.files import get_data_directory
from tools.harness.window_driver import WindowDriver

launch_target = parse_launch_arguments(["--deal", "1"]).target
with WindowDriver(get_data_directory(), launch_target, (600, 600)) as driver:
    for line in sys.stdin:
        driver.click_targets(*line.split())
        driver.wait_until_idle()
        print(driver.app.table.session.cursor, flush=True)
"""


@pytest.mark.parametrize(
    ("pixel_size", "density"),
    [
        ((1366, 768), 1),
        ((1366, 768), 1.25),
        ((1920, 1080), 1),
        ((1920, 1080), 1.5),
        ((1920, 1080), 2),
        ((3840, 2160), 1),
        ((3840, 2160), 2),
        ((1080, 1920), 1),
    ],
)
def test_initial_window_fits_the_desktop_and_text_follows_the_scale(pixel_size, density):
    usable_bounds = Rect(0, 0, pixel_size[0] / density, pixel_size[1] / density - TASKBAR_HEIGHT)
    bounds = compute_client_bounds(usable_bounds)
    for settings in (Settings(width=9000, height=9000), Settings(width=1, height=1), Settings()):
        rect = compute_initial_rect(settings, bounds)
        assert usable_bounds.contains(rect.union(rect.move(0, -TITLE_BAR_HEIGHT)))
        assert rect.contains(Rect(rect.topleft, compute_min_size(bounds)))
    assert rect.h > 0.8 * usable_bounds.h
    size = round(rect.w * density), round(rect.h * density)
    ui_scale = compute_scale(size, density, "normal") / density
    assert (
        ui_scale >= 1
        if usable_bounds.h > 660
        else round(ui_scale * theme.BODY.size) >= SYSTEM_TEXT_SIZE
    )


@pytest.mark.parametrize("modifiers", [pygame.KMOD_LALT, pygame.KMOD_LMETA | pygame.KMOD_LCTRL])
def test_letter_shortcut_is_ignored_with_another_modifier(open_window, modifiers):
    driver, event = open_window(), make_key_event(pygame.KEYDOWN, "C")
    event.mod = modifiers
    before = driver.get_visible_text()
    driver.send_events(event)
    driver.wait_until_idle()
    assert (driver.get_visible_text(), driver.app.table.session.stats.is_unaided) == (before, True)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="the device is a named pipe of Unix")
@pytest.mark.thorough
def test_play_continues_while_the_audio_device_opens_and_after_it_is_lost(tmp_path):
    os.mkfifo(device := tmp_path / "device")  # SDL cannot open it until it has a reader.
    environment = os.environ | {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(device)}
    command = ["timeout", "--signal=KILL", "120", sys.executable, "-c", CLICK_FROM_STDIN_SCRIPT]
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment, cwd=ROOT, **streams) as process:

        def click_and_count_moves(cards):
            print(cards, file=process.stdin, flush=True)
            return int(process.stdout.readline())

        assert [click_and_count_moves("KD KC"), click_and_count_moves("7H 7C")] == [1, 2]
        with os.fdopen(
            os.open(device, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0
        ) as audio_output:
            wait_until(lambda: audio_output.read(100))
        assert click_and_count_moves("QC QD") == 3
    assert process.returncode == 0


class Panic(BaseException):
    """Like a Rust panic, this does not derive from `Exception`."""


@pytest.mark.parametrize("error_type", [None, ImportError, Panic])
def test_the_game_plays_if_accesskit_is_missing_or_fails(
    open_window, data_directory, monkeypatch, error_type
):
    class Broken:
        def __getattr__(self, _):
            raise error_type

    driver = open_window()
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "accesskit", error_type and Broken())
        patch.setattr(pygame.display, "get_driver", lambda: "real")
        driver.window.input_router.screen_reader = reader = ScreenReader(*[SimpleNamespace()] * 5)
        reader.attach_adapter()
    driver.click_targets("KD", "KC")
    assert driver.app.table.session.cursor == 1
    assert (data_directory / "errors.log").exists() == bool(error_type)


@pytest.fixture
def run_headless(monkeypatch):
    """A function that runs the command as pythonw would, and returns (status, messages)."""

    def run_command(*arguments):
        messages = []
        with monkeypatch.context() as patch:
            patch.setattr(
                error_reporting, "show_message_box", lambda text, **_: messages.append(str(text))
            )
            for name in ("stdin", "stdout", "stderr", "__stderr__"):
                patch.setattr(sys, name, None)
            patch.setattr(sys, "argv", ["montecarlo", *arguments])
            return main(), messages

    return run_command


@pytest.mark.parametrize("command", [[], ["replay"]])
def test_with_no_console_a_bad_file_is_shown_and_logged(run_headless, data_directory, command):
    expected = "montecarlo: lost.patience: No such file or directory"
    assert run_headless(*command, "lost.patience") == (2, [expected])
    assert expected in (data_directory / "errors.log").read_text("utf-8")


def test_with_no_console_output_is_shown_and_truncated_if_long(run_headless, data_directory):
    status, (output,) = run_headless("solve", "--deals", "1")
    assert (status, output.startswith("monte-carlo, deal 1: winnable")) == (0, True)
    status, (output,) = run_headless("games")
    assert (status, len(output.splitlines()), "\n…\n" in output) == (0, 25, True)
    assert not (data_directory / "errors.log").exists()


def test_with_no_console_an_exception_is_shown_and_logged(
    run_headless, data_directory, monkeypatch
):
    monkeypatch.setattr("montecarlo.cli.run_subcommand", lambda _: 1 / 0)
    status, (text,) = run_headless("games")
    assert (status, "ZeroDivisionError" in text) == (1, True)
    assert "Traceback" in (data_directory / "errors.log").read_text("utf-8")
