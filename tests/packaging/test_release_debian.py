"""The Debian package in dist, installed in a minimal root. This needs root and the apt mirror."""

import os
import platform
import shutil
from pathlib import Path

import pytest

from tests.packaging import helpers
from tests.packaging.helpers import run_checked
from tests.support import run_cli
from tools.release.debian.package import PACKAGE_NAME

pytestmark = pytest.mark.release

APT_OPTIONS = "--yes", "--no-install-recommends"


@pytest.fixture
def package_path():
    return helpers.find_artifact("*_{version}_*.deb")


@pytest.fixture
def debian_root(tmp_path):
    """A minimal root of this machine's Debian release, from the mirror that apt uses here."""
    helpers.require_programs("debootstrap", "unshare")
    if os.geteuid() != 0:
        pytest.fail("debootstrap must run as root")
    root, suite = tmp_path / "root", platform.freedesktop_os_release()["VERSION_CODENAME"]
    mirrors = run_checked("apt-get", "indextargets", "--format=$(REPO_URI)", f"Codename: {suite}")
    run_checked("debootstrap", "--variant=minbase", suite, root, mirrors.split()[0], timeout=900)
    # The root reaches the mirror as this machine does.
    shutil.copy("/etc/hosts", root / "etc")
    (root / "etc/apt/apt.conf").write_text(run_checked("apt-config", "dump", "Acquire"))
    yield root
    shutil.rmtree(root)


def make_chroot_command(root, *command):
    """Return `command` as run in `root`, with /proc mounted in a private mount namespace."""
    variables = "PATH=/usr/sbin:/usr/bin:/sbin:/bin", "DEBIAN_FRONTEND=noninteractive"
    return ["unshare", f"--root={root}", "--mount-proc", "env", "-i", *variables, *command]


def test_lintian_reports_no_error_or_warning(package_path):
    helpers.require_programs("lintian")
    run_checked("lintian", "--fail-on=error,warning", package_path)


def test_package_installs_plays_and_is_removed_without_python(package_path, debian_root, x_screen):
    def run_in_root(*command, **options):
        return run_checked(*make_chroot_command(debian_root, *command), **options)

    shutil.copy(package_path, debian_root / "tmp")
    run_in_root("apt", "update")
    run_in_root("apt", "install", *APT_OPTIONS, f"/tmp/{package_path.name}")
    assert not list(debian_root.glob("usr/bin/python*"))
    assert run_in_root("dpkg", "--verify", PACKAGE_NAME) == ""
    listed_paths = map(Path, run_in_root("dpkg", "--listfiles", PACKAGE_NAME).splitlines())
    package_paths = [
        debian_root / path.relative_to("/") for path in listed_paths if "montecarlo" in str(path)
    ]
    arguments = "hint", "--language", "de", "-"
    output = run_in_root("/usr/games/montecarlo", *arguments, input="deal: 1")
    assert output == run_cli(*arguments, input="deal: 1").stdout

    run_in_root("useradd", "--create-home", "player")
    as_player = "setpriv", "--reuid=player", "--regid=player", "--clear-groups", "--reset-env"
    display_variable = f"DISPLAY={x_screen.environment['DISPLAY']}"
    game_command = "env", display_variable, "/usr/games/montecarlo", "--deal", "1"
    game = x_screen.start_process(make_chroot_command(debian_root, *as_player, *game_command))
    data_directory = debian_root / "home/player/.local/share/montecarlo"
    helpers.close_game(helpers.play_first_move(x_screen, data_directory), data_directory)
    assert game.wait(30) == 0

    saved_files = helpers.read_all_files(data_directory)
    assert all(path.exists() for path in package_paths)
    run_in_root("apt", "remove", *APT_OPTIONS, PACKAGE_NAME)
    assert [path for path in package_paths if path.exists(follow_symlinks=False)] == []
    assert helpers.read_all_files(data_directory) == saved_files
