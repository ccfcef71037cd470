"""`montecarlo solve`: decides whether each game is winnable, and prints a solution."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from functools import partial

from montecarlo.analysis import Solvability, run_to_completion, solve_position
from montecarlo.cli import batch
from montecarlo.cli.output import format_rate
from montecarlo.engine.session import Session


def add_arguments(parser: ArgumentParser) -> None:
    batch.add_arguments(parser)
    parser.add_argument(
        "--budget",
        type=batch.parse_positive_int,
        metavar="N",
        help="positions to try before answering 'unknown' (default: the game's own limit)",
    )


def run_command(options: Namespace) -> int:
    return batch.run_batch(
        options, partial(_report_solution, options.budget, options.json), _format_summary
    )


def _report_solution(node_limit: int | None, as_json: bool, session: Session) -> tuple[str, str]:
    solution = run_to_completion(solve_position(session.game, session.position, node_limit))
    solvability = solution.solvability.value
    return solvability, batch.format_result(
        session, solution.moves, solvability, as_json, verdict=solvability
    )


def _format_summary(result_counts: Counter[str]) -> str:
    """Return the summary line. The rate excludes unknown deals, which only widen its bounds."""
    winnable_count = result_counts[Solvability.WINNABLE]
    unwinnable_count = result_counts[Solvability.UNWINNABLE]
    unknown_count, total = result_counts[Solvability.UNKNOWN], result_counts.total()
    other_counts = f"{unwinnable_count} unwinnable, {unknown_count} unknown"
    if not unknown_count:
        return f"Winnable: {format_rate(winnable_count, total)}; {other_counts}"
    if unknown_count == total:
        return f"Winnable: none decided; {other_counts}"
    bounds = (
        f"{winnable_count / total:.1%} to {(winnable_count + unknown_count) / total:.1%} "
        f"of all {total}"
    )
    return (
        f"Winnable: {format_rate(winnable_count, winnable_count + unwinnable_count)} of those "
        f"decided; {other_counts}, so {bounds}"
    )
