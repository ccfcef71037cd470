"""Four Bases. The piles are the foundations clockwise from the top, the stock and the waste."""

from dataclasses import dataclass

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Pile, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.matching.base.adjacent_rank import AdjacentRankGame
from montecarlo.games.shared.piles import EMPTY_PILE, make_stock
from montecarlo.games.shared.talon import Talon
from montecarlo.i18n import gettext, lazy_gettext, lazy_pgettext

FOUNDATION_COUNT = 4


@dataclass(frozen=True)
class FourBases(AdjacentRankGame):
    talon = Talon(stock_index=-2, waste_index=-1, pass_limit=3)
    has_wraparound = True
    # Translators: Caption of the number of cards put in their places. Space is tight.
    score_label = lazy_pgettext("score label", "Placed")
    max_score = 48
    slots = (
        *(Slot(Role.FOUNDATION, x, y) for x, y in ((0, -1.1), (2.1, 0), (0, 1.1), (-2.1, 0))),
        Slot(Role.STOCK, -0.52),
        Slot(Role.WASTE, 0.52),
    )

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            gettext(
                "Play the top card of the waste on any of the four foundations whose card is one "
                "rank above or below it. Suits do not matter, and an ace is next to a king."
            ),
            gettext(
                "You may turn a card from the stock at any time. When the stock runs out, turn the "
                "waste over, for three passes in all."
            ),
            gettext(
                "Place every card to win. The game is lost when the last pass is over and the top "
                "of the waste fits nowhere."
            ),
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        foundations = (Pile((card,)) for card in cards[:FOUNDATION_COUNT])
        return Position((*foundations, make_stock(cards[FOUNDATION_COUNT:]), EMPTY_PILE))

    def get_score(self, position: Position) -> int:
        return sum(len(pile.cards) - 1 for pile in position.piles[:FOUNDATION_COUNT])


VARIANTS = (
    FourBases(
        "four-bases",
        # Translators: The bases are its four foundations.
        lazy_pgettext("game name", "Four Bases"),
        lazy_gettext("Play the deck up or down on four foundations."),
        difficulty=lazy_gettext("Skill and luck, and fairly easy"),
    ),
)
