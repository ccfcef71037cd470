"""CPU time of hints, deal generation and loss analysis."""

from random import Random

from montecarlo.analysis import Difficulty, Solvability, analyze_loss, find_hint, generate_deal
from montecarlo.cli.output import format_rate
from montecarlo.games.monte_carlo import MonteCarlo
from tools.data.solver.timing import Stopwatch, start_session


def measure_hints(game: MonteCarlo, deals: range) -> None:
    """Measure the win rate from following the hints, and the time per hint."""
    stopwatch = Stopwatch()
    win_count = 0
    for deal_number in deals:
        session = start_session(game, deal_number)
        while (move := stopwatch.run_task(find_hint(game, session.position)).move) is not None:
            session.play_move(move)
        win_count += game.is_won(session.position)
    print(f"  won {format_rate(win_count, len(deals))}\n  {stopwatch}")


def measure_deal_generation(game: MonteCarlo, seeds: range) -> None:
    """Measure the time to find a deal of each difficulty."""
    for difficulty in Difficulty:
        stopwatch = Stopwatch()
        for seed in seeds:
            stopwatch.run_task(generate_deal(game, difficulty, Random(seed)))
        print(f"  {difficulty:9}{stopwatch}")


def measure_loss_analysis(game: MonteCarlo, deals: range) -> None:
    """Measure the time to find the losing move in a game of random moves."""
    stopwatch = Stopwatch()
    unproved_count = 0
    for deal_number in deals:
        session, rng = start_session(game, deal_number), Random(deal_number)
        while moves := session.get_legal_moves():
            session.play_move(rng.choice(moves))
        result = stopwatch.run_task(analyze_loss(game, session.positions))
        has_no_losing_move = result.solvability is Solvability.UNWINNABLE or game.is_won(
            session.position
        )
        unproved_count += not has_no_losing_move and result.losing_move_index is None
    print(f"  {unproved_count} of {len(deals)} losing moves not proved\n  {stopwatch}")
