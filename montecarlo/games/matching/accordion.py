"""Accordion. The piles form one line, in reading order."""

from collections.abc import Iterator
from dataclasses import dataclass

from montecarlo.engine.card_text import format_cards
from montecarlo.engine.cards import Card
from montecarlo.engine.game import Family, Game
from montecarlo.engine.position import Move, Pile, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.shared.pile_merging import get_top_cards, has_same_suit_or_rank, merge_piles
from montecarlo.games.shared.piles import EMPTY_PILE
from montecarlo.i18n import gettext, lazy_gettext, lazy_pgettext

MOVE_DISTANCES = (1, 2)
_ROW_LENGTH = 11


@dataclass(frozen=True)
class Accordion(Game):
    family = Family.MATCHING
    # Translators: Caption of the number of piles put on others. Space is tight.
    score_label = lazy_pgettext("score label", "Folded")
    max_score = 51
    slots = tuple(
        Slot(
            Role.PILE,
            index % _ROW_LENGTH,
            index // _ROW_LENGTH * 1.04,
            is_on_track=True,
            is_goal=True,
        )
        for index in range(52)
    )

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            gettext(
                "The deck lies face up in one line, which runs like text: each row goes on from "
                "the end of the row above."
            ),
            gettext(
                "Put a pile on the one just before it, or on the one before that, if their top "
                "cards are of the same suit or the same rank. The whole pile moves, and the line "
                "closes up."
            ),
            gettext("Fold the line into one pile to win. The game is lost when no pile can move."),
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        return Position(tuple(Pile((card,)) for card in cards))

    def get_legal_moves(self, position: Position) -> list[Move]:
        top_cards = get_top_cards(position)
        return [
            Move((card,), index - distance)
            for index, card in enumerate(top_cards)
            for distance in MOVE_DISTANCES
            if distance <= index and has_same_suit_or_rank(card, top_cards[index - distance])
        ]

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        assert move.to_pile is not None
        return merge_piles(position, get_top_cards(position).index(move.cards[0]), move.to_pile)

    def explain_illegal_move(self, position: Position, move: Move) -> str:
        if len(move.cards) != 1:
            return gettext("Move one pile onto another")
        top_cards, [card] = get_top_cards(position), move.cards
        if card not in top_cards:
            return gettext("{card} is covered", card=format_cards([card]))
        if move.to_pile is None:
            return gettext(
                "{card} needs its suit or rank one or two places back", card=format_cards([card])
            )
        if top_cards.index(card) - move.to_pile not in MOVE_DISTANCES:
            return gettext("A pile moves one or two places back along the line")
        return gettext("These cards share neither suit nor rank")

    def get_score(self, position: Position) -> int:
        return position.piles.count(EMPTY_PILE)


VARIANTS = (
    Accordion(
        "accordion",
        # Translators: The name that players use, not a translation.
        lazy_pgettext("game name", "Accordion"),
        lazy_gettext("Fold a line of 52 cards into one pile."),
        aliases=("Bayan",),
        difficulty=lazy_gettext("Pure skill, and very hard"),
        similar_games=("Idle Year", "Tower of Babel"),
    ),
)
