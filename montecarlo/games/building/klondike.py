"""Klondike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from montecarlo.engine.cards import KING, Card
from montecarlo.engine.position import Move, Position
from montecarlo.engine.slots import Fan, Role
from montecarlo.games.building.base.build_rules import DOWN_ALTERNATING
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import (
    STOCK,
    WASTE,
    make_column_slot,
    make_top_row_layout,
)
from montecarlo.games.building.base.text import (
    DRAW_ONE_TEXT,
    ONE_PASS_TEXT,
    THREE_PASSES_TEXT,
)
from montecarlo.i18n import LazyText, gettext, lazy_gettext, lazy_join_sentences, lazy_pgettext

# Keyed by `draw_count`: the points that a redeal costs, and the number of free redeals.
_REDEAL_PENALTY = {1: 100, 3: 20}
_FREE_REDEALS = {1: 0, 3: 3}


@dataclass(frozen=True)
class Klondike(BuildingGame):
    has_points = True

    @cached_property
    def sources(self) -> tuple[int, ...]:
        return self.get_piles_by_role(Role.COLUMN, Role.WASTE, Role.FOUNDATION)

    @cached_property
    def kings(self) -> tuple[Card, ...]:
        return self.get_cards_by_rank(KING)

    def get_accepted_cards(self, position: Position, target: int) -> Sequence[Card] | None:
        accepted_cards = super().get_accepted_cards(position, target)
        return self.kings if accepted_cards is None else accepted_cards

    def get_move_restriction(
        self, position: Position, source: int, count: int, target: int
    ) -> LazyText | None:
        if source in self.foundations and target in self.foundations:
            return lazy_gettext("That card is on a foundation already")
        return super().get_move_restriction(position, source, count, target)

    def explain_rejected_card(
        self, position: Position, target: int, accepted_cards: Sequence[Card]
    ) -> str:
        if target in self.columns and not position.piles[target].cards:
            return gettext("This empty column takes only a king")
        return super().explain_rejected_card(position, target, accepted_cards)

    def compute_points(self, positions: Sequence[Position], moves: Sequence[Move]) -> int:
        assert self.talon
        points = redeal_count = 0
        for position, move in zip(positions, moves, strict=False):
            if move.to_pile is not None:
                points += self._get_move_points(position, move)
            elif not position.piles[self.talon.stock_index].cards:
                redeal_count += 1
                if redeal_count > _FREE_REDEALS[self.draw_count]:
                    points -= _REDEAL_PENALTY[self.draw_count]
            points = max(0, points)
        return points

    def _get_move_points(self, position: Position, move: Move) -> int:
        assert self.talon
        source, count = self.find_move_source(position, move.cards[0])
        if source in self.foundations:
            return -15
        pile = position.piles[source]
        reveal_points = 5 if pile.hidden_count and len(pile.face_up_cards) == count else 0
        if move.to_pile in self.foundations:
            return 10 + reveal_points
        return 5 if source == self.talon.waste_index else reveal_points


@dataclass(frozen=True)
class Vegas(Klondike):
    has_running_total = True

    def compute_points(self, positions: Sequence[Position], moves: Sequence[Move]) -> int:
        return 5 * self.get_score(positions[len(moves)]) - len(self.deck)


_UNLIMITED_PASSES_TEXT = lazy_gettext(
    "When the stock is empty, turn the waste over to reuse it, as often as you like."
)
_DRAW_THREE_TEXT = lazy_gettext(
    "The stock turns three cards at a time to the waste, whose top card may be played."
)
# Keyed by `draw_count`.
_POINTS_TEXTS = {
    1: lazy_gettext(
        "You earn 10 points for a card to a foundation, and 5 for one turned up or moved from the "
        "waste to a column. Taking a card back costs 15, and turning the waste over 100."
    ),
    3: lazy_gettext(
        "You earn 10 points for a card to a foundation, and 5 for one turned up or moved from the "
        "waste to a column. Taking a card back costs 15, and turning the waste over 20 from the "
        "fourth time."
    ),
}
_VEGAS_POINTS_TEXT = lazy_gettext(
    "You start 52 points down, and each card on the foundations is worth 5."
)


def _make_variant(
    id_suffix: str,
    variant: LazyText,
    summary: LazyText,
    difficulty: LazyText,
    stock_rules: LazyText,
    draw_count: int = 3,
    pass_limit: int | None = None,
) -> Klondike:
    waste = (
        WASTE._replace(fan=Fan.RIGHT, fan_length=0.56, max_fanned_cards=draw_count)
        if draw_count > 1
        else WASTE
    )
    return (Vegas if pass_limit else Klondike)(
        f"klondike/{id_suffix}",
        # Translators: The name that players use, not a translation. In Russian it is Косынка.
        lazy_pgettext("game name", "Klondike"),
        summary,
        variant=variant,
        aliases=("Solitaire", "Patience", "Kosynka"),
        difficulty=difficulty,
        description=lazy_gettext("The classic: seven columns, built red on black."),
        similar_games=("Canfield", "Demon", "Yukon", "Easthaven"),
        rules_text=(
            lazy_gettext("Build the four foundations up in suit, from ace to king, to win."),
            lazy_gettext(
                "Build the columns down in alternating colours. A run moves as one, whole or in "
                "part, and a face-down card turns up when it is uncovered. Only a king, with any "
                "run on it, may fill an empty column. A foundation's top card may come back to a "
                "column."
            ),
            stock_rules,
            _VEGAS_POINTS_TEXT if pass_limit else _POINTS_TEXTS[draw_count],
        ),
        layout=make_top_row_layout(make_column_slot(1.28, placeholder="K"), 7, [STOCK, waste]),
        initial_heights=(1, 2, 3, 4, 5, 6, 7),
        only_top_face_up=True,
        tableau_rule=DOWN_ALTERNATING,
        run_rule=DOWN_ALTERNATING,
        pass_limit=pass_limit,
        draw_count=draw_count,
        safe_lag=(2, 1),
    )


VARIANTS = (
    _make_variant(
        "draw-three",
        # Translators: The stock turns three cards at a time.
        lazy_pgettext("variant", "Draw Three"),
        lazy_gettext("The classic, turning three cards at a time."),
        lazy_gettext("Skill and luck, and fairly hard"),
        lazy_join_sentences(_DRAW_THREE_TEXT, _UNLIMITED_PASSES_TEXT),
    ),
    _make_variant(
        "draw-one",
        # Translators: The stock turns one card at a time.
        lazy_pgettext("variant", "Draw One"),
        lazy_gettext("The classic, turning one card at a time."),
        lazy_gettext("Skill and luck, of medium difficulty"),
        lazy_join_sentences(DRAW_ONE_TEXT, _UNLIMITED_PASSES_TEXT),
        draw_count=1,
    ),
    _make_variant(
        "vegas",
        lazy_pgettext("variant", "Vegas"),
        lazy_gettext("Three passes, and points for every card built."),
        lazy_gettext("Skill and luck, and hard"),
        lazy_join_sentences(_DRAW_THREE_TEXT, THREE_PASSES_TEXT),
        pass_limit=3,
    ),
    _make_variant(
        "one-pass",
        # Translators: Once through the stock.
        lazy_pgettext("variant", "One Pass"),
        lazy_gettext("One card at a time, once, for Vegas points."),
        lazy_gettext("Skill and luck, and hard"),
        lazy_join_sentences(DRAW_ONE_TEXT, ONE_PASS_TEXT),
        draw_count=1,
        pass_limit=1,
    ),
)
