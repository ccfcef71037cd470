"""Grid diagrams, such as the result of some discards and a deal. They reveal no unseen card."""

from collections.abc import Iterable
from typing import NamedTuple

from montecarlo.engine.cards import Card
from montecarlo.engine.game import Game, apply_move
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.engine.slots import Role
from montecarlo.i18n import gettext, join_items, join_sentences, pgettext
from montecarlo.ui.table import formatting


class Diagram(NamedTuple):
    """`cards` maps pile indexes to visible cards. `new_piles` will be filled from the stock."""

    game: Game
    cards: dict[int, Card]
    new_piles: frozenset[int] = frozenset()
    moves: tuple[Move, ...] = ()
    marked_cards: frozenset[Card] = frozenset()
    shows_cell_numbers: bool = False  # In the cells without a card.
    lit_cells: frozenset[int] = frozenset()


def describe_diagram(diagram: Diagram) -> str:
    """Return the pairs and cells of `diagram`, by cell number or by row, for a screen reader."""
    # Translators: Spoken for a cell that the stock will fill.
    names = dict.fromkeys(diagram.new_piles, pgettext("diagram cell", "new card"))
    # Translators: Spoken for a cell that is highlighted in this colour.
    names |= dict.fromkeys(diagram.lit_cells, pgettext("diagram cell", "gold"))
    names |= {index: card.name for index, card in diagram.cards.items()}
    if diagram.shows_cell_numbers:
        parts = [
            gettext("Cell {number}: {content}.", number=index + 1, content=names[index])
            for index in sorted(names)
        ]
    else:
        rows: dict[float, list[str]] = {}
        for index in range(max(names, default=-1) + 1):
            name = names.get(index) or pgettext("pile or cell", "empty")
            rows.setdefault(diagram.game.slots[index].y, []).append(name)
        parts = [
            gettext("Row {number}: {cells}.", number=number, cells=join_items(row))
            for number, row in enumerate(rows.values(), 1)
        ]
    return join_sentences(gettext("Diagram."), formatting.describe_pairs(diagram.moves), *parts)


def apply_round(game: Game, position: Position, discards: Iterable[Move]) -> Position:
    """Return `position` after `discards` and then `DEAL`, if that is legal."""
    for move in discards:
        position = apply_move(game, position, move)
    return apply_move(game, position, DEAL) if DEAL in game.get_legal_moves(position) else position


def make_next_round_diagram(
    game: Game, position: Position, discards: Iterable[Move], marked_cards: Iterable[Card] = ()
) -> Diagram:
    """Return the diagram after `apply_round`, omitting the cards that are unseen in `position`."""
    return make_diagram(
        game, apply_round(game, position, discards), marked_cards, position.get_unseen_cards()
    )


def make_diagram(
    game: Game, position: Position, marked_cards: Iterable[Card] = (), unseen: Iterable[Card] = ()
) -> Diagram:
    """Return the diagram of the grid of `position`, omitting the `unseen` cards and their moves."""
    hidden = frozenset(unseen)
    cells = (index for index, slot in enumerate(game.slots) if slot.role is Role.CELL)
    grid = {index: card for index in cells if (card := position.piles[index].top)}
    return Diagram(
        game,
        {index: card for index, card in grid.items() if card not in hidden},
        frozenset(index for index, card in grid.items() if card in hidden),
        tuple(
            move
            for move in game.get_legal_moves(position)
            if move.cards and hidden.isdisjoint(move.cards)
        ),
        frozenset(marked_cards),
    )
