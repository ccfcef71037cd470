"""Helpers that copy or install the game, and check that the copy plays."""

import shutil
import subprocess
import sys

from montecarlo import __version__
from montecarlo.engine.notation import parse_move
from tests.conftest import ROOT, skip_unless_ci
from tests.support import parse_session
from tools.harness.xvfb import XdotoolPlayer, load_latest_session, wait_until

NON_ASCII_NAME = "mes jeux é 纸牌"


def require_programs(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        skip_unless_ci(f"not installed: {', '.join(missing)}")


def start_window_manager(screen):
    require_programs("openbox")
    screen.start_process(["openbox"], stderr=subprocess.DEVNULL)
    wait_until(lambda: screen.run_xdotool("get_num_desktops").strip())


def run_checked(*command, timeout=300, **options):
    """Run `command`, assert that it succeeds, and return its stdout."""
    process = subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=timeout, **options
    )
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def find_artifact(pattern):
    """Return the file in dist that matches `pattern`, where {version} is the current version."""
    paths = list((ROOT / "dist").glob(name := pattern.format(version=__version__)))
    assert len(paths) == 1, f"dist/{name} is missing: run `python3 -m tools.release`"
    return paths[0]


def copy_checkout(directory):
    for name in ("montecarlo", "assets"):
        shutil.copytree(ROOT / name, directory / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("main.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, directory)
    return directory


def create_empty_venv(directory):
    """Create a virtual environment without packages, and return the path of its Python."""
    run_checked(sys.executable, "-m", "venv", "--without-pip", directory)
    return directory / "bin" / "python"


def read_all_files(directory):
    files = filter(lambda path: path.is_file(), directory.rglob("*"))
    return {path.relative_to(directory): path.read_bytes() for path in files}


def play_first_move(screen, data_directory):
    """Play a move in the window that is opening on deal 1, and return its driver."""
    driver = XdotoolPlayer(screen)
    driver.wait_until_stable()
    driver.play_move(parse_session("deal: 1"), parse_move("KD-KC"))
    wait_until(lambda: (session := load_latest_session(data_directory)) and session.cursor == 1)
    return driver


def close_game(driver, data_directory):
    """Quit the game, and assert that it logged no error."""
    driver.press_keys("ctrl+q")
    wait_until(lambda: not driver.screen.is_showing_cards())
    log_path = data_directory / "errors.log"
    assert not log_path.exists(), log_path.read_text()


def play_from_menu_entry(screen, data_directory, command):
    """Add the menu entry, open a record through it as a desktop would, and play a move."""
    require_programs("gio", "desktop-file-validate")
    screen.environment["XDG_DATA_HOME"] = str(xdg_data_home := data_directory.with_name("data"))
    run_checked(*command, "menu", "add", env=screen.environment)
    entry_path = xdg_data_home / "applications" / "montecarlo.desktop"
    assert run_checked("desktop-file-validate", entry_path) == ""
    (record_path := data_directory.with_name(f"{NON_ASCII_NAME}.patience")).write_text("deal: 1")
    screen.start_process(["gio", "launch", entry_path, record_path], data_directory, cwd="/")
    driver = play_first_move(screen, data_directory)
    # Matches StartupWMClass.
    assert driver.window in screen.run_xdotool("search", "--class", "montecarlo")
    close_game(driver, data_directory)
