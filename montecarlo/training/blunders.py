"""Builds exercises from the player's own blunders."""

from binascii import crc32
from collections.abc import Sequence
from dataclasses import replace

from montecarlo.analysis import GameReview, MoveQuality
from montecarlo.engine.position import Move
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import DISCARDS, VARIANTS
from montecarlo.i18n import lazy_gettext
from montecarlo.records.format import format_record, parse_canonical_record
from montecarlo.training.exercise import BEST_TURN_GOAL, Exercise
from montecarlo.training.themes import Theme
from montecarlo.training.turns import evaluate_turns


def extract_mistake_exercises(session: Session, review: GameReview) -> list[Exercise]:
    """Return an exercise for each turn that is a blunder with a theme.

    `review` must cover the moves of `session` from the first.
    """
    return [
        _create_exercise(turn.theme, _replay_moves(session, session.moves[: turn.end], turn.start))
        for turn in evaluate_turns(session, review)
        if turn.theme and turn.label is MoveQuality.BLUNDER
    ]


def serialize_mistake(exercise: Exercise) -> str:
    """Return a line with the theme and the length of the played turn, then a game record."""
    session = exercise.create_session()
    for move in exercise.played_moves:
        session.play_legal_move(move)
    return f"{exercise.theme} {len(exercise.played_moves)}\n{format_record(session)}"


def parse_mistake(text: str) -> Exercise:
    """Parse the output of `serialize_mistake`. Raise `ValueError` if `text` is corrupt."""
    header, _, record = text.partition("\n")
    name, _, played_count = header.partition(" ")  # Earlier releases stored no played turn.
    theme = Theme(name)
    session = parse_canonical_record(record, {game.id: game for game in VARIANTS})
    session.move_cursor(session.cursor - int(played_count or 0))
    return _create_exercise(theme, session)


def _replay_moves(session: Session, moves: Sequence[Move], cursor: int) -> Session:
    """Return a new session of the same deal that holds `moves`, with its cursor at `cursor`."""
    replay = session.make_fresh_copy()
    for move in moves:
        replay.play_legal_move(move)
    replay.cursor = cursor
    return replay


def _create_exercise(theme: Theme, session: Session) -> Exercise:
    """Return an exercise whose key depends on the game and its card order, not on the moves."""
    cards = (card for pile in session.position.piles[:DISCARDS] for card in pile.cards)
    position_text = " ".join([session.game.id, *map(str, cards)])
    return replace(
        Exercise.from_session(f"mistake/{crc32(position_text.encode()):08x}", theme, session),
        goal=BEST_TURN_GOAL,
        success_text=lazy_gettext("This time you kept your chance of winning."),
        played_moves=tuple(session.moves[session.cursor :]),
    )
