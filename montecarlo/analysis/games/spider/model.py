"""The search model for finding Spider wins with every card known.

It never splits a same-suit run. Splits are seldom needed, and omitting them finds wins much
sooner, but exhausting this model does not prove a loss.
"""

from collections.abc import Iterable, Iterator

from montecarlo.analysis.games.spider.faces import (
    NO_FACE,
    Step,
    expand_steps,
    get_face_table,
)
from montecarlo.analysis.games.spider.weights import SolverWeights
from montecarlo.analysis.search.model import SearchModel, Successor
from montecarlo.engine.cards import ACE, KING
from montecarlo.engine.position import Move, Pile, Position
from montecarlo.games.building.spider import Spider


class _Column:
    """A trie node: a top card and its parent column. Interned, so it compares by identity."""

    __slots__ = (
        "break_count",
        "children",
        "cost",
        "face",
        "height",
        "hidden_count",
        "parent",
        "rank",
        "run",
        "visit_count",
    )

    def __init__(self) -> None:
        self.face, self.parent = NO_FACE, self
        self.rank = self.height = self.hidden_count = self.break_count = 0
        self.cost = self.visit_count = 0
        self.run: tuple[int, ...] = ()  # The movable run, top card last.
        self.children: dict[int, _Column] = {}  # Keyed by face id, negated if face down.


# (number of rows dealt, columns).
type State = tuple[int, tuple[_Column, ...]]


class SpiderModel(SearchModel[State, Step]):
    is_complete = False

    def __init__(self, game: Spider, position: Position, weights: SolverWeights) -> None:
        self._game, self._position, self._faces = game, position, get_face_table(game)
        assert game.stock_index is not None
        stock = [
            self._faces.id_by_card[card]
            for card in reversed(position.piles[game.stock_index].cards)
        ]
        width = len(game.columns)
        self._rows = [stock[first : first + width] for first in range(0, len(stock), width)]
        self._empty, self._weights = _Column(), weights
        self.stage_count = len(self._rows) + 1
        self.start = 0, tuple(self._encode_pile(position.piles[column]) for column in game.columns)
        self._goal_state = len(self._rows), (self._empty,) * width

    def _encode_pile(self, pile: Pile) -> _Column:
        column = self._empty
        for depth, face in enumerate(map(self._faces.id_by_card.__getitem__, pile.cards)):
            column = self._push_card(column, -face if depth < pile.hidden_count else face)
        return column

    def _push_card(self, column: _Column, card: int) -> _Column:
        """Return `column` with `card` on top: a face id, negated for a face-down card."""
        if existing := column.children.get(card):
            return existing
        faces, weights = self._faces, self._weights
        child = column.children[card] = _Column()
        face = child.face = abs(card)
        child.rank, child.parent, child.height = faces.ranks[face], column, column.height + 1
        child.hidden_count, child.break_count = column.hidden_count, column.break_count
        child.cost, child.run = column.cost, (face,)
        if face in faces.run_successors[column.face]:
            child.run = (*column.run, face)
            child.cost += weights.run_length * len(column.run)
        elif column.height:
            is_built = face in faces.tableau_successors[column.face]
            child.break_count += not is_built
            child.cost += weights.compute_break_cost(child.rank, column.rank, is_built)
            stacked_cost = weights.stacked_run_break if is_built else weights.stacked_sequence_break
            child.cost += stacked_cost * column.break_count
        if card < 0:
            child.hidden_count, child.run = child.height, ()
            child.cost += weights.hidden + weights.hidden_depth * column.hidden_count
        return child

    def _push_cards(self, column: _Column, cards: Iterable[int]) -> _Column:
        """Return `column` with `cards` on top, removing a completed king-to-ace run."""
        for card in cards:
            column = column.children.get(card) or self._push_card(column, card)
        return self._remove_run(column) if len(column.run) == KING else column

    def _remove_run(self, column: _Column) -> _Column:
        """Return `column` without its top run, and with the next card face up."""
        for _ in column.run:
            column = column.parent
        reveals_card = column.height and not column.run
        return self._push_card(column.parent, column.face) if reveals_card else column

    def is_won(self, state: State) -> bool:
        return state == self._goal_state

    def generate_successors(self, state: State) -> Iterator[Successor[Step, State]]:
        row_count, columns = state
        faces, heights = self._faces, [column.height for column in columns]
        if row_count < len(self._rows) and (
            all(heights) or not self._game.can_fill_columns(sum(heights))
        ):
            row = zip(columns, self._rows[row_count], strict=True)
            dealt_columns = tuple(self._push_cards(column, (card,)) for column, card in row)
            cost = self._compute_cost(dealt_columns)
            yield None, (row_count + 1, dealt_columns), row_count + 1, cost
        targets: dict[int, list[int]] = {}
        for target, column in enumerate(columns):
            for face in faces.tableau_successors[column.face]:
                targets.setdefault(face, []).append(target)
        empty_targets = [heights.index(0)] if 0 in heights else []
        for source, column in enumerate(columns):
            if run := column.run:
                for target in targets.get(run[0], []) + empty_targets * (len(run) < column.height):
                    new_columns = list(columns)
                    new_source = new_columns[source] = self._remove_run(column)
                    new_target = new_columns[target] = self._push_cards(columns[target], run)
                    new_source.visit_count += 1
                    new_target.visit_count += 1
                    min_visits = min(new_source.visit_count, new_target.visit_count)
                    cost = self._compute_cost(new_columns)
                    cost += self._weights.repetition_penalty * min_visits.bit_length()
                    step = source, len(run), target
                    yield step, (row_count, tuple(new_columns)), row_count, cost

    def _compute_cost(self, columns: Iterable[_Column]) -> int:
        """Return the heuristic cost of `columns`.

        Bit r of `rank_mask` is set if a top card has rank r. The shift drops empty columns (rank 0)
        and aces, which accept no card by rank.
        """
        cost = card_count = empty_count = rank_mask = 0
        for column in columns:
            cost += column.cost
            card_count += column.height
            empty_count += not column.height
            rank_mask |= 1 << column.rank
        weights = self._weights
        return (
            cost
            + weights.distinct_rank * (rank_mask >> ACE + 1).bit_count()
            - weights.completed_run * (card_count // KING)
            + weights.compute_empty_column_cost(empty_count)
        )

    def expand_steps(self, steps: Iterable[Step]) -> Iterator[Move]:
        return expand_steps(self._game, self._position, steps)
