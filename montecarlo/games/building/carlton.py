"""Carlton, with one deck and four columns."""

from montecarlo.engine.cards import DECK, Card
from montecarlo.games.building.base.build_rules import DOWN_ALTERNATING
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import STOCK, make_column_slot, make_side_layout
from montecarlo.games.building.base.text import ALTERNATING_RUNS_TEXT, GOAL_TEXT
from montecarlo.games.shared.decks import DECK_36
from montecarlo.i18n import (
    LazyText,
    lazy_gettext,
    lazy_join_sentences,
    lazy_ngettext,
    lazy_pgettext,
)


def _make_variant(
    id_suffix: str,
    variant: LazyText,
    deck: tuple[Card, ...],
    goal_text: LazyText,
    difficulty: LazyText,
) -> BuildingGame:
    return BuildingGame(
        f"carlton/{id_suffix}",
        lazy_pgettext("game name", "Carlton"),
        lazy_ngettext(
            "{count} card, dealt in rows onto four columns.",
            "{count} cards, dealt in rows onto four columns.",
            len(deck),
        ),
        variant=variant,
        difficulty=difficulty,
        description=lazy_gettext("Sort four columns while more rows land on them."),
        deck=deck,
        rules_text=(
            goal_text,
            ALTERNATING_RUNS_TEXT,
            lazy_gettext(
                "The stock deals a card to every column, empty or not, whether it fits there or "
                "not. The last row has only two cards, and there is no second pass."
            ),
        ),
        layout=make_side_layout(make_column_slot(3.1), 4, STOCK, foundations_per_row=2),
        initial_heights=(4, 3, 2, 1),
        tableau_rule=DOWN_ALTERNATING,
        run_rule=DOWN_ALTERNATING,
        safe_lag=(2, 1),
    )


VARIANTS = (
    _make_variant(
        "short",
        # Translators: A deck of 36 cards.
        lazy_pgettext("variant", "Short Deck"),
        DECK_36,
        lazy_join_sentences(
            GOAL_TEXT,
            lazy_gettext("The deck has no twos to fives, so the six comes next above the ace."),
        ),
        # Translators: What decides the game, and how hard it is to win.
        lazy_gettext("Skill and luck, and hard"),
    ),
    _make_variant(
        "full",
        lazy_pgettext("variant", "Full Deck"),
        DECK,
        GOAL_TEXT,
        lazy_gettext("Very hard, and very rarely won"),
    ),
)
