"""The game installed outside its checkout."""

import shutil
import sys

import pytest

from tests.conftest import ROOT
from tests.packaging import helpers
from tests.packaging.helpers import run_checked
from tests.support import run_cli

NO_CONSOLE_SCRIPT = (
    "import runpy, sys; sys.stdin = sys.stdout = sys.stderr = None; del sys.argv[0]; "
    "runpy.run_path(sys.argv[0], None, '__main__')"
)


@pytest.fixture
def checkout(tmp_path):
    return helpers.copy_checkout(tmp_path / "checkout")


def install_in_new_venv(requirement, checkout):
    """Install `requirement`, delete `checkout`, and return the environment's bin directory."""
    venv_directory = checkout.with_name(helpers.NON_ASCII_NAME)
    python = helpers.create_empty_venv(venv_directory)
    run_checked(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", requirement
    )
    shutil.rmtree(checkout)
    assets = next(venv_directory.glob("lib/*/site-packages/montecarlo/assets"))
    assert helpers.read_all_files(assets) == helpers.read_all_files(ROOT / "assets")
    arguments = "hint", "--language", "de", "-"
    output = run_checked(python.with_name("montecarlo"), *arguments, input="deal: 1", cwd="/")
    assert output == run_cli(*arguments, input="deal: 1").stdout
    return python.parent


@pytest.mark.packaging
def test_a_wheel_plays_from_the_shell_the_menu_and_without_a_console(x_screen, tmp_path, checkout):
    run_checked(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, checkout)
    bin_directory = install_in_new_venv(next(tmp_path.glob("*.whl")), checkout)
    commands = {
        "shell": [bin_directory / "montecarlo"],
        "no console": [
            bin_directory / "python",
            "-c",
            NO_CONSOLE_SCRIPT,
            bin_directory / "montecarlo-gui",
        ],
    }
    for name, command in commands.items():
        x_screen.start_process(
            [*command, "--deal", "1"], data_directory := tmp_path / name, cwd="/"
        )
        helpers.close_game(helpers.play_first_move(x_screen, data_directory), data_directory)
    helpers.play_from_menu_entry(x_screen, tmp_path / "menu", commands["shell"])


@pytest.mark.release
def test_the_released_wheel_plays(x_screen, data_directory, checkout):
    bin_directory = install_in_new_venv(helpers.find_artifact("*-{version}-*.whl"), checkout)
    x_screen.start_process([bin_directory / "montecarlo", "--deal", "1"], data_directory, cwd="/")
    helpers.close_game(helpers.play_first_move(x_screen, data_directory), data_directory)


@pytest.mark.packaging
def test_an_install_from_a_git_url_plays(x_screen, data_directory, checkout):
    helpers.require_programs("git")
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Everything"]):
        run_checked("git", *step, cwd=checkout)
    bin_directory = install_in_new_venv(f"git+{checkout.as_uri()}", checkout)
    x_screen.start_process([bin_directory / "montecarlo", "--deal", "1"], data_directory, cwd="/")
    helpers.close_game(helpers.play_first_move(x_screen, data_directory), data_directory)
