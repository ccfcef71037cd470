"""Decks other than the usual 52 cards."""

from montecarlo.engine.cards import ACE, DECK, Card, number_copies

TWO_DECKS = number_copies(DECK * 2)


def make_short_deck(min_rank: int) -> tuple[Card, ...]:
    """Return the aces and all cards of `min_rank` or higher."""
    return tuple(card for card in DECK if card.rank == ACE or card.rank >= min_rank)


DECK_36, DECK_32 = make_short_deck(6), make_short_deck(7)
