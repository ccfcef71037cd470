"""Clock Face: every pile starts in one base suit.

`Position.counter` is the index of the chosen suit's slot, or 0 if none has been chosen.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import product
from typing import Any

from montecarlo.engine.cards import ACE, JACK, KING, SUIT_NAMES, Card
from montecarlo.engine.position import Move, Pile, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.self_playing.base.dials import DialGame, make_clock_slots
from montecarlo.games.shared.piles import replace_piles
from montecarlo.i18n import (
    LazyText,
    gettext,
    join_items,
    join_sentences,
    lazy_gettext,
    lazy_pgettext,
    ngettext,
    pgettext,
)

_STRICT_ORDER = "SDCH"


class BaseSuitRule(Enum):
    """How the base suit is determined."""

    FIRST_CARD = auto()
    FIRST_ACE = auto()
    CHOSEN = auto()
    SPADES = auto()


_STARTING_RULES = {
    BaseSuitRule.FIRST_CARD: lazy_gettext("A pile starts in the suit of the first card turned."),
    BaseSuitRule.FIRST_ACE: lazy_gettext(
        "A pile starts in the suit of the first ace turned, and none starts before that ace."
    ),
    BaseSuitRule.CHOSEN: lazy_gettext(
        "A pile starts in the suit that you choose before any card is turned."
    ),
    BaseSuitRule.SPADES: lazy_gettext(
        "A pile starts with its spade, as the kings' pile has already."
    ),
}


@dataclass(frozen=True, kw_only=True)
class ClockFace(DialGame):
    base_suit_rule: BaseSuitRule
    pass_limit: int = 2

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        slots = make_clock_slots(Role.FOUNDATION, self.piles_by_rank)
        x = 0.55 if self.excluded_rank else 1.6
        slots += [Slot(Role.STOCK, 0.1 - x), Slot(Role.WASTE, 0.1 + x)]
        if self.base_suit_rule is BaseSuitRule.CHOSEN:
            corners = zip(SUIT_NAMES, product((-1.95, 1.95), (-4.1, 4.4)), strict=True)
            slots += [Slot(Role.PILE, x, y, placeholder=suit) for suit, (y, x) in corners]
        return tuple(slots)

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        dial_text = (
            gettext(
                "Each rank has an hour of the dial, with queens at eleven and kings at twelve. "
                "Jacks have none: they stay on the waste and block the cards under them."
            )
            if self.excluded_rank
            else gettext(
                "Each rank up to queen has an hour of the dial, and the kings have its centre."
            )
        )
        order_text = (
            gettext(
                "Then come its diamond, its club and its heart. A card that does not fit goes to "
                "the waste until the next pass."
            )
            if self.base_suit_rule is BaseSuitRule.SPADES
            else gettext(
                "Then its colours must alternate. A card that does not fit waits on the waste, "
                "whose top card is placed as soon as it fits."
            )
        )
        goal_text = (
            ngettext(
                "The game is won if all 48 cards are placed in {count} pass.",
                "The game is won if all 48 cards are placed in {count} passes.",
                self.pass_limit,
            )
            if self.excluded_rank
            else ngettext(
                "The game is won if all 52 cards are placed in {count} pass.",
                "The game is won if all 52 cards are placed in {count} passes.",
                self.pass_limit,
            )
        )
        return (
            dial_text,
            join_sentences(
                gettext("Cards are turned one at a time."),
                _STARTING_RULES[self.base_suit_rule],
                order_text,
            ),
            goal_text,
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        if self.base_suit_rule is not BaseSuitRule.SPADES:
            return super().deal_cards(cards)
        king = Card(KING, "S")
        position = super().deal_cards(tuple(card for card in cards if card != king))
        return replace_piles(position, {self.piles_by_rank[KING]: Pile((king,))})

    def get_base_suit(self, position: Position) -> str:
        """Return the base suit's letter, or "" if it is not yet determined."""
        if position.counter:
            return str(self.slots[position.counter].placeholder)
        piles = position.piles[: len(self.piles_by_rank)]
        return next((pile.cards[0].suit for pile in piles if pile.cards), "")

    def can_start_pile(self, position: Position, card: Card) -> bool:
        if suit := self.get_base_suit(position):
            return card.suit == suit
        return self.base_suit_rule is BaseSuitRule.FIRST_CARD or card.rank == ACE

    def can_play_on(self, card: Card, top: Card) -> bool:
        if self.base_suit_rule is BaseSuitRule.SPADES:
            return top.suit + card.suit in _STRICT_ORDER
        return super().can_play_on(card, top)

    def get_legal_moves(self, position: Position) -> list[Move]:
        if self._is_choosing_suit(position):
            return [Move((), index) for index in range(self.talon.waste_index + 1, len(self.slots))]
        return super().get_legal_moves(position)

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        if move.to_pile is None:
            yield from super().iter_steps(position, move)
        else:
            yield position._replace(counter=move.to_pile)

    def explain_illegal_move(self, position: Position, move: Move) -> str:
        if self._is_choosing_suit(position):
            return gettext("First choose a suit, in one of the corners")
        return super().explain_illegal_move(position, move)

    def get_status_text(self, position: Position) -> str:
        if self._is_choosing_suit(position):
            return pgettext("status", "Choose a suit")
        suit = self.get_base_suit(position)
        return join_items([super().get_status_text(position), suit and str(SUIT_NAMES[suit])])

    def _is_choosing_suit(self, position: Position) -> bool:
        return self.base_suit_rule is BaseSuitRule.CHOSEN and not position.counter


def _make_variant(
    id_suffix: str,
    variant: LazyText,
    base_suit_rule: BaseSuitRule,
    summary: LazyText,
    difficulty: LazyText,
    **fields: Any,
) -> ClockFace:
    return ClockFace(
        f"clock-face/{id_suffix}",
        # Translators: Must differ from the game "Clock".
        lazy_pgettext("game name", "Clock Face"),
        summary,
        variant=variant,
        aliases=("German Clock", "Dial"),
        difficulty=difficulty,
        description=lazy_gettext("Run the stock past a dial, to fill its hours."),
        base_suit_rule=base_suit_rule,
        **fields,
    )


VARIANTS = (
    _make_variant(
        "first-card",
        lazy_pgettext("variant", "First Card"),
        BaseSuitRule.FIRST_CARD,
        lazy_gettext("The first card's suit starts every hour."),
        lazy_gettext("Pure luck; 3 wins in 4"),
    ),
    _make_variant(
        "chosen-suit",
        lazy_pgettext("variant", "Chosen Suit"),
        BaseSuitRule.CHOSEN,
        lazy_gettext("You name the suit that starts every hour."),
        lazy_gettext("Pure luck; 7 wins in 10"),
    ),
    _make_variant(
        "strict-order",
        lazy_pgettext("variant", "Strict Order"),
        BaseSuitRule.SPADES,
        lazy_gettext("Every hour takes its suits in a fixed order."),
        lazy_gettext("Pure luck; 3 wins in 5"),
        pass_limit=3,
        is_waste_playable=False,
    ),
    _make_variant(
        "dial",
        # Translators: A clock's dial. Must differ from the game "Clock Face".
        lazy_pgettext("variant", "Dial"),
        BaseSuitRule.FIRST_ACE,
        lazy_gettext("Wait for an ace; the jacks get in the way."),
        lazy_gettext("Pure luck; 1 win in 28"),
        excluded_rank=JACK,
    ),
)
