"""Fours, and the harder Six by Six."""

from dataclasses import dataclass
from functools import cached_property

from montecarlo.games.building.base.build_rules import DOWN, DOWN_IN_SUIT
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import (
    STOCK,
    WASTE,
    make_column_slot,
    make_side_layout,
    make_top_row_layout,
)
from montecarlo.games.building.base.text import (
    DRAW_ONE_TEXT,
    GOAL_TEXT,
    ONE_PASS_TEXT,
    SUIT_RUNS_TEXT,
)
from montecarlo.i18n import lazy_gettext, lazy_join_sentences, lazy_pgettext

_BUILDING_TEXT = lazy_join_sentences(
    SUIT_RUNS_TEXT, lazy_gettext("Any card or run may fill an empty column.")
)


@dataclass(frozen=True)
class SixBySix(BuildingGame):
    @cached_property
    def deal_target_piles(self) -> tuple[int, ...]:
        return self.columns[:1]


VARIANTS = (
    BuildingGame(
        "fours",
        # Translators: Named after its columns of four cards.
        lazy_pgettext("game name", "Fours"),
        lazy_gettext("Seven columns of four, built in any suit."),
        difficulty=lazy_gettext("Mostly skill, and easy"),
        rules_text=(
            GOAL_TEXT,
            _BUILDING_TEXT,
            lazy_join_sentences(DRAW_ONE_TEXT, ONE_PASS_TEXT),
        ),
        layout=make_top_row_layout(make_column_slot(2.2), 7, [STOCK, WASTE]),
        initial_heights=(4,) * 7,
        tableau_rule=DOWN,
        run_rule=DOWN_IN_SUIT,
        safe_lag=(1, 1),
    ),
    SixBySix(
        "six-by-six",
        lazy_pgettext("game name", "Six by Six"),
        lazy_gettext("The stock piles up on the first column."),
        aliases=("Sixes",),
        difficulty=lazy_gettext("Skill and luck, and hard"),
        rules_text=(
            GOAL_TEXT,
            _BUILDING_TEXT,
            lazy_join_sentences(
                lazy_gettext(
                    "The stock turns one card at a time onto the leftmost column, whether it fits "
                    "there or not."
                ),
                ONE_PASS_TEXT,
            ),
        ),
        layout=make_side_layout(make_column_slot(3.5), 6, STOCK),
        initial_heights=(6,) * 6,
        tableau_rule=DOWN,
        run_rule=DOWN_IN_SUIT,
        safe_lag=(1, 1),
    ),
)
