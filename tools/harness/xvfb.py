"""A private Xvfb display, read through its framebuffer and driven with xdotool.

Used by end-to-end tests and benchmarks.
"""

import mmap
import os
import struct
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from PIL import Image

from montecarlo import TITLE
from montecarlo.engine.game import Game
from montecarlo.engine.position import DEAL, Move
from montecarlo.engine.session import Session
from montecarlo.storage.attempts import AttemptRow
from montecarlo.storage.recovery import read_snapshot
from montecarlo.ui.table.window_layout import DisplayOptions, WindowLayout
from montecarlo.ui.toolkit.theme import DOUBLE_CLICK_INTERVAL

CHECKOUT_COMMAND = (sys.executable, str(Path(__file__).parents[2] / "main.py"))
_WHITE_THRESHOLD = 225  # A pixel counts as card face if all three channels exceed this.


def wait_until[T](
    condition: Callable[[], T | None], timeout: float = 30, interval: float = 0.02
) -> T:
    """Poll `condition` every `interval` seconds, and return its first truthy result.

    Raise `TimeoutError` after `timeout` seconds.
    """
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"condition still false after {timeout} s")
        time.sleep(interval)
    return result


def load_latest_session(data_directory: Path) -> Session | None:
    """Return the session that a running window saved most recently, or None."""
    with closing(read_snapshot(data_directory).database) as database:
        query = "SELECT * FROM plays WHERE NOT replaced ORDER BY touched DESC"
        row = database.execute(query).fetchone()
    return AttemptRow(*row[:-1]).to_attempt().session if row else None


class VirtualDisplay:
    """An Xvfb server. Leaving the context terminates it and every process started on it."""

    def __init__(self, size: tuple[int, int] = (1280, 900)) -> None:
        self.size, self._directory = size, TemporaryDirectory()
        geometry = ["-screen", "0", f"{size[0]}x{size[1]}x24", "-fbdir", self._directory.name]
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *geometry]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert server.stdout
        with server.stdout:
            display = f":{int(server.stdout.readline())}"
        self._processes: list[subprocess.Popen[Any]] = [server]
        excluded_prefixes = ("SDL_", "WAYLAND_", "PYGAME_")
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(excluded_prefixes)
        }
        self.environment = inherited | {"DISPLAY": display, "LANGUAGE": "en"}
        with Path(self._directory.name, "Xvfb_screen0").open("rb") as file:
            self._framebuffer = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._pixel_offset = len(self._framebuffer) - 4 * size[0] * size[1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in reversed(self._processes):
            process.terminate()
            try:
                process.communicate(timeout=10) if process.stderr else process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()
        self._framebuffer.close()
        self._directory.cleanup()

    def start_process(
        self, command: Sequence[str | Path], data_directory: Path | None = None, **options: Any
    ) -> subprocess.Popen[Any]:
        """Start `command` on this display. `options` are passed to `subprocess.Popen`."""
        environment = self.environment | (
            {"MONTECARLO_HOME": str(data_directory)} if data_directory else {}
        )
        self._processes.append(subprocess.Popen(command, env=environment, **options))
        return self._processes[-1]

    def run_xdotool(self, *arguments: object) -> str:
        command = ["xdotool", *map(str, arguments)]
        result = subprocess.run(command, env=self.environment, capture_output=True, timeout=60)
        return result.stdout.decode()

    def find_window(self, pattern: str) -> str:
        """Return the id of a visible window whose title or class matches, or an empty string."""
        return self.run_xdotool("search", "--onlyvisible", "--name", "--class", pattern).partition(
            "\n"
        )[0]

    def read_pixel_row(self, row: int) -> bytes:
        """Return one row of the framebuffer, as 4 bytes (BGRX) per pixel."""
        start = self._pixel_offset + 4 * row * self.size[0]
        return self._framebuffer[start : start + 4 * self.size[0]]

    def capture_image(self) -> Image.Image:
        return Image.frombytes(
            "RGB", self.size, self._framebuffer[self._pixel_offset :], "raw", "BGRX"
        )

    def is_showing_cards(self) -> bool:
        """Return whether a sampled row has at least four white runs, separated by darker pixels."""
        for row in range(self.size[1] // 5, self.size[1] * 4 // 5, self.size[1] // 23):
            samples = struct.iter_unpack(
                "4B28x", self.read_pixel_row(row)[: self.size[0] // 8 * 32]
            )
            white_mask = "".join(
                "#" if min(pixel[:3]) > _WHITE_THRESHOLD else " " for pixel in samples
            )
            if sum(len(run) > 1 for run in white_mask.split()) >= 4:
                return True
        return False


class XdotoolPlayer:
    """Plays in the game's window with xdotool, locating cards with the window's own layout code."""

    def __init__(self, screen: VirtualDisplay, density: float = 1) -> None:
        self.screen, self.density = screen, density
        wait_until(screen.is_showing_cards)
        self.window = wait_until(lambda: screen.find_window(f"^(montecarlo|{TITLE})$"))
        screen.run_xdotool("windowfocus", "--sync", self.window)

    @property
    def size(self) -> tuple[int, int]:
        lines = self.screen.run_xdotool("getwindowgeometry", "--shell", self.window).split()
        geometry = dict(line.split("=") for line in lines)
        return int(geometry["WIDTH"]), int(geometry["HEIGHT"])

    def compute_layout(self, game: Game) -> WindowLayout:
        return WindowLayout(game.slots, self.size, options=DisplayOptions(self.density))

    def press_keys(self, *chords: str) -> None:
        self.screen.run_xdotool("key", *chords)

    def make_mousemove_arguments(self, x: float, y: float) -> list[object]:
        """Return the xdotool arguments that move the pointer to window pixel (`x`, `y`)."""
        return ["mousemove", "--window", self.window, round(x), round(y)]

    def wait_until_stable(self) -> None:
        """Wait until the screen below its top quarter (the clock) is unchanged for 0.25 s."""
        rows = range(self.screen.size[1] // 4, self.screen.size[1], 16)

        def is_stable() -> bool:
            before = list(map(self.screen.read_pixel_row, rows))
            time.sleep(0.25)
            return before == list(map(self.screen.read_pixel_row, rows))

        wait_until(is_stable)

    def play_move(self, session: Session, move: Move) -> None:
        """Play `move` in the window with the mouse, and apply it to `session`."""
        layout = self.compute_layout(session.game)
        card_layout, position = layout.card_layout, session.position
        transforms = card_layout.get_transforms(position)
        piles = [] if move.to_pile is None else [move.to_pile]
        if move == DEAL:
            piles = [i for i, slot in enumerate(card_layout.slots) if slot.role == "stock"]
        boxes = [card_layout.get_card_box(transforms[card]) for card in move.cards]
        for pile in piles:
            top = position.piles[pile].top
            boxes.append(
                card_layout.get_card_box(transforms[top]) if top else card_layout.pile_boxes[pile]
            )
        # A card in a column shows only its top edge.
        y_fraction = 0.5 if move.to_pile is None else 0.08
        points = [
            self.make_mousemove_arguments(
                (x + w / 2) * layout.scale, (y + h * y_fraction) * layout.scale
            )
            for x, y, w, h in boxes
        ]
        if move == DEAL and session.game.covering_stock_index is not None:
            # Otherwise the window ignores the click as an accidental double click.
            time.sleep(DOUBLE_CLICK_INTERVAL + 0.3)
        if move.cards and move.to_pile is not None:
            self.screen.run_xdotool(
                *points[0], "mousedown", 1, *points[1], "sleep", 0.03, "mouseup", 1
            )
        else:
            self.screen.run_xdotool(
                *(argument for point in points for argument in (*point, "click", 1))
            )
        session.play_move(move)
