"""`montecarlo odds`: prints the win probability of a position and of each move."""

from argparse import ArgumentParser, Namespace
from functools import partial

from montecarlo.analysis import (
    estimate_win_probabilities,
    format_percent,
    has_win_probabilities,
    run_to_completion,
)
from montecarlo.cli import batch
from montecarlo.cli.output import format_heading, format_json_line
from montecarlo.engine.game import Game
from montecarlo.engine.session import Session

PROBABILITY_DIGITS = 4


def add_arguments(parser: ArgumentParser) -> None:
    batch.add_arguments(parser)


def run_command(options: Namespace) -> int:
    status, _ = batch.print_reports(
        options, partial(_report_probabilities, options.json), explain_unsupported_game
    )
    return status


def explain_unsupported_game(game: Game) -> str | None:
    """Return an error message if `game` has no win probabilities, else None."""
    if has_win_probabilities(game):
        return None
    return f"chances are not reckoned for {game.id}; try 'montecarlo solve'"


def _report_probabilities(as_json: bool, session: Session) -> tuple[str, str]:
    win_probability, move_probabilities, is_exact = run_to_completion(
        estimate_win_probabilities(session.game, session.position)
    )
    ranked_moves = sorted(move_probabilities.items(), key=lambda item: -item[1])
    if as_json:
        probability_by_move = {
            str(move): round(probability, PROBABILITY_DIGITS) for move, probability in ranked_moves
        }
        text = format_json_line(
            session,
            chance=round(win_probability, PROBABILITY_DIGITS),
            options=probability_by_move,
            exact=is_exact,
        )
    else:
        rows = (
            f"  {move!s:6}{format_percent(probability):>5}" for move, probability in ranked_moves
        )
        text = "\n".join([f"{format_heading(session)}: {format_percent(win_probability)}", *rows])
    return session.outcome, text
