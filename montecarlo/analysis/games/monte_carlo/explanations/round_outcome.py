"""The visible grid that a round leaves after consolidation, before any card is dealt."""

from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from montecarlo.analysis.games.monte_carlo.model import MonteCarloModel
from montecarlo.analysis.games.monte_carlo.rounds import Round
from montecarlo.analysis.move_evaluation import Line
from montecarlo.analysis.tasks import Task
from montecarlo.engine.cards import Card
from montecarlo.engine.position import MaskedPosition, Move

# Maps each reachable pair to the turns with the fewest discards that must precede it.
type Routes = dict[Move, Line]

# Cards at these distances in reading order are never adjacent.
NONADJACENT_DISTANCES = (2, 3)
_MAX_STEPS = 600


class Lookahead(NamedTuple):
    """What is reachable without the stock.

    `cleared_cards` is the largest set of visible cards that can be discarded, including the round's
    own, and `longest_line` holds the turns that do so. If `is_complete` is false, the search
    reached `_MAX_STEPS` and more may be reachable.
    """

    routes: Routes
    cleared_cards: set[Card]
    longest_line: Line
    is_complete: bool


class RoundOutcome:
    """`discards` are the round's moves, `cards` the visible cards left, `pairs` their discards.

    `kinds` is the encoded grid. Cards and pairs keep the order that they had before the round.
    """

    def __init__(self, model: MonteCarloModel, masked: MaskedPosition, round_: Round) -> None:
        self._model = model
        self._grid = model.game.get_grid(masked)
        moves_by_mask = model.get_discard_moves(self._grid)
        self.cell_mask = round_[0]
        self.discards = tuple(moves_by_mask[discard_mask] for discard_mask in round_[1])
        self.discarded_cards = {card for move in self.discards for card in move.cards}
        self.cards = [card for card in self._grid if card and card not in self.discarded_cards]
        self.pairs = list(
            self._get_discard_moves(self._consolidate_without(self.discarded_cards)).values()
        )
        self.kinds = self.encode_grid_without(self.discarded_cards)

    def contains_pair(self, pair: Move) -> bool:
        return self.discarded_cards.isdisjoint(pair.cards)

    def get_distance(self, pair: Move) -> int:
        """Return the distance in reading order between the cards of `pair`."""
        return self.cards.index(pair.cards[-1]) - self.cards.index(pair.cards[0])

    def is_too_close(self, pair: Move) -> bool:
        in_reading_order = self._model.consolidates_in_reading_order
        return (
            in_reading_order
            and self.contains_pair(pair)
            and self.get_distance(pair) in NONADJACENT_DISTANCES
        )

    def encode_grid_without(self, discarded: Collection[Card]) -> bytes:
        """Return the encoded grid that removing `discarded` instead would leave."""
        return self._model.encode_cards(self._consolidate_without(discarded))

    def compute_lookahead(self) -> Task[Lookahead]:
        """Search the discards that are reachable without the stock, breadth first."""
        routes: Routes = {}
        nodes: list[tuple[frozenset[Card], Line]] = [(frozenset(self.discarded_cards), ())]
        seen, step_count = set(), 0
        for discarded, route in nodes:
            moves_by_mask = self._get_discard_moves(grid := self._consolidate_without(discarded))
            for move in moves_by_mask.values():
                routes[move] = min(routes.get(move, route), route, key=_count_discards)
            rounds = self._model.generate_rounds(self._model.encode_cards(grid))
            for _, discard_masks in islice(rounds, _MAX_STEPS + 1 - step_count):
                moves = tuple(moves_by_mask[discard_mask] for discard_mask in discard_masks)
                if (next_discarded := discarded.union(*(move.cards for move in moves))) not in seen:
                    seen.add(next_discarded)
                    nodes.append((next_discarded, (*route, moves)))
                if (step_count := step_count + 1) % 16 == 0:
                    yield
            if step_count > _MAX_STEPS:
                break
        cleared_cards, longest_line = max(nodes, key=lambda node: len(node[0]))
        return Lookahead(routes, set(cleared_cards), longest_line, step_count <= _MAX_STEPS)

    def _consolidate_without(self, discarded: Collection[Card]) -> list[Card | None]:
        grid = self._model.game.consolidate_grid(
            [None if card in discarded else card for card in self._grid]
        )
        while grid and not grid[-1]:
            grid.pop()
        return grid

    def _get_discard_moves(self, grid: list[Card | None]) -> dict[int, Move]:
        moves_by_mask = self._model.get_discard_moves(grid)
        if self._model.consolidates_in_reading_order:
            return moves_by_mask
        get_original_index = self._grid.index
        return {
            discard_mask: Move(tuple(sorted(move.cards, key=get_original_index)))
            for discard_mask, move in moves_by_mask.items()
        }


def _count_discards(line: Line) -> int:
    return sum(map(len, line))
