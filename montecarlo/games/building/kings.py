"""Kings: two decks, all in view, on either side of eight foundations."""

from montecarlo.games.building.base.build_rules import UP, UP_OR_DOWN, BuildRule
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import (
    FOUNDATION,
    GAP,
    make_column_slot,
    make_slot_grid,
    make_slot_row,
)
from montecarlo.games.shared.decks import TWO_DECKS
from montecarlo.i18n import LazyText, lazy_gettext, lazy_join_sentences, lazy_pgettext

_LAYOUT = (
    *make_slot_row(make_column_slot(4.2), 4),
    *make_slot_row(make_column_slot(4.2), 4, x=6 + 2 * GAP),
    *make_slot_grid(FOUNDATION, 2, 4, x=4 + GAP),
)


def _make_variant(
    id_suffix: str,
    variant: LazyText,
    summary: LazyText,
    difficulty: LazyText,
    tableau_rule: BuildRule,
    building_text: LazyText,
) -> BuildingGame:
    return BuildingGame(
        f"kings/{id_suffix}",
        lazy_pgettext("game name", "Kings"),
        summary,
        variant=variant,
        difficulty=difficulty,
        description=lazy_gettext("Build eight aces up, with both decks in view."),
        deck=TWO_DECKS,
        rules_text=(
            lazy_gettext(
                "The aces start eight foundations. Build each of them up to a king, in any suit, "
                "to win. Cards never leave them."
            ),
            lazy_join_sentences(
                building_text,
                lazy_gettext("Ace and king are not neighbours. Any card may fill an empty column."),
            ),
        ),
        layout=_LAYOUT,
        initial_heights=(12,) * 8,
        has_starting_aces=True,
        tableau_rule=tableau_rule,
        foundation_rule=UP,
    )


VARIANTS = (
    _make_variant(
        "up-or-down",
        # Translators: Columns are built up or down in rank.
        lazy_pgettext("variant", "Up or Down"),
        # Translators: "Open" means face up.
        lazy_gettext("Two open decks, built up or down."),
        lazy_gettext("Pure skill; most deals can be won"),
        UP_OR_DOWN,
        lazy_gettext(
            "Move one card at a time. It may go on another column if it is one rank higher or "
            "lower than the card there, in any suit."
        ),
    ),
    _make_variant(
        "up-only",
        # Translators: Columns are built only up in rank.
        lazy_pgettext("variant", "Up Only"),
        # Translators: "Open" means face up.
        lazy_gettext("Two open decks, built up only."),
        lazy_gettext("Pure skill, and very hard"),
        UP,
        lazy_gettext(
            "Move one card at a time. It may go on another column if it is one rank higher than "
            "the card there, in any suit."
        ),
    ),
)
