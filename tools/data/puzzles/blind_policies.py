"""Fixed policies that never look at the cards. A puzzle that one of them solves is not rated."""

from collections.abc import Callable

from montecarlo.analysis import run_to_completion
from montecarlo.engine.position import DEAL, Move
from montecarlo.engine.session import Session
from montecarlo.training import Exercise, MoveGrade, MoveResult, grade_move

# Chooses one of the legal moves, which are the pairs in reading order and then any deal.
type Policy = Callable[[list[Move]], Move]

BLIND_POLICIES: dict[str, Policy] = {
    "only the last": lambda moves: moves[-1],
    "only the first": lambda moves: DEAL if DEAL in moves else moves[0],
    "all pairs": lambda moves: moves[0],
}


def play_policy(exercise: Exercise, policy: Policy) -> tuple[Session, MoveGrade]:
    """Follow `policy` until a grade is final. Return the session and that grade."""
    session, grade = exercise.create_session(), MoveGrade(MoveResult.GO_ON)
    while grade.result is MoveResult.GO_ON:
        grade = play_graded_move(exercise, session, policy(session.get_legal_moves()))
    return session, grade


def play_graded_move(exercise: Exercise, session: Session, move: Move) -> MoveGrade:
    """Grade `move`, play it and the grade's continuation in `session`, and return the grade."""
    grade = run_to_completion(grade_move(exercise, session, move))
    for next_move in (move, *grade.line):
        session.play_move(next_move)
    return grade


def find_solving_policy(exercise: Exercise) -> str | None:
    """Return the name of the first blind policy that solves `exercise`, or None."""
    for name, policy in BLIND_POLICIES.items():
        if play_policy(exercise, policy)[1].result is MoveResult.SOLVED:
            return name
    return None
