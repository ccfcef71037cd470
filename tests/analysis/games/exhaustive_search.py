"""A reference solver for small games, which tries every legal move without pruning."""

from collections import defaultdict
from heapq import heappop, heappush

from montecarlo.engine.game import apply_move
from montecarlo.engine.slots import Role


def can_win(game, start, node_limit=1_500):
    """Return whether `start` is winnable, or None after `node_limit` positions.

    Positions with higher scores are expanded first.
    """
    pile_groups = defaultdict(list)
    for pile_index, slot in enumerate(game.slots):
        is_interchangeable = slot.role in (Role.COLUMN, Role.FREE_CELL, Role.FOUNDATION)
        if slot.role is not Role.DISCARDS:
            pile_groups[slot.role if is_interchangeable else pile_index].append(pile_index)

    def make_key(position):
        """Ignore only the order of interchangeable piles, and of the cards out of play."""
        piles = [
            pile.top if slot.role is Role.FOUNDATION else pile
            for slot, pile in zip(game.slots, position.piles, strict=True)
        ]
        return position.pass_count, *(
            frozenset(piles[i] for i in group) for group in pile_groups.values()
        )

    visited, frontier = {make_key(start)}, [(0, 0, start)]
    while frontier and len(visited) <= node_limit:
        if game.is_won(position := heappop(frontier)[-1]):
            return True
        for move in game.get_legal_moves(position):
            if (result_key := make_key(result := apply_move(game, position, move))) not in visited:
                visited.add(result_key)
                heappush(frontier, (-game.get_score(result), len(visited), result))
    return None if frontier else False
