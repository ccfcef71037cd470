"""Troika."""

from collections.abc import Sequence
from dataclasses import dataclass

from montecarlo.engine.cards import ACE, Card
from montecarlo.engine.position import Pile, Position
from montecarlo.engine.slots import Fan, Role, Slot
from montecarlo.games.building.base.build_rules import BuildRule
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import FOUNDATION, make_slot_grid, make_slot_row
from montecarlo.games.building.base.text import GOAL_TEXT
from montecarlo.games.shared.piles import replace_piles
from montecarlo.i18n import LazyText, lazy_gettext, lazy_join_sentences, lazy_pgettext

MAX_PILE_HEIGHT = 3
_PILE = Slot(Role.PILE, fan=Fan.DOWN, fan_length=0.48, is_outlined=False)
_FULL_PILE_TEXT = lazy_gettext("A pile holds at most three cards")


@dataclass(frozen=True)
class Troika(BuildingGame):
    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        position = super().deal_cards(cards)
        piles = {
            index: Pile(tuple(card for card in position.piles[index].cards if card.rank != ACE))
            for index in self.columns
        }
        aces = (Pile((card,)) for card in cards if card.rank == ACE)
        return replace_piles(position, piles | dict(zip(self.foundations, aces, strict=True)))

    def get_accepted_cards(self, position: Position, target: int) -> Sequence[Card] | None:
        return super().get_accepted_cards(position, target) or ()

    def get_move_restriction(
        self, position: Position, source: int, count: int, target: int
    ) -> LazyText | None:
        is_full = target in self.columns and len(position.piles[target].cards) == MAX_PILE_HEIGHT
        return _FULL_PILE_TEXT if is_full else None


VARIANTS = (
    Troika(
        "troika",
        # Translators: A group of three.
        lazy_pgettext("game name", "Troika"),
        lazy_gettext("Piles of three; equal ranks stack."),
        difficulty=lazy_gettext("Pure skill, and hard"),
        similar_games=("La Belle Lucie", "Shamrocks"),
        rules_text=(
            lazy_join_sentences(lazy_gettext("The aces are drawn out of the deal."), GOAL_TEXT),
            lazy_gettext(
                "Move one card at a time, to a foundation or onto a card of the same rank. A pile "
                "never holds more than three cards, and an empty pile stays empty."
            ),
        ),
        layout=(
            *(
                slot
                for row_index in range(3)
                for slot in make_slot_row(_PILE, 6, y=1.52 * row_index, pitch=1.15)
            ),
            *make_slot_grid(FOUNDATION, 1, 4, x=7.3, y=0.26),
        ),
        initial_heights=(MAX_PILE_HEIGHT,) * 17 + (1,),
        tableau_rule=BuildRule((0,)),
        safe_lag=(0, 0),
    ),
)
