"""Joker: two jokers substitute for the cards missing from a column."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from montecarlo.engine.cards import JOKER, Card, number_copies
from montecarlo.engine.position import Move, Position
from montecarlo.engine.slots import Fan, Role, Slot
from montecarlo.games.building.base.build_rules import DOWN_ALTERNATING, BuildRule, SuitRule
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import make_column_slot, make_side_layout
from montecarlo.games.shared.decks import DECK_32
from montecarlo.games.shared.piles import move_cards
from montecarlo.i18n import LazyText, gettext, lazy_gettext, lazy_pgettext

RESERVE = 6
_RULES_BY_JOKER_COUNT = (
    DOWN_ALTERNATING,
    BuildRule((-2,), SuitRule.SAME_COLOR),
    BuildRule((-3,), SuitRule.ALTERNATING),
)


@dataclass(frozen=True)
class Joker(BuildingGame):
    @cached_property
    def _successors_by_joker_count(self) -> list[dict[Card, tuple[Card, ...]]]:
        """Item `n` maps a card to those that may lie on it with `n` jokers between them."""
        tableau_cards = [card for card in self.deck if card not in self.aces]
        return [rule.compute_successors(tableau_cards) for rule in _RULES_BY_JOKER_COUNT]

    @cached_property
    def tableau_successors(self) -> dict[Card, tuple[Card, ...]]:
        successor_maps = self._successors_by_joker_count
        return {
            card: sum((successors[card] for successors in successor_maps), ())
            for card in successor_maps[0]
        }

    def _count_required_jokers(self, position: Position, card: Card, target: int) -> int:
        top = position.piles[target].top
        if not top or target not in self.columns:
            return 0
        return next(
            count
            for count, successors in enumerate(self._successors_by_joker_count)
            if card in successors[top]
        )

    def _release_jokers(self, position: Position) -> Position:
        """Move uncovered jokers to the reserve. If there are none, return `position` itself."""
        for index in self.columns:
            while (top := position.piles[index].top) and top.suit == JOKER.suit:
                position = move_cards(position, index, RESERVE)
        return position

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        return self._release_jokers(super().deal_cards(cards))

    def get_move_restriction(
        self, position: Position, source: int, count: int, target: int
    ) -> LazyText | None:
        joker_count = self._count_required_jokers(
            position, position.piles[source].cards[-1], target
        )
        if joker_count <= len(position.piles[RESERVE].cards):
            return None
        if joker_count == 1:
            return lazy_gettext("That needs a joker in the reserve")
        return lazy_gettext("That needs both jokers in the reserve")

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        assert move.to_pile is not None
        if joker_count := self._count_required_jokers(position, move.cards[0], move.to_pile):
            position = move_cards(position, RESERVE, move.to_pile, joker_count)
            yield position
        (position,) = super().iter_steps(position, move)
        yield position
        if (next_position := self._release_jokers(position)) is not position:
            yield next_position

    def explain_immovable_card(self, position: Position, card: Card) -> str:
        if card in position.piles[RESERVE].cards:
            return gettext("A joker is laid for you when a move needs it")
        if card.suit == JOKER.suit:
            return gettext("That joker is covered")
        return super().explain_immovable_card(position, card)

    @property
    def max_score(self) -> int:
        return len(DECK_32)


VARIANTS = (
    Joker(
        "joker",
        lazy_pgettext("game name", "Joker"),
        lazy_gettext("Two jokers bridge the gaps in your columns."),
        difficulty=lazy_gettext("Pure skill, but not every deal can be won"),
        deck=number_copies((*DECK_32, JOKER, JOKER)),
        rules_text=(
            lazy_gettext(
                "Build the four aces up in suit to win: seven, eight and so on to the king."
            ),
            lazy_gettext(
                "Build the columns down in alternating colours, one card at a time. Any card may "
                "fill an empty column."
            ),
            lazy_gettext(
                "An uncovered joker goes to the reserve. Each joker there lets you skip one card "
                "of a column. So a red seven can go on a red nine, with a joker as the black "
                "eight; or on a black ten, with both jokers between them."
            ),
            lazy_gettext(
                "Just move the seven: the jokers slide under it, and come back when it leaves."
            ),
        ),
        layout=make_side_layout(
            make_column_slot(3),
            6,
            Slot(
                Role.RESERVE,
                fan=Fan.DOWN,
                fan_length=1,
                # Translators: Printed in the jokers' empty pile, which is one card wide.
                placeholder=lazy_pgettext("pile", "Jokers"),
            ),
        ),
        initial_heights=(5,) * 6,
        has_starting_aces=True,
        tableau_rule=DOWN_ALTERNATING,
        safe_lag=(2, 1),
    ),
)
