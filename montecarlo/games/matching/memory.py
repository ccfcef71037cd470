"""Memory. The piles are the cells in reading order, and `Position.counter` counts the misses.

A card joins `seen_cards` when its turn ends, so a face-up card outside it awaits a partner.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from montecarlo.engine.card_text import format_cards
from montecarlo.engine.cards import Card
from montecarlo.engine.game import Family, Game
from montecarlo.engine.position import Move, Pile, Position
from montecarlo.engine.slots import Role, Slot
from montecarlo.games.shared.piles import replace_piles, reveal_top_cards
from montecarlo.i18n import gettext, lazy_gettext, lazy_pgettext, npgettext, pgettext

PAIR_POINTS = 5


@dataclass(frozen=True)
class Memory(Game):
    family = Family.MATCHING
    score_label = lazy_pgettext("score label", "Score")
    can_undo = can_lose = False
    is_always_winnable = True
    max_score = 26 * PAIR_POINTS
    slots = tuple(Slot(Role.CELL, x, y * 1.1) for y in range(4) for x in range(13))

    @property
    def help_paragraphs(self) -> tuple[str, ...]:
        return (
            gettext("All 52 cards lie face down. Turn up one, and then another."),
            gettext(
                "If they are of the same rank, they stay face up and you score 5. If not, they are "
                "turned down again where they lie and you lose 1."
            ),
            gettext(
                "The game is won when every card is face up, and cannot be lost. There is no undo. "
                "Someone who forgets nothing scores about 114."
            ),
        )

    def deal_cards(self, cards: tuple[Card, ...]) -> Position:
        return Position(tuple(Pile((card,), hidden_count=1) for card in cards))

    def get_pending_card(self, position: Position) -> Card | None:
        """Return the first card of the current turn, or None if none has been turned."""
        face_up_cards = (pile.cards[0] for pile in position.piles if not pile.hidden_count)
        return next((card for card in face_up_cards if card not in position.seen_cards), None)

    def get_legal_moves(self, position: Position) -> list[Move]:
        return [Move(pile.cards) for pile in position.piles if pile.hidden_count]

    def iter_steps(self, position: Position, move: Move) -> Iterator[Position]:
        first = self.get_pending_card(position)
        [card] = move.cards
        pile_indices = position.get_pile_indices()
        position = reveal_top_cards(position, pile_indices[card])
        if not first:
            yield position._replace(seen_cards=position.seen_cards - {card})
            return
        position = position._replace(seen_cards=position.seen_cards | {first, card})
        yield position
        if first.rank != card.rank:
            face_down = {
                pile_indices[missed_card]: Pile((missed_card,), hidden_count=1)
                for missed_card in (first, card)
            }
            yield replace_piles(position, face_down)._replace(counter=position.counter + 1)

    def explain_illegal_move(self, position: Position, move: Move) -> str:
        if move.to_pile is not None:
            return gettext("The cards stay where they lie")
        if len(move.cards) == 1:
            return gettext("{card} is already face up", card=format_cards(move.cards))
        return (
            gettext("Turn one card at a time") if move.cards else gettext("This game has no stock")
        )

    def get_score(self, position: Position) -> int:
        return _count_matched_pairs(position) * PAIR_POINTS - position.counter

    def is_won(self, position: Position) -> bool:
        return not any(pile.hidden_count for pile in position.piles)

    def get_status_text(self, position: Position) -> str:
        turn_count = _count_matched_pairs(position) + position.counter
        if self.is_won(position):
            # Translators: A turn is one try at finding a pair.
            return npgettext("status", "{count} turn", "{count} turns", turn_count)
        # Translators: A noun: one try at finding a pair.
        return pgettext("status", "Turn {number}", number=turn_count + 1)


def _count_matched_pairs(position: Position) -> int:
    return sum(not pile.hidden_count for pile in position.piles) // 2


VARIANTS = (
    Memory(
        "memory",
        # Translators: The name that players use, not a translation. The game of finding pairs.
        lazy_pgettext("game name", "Memory"),
        lazy_gettext("Turn two cards at a time to find the pairs."),
        aliases=("Concentration", "Pelmanism"),
        difficulty=lazy_gettext("A test of memory; cannot be lost"),
    ),
)
