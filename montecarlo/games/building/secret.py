"""Secret: choose a column for each card as it is turned from the stock."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Position
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import (
    STOCK,
    WASTE,
    make_column_slot,
    make_top_row_layout,
)
from montecarlo.games.building.base.text import GOAL_TEXT
from montecarlo.i18n import LazyText, gettext, lazy_gettext, lazy_pgettext

WASTE_INDEX = 8


@dataclass(frozen=True)
class Secret(BuildingGame):
    @cached_property
    def targets(self) -> tuple[int, ...]:
        return self.foundations + self.columns

    def get_accepted_cards(self, position: Position, target: int) -> Sequence[Card] | None:
        if target in self.columns:
            return position.piles[WASTE_INDEX].cards
        return super().get_accepted_cards(position, target)

    def explain_rejected_card(
        self, position: Position, target: int, accepted_cards: Sequence[Card]
    ) -> str:
        if target in self.columns:
            return gettext("Only the card just turned may go on a column")
        return super().explain_rejected_card(position, target, accepted_cards)

    def get_stock_restriction(self, position: Position) -> LazyText | None:
        if position.piles[WASTE_INDEX].cards:
            return lazy_gettext("Place the turned card first")
        return super().get_stock_restriction(position)


VARIANTS = (
    Secret(
        "secret",
        lazy_pgettext("game name", "Secret"),
        lazy_gettext("Choose a column for each card as it comes."),
        difficulty=lazy_gettext("Skill and luck, and fairly hard"),
        similar_games=("Sir Tommy", "Lady Betty", "Calculation"),
        rules_text=(
            GOAL_TEXT,
            lazy_gettext(
                "Turn the stock one card at a time, once through. Before you turn another, each "
                "card must go to a foundation or on any column you choose, whatever its rank and "
                "suit."
            ),
            lazy_gettext(
                "The last card of a column may go to a foundation at any time, but never to "
                "another column. Try not to bury a card under a higher one."
            ),
        ),
        layout=make_top_row_layout(make_column_slot(2), 7, [STOCK, WASTE._replace(placeholder="")]),
        initial_heights=(1,) * 7,
        safe_lag=(13, 13),  # No card is ever needed to build on.
    ),
)
