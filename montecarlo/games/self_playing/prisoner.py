"""Prisoner. The piles are the rows in reading order, the three piles and the stock."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Move, Pile, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.self_playing.base.self_playing import SelfPlayingGame
from montecarlo.games.shared.decks import DECK_36
from montecarlo.games.shared.piles import EMPTY_PILE, make_stock, move_cards, replace_piles
from montecarlo.games.shared.talon import format_pass_status
from montecarlo.i18n import gettext, join_sentences, lazy_gettext, lazy_pgettext, ngettext

LEFT, MIDDLE, RIGHT, STOCK = range(-4, 0)


@dataclass(frozen=True)
class Prisoner(SelfPlayingGame):
    row_count: int = 2

    # Translators: Caption of the number of prisoners set free. Space is tight.
    score_label = lazy_pgettext("score label", "Freed")

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        cells = (Slot(Role.CELL, x, 2.5 + y) for y in range(self.row_count) for x in range(-4, 5))
        piles = (Slot(Role.PILE, x, 1.15) for x in (-1.3, 0, 1.3))
        return (*cells, *piles, Slot(Role.STOCK))

    @property
    def max_score(self) -> int:
        return 9 * self.row_count

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            join_sentences(
                ngettext(
                    "Of a deck of 36 cards, {count} lies face up as a prisoner.",
                    "Of a deck of 36 cards, {count} lie face up as prisoners.",
                    self.max_score,
                ),
                gettext("The rest are turned in threes, onto a left, a middle and a right pile."),
            ),
            gettext("Each new middle card frees every prisoner of its rank, and they join it."),
            gettext(
                "For a second pass the left pile and then the right are dealt again, unshuffled. "
                "The game is won if no prisoner is left by the end of it."
            ),
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        cells = (Pile((card,)) for card in cards[: self.max_score])
        return Position(
            (*cells, EMPTY_PILE, EMPTY_PILE, EMPTY_PILE, make_stock(cards[self.max_score :]))
        )

    def has_next_move(self, position: Position) -> bool:
        return bool(
            position.piles[STOCK].cards or not position.pass_count or _find_matching_cells(position)
        )

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        if matching_cells := _find_matching_cells(position):
            yield move_cards(position, matching_cells[0], MIDDLE)
        elif stock := position.piles[STOCK].cards:
            yield move_cards(position, STOCK, LEFT + -len(stock) % 3)
        else:
            side_cards = position.piles[LEFT].cards + position.piles[RIGHT].cards
            position = replace_piles(
                position, {LEFT: EMPTY_PILE, RIGHT: EMPTY_PILE, STOCK: make_stock(side_cards)}
            )
            yield position._replace(pass_count=1, seen_cards=frozenset(side_cards))

    def get_score(self, position: Position) -> int:
        return position.piles[:LEFT].count(EMPTY_PILE)

    def get_status_text(self, position: Position) -> str:
        return format_pass_status(position, pass_limit=2)


def _find_matching_cells(position: Position) -> list[int]:
    """Return the cells that match the middle card's rank, once all three cards are dealt."""
    middle_card = position.piles[MIDDLE].top
    if not middle_card or len(position.piles[STOCK].cards) % 3:
        return []
    cells = enumerate(position.piles[:LEFT])
    return [cell for cell, pile in cells if pile.cards and pile.cards[0].rank == middle_card.rank]


VARIANTS = (
    Prisoner(
        "prisoner/two-rows",
        lazy_pgettext("game name", "Prisoner"),
        # Translators: Eighteen prisoners, which are cards.
        lazy_gettext("Every third card may free some of eighteen."),
        variant=lazy_pgettext("variant", "Two Rows"),
        difficulty=lazy_gettext("Pure luck, and very rarely won"),
        description=lazy_gettext("Every third card may set some prisoners free."),
        deck=DECK_36,
    ),
    Prisoner(
        "prisoner/one-row",
        lazy_pgettext("game name", "Prisoner"),
        # Translators: Nine prisoners, which are cards.
        lazy_gettext("Every third card may free some of nine."),
        row_count=1,
        variant=lazy_pgettext("variant", "One Row"),
        difficulty=lazy_gettext("Pure luck; 1 win in 3"),
        deck=DECK_36,
    ),
)
