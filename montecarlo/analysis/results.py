"""Result types of the analyzers."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple

from montecarlo.engine.cards import Card
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, Move
from montecarlo.engine.session import Session
from montecarlo.i18n import join_sentences, ngettext


class Solvability(StrEnum):
    WINNABLE = auto()
    UNWINNABLE = auto()
    UNKNOWN = auto()


class Solution(NamedTuple):
    """A solver's result. `moves` is a winning line, or empty if none was found.

    `node_count` is the number of positions searched.
    """

    solvability: Solvability
    moves: tuple[Move, ...] = ()
    node_count: int = 0


class SearchStatus(StrEnum):
    """How the search for a hint ended. Only `PROVED_LOSS` may be reported as a loss."""

    OK = auto()
    PROVED_LOSS = auto()  # No order of the unseen cards can be won.
    INCONCLUSIVE = auto()  # Neither progress nor a proof was found; any move is a best guess.


class Hint(NamedTuple):
    """A suggested move. A `move` of None does not imply a loss: read `status`.

    `cards` are the cards that `reason` refers to. `repeat_count` is how many times to play `move`:
    turning the stock to a known card is one hint.
    """

    move: Move | None
    reason: str
    status: SearchStatus = SearchStatus.OK
    cards: tuple[Card, ...] = ()
    repeat_count: int = 1

    @property
    def is_proved_loss(self) -> bool:
        return self.status is SearchStatus.PROVED_LOSS

    def format_reason(self, session: Session) -> str:
        """Return `reason`, and any penalty for playing the hint in `session`.

        The penalty depends on the moves so far, which an analyzer does not know.
        """
        if self.move is None or not (
            penalty := _compute_penalty(session, self.move, self.repeat_count)
        ):
            return self.reason
        if self.move.cards:
            # Translators: Follows a hint to move a card off a foundation. Points are the score.
            text = ngettext(
                "Taking a card back costs {count} point.",
                "Taking a card back costs {count} points.",
                penalty,
            )
        elif self.repeat_count > 1:
            # Translators: Follows a hint to turn the stock several times. Points are the score.
            text = ngettext(
                "Turning the waste over on the way costs {count} point.",
                "Turning the waste over on the way costs {count} points.",
                penalty,
            )
        else:
            # Translators: The waste becomes the stock again. Points are the score.
            text = ngettext(
                "Turning the waste over costs {count} point.",
                "Turning the waste over costs {count} points.",
                penalty,
            )
        return join_sentences(self.reason, text)


class PreparedHint(NamedTuple):
    """A hint that has affected no later hint. Call `commit` on showing it."""

    hint: Hint
    commit: Callable[[], None]


def _compute_penalty(session: Session, move: Move, repeat_count: int) -> int:
    """Return the points lost by turning the stock or taking a card back; 0 for other moves."""
    game, positions = session.game, session.positions[: session.cursor + 1]
    if (points := session.points) is None:
        return 0
    for _ in range(repeat_count):
        positions.append(apply_move(game, positions[-1], move))
    is_turn = move == DEAL and game.covering_stock_index is None
    if not is_turn and game.get_score(positions[-1]) >= session.score:
        return 0
    return points - (
        game.compute_points(positions, session.played_moves + [move] * repeat_count) or 0
    )


class Difficulty(StrEnum):
    WINNABLE = auto()
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()
    ANY = auto()


class Rule(StrEnum):
    """A rule of Monte Carlo strategy. Each value is that of the `Theme` whose lesson teaches it."""

    PICTURE = auto()
    DISTANCES = auto()
    LEAVE = auto()
    THREE = auto()
    LAST_PAIR = "last-pair"
    INTERLOCK = auto()
    WAIT = auto()
    ENDGAME = auto()


class LossAnalysis(NamedTuple):
    """Where a game was lost, found with full information. `solvability` is that of the deal.

    `line` wins from the position at `last_winnable_index`. `losing_move_index` equals that index
    if the next position is proved unwinnable, and is None otherwise. `is_unlucky` means that the
    hint would have made the losing move too.
    """

    solvability: Solvability
    losing_move_index: int | None = None
    last_winnable_index: int | None = None
    line: tuple[Move, ...] = ()
    is_unlucky: bool = False
