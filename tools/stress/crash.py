"""Kill the game at random moments, and check that every move that it showed had been saved."""

import subprocess
import sys
import time
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from montecarlo.games import DEFAULT_GAME
from montecarlo.storage import statistics
from montecarlo.storage.save_slots import SaveSlotRepository
from montecarlo.storage.store import Store

_ROOT = Path(__file__).parents[2]


def read_progress(store: Store) -> tuple[int, int]:
    """Return the number of finished games and of moves in the current one. It only grows."""
    summary = store.read(lambda database: statistics.read_summary(database, DEFAULT_GAME.id))
    attempt = SaveSlotRepository(store).find_latest_attempt(DEFAULT_GAME.id)
    assert summary
    if not attempt:
        return summary.played, 0
    return summary.played - (attempt.is_started and attempt.is_over), attempt.session.cursor


def play_forever(directory: Path) -> None:
    """Play through the real window, and print the progress after each move."""
    from tools.harness.window_driver import WindowDriver

    driver = WindowDriver(
        directory, size=(600, 600), speed="none", difficulty="any", deals_by_level=False
    )
    app, (game_count, _) = driver.app, read_progress(driver.app.store)
    while True:
        print(game_count, app.games.current_attempt.session.cursor, flush=True)
        if moves := app.table.legal_moves.moves:
            driver.play_move(moves[0])
            if app.games.random.random() < 0.1:
                app.store.run_maintenance()  # As at a pause: a check, a backup and a checkpoint.
        else:
            driver.click_targets("Same deal" if app.games.random.random() < 0.3 else "New deal")
            driver.wait_until_idle()
            game_count += 1


def kill_once(directory: Path, random: Random) -> tuple[int, int]:
    """Start the game, kill it, and return the progress that was saved."""
    command = [sys.executable, "-m", "tools.stress.crash", "--play", str(directory)]
    with subprocess.Popen(command, cwd=_ROOT, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        # Now and then, while it is still starting.
        first_line = process.stdout.readline() if random.random() < 0.9 else ""
        time.sleep(random.uniform(0, 0.5))
        assert process.poll() is None, "the game ended by itself"
        process.kill()
        *lines, _ = (first_line + process.stdout.read()).split("\n")
    with closing(Store(directory)) as store:
        assert not (notice := store.take_notice() or store.save_error), notice
        saved_progress = read_progress(store)
    shown_progress = tuple(map(int, lines[-1].split())) if lines else (0, 0)
    assert saved_progress >= shown_progress, (
        f"the window had shown {shown_progress}, but only {saved_progress} was saved"
    )
    return saved_progress


def run_kills(kill_count: int, seed: int = 1) -> tuple[int, int]:
    random, previous_progress = Random(seed), (0, 0)
    with TemporaryDirectory() as directory:
        for _ in range(kill_count):
            saved_progress = kill_once(Path(directory), random)
            assert saved_progress >= previous_progress, (
                f"{previous_progress} had been saved, and now only {saved_progress} is"
            )
            previous_progress = saved_progress
    return previous_progress


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--play", type=Path, help="be the game that is killed")
    options = parser.parse_args()
    if options.play:
        play_forever(options.play)
    game_count, _ = run_kills(options.kills)
    print(f"{options.kills} kills in the course of {game_count} games lost nothing.")


if __name__ == "__main__":
    main()
