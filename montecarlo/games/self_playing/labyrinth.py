"""Labyrinth. The piles are the grid in reading order, the four foundations and the stock."""

from collections.abc import Iterator
from dataclasses import dataclass

from montecarlo.engine.cards import ACE, SUIT_NAMES, Card
from montecarlo.engine.position import Move, Pile, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.self_playing.base.self_playing import SelfPlayingGame
from montecarlo.games.shared.piles import EMPTY_PILE, deal_to_piles, make_stock, move_cards
from montecarlo.i18n import gettext, lazy_gettext, lazy_pgettext

COLUMN_COUNT, CELL_COUNT, STOCK = 8, 48, -1
FOUNDATIONS = {suit: pile for pile, suit in enumerate(SUIT_NAMES, start=CELL_COUNT)}


@dataclass(frozen=True)
class Labyrinth(SelfPlayingGame):
    slots = (
        *(Slot(Role.CELL, cell % COLUMN_COUNT, cell // COLUMN_COUNT) for cell in range(CELL_COUNT)),
        *(Slot(Role.FOUNDATION, 8.5, y) for y in range(1, 5)),
        Slot(Role.STOCK, -1.5, 2.5),
    )

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            gettext(
                "The aces start four foundations, which rise by suit to the king. The other cards "
                "are dealt in six rows of eight."
            ),
            gettext(
                "After each row, the cards at the top and bottom ends of each column go to the "
                "foundations for as long as any fits. Gaps are never filled, and free no card "
                "between two others."
            ),
            gettext("The game is won if every card reaches a foundation."),
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        aces = (Pile((Card(ACE, suit),)) for suit in FOUNDATIONS)
        stock = make_stock([card for card in cards if card.rank != ACE])
        return Position((*[EMPTY_PILE] * CELL_COUNT, *aces, stock))

    def has_next_move(self, position: Position) -> bool:
        return bool(position.piles[STOCK].cards or _find_foundation_move(position))

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        if foundation_move := _find_foundation_move(position):
            yield move_cards(position, *foundation_move)
        else:
            first_cell = CELL_COUNT - len(position.piles[STOCK].cards)
            yield deal_to_piles(position, STOCK, range(first_cell, first_cell + COLUMN_COUNT))

    def get_score(self, position: Position) -> int:
        return sum(len(pile.cards) for pile in position.piles[CELL_COUNT:STOCK])


def _find_foundation_move(position: Position) -> tuple[int, int] | None:
    """Return (cell, foundation) for a playable card at either end of a column, or None."""
    for column in range(COLUMN_COUNT):
        cells = [
            cell for cell in range(column, CELL_COUNT, COLUMN_COUNT) if position.piles[cell].cards
        ]
        for cell in cells[:1] + cells[-1:]:
            [card] = position.piles[cell].cards
            if len(position.piles[FOUNDATIONS[card.suit]].cards) + 1 == card.rank:
                return cell, FOUNDATIONS[card.suit]
    return None


VARIANTS = (
    Labyrinth(
        "labyrinth",
        # Translators: The name that players use, not a translation.
        lazy_pgettext("game name", "Labyrinth"),
        lazy_gettext("Cards escape only from the ends of the columns."),
        difficulty=lazy_gettext("Pure luck, and very rarely won"),
    ),
)
