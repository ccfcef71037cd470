"""The turns of a reviewed game, each with the lesson that its mistake belongs to."""

from itertools import pairwise
from typing import NamedTuple

from montecarlo import analysis
from montecarlo.analysis import Cause, GameReview, MoveQuality, TurnEvaluation
from montecarlo.engine.cards import Card
from montecarlo.engine.game import Game, apply_move
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import COLUMNS, STOCK
from montecarlo.i18n import lazy_gettext
from montecarlo.training.themes import Theme

# Up to this distance, cards are nonadjacent only by being too close or split by a row's end.
_MAX_NEAR_DISTANCE = 4
_PAIR_CAUSES = (
    Cause.JOINED,
    Cause.PARTED,
    Cause.JOINED_LATER,
    Cause.LAST_PAIR_APART,
    Cause.NEVER_MEET,
)
_THEME_BY_CAUSE = {
    Cause.NO_PAIR: Theme.PICTURE,
    Cause.JOINED_LATER: Theme.LEAVE,
    Cause.FEWER_PAIRS: Theme.LEAVE,
    Cause.WRONG_TWO: Theme.THREE,
    Cause.BETTER_PARTNER: Theme.THREE,
    Cause.LAST_PAIR_APART: Theme.LAST_PAIR,
    Cause.NO_MATCH: Theme.LAST_PAIR,
    Cause.INTERLOCK: Theme.INTERLOCK,
    Cause.CAN_WAIT: Theme.WAIT,
    Cause.LATER_INTERLOCK: Theme.ENDGAME,
    Cause.NEVER_MEET: Theme.ENDGAME,
}
_BROKEN_RULE_TEXTS = {
    Theme.PICTURE: lazy_gettext(
        "You broke a rule of thumb: keep a pair in view for the next turn."
    ),
    Theme.DISTANCES: lazy_gettext(
        "You broke a rule of thumb: avoid leaving matching cards two or three places apart."
    ),
    Theme.LEAVE: lazy_gettext(
        "You broke a rule of thumb: leave a pair if that gives more pairs next turn."
    ),
    Theme.THREE: lazy_gettext(
        "You broke a rule of thumb: when a card has two partners, choose by the grid that is left."
    ),
    Theme.LAST_PAIR: lazy_gettext(
        "You broke a rule of thumb: avoid leaving the last pair of a rank two or three places "
        "apart."
    ),
    Theme.INTERLOCK: lazy_gettext(
        "You broke a rule of thumb: never let the last pairs block each other."
    ),
    Theme.WAIT: lazy_gettext(
        "You broke a rule of thumb: take the later pair first, as an earlier one can wait."
    ),
    Theme.ENDGAME: lazy_gettext(
        "This near the end, the rule is to play the game out in your head first."
    ),
}


class Turn(NamedTuple):
    """The moves from `start` up to `end`, which include the consolidation if one was made.

    `better` is the recommended turn, with its consolidation, or None if `label` is BEST. `theme` is
    None unless the turn is an inaccuracy or worse with a cause that a lesson covers.
    """

    start: int
    end: int
    cost: float
    label: MoveQuality
    theme: Theme | None
    better: tuple[Move, ...] | None
    evaluation: TurnEvaluation


def evaluate_turns(session: Session, review: GameReview) -> list[Turn]:
    """Return the turns that `review`, of the moves of `session`, has evaluated so far."""
    game, turns = session.game, []
    for (start, end), evaluation in zip(pairwise(review.boundaries), review.turns, strict=True):
        if evaluation:
            position, label = session.positions[start], evaluation.quality
            better = (
                None
                if label is MoveQuality.BEST
                else play_turn(game, position, evaluation.better)[0]
            )
            if theme := classify_mistake(game, position, evaluation):
                theme = find_broken_rule(game, position, evaluation) or theme
            turns.append(Turn(start, end, evaluation.cost, label, theme, better, evaluation))
    return turns


def find_lesson_theme(session: Session, review: GameReview, start: int) -> Theme | None:
    """Return the lesson for the unsound turn at `start`: its theme, its broken rule or the first.

    Return None in Columns, to which the lessons do not apply.
    """
    turn = next(turn for turn in evaluate_turns(session, review) if turn.start == start)
    if session.game == COLUMNS:
        return None
    broken_rule = find_broken_rule(session.game, session.positions[start], turn.evaluation)
    return turn.theme or broken_rule or Theme.PICTURE


def find_turn_start(session: Session) -> int:
    """Return the cursor at which the current turn of `session` began."""
    moves = enumerate(session.played_moves, 1)
    return max((cursor for cursor, move in moves if move == DEAL), default=0)


def make_greedy_turn(game: Game, position: Position) -> list[Move]:
    """Return the moves that take every pair in reading order, and then `DEAL` if it is legal."""
    moves: list[Move] = []
    while DEAL not in moves and (legal_moves := game.get_legal_moves(position)):
        moves.append(legal_moves[0])
        position = apply_move(game, position, legal_moves[0])
    return moves


def play_turn(
    game: Game, position: Position, discards: tuple[Move, ...]
) -> tuple[tuple[Move, ...], Position]:
    """Play `discards`, then `DEAL` if it is legal. Return those moves and the last position."""
    for move in discards:
        position = apply_move(game, position, move)
    if DEAL in game.get_legal_moves(position):
        return (*discards, DEAL), apply_move(game, position, DEAL)
    return discards, position


def find_broken_rule(game: Game, position: Position, evaluation: TurnEvaluation) -> Theme | None:
    """Return the theme whose rule the turn breaks. The review and the diagnosis both name it."""
    rule = analysis.find_broken_rule(game, position, evaluation)
    return Theme(rule) if rule else None


def describe_broken_rule(game: Game, position: Position, evaluation: TurnEvaluation) -> str:
    """Return a sentence that states the broken rule; "" if none, or if the reason implies it."""
    if not evaluation.reason or game == COLUMNS:
        return ""
    theme = find_broken_rule(game, position, evaluation)
    is_implied = theme is classify_mistake(game, position, evaluation)
    return str(_BROKEN_RULE_TEXTS[theme]) if theme and not is_implied else ""


def classify_mistake(game: Game, position: Position, evaluation: TurnEvaluation) -> Theme | None:
    """Return the theme whose rule would have improved the turn that starts at `position`."""
    if not evaluation.reason or game == COLUMNS:  # The themes assume reading order.
        return None
    cause, cards = evaluation.reason.cause, evaluation.reason.cards
    if cause in (Cause.CHANCES, Cause.SHORTER_RUN):
        if evaluation.probability_before == 1:
            return Theme.ENDGAME
        return Theme.LEAVE if cause is Cause.SHORTER_RUN else None
    if cause in _PAIR_CAUSES and _is_wrong_partner(evaluation, cards[:2]):
        return Theme.THREE
    if cause not in (Cause.JOINED, Cause.PARTED):
        return _THEME_BY_CAUSE[cause]
    visible_cards = {card for pile in position.piles[:STOCK] for card in pile.cards}
    _, position = play_turn(game, position, evaluation.played)
    if not any(
        move.cards and {*move.cards} <= visible_cards for move in game.get_legal_moves(position)
    ):
        return Theme.PICTURE
    pile_indices = position.get_pile_indices()
    distance = abs(pile_indices[cards[0]] - pile_indices[cards[-1]])
    return Theme.DISTANCES if distance <= _MAX_NEAR_DISTANCE else Theme.LEAVE


def _is_wrong_partner(evaluation: TurnEvaluation, pair: tuple[Card, ...]) -> bool:
    """Return whether the two turns take different pairs of the ranks of `pair`."""
    ranks = {card.rank for card in pair}
    played, better = (
        {card for move in discards for card in move.cards if card.rank in ranks}
        for discards in (evaluation.played, evaluation.better)
    )
    return bool(played - better and better - played)
