"""The Windows installer's logic under Wine, with Notepad as a small payload. CI runs this file."""

import shutil
import subprocess

import pytest

from montecarlo import TITLE, __version__
from tests.packaging import helpers, wine_desktop
from tests.packaging.wine_desktop import INSTALL_DIRECTORY, START_MENU_DIRECTORY, TIMEOUT
from tools.harness.xvfb import wait_until
from tools.release.installer.build import build_installer

pytestmark = pytest.mark.wine

ERROR_SHARING_VIOLATION = 32
SUFFIX_KEY = "HKCU\\Software\\Classes\\.patience"


@pytest.fixture(scope="module")
def desktop():
    helpers.require_programs("makensis")
    with wine_desktop.open_desktop() as opened_desktop:
        yield opened_desktop


@pytest.fixture(scope="module")
def installers(desktop, tmp_path_factory):
    """An older and the current installer. Each has one file that the other lacks."""
    paths = []
    for version in ("0.9.0", __version__):
        bundle = tmp_path_factory.mktemp("bundle")
        shutil.copy(desktop.prefix.drive_c / "windows/notepad.exe", bundle / "montecarlo-gui.exe")
        (bundle / "_internal" / version).mkdir(parents=True)
        (bundle / "_internal" / version / "library.dll").write_text(version)
        paths.append(build_installer(bundle, tmp_path_factory.mktemp("dist"), version))
    return paths


@pytest.fixture
def install_directory(desktop):
    yield (directory := desktop.find_user_path(INSTALL_DIRECTORY))
    shutil.rmtree(directory, ignore_errors=True)


def uninstall_silently(desktop, install_directory):
    """Run a copy of the uninstaller with `_?=`, which makes it synchronous. Return its status."""
    uninstaller = desktop.prefix.drive_c.with_name("uninstall.exe")
    shutil.copy(install_directory / "uninstall.exe", uninstaller)
    return desktop.run_for_status(uninstaller, "/S", "_?=C:\\windows")


def test_upgrade_and_uninstall_delete_only_installed_files(desktop, installers, install_directory):
    paths_before, registry_before = desktop.list_paths(), desktop.export_registry()
    assert desktop.run_for_status(installers[0], "/S") == 0
    (user_file := install_directory / "_internal/mine.patience").write_text("deal: 1")
    assert desktop.run_for_status(installers[1], "/S", "/D=C:\\ignored") == 0
    assert {path.name for path in user_file.parent.iterdir()} == {__version__, user_file.name}
    registry_lines = {line for _, line in desktop.export_registry() - registry_before}
    assert f'"DisplayVersion"="{__version__}"' in registry_lines
    assert '@="MonteCarloSolitaire.InstalledRecord"' in registry_lines
    assert desktop.find_user_path(f"{START_MENU_DIRECTORY}/{TITLE}/{TITLE}.lnk").exists()

    assert uninstall_silently(desktop, install_directory) == 0
    kept_paths = {user_file, *user_file.parents}
    added_paths = {desktop.prefix.drive_c / path for path in desktop.list_paths() - paths_before}
    assert user_file in added_paths <= kept_paths
    assert paths_before <= desktop.list_paths()
    assert desktop.export_registry() == registry_before


def test_another_programs_association_is_kept(desktop, installers, install_directory):
    desktop.run_checked("reg", "add", SUFFIX_KEY, "/ve", "/d", "Another.Program", "/f")
    registry_before = desktop.export_registry()
    assert desktop.run_for_status(installers[1], "/S") == 0
    assert registry_before < desktop.export_registry()
    assert uninstall_silently(desktop, install_directory) == 0
    assert desktop.export_registry() == registry_before
    desktop.run_checked("reg", "delete", SUFFIX_KEY, "/f")


def test_silent_mode_changes_nothing_while_the_game_is_open(desktop, installers, install_directory):
    assert desktop.run_for_status(installers[0], "/S") == 0
    command = ["wine", install_directory / "montecarlo-gui.exe"]
    game = desktop.screen.start_process(command, stdin=subprocess.DEVNULL)
    wait_until(lambda: desktop.screen.find_window("Notepad"), TIMEOUT)
    state_before = desktop.list_paths(), desktop.export_registry()
    assert desktop.run_for_status(installers[1], "/S") == ERROR_SHARING_VIOLATION
    assert uninstall_silently(desktop, install_directory) == ERROR_SHARING_VIOLATION
    assert (desktop.list_paths(), desktop.export_registry()) == state_before
    assert game.poll() is None
    desktop.prefix.restart_server()
    assert uninstall_silently(desktop, install_directory) == 0
