"""The search model for Paganini: one byte per cell, a card's 1-based deck index or 0 for a gap."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from montecarlo.analysis.games.paganini.weights import PaganiniWeights
from montecarlo.analysis.search.model import SearchModel, Successor
from montecarlo.engine.position import Move, Position
from montecarlo.games.building.paganini import ROW_COUNT, ROW_LENGTH, Paganini

type Step = tuple[int, int]  # (card number, index of the gap that it fills).


class PaganiniModel(SearchModel[bytes, Step]):
    """A state's stage is the number of cards directly after their predecessor in suit."""

    stage_count = ROW_COUNT * ROW_LENGTH
    expansions_per_yield = 50

    def __init__(self, game: Paganini, position: Position, weights: PaganiniWeights) -> None:
        self._cards, self._repetition_penalty = game.deck, weights.repetition_penalty
        self._numbers = numbers = {None: 0} | {card: n for n, card in enumerate(game.deck, 1)}
        self._next = [
            0,
            *(
                sum(numbers[successor] for successor in game.foundation_successors[card])
                for card in game.deck
            ),
        ]
        self._previous = [0] * len(numbers)
        for card in set(game.deck) - set(game.aces):  # The aces never move.
            self._previous[self._next[numbers[card]]] = numbers[card]
        self._previous[0] = 0
        [self.start] = self.encode_positions([position])
        goal = bytearray(self.start)
        for pile_index in game.sources:
            goal[pile_index] = self._next[goal[pile_index - 1]]
        self._goal = bytes(goal)
        self._cell_costs = [
            [
                card
                and weights.misplaced * (index != goal_index)
                + weights.distance * abs(index % ROW_LENGTH - goal_index % ROW_LENGTH)
                for index in range(len(goal))
            ]
            for card, goal_index in enumerate(map(goal.index, range(len(numbers))))
        ]
        self._step_counts: defaultdict[Step, int] = defaultdict(int)

    def encode_positions(self, positions: Iterable[Position]) -> Iterator[bytes]:
        # Repeat the first ace at the end as a sentinel, so that every gap has two neighbors.
        layouts = ((*position.piles, position.piles[0]) for position in positions)
        return (bytes(self._numbers[pile.top] for pile in piles) for piles in layouts)

    def generate_successors(self, state: bytes) -> Iterator[Successor[Step, bytes]]:
        following, previous, cell_costs = self._next, self._previous, self._cell_costs
        link_count = sum([following[a] == b != 0 for a, b in pairwise(state)])
        cost = sum([cell_costs[card][index] for index, card in enumerate(state)])
        gap = 0
        for _ in range(ROW_COUNT):
            gap = state.index(0, gap + 1)
            for card in filter(None, (following[state[gap - 1]], previous[state[gap + 1]])):
                index, child = state.index(card), bytearray(state)
                child[index], child[gap] = 0, card
                broken_links = (following[state[index - 1]] == card) + (
                    previous[state[index + 1]] == card
                )
                new_links = (following[child[gap - 1]] == card) + (previous[child[gap + 1]] == card)
                self._step_counts[card, gap] += 1
                cost_delta = cell_costs[card][gap] - cell_costs[card][index]
                cost_delta += self._repetition_penalty * self._step_counts[card, gap].bit_length()
                yield (
                    (card, gap),
                    bytes(child),
                    link_count + new_links - broken_links,
                    cost + cost_delta,
                )

    def is_won(self, state: bytes) -> bool:
        return state == self._goal

    def expand_steps(self, steps: Iterable[Step]) -> Iterator[Move]:
        return (Move((self._cards[card - 1],), gap) for card, gap in steps)
