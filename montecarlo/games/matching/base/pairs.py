"""Games in which available cards are discarded in pairs. The last pile is the discards."""

from collections.abc import Iterator
from dataclasses import dataclass

from montecarlo.engine.card_text import format_cards
from montecarlo.engine.cards import Card
from montecarlo.engine.position import Move, Position
from montecarlo.games.matching.base.clearing import ClearingGame
from montecarlo.games.shared.piles import move_cards, reveal_top_cards
from montecarlo.i18n import gettext

DISCARDS = -1


@dataclass(frozen=True)
class PairingGame(ClearingGame):
    """A pair is two cards of one rank, unless a subclass overrides the match keys."""

    has_pair_moves = True

    def get_match_key(self, card: Card) -> int:
        """Return the positive integer that determines what `card` pairs with."""
        return card.rank

    def get_partner_key(self, match_key: int) -> int:
        """Return the key that pairs with `match_key`, or 0 if its cards are discarded alone."""
        return match_key

    def is_match(self, a: Card, b: Card) -> bool:
        return self.get_partner_key(self.get_match_key(a)) == self.get_match_key(b)

    def explain_mismatch(self, a: Card, b: Card) -> str:
        return gettext("A pair is two cards of the same rank")

    def get_card_moves(self, position: Position) -> list[Move]:
        moves = []
        cards_by_key: dict[int, list[Card]] = {}
        for card in self.get_available_cards(position):
            match_key = self.get_match_key(card)
            if partner_key := self.get_partner_key(match_key):
                moves += [Move((other, card)) for other in cards_by_key.get(partner_key, ())]
                cards_by_key.setdefault(match_key, []).append(card)
            else:
                moves.append(Move((card,)))
        return moves

    def iter_card_move_steps(self, position: Position, move: Move) -> Iterator[Position]:
        pile_indices = {
            pile.cards[-1]: index for index, pile in enumerate(position.piles) if pile.cards
        }
        for card in move.cards:
            position = self.reveal_uncovered_card(
                move_cards(position, pile_indices[card], DISCARDS), pile_indices[card]
            )
        yield position

    def reveal_uncovered_card(self, position: Position, source: int) -> Position:
        """Return `position` with the card uncovered by a removal from pile `source` face up."""
        return reveal_top_cards(position, source)

    def explain_illegal_card_move(self, position: Position, move: Move) -> str:
        match move:
            case Move([card], None):
                return gettext("{card} needs a partner", card=format_cards([card]))
            case Move([a, b], None):
                return (
                    gettext("A card can't pair with itself")
                    if a == b
                    else self.explain_mismatch(a, b)
                )
            case Move(_, None):
                return gettext("Only two go at a time")
        return gettext("Nothing moves here except as a pair")

    def get_score(self, position: Position) -> int:
        return len(position.piles[DISCARDS].cards)
