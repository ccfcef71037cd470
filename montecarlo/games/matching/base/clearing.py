"""Games that are won by clearing uncovered cards from the table."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from montecarlo.engine.card_text import format_cards
from montecarlo.engine.cards import Card
from montecarlo.engine.game import Family, Game
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.engine.slots import CARD_HEIGHT, CARD_WIDTH, Role, Slot
from montecarlo.games.shared.talon import Talon
from montecarlo.i18n import gettext, pgettext

_OUT_OF_PLAY_ROLES = (Role.FOUNDATION, Role.DISCARDS)


@dataclass(frozen=True)
class ClearingGame(Game):
    """Handles the stock and covered cards. A subclass defines how available cards are played."""

    family = Family.MATCHING
    talon: ClassVar[Talon | None] = None

    @abstractmethod
    def get_card_moves(self, position: Position) -> list[Move]:
        """Return every legal move except `DEAL`."""

    @abstractmethod
    def iter_card_move_steps(self, position: Position, move: Move) -> Iterator[Position]:
        """Yield the steps of `move`, which is one of `get_card_moves`."""

    @abstractmethod
    def explain_illegal_card_move(self, position: Position, move: Move) -> str:
        """Return why `move` is illegal although its cards are available."""

    @cached_property
    def covering_piles(self) -> dict[int, tuple[int, ...]]:
        """For the index of each source pile, the indices of the piles that overlap it."""
        sources = [
            (i, slot) for i, slot in enumerate(self.slots) if slot.role not in _OUT_OF_PLAY_ROLES
        ]
        return {
            i: tuple(j for j, b in sources if j > i and are_overlapping(a, b)) for i, a in sources
        }

    def get_available_cards(self, position: Position) -> dict[Card, int]:
        """Return the face-up, uncovered top cards, each mapped to its pile index."""
        piles, available = position.piles, {}
        for index, covering_indices in self.covering_piles.items():
            cards, hidden_count = piles[index]
            if len(cards) > hidden_count and not (
                covering_indices and any(piles[i].cards for i in covering_indices)
            ):
                available[cards[-1]] = index
        return available

    def can_pick_up(self, position: Position, card: Card) -> bool:
        return card in self.get_available_cards(position)

    def get_legal_moves(self, position: Position) -> list[Move]:
        if self.is_won(position):
            return []
        return self.get_card_moves(position) + [DEAL] * bool(
            self.talon and self.talon.can_deal(position)
        )

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        if self.talon and move == DEAL:
            yield self.talon.deal_or_recycle(position)
        else:
            yield from self.iter_card_move_steps(position, move)

    def explain_illegal_move(self, position: Position, move: Move) -> str:
        if self.is_won(position):
            return gettext("The game is already won")
        if move == DEAL:
            return (
                str(self.talon.explain_illegal_deal(position))
                if self.talon
                else gettext("This game has no stock")
            )
        available, pile_indices = self.get_available_cards(position), position.get_pile_indices()
        for card in move.cards:
            if card not in available:
                return self.explain_unavailable_card(position, card, pile_indices[card])
        return (
            self.explain_illegal_card_move(position, move)
            if move.cards
            else gettext("Pick a card first")
        )

    def explain_unavailable_card(self, position: Position, card: Card, pile_index: int) -> str:
        """Return why `card`, which is in pile `pile_index`, is not available."""
        if card not in position.piles[pile_index].face_up_cards:
            return gettext("That card is face down")
        if self.slots[pile_index].role in _OUT_OF_PLAY_ROLES:
            return gettext("{card} has been played already", card=format_cards([card]))
        return gettext("{card} is covered", card=format_cards([card]))

    def get_status_text(self, position: Position) -> str:
        return self.talon.get_status_text(position) if self.talon else ""

    @property
    def stock_action_label(self) -> str:
        return pgettext("stock button", "Turn a card") if self.talon else ""

    def get_stock_action_label(self, position: Position) -> str:
        return (
            self.talon.get_action_label(position, self.stock_action_label)
            if self.talon
            else self.stock_action_label
        )

    def get_short_stock_action_label(self, position: Position) -> str:
        return self.talon.get_short_action_label(position) if self.talon else ""


def are_overlapping(a: Slot, b: Slot) -> bool:
    return abs(a.x - b.x) < CARD_WIDTH and abs(a.y - b.y) < CARD_HEIGHT


def make_triangle_slots(row_count: int, x: float, dx: float, dy: float) -> list[Slot]:
    """Return rows of 1 to `row_count` slots centered on `x`, each overlapping the row above."""
    return [
        Slot(Role.CELL, x + (column - row / 2) * dx, row * dy, is_outlined=False)
        for row in range(row_count)
        for column in range(row + 1)
    ]
