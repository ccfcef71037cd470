"""The file dialog programs: the real zenity and kdialog under Xvfb, and mocks for the rest."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from montecarlo.ui.platform.file_chooser import FileRequest, find_file_chooser, posix
from tests.packaging import helpers
from tools.harness.xvfb import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Windows has tests under Wine")

CHOOSERS = {"zenity": posix.run_zenity, "kdialog": posix.run_kdialog}
FILTERS = {"Records": "*.patience", "All files": "*"}


@pytest.fixture
def install_mock(tmp_path, monkeypatch):
    """Install a program that records its arguments in `arguments.json`, and then runs `code`."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(program, code=""):
        (path := tmp_path / program).write_text(
            f"#!{sys.executable}\nimport json, os, sys\n"
            f"json.dump(sys.argv[1:], open({str(tmp_path / 'arguments.json')!r}, 'w'))\n{code}"
        )
        path.chmod(0o755)

    return install


@pytest.fixture
def isolated_environment(tmp_path, monkeypatch):
    """Keep GTK and Qt from the user's display, session bus and settings."""
    for name in [name for name in os.environ if name.startswith(("XDG_", "WAYLAND_", "DISPLAY"))]:
        monkeypatch.delenv(name)
    for name in ("HOME", "XDG_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")


@pytest.mark.thorough
@pytest.mark.usefixtures("isolated_environment")
@pytest.mark.parametrize("program", CHOOSERS)
def test_save_and_cancel_in_the_real_dialog(x_screen, tmp_path, monkeypatch, program):
    helpers.require_programs(program)
    helpers.start_window_manager(x_screen)
    monkeypatch.setenv("DISPLAY", x_screen.environment["DISPLAY"])
    if program == "zenity":  # It must accept non-ASCII arguments in an ASCII locale too.
        monkeypatch.setenv("LC_ALL", "C")
    (directory := tmp_path / helpers.NON_ASCII_NAME).mkdir()
    record = directory / "game.patience"
    executor = ThreadPoolExecutor()

    def choose_file(title, save_name, *keys):
        request = FileRequest(title, directory, FILTERS, save_name)
        result = executor.submit(CHOOSERS[program], request)
        x_screen.run_xdotool(
            "windowactivate", "--sync", wait_until(lambda: x_screen.find_window(title))
        )

        def send_keys():  # Repeated, because a dialog ignores keys while it is loading.
            x_screen.run_xdotool("sleep", 0.5, "key", "--delay", 100, *keys, "sleep", 0.5)
            return result.done()

        wait_until(send_keys)
        return result.result()

    assert choose_file("Saving", record.name, "Return") == str(record)
    assert choose_file("Escaping", "", "Escape") is None
    assert choose_file("Closing", "", "alt+F4") is None


@pytest.mark.usefixtures("isolated_environment")
@pytest.mark.parametrize("program", CHOOSERS)
def test_a_real_program_that_cannot_start_raises(tmp_path, monkeypatch, program):
    helpers.require_programs(program)
    monkeypatch.chdir(tmp_path)  # kdialog aborts, and may dump core.
    with pytest.raises(OSError, match=f"{program} exited with status"):
        CHOOSERS[program](FileRequest("Open", tmp_path, FILTERS))


@pytest.mark.parametrize("program", CHOOSERS)
def test_the_chosen_path_is_returned_byte_for_byte(install_mock, tmp_path, program):
    install_mock(program, r"os.write(1, b'/caf\xe9/game \n')")
    path = CHOOSERS[program](FileRequest("Open", tmp_path, FILTERS))
    assert os.fsencode(path) == b"/caf\xe9/game "


def test_macos_gets_no_type_filter_and_its_failure_is_not_a_cancel(install_mock, tmp_path):
    request = FileRequest("Open", tmp_path, FILTERS)
    install_mock("osascript", "print()")
    assert posix.run_osascript(request) is None
    _, script, *arguments = json.loads((tmp_path / "arguments.json").read_text())
    assert arguments == ["Open", str(tmp_path), ""]
    assert "of type" not in script
    install_mock("osascript", "sys.exit(1)")
    with pytest.raises(OSError, match="osascript exited with status 1"):
        posix.run_osascript(request)


@pytest.mark.parametrize(
    ("desktop", "installed", "expected"),
    [
        ("GNOME", ["zenity", "kdialog"], posix.run_zenity),
        ("KDE", ["zenity", "kdialog"], posix.run_kdialog),
        ("KDE", ["zenity"], posix.run_zenity),
        ("XFCE", ["kdialog"], posix.run_kdialog),
        ("GNOME", [], None),
    ],
)
def test_the_desktops_program_is_preferred(install_mock, monkeypatch, desktop, installed, expected):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", desktop)
    for program in installed:
        install_mock(program)
    assert find_file_chooser() is expected
