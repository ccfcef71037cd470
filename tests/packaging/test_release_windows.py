"""The installer and the zip in dist, each test in a new Wine prefix that has no Python."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from montecarlo import TITLE
from montecarlo.cli.menu import text
from montecarlo.engine.notation import parse_move
from tests.conftest import ROOT
from tests.packaging import helpers, wine_desktop
from tests.packaging.wine_desktop import (
    INSTALL_DIRECTORY,
    START_MENU_DIRECTORY,
    TIMEOUT,
    wait_for_game,
)
from tests.support import parse_session, run_cli
from tools.harness.xvfb import wait_until

pytestmark = pytest.mark.release

SAVED_GAME_PATTERN = re.compile(r"montecarlo\.(backup|sqlite3(\.used|-wal|-shm)?)")
UNINSTALLER_COPY_PATTERN = re.compile(r"/Temp/~nsu\w*\.tmp(/Un\w*\.exe)?$")
SHORTCUT_PATH = f"{START_MENU_DIRECTORY}/{TITLE}/{TITLE}.lnk"


@pytest.fixture
def installer():
    return helpers.find_artifact("*-{version}-setup.exe")


@pytest.fixture
def desktop(monkeypatch):
    monkeypatch.delenv("MONTECARLO_HOME")  # The prefix has its own default data directory.
    with wine_desktop.open_desktop() as opened_desktop:
        yield opened_desktop


def press_default_button(desktop, title):
    desktop.activate_window(title)
    desktop.screen.run_xdotool("key", "Return")


def wait_for_windows(desktop, title, window_count):
    """Wait until `window_count` visible windows match `title`. A message box counts as one."""
    arguments = "search", "--onlyvisible", "--name", title
    wait_until(lambda: len(desktop.screen.run_xdotool(*arguments).split()) == window_count, TIMEOUT)


def wait_for_game_exit(install_directory):
    """Wait until no process maps a file in `install_directory`. The window closes earlier."""
    command = "sh", "-c", 'grep -lsF "$0" /proc/[0-9]*/maps', install_directory
    wait_until(
        lambda: not subprocess.run(command, capture_output=True).stdout, TIMEOUT, interval=0.2
    )


def finish_setup(desktop, process):
    """On the last page, clear the Run check box and choose Finish."""

    def is_sidebar_visible():
        image = desktop.screen.capture_image()
        left, top, _, _ = image.getbbox()
        red, green, _ = image.getpixel((left + 40, top + 280))
        return green > 2 * red

    wait_until(desktop.find_user_path(SHORTCUT_PATH).exists, TIMEOUT)
    wait_until(is_sidebar_visible, TIMEOUT)
    desktop.activate_window("Setup")
    desktop.screen.run_xdotool("key", "space", "Return")
    assert process.wait(TIMEOUT) == 0


def uninstall_silently(desktop):
    assert (
        desktop.run_for_status(desktop.find_user_path(f"{INSTALL_DIRECTORY}/uninstall.exe"), "/S")
        == 0
    )
    wait_until(lambda: not desktop.find_user_path(SHORTCUT_PATH).parent.exists(), TIMEOUT)


def test_install_play_upgrade_resume_and_uninstall_leaves_only_saved_games(desktop, installer):
    def export_registry():
        return desktop.export_registry() | desktop.export_registry("HKLM\\Software")

    data_directory = desktop.find_user_path("AppData/Local/montecarlo")
    install_directory = desktop.find_user_path(INSTALL_DIRECTORY)
    shortcut_path, session = desktop.find_user_path(SHORTCUT_PATH), parse_session("deal: 1")
    paths_before, registry_before = desktop.list_paths(), export_registry()
    assert not [path for path in paths_before if "python" in path.lower()]

    setup = desktop.start_process(installer)
    press_default_button(desktop, "Setup")
    finish_setup(desktop, setup)
    installed_paths = set(install_directory.rglob("*"))
    desktop.open_like_explorer(shortcut_path)
    driver = desktop.wait_for_window()
    desktop.run_checked(install_directory / "montecarlo.exe", "--deal", "1")
    wait_for_game(data_directory, deal_number=1, move_count=0)
    driver.wait_until_stable()
    driver.play_move(session, parse_move("KD-KC"))
    wait_for_game(data_directory, deal_number=1, move_count=1)

    # The second installation waits at its message box until the game is closed.
    shortcut_path.unlink()
    setup = desktop.start_process(installer)
    press_default_button(desktop, "Setup")
    wait_for_windows(desktop, "Setup", 2)
    desktop.activate_window(f"^{TITLE}$")
    helpers.close_game(driver, data_directory)
    wait_for_game_exit(install_directory)
    assert not shortcut_path.exists()
    press_default_button(desktop, "Setup")  # Retry
    finish_setup(desktop, setup)
    assert set(install_directory.rglob("*")) == installed_paths
    desktop.open_like_explorer(shortcut_path)
    driver = desktop.wait_for_window()
    driver.play_move(session, parse_move("7H-7C"))
    wait_for_game(data_directory, deal_number=1, move_count=2)
    helpers.close_game(driver, data_directory)
    wait_for_game_exit(install_directory)

    desktop.start_process(install_directory / "uninstall.exe")
    press_default_button(desktop, "Uninstall")
    wait_until(lambda: not shortcut_path.parent.exists(), TIMEOUT)
    press_default_button(desktop, "Uninstall")
    wait_for_windows(desktop, "Uninstall", 0)

    # NSIS runs a copy of the uninstaller from %TEMP%, which cannot delete itself.
    added_paths = {
        desktop.prefix.drive_c / path
        for path in desktop.list_paths() - paths_before
        if not UNINSTALLER_COPY_PATTERN.search(path)
    }
    saved_paths = {
        path for path in data_directory.iterdir() if SAVED_GAME_PATTERN.fullmatch(path.name)
    }
    assert added_paths == {data_directory, *saved_paths}
    assert paths_before <= desktop.list_paths()
    assert export_registry() == registry_before
    wait_for_game(data_directory, deal_number=1, move_count=2)


def test_installed_copy_has_every_asset_and_opens_records(desktop, installer):
    assert desktop.run_for_status(installer, "/S") == 0
    install_directory = desktop.find_user_path(INSTALL_DIRECTORY)
    assets = helpers.read_all_files(install_directory / "_internal/montecarlo/assets")
    assert assets == helpers.read_all_files(ROOT / "assets")
    for arguments in (["languages"], ["hint", "--language", "de", "-"]):
        output = desktop.run_checked(
            install_directory / "montecarlo.exe", *arguments, input="deal: 1"
        )
        assert output == run_cli(*arguments, input="deal: 1").stdout

    # Windows merges the user's file associations with the machine's, and Wine 8 does not.
    desktop.run_checked(
        "reg", "copy", "HKCU\\Software\\Classes", "HKLM\\Software\\Classes", "/s", "/f"
    )
    (record_path := desktop.prefix.drive_c / "a game.patience").write_text("deal: 7")
    desktop.open_like_explorer(record_path)
    desktop.wait_for_window()
    wait_for_game(desktop.find_user_path("AppData/Local/montecarlo"), deal_number=7, move_count=0)


def test_installer_coexists_with_the_menu_entry_of_the_zip(desktop, installer):
    shutil.unpack_archive(helpers.find_artifact("*-{version}-windows.zip"), desktop.prefix.drive_c)
    zip_program = desktop.prefix.drive_c / "montecarlo/montecarlo.exe"
    installed_program = desktop.find_user_path(f"{INSTALL_DIRECTORY}/montecarlo.exe")

    def read_state():
        start_menu = desktop.find_user_path(START_MENU_DIRECTORY)
        return helpers.read_all_files(start_menu), desktop.export_registry()

    empty_state = read_state()
    desktop.run_checked(zip_program, "menu", "add")
    zip_state = read_state()
    assert desktop.run_for_status(installer, "/S") == 0
    assert '@="MonteCarloSolitaire.InstalledRecord"' in str(desktop.export_registry())
    uninstall_silently(desktop)
    assert read_state() == zip_state

    assert desktop.run_for_status(installer, "/S") == 0
    desktop.run_checked(zip_program, "menu", "remove")
    assert desktop.find_user_path(SHORTCUT_PATH).exists()
    assert '@="MonteCarloSolitaire.InstalledRecord"' in str(desktop.export_registry())
    # An entry for the installed copy itself must not outlive that copy.
    desktop.run_checked(installed_program, "menu", "add")
    uninstall_silently(desktop)
    assert read_state() == empty_state


def test_installer_and_menu_use_the_system_language(desktop, installer, tmp_path):
    helpers.require_programs("localedef")
    start_menu = desktop.find_user_path(START_MENU_DIRECTORY)
    names, file_type_names = map(
        text.translate_to_all_languages, (text.APPLICATION_NAME, text.FILE_TYPE_NAME)
    )
    languages_by_locale = {
        "de_AT": "de",
        "ru_RU": "ru",
        "zh_CN": "zh_CN",
        "zh_TW": "en",
        "sv_SE": "en",
    }
    for locale, language in languages_by_locale.items():
        helpers.run_checked("localedef", "-i", locale, "-f", "UTF-8", tmp_path / f"{locale}.UTF-8")
        desktop.screen.environment |= {"LOCPATH": str(tmp_path), "LC_ALL": f"{locale}.UTF-8"}
        assert desktop.run_for_status(installer, "/S") == 0
        desktop.run_checked(
            desktop.find_user_path(f"{INSTALL_DIRECTORY}/montecarlo.exe"), "menu", "add"
        )
        shortcut_name = f"{names[language]}.lnk"
        assert set(helpers.read_all_files(start_menu)) == {
            Path(shortcut_name),
            Path(TITLE, shortcut_name),
        }
        registry_lines = [line for _, line in desktop.export_registry()]
        assert registry_lines.count(f'@="{file_type_names[language]}"') == 2, locale
