"""Crossroads. The piles are the arms clockwise from the top, the centre, stock and discards."""

from collections.abc import Iterator
from dataclasses import dataclass

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Move, Pile, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.matching.base.pairs import PairingGame
from montecarlo.games.shared.piles import EMPTY_PILE, make_stock, move_cards, reveal_top_cards
from montecarlo.games.shared.talon import Talon
from montecarlo.i18n import gettext, lazy_gettext, lazy_pgettext

CENTER, STOCK = 4, 5


@dataclass(frozen=True)
class Crossroads(PairingGame):
    talon = Talon(STOCK, waste_index=CENTER, is_top_face_up=True)
    slots = (
        *(Slot(Role.CELL, x, y) for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))),
        Slot(Role.WASTE),
        Slot(Role.STOCK, -2.2, 1),
        Slot(Role.DISCARDS, 2.2, 1, placeholder=lazy_pgettext("pile", "Pairs")),
    )

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            gettext(
                "Discard two cards of the same rank from among the four arms of the cross, the top "
                "of its centre and the top of the stock."
            ),
            gettext(
                "You may move the stock's top card onto the centre at any time. There is one pass."
            ),
            gettext(
                "Gaps fill themselves, clockwise from the top and the centre last: from the centre "
                "while it has a card to spare, and otherwise from the stock."
            ),
            gettext(
                "Discard all 52 cards to win. The game is lost when the stock is empty and no pair "
                "shows."
            ),
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        cross = (Pile((card,)) for card in cards[:STOCK])
        return Position((*cross, make_stock(cards[STOCK:], is_top_face_up=True), EMPTY_PILE))

    def iter_card_move_steps(self, position: Position, move: Move) -> Iterator[Position]:
        [position] = super().iter_card_move_steps(position, move)
        yield position
        for gap in range(STOCK):
            source = CENTER if len(position.piles[CENTER].cards) > 1 else STOCK
            if position.piles[source].cards and not position.piles[gap].cards:
                position = reveal_top_cards(move_cards(position, source, gap), source)
                yield position


VARIANTS = (
    Crossroads(
        "crossroads",
        lazy_pgettext("game name", "Crossroads"),
        lazy_gettext("Pair equal ranks on a cross of five cards."),
        difficulty=lazy_gettext("Luck and a little skill; easy"),
    ),
)
