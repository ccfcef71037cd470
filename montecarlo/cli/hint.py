"""`montecarlo hint`: prints the hint for each game's last position."""

from argparse import ArgumentParser, Namespace
from functools import partial

from montecarlo.analysis import Hint, find_hint, run_to_completion
from montecarlo.cli import batch
from montecarlo.cli.output import format_heading, format_json_line
from montecarlo.engine.session import Session


def add_arguments(parser: ArgumentParser) -> None:
    batch.add_arguments(parser)
    batch.add_language_argument(parser)


def run_command(options: Namespace) -> int:
    status, _ = batch.print_reports(options, partial(_report_hint, options.json))
    return status


def get_hint(session: Session) -> Hint:
    return run_to_completion(
        find_hint(session.game, session.position, session.positions[: session.cursor])
    )


def _report_hint(as_json: bool, session: Session) -> tuple[str, str]:
    result = get_hint(session)
    move = None if result.move is None else str(result.move)
    reason = result.format_reason(session)
    if as_json:
        text = format_json_line(session, move=move, reason=reason, lost=result.is_proved_loss)
    else:
        suffix = " (lost)" if result.is_proved_loss else ""
        text = f"{format_heading(session)}: {move or 'no move'}{suffix}\n  {reason}"
    return result.status, text
