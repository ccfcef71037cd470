"""Positions and moves. All are immutable values."""

from itertools import islice
from typing import NamedTuple, NewType

from montecarlo.engine.cards import Card, number_copies


class Pile(NamedTuple):
    """Cards from the bottom up, of which the first `hidden_count` are face down."""

    cards: tuple[Card, ...] = ()
    hidden_count: int = 0

    @property
    def face_up_cards(self) -> tuple[Card, ...]:
        return self.cards[self.hidden_count :]

    @property
    def top(self) -> Card | None:
        return self.cards[-1] if self.cards else None


class Position(NamedTuple):
    """A game state, with one pile for each slot. A grid cell is a pile of at most one card.

    `pass_count` counts redeals of the waste, and each game defines the meaning of `counter`.
    `seen_cards` were shown and then turned face down where the player could track them.
    """

    piles: tuple[Pile, ...]
    pass_count: int = 0
    counter: int = 0
    seen_cards: frozenset[Card] = frozenset()

    @property
    def cards(self) -> list[Card]:
        """All cards, in pile order."""
        return [card for pile in self.piles for card in pile.cards]

    def get_pile_indices(self) -> dict[Card, int]:
        """Return the index of the pile that holds each card."""
        return {card: index for index, pile in enumerate(self.piles) for card in pile.cards}

    def get_unseen_cards(self) -> set[Card]:
        """Return the face-down cards that are not in `seen_cards`."""
        return {
            card for pile in self.piles for card in pile.cards[: pile.hidden_count]
        } - self.seen_cards

    def mask_unseen_cards(self, *, is_deal_visible: bool = False) -> MaskedPosition:
        """Return this position with the unseen cards sorted, which hides where each one lies.

        Positions that look the same to the player become equal. Copy numbers reveal the deal
        order, so they are reassigned unless the player saw that order (`is_deal_visible`).
        """
        actual_cards, unseen = self.cards, self.get_unseen_cards()
        sorted_unseen = iter(sorted(unseen))
        masked_cards = tuple(
            next(sorted_unseen) if card in unseen else card for card in actual_cards
        )
        masked_cards = masked_cards if is_deal_visible else number_copies(masked_cards)
        seen = frozenset(
            masked_card
            for card, masked_card in zip(actual_cards, masked_cards, strict=True)
            if card in self.seen_cards
        )
        # Hints retain masked positions, so reuse the card and pile objects to save memory.
        interned_cards = {card: card for card in actual_cards}
        remaining_cards = (
            interned_cards.get(masked_card, masked_card) for masked_card in masked_cards
        )
        piles = []
        for pile in self.piles:
            cards = tuple(islice(remaining_cards, len(pile.cards)))
            piles.append(pile if cards == pile.cards else Pile(cards, pile.hidden_count))
        return MaskedPosition(self._replace(piles=tuple(piles), seen_cards=seen))


# A position that does not reveal where unseen cards lie. Only `mask_unseen_cards` creates one.
MaskedPosition = NewType("MaskedPosition", Position)


class Move(NamedTuple):
    """The cards that the player picks, and the destination's index if there is a choice.

    A run is identified by its deepest card. The stock's action has no cards, and a move with
    only `to_pile` selects that pile. Pile indices are 0-based here and 1-based in text.
    """

    cards: tuple[Card, ...] = ()
    to_pile: int | None = None

    def __str__(self) -> str:
        if self == SHUFFLE:
            return "shuffle"
        target = "" if self.to_pile is None else f">{self.to_pile + 1}"
        return "-".join(card.notation for card in self.cards) + target or "deal"


DEAL = Move()
SHUFFLE = Move(to_pile=-1)  # Has no card and no valid pile. See `Game.get_reshuffle_move`.
