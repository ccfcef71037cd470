"""Measure the decided deals and their CPU time: `python -m tools.data.solver_coverage [ID ...]`.

The counts are saved in docs/development/verdicts.json, from which docs/manual/games.md is
generated.
"""

from argparse import ArgumentParser
from collections import Counter
from time import process_time

from montecarlo.analysis import Solvability, run_to_completion, solve_position
from montecarlo.cli.inputs import parse_game_argument
from montecarlo.engine.game import Game
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from tools.data.win_rates import COVERAGE_PATH, has_coverage_row, save_counts, write_page


def measure_coverage(game: Game, deals: range, seconds: float) -> dict[str, int]:
    """Solve `deals` in order for up to `seconds` of CPU time, and return the counts.

    Each winning line is replayed. Raise `SystemExit` if one does not win.
    """
    result_counts: Counter[Solvability] = Counter()
    cpu_seconds = 0.0
    for number in deals:
        session = Session(game, game.make_numbered_deal(number))
        start_time = process_time()
        solvability, line, _ = run_to_completion(solve_position(game, session.position))
        cpu_seconds += process_time() - start_time
        for move in line:
            session.play_move(move)
        if game.is_won(session.position) != (solvability is Solvability.WINNABLE):
            raise SystemExit(f"The line for {game.id}, deal {number}, does not win")
        result_counts[solvability] += 1
        if cpu_seconds > seconds:
            break
    counts = {str(solvability): result_counts[solvability] for solvability in Solvability}
    return counts | {
        "first": deals.start,
        "milliseconds": round(1000 * cpu_seconds / result_counts.total()),
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=parse_game_argument, metavar="ID")
    parser.add_argument("--first", type=int, default=200_001, help="the first deal")
    parser.add_argument("--deals", type=int, default=1_000, help="the most deals for each game")
    parser.add_argument("--seconds", type=float, default=60, help="the CPU time for each game")
    options = parser.parse_args()
    deals = range(options.first, options.first + options.deals)
    for game in options.games or filter(has_coverage_row, GAMES.values()):
        counts = measure_coverage(game, deals, options.seconds)
        print(game.id, counts, flush=True)
        save_counts(COVERAGE_PATH, game, counts)
    write_page()


if __name__ == "__main__":
    main()
