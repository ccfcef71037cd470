"""The rules of Monte Carlo. The piles are the cells in reading order, stock and discards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import combinations, count

from montecarlo.engine.card_text import format_cards
from montecarlo.engine.cards import DECK, Card
from montecarlo.engine.game import Family, Game, apply_move
from montecarlo.engine.position import DEAL, Move, Pile, Position
from montecarlo.engine.presentation import WalkthroughStep
from montecarlo.engine.slots import Fan, Role, Slot
from montecarlo.games.shared import thirteens
from montecarlo.games.shared.decks import TWO_DECKS
from montecarlo.i18n import (
    gettext,
    join_sentences,
    lazy_gettext,
    ngettext,
    pgettext,
)

STOCK, DISCARDS = -2, -1
# One shared `Pile` for each possible content of a cell.
_CELL_PILES = {None: Pile()} | {card: Pile((card,)) for card in DECK + TWO_DECKS}


class Pairing(Enum):
    """The condition under which two adjacent cards form a pair."""

    RANK = auto()
    THIRTEEN = auto()
    RANK_OR_SUIT = auto()


class Consolidation(Enum):
    """How cards shift into the gaps before the stock fills the remaining ones."""

    IN_READING_ORDER = auto()
    IN_COLUMNS = auto()
    NEVER = auto()


_CONSOLIDATION_RULES = {
    # Translators: {button} is the label of a button; quote it if need be.
    Consolidation.IN_READING_ORDER: lazy_gettext(
        "{button} closes the cards up, left and upward in reading order, and fills the end of the "
        "grid from the stock. You may do it while pairs remain."
    ),
    # Translators: {button} is the label of a button; quote it if need be.
    Consolidation.IN_COLUMNS: lazy_gettext(
        "{button} slides the cards up within their own columns. The stock, which lies face up with "
        "its next card lowest, then fills the gaps in reading order. You may do it while pairs "
        "remain."
    ),
    # Translators: {button} is the label of a button; quote it if need be.
    Consolidation.NEVER: lazy_gettext(
        "{button} leaves every card where it lies and fills the gaps, in reading order, from the "
        "stock. You may do it while pairs remain."
    ),
}
_PAIRING_RULES = {
    Pairing.RANK: lazy_gettext(
        "Discard two cards of the same rank that touch at a side or a corner."
    ),
    Pairing.THIRTEEN: lazy_gettext(
        "Discard two cards that total 13 that touch at a side or a corner. An ace is 1, a jack 11 "
        "and a queen 12. A king goes alone, from anywhere."
    ),
    Pairing.RANK_OR_SUIT: lazy_gettext(
        "Discard two cards of the same rank or the same suit that touch at a side or a corner."
    ),
}


@dataclass(frozen=True, repr=False)
class MonteCarlo(Game):
    """Adjacent pairs are discarded from a grid, which is refilled from the stock."""

    row_count: int = 5
    column_count: int = 5
    pairing: Pairing = Pairing.RANK
    consolidation: Consolidation = Consolidation.IN_READING_ORDER

    family = Family.MATCHING
    has_pair_moves = has_lessons = True
    marks_setting_name = "marks"
    shows_move_count = False

    @property
    def cell_count(self) -> int:
        return self.row_count * self.column_count

    @property
    def has_constructed_deals(self) -> bool:
        return not self.has_consolidation

    @property
    def has_consolidation(self) -> bool:
        return self.consolidation is not Consolidation.NEVER

    @property
    def has_open_stock(self) -> bool:
        """True in Columns, which is almost never won without knowing the order of the stock."""
        return self.consolidation is Consolidation.IN_COLUMNS

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        cells = (
            Slot(
                Role.CELL,
                column,
                row,
                is_on_track=self.consolidation is Consolidation.IN_READING_ORDER,
            )
            for row in range(self.row_count)
            for column in range(self.column_count)
        )
        stock = Slot(Role.STOCK, is_aside=True)
        if self.has_open_stock:  # A fan just short of the grid's height takes no spare height.
            stock = Slot(Role.STOCK, self.column_count + 0.3, 0, Fan.DOWN, self.row_count - 1.02)
        return (*cells, stock, Slot(Role.DISCARDS, is_aside=True))

    @cached_property
    def adjacent_cells(self) -> tuple[tuple[int, int], ...]:
        """Index pairs `(i, j)`, with `i < j`, of the cells that share a side or a corner."""
        cells = self.slots[: self.cell_count]
        return tuple(
            (i, j)
            for i, a in enumerate(cells)
            for j, b in enumerate(cells)
            if i < j and abs(a.x - b.x) <= 1 and abs(a.y - b.y) <= 1
        )

    @property
    def has_suit_pairs(self) -> bool:
        return self.pairing is Pairing.RANK_OR_SUIT

    def is_match(self, a: Card, b: Card) -> bool:
        if self.pairing is Pairing.THIRTEEN:
            return thirteens.get_partner_rank(a.rank) == b.rank
        return a.rank == b.rank or (self.pairing is Pairing.RANK_OR_SUIT and a.suit == b.suit)

    def can_discard_alone(self, card: Card) -> bool:
        return self.pairing is Pairing.THIRTEEN and not thirteens.get_partner_rank(card.rank)

    def get_grid(self, position: Position) -> list[Card | None]:
        """Return the card in each cell in reading order, with None for a gap."""
        return [cards[0] if cards else None for cards, _ in position.piles[: self.cell_count]]

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        return self._make_position(cards[: self.cell_count], cards[self.cell_count :][::-1], ())

    def get_legal_moves(self, position: Position) -> list[Move]:
        grid = self.get_grid(position)
        moves = [Move((card,)) for card in grid if card and self.can_discard_alone(card)]
        for i, j in self.adjacent_cells:
            if (a := grid[i]) and (b := grid[j]) and self.is_match(a, b):
                moves.append(Move((a, b)))
        if None in grid and (position.piles[STOCK].cards or self.consolidate_grid(grid) != grid):
            moves.append(DEAL)
        return moves

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        grid = self.get_grid(position)
        stock, discards = list(position.piles[STOCK].cards), position.piles[DISCARDS].cards
        if move != DEAL:
            remaining = [None if card in move.cards else card for card in grid]
            yield self._make_position(remaining, stock, discards + move.cards)
            return
        consolidated = self.consolidate_grid(grid)
        if consolidated != grid:
            yield self._make_position(consolidated, stock, discards)
        if stock:
            filled = [card or (stock.pop() if stock else None) for card in consolidated]
            yield self._make_position(filled, stock, discards)

    def get_score(self, position: Position) -> int:
        return len(position.piles[DISCARDS].cards)

    def explain_illegal_move(self, position: Position, move: Move) -> str:
        grid = self.get_grid(position)
        if move == DEAL:
            if None not in grid:
                return gettext("There are no gaps to fill")
            if self.has_consolidation:
                return gettext("The stock is empty and no card would move")
            return gettext("The stock is empty")
        for card in move.cards:
            if card in position.piles[DISCARDS].cards:
                return gettext("{card} is already discarded", card=format_cards([card]))
            if card not in grid:
                return gettext("{card} is still in the stock", card=format_cards([card]))
        if move.to_pile is not None:
            return gettext("Cards cannot be moved, only discarded")
        match move.cards:
            case [card]:
                return gettext("{card} needs a partner", card=format_cards([card]))
            case [a, b] if a == b:
                return gettext("A card can't pair with itself")
            case [a, b] if self.is_match(a, b):
                return gettext("These cards don't touch")
            case [a, b] if self.pairing is Pairing.THIRTEEN:
                return thirteens.explain_mismatch(a, b)
            case [_, _] if self.pairing is Pairing.RANK_OR_SUIT:
                return gettext("A pair is two cards of the same rank or the same suit")
            case [_, _]:
                return gettext("A pair is two cards of the same rank")
        return gettext("Only two cards go at a time")

    @property
    def stock_action_label(self) -> str:
        if self.has_consolidation:
            # Translators: Closes the cards up, and then fills the gaps from the stock.
            return pgettext("stock button", "Consolidate & Deal")
        # Translators: A verb: fill the gaps from the stock.
        return pgettext("stock button", "Deal")

    def get_short_stock_action_label(self, position: Position) -> str:
        if self.has_consolidation:
            # Translators: One word for "Consolidate & Deal".
            return pgettext("short stock button", "Consolidate")
        return self.stock_action_label

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            join_sentences(
                _PAIRING_RULES[self.pairing],
                gettext("Nothing pairs across a gap, or from the end of one row to the next."),
            ),
            _CONSOLIDATION_RULES[self.consolidation].format(button=self.stock_action_label),
            join_sentences(
                self._format_goal(),
                # Translators: {button} is the label of a button; quote it if need be.
                gettext(
                    "The game is lost when no pair is left and {button} would change nothing.",
                    button=self.stock_action_label,
                ),
            ),
        )

    def make_walkthrough(self) -> list[WalkthroughStep]:
        """Return one round: a pair across two rows, the consolidation, and the new grid."""
        start, pair = next(
            (position, move)
            for position in (self.deal_cards(self.make_numbered_deal(n).cards) for n in count(1))
            for move in self.get_legal_moves(position)
            if len({self.slots[position.get_pile_indices()[card]].y for card in move.cards}) == 2
        )
        after_pair = apply_move(self, start, pair)
        gap_caption = (
            gettext("The cards close up")
            if self.has_consolidation
            else gettext("It leaves two gaps")
        )
        return [
            WalkthroughStep(start, pair, gettext("Take a pair")),
            WalkthroughStep(after_pair, DEAL, gap_caption),
            WalkthroughStep(
                apply_move(self, after_pair, DEAL), None, gettext("The stock fills the grid")
            ),
        ]

    def consolidate_grid(self, grid: Sequence[Card | None]) -> list[Card | None]:
        """Return a copy of `grid` with the cards shifted into the gaps, without dealing."""
        consolidated = list(grid)
        if self.has_consolidation:
            line_count = self.column_count if self.consolidation is Consolidation.IN_COLUMNS else 1
            for line in range(line_count):
                consolidated[line::line_count] = sorted(
                    grid[line::line_count], key=lambda card: card is None
                )
        return consolidated

    def _format_goal(self) -> str:
        return ngettext(
            "Discard all {count} card to win.", "Discard all {count} cards to win.", len(self.deck)
        )

    def _make_position(
        self, grid: Sequence[Card | None], stock: Sequence[Card], discards: tuple[Card, ...]
    ) -> Position:
        cells = map(_CELL_PILES.__getitem__, grid)
        hidden_count = 0 if self.has_open_stock else len(stock)
        return Position((*cells, Pile(tuple(stock), hidden_count), Pile(discards)))


class SimpleMonteCarlo(MonteCarlo):
    """Any two cards of one rank pair. This cannot be lost.

    More than thirteen cards always contain a pair, and so do the last cards.
    """

    can_lose = False
    is_always_winnable = has_many_pairs = True

    @cached_property
    def adjacent_cells(self) -> tuple[tuple[int, int], ...]:
        return tuple(combinations(range(self.cell_count), 2))

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            gettext("Discard two cards of the same rank, wherever they lie."),
            _CONSOLIDATION_RULES[self.consolidation].format(button=self.stock_action_label),
            join_sentences(self._format_goal(), gettext("This game cannot be lost.")),
        )
