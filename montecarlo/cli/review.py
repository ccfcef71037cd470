"""`montecarlo review`: evaluates every turn and move of each record."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from textwrap import fill

from montecarlo.analysis import (
    GameReview,
    MoveEvaluation,
    ReviewSummary,
    ReviewUnit,
    TurnEvaluation,
    format_percent,
    review_game,
    run_to_completion,
)
from montecarlo.cli import batch
from montecarlo.cli.odds import PROBABILITY_DIGITS, explain_unsupported_game
from montecarlo.cli.output import format_heading, format_json_line
from montecarlo.engine.position import Move
from montecarlo.engine.session import Session
from montecarlo.i18n import gettext, join_sentences, pgettext
from montecarlo.training import Turn, evaluate_turns

_LINE_WIDTH = 79
_INDENT = " " * 6


def add_arguments(parser: ArgumentParser) -> None:
    batch.add_arguments(parser, allows_deals=False)
    batch.add_language_argument(parser)


def run_command(options: Namespace) -> int:
    status, _ = batch.print_reports(
        options, partial(_report_review, options.json), explain_unsupported_game
    )
    return status


def _report_review(as_json: bool, session: Session) -> tuple[str, str]:
    review = review_game(session.game, session.positions, session.moves)
    evaluations = run_to_completion(review.evaluate_moves())
    summary, has_turns = review.get_summary(), review.unit is ReviewUnit.TURN
    turns = evaluate_turns(session, review) if has_turns else []
    if not as_json:
        rows = (
            _format_turn_rows(session, turns, evaluations)
            if has_turns
            else _format_move_rows(review)
        )
        heading = f"{format_heading(session)}: {session.outcome}"
        return session.outcome, "\n".join([heading, *rows, *_format_summary(summary)])
    turn_fields = {"turns": [_to_turn_json_fields(turn) for turn in turns]} if has_turns else {}
    return session.outcome, format_json_line(
        session,
        outcome=session.outcome,
        accuracy=round(summary.accuracy, PROBABILITY_DIGITS),
        luck=round(summary.luck, PROBABILITY_DIGITS),
        summary=summary.narrative,
        moves=[_to_json_fields(evaluation) for evaluation in evaluations],
        **turn_fields,
    )


def _to_turn_json_fields(turn: Turn) -> dict[str, object]:
    return {
        "start": turn.start,
        "end": turn.end,
        "cost": round(turn.cost, PROBABILITY_DIGITS),
        "label": turn.label,
        "theme": turn.theme,
        "better": None if turn.better is None else [str(move) for move in turn.better],
    }


def _to_json_fields(evaluation: MoveEvaluation) -> dict[str, object]:
    return {
        "move": str(evaluation.move),
        "chance": round(evaluation.probability_before, PROBABILITY_DIGITS),
        "cost": round(evaluation.cost, PROBABILITY_DIGITS),
        "luck": round(evaluation.luck, PROBABILITY_DIGITS),
        "label": evaluation.quality,
        "better": None if evaluation.better_move is None else str(evaluation.better_move),
        "reason": evaluation.reason.text if evaluation.reason else None,
    }


def _format_turn_rows(
    session: Session, turns: list[Turn], evaluations: list[MoveEvaluation]
) -> Iterator[str]:
    if turns:
        yield "turn  chance  cost  luck  moves"
    for number, turn in enumerate(turns, 1):
        columns = _format_columns(number, turn.evaluation, evaluations[turn.end - 1].luck)
        yield columns + _join_moves(session.moves[turn.start : turn.end])
        if reason := turn.evaluation.reason:
            lesson = gettext("Lesson: {title}.", title=turn.theme.heading) if turn.theme else ""
            yield _format_reason(turn.evaluation.quality.label, join_sentences(reason.text, lesson))


def _format_move_rows(review: GameReview) -> Iterator[str]:
    """Yield a row for each move with a cost, and one for the moves up to each change by luck."""
    turns, start = [*filter(None, review.turns)], 0
    if turns:
        yield "move  chance  cost  luck  moves"
    for end, turn in enumerate(turns, 1):
        luck = review.get_luck(end - 1)
        if turn.cost or _format_percentage_points(luck) or end == len(turns) or turns[end].cost:
            columns = _format_columns(start + 1, turn, luck)
            moves = _join_moves([row_turn.played[0] for row_turn in turns[start:end]])
            yield fill(
                moves,
                _LINE_WIDTH,
                initial_indent=columns,
                subsequent_indent=" " * len(columns),
                break_on_hyphens=False,
            )
            start = end
        if turn.reason:
            label = pgettext("move quality", "Slip") if turn.quality.is_good else turn.quality.label
            yield _format_reason(label, turn.reason.text)


def _format_columns(number: int, turn: TurnEvaluation, luck: float) -> str:
    return (
        f"{number:4}{format_percent(turn.probability_before):>8}"
        f"{_format_percentage_points(-turn.cost):>6}{_format_percentage_points(luck):>6}  "
    )


def _format_summary(summary: ReviewSummary) -> Iterator[str]:
    accuracy, luck = format_percent(summary.accuracy), _format_percentage_points(summary.luck)
    yield join_sentences(
        gettext("Accuracy: {percentage}.", percentage=accuracy),
        gettext("Mistakes: {number}.", number=summary.mistake_count),
        gettext("Luck: {points}.", points=luck or 0),
    )
    yield fill(summary.narrative, _LINE_WIDTH) + "\n"


def _join_moves(moves: Sequence[Move]) -> str:
    return " ".join(map(str, moves))


def _format_reason(label: str, reason: str) -> str:
    # Translators: {label} is a move's quality, and {reason} is whole sentences.
    text = gettext("{label}. {reason}", label=label, reason=reason)
    return fill(text, _LINE_WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT)


def _format_percentage_points(change: float) -> str:
    """Return the probability difference `change` as signed whole points, or "" for zero."""
    points = round(100 * change)
    return f"{points:+}" if points else ""
