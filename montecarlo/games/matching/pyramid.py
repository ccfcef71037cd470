"""Pyramid and Old Friend: pairs total 13. The last piles are the stock, waste and discards."""

from collections.abc import Sequence
from dataclasses import dataclass

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Pile, Position
from montecarlo.engine.slots import Fan, Role, Slot
from montecarlo.games.matching.base.clearing import make_triangle_slots
from montecarlo.games.matching.base.pairs import PairingGame
from montecarlo.games.shared import thirteens
from montecarlo.games.shared.piles import EMPTY_PILE, deal_piles, make_stock
from montecarlo.games.shared.talon import Talon
from montecarlo.i18n import gettext, join_sentences, lazy_gettext, lazy_pgettext

PYRAMID_SIZE = 28


@dataclass(frozen=True)
class ThirteensGame(PairingGame):
    talon = Talon(stock_index=-3, waste_index=-2, pass_limit=3, is_top_face_up=True)

    def get_partner_key(self, match_key: int) -> int:
        return thirteens.get_partner_rank(match_key)

    def explain_mismatch(self, a: Card, b: Card) -> str:
        return thirteens.explain_mismatch(a, b)


@dataclass(frozen=True)
class Pyramid(ThirteensGame):
    is_relaxed: bool = False  # Whether clearing the pyramid alone wins.

    slots = (
        *make_triangle_slots(7, x=0, dx=1, dy=0.5),
        Slot(Role.STOCK, -3),
        Slot(Role.WASTE, -2, placeholder=lazy_pgettext("pile", "Waste")),
        Slot(Role.DISCARDS, 3, placeholder=lazy_pgettext("pile", "Pairs")),
    )

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return _make_rules_text(
            gettext(
                "You may use the top of the stock, the top of the waste, and any card of the "
                "pyramid that no other overlaps."
            ),
            gettext("Discard the pyramid's 28 cards to win.")
            if self.is_relaxed
            else gettext("Discard all 52 cards to win."),
        )

    @property
    def max_score(self) -> int:
        return PYRAMID_SIZE if self.is_relaxed else len(self.deck)

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        return _make_initial_position(
            [Pile((card,)) for card in cards[:PYRAMID_SIZE]], cards[PYRAMID_SIZE:]
        )

    def get_score(self, position: Position) -> int:
        if self.is_relaxed:
            return position.piles[:PYRAMID_SIZE].count(EMPTY_PILE)
        return super().get_score(position)


@dataclass(frozen=True)
class OldFriend(ThirteensGame):
    slots = (
        *(Slot(Role.COLUMN, x * 1.4, 0, Fan.DOWN, fan_length=1) for x in range(4)),
        Slot(Role.STOCK, 0, 2.1),
        Slot(Role.WASTE, 1.4, 2.1, placeholder=lazy_pgettext("pile", "Waste")),
        Slot(Role.DISCARDS, 4.2, 2.1, placeholder=lazy_pgettext("pile", "Pairs")),
    )

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return _make_rules_text(
            gettext(
                "You may use the top of the stock, the top of the waste, and the uncovered card of "
                "each of the four columns."
            ),
            gettext("Discard all 52 cards to win."),
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        return _make_initial_position(*deal_piles(cards, [5] * 4))


def _make_initial_position(piles: Sequence[Pile], stock: Sequence[Card]) -> Position:
    return Position((*piles, make_stock(stock, is_top_face_up=True), EMPTY_PILE, EMPTY_PILE))


def _make_rules_text(available_cards_text: str, goal_text: str) -> tuple[str, ...]:
    return (
        join_sentences(
            gettext(
                "Discard two cards that total 13. An ace is 1, a jack 11 and a queen 12; a king "
                "goes alone."
            ),
            available_cards_text,
        ),
        gettext(
            "You may move the stock's top card to the waste at any time. When the stock runs out, "
            "turn the waste over, for three passes in all. Empty places stay empty."
        ),
        join_sentences(
            goal_text,
            gettext("The game is lost when the last pass is over and nothing can be discarded."),
        ),
    )


VARIANTS = (
    Pyramid(
        "pyramid/classic",
        # Translators: The name that players use, not a translation.
        lazy_pgettext("game name", "Pyramid"),
        lazy_gettext("Discard the whole deck in pairs that total 13."),
        variant=lazy_pgettext("variant", "Classic"),
        difficulty=lazy_gettext("Skill and luck, and hard"),
        description=lazy_gettext("Take a pyramid apart in pairs that total 13."),
        similar_games=("Tut's Tomb", "Giza"),
    ),
    Pyramid(
        "pyramid/relaxed",
        lazy_pgettext("game name", "Pyramid"),
        lazy_gettext("Pairs total 13; only the pyramid has to go."),
        # Translators: With an easier goal.
        variant=lazy_pgettext("variant", "Relaxed"),
        difficulty=lazy_gettext("Skill and luck, of medium difficulty"),
        is_relaxed=True,
    ),
    OldFriend(
        "old-friend",
        lazy_pgettext("game name", "Old Friend"),
        lazy_gettext("Pairs total 13, from four columns and a stock."),
        difficulty=lazy_gettext("Skill and luck, and hard"),
    ),
)
