"""Best-first search through the engine's rules, usable for any game.

Only the cards outside `unseen` are known. A revealed unseen card is a blank: it cannot be moved
or built on. A node in which the stock has dealt an unseen card is not expanded.
"""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from decimal import Decimal
from functools import cache, reduce
from itertools import compress
from operator import add, is_not
from typing import NamedTuple

from montecarlo.analysis.search.frontier import Frontier
from montecarlo.analysis.search.generic.config import SearchConfig
from montecarlo.analysis.search.generic.heuristics import KnownPile
from montecarlo.engine.cards import Card
from montecarlo.engine.game import Game, apply_move
from montecarlo.engine.position import DEAL, Move, Pile, Position
from montecarlo.engine.slots import Role

_UNDEALT_PENALTY = 0.02  # Priority penalty for each earlier node with the same stock size.


class Node(NamedTuple):
    """A search node. It stores no position, since most nodes are never expanded."""

    value: float
    parent: Node | None = None
    move: Move = DEAL
    depth: int = 0
    has_revealed: bool = False  # Whether any move of the line reveals an unseen card.

    @property
    def line(self) -> tuple[Move, ...]:
        node, moves = self, []
        while node.parent:
            moves.append(node.move)
            node = node.parent
        return tuple(reversed(moves))


class _PileSummary(NamedTuple):
    """Cached data for a pile. Piles with the same `label` are equivalent in play."""

    label: int
    value: float
    unseen_count: int


class BestFirstSearch[GameT: Game]:
    """Iterating runs the search. Moves like those in `skip` are barred until a line gains."""

    def __init__(
        self,
        game: GameT,
        config: SearchConfig[GameT],
        start: Position,
        unseen: Set[Card],
        skip: Collection[Move] = (),
    ) -> None:
        self.game, self.unseen, self.config = game, unseen, config
        self.node_count = 0
        self._pile_classes = _classify_piles(game, start, unseen)
        self._labels: dict[object, int] = {}
        self._summaries: list[dict[Pile, _PileSummary]] = [{} for _ in start.piles]
        self._visit_counts: defaultdict[int, int] = defaultdict(int)
        self._counts_by_stock_size: defaultdict[int, int] = defaultdict(int)
        self._stock = None if unseen else game.covering_stock_index
        pile_value_sum = _sum_values(summary.value for summary in self._summarize_piles(start))
        self.root = Node(pile_value_sum + self.config.position_heuristic(game, start))
        self.current_node = self.root  # The last node taken from the frontier.
        # A queued node is paired with its parent's position.
        self.frontier = Frontier(self._make_position_key(start), (self.root, start))
        self._start_score = game.get_score(start)
        labels = [summary.label for summary in self._summarize_piles(start)]
        self._skipped = {_make_move_signature(move, labels) for move in skip}

    def exclude_position(self, position: Position) -> None:
        self.frontier.excluded.add(self._make_position_key(position))

    def __iter__(self) -> Iterator[tuple[Node, Position] | None]:
        """Yield each new (node, position), and None before each expansion as a stopping point."""
        for node, position in self.frontier:
            self.current_node = node
            if node.parent:
                position = apply_move(self.game, position, node.move)
            yield None
            yield from self._expand_node(node, position)

    def _expand_node(self, node: Node, position: Position) -> Iterator[tuple[Node, Position]]:
        game, config = self.game, self.config
        summaries = self._summarize_piles(position)
        labels, pile_values, _ = zip(*summaries, strict=True)
        total, pile_indices = _sum_values(pile_values), range(len(summaries))
        tried_signatures = set()
        # Skip until the line reveals a card or changes the score. Otherwise any neutral move
        # followed by a skipped one would be offered.
        is_skipping = (
            self._skipped
            and not node.has_revealed
            and game.get_score(position) == self._start_score
        )
        skipped = self._skipped if is_skipping else ()
        for move in self._list_candidate_moves(position, labels, skipped):
            if move.to_pile is not None:
                if (signature := (move.cards, labels[move.to_pile])) in tried_signatures:
                    continue
                tried_signatures.add(signature)
            self.node_count += 1
            result = apply_move(game, position, move)
            new_labels, pile_value_sum, revealed_count = list(labels), total, 0
            changed_labels = []
            is_changed = map(is_not, position.piles, result.piles, strict=False)
            for pile_index in compress(pile_indices, is_changed):
                old = summaries[pile_index]
                new = self._summarize_pile(pile_index, result.piles[pile_index])
                new_labels[pile_index] = new.label
                changed_labels.append(new.label)
                pile_value_sum += new.value - old.value
                revealed_count += old.unseen_count - new.unseen_count
            if not self.frontier.try_visit(_make_key(new_labels, result)):
                continue
            value = (
                pile_value_sum
                + config.position_heuristic(game, result)
                - config.move_cost * (node.depth + 1)
            )
            child = Node(value, node, move, node.depth + 1, node.has_revealed or revealed_count > 0)
            if not (revealed_count and move == DEAL):
                penalty = config.repetition_penalty * self._record_visits(changed_labels)
                penalty += self._record_stock_size(result)
                self.frontier.push_node((child, position), penalty - value, self.node_count)
            yield child, result

    def _record_visits(self, labels: list[int]) -> float:
        """Count a visit to each of `labels`, and return log2 of the lowest visit count.

        Without this penalty, the search spends its nodes on permutations of the same few piles.
        """
        for label in labels:
            self._visit_counts[label] += 1
        return _compute_log2(min([self._visit_counts[label] for label in labels], default=1))

    def _record_stock_size(self, position: Position) -> float:
        """Count a node with the stock size of `position`, and return its penalty.

        Dealing lowers the columns' value, so a search that knows the stock would postpone it.
        """
        stock_size = 0 if self._stock is None else len(position.piles[self._stock].cards)
        self._counts_by_stock_size[stock_size] += 1
        return self._counts_by_stock_size[stock_size] * _UNDEALT_PENALTY if stock_size else 0

    def _list_candidate_moves(
        self, position: Position, labels: Sequence[int], skipped: Collection[object]
    ) -> Iterable[Move]:
        """Return the legal moves that use only seen cards, or just a dominant one of them."""
        unseen, piles = self.unseen, position.piles
        moves = self.game.get_legal_moves(position)
        if skipped:
            moves = [move for move in moves if _make_move_signature(move, labels) not in skipped]
        if unseen:
            moves = [
                move
                for move in moves
                if unseen.isdisjoint(move.cards)
                and (move.to_pile is None or unseen.isdisjoint(piles[move.to_pile].cards[-1:]))
            ]
        dominant_move = self.config.find_dominant_move(self.game, position, moves)
        return [dominant_move] if dominant_move else moves

    def _summarize_piles(self, position: Position) -> list[_PileSummary]:
        return [
            self._summarize_pile(pile_index, pile) for pile_index, pile in enumerate(position.piles)
        ]

    def _summarize_pile(self, pile_index: int, pile: Pile) -> _PileSummary:
        if summary := self._summaries[pile_index].get(pile):
            return summary
        cards, hidden = pile
        role = self.game.slots[pile_index].role
        # For cards out of play, only the count and the top card are relevant.
        relevant_cards = {Role.FOUNDATION: cards[-1:], Role.DISCARDS: ()}.get(role, cards)
        signature = (
            self._pile_classes[pile_index],
            len(cards),
            hidden,
            *[card[:2] for card in relevant_cards],
        )
        if self.config.compares_tops_only:
            signature = pile_index, 0, hidden, *cards[-1:]
        known_cards = [card for card in cards if card not in self.unseen]
        summary = self._summaries[pile_index][pile] = _PileSummary(
            self._labels.setdefault(signature, len(self._labels)),
            self.config.pile_heuristic(
                self.game, KnownPile(pile_index, role, known_cards, len(cards), hidden)
            ),
            sum(card in self.unseen for card in cards[:hidden]),
        )
        return summary

    def _make_position_key(self, position: Position) -> bytes:
        return _make_key([summary.label for summary in self._summarize_piles(position)], position)


# A daily deal is the first shuffle that the search wins, so its arithmetic must be identical on
# every platform.
def _sum_values(pile_values: Iterable[float]) -> float:
    """Add from left to right. The built-in `sum` rounds differently, which changes the deals."""
    return reduce(add, pile_values)


@cache
def _compute_log2(count: int) -> float:
    """Return log2(`count`) portably. The last digit of `math.log2` depends on the platform."""
    return float(Decimal(count).ln() / Decimal(2).ln())


def _make_move_signature(move: Move, labels: Sequence[int]) -> object:
    """Return a key that ignores the order of a pair and the choice among equivalent targets."""
    return frozenset(move.cards), None if move.to_pile is None else labels[move.to_pile]


def _make_key(labels: list[int], position: Position) -> bytes:
    """Return a collision-free key for a position, so that exhausting the search is a proof."""
    return array("q", [*sorted(labels), position.pass_count, position.counter]).tobytes()


def _classify_piles(game: Game, start: Position, unseen: Set[Card]) -> list[int]:
    """Return a class number for each pile. Interchangeable piles share one."""
    classes = list(range(len(game.slots)))
    for group in game.get_interchangeable_piles(start, unseen):
        for pile_index in group:
            classes[pile_index] = group[0]
    return classes
