"""The search model for FreeCell, which ignores the order of the columns and of the cells."""

from collections.abc import Iterable, Iterator
from random import Random

from montecarlo.analysis.games.freecell.columns import EMPTY, ColumnTable
from montecarlo.analysis.games.freecell.weights import FreeCellWeights
from montecarlo.analysis.search.card_bitset import get_card_encoding, iter_bits
from montecarlo.analysis.search.model import SearchModel, Successor
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import Move, Position
from montecarlo.games.building.freecell import FreeCell

# (foundation card mask, free cell card mask, then the column ids in ascending order).
type State = tuple[int, ...]
# (card bit, destination): the bit of the target column's top card, or a constant below.
type Step = tuple[int, int]
_EMPTY_COLUMN, _CELL, _FOUNDATION = 0, -1, -2
# (run with its top card first, source column id, target column id, destination as in `Step`). EMPTY
# also stands for no column.
type _Candidate = tuple[tuple[int, ...], int, int, int]


class FreeCellModel(SearchModel[State, Step]):
    def __init__(
        self,
        game: FreeCell,
        position: Position,
        weights: FreeCellWeights,
        *,
        is_staged: bool,
        max_noise: int = 0,
    ) -> None:
        """With `is_staged`, use one queue per foundation card count: slower, but more reliable.

        Each column card costs up to `max_noise` more, from a generator seeded by `position`.
        """
        self.stage_count = len(game.deck) + 1 if is_staged else 1
        self._game, self._position, self._weights = game, position, weights
        self.move_cost = weights.move_cost
        self._encoding = get_card_encoding(game)
        rng = Random(" ".join(str(pile.top) for pile in position.piles))
        self._column_table = ColumnTable(
            self._encoding, weights, lambda: int(max_noise * rng.random())
        )
        self._cell_costs = [
            weights.cell * occupied_count + weights.squared_cells * occupied_count**2
            for occupied_count in range(len(game.cells) + 1)
        ]
        self.start = self.encode_position(position)

    def encode_position(self, position: Position) -> State:
        encoding, piles = self._encoding, position.piles
        columns = (
            self._column_table.push_cards(
                EMPTY, map(encoding.bit_by_card.__getitem__, piles[pile].cards)
            )
            for pile in self._game.columns
        )
        cell_mask = sum(encoding.encode_cards(piles[pile].cards) for pile in self._game.cells)
        return encoding.encode_foundations(position), cell_mask, *sorted(columns)

    def is_won(self, state: State) -> bool:
        return state[0] == self._encoding.deck_mask

    def generate_successors(self, state: State) -> Iterator[Successor[Step, State]]:
        """Yield the successors of `state`, updating the cost only for the changed columns."""
        foundation_mask, cell_mask, *columns = state
        column_table, weights = self._column_table, self._weights
        costs, card_masks = column_table.costs, column_table.card_masks
        visit_counts = column_table.visit_counts
        playable = self._encoding.get_foundation_masks(foundation_mask).playable
        parent_cost = sum([costs[column] for column in columns])
        parent_cost += weights.covering_card * sum(
            [
                column_table.count_covering_cards(playable, column)
                for column in columns
                if card_masks[column] & playable
            ]
        )
        for run, source, target, destination in self._list_candidates(
            foundation_mask, cell_mask, columns
        ):
            card, new_columns, cost = run[-1], columns.copy(), parent_cost
            new_foundation_mask, new_cell_mask = foundation_mask, cell_mask & ~card
            min_visits = covered_delta = 0
            if source:
                new_source = source
                for _ in run:
                    new_source = column_table.parents[new_source]
                new_columns[columns.index(source)] = new_source
                min_visits = visit_counts[new_source] = visit_counts[new_source] + 1
                cost += costs[new_source] - costs[source]
                covered_delta = -(card_masks[new_source] & playable).bit_count()
            if destination == _FOUNDATION:
                new_foundation_mask |= card
            elif destination == _CELL:
                new_cell_mask |= card
            else:
                new_target = new_columns[columns.index(target)] = column_table.push_cards(
                    target, reversed(run)
                )
                visit_counts[new_target] += 1
                min_visits = (
                    min(min_visits, visit_counts[new_target])
                    if source
                    else visit_counts[new_target]
                )
                cost += costs[new_target] - costs[target]
                covered_delta += (card_masks[target] & playable).bit_count()
            new_columns.sort()
            cost += (
                weights.covering_card * covered_delta * len(run)
                + weights.repetition_penalty * min_visits.bit_length()
            )
            cost += self._cell_costs[new_cell_mask.bit_count()]
            yield (
                (card, destination),
                (new_foundation_mask, new_cell_mask, *new_columns),
                new_foundation_mask.bit_count() % self.stage_count,
                cost,
            )

    def _list_candidates(
        self, foundation_mask: int, cell_mask: int, columns: list[int]
    ) -> list[_Candidate]:
        """Return the moves to search, or only a safe foundation move if there is one."""
        game = self._game
        column_table = self._column_table
        successors = self._encoding.tableau_successors
        playable, safe, _ = self._encoding.get_foundation_masks(foundation_mask)
        tops = {column_table.tops[column]: column for column in columns if column}
        candidates: list[_Candidate] = []
        for card in iter_bits(playable & (cell_mask | sum(tops))):
            candidate = (card,), tops.get(card, EMPTY), EMPTY, _FOUNDATION
            if card & safe:  # Any card that could be built on it can go to a foundation.
                return [candidate]
            candidates.append(candidate)
        free_cell_count = len(game.cells) - cell_mask.bit_count()
        empty_column_count = len(columns) - len(tops)
        capacity = game.get_move_capacity(free_cell_count, empty_column_count)
        movable = cell_mask + sum([column_table.run_masks[column] for column in columns])
        for top, target in tops.items():
            if accepted := successors[top] & movable:
                candidates += [
                    ((card,), EMPTY, target, top) for card in iter_bits(accepted & cell_mask)
                ]
                for source in columns:
                    if card := accepted & column_table.run_masks[source]:
                        run = column_table.runs[source]
                        if (count := run.index(card) + 1) <= capacity:
                            candidates.append((run[:count], source, target, top))
        if free_cell_count:
            candidates += [((top,), source, EMPTY, _CELL) for top, source in tops.items()]
        if empty_column_count:
            # Moving a whole column gains nothing. Part of a run can reach an empty column one card
            # at a time, as the supermove rule assumes, and a single card can reach it through a
            # cell.
            capacity = game.get_move_capacity(free_cell_count, empty_column_count - 1)
            candidates += [((card,), EMPTY, EMPTY, _EMPTY_COLUMN) for card in iter_bits(cell_mask)]
            for top, source in tops.items():
                run = column_table.runs[source]
                if (
                    len(run) <= capacity
                    and column_table.run_masks[source] != column_table.card_masks[source]
                ):
                    candidates.append((run, source, EMPTY, _EMPTY_COLUMN))
                if not free_cell_count and len(run) > 1:
                    candidates.append(((top,), source, EMPTY, _EMPTY_COLUMN))
        return candidates

    def expand_steps(self, steps: Iterable[Step]) -> Iterator[Move]:
        game, position = self._game, self._position
        for bit, destination in steps:
            card = self._encoding.card_by_bit[bit]
            if destination == _FOUNDATION:
                targets = (
                    p
                    for p in game.foundations
                    if card in (game.get_accepted_cards(position, p) or ())
                )
            else:
                top, piles = self._encoding.card_by_bit.get(destination), position.piles
                pile_indices = game.cells if destination == _CELL else game.columns
                targets = (pile for pile in pile_indices if piles[pile].top == top)
            move = Move((card,), next(targets))
            position = apply_move(game, position, move)
            yield move
