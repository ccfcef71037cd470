"""Measures the exact solver's speed, and checks its results against other programs."""

import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from montecarlo.analysis import Solvability, run_to_completion, solve_position
from montecarlo.cli.output import format_rate
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from montecarlo.games.monte_carlo import MonteCarlo
from tools.data.solver.timing import Stopwatch, start_session


def measure_solver(game: MonteCarlo, deals: range) -> None:
    """Measure the solver's results and its time per deal."""
    stopwatch = Stopwatch()
    solutions = (
        stopwatch.run_task(solve_position(game, start_session(game, deal_number).position))
        for deal_number in deals
    )
    solvability_counts: Counter[Solvability] = Counter()
    max_node_count = 0
    for solution in solutions:
        solvability_counts[solution.solvability] += 1
        max_node_count = max(max_node_count, solution.node_count)
    print(f"  winnable {format_rate(solvability_counts[Solvability.WINNABLE], len(deals))}")
    print(
        f"  {solvability_counts[Solvability.UNKNOWN]} unknown; at most {max_node_count} "
        f"positions\n  {stopwatch}"
    )


def compare_with_baseline(deals: range, baseline: Path) -> int:
    """Compare the solve command's total CPU time with another solver's (not on Windows)."""
    first, last = str(deals[0]), str(deals[-1])
    baseline_seconds, baseline_lines = _run_python(str(baseline), first, last)
    own_seconds, lines = _run_python(
        "-m", "montecarlo", "solve", "--jobs", "1", "--deals", f"{first}-{last}"
    )
    is_consistent = ["unwinnable" in line for line in lines[:-1]] == [
        "unwinnable" in line for line in baseline_lines
    ]
    print(
        f"baseline {baseline_seconds:.2f} s, solve {own_seconds:.2f} s: "
        f"{baseline_seconds / own_seconds:.1f} times as fast"
    )
    print("the verdicts", "agree" if is_consistent else "DIFFER")
    return int(not is_consistent)


def _run_python(*arguments: str) -> tuple[float, list[str]]:
    """Run Python with `arguments`, and return (CPU seconds, output lines)."""
    before = os.times()
    output = subprocess.check_output([sys.executable, *arguments], text=True)
    after = os.times()
    user_seconds = after.children_user - before.children_user
    return user_seconds + after.children_system - before.children_system, output.splitlines()


def check_vectors(file: Path) -> int:
    """Check the solver against a file of known results, replaying each win."""
    error_count = 0
    for name, vector in json.loads(file.read_text("utf-8")).items():
        game, unwinnable = GAMES[name], set(vector["unwinnable"])
        deals = range(vector["first"], vector["last"] + 1)
        wrong_deals = []
        for deal_number in deals:
            session = Session(game, game.make_numbered_deal(deal_number))
            solution = run_to_completion(solve_position(game, session.position))
            for move in solution.moves:
                session.play_move(move)
            is_unwinnable = solution.solvability is Solvability.UNWINNABLE
            if not (is_unwinnable if deal_number in unwinnable else game.is_won(session.position)):
                wrong_deals.append(deal_number)
        print(f"{name}: {len(deals)} deals, {len(wrong_deals)} wrong", *wrong_deals)
        error_count += len(wrong_deals)
    return int(error_count > 0)
