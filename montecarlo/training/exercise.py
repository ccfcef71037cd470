"""A position to solve: the common form of lessons, puzzles and the player's own mistakes."""

from dataclasses import dataclass, replace
from string import ascii_lowercase

from montecarlo.engine.cards import Card
from montecarlo.engine.deals import Deal
from montecarlo.engine.position import DEAL, Move
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import STANDARD, STOCK, MonteCarlo
from montecarlo.i18n import LazyText, lazy_gettext
from montecarlo.training.themes import Theme

_ENDGAME_TEXTS = (
    lazy_gettext("The stock is empty, so nothing is left to luck. Clear the table."),
    lazy_gettext("You found the way through."),
)
BEST_TURN_GOAL = lazy_gettext(
    "Take the pairs that give the best chance of winning, then consolidate."
)
_ROUND_TEXTS = BEST_TURN_GOAL, lazy_gettext("You kept your chance of winning.")
_DEAL_LETTER = "."


@dataclass(frozen=True)
class Exercise:
    """The position after `moves`. `cards` are highlighted while `goal` is shown.

    `key` is stable, and progress is stored under it. Only puzzles have a `number`, and only
    rated ones a `rating`.
    """

    key: str
    theme: Theme
    game: MonteCarlo
    deal: Deal
    moves: tuple[Move, ...]
    goal: LazyText
    success_text: LazyText
    cards: tuple[Card, ...] = ()
    number: int | None = None
    rating: int | None = None
    played_moves: tuple[Move, ...] = ()  # In a player's own mistake, the turn that was played.

    @classmethod
    def from_session(cls, key: str, theme: Theme, session: Session) -> Exercise:
        """Return an exercise at the position of `session`, with the default texts.

        Raise `ValueError` unless the game is a Monte Carlo variant that consolidates.
        """
        game = session.game
        if not isinstance(game, MonteCarlo) or not game.has_consolidation:
            raise ValueError(f"{game.id} has no exercises")
        goal, success_text = _ROUND_TEXTS if session.position.piles[STOCK].cards else _ENDGAME_TEXTS
        return cls(key, theme, game, session.deal, tuple(session.played_moves), goal, success_text)

    @property
    def start_cursor(self) -> int:
        """The session's cursor at the exercise's position. Undo should stop there."""
        return len(self.moves)

    def create_session(self) -> Session:
        """Return a new session, played up to the exercise's position."""
        session = Session(self.game, self.deal)
        for move in self.moves:
            session.play_legal_move(move)
        return session

    def with_number_and_rating(self, number: int, rating: int | None) -> Exercise:
        return replace(self, number=number, rating=rating)


def pack_session(session: Session) -> str:
    """Encode a standard game as its deal number, a space, and its moves.

    A discard is one letter for each cell (a is cell 0), and a deal is a dot.

    >>> session = unpack_session("1 ijfg.")
    >>> [str(move) for move in session.played_moves], pack_session(session)
    (['KD-KC', '7H-7C', 'deal'], '1 ijfg.')
    """
    letters = (
        "".join(ascii_lowercase[position.get_pile_indices()[card]] for card in move.cards)
        or _DEAL_LETTER
        for position, move in zip(session.positions, session.played_moves, strict=False)
    )
    return f"{session.deal.number} {''.join(letters)}"


def unpack_session(text: str) -> Session:
    """Return the session that `pack_session` encoded as `text`."""
    number, _, moves = text.partition(" ")
    session, letters = Session(STANDARD, STANDARD.make_numbered_deal(int(number))), iter(moves)
    for letter in letters:
        if letter == _DEAL_LETTER:
            session.play_move(DEAL)
        else:
            cells = map(ascii_lowercase.index, (letter, next(letters)))
            session.play_move(Move(tuple(session.position.piles[cell].cards[0] for cell in cells)))
    return session
