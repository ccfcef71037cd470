"""Record a win for each game that lacks one: `python -m tools.data.record_wins [ID ...]`.

The tests replay these records. Naming a game replaces its record.
"""

from argparse import ArgumentParser
from pathlib import Path

from montecarlo.analysis import Solvability, run_to_completion, solve_position
from montecarlo.cli.inputs import parse_game_argument
from montecarlo.engine.game import Game
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from montecarlo.records.format import SUFFIX, format_record

WINS_DIRECTORY = Path(__file__).parents[2] / "tests" / "games" / "wins"


def get_win_path(game: Game) -> Path:
    return WINS_DIRECTORY / (game.id.replace("/", ".") + SUFFIX)


def find_first_win(game: Game, deal_count: int, node_limit: int) -> Session | None:
    """Return a won session for the first of deals 1 to `deal_count` that is solved, or None."""
    for number in range(1, deal_count + 1):
        session = Session(game, game.make_numbered_deal(number))
        solution = run_to_completion(solve_position(game, session.position, node_limit))
        if solution.solvability is Solvability.WINNABLE:
            for move in solution.moves:
                session.play_move(move)
            return session
    return None


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=parse_game_argument, metavar="ID")
    parser.add_argument("--deals", type=int, default=1000, help="how many deals to try")
    parser.add_argument("--node-limit", type=int, default=20_000, help="for each deal")
    options = parser.parse_args()
    status = 0
    for game in options.games or [
        game for game in GAMES.values() if not get_win_path(game).exists()
    ]:
        if session := find_first_win(game, options.deals, options.node_limit):
            get_win_path(game).write_text(format_record(session), encoding="utf-8")
            print(f"{game.id}: deal {session.deal.number}, {session.cursor} moves")
        else:
            print(f"{game.id}: no win found; search further, or construct a deal with 'cards:'")
            status = 1
    return status


if __name__ == "__main__":
    raise SystemExit(main())
