"""Accordion-style merging in a line of piles, which are the first piles of a position."""

from collections.abc import Iterator

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Position
from montecarlo.games.shared.piles import EMPTY_PILE, move_cards


def has_same_suit_or_rank(a: Card, b: Card) -> bool:
    return a.suit == b.suit or a.rank == b.rank


def get_top_cards(position: Position) -> list[Card]:
    """Return the top card of each pile that is non-empty and entirely face up."""
    return [pile.cards[-1] for pile in position.piles if pile.cards and not pile.hidden_count]


def merge_piles(position: Position, source: int, target: int) -> Iterator[Position]:
    """Yield the position with pile `source` on `target`, and then with any gap closed."""
    last_index = len(get_top_cards(position)) - 1
    position = move_cards(position, source, target, len(position.piles[source].cards))
    yield position
    if source < last_index:
        piles = list(position.piles)
        piles[source : last_index + 1] = [*piles[source + 1 : last_index + 1], EMPTY_PILE]
        yield position._replace(piles=tuple(piles))
