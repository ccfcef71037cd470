"""Golf, TriPeaks and Christmas Trees. The last two piles are the stock and the foundation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from montecarlo.engine.cards import Card
from montecarlo.engine.position import DEAL, Move, Pile, Position
from montecarlo.engine.slots import Fan, Role, Slot
from montecarlo.games.matching.base.adjacent_rank import AdjacentRankGame
from montecarlo.games.matching.base.clearing import make_triangle_slots
from montecarlo.games.shared.piles import deal_piles, make_stock, reveal_top_cards
from montecarlo.games.shared.talon import Talon
from montecarlo.i18n import gettext, join_sentences, lazy_gettext, lazy_pgettext

STOCK, FOUNDATION = -2, -1


@dataclass(frozen=True)
class Golf(AdjacentRankGame):
    talon = Talon(STOCK, waste_index=FOUNDATION)
    max_score = 35
    slots = (
        *(Slot(Role.COLUMN, x, 0, Fan.DOWN, fan_length=1) for x in range(-3, 4)),
        Slot(Role.STOCK, -0.6, 2.2),
        Slot(Role.FOUNDATION, 0.6, 2.2),
    )

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return self._make_rules_text(
            gettext(
                "Play any uncovered card of the seven columns on the foundation if it is one rank "
                "above or below the card there."
            ),
            gettext("Clear the seven columns to win, with or without cards left in the stock."),
        )

    def _make_rules_text(self, play_text: str, goal_text: str) -> tuple[str, ...]:
        ranks_text = (
            gettext("Suits do not matter. An ace is next to a king.")
            if self.has_wraparound
            else gettext(
                "Suits do not matter. An ace is not next to a king, but a queen may go on a king."
            )
        )
        return (
            join_sentences(play_text, ranks_text),
            gettext(
                "You may turn a card from the stock onto the foundation at any time. There is one "
                "pass."
            ),
            join_sentences(
                goal_text, gettext("The game is lost when the stock is empty and no card fits.")
            ),
        )

    def deal_tableau(self, cards: tuple[Card, ...]) -> Sequence[Pile]:
        return deal_piles(cards, [5] * 7)[0]

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        first, *stock = cards[self.max_score :]
        return Position(
            (*self.deal_tableau(cards[: self.max_score]), make_stock(stock), Pile((first,)))
        )

    def get_score(self, position: Position) -> int:
        return self.max_score - sum(len(pile.cards) for pile in position.piles[:STOCK])


@dataclass(frozen=True)
class WrappingGolf(Golf):
    has_wraparound = True


@dataclass(frozen=True)
class TriPeaks(Golf):
    """The piles are ordered row by row, so the first three are the peaks."""

    has_wraparound = has_points = True
    max_score = 28
    slots = (
        *(
            Slot(Role.CELL, 3 * peak + index - row / 2, row / 2, is_outlined=False)
            for row in range(3)
            for peak in (-1, 0, 1)
            for index in range(row + 1)
        ),
        *(Slot(Role.CELL, index - 4.5, 1.5, is_outlined=False) for index in range(10)),
        Slot(Role.STOCK, -0.6, 2.75),
        Slot(Role.FOUNDATION, 0.6, 2.75),
    )

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            *self._make_rules_text(
                gettext(
                    "Play any uncovered card on the foundation if it is one rank above or below "
                    "the card there. A card turns up when it is uncovered."
                ),
                gettext("Clear the three peaks to win."),
            ),
            gettext(
                "A run of cards scores 1, 2, 3 and so on, until you turn the stock. Each peak adds "
                "15."
            ),
        )

    def deal_tableau(self, cards: tuple[Card, ...]) -> Sequence[Pile]:
        return [
            Pile((card,), int(bool(self.covering_piles[index]))) for index, card in enumerate(cards)
        ]

    @cached_property
    def covered_piles(self) -> dict[int, list[int]]:
        """For each pile index, the indices of the piles that it overlaps."""
        return {
            i: [j for j, covering_indices in self.covering_piles.items() if i in covering_indices]
            for i in self.covering_piles
        }

    def iter_card_move_steps(self, position: Position, move: Move) -> Iterator[Position]:
        source = self.get_available_cards(position)[move.cards[0]]
        (position,) = super().iter_card_move_steps(position, move)
        yield position
        if uncovered := [
            index
            for index in self.covered_piles[source]
            if not any(
                position.piles[cover_index].cards for cover_index in self.covering_piles[index]
            )
        ]:
            yield reveal_top_cards(position, *uncovered)

    def compute_points(self, positions: Sequence[Position], moves: Sequence[Move]) -> int:
        points = run_length = 0
        for move in moves:
            run_length = 0 if move == DEAL else run_length + 1
            points += run_length
        return points + 15 * sum(not peak.cards for peak in positions[len(moves)].piles[:3])


def _make_tree_slots(x: float) -> list[Slot]:
    return [
        *make_triangle_slots(5, x, dx=0.92, dy=0.6),
        Slot(Role.CELL, x, 3.05, is_outlined=False),
    ]


@dataclass(frozen=True)
class ChristmasTrees(Golf):
    max_score = 32
    slots = (
        *_make_tree_slots(-2.45),
        *_make_tree_slots(2.45),
        Slot(Role.STOCK, -0.6, 3.6),
        Slot(Role.FOUNDATION, 0.6, 3.6),
    )

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return self._make_rules_text(
            gettext(
                "Play any uncovered card of the two trees on the foundation if it is one rank "
                "above or below the card there."
            ),
            gettext("Clear the two trees to win, with or without cards left in the stock."),
        )

    def deal_tableau(self, cards: tuple[Card, ...]) -> Sequence[Pile]:
        return [Pile((card,)) for card in cards]


VARIANTS = (
    Golf(
        "golf",
        # Translators: The name that players use, not a translation.
        lazy_pgettext("game name", "Golf"),
        lazy_gettext("Clear seven columns, one rank up or down."),
        variant=lazy_pgettext("variant", "Standard"),
        aliases=("Foundation",),
        difficulty=lazy_gettext("Skill and luck, and hard"),
        description=lazy_gettext("Clear seven columns, one rank up or down."),
        similar_games=("Black Hole", "Putt Putt"),
    ),
    WrappingGolf(
        "golf/wrap",
        lazy_pgettext("game name", "Golf"),
        lazy_gettext("Ranks go round: an ace is next to a king."),
        # Translators: An ace is next to a king.
        variant=lazy_pgettext("variant", "Wraparound"),
        aliases=("Foundation",),
        difficulty=lazy_gettext("Skill and luck, and fairly hard"),
    ),
    TriPeaks(
        "tripeaks",
        # Translators: The name that players use, not a translation.
        lazy_pgettext("game name", "TriPeaks"),
        lazy_gettext("Clear three peaks, one rank up or down."),
        aliases=("Three Peaks", "Tri Towers"),
        difficulty=lazy_gettext("Skill and luck, of medium difficulty"),
    ),
    ChristmasTrees(
        "christmas-trees",
        lazy_pgettext("game name", "Christmas Trees"),
        # Translators: Remove all their cards.
        lazy_gettext("Strip two trees, one rank up or down."),
        difficulty=lazy_gettext("Skill and luck, and hard"),
    ),
)
