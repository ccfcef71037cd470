"""FreeCell."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.building.base.build_rules import DOWN_ALTERNATING
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import make_column_slot, make_top_row_layout
from montecarlo.games.building.base.text import GOAL_TEXT
from montecarlo.i18n import LazyText, gettext, lazy_gettext, lazy_ngettext, lazy_pgettext


@dataclass(frozen=True)
class FreeCell(BuildingGame):
    # Translators: About deal numbers. Keep "ms146692", an example of what to type.
    deal_number_note = lazy_gettext("1 to 31999 are Microsoft's. Later ones: ms146692.")

    @cached_property
    def cells(self) -> tuple[int, ...]:
        return self.get_piles_by_role(Role.FREE_CELL)

    @cached_property
    def targets(self) -> tuple[int, ...]:
        return self.foundations + self.columns + self.cells

    def get_accepted_cards(self, position: Position, target: int) -> Sequence[Card] | None:
        if target in self.cells and position.piles[target].cards:
            return ()
        return super().get_accepted_cards(position, target)

    def explain_rejected_card(
        self, position: Position, target: int, accepted_cards: Sequence[Card]
    ) -> str:
        if target in self.cells:
            return gettext("A free cell holds only one card")
        return super().explain_rejected_card(position, target, accepted_cards)

    def get_move_capacity(self, empty_cell_count: int, empty_column_count: int) -> int:
        """Return the length of the longest run that can move through the empty piles."""
        return (empty_cell_count + 1) << empty_column_count

    def get_move_restriction(
        self, position: Position, source: int, count: int, target: int
    ) -> LazyText | None:
        if count == 1 or target not in self.columns:
            return super().get_move_restriction(position, source, count, target)
        empty_cell_count = sum(not position.piles[index].cards for index in self.cells)
        empty_column_count = sum(
            not position.piles[index].cards for index in self.columns if index != target
        )
        capacity = self.get_move_capacity(empty_cell_count, empty_column_count)
        if count <= capacity:
            return None
        return lazy_ngettext(
            "There is room to move only {count} card",
            "There is room to move only {count} cards",
            capacity,
        )


VARIANTS = (
    FreeCell(
        "freecell",
        # Translators: The name that players use, not a translation. In Spanish it is Carta Blanca.
        lazy_pgettext("game name", "FreeCell"),
        lazy_gettext("Every card in view, and four cells to help."),
        aliases=("Free Cell",),
        difficulty=lazy_gettext("Pure skill; nearly every deal can be won"),
        similar_games=("Baker's Game", "Eight Off", "Seahaven Towers"),
        rules_text=(
            GOAL_TEXT,
            lazy_gettext(
                "Build the columns down in alternating colours. Each free cell holds any one card "
                "until you want it, and any card or run may fill an empty column."
            ),
            lazy_gettext(
                "A run moves as one if there is room to move it card by card: one card more than "
                "there are empty cells, doubled for each empty column other than the one it goes "
                "to."
            ),
        ),
        layout=make_top_row_layout(
            make_column_slot(1.68),
            8,
            # Translators: Printed in an empty free cell, which is one card wide.
            [Slot(Role.FREE_CELL, placeholder=lazy_pgettext("pile", "Free"))] * 4,
        ),
        initial_heights=(7, 7, 7, 7, 6, 6, 6, 6),
        tableau_rule=DOWN_ALTERNATING,
        run_rule=DOWN_ALTERNATING,
        safe_lag=(2, 1),
    ),
)
