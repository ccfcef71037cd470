"""Grades turns in an exercise and gives help, with the same evaluation as the review."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from montecarlo import analysis
from montecarlo.analysis import Cause, Hint, Task, TurnEvaluation
from montecarlo.engine.card_text import format_moves
from montecarlo.engine.cards import Card
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import STOCK, MonteCarlo
from montecarlo.i18n import gettext, join_sentences
from montecarlo.training.exercise import Exercise
from montecarlo.training.turns import find_turn_start, make_greedy_turn


class MoveResult(StrEnum):
    GO_ON = auto()
    SOLVED = auto()
    WRONG = auto()


class MoveGrade(NamedTuple):
    """The grade of one move. `line` holds the moves to play back after it.

    SOLVED: `text` is the success text, and `line` clears the table if the stock is empty.
    WRONG: `text` gives the cause, and `cards` are those that it names. `line` continues until the
    failure is visible, and `outcome_text` describes that position. `evaluation` is of the turn,
    which starts at the cursor `turn_start`.
    """

    result: MoveResult
    text: str = ""
    cards: tuple[Card, ...] = ()
    line: tuple[Move, ...] = ()
    outcome_text: str = ""
    turn_start: int = 0
    evaluation: TurnEvaluation | None = None


class HelpStep(NamedTuple):
    text: str
    cards: tuple[Card, ...] = ()
    move: Move | None = None


def grade_move(exercise: Exercise, session: Session, move: Move) -> Task[MoveGrade]:
    """Grade a legal `move`. `session` is read before the task starts, and is not modified.

    Only a move that ends a turn is graded, by the set of pairs taken: it is wrong if the review
    would call the turn a mistake. An exercise with a stock, and a player's own mistake, last one
    turn. An endgame lasts until a turn leaves nothing to decide.

    With a stock, the first call can take most of a second, unless
    `estimate_win_probabilities` has already cached the starting position.
    """
    start = max(find_turn_start(session), exercise.start_cursor)
    return _grade_turn(
        exercise,
        start,
        session.positions[start],
        [*session.played_moves[start:], move],
        apply_move(exercise.game, session.position, move),
    )


def build_help_steps(
    exercise: Exercise,
    session: Session,
    corrections: Mapping[Position, Sequence[Move]] | None = None,
) -> Task[list[HelpStep]]:
    """Return increasingly specific help for the position of `session`, ending with the move.

    If the discards of the current turn are already a mistake, the steps lead to undoing them.
    `corrections` has the discards already recommended from a turn's start, which help follows.
    """
    game, position = exercise.game, session.position
    start = max(find_turn_start(session), exercise.start_cursor)
    first_help_text = exercise.theme.first_help_text
    discards = session.played_moves[start:]
    better = (corrections or {}).get(session.positions[start], ())
    legal_moves = game.get_legal_moves(position)
    remaining = [move for move in better if move in legal_moves]
    taken_cards = {card for move in discards for card in move.cards}
    if better and taken_cards == {c for m in better if m not in remaining for c in m.cards}:
        if remaining:
            text = gettext("Take {moves}, then consolidate.", moves=format_moves(remaining))
            return [HelpStep(text, move=remaining[0])]
        return [HelpStep(gettext("Consolidate now."), move=DEAL)]
    if discards:
        turn = yield from analysis.evaluate_turn(game, session.positions[start], discards)
        if turn.quality.is_mistake and turn.reason:
            text = gettext(
                "Something that you have taken should have stayed. Undo, and look again."
            )
            return [HelpStep(text), HelpStep(turn.reason.text, turn.reason.cards)]
    if start > exercise.start_cursor:
        # Translators: "Picture" is a verb: imagine.
        first_help_text = gettext(
            "You are still winning. Picture the grid that each choice would leave."
        )
    elif discards and DEAL in legal_moves:
        first_help_text = gettext(
            "So far, so good. Is it time to consolidate, or should another pair go first?"
        )
    return (yield from _build_help_steps(game, position, first_help_text))


def _build_help_steps(
    game: MonteCarlo, position: Position, first_help_text: str
) -> Task[list[HelpStep]]:
    hint = yield from analysis.find_hint(game, position)
    answer = HelpStep(hint.reason, hint.cards, hint.move)
    if len(game.get_legal_moves(position)) <= 1:
        return [answer]
    # Highlighting only the hinted pair would reveal the answer.
    if hint.move is not None and {*hint.cards} - {*hint.move.cards}:
        text = gettext("The answer depends on the marked cards.")
        return [HelpStep(first_help_text), HelpStep(text, hint.cards), answer]
    if hint.move != DEAL and (cards := (yield from _find_greedy_mistake_cards(game, position))):
        warning = gettext("Then look again, because taking every pair goes wrong.")
        answer = answer._replace(text=join_sentences(hint.reason, warning))
        text = gettext("Taking every pair would go wrong because of the marked cards.")
        return [HelpStep(first_help_text), HelpStep(text, cards), answer]
    return [HelpStep(first_help_text), answer]


def _find_greedy_mistake_cards(game: MonteCarlo, position: Position) -> Task[tuple[Card, ...]]:
    """Return the cards that make taking every available pair a mistake, or an empty tuple."""
    turn = yield from analysis.evaluate_turn(game, position, make_greedy_turn(game, position))
    return turn.reason.cards if turn.quality.is_mistake and turn.reason else ()


def _grade_turn(
    exercise: Exercise, start: int, start_position: Position, moves: list[Move], position: Position
) -> Task[MoveGrade]:
    """Grade `moves`, which lead from `start_position`, at the cursor `start`, to `position`."""
    game, has_stock = exercise.game, bool(start_position.piles[STOCK].cards)
    if moves[-1] != DEAL and game.get_legal_moves(position):
        return MoveGrade(MoveResult.GO_ON)
    turn = yield from analysis.evaluate_turn(game, start_position, moves)
    if turn.quality.is_mistake and (reason := turn.reason):
        line: tuple[Move, ...] = ()
        if has_stock:
            # Translators: The values are percentages.
            outcome_text = gettext(
                "Your chance of winning falls from {high} to {low}.",
                high=analysis.format_percent(turn.probability_before),
                low=analysis.format_percent(turn.probability_after),
            )
        else:
            line, hint = yield from _play_out_loss(game, position)
            if not hint:
                outcome_text = gettext("No pair is left, and no card can move.")
            elif reason.cause is Cause.INTERLOCK:  # The hint's text would repeat `reason`.
                outcome_text = gettext("The game can no longer be won.")
            else:
                outcome_text = hint.reason
        return MoveGrade(
            MoveResult.WRONG, reason.text, reason.cards, line, outcome_text, start, turn
        )
    if has_stock or game.is_won(position):
        return MoveGrade(MoveResult.SOLVED, str(exercise.success_text))
    line = yield from analysis.find_finishing_line(game, position)
    if line or exercise.key.startswith("mistake/"):
        return MoveGrade(MoveResult.SOLVED, str(exercise.success_text), line=line)
    return MoveGrade(MoveResult.GO_ON)


def _play_out_loss(
    game: MonteCarlo, position: Position
) -> Task[tuple[tuple[Move, ...], Hint | None]]:
    """Play a lost endgame greedily until the loss is visible.

    Return the moves, and the hint that explains the loss unless no legal move is left.
    """
    line: list[Move] = []
    while moves := game.get_legal_moves(position):
        if DEAL not in moves and (hint := (yield from analysis.find_hint(game, position))).cards:
            return tuple(line), hint
        line.append(moves[0])
        position = apply_move(game, position, moves[0])
    return tuple(line), None
