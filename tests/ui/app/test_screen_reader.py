"""Screen reader support, tested through a real AT-SPI client on a private D-Bus."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from montecarlo.engine.notation import parse_move
from montecarlo.records.format import format_record
from tests.conftest import ROOT, skip_unless_ci
from tests.support import make_lost_session, parse_session
from tools.harness.xvfb import CHECKOUT_COMMAND, XdotoolPlayer, load_latest_session, wait_until

pytestmark = pytest.mark.thorough

SYSTEM_PYTHON = "/usr/bin/python3"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
SLOW_CALLBACK_SCRIPT = """
import time
from montecarlo.ui.app import screen_reader as reader
from montecarlo.ui.app import startup
post = reader._post_request
reader._post_request = lambda request: time.sleep(0.3) or post(request) or time.sleep(0.3)
startup.run_application(None)
"""


class ReaderProcess:
    """Runs atspi_client.py in a subprocess and sends it requests."""

    def __init__(self, screen):
        script_path = Path(__file__).with_name("atspi_client.py")
        self._process = screen.start_process([SYSTEM_PYTHON, script_path], **PIPES)

    def send_request(self, *request):
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def wait_for_nodes(self, **expected):
        """Wait until some node has the `expected` properties, and return all that do."""
        return wait_until(
            lambda: [
                node for node in self.send_request("list_nodes") if expected.items() <= node.items()
            ]
        )

    def wait_for_events(self, kind, text):
        return wait_until(
            lambda: [
                event_text
                for event_text in self.send_request("list_events", kind)
                if text in event_text
            ]
        )

    def dump_all_text(self):
        return json.dumps(
            [self.wait_for_nodes(), self.send_request("list_events", "announcement")]
        ).lower()


@pytest.fixture
def reader(x_screen):
    if not shutil.which("dbus-daemon") or subprocess.call([SYSTEM_PYTHON, "-c", "import pyatspi"]):
        skip_unless_ci("dbus-daemon and python3-pyatspi are not installed")
    # A socket path must be short. The AT-SPI services start and stop with this bus.
    with TemporaryDirectory(ignore_cleanup_errors=True) as runtime_directory:
        address = f"unix:path={runtime_directory}/bus"
        x_screen.environment.pop("AT_SPI_BUS_ADDRESS", None)
        x_screen.environment.update(
            DBUS_SESSION_BUS_ADDRESS=address,
            XDG_RUNTIME_DIR=runtime_directory,
            GSETTINGS_BACKEND="memory",
        )
        bus = ["dbus-daemon", "--session", "--print-address", f"--address={address}"]
        x_screen.start_process(bus, stderr=subprocess.DEVNULL, **PIPES).stdout.readline()
        client = ReaderProcess(x_screen)
        client.send_request("set_enabled", True)
        yield client


@pytest.fixture
def launch_game(x_screen, data_directory):
    def start_game():
        command = [*CHECKOUT_COMMAND, "--deal", "1"]
        return x_screen.start_process(
            command, data_directory, stderr=subprocess.PIPE, text=True
        ), XdotoolPlayer(x_screen)

    return start_game


def test_reader_lists_cards_and_controls_and_follows_the_focus(reader, launch_game):
    _, driver = launch_game()
    session = parse_session("deal: 1")
    names = [node["name"] for node in reader.wait_for_nodes(parent="Table")]
    for cell, card in enumerate(session.game.get_grid(session.position)):
        assert names[cell].startswith(f"{card.name}, row {cell // 5 + 1}, column {cell % 5 + 1}")
    assert names[5] == "seven of hearts, row 2, column 1, pairs with seven of clubs"
    assert names[25:] == ["face-down card, stock, 27 cards", "discards, empty"]
    reader.wait_for_nodes(role="push button", name="New game", description="Ctrl+N", clickable=True)
    reader.wait_for_nodes(
        role="push button", name="Undo", description="unavailable", clickable=False
    )

    for key, text in [("Right", "row 1, column 2"), ("Down", "row 2, column 2"), ("Tab", "Hint")]:
        driver.press_keys(key)
        reader.wait_for_events("focus", text)
    reader.send_request("focus_node", "king of diamonds")
    reader.wait_for_events("focus", "king of diamonds")
    driver.press_keys("Return")
    reader.wait_for_events("announcement", "Picked king of diamonds")


def test_opened_game_is_announced(reader, launch_game):
    launch_game()
    reader.wait_for_events("announcement", "Monte Carlo, Standard. Deal 1.")


def test_review_is_announced_and_its_turns_can_be_selected(
    reader, x_screen, data_directory, tmp_path
):
    (record_path := tmp_path / "lost.patience").write_text(format_record(make_lost_session(3)))
    x_screen.start_process([*CHECKOUT_COMMAND, record_path], data_directory)
    reader.wait_for_nodes(name="Review")
    reader.send_request("click_node", "Review")
    reader.wait_for_events("announcement", "Accuracy: ")
    assert "yours: " in reader.dump_all_text()
    reader.send_request("click_node", "Turn 2")
    reader.wait_for_events("announcement", "You took the tens of clubs and spades")


def test_reader_plays_a_pair_and_repeated_messages_are_announced(
    reader, launch_game, x_screen, data_directory
):
    launch_game()
    reader.wait_for_nodes(parent="Table")
    reader.send_request("click_node", "king of diamonds")
    assert reader.wait_for_nodes(description="picked")[0]["name"].startswith("king of diamonds")
    reader.send_request("click_node", "king of clubs")
    reader.wait_for_events("announcement", "King of diamonds and king of clubs.")
    reader.wait_for_nodes(name="row 2, column 4, empty")
    assert wait_until(lambda: load_latest_session(data_directory).moves) == [parse_move("KD-KC")]
    reader.send_request("click_node", "Undo")
    reader.wait_for_events("announcement", "Undid king of diamonds and king of clubs")

    x_screen.run_xdotool("key", "space")  # Rejected, since the grid is full.
    rejection_text = wait_until(lambda: reader.send_request("list_events", "announcement")[4:])[0]
    x_screen.run_xdotool("key", "space")
    wait_until(lambda: len(reader.wait_for_events("announcement", rejection_text)) == 2)


def test_card_bounds_follow_the_window(reader, launch_game, x_screen):
    _, driver = launch_game()
    name = "seven of hearts, row 2, column 1, pairs with seven of clubs"
    before = reader.wait_for_nodes(name=name)[0]["box"]
    x_screen.run_xdotool("windowmove", "--sync", driver.window, 20, 10)
    x, y, width, height = wait_until(
        lambda: (box := reader.wait_for_nodes(name=name)[0]["box"]) != before and box
    )
    driver.wait_until_stable()
    x_screen.run_xdotool("mousemove", x + width // 2, y + height // 2, "click", 1)
    reader.wait_for_events("announcement", "Picked seven of hearts")


def test_reader_reads_and_fills_in_a_dialog(reader, launch_game, x_screen):
    launch_game()
    reader.wait_for_nodes(name="New game")
    reader.send_request("click_node", "New game")
    reader.wait_for_nodes(role="dialog", name="New game")
    assert "jack of diamonds" not in reader.dump_all_text()
    reader.send_request("click_node", "Thirteens")
    wait_until(
        lambda: any(
            option["name"].startswith("Thirteens") and "checked" in option["states"]
            for option in reader.wait_for_nodes(role="radio button")
        )
    )
    reader.send_request("focus_node", "Deal number")
    reader.wait_for_events("focus", "Deal number")
    x_screen.run_xdotool("type", "42")
    reader.wait_for_nodes(role="entry", name="Deal number", text="42")
    x_screen.run_xdotool("key", "Return")
    reader.wait_for_events("announcement", "Deal 42")
    reader.wait_for_nodes(parent="Table")


@pytest.mark.parametrize("game", ["klondike", "memory"])
def test_no_hidden_card_is_exposed(reader, x_screen, data_directory, game):
    x_screen.start_process([*CHECKOUT_COMMAND, "--game", game, "--deal", "1"], data_directory)
    session = parse_session(f"game: {game}\ndeal: 1")
    reader.wait_for_nodes(parent="Table")
    reader.send_request("click_node", "face-down card")  # Klondike's stock, or Memory's first card.
    reader.wait_for_events("announcement", "Turned up")
    all_text = reader.dump_all_text()
    named_cards = {card for card in session.game.deck if card.name in all_text}

    def collect_revealed_cards():
        positions = load_latest_session(data_directory).positions
        return {
            card for position in positions for pile in position.piles for card in pile.face_up_cards
        }

    wait_until(lambda: named_cards <= collect_revealed_cards())
    assert 0 < len(named_cards) < len(session.game.deck) / 4


def test_reader_can_connect_and_disconnect_repeatedly(reader, launch_game):
    reader.send_request("set_enabled", False)
    _, driver = launch_game()
    driver.wait_until_stable()
    session = parse_session("deal: 1")
    for move, gap_name in [
        ("KD-KC", "row 2, column 4, empty"),
        ("7H-7C", "row 2, column 1, empty"),
    ]:
        wait_until(lambda: not reader.send_request("list_nodes"))
        driver.play_move(session, parse_move(move))
        reader.send_request("set_enabled", True)
        reader.wait_for_nodes(name=gap_name)
        reader.send_request("set_enabled", False)


def test_slow_activation_callback_does_not_deadlock(reader, x_screen, data_directory):
    x_screen.start_process([sys.executable, "-c", SLOW_CALLBACK_SCRIPT], data_directory, cwd=ROOT)
    assert reader.wait_for_nodes(parent="Table")


def test_the_game_closes_cleanly_while_it_is_being_read(reader, launch_game):
    process, _ = launch_game()
    reader.wait_for_nodes(parent="Table")
    process.send_signal(signal.SIGTERM)
    wait_until(lambda: not reader.send_request("list_nodes"))
    assert process.communicate(timeout=20)[1] == ""
    assert process.returncode == 0
