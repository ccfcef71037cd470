"""A stock and its waste."""

from typing import NamedTuple

from montecarlo.engine.position import Position
from montecarlo.games.shared.piles import (
    EMPTY_PILE,
    deal_to_piles,
    make_stock,
    replace_piles,
    reveal_top_cards,
)
from montecarlo.i18n import LazyText, lazy_gettext, pgettext


class Talon(NamedTuple):
    """Rules for dealing from a stock to a waste, and for recycling the waste."""

    stock_index: int
    waste_index: int
    pass_limit: int | None = 1  # None means unlimited, and passes are then not counted.
    draw_count: int = 1
    is_top_face_up: bool = False  # Applies to the stock.

    def can_deal(self, position: Position) -> bool:
        if position.piles[self.stock_index].cards:
            return True
        return (
            bool(position.piles[self.waste_index].cards)
            and position.pass_count + 1 != self.pass_limit
        )

    def get_action_label(self, position: Position, default_label: str) -> str:
        if self._will_recycle(position):
            # Translators: Makes the waste the stock again.
            return pgettext("stock button", "Turn waste over")
        return default_label

    def get_short_action_label(self, position: Position) -> str:
        if self._will_recycle(position):
            # Translators: One word for "Turn waste over".
            return pgettext("short recycle button", "Turn")
        return pgettext("short stock button", "Turn")

    def _will_recycle(self, position: Position) -> bool:
        return not position.piles[self.stock_index].cards and self.can_deal(position)

    def deal_or_recycle(self, position: Position) -> Position:
        """Return `position` after dealing to the waste, or recycling it if the stock is empty."""
        if not position.piles[self.stock_index].cards:
            return self._recycle_waste(position)
        position = deal_to_piles(position, self.stock_index, [self.waste_index] * self.draw_count)
        return reveal_top_cards(position, self.stock_index) if self.is_top_face_up else position

    def _recycle_waste(self, position: Position) -> Position:
        cards = position.piles[self.waste_index].cards
        changes = {
            self.stock_index: make_stock(cards, self.is_top_face_up),
            self.waste_index: EMPTY_PILE,
        }
        return replace_piles(position, changes)._replace(
            pass_count=position.pass_count + (self.pass_limit is not None),
            seen_cards=position.seen_cards.union(cards),
        )

    def get_status_text(self, position: Position) -> str:
        return (
            ""
            if self.pass_limit is None or self.pass_limit == 1
            else format_pass_status(position, self.pass_limit)
        )

    def explain_illegal_deal(self, position: Position) -> LazyText:
        if position.piles[self.waste_index].cards and self.pass_limit != 1:
            return lazy_gettext("That was the last pass through the stock")
        return lazy_gettext("The stock is empty")


def format_pass_status(position: Position, pass_limit: int) -> str:
    # Translators: A pass is once through the stock. Space is tight.
    return pgettext(
        "status", "Pass {number} of {total}", number=position.pass_count + 1, total=pass_limit
    )
