"""Save a screenshot of any game, after a number of greedy moves and key presses."""

from argparse import ArgumentParser
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from montecarlo.cli.inputs import parse_game_argument
from montecarlo.engine.game import Game, apply_move
from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME
from tools.harness.window_driver import WindowDriver


def play_greedy_session(game: Game, deal_number: int, move_count: int) -> Session:
    """Return a session after up to `move_count` moves that maximize the score, ties at random."""
    session, random = Session(game, game.make_numbered_deal(deal_number)), Random(deal_number)
    while session.cursor < move_count and (legal_moves := session.get_legal_moves()):
        random.shuffle(legal_moves)
        session.play_move(
            max(
                legal_moves,
                key=lambda move: game.get_score(apply_move(game, session.position, move)),
            )
        )
    return session


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--game", type=parse_game_argument, default=DEFAULT_GAME)
    parser.add_argument("--deal", type=int, default=1)
    parser.add_argument("--moves", type=int, default=0)
    parser.add_argument("--size", default="1280x900")
    parser.add_argument("--keys", nargs="*", default=[], help="such as H or Ctrl+N")
    options = parser.parse_args()
    width, height = map(int, options.size.split("x"))
    session = play_greedy_session(options.game, options.deal, options.moves)
    with (
        TemporaryDirectory() as data_directory,
        WindowDriver(Path(data_directory), session, (width, height), tips=3) as driver,
    ):
        for chord in options.keys:
            driver.press_keys(chord)
            driver.wait_until_idle()
        driver.save_screenshot(options.out)


if __name__ == "__main__":
    main()
