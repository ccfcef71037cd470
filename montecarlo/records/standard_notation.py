"""FreeCell's standard notation, as `fc-solve -snx` writes it: "5a", "2h", "13v2"."""

import re

from montecarlo.engine.game import Game
from montecarlo.engine.notation import RecordError, resolve_move
from montecarlo.engine.position import Move, Position
from montecarlo.engine.session import IllegalMoveError, Session
from montecarlo.i18n import lazy_gettext, lazy_ngettext
from montecarlo.records.format import Field, play_moves
from montecarlo.records.tokens import CARD, STANDARD_MOVE

_PILE_NAMES = "12345678abcd"  # In the order of FreeCell's piles.


def play_freecell_moves(session: Session, moves: Field) -> Session:
    """Return `session` after `moves`, which are all in our notation or all in the standard one.

    The first move that only one notation has decides. If all are like "2h", ours is tried first.
    """
    decisive_moves = (
        token
        for token in moves.tokens
        if not (re.fullmatch(f"(?i){CARD}", token) and re.fullmatch(STANDARD_MOVE, token))
    )
    first = next(decisive_moves, "")
    if not re.fullmatch(STANDARD_MOVE, first):
        try:
            play_moves(session, moves)
        except RecordError:
            if first:
                raise
            session = session.make_fresh_copy()
        else:
            return session
    play_moves(session, moves, _resolve_standard_move)
    return session


def _resolve_standard_move(text: str, game: Game, position: Position) -> Move:
    if not re.fullmatch(STANDARD_MOVE, text):
        raise RecordError(
            # Translators: The second "this" is one move. Keep 5a and 2h.
            lazy_gettext("this list is in standard notation, such as 5a or 2h, but this is not")
        )
    source, target, count_text = *text[:2].lower(), text[3:]
    if not (cards := position.piles[_PILE_NAMES.index(source)].cards):
        raise IllegalMoveError(lazy_gettext("That pile is empty"))
    if (count := int(count_text or "1", 16)) > len(cards):
        raise IllegalMoveError(
            lazy_ngettext(
                "That pile has fewer than {count} card",
                "That pile has fewer than {count} cards",
                count,
            )
        )
    if target == "h":
        return resolve_move(f"{cards[-count]}>F", game, position)
    target_index = _PILE_NAMES.index(target)
    card = cards[-count]
    if not count_text and position.piles[target_index].cards:  # The card there implies the run.
        moves = game.get_legal_moves_to(position, [target_index])
        card = next((move.cards[0] for move in moves if move.cards[0] in cards), card)
    return resolve_move(f"{card}>{target_index + 1}", game, position)
