"""Expands the model's steps into engine moves, adding the implied stock turns and twin swaps."""

from collections.abc import Iterable, Iterator

from montecarlo.engine.cards import Card
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.games.building.klondike import Klondike


def expand_plays(
    game: Klondike, position: Position, plays: Iterable[tuple[Card, bool]]
) -> Iterator[Move]:
    """Yield the engine moves for `plays`, each a (card, whether it goes to a foundation)."""
    for card, to_foundation in plays:
        while True:
            move = _find_next_move(game, position, card, to_foundation)
            position = apply_move(game, position, move)
            yield move
            if move.cards == (card,):
                break


def _find_next_move(game: Klondike, position: Position, card: Card, to_foundation: bool) -> Move:
    """Return the move that plays `card`, or else the next move that makes it available."""
    assert game.talon
    stock = position.piles[game.talon.stock_index].cards
    waste = position.piles[game.talon.waste_index].cards
    if card in stock or card in waste[:-1]:
        return DEAL
    source, count = game.find_move_source(position, card)
    if to_foundation and count > 1:  # First move the cards on it to its twin.
        card, to_foundation = position.piles[source].cards[1 - count], False
    moves = game.get_legal_moves_to(position, game.foundations if to_foundation else game.columns)
    return next(move for move in moves if move.cards == (card,))
