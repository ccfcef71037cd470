"""Keyboard shortcuts for piles: digits for columns, and letters for the other playable piles."""

from montecarlo.engine.cards import Card
from montecarlo.engine.game import Family, Game
from montecarlo.engine.position import Move
from montecarlo.engine.slots import Role
from montecarlo.ui.table.gestures import GestureResult, LegalMoves

_COLUMN_KEYS, _OTHER_KEYS = "1234567890", "ASDF"
_OTHER_ROLES = (Role.FREE_CELL, Role.WASTE, Role.RESERVE)


def map_keys_to_piles(game: Game) -> dict[str, int]:
    """Return the pile index for each key; empty if `game` has no columns or plays itself."""
    columns = [index for index, slot in enumerate(game.slots) if slot.role is Role.COLUMN]
    others = [index for index, slot in enumerate(game.slots) if slot.role in _OTHER_ROLES]
    if not columns or game.is_self_playing:
        return {}
    return dict(
        (*zip(_COLUMN_KEYS, columns, strict=False), *zip(_OTHER_KEYS, others, strict=False))
    )


def interpret_pile_key(
    legal_moves: LegalMoves, selected_card: Card | None, pile: int
) -> GestureResult:
    """Return the result of pressing the key of `pile`.

    In a building game the first key selects a pile. The second moves as many of its cards as fit,
    or plays the selected card's default move if it is the same key.
    """
    top = legal_moves.get_top_target(pile)
    if legal_moves.game.family is not Family.BUILDING:
        # One key plays the card, or selects it for a pair.
        return legal_moves.interpret_click(selected_card, top, require_choice=True)
    if not selected_card:
        return GestureResult(
            selected_card=top.card if top.card in legal_moves.face_up_cards else None
        )
    source = legal_moves.pile_indexes[selected_card]
    if source == pile:
        return legal_moves.interpret_click(
            selected_card, legal_moves.get_card_target(selected_card)
        )
    cards = legal_moves.position.piles[source].face_up_cards
    candidate_moves = (
        Move((card,), pile) for card in cards if Move((card,), pile) in legal_moves.moves
    )
    move = next(candidate_moves, None)
    return (
        GestureResult(move) if move else GestureResult(rejected_move=Move((selected_card,), pile))
    )
