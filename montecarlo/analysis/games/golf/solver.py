"""The solver for the Golf family, which advances all reachable states at once."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from montecarlo.analysis.games.golf.model import (
    INITIAL_STATE_SET,
    StateNumbering,
    build_state_numbering,
    contains_state,
)
from montecarlo.analysis.results import Solution, Solvability
from montecarlo.analysis.search.cover_graph import CoverNode, build_cover_graph
from montecarlo.analysis.tasks import Task, collect_items
from montecarlo.engine.cards import Card
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.games.matching.golf import FOUNDATION, STOCK, Golf

type StatesByRank = dict[int, int]  # Maps the foundation's top rank to a set of states.


class _StockTurn(NamedTuple):
    """A turned rank, the states reached before it, and all states visited before the next turn."""

    rank: int
    reached_before: int
    visited: StatesByRank


def solve_position(game: Golf, position: Position, node_limit: int) -> Task[Solution]:
    nodes = build_cover_graph(game, position)
    search = ReachabilitySearch(game, nodes, (yield from build_state_numbering(nodes)))
    turned_cards = [position.piles[FOUNDATION].cards[-1], *reversed(position.piles[STOCK].cards)]
    for card in turned_cards:
        if search.node_count >= node_limit:
            return Solution(Solvability.UNKNOWN, node_count=search.node_count)
        yield from search.turn_card(card.rank)
        if search.is_won:
            line = yield from collect_items(search.iter_moves_backward())
            return Solution(Solvability.WINNABLE, line[::-1], search.node_count)
    return Solution(Solvability.UNWINNABLE, node_count=search.node_count)


def map_playable_nodes(game: Golf, nodes: list[CoverNode]) -> dict[int, list[int]]:
    """Map each rank to the indices of the `nodes` whose cards can be played on it."""
    return {
        rank: [index for index, node in enumerate(nodes) if game.can_play_on(node.card, top)]
        for rank, top in {card.rank: card for card in game.deck}.items()
    }


class ReachabilitySearch:
    """Tracks the set of reachable states while the stock is turned one card at a time."""

    def __init__(self, game: Golf, nodes: list[CoverNode], numbering: StateNumbering) -> None:
        self._nodes, self._numbering = nodes, numbering
        self._playable_nodes = map_playable_nodes(game, nodes)
        [self._foundation] = game.foundations
        # The stock can always be turned, so a reached state stays reachable.
        self._reached = INITIAL_STATE_SET
        self._turns: list[_StockTurn] = []

    @property
    def node_count(self) -> int:
        return self._reached.bit_count()

    @property
    def is_won(self) -> bool:
        return self._reached.bit_length() > self._numbering.cleared_state

    def turn_card(self, turned_rank: int) -> Task[None]:
        """Add the states reached by every run that can start on `turned_rank`."""
        offsets, uncovered = self._numbering
        visited = defaultdict(int, self._turns[-1].visited if self._turns else {})
        self._turns.append(_StockTurn(turned_rank, self._reached, visited))
        frontier = {turned_rank: self._reached}
        while frontier:
            playable: dict[int, int] = {}  # For each node, the states whose top rank accepts it.
            for rank, states in frontier.items():
                # Skip states already visited with this rank, when at least as much stock remained.
                merged = visited[rank] | states
                if new_states := merged ^ visited[rank]:
                    visited[rank] = merged
                    self._reached |= new_states
                    for node_index in self._playable_nodes[rank]:
                        playable[node_index] = (
                            playable[node_index] | new_states
                            if node_index in playable
                            else new_states
                        )
            frontier = defaultdict(int)
            for node_index, states in playable.items():
                if uncovered_states := states & uncovered[node_index]:
                    frontier[self._nodes[node_index].card.rank] |= (
                        uncovered_states << offsets[node_index]
                    )
            yield

    def iter_moves_backward(self) -> Iterator[Move]:
        """Yield the moves that reach the cleared state, last move first."""
        state = self._numbering.cleared_state
        for turn in reversed(self._turns):
            if not contains_state(turn.reached_before, state):
                rank = next(
                    rank for rank, states in turn.visited.items() if contains_state(states, state)
                )
                while not (rank == turn.rank and contains_state(turn.reached_before, state)):
                    card, state, rank = next(self._iter_predecessors(state, rank, turn.visited))
                    yield Move((card,), self._foundation)
            if turn is not self._turns[0]:
                yield DEAL

    def _iter_predecessors(
        self, state: int, top_rank: int, visited: StatesByRank
    ) -> Iterator[tuple[Card, int, int]]:
        """Yield (card, previous state, previous top rank) for each possible last play."""
        offsets, uncovered = self._numbering
        for node_index, (card, _) in enumerate(self._nodes):
            if card.rank == top_rank and contains_state(
                uncovered[node_index], previous_state := state - offsets[node_index]
            ):
                for rank, states in visited.items():
                    if node_index in self._playable_nodes[rank] and contains_state(
                        states, previous_state
                    ):
                        yield card, previous_state, rank
