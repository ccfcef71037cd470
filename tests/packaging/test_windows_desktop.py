"""Windows-specific behavior: display scales, window frames, native dialogs and the zip."""

import shutil
import sys
from collections import Counter

import pytest

from montecarlo import TITLE, __version__
from montecarlo.engine.notation import parse_move
from tests.conftest import ROOT
from tests.packaging import helpers, wine_desktop
from tests.packaging.wine_desktop import TIMEOUT, wait_for_game
from tests.support import parse_session
from tools.harness.xvfb import wait_until
from tools.release.wine.prefix import to_windows_path
from tools.release.wine.python import WHEELS_DIRECTORY, ensure_windows_python

pytestmark = pytest.mark.wine

# Prints whether the window has an IME context: at the table, in a text field, and at the table
# again.
IME_STATE_SCRIPT = """
import ctypes, os, time
os.environ["SDL_VIDEODRIVER"] = "windows"
from montecarlo.storage.files import get_data_directory
from tools.harness.window_driver import WindowDriver
import pygame

with WindowDriver(get_data_directory(), size=(800, 600)) as driver:
    window = driver.window.window
    while not window.focused:
        window.focus()
        driver.send_events(*pygame.event.get())
        time.sleep(0.05)
    for chord in ("Esc", "Ctrl+G", "Esc"):
        driver.press_keys(chord)
        print(bool(ctypes.windll.imm32.ImmGetContext(window.handle)))
"""

# A wrong `lStructSize` makes comdlg32 fail with CDERR_STRUCTSIZE.
FAILING_FILE_DIALOG_SCRIPT = """
import ctypes, pathlib
from montecarlo.ui.platform.file_chooser import FileRequest, find_file_chooser

choose_file = find_file_chooser()
ctypes.sizeof = lambda _: 1
try:
    choose_file(FileRequest("Open", pathlib.Path.home(), {"All files": "*"}))
except OSError as error:
    print(error)
"""


def start_game(desktop, data_directory, *arguments, python="python.exe"):
    return desktop.start_process(
        ensure_windows_python().with_name(python),
        ROOT / "main.py",
        *arguments,
        data_directory=data_directory,
    )


def play_first_move(desktop, data_directory, density=1):
    driver = desktop.wait_for_window(density)
    driver.play_move(parse_session("deal: 1"), parse_move("KD-KC"))
    wait_for_game(data_directory, deal_number=1, move_count=1)
    return driver


@pytest.mark.parametrize(
    ("size", "percent"),
    [((1920, 1080), 100), ((1366, 768), 125), ((1920, 1080), 150), ((1920, 1080), 200)],
)
def test_initial_window_fits_and_clicks_hit_at_each_scale(size, percent, data_directory, tmp_path):
    with wine_desktop.open_desktop(size, has_window_manager=False) as desktop:
        desktop.prefix.set_registry_value(
            "Control Panel\\Desktop", "LogPixels", 96 * percent // 100
        )
        desktop.prefix.restart_server()
        start_game(desktop, data_directory, "--deal", "1")
        driver = play_first_move(desktop, data_directory, percent / 100)
        driver.wait_until_stable()
        image = desktop.screen.capture_image()
        image.save(tmp_path / "screen.png")
        left, top, right, bottom = image.getbbox()
        assert 0 < left < right < size[0]
        assert 0 < top < bottom < size[1]
        assert bottom - top > 0.85 * size[1]


def test_window_redraws_during_a_border_drag(data_directory, tmp_path):
    with wine_desktop.open_desktop((1600, 900), has_window_manager=False) as desktop:
        start_game(desktop, data_directory, "--deal", "1")
        play_first_move(desktop, data_directory)
        screen = desktop.screen
        _, top, right, bottom = screen.capture_image().getbbox()
        center_y = (top + bottom) // 2
        screen.run_xdotool(
            "mousemove", right - 2, center_y, "sleep", 0.3, "mousedown", 1, "sleep", 0.3
        )
        for step in range(10, 151, 10):
            screen.run_xdotool("mousemove", right + step, center_y, "sleep", 0.05)

        def is_new_area_painted():
            red, green, _ = screen.capture_image().getpixel((right + 130, bottom - 20))
            return green > 2 * red

        wait_until(is_new_area_painted)
        screen.capture_image().save(tmp_path / "screen.png")
        for _ in range(3):  # The clock keeps running too.
            previous_image = screen.capture_image()
            wait_until(lambda: screen.capture_image() != previous_image)  # noqa: B023
        screen.run_xdotool("mouseup", 1)


def test_the_ime_is_on_only_in_a_text_field(data_directory):
    with wine_desktop.open_desktop() as desktop:
        desktop.screen.environment["MONTECARLO_HOME"] = to_windows_path(data_directory)
        output = desktop.run_checked(ensure_windows_python(), "-c", IME_STATE_SCRIPT, cwd=ROOT)
    assert output.split() == ["False", "True", "False"]


def test_native_dialogs_save_and_open_while_the_clock_runs(data_directory, tmp_path):
    with wine_desktop.open_desktop() as desktop:
        start_game(desktop, data_directory, "--deal", "1")
        driver, screen, record_path = (
            play_first_move(desktop, data_directory),
            desktop.screen,
            tmp_path / "mine",
        )
        driver.press_keys("ctrl+s", "ctrl+s")
        desktop.activate_window("Save this game")
        # Cancel is no failure, so the dialog can be shown again.
        screen.run_xdotool("key", "Escape")
        wait_until(lambda: not screen.find_window("Save this game"))
        desktop.activate_window(f"^{TITLE}$")
        driver.press_keys("ctrl+s")
        desktop.activate_window("Save this game")
        screen.capture_image().save(tmp_path / "screen.png")
        driver.press_keys("Home", "shift+End")
        screen.run_xdotool("type", f"{to_windows_path(record_path)}\r")
        wait_until(record_path.with_suffix(".patience").exists)
        wait_until(lambda: "KD-KC" in record_path.with_suffix(".patience").read_text())

        record_path.with_suffix(".patience").write_text("deal: 7")
        desktop.activate_window(f"^{TITLE}$")
        driver.press_keys("ctrl+o")
        desktop.activate_window("Open a game")
        driver.wait_until_stable()
        for _ in range(3):
            previous_image = screen.capture_image().crop((900, 0, 1280, 200))
            wait_until(lambda: screen.capture_image().crop((900, 0, 1280, 200)) != previous_image)  # noqa: B023
        screen.run_xdotool("type", f"{to_windows_path(record_path)}.patience\r")
        wait_for_game(data_directory, deal_number=7, move_count=0)


def test_a_dialog_that_fails_is_an_error_and_not_a_cancel():
    with wine_desktop.open_desktop() as desktop:
        output = desktop.run_checked(
            ensure_windows_python(), "-c", FAILING_FILE_DIALOG_SCRIPT, cwd=ROOT
        )
    assert output.strip() == "GetOpenFileNameW failed with error 0x1"


def test_with_no_console_a_bad_file_is_shown_in_a_dialog_and_logged(data_directory, tmp_path):
    (record_path := tmp_path / "bad.patience").write_text("deal: 1\nmoves: JD-JC")
    with wine_desktop.open_desktop() as desktop:
        program = ensure_windows_python().with_name("pythonw.exe")
        desktop.open_like_explorer(
            program, ROOT / "main.py", record_path, data_directory=data_directory
        )
        desktop.activate_window(f"^{TITLE}$")
        desktop.screen.capture_image().save(tmp_path / "screen.png")
        assert "These cards don't touch" in (data_directory / "errors.log").read_text()
        desktop.screen.run_xdotool("key", "Return")
        wait_until(lambda: not desktop.screen.find_window(f"^{TITLE}$"))


def test_checkout_installs_without_a_console_and_shows_a_notice(data_directory, tmp_path):
    checkout, venv_directory = helpers.copy_checkout(tmp_path / "checkout"), tmp_path / "bare"
    with wine_desktop.open_desktop() as desktop:
        desktop.run_checked(ensure_windows_python(), "-m", "venv", "--without-pip", venv_directory)
        offline = {
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": to_windows_path(WHEELS_DIRECTORY),
            "PIP_CERT": "",
        }
        desktop.screen.environment |= offline
        command = venv_directory / "Scripts/pythonw.exe", checkout / "main.py", "--deal", "1"
        desktop.open_like_explorer(*command, data_directory=data_directory)
        desktop.activate_window(f"^{TITLE}$")
        desktop.screen.run_xdotool("key", "Return")
        wait_until((checkout / ".venv/installed.txt").exists, 2 * TIMEOUT)
        helpers.close_game(play_first_move(desktop, data_directory), data_directory)


def test_the_zip_plays_where_there_is_no_python_and_adds_itself_to_the_menu(
    data_directory, tmp_path
):
    helpers.run_checked(
        sys.executable, "-m", "tools.release.wine", "zip", to_windows_path(tmp_path), cwd=ROOT
    )
    with wine_desktop.open_desktop() as desktop:
        directory = desktop.prefix.drive_c / helpers.NON_ASCII_NAME
        shutil.unpack_archive(tmp_path / f"montecarlo-{__version__}-windows.zip", directory)
        bundle = directory / "montecarlo"
        dll_counts = Counter(path.name.lower() for path in bundle.rglob("*.dll"))
        assert set(dll_counts.values()) == {1}
        program = (bundle / "montecarlo-gui.exe").read_bytes()
        assert f"ProductVersion\0{__version__}".encode("utf-16-le") in program
        for component in ("libsdl2-2.0-0", "libfreetype6", "vc14_runtime", "libffi", "comtypes-*"):
            assert list(bundle.glob(f"licences/{component}/*")), component

        desktop.open_like_explorer(bundle / "montecarlo-gui.exe", data_directory=data_directory)
        driver = desktop.wait_for_window()
        for chord in ("ctrl+n", "ctrl+g", "ctrl+t", "ctrl+s", "ctrl+comma", "ctrl+l", "F1"):
            driver.press_keys(chord)
            driver.wait_until_stable()
            driver.press_keys("Escape")
        helpers.close_game(driver, data_directory)

        # Wine's shortcuts hold no Chinese.
        bundle = bundle.rename(directory.with_name("mes jeux é"))
        assert "Start menu" in desktop.run_checked(bundle / "montecarlo.exe", "menu", "add")
        # Windows merges the user's file associations with the machine's, and Wine 8 does not.
        desktop.run_checked(
            "reg", "copy", *(f"{root}\\Software\\Classes" for root in ("HKCU", "HKLM")), "/s", "/f"
        )
        (record_path := directory / "a game.patience").write_text("deal: 1")
        desktop.open_like_explorer(record_path, data_directory=data_directory)
        helpers.close_game(play_first_move(desktop, data_directory), data_directory)
        entry = next(desktop.prefix.drive_c.glob(f"users/**/{TITLE}.lnk"))
        desktop.open_like_explorer(entry, data_directory=data_directory)
        helpers.close_game(desktop.wait_for_window(), data_directory)
        desktop.run_checked(bundle / "montecarlo.exe", "menu", "remove")
        assert not entry.exists()
        output = desktop.run_checked(
            bundle / "montecarlo.exe", "solve", "--deals", "1-4", "--jobs", "2"
        )
        assert "monte-carlo, deal 4: " in output
