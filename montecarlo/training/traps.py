"""An exercise's trap: the tempting way to play it, and why that fails."""

from typing import NamedTuple

from montecarlo.analysis import Task, TurnEvaluation
from montecarlo.engine.card_text import format_moves
from montecarlo.engine.session import Session
from montecarlo.i18n import gettext, join_sentences
from montecarlo.training.exercise import Exercise
from montecarlo.training.grading import MoveGrade, MoveResult, grade_move


class Trap(NamedTuple):
    """`session` is played to the end of the wrong turn, which has `grade`."""

    session: Session
    grade: MoveGrade

    @property
    def turn(self) -> TurnEvaluation:
        assert self.grade.evaluation
        return self.grade.evaluation

    @property
    def drawback(self) -> str:
        return self.turn.reason.drawback if self.turn.reason else ""

    def format_text(self, *, was_played: bool) -> str:
        """Name the wrong turn and its drawback. Unlike `grade.text`, this hides the answer."""
        moves = format_moves(self.turn.played)
        if was_played:
            return join_sentences(gettext("You took {moves}.", moves=moves), self.drawback)
        # Translators: The trap is the tempting wrong move. {moves} lists pairs of cards.
        return join_sentences(gettext("The trap was to take {moves}.", moves=moves), self.drawback)


def find_trap(exercise: Exercise) -> Task[Trap | None]:
    """Grade `exercise.played_moves`, or else taking every pair. Return None if that solves it."""
    session, played_moves = exercise.create_session(), iter(exercise.played_moves)
    grade = MoveGrade(MoveResult.GO_ON)
    while grade.result is MoveResult.GO_ON:
        move = next(played_moves, session.get_legal_moves()[0])
        grade = yield from grade_move(exercise, session, move)
        session.play_move(move)
    return Trap(session, grade) if grade.result is MoveResult.WRONG else None
