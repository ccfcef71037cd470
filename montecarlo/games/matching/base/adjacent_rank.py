"""Games in which a card is played on a foundation whose top is one rank above or below it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from montecarlo.engine.card_text import format_cards
from montecarlo.engine.cards import ACE, KING, Card
from montecarlo.engine.position import Move, Position
from montecarlo.engine.slots import Role
from montecarlo.games.matching.base.clearing import ClearingGame
from montecarlo.games.shared.piles import move_cards
from montecarlo.i18n import gettext


@dataclass(frozen=True)
class AdjacentRankGame(ClearingGame):
    has_wraparound: ClassVar[bool] = False  # Whether an ace is next to a king.

    @cached_property
    def foundations(self) -> list[int]:
        return [index for index, slot in enumerate(self.slots) if slot.role is Role.FOUNDATION]

    def can_play_on(self, card: Card, top: Card) -> bool:
        rank_distance = abs(card.rank - top.rank)
        return rank_distance == 1 or (self.has_wraparound and rank_distance == KING - ACE)

    def get_card_moves(self, position: Position) -> list[Move]:
        return [
            Move((card,), target)
            for card in self.get_available_cards(position)
            for target in self.foundations
            if self.can_play_on(card, position.piles[target].cards[-1])
        ]

    def iter_card_move_steps(self, position: Position, move: Move) -> Iterator[Position]:
        assert move.to_pile is not None
        yield move_cards(position, self.get_available_cards(position)[move.cards[0]], move.to_pile)

    def explain_illegal_card_move(self, position: Position, move: Move) -> str:
        card, *other_cards = move.cards
        targets = [target for target in self.foundations if move.to_pile in (target, None)]
        top_cards = [position.piles[target].cards[-1] for target in targets]
        if other_cards or not top_cards or any(self.can_play_on(card, top) for top in top_cards):
            return gettext("Cards go to a foundation, one at a time")
        if len(top_cards) > 1:
            return gettext("No foundation is one rank from {card}", card=format_cards([card]))
        if {card.rank, top_cards[0].rank} == {ACE, KING}:
            return gettext("An ace is not next to a king in this game")
        # Translators: Both values are cards.
        return gettext(
            "{card} is not one rank from {top}",
            card=format_cards([card]),
            top=format_cards(top_cards),
        )
