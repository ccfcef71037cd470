"""`montecarlo autoplay`: plays each game by following the hints."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from functools import partial

from montecarlo.analysis import find_hint_move, run_to_completion
from montecarlo.cli import batch
from montecarlo.cli.hint import get_hint
from montecarlo.cli.output import format_rate
from montecarlo.engine.game import Outcome
from montecarlo.engine.position import Move
from montecarlo.engine.session import Session

_GAVE_UP = "gave up"


def add_arguments(parser: ArgumentParser) -> None:
    batch.add_arguments(parser)


def run_command(options: Namespace) -> int:
    return batch.run_batch(options, partial(_report_autoplay, options.json), _format_summary)


def play_hinted_moves(session: Session) -> tuple[str, list[Move]]:
    """Play hints on `session` until none is left. Return ("won" or "lost", the moves played)."""
    start_index = session.cursor
    while (move := find_next_hint_move(session)) is not None:
        session.play_move(move)
    outcome = Outcome.WON if session.game.is_won(session.position) else Outcome.LOST
    return outcome.value, session.played_moves[start_index:]


def find_next_hint_move(session: Session) -> Move | None:
    return run_to_completion(
        find_hint_move(session.game, session.position, session.positions[: session.cursor])
    )


def _report_autoplay(as_json: bool, session: Session) -> tuple[str, str]:
    outcome, moves = play_hinted_moves(session)
    gave_up = session.outcome is Outcome.PLAYING and not get_hint(session).is_proved_loss
    label = _GAVE_UP if gave_up else outcome
    line = batch.format_result(session, moves, label, as_json, outcome=outcome, gave_up=gave_up)
    return label, line


def _format_summary(result_counts: Counter[str]) -> str:
    summary = f"Won: {format_rate(result_counts[Outcome.WON], result_counts.total())}"
    gave_up_count = result_counts[_GAVE_UP]
    return f"{summary}; gave up on {gave_up_count}" if gave_up_count else summary
