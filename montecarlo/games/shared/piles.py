"""Dealing piles, and moving cards between them."""

from collections.abc import Mapping, Sequence

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Pile, Position

EMPTY_PILE = Pile()


def deal_piles(
    cards: Sequence[Card], heights: Sequence[int], only_top_face_up: bool = False
) -> tuple[list[Pile], tuple[Card, ...]]:
    """Deal piles of `heights`, row by row from the left. Return them and the undealt cards."""
    piles: list[list[Card]] = [[] for _ in heights]
    remaining_cards = iter(cards)
    for row in range(max(heights)):
        for pile, height in zip(piles, heights, strict=True):
            if row < height:
                pile.append(next(remaining_cards))
    dealt_piles = [Pile(tuple(pile), (len(pile) - 1) * only_top_face_up) for pile in piles]
    return dealt_piles, tuple(remaining_cards)


def make_stock(cards: Sequence[Card], is_top_face_up: bool = False) -> Pile:
    """Return a face-down pile that deals `cards` in order."""
    return Pile(tuple(cards[::-1]), max(0, len(cards) - is_top_face_up))


def replace_piles(position: Position, changes: Mapping[int, Pile]) -> Position:
    """Return `position` with the piles in `changes`, which is keyed by pile index."""
    piles = list(position.piles)
    for index, pile in changes.items():
        piles[index] = pile
    return Position(tuple(piles), *position[1:])


def move_cards(position: Position, source: int, target: int, count: int = 1) -> Position:
    """Return `position` with the top `count` cards of `source` face up on `target`, in order."""
    piles = list(position.piles)
    cards, hidden_count = piles[source]
    remaining_count = len(cards) - count
    piles[source] = Pile(cards[:remaining_count], min(hidden_count, remaining_count))
    piles[target] = Pile(piles[target].cards + cards[remaining_count:], piles[target].hidden_count)
    return Position(tuple(piles), *position[1:])


def reveal_top_cards(position: Position, *indices: int) -> Position:
    """Return `position` with the top cards of the piles at `indices` face up.

    If nothing changes, return the same object.
    """
    for index in indices:
        cards, hidden_count = position.piles[index]
        if cards and hidden_count == len(cards):
            position = replace_piles(position, {index: Pile(cards, hidden_count - 1)})
    return position


def deal_to_piles(position: Position, stock: int, targets: Sequence[int]) -> Position:
    """Return `position` with one card dealt to each of `targets`, while pile `stock` lasts."""
    for target in targets[: len(position.piles[stock].cards)]:
        position = move_cards(position, stock, target)
    return position
