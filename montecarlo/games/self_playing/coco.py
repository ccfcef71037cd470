"""Coco. The piles are the grid in reading order, the stock and the card in hand."""

from collections.abc import Iterator
from dataclasses import dataclass

from montecarlo.engine.cards import ACE, KING, Card
from montecarlo.engine.position import Move, Pile, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.self_playing.base.self_playing import SelfPlayingGame
from montecarlo.games.shared.decks import DECK_36
from montecarlo.games.shared.piles import (
    EMPTY_PILE,
    make_stock,
    move_cards,
    replace_piles,
    reveal_top_cards,
)
from montecarlo.i18n import gettext, lazy_gettext, lazy_pgettext

STOCK, HAND = -2, -1
# The card that belongs in each cell.
GOAL_CARDS = tuple(Card(rank, suit) for suit in "SCDH" for rank in (*range(6, KING + 1), ACE))


@dataclass(frozen=True)
class Coco(SelfPlayingGame):
    # Translators: Caption of the number of cards in their homes. Space is tight.
    score_label = lazy_pgettext("score label", "At home")
    slots = (
        *(
            Slot(
                Role.CELL,
                cell % 9,
                cell // 9,
                placeholder=goal_card.suit if goal_card.rank == ACE else "",
            )
            for cell, goal_card in enumerate(GOAL_CARDS)
        ),
        Slot(Role.STOCK, 3.45, 4.15),
        Slot(Role.RESERVE, 4.55, 4.15),
    )

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            gettext(
                "Each of 36 cards has a home. The rows are spades, clubs, diamonds and hearts, and "
                "each runs from six up to king and then ace. The aces' homes start empty."
            ),
            gettext(
                "A stock card is turned and goes home. The card that lay there is turned and goes "
                "home too, and so on. An ace frees nothing, so the next stock card follows it."
            ),
            gettext(
                "After the fourth ace, the remaining cards are turned where they lie. The game is "
                "won if every card is at home."
            ),
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        remaining_cards = iter(cards)
        grid = [
            EMPTY_PILE if goal_card.rank == ACE else Pile((next(remaining_cards),), hidden_count=1)
            for goal_card in GOAL_CARDS
        ]
        return Position((*grid, make_stock(tuple(remaining_cards)), EMPTY_PILE))

    def has_next_move(self, position: Position) -> bool:
        return bool(position.piles[HAND].cards) or any(pile.hidden_count for pile in position.piles)

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        if card := position.piles[HAND].top:
            target = GOAL_CARDS.index(card)
            yield move_cards(position, HAND, target)
            if displaced := position.piles[target].cards:
                yield replace_piles(position, {target: Pile((card,)), HAND: Pile(displaced)})
        elif position.piles[STOCK].cards:
            yield move_cards(position, STOCK, HAND)
        else:
            yield reveal_top_cards(position, *range(len(GOAL_CARDS)))

    def get_score(self, position: Position) -> int:
        grid = zip(GOAL_CARDS, position.piles[:STOCK], strict=True)
        return sum(goal_card in pile.face_up_cards for goal_card, pile in grid)


VARIANTS = (
    Coco(
        "coco",
        # Translators: A proper name.
        lazy_pgettext("game name", "Coco"),
        # Translators: "Turns out" means evicts.
        lazy_gettext("Each card sent home turns out the next."),
        difficulty=lazy_gettext("Pure luck; about 1 win in 4"),
        deck=DECK_36,
    ),
)
