"""Medici. The piles are the line, in reading order, and the stock."""

from collections.abc import Iterator
from dataclasses import dataclass

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Move, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.self_playing.base.self_playing import SelfPlayingGame
from montecarlo.games.shared.decks import DECK_36
from montecarlo.games.shared.pile_merging import get_top_cards, has_same_suit_or_rank, merge_piles
from montecarlo.games.shared.piles import EMPTY_PILE, make_stock, move_cards
from montecarlo.i18n import gettext, lazy_gettext, lazy_pgettext, pgettext

STOCK = 36


@dataclass(frozen=True)
class Medici(SelfPlayingGame):
    score_label = lazy_pgettext("score label", "Folded")
    max_score = 34  # 34 merges leave two piles.
    slots = (
        *(Slot(Role.PILE, index % 9, index // 9, is_on_track=True) for index in range(STOCK)),
        Slot(Role.STOCK, 4, 4.15),
    )

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            gettext(
                "Think of a question. Then 36 cards are turned one at a time into a line, which "
                "runs on from row to row like text."
            ),
            gettext(
                "Whenever a pile lies between two of the same suit or the same rank, it is put on "
                "the one before it and the line closes up. The earliest such pile goes first."
            ),
            gettext("If the deck ends in just two piles, the game is won and the answer is yes."),
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        return Position((*[EMPTY_PILE] * STOCK, make_stock(cards)))

    def has_next_move(self, position: Position) -> bool:
        return bool(position.piles[STOCK].cards or _find_mergeable_pile(get_top_cards(position)))

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        top_cards = get_top_cards(position)
        if middle := _find_mergeable_pile(top_cards):
            yield from merge_piles(position, middle, middle - 1)
        else:
            yield move_cards(position, STOCK, len(top_cards))

    def get_score(self, position: Position) -> int:
        return position.piles[:STOCK].count(EMPTY_PILE) - len(position.piles[STOCK].cards)

    def get_status_text(self, position: Position) -> str:
        if self.has_next_move(position):
            return ""
        return (
            pgettext("status", "The answer is yes")
            if self.is_won(position)
            else pgettext("status", "The answer is no")
        )


def _find_mergeable_pile(top_cards: list[Card]) -> int | None:
    """Return the first index whose two neighbors share a suit or rank, or None."""
    return next(
        (
            i
            for i in range(1, len(top_cards) - 1)
            if has_same_suit_or_rank(top_cards[i - 1], top_cards[i + 1])
        ),
        None,
    )


VARIANTS = (
    Medici(
        "medici",
        lazy_pgettext("game name", "Medici"),
        lazy_gettext("Ask a question, and see if the line folds up."),
        aliases=("Mary Stuart",),
        difficulty=lazy_gettext("Pure luck, and very rarely won"),
        deck=DECK_36,
    ),
)
