"""Auld Lang Syne."""

from montecarlo.games.building.base.build_rules import UP
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import STOCK, make_column_slot, make_side_layout
from montecarlo.i18n import lazy_gettext, lazy_pgettext

VARIANTS = (
    BuildingGame(
        "auld-lang-syne",
        # Translators: The name that players use, not a translation.
        lazy_pgettext("game name", "Auld Lang Syne"),
        lazy_gettext("Deal four at a time, and play what fits."),
        difficulty=lazy_gettext("Nearly all luck, and very rarely won"),
        similar_games=("Tam O'Shanter",),
        rules_text=(
            lazy_gettext(
                "The aces start four foundations. Build each of them up to a king, in any suit, to "
                "win. Only the last card of a column may be played, and nothing moves between "
                "columns."
            ),
            lazy_gettext(
                "Play as many cards as you like, then deal a card to every column, empty or not. "
                "The stock holds eleven such rows, and there is no second pass."
            ),
        ),
        layout=make_side_layout(make_column_slot(2.7), 4, STOCK, foundations_per_row=2),
        initial_heights=(1,) * 4,
        has_starting_aces=True,
        foundation_rule=UP,
        safe_lag=(0, 0),
    ),
)
