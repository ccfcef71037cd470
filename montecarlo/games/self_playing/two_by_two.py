"""Two by Two. The piles are the four face-up piles from left to right, and the stock."""

from collections.abc import Iterator
from dataclasses import dataclass

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Move, Pile, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.self_playing.base.self_playing import SelfPlayingGame
from montecarlo.games.shared.piles import make_stock, move_cards
from montecarlo.i18n import gettext, join_sentences, lazy_gettext, lazy_pgettext

STOCK = 4


@dataclass(frozen=True)
class TwoByTwo(SelfPlayingGame):
    should_cover_all: bool = False

    max_score = 48
    slots = (*(Slot(Role.PILE, x, 0) for x in range(STOCK)), Slot(Role.STOCK, 1.5, 1.15))

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        covering_text = (
            gettext(
                "Every card that shares its suit with another is covered from the stock, from left "
                "to right. Only then are the suits compared again."
            )
            if self.should_cover_all
            else gettext(
                "Two cards of the same suit are covered from the stock: the leftmost that has a "
                "partner, and its nearest partner. Then the suits are compared again."
            )
        )
        return (
            join_sentences(gettext("Four cards lie face up."), covering_text),
            gettext(
                "The game is won the moment the stock is used up. It is lost if all four suits "
                "show before then."
            ),
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        return Position((*(Pile((card,)) for card in cards[:STOCK]), make_stock(cards[STOCK:])))

    def get_piles_to_cover(self, position: Position) -> list[int]:
        suits = [pile.cards[-1].suit for pile in position.piles[:STOCK]]
        duplicate_suit_piles = [index for index, suit in enumerate(suits) if suits.count(suit) > 1]
        if self.should_cover_all:
            return duplicate_suit_piles
        return [
            index
            for index in duplicate_suit_piles
            if suits[index] == suits[duplicate_suit_piles[0]]
        ][:2]

    def has_next_move(self, position: Position) -> bool:
        return bool(self.get_piles_to_cover(position))

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        for index in self.get_piles_to_cover(position)[: len(position.piles[STOCK].cards)]:
            position = move_cards(position, STOCK, index)
            yield position

    def get_score(self, position: Position) -> int:
        return self.max_score - len(position.piles[STOCK].cards)


VARIANTS = (
    TwoByTwo(
        "two-by-two/pairs",
        # Translators: In pairs.
        lazy_pgettext("game name", "Two by Two"),
        lazy_gettext("Cover two of a suit until the stock runs out."),
        variant=lazy_pgettext("variant", "Pairs"),
        difficulty=lazy_gettext("Pure luck; 1 win in 18"),
        description=lazy_gettext("Cover cards of one suit until the stock runs out."),
    ),
    TwoByTwo(
        "two-by-two/cover-all",
        lazy_pgettext("game name", "Two by Two"),
        lazy_gettext("Cover every card that shares its suit."),
        should_cover_all=True,
        variant=lazy_pgettext("variant", "Cover All"),
        difficulty=lazy_gettext("Pure luck; 1 win in 12"),
    ),
)
