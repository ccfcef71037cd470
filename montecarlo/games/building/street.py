"""Street: the foundations run down the middle, with piles on either side."""

from montecarlo.engine.slots import Fan, Role, Slot
from montecarlo.games.building.base.build_rules import UP_OR_DOWN
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import FOUNDATION, make_slot_grid
from montecarlo.games.building.base.text import GOAL_TEXT
from montecarlo.i18n import lazy_gettext, lazy_pgettext

_PILE = Slot(Role.COLUMN, fan=Fan.RIGHT, fan_length=2.6)

VARIANTS = (
    BuildingGame(
        "street",
        # Translators: One street. Must differ from the game "Streets".
        lazy_pgettext("game name", "Street"),
        # Translators: "Open" means face up.
        lazy_gettext("Open rows, built up or down in any suit."),
        difficulty=lazy_gettext("Pure skill; most deals can be won"),
        similar_games=("Beleaguered Castle", "Streets and Alleys", "Fortress"),
        rules_text=(
            GOAL_TEXT,
            lazy_gettext(
                "Move one card at a time, from the right-hand end of a row. It may go on any row, "
                "on either side of the street, that ends one rank higher or lower, in any suit. "
                "Ace and king are not neighbours. Any card may fill an empty row."
            ),
        ),
        layout=(
            *make_slot_grid(_PILE, 1, 4, 0),
            *make_slot_grid(_PILE, 1, 4, 5.1),
            *make_slot_grid(FOUNDATION, 1, 4, 3.7),
        ),
        initial_heights=(7,) * 4 + (6,) * 4,
        tableau_rule=UP_OR_DOWN,
    ),
)
