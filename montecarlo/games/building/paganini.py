"""Paganini: sort four rows by sliding cards into the gaps."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from montecarlo.engine.cards import ACE, Card
from montecarlo.engine.position import Move, Pile, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.building.base.build_rules import DOWN_IN_SUIT
from montecarlo.games.building.base.building import BuildingGame, MoveSource
from montecarlo.games.building.base.tableau import make_slot_row
from montecarlo.games.building.base.text import format_card_alternatives
from montecarlo.games.shared.decks import DECK_36
from montecarlo.games.shared.piles import EMPTY_PILE
from montecarlo.i18n import gettext, lazy_gettext, lazy_pgettext

ROW_COUNT, ROW_LENGTH = 4, 10
_MIN_RANK = 6
_CELL = Slot(Role.CELL, is_goal=True)


@dataclass(frozen=True)
class Paganini(BuildingGame):
    # Translators: Caption of the number of cards in their final places. Space is tight.
    score_label = lazy_pgettext("score label", "In place")

    @cached_property
    def sources(self) -> tuple[int, ...]:
        return tuple(index for index in range(ROW_COUNT * ROW_LENGTH) if index % ROW_LENGTH)

    @cached_property
    def targets(self) -> tuple[int, ...]:
        return self.sources

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        aces = (card for card in cards if card.rank == ACE)
        remaining_cards = iter(cards)
        piles = []
        for _ in range(ROW_COUNT):
            row_cards = [next(remaining_cards) for _ in range(ROW_LENGTH - 1)]
            piles += [
                Pile((next(aces),)),
                *(EMPTY_PILE if card.rank == ACE else Pile((card,)) for card in row_cards),
            ]
        return Position(tuple(piles))

    def get_movable_cards(self, position: Position) -> dict[Card, MoveSource]:
        piles = position.piles
        return {card: (index, 1) for index in self.sources for card in piles[index].cards}

    def get_accepted_cards(self, position: Position, target: int) -> Sequence[Card]:
        if position.piles[target].cards:
            return ()
        # After the end of a row comes an ace, and nothing lies below an ace.
        left = position.piles[target - 1].top
        right = position.piles[(target + 1) % (ROW_COUNT * ROW_LENGTH)].top
        candidates = (self.foundation_successors[left] if left else ()) + (
            self.tableau_successors[right] if right else ()
        )
        return [card for card in dict.fromkeys(candidates) if card.rank != ACE]

    def explain_illegal_move(self, position: Position, move: Move) -> str:
        if move.to_pile is None or len(move.cards) == 1:
            return super().explain_illegal_move(position, move)
        return self.explain_rejected_card(
            position, move.to_pile, self.get_accepted_cards(position, move.to_pile)
        )

    def explain_immovable_card(self, position: Position, card: Card) -> str:
        return gettext("The aces never move")

    def explain_rejected_card(
        self, position: Position, target: int, accepted_cards: Sequence[Card]
    ) -> str:
        if position.piles[target].cards:
            return gettext("A card can move only into a gap")
        if not accepted_cards:
            return gettext("No card fits this gap now")
        # Translators: {cards} is a list such as "7♣ or 8♦".
        return gettext(
            "This gap takes only {cards}", cards=format_card_alternatives(accepted_cards)
        )

    def get_score(self, position: Position) -> int:
        """Return the number of cards, aces excepted, that are in their final cells."""
        count = 0
        for start in range(0, ROW_COUNT * ROW_LENGTH, ROW_LENGTH):
            ace, *row_piles = position.piles[start : start + ROW_LENGTH]
            suit = ace.cards[0].suit
            count += sum(
                pile.cards == ((rank, suit, 0),) for rank, pile in enumerate(row_piles, _MIN_RANK)
            )
        return count

    @property
    def max_score(self) -> int:
        return len(self.deck) - ROW_COUNT


VARIANTS = (
    Paganini(
        "paganini",
        lazy_pgettext("game name", "Paganini"),
        lazy_gettext("Sort each suit into a row, using four gaps."),
        difficulty=lazy_gettext("Pure skill, but not every deal can be won"),
        similar_games=("Gaps", "Montana", "Addiction", "Blue Moon"),
        deck=DECK_36,
        rules_text=(
            lazy_gettext(
                "Make every row read ace, six, seven and so on to the king in one suit, with its "
                "gap at the right-hand end. The aces never move."
            ),
            lazy_gettext(
                "A gap takes the card next above its left neighbour, or the card next below its "
                "right neighbour, in that neighbour's suit. The card may come from anywhere, and "
                "leaves a new gap behind. Click the card, or the gap."
            ),
            lazy_gettext(
                "Nothing follows a king and nothing goes before a six. There is no redeal."
            ),
        ),
        layout=tuple(
            slot for y in range(ROW_COUNT) for slot in make_slot_row(_CELL, ROW_LENGTH, y=1.1 * y)
        ),
        initial_heights=(),
        tableau_rule=DOWN_IN_SUIT,
    ),
)
