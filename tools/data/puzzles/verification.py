"""Verifies an exercise by playing it through the real rules, as the window would."""

from collections.abc import Iterator

from montecarlo.analysis import run_to_completion
from montecarlo.engine.game import Game, Outcome, apply_move
from montecarlo.engine.position import DEAL, Position
from montecarlo.engine.session import Session
from montecarlo.games import GAMES
from montecarlo.games.monte_carlo import DISCARDS, STOCK
from montecarlo.records.format import format_record
from montecarlo.records.lenient_parser import parse_record
from montecarlo.training import Exercise, MoveGrade, MoveResult, Theme, build_help_steps, find_trap
from tools.data.puzzles.blind_policies import BLIND_POLICIES, play_graded_move, play_policy
from tools.data.puzzles.selection import compute_margin

_MIN_MARGIN = 0.25


def find_errors(exercise: Exercise) -> Iterator[str]:
    """Yield a message for each check that `exercise` fails."""
    game, session = exercise.game, exercise.create_session()
    if parse_record(format_record(session), GAMES, game).position != session.position:
        yield "its record does not reproduce its position"
    is_endgame = not session.position.piles[STOCK].cards
    must_leave_pair = exercise.theme is not Theme.THREE
    if must_leave_pair and not is_endgame and compute_margin(session.position) < _MIN_MARGIN:
        yield "the best round does not beat greedy play by 25 percentage points"
    if must_leave_pair and is_endgame and can_win_greedily(game, session.position):
        yield "taking every pair can win"

    session, grade = play_with_help(exercise)
    if grade.result is not MoveResult.SOLVED or (is_endgame and session.outcome is not Outcome.WON):
        yield "the help does not solve it"
    trap = run_to_completion(find_trap(exercise))
    if not (trap and trap.drawback):
        yield "it has no trap to explain"
    session, grade = play_policy(exercise, BLIND_POLICIES["all pairs"])
    if grade.result is not MoveResult.WRONG or not (grade.text and grade.outcome_text):
        yield "taking every pair is not shown to be wrong"
    elif is_endgame and can_win(game, session.position):
        yield "the line that should fail can still be won"


def play_with_help(exercise: Exercise) -> tuple[Session, MoveGrade]:
    """Follow the help until a move is graded as final. Return the session and that grade."""
    session, grade = exercise.create_session(), MoveGrade(MoveResult.GO_ON)
    while (
        grade.result is MoveResult.GO_ON
        and (move := run_to_completion(build_help_steps(exercise, session))[-1].move) is not None
    ):
        grade = play_graded_move(exercise, session, move)
    return session, grade


def can_win(game: Game, position: Position) -> bool:
    """Return whether `position` is winnable, by exhaustive search."""
    return _search_for_win(game, position, can_leave_pairs=True)


def can_win_greedily(game: Game, position: Position) -> bool:
    """Return whether `position` can be won without consolidating while a pair is available."""
    return _search_for_win(game, position, can_leave_pairs=False)


def _search_for_win(game: Game, position: Position, *, can_leave_pairs: bool) -> bool:
    stack, seen = [position], set()
    while stack:
        if game.is_won(position := stack.pop()):
            return True
        if (key := position.piles[:DISCARDS]) not in seen:
            seen.add(key)
            moves = game.get_legal_moves(position)
            if not can_leave_pairs and len(moves) > 1:
                moves = [move for move in moves if move != DEAL]
            stack += [apply_move(game, position, move) for move in moves]
    return False
