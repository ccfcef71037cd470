"""The variants of Monte Carlo."""

from typing import Any

from montecarlo.games.monte_carlo.rules import (
    DISCARDS,
    STOCK,
    Consolidation,
    MonteCarlo,
    Pairing,
    SimpleMonteCarlo,
)
from montecarlo.games.shared.decks import TWO_DECKS
from montecarlo.i18n import LazyText, lazy_gettext, lazy_pgettext

__all__ = [
    "COLUMNS",
    "DISCARDS",
    "DOUBLE_DECK",
    "NO_CONSOLIDATION",
    "RANK_OR_SUIT",
    "SIMPLE",
    "SIX_BY_SIX",
    "STANDARD",
    "STOCK",
    "THIRTEENS",
    "VARIANTS",
    "Consolidation",
    "MonteCarlo",
    "Pairing",
    "SimpleMonteCarlo",
]


def _make_variant(
    id_suffix: str,
    variant: LazyText,
    summary: LazyText,
    difficulty: LazyText,
    game_class: type[MonteCarlo] = MonteCarlo,
    **fields: Any,
) -> MonteCarlo:
    return game_class(
        "monte-carlo" + id_suffix,
        # Translators: The name that players use, not a translation.
        lazy_pgettext("game name", "Monte Carlo"),
        summary,
        variant=variant,
        aliases=("Weddings", "Double and Quits"),
        difficulty=difficulty,
        description=lazy_gettext(
            "Discard pairs that touch, close up the grid, and clear the deck."
        ),
        **fields,
    )


STANDARD = _make_variant(
    "",
    lazy_pgettext("variant", "Standard"),
    lazy_gettext("Pair equal ranks on a 5×5 grid."),
    lazy_gettext("Skill, of medium difficulty"),
)
THIRTEENS = _make_variant(
    "/thirteens",
    # Translators: Pairs total 13.
    lazy_pgettext("variant", "Thirteens"),
    lazy_gettext("Pairs total 13, and kings go alone."),
    lazy_gettext("Skill, and easy"),
    pairing=Pairing.THIRTEEN,
)
SIX_BY_SIX = _make_variant(
    "/6x6",
    lazy_pgettext("variant", "6×6"),
    lazy_gettext("A larger grid, with more in view."),
    lazy_gettext("Skill, and fairly easy"),
    row_count=6,
    column_count=6,
)
NO_CONSOLIDATION = _make_variant(
    "/no-consolidation",
    # Translators: The cards do not close up.
    lazy_pgettext("variant", "No-Consolidation"),
    lazy_gettext("Cards never move; the deal fills the gaps."),
    lazy_gettext("Reasoning; a winnable deal needs no guess"),
    consolidation=Consolidation.NEVER,
)
RANK_OR_SUIT = _make_variant(
    "/rank-or-suit",
    lazy_pgettext("variant", "Rank-or-Suit"),
    lazy_gettext("Four rows of five; pair by rank or by suit."),
    lazy_gettext("Skill, with a tricky ending"),
    row_count=4,
    pairing=Pairing.RANK_OR_SUIT,
)
DOUBLE_DECK = _make_variant(
    "/two-decks",
    lazy_pgettext("variant", "Two Decks"),
    lazy_gettext("A longer game, with eight cards of each rank."),
    lazy_gettext("Skill, of medium difficulty"),
    deck=TWO_DECKS,
)
COLUMNS = _make_variant(
    "/columns",
    lazy_pgettext("variant", "Columns"),
    # Translators: "Open" means face up.
    lazy_gettext("Cards close up in columns; the stock is open."),
    lazy_gettext("Skill, and hard"),
    consolidation=Consolidation.IN_COLUMNS,
)
SIMPLE = _make_variant(
    "/simple",
    lazy_pgettext("variant", "Simple"),
    lazy_gettext("Equal ranks pair wherever they lie."),
    lazy_gettext("For young players"),
    SimpleMonteCarlo,
)
VARIANTS = (
    STANDARD,
    THIRTEENS,
    SIX_BY_SIX,
    NO_CONSOLIDATION,
    RANK_OR_SUIT,
    DOUBLE_DECK,
    COLUMNS,
    SIMPLE,
)
