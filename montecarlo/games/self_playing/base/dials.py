"""Games that sort the stock into one pile per rank. The stock and waste follow those piles."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import cos, sin, tau

from montecarlo.engine.cards import RANKS, Card, get_rank_symbol
from montecarlo.engine.position import Move, Position
from montecarlo.engine.slots import Fan, Role, Slot
from montecarlo.games.self_playing.base.self_playing import SelfPlayingGame
from montecarlo.games.shared.piles import EMPTY_PILE, make_stock, move_cards
from montecarlo.games.shared.talon import Talon


@dataclass(frozen=True, kw_only=True)
class DialGame(SelfPlayingGame):
    pass_limit: int
    excluded_rank: int | None = None  # A rank that has no pile.
    is_waste_playable: bool = True  # Whether the waste's top is placed as soon as it fits.

    @abstractmethod
    def can_start_pile(self, position: Position, card: Card) -> bool:
        """Return whether `card` may be the first on its pile."""

    def can_play_on(self, card: Card, top: Card) -> bool:
        return card.is_red != top.is_red

    @cached_property
    def piles_by_rank(self) -> dict[int, int]:
        """The pile index of each rank."""
        ranks = (rank for rank in RANKS if rank != self.excluded_rank)
        return {rank: index for index, rank in enumerate(ranks)}

    @cached_property
    def talon(self) -> Talon:
        return Talon(len(self.piles_by_rank), len(self.piles_by_rank) + 1, self.pass_limit)

    @cached_property
    def max_score(self) -> int:
        return sum(card.rank in self.piles_by_rank for card in self.deck)

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        piles = [EMPTY_PILE] * len(self.slots)
        piles[self.talon.stock_index] = make_stock(cards)
        return Position(tuple(piles))

    def has_next_move(self, position: Position) -> bool:
        return self.talon.can_deal(position) or (
            self.is_waste_playable and bool(self._play_waste_card(position))
        )

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        if not (self.is_waste_playable and self._play_waste_card(position)):
            position = self.talon.deal_or_recycle(position)
            yield position
        if next_position := self._play_waste_card(position):
            yield next_position

    def get_score(self, position: Position) -> int:
        return sum(len(pile.cards) for pile in position.piles[: len(self.piles_by_rank)])

    def get_status_text(self, position: Position) -> str:
        return self.talon.get_status_text(position)

    def _play_waste_card(self, position: Position) -> Position | None:
        """Return `position` with the waste's top card on its pile, or None if it does not fit."""
        card = position.piles[self.talon.waste_index].top
        if not card or card.rank not in self.piles_by_rank:
            return None
        top = position.piles[self.piles_by_rank[card.rank]].top
        can_play = self.can_play_on(card, top) if top else self.can_start_pile(position, card)
        return (
            move_cards(position, self.talon.waste_index, self.piles_by_rank[card.rank])
            if can_play
            else None
        )


def get_ellipse_point(
    turn_fraction: float, radius_x: float, radius_y: float
) -> tuple[float, float]:
    """Return (x, y) on an ellipse, `turn_fraction` of a revolution clockwise from its top."""
    angle = turn_fraction * tau
    return round(radius_x * sin(angle), 3), round(-radius_y * cos(angle), 3)


def make_clock_slots(role: Role, ranks: Iterable[int]) -> list[Slot]:
    """Return a slot for each of `ranks`: the hours from one to twelve, and then the center."""
    points = [*(get_ellipse_point(hour / 12, 3.5, 1.95) for hour in range(1, 13)), (0, 0)]
    return [
        Slot(role, x, y, Fan.RIGHT, fan_length=0.36, placeholder=get_rank_symbol(rank))
        for rank, (x, y) in zip(ranks, points, strict=False)
    ]
