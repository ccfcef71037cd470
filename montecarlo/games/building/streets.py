"""Streets."""

from montecarlo.games.building.base.build_rules import DOWN_ALTERNATING
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import (
    STOCK,
    WASTE,
    make_column_slot,
    make_top_row_layout,
)
from montecarlo.games.building.base.text import (
    ALTERNATING_RUNS_TEXT,
    DRAW_ONE_TEXT,
    ONE_PASS_TEXT,
)
from montecarlo.games.shared.decks import TWO_DECKS
from montecarlo.i18n import lazy_gettext, lazy_join_sentences, lazy_pgettext

VARIANTS = (
    BuildingGame(
        "streets",
        # Translators: Must differ from the game "Street".
        lazy_pgettext("game name", "Streets"),
        # Translators: "Open" means face up.
        lazy_gettext("Two decks, eight open columns and one pass."),
        difficulty=lazy_gettext("Skill and luck, and fairly hard"),
        similar_games=("Forty Thieves", "40 Thieves", "Napoleon at St Helena"),
        deck=TWO_DECKS,
        rules_text=(
            lazy_gettext(
                "Build all eight foundations up in suit, from ace to king, to win. Cards never "
                "leave them."
            ),
            ALTERNATING_RUNS_TEXT,
            lazy_join_sentences(DRAW_ONE_TEXT, ONE_PASS_TEXT),
        ),
        layout=make_top_row_layout(make_column_slot(3.5), 8, [STOCK, WASTE], foundation_count=8),
        initial_heights=(4,) * 8,
        tableau_rule=DOWN_ALTERNATING,
        run_rule=DOWN_ALTERNATING,
        safe_lag=(0, 1),
    ),
)
