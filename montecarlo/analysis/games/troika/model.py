"""The search model for Troika, with the piles grouped by their top rank.

Cards move only within their group. Moving a card off another of its rank is reversible, so all
arrangements connected by such moves share one group id, and a step is an irreversible move.
"""

from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

from montecarlo.analysis.games.troika.weights import TroikaWeights
from montecarlo.analysis.search.model import SearchModel, Successor
from montecarlo.engine.cards import KING, Card
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import Move, Position
from montecarlo.games.building.troika import MAX_PILE_HEIGHT, Troika

type Cards = tuple[Card, ...]
type Group = tuple[Cards, ...]  # In sorted order.
# (mask of the cards that the foundations accept, then each rank's group id).
type State = tuple[int, ...]


class Step(NamedTuple):
    """Rearrange a group into `arrangement`, then move `card` to `target_card`.

    A `target_card` of None means a foundation.
    """

    arrangement: Group
    card: Card
    target_card: Card | None


class _Transition(NamedTuple):
    step: Step
    foundation_bit: int  # The card's bit for a foundation move, or else 0.
    is_safe: bool
    remaining_id: int  # The id of the group after the step.
    uncovered: Cards  # A pile that now belongs to another group.


class TroikaModel(SearchModel[State, Step]):
    def __init__(self, game: Troika, position: Position, weights: TroikaWeights) -> None:
        self._game, self._position, self._weights = game, position, weights
        self._bit_by_card = {card: 1 << index for index, card in enumerate(sorted(game.deck))}
        self._foundation_successors = {
            bit: self._encode_cards(game.foundation_successors[card])
            for card, bit in self._bit_by_card.items()
        }
        self._ranks = {bit: card.rank for card, bit in self._bit_by_card.items()}
        self._group_ids: dict[Group, int] = {}
        self._groups: list[Group] = []
        self._sizes: list[int] = []
        self._costs: list[int] = []
        self._transitions: dict[int, list[_Transition]] = {}
        self._join_cache: dict[tuple[int, Cards], int] = {}
        playable = sum(
            self._encode_cards(game.get_accepted_cards(position, pile) or ())
            for pile in game.foundations
        )
        self.start = (
            playable,
            *(self._get_group_id(self._extract_group(position, r)) for r in range(1, KING + 1)),
        )
        self.stage_count = len(game.deck) + 1

    def _encode_cards(self, cards: Iterable[Card]) -> int:
        return sum(self._bit_by_card[card] for card in cards)

    def _extract_group(self, position: Position, rank: int) -> Group:
        piles = (position.piles[column].cards for column in self._game.columns)
        return tuple(sorted(pile for pile in piles if pile and pile[-1].rank == rank))

    def _get_group_id(self, piles: Iterable[Cards]) -> int:
        """Return the id of the group of `piles`, registering all its arrangements if it is new."""
        if (group := tuple(sorted(piles))) not in self._group_ids:
            self._group_ids |= dict.fromkeys(_find_arrangements(group), len(self._groups))
            self._groups.append(group)
            self._sizes.append(sum(map(len, group)))
            self._costs.append(sum(map(self._weights.compute_pile_cost, group)))
        return self._group_ids[group]

    def generate_successors(self, state: State) -> list[Successor[Step, State]]:
        """Return the successors of `state`, or only a safe foundation move if there is one.

        Bits ascend by rank, so `playable & -playable` is a playable card of the lowest rank.
        """
        playable, *group_ids = state
        stage = self.stage_count - 1 - sum(map(self._sizes.__getitem__, group_ids))
        lowest_rank = self._ranks[playable & -playable]
        successors: list[Successor[Step, State]] = []
        for rank, group_id in enumerate(group_ids, 1):
            if group_id not in self._transitions:
                self._transitions[group_id] = self._find_transitions(group_id)
            transitions = self._transitions[group_id]
            for step, foundation_bit, is_safe, remaining_id, uncovered in transitions:
                if foundation_bit & ~playable:
                    continue
                child = list(state)
                child[rank] = remaining_id
                if uncovered:
                    child[uncovered[-1].rank] = self._add_pile(child[uncovered[-1].rank], uncovered)
                if foundation_bit:
                    child[0] = (
                        playable ^ foundation_bit | self._foundation_successors[foundation_bit]
                    )
                cost = sum(map(self._costs.__getitem__, child[1:]))
                successors.append((step, tuple(child), stage + bool(foundation_bit), cost))
                # If no lower rank is playable, any card that could be moved onto this one can go to
                # a foundation instead.
                if foundation_bit and (is_safe or rank == lowest_rank):
                    return successors[-1:]
        return successors

    def _add_pile(self, group_id: int, pile: Cards) -> int:
        """Return the id of the group `group_id` with `pile` added."""
        if (group_id, pile) not in self._join_cache:
            self._join_cache[group_id, pile] = self._get_group_id([*self._groups[group_id], pile])
        return self._join_cache[group_id, pile]

    def _find_transitions(self, group_id: int) -> list[_Transition]:
        """Return the distinct irreversible moves from any arrangement of `group_id`."""
        transitions = {}
        for group in _find_arrangements(self._groups[group_id]):
            for source, target, others in _generate_group_moves(group):
                if not _has_same_rank_beneath(source):
                    step = Step(group, source[-1], target[-1])
                    remaining_id = self._get_group_id(others)
                    transitions[0, remaining_id, source[:-1]] = _Transition(
                        step, 0, False, remaining_id, source[:-1]
                    )
            for source in group:
                step, foundation_bit = Step(group, source[-1], None), self._bit_by_card[source[-1]]
                remaining_id = self._get_group_id(pile for pile in group if pile != source)
                # Removing such a card leaves at least the capacity that it offered.
                is_safe = len(source) == MAX_PILE_HEIGHT or _has_same_rank_beneath(source)
                transitions[foundation_bit, remaining_id, source[:-1]] = _Transition(
                    step, foundation_bit, is_safe, remaining_id, source[:-1]
                )
        return list(transitions.values())

    def is_won(self, state: State) -> bool:
        return not state[0]

    def expand_steps(self, steps: Iterable[Step]) -> Iterator[Move]:
        game, position = self._game, self._position
        for step in steps:
            setup_moves = _find_arrangements(self._extract_group(position, step.card.rank))[
                step.arrangement
            ]
            for card, target_card in (*setup_moves, step[1:]):
                if target_card:
                    move = Move((card,), position.get_pile_indices()[target_card])
                else:
                    [move] = (m for m in game.get_foundation_moves(position) if m.cards == (card,))
                yield move
                position = apply_move(game, position, move)


def _has_same_rank_beneath(pile: Cards) -> bool:
    return len(pile) > 1 and pile[-1].rank == pile[-2].rank


def _generate_group_moves(group: Group) -> Iterator[tuple[Cards, Cards, list[Cards]]]:
    """Yield (source, target, all piles but the source after the move) for each move in `group`.

    A pile's only card is never moved, since that uncovers nothing and loses the pile.
    """
    for source, target in permutations(group, 2):
        if len(source) > 1 and len(target) < MAX_PILE_HEIGHT:
            others = [pile for pile in group if pile not in (source, target)]
            yield source, target, [*others, target + source[-1:]]


def _find_arrangements(start: Group) -> dict[Group, tuple[tuple[Card, Card], ...]]:
    """Map each arrangement that reversible moves reach from `start` to a shortest path."""
    paths: dict[Group, tuple[tuple[Card, Card], ...]] = {start: ()}
    for group in (queue := [start]):
        for source, target, others in _generate_group_moves(group):
            if (
                _has_same_rank_beneath(source)
                and (result := tuple(sorted([*others, source[:-1]]))) not in paths
            ):
                paths[result] = (*paths[group], (source[-1], target[-1]))
                queue.append(result)
    return paths
