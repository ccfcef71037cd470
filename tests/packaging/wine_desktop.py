"""A Windows desktop under Wine, controlled from Linux."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

from montecarlo import TITLE
from tests.packaging import helpers
from tools.harness.xvfb import VirtualDisplay, XdotoolPlayer, load_latest_session, wait_until
from tools.release.wine.prefix import REQUIRED_PROGRAMS, WinePrefix, to_windows_path

# In seconds: long enough for a heavily loaded machine.
TIMEOUT = 120
# Relative to the Windows user's profile.
INSTALL_DIRECTORY = f"AppData/Local/Programs/{TITLE}"
START_MENU_DIRECTORY = "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"
# Wine's own settings, and keys that Windows always has but Wine creates on demand.
_IGNORED_KEY_PATTERN = re.compile(r"\\(Console\]|MMDevices\b|Software\\Wine\b|Software\\Classes\])")


class WineDesktop:
    def __init__(self, screen, prefix):
        self.screen, self.prefix = screen, prefix

    def run_checked(self, *command, **options):
        """Run `command` in Wine, assert that it succeeds, and return its stdout."""
        options.setdefault("input", "")
        return helpers.run_checked(
            "wine", *map(self._convert_argument, command), env=self.screen.environment, **options
        )

    def start_process(self, *command, data_directory=None):
        if data_directory:
            self.screen.environment["MONTECARLO_HOME"] = to_windows_path(data_directory)
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        command = ["wine", *map(self._convert_argument, command)]
        return self.screen.start_process(command, stdin=subprocess.DEVNULL, cwd="/", **streams)

    def open_like_explorer(self, path, *arguments, data_directory=None):
        """Open `path` through its file association, without a console or standard streams."""
        return self.start_process("start", path, *arguments, data_directory=data_directory)

    def wait_for_window(self, density=1):
        """Wait until the game's window is static, and return a driver for it."""
        wait_until(self.screen.is_showing_cards, TIMEOUT)
        driver = XdotoolPlayer(self.screen, density)
        driver.wait_until_stable()
        return driver

    def run_for_status(self, *command):
        """Run `command` in Wine, and return its exit status."""
        command = ["wine", *map(self._convert_argument, command)]
        return self.screen.start_process(command, stdin=subprocess.DEVNULL).wait(TIMEOUT)

    def activate_window(self, title):
        window = wait_until(lambda: self.screen.find_window(title), TIMEOUT)
        self.screen.run_xdotool("windowactivate", "--sync", window, "sleep", 1)

    def find_user_path(self, relative_path):
        """Return the Linux path of `relative_path` in the Windows user's profile."""
        return next(self.prefix.drive_c.glob("users/*/AppData")).parent / relative_path

    def list_paths(self):
        """Return the relative path of every file and directory on drive C."""
        drive_c = self.prefix.drive_c
        return {path.relative_to(drive_c).as_posix() for path in drive_c.rglob("*")}

    def export_registry(self, key="HKCU"):
        """Return (header, "") for each key under `key`, and (header, line) for each value."""
        path = self.prefix.drive_c.with_name("export.reg")
        self.run_checked("reg", "export", key, path, "/y")
        blocks = path.read_text("utf-16").strip().split("\n\n")[1:]
        return {
            (header, line)
            for header, *lines in map(str.splitlines, blocks)
            if not _IGNORED_KEY_PATTERN.search(header)
            for line in ["", *lines]
        }

    def _convert_argument(self, argument):
        if not isinstance(argument, Path):
            return argument
        return to_windows_path(argument).replace(to_windows_path(self.prefix.drive_c), "C:")


@contextmanager
def open_desktop(size=(1280, 900), *, has_window_manager=True):
    """Yield a desktop. Without a window manager, Wine draws and drags frames as Windows does."""
    helpers.require_programs("Xvfb", "xdotool", *REQUIRED_PROGRAMS)
    with VirtualDisplay(size) as screen:
        if has_window_manager:
            helpers.start_window_manager(screen)
        with WinePrefix(screen.environment) as prefix:
            screen.environment |= prefix.variables
            if not has_window_manager:
                for setting in ("Managed", "Decorated"):
                    prefix.set_registry_value("Software\\Wine\\X11 Driver", setting, "N")
                prefix.restart_server()
            yield WineDesktop(screen, prefix)


def wait_for_game(data_directory, deal_number, move_count):
    def is_saved():
        session = load_latest_session(data_directory)
        return session and (session.deal.number, session.cursor) == (deal_number, move_count)

    wait_until(is_saved, TIMEOUT, interval=0.1)
