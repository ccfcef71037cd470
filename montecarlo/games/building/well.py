"""Well: one foundation takes the whole deck, with four piles round it."""

from dataclasses import dataclass

from montecarlo.engine.cards import DECK, Card
from montecarlo.engine.position import Position
from montecarlo.engine.slots import Fan, Role, Slot
from montecarlo.games.building.base.build_rules import DOWN_ALTERNATING, BuildRule, SuitRule
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import STOCK, WASTE
from montecarlo.games.building.base.text import (
    DRAW_ONE_TEXT,
    ONE_PASS_TEXT,
    THREE_PASSES_TEXT,
)
from montecarlo.games.shared.decks import DECK_36
from montecarlo.i18n import (
    LazyText,
    lazy_gettext,
    lazy_join_sentences,
    lazy_ngettext,
    lazy_pgettext,
)

_HORIZONTAL_PILE = Slot(Role.PILE, 3.2, fan=Fan.RIGHT, fan_length=0.52, max_fanned_cards=3)
_VERTICAL_PILE = Slot(Role.PILE, y=1.08, fan=Fan.DOWN, fan_length=0.48, max_fanned_cards=3)
_LAYOUT = (
    _HORIZONTAL_PILE,
    _VERTICAL_PILE._replace(x=4.75),
    _HORIZONTAL_PILE._replace(y=2.16),
    _VERTICAL_PILE._replace(x=1.65),
    Slot(Role.FOUNDATION, 3.2, 1.08, is_framed=True),
    STOCK._replace(y=0.54),
    WASTE._replace(y=1.62),
)


@dataclass(frozen=True)
class Well(BuildingGame):
    def get_move_restriction(
        self, position: Position, source: int, count: int, target: int
    ) -> LazyText | None:
        if source in self.columns and not position.piles[target].cards:
            return lazy_gettext("Only the waste's top card may fill an empty pile")
        return None


def _make_variant(
    id_suffix: str, variant: LazyText, deck: tuple[Card, ...], pass_limit: int, difficulty: LazyText
) -> Well:
    building_text = (
        lazy_gettext(
            "Build the well up in alternating colours, round and round: the ace comes next above "
            "the king, and the six next above the ace."
        )
        if deck is DECK_36
        else lazy_gettext(
            "Build the well up in alternating colours, round and round: the ace comes next above "
            "the king."
        )
    )
    return Well(
        f"well/{id_suffix}",
        # Translators: A water well.
        lazy_pgettext("game name", "Well"),
        lazy_ngettext(
            "Drop all {count} card down one well.",
            "Drop all {count} cards down one well.",
            len(deck),
        ),
        variant=variant,
        difficulty=difficulty,
        description=lazy_gettext("Drop the whole deck down one foundation."),
        deck=deck,
        rules_text=(
            lazy_join_sentences(
                lazy_gettext("Put every card in the well, the framed pile at the centre, to win."),
                building_text,
            ),
            lazy_gettext(
                "Build the four side piles down in alternating colours, going round in the same "
                "way and moving one card at a time. Only the waste's top card may fill an empty "
                "pile."
            ),
            lazy_join_sentences(
                DRAW_ONE_TEXT, ONE_PASS_TEXT if pass_limit == 1 else THREE_PASSES_TEXT
            ),
        ),
        layout=_LAYOUT,
        initial_heights=(1,) * 5,
        tableau_rule=DOWN_ALTERNATING,
        foundation_rule=BuildRule((1,), SuitRule.ALTERNATING),
        has_wraparound=True,
        pass_limit=pass_limit,
    )


VARIANTS = (
    _make_variant(
        "short",
        lazy_pgettext("variant", "Short Deck"),
        DECK_36,
        1,
        lazy_gettext("Skill and luck, and fairly hard"),
    ),
    _make_variant(
        "full",
        lazy_pgettext("variant", "Full Deck"),
        DECK,
        3,
        lazy_gettext("Skill and luck, and fairly easy"),
    ),
)
