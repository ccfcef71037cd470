"""Interregnum: each foundation starts from the rank above an index card."""

from collections.abc import Sequence
from dataclasses import dataclass

from montecarlo.engine.cards import KING, Card, get_rank_symbol
from montecarlo.engine.position import Position
from montecarlo.engine.slots import Role, Slot, SlotLabel
from montecarlo.games.building.base.build_rules import UP
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import GAP, STOCK, make_column_slot, make_slot_row
from montecarlo.games.shared.decks import TWO_DECKS
from montecarlo.games.shared.piles import replace_piles
from montecarlo.i18n import gettext, lazy_gettext, lazy_pgettext

_ROW_LENGTH, _MAX_FOUNDATION_HEIGHT = 8, 12


@dataclass(frozen=True)
class Interregnum(BuildingGame):
    """The piles are the columns, the index cards, the foundations and the stock."""

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        position = super().deal_cards(cards)
        rows = position.piles[: 2 * _ROW_LENGTH]  # The index cards are dealt first.
        return replace_piles(position, dict(enumerate(rows[_ROW_LENGTH:] + rows[:_ROW_LENGTH])))

    def get_slots(self, position: Position) -> tuple[Slot, ...]:
        slots = list(self.slots)
        for foundation in self.foundations:
            [index_card] = position.piles[foundation - _ROW_LENGTH].cards
            slots[foundation] = slots[foundation]._replace(
                placeholder=get_rank_symbol(index_card.rank % KING + 1)
            )
        # Translators: Two short lines, beside the cards that set each foundation's rank.
        label = SlotLabel(lazy_pgettext("pile", "Index\ncards"), dx=-1.4)
        slots[_ROW_LENGTH] = slots[_ROW_LENGTH]._replace(label=label)
        return tuple(slots)

    def get_accepted_cards(self, position: Position, target: int) -> Sequence[Card] | None:
        foundation_cards = position.piles[target].cards
        if len(foundation_cards) == _MAX_FOUNDATION_HEIGHT:
            return ()
        return self.foundation_successors[
            (foundation_cards or position.piles[target - _ROW_LENGTH].cards)[-1]
        ]

    def explain_immovable_card(self, position: Position, card: Card) -> str:
        if any(
            card in position.piles[index].cards for index in self.get_piles_by_role(Role.RESERVE)
        ):
            return gettext("An index card never moves")
        return super().explain_immovable_card(position, card)

    def explain_rejected_card(
        self, position: Position, target: int, accepted_cards: Sequence[Card]
    ) -> str:
        if not position.piles[target].cards:
            return gettext("This foundation starts one rank above its index card")
        return super().explain_rejected_card(position, target, accepted_cards)

    @property
    def max_score(self) -> int:
        return _ROW_LENGTH * _MAX_FOUNDATION_HEIGHT


VARIANTS = (
    Interregnum(
        "interregnum",
        # Translators: The name that players use, not a translation.
        lazy_pgettext("game name", "Interregnum"),
        lazy_gettext("Eight foundations, each from its own rank."),
        aliases=("A Wish",),
        difficulty=lazy_gettext("Skill and luck, and fairly hard"),
        deck=TWO_DECKS,
        rules_text=(
            lazy_gettext(
                "The middle row holds eight index cards, which never move. The foundation above "
                "each starts one rank higher and is built up in any suit, with the ace after the "
                "king, until it holds twelve cards. Fill all eight to win."
            ),
            lazy_gettext(
                "The last card of any column may go to any foundation that it fits. Nothing moves "
                "between columns."
            ),
            lazy_gettext(
                "The stock deals a card to every column, empty or not, eleven times in all."
            ),
        ),
        layout=(
            *make_slot_row(make_column_slot(1.6), _ROW_LENGTH, 1 + GAP, 2.25),
            *make_slot_row(Slot(Role.RESERVE), _ROW_LENGTH, 1 + GAP, 0.95),
            *make_slot_row(Slot(Role.FOUNDATION), _ROW_LENGTH, 1 + GAP),
            STOCK._replace(y=2.25),
        ),
        initial_heights=(1,) * (2 * _ROW_LENGTH),
        foundation_rule=UP,
        has_wraparound=True,
    ),
)
