"""The wheel, installed by pip under Wine and driven from Linux. CI runs this file."""

import sys
from contextlib import closing

import pytest

from montecarlo.engine.notation import parse_move
from montecarlo.storage.store import Store
from tests.conftest import ROOT
from tests.packaging import helpers, wine_desktop
from tests.packaging.wine_desktop import TIMEOUT, wait_for_game
from tests.support import parse_session, run_cli
from tools.harness.xvfb import wait_until
from tools.release.wine.python import WHEELS_DIRECTORY, ensure_windows_python

pytestmark = pytest.mark.wine


@pytest.fixture(scope="module")
def desktop():
    with wine_desktop.open_desktop() as opened_desktop:
        yield opened_desktop


@pytest.fixture(scope="module")
def scripts_directory(desktop, tmp_path_factory):
    python, directory = ensure_windows_python(), tmp_path_factory.mktemp("installed")
    helpers.run_checked(sys.executable, "-m", "build", "--wheel", "--outdir", directory, ROOT)
    wheel = next(directory.glob("*.whl"))
    scripts_directory = directory / helpers.NON_ASCII_NAME / "Scripts"
    desktop.run_checked(python, "-m", "venv", scripts_directory.parent)
    pip = scripts_directory / "python.exe", "-m", "pip", "--isolated", "install", "--no-compile"
    desktop.run_checked(*pip, "--no-index", "--find-links", WHEELS_DIRECTORY, wheel)
    return scripts_directory


@pytest.fixture(autouse=True)
def _no_animation(data_directory):
    """Disable animation, so that a click cannot hit a moving card on a slow machine."""
    with closing(Store(data_directory)) as store:
        store.change_settings(speed="none")


def test_maximized_window_and_its_game_are_restored(desktop, scripts_directory, data_directory):
    process = desktop.start_process(
        scripts_directory / "montecarlo.exe", "--deal", "1", data_directory=data_directory
    )
    driver, session = desktop.wait_for_window(), parse_session("deal: 1")
    driver.play_move(session, parse_move("KD-KC"))
    wait_for_game(data_directory, deal_number=1, move_count=1)
    assert driver.size[0] < desktop.screen.size[0]

    desktop.screen.run_xdotool(
        *driver.make_mousemove_arguments(300, -10), "click", "--repeat=2", "--delay=20", 1
    )
    wait_until(lambda: driver.size[0] == desktop.screen.size[0], TIMEOUT)
    driver.wait_until_stable()
    driver.play_move(session, parse_move("7H-7C"))
    wait_for_game(data_directory, deal_number=1, move_count=2)
    helpers.close_game(driver, data_directory)
    assert "Traceback" not in process.communicate(timeout=TIMEOUT)[1]
    assert process.returncode == 0

    desktop.start_process(scripts_directory / "montecarlo-gui.exe", data_directory=data_directory)
    driver = desktop.wait_for_window()
    wait_until(lambda: driver.size[0] == desktop.screen.size[0], TIMEOUT)
    driver.wait_until_stable()
    driver.play_move(session, parse_move("QC-QD"))
    wait_for_game(data_directory, deal_number=1, move_count=3)
    helpers.close_game(driver, data_directory)


def test_a_second_launch_opens_in_the_first_window(desktop, scripts_directory, data_directory):
    first = desktop.start_process(
        scripts_directory / "montecarlo.exe", "--deal", "2", data_directory=data_directory
    )
    driver = desktop.wait_for_window()
    second = desktop.start_process(
        scripts_directory / "montecarlo.exe", "--deal", "1", data_directory=data_directory
    )
    assert second.wait(TIMEOUT) == 0
    wait_for_game(data_directory, deal_number=1, move_count=0)
    driver.wait_until_stable()
    driver.play_move(parse_session("deal: 1"), parse_move("KD-KC"))
    wait_for_game(data_directory, deal_number=1, move_count=1)
    helpers.close_game(driver, data_directory)
    assert first.wait(TIMEOUT) == 0


def test_two_processes_solve_as_on_linux(desktop, scripts_directory):
    arguments = "solve", "--deals", "1-4", "--jobs", "2"
    assert (
        desktop.run_checked(scripts_directory / "montecarlo.exe", *arguments)
        == run_cli(*arguments).stdout
    )
