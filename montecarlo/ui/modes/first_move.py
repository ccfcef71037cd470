"""Explains the rule behind the move that introduces a game."""

from montecarlo.engine.card_text import format_cards
from montecarlo.engine.position import DEAL, Move
from montecarlo.engine.slots import Role
from montecarlo.ui.modes.introduction_text import IntroductionText, MoveKind
from montecarlo.ui.table.gestures import LegalMoves
from montecarlo.ui.table.move_arrows import ArrowEnds, find_arrow_ends
from montecarlo.ui.toolkit.keys import format_shortcut


def explain_first_move(legal_moves: LegalMoves, text: IntroductionText, move: Move) -> str:
    """Return the sentence of `text` for `move`, or "" if it has none for that kind of move."""
    game = legal_moves.game
    values = {
        "button": game.get_stock_action_label(legal_moves.position),
        "key": format_shortcut("Space"),
    }
    if move == DEAL:
        template = text.templates.get(MoveKind.STOCK)
    elif ends := find_arrow_ends(legal_moves, move):
        template = text.templates.get(_classify_move(legal_moves, ends))
        if ends.source and not game.has_tiles:
            cards = {"card": ends.source.card, "target": ends.destination.card}
            values |= {name: format_cards([card]) for name, card in cards.items() if card}
    else:
        return ""
    return template.format(**values) if template else ""


def _classify_move(legal_moves: LegalMoves, ends: ArrowEnds) -> MoveKind:
    if ends.is_pair:
        return MoveKind.PAIR
    if not ends.source:
        return MoveKind.CHOICE
    match legal_moves.game.slots[ends.destination.pile].role:
        case Role.DISCARDS:
            return MoveKind.DISCARD
        case Role.FOUNDATION:
            return MoveKind.SCORE if ends.destination.card else MoveKind.FOUND
        case _:
            return MoveKind.BUILD if ends.destination.card else MoveKind.FILL
