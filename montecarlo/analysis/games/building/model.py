"""The search model for building games with face-up columns and an optional stock.

A pile is a `bytes` of card classes, bottom card first. The stock either deals rows to the
columns or is turned one card at a time.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial

from montecarlo.analysis.games.building.card_classes import get_card_classes
from montecarlo.analysis.games.building.piles import (
    PileCostCache,
    RemainingSequences,
    compute_foundation_info,
    list_movable_runs,
)
from montecarlo.analysis.games.building.weights import BuildingWeights
from montecarlo.analysis.search.model import SearchModel, Successor
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.shared.piles import EMPTY_PILE, replace_piles

type Columns = tuple[bytes, ...]
# (cards that each foundation still needs, waste, stock, redeals left).
type OffTableau = tuple[RemainingSequences, bytes, bytes, int]
type State = tuple[Columns, OffTableau]
type Step = tuple[int, int, int] | None  # (source, card count, target), or None for a stock move.
_WASTE, _FOUNDATION = -1, -2


class BuildingModel(SearchModel[State, Step]):
    """A state keeps its columns sorted, except those that the stock will still deal to."""

    expansions_per_yield = 10

    def __init__(self, game: BuildingGame, position: Position, weights: BuildingWeights) -> None:
        self._game, self._position, self._weights = game, position, weights
        self.move_cost, self.is_complete = weights.move_cost, not weights.prunes_run_splits
        self._classes = classes = get_card_classes(game)
        self._column_costs = PileCostCache(partial(weights.compute_column_cost, classes))
        self._waste_costs = PileCostCache(partial(weights.compute_waste_cost, classes))
        self._get_foundation_info = cache(partial(compute_foundation_info, classes))
        self._get_movable_runs = cache(partial(list_movable_runs, classes, self._column_costs))
        self._visit_counts: defaultdict[bytes, int] = defaultdict(int)
        self._start_sequences = classes.list_remaining_sequences(position)
        first, second, *_ = game.columns
        self._can_build = first in game.targets
        cleared = replace_piles(position, {first: EMPTY_PILE})
        self._can_fill_from_columns = self._can_build and not game.get_move_restriction(
            cleared, second, 1, first
        )
        [self.start] = self.encode_positions([position])
        _, waste, stock, redeals = self.start[1]
        self._talon_size, self._start_redeals = len(waste + stock), redeals
        foundation_info = self._get_foundation_info(self._start_sequences)
        self._start_remaining_count = foundation_info.remaining_count
        self.stage_count = self._talon_size * (redeals + 1) + self._start_remaining_count + 1

    def encode_positions(self, positions: Iterable[Position]) -> Iterator[State]:
        game, score = self._game, self._game.get_score(self._position)
        assert game.pass_limit
        for position in positions:
            if game.get_score(position) == score:
                piles = [self._classes.encode_cards(pile.cards) for pile in position.piles]
                waste = piles[game.talon.waste_index] if game.talon else b""
                stock = b"" if game.stock_index is None else piles[game.stock_index]
                columns = tuple(piles[pile_index] for pile_index in self._order_columns(position))
                redeals = game.pass_limit - 1 - position.pass_count
                yield columns, (self._start_sequences, waste, stock, redeals)

    def _order_columns(self, position: Position) -> list[int]:
        """Return the pile indices of the columns, in the order that a state stores them."""
        game, piles = self._game, position.piles
        deal_targets = (
            game.deal_target_piles
            if game.stock_index is not None and piles[game.stock_index].cards
            else ()
        )
        others = [pile_index for pile_index in game.columns if pile_index not in deal_targets]
        return [
            *deal_targets,
            *sorted(
                others, key=lambda pile_index: self._classes.encode_cards(piles[pile_index].cards)
            ),
        ]

    def generate_successors(self, state: State) -> list[Successor[Step, State]]:
        columns, off_tableau = state
        sequences, waste, stock, redeals = off_tableau
        playable, safe, _ = self._get_foundation_info(sequences)
        plays = [
            (index, pile[-1]) for index, pile in enumerate(columns) if pile and pile[-1] in playable
        ]
        plays += [(_WASTE, top) for top in waste[-1:] if top in playable]
        safe_plays = [play for play in plays if play[1] in safe][:1]
        successors = []
        for source, card in safe_plays or plays:
            new_columns, new_waste = list(columns), waste[:-1] if source == _WASTE else waste
            if source != _WASTE:
                new_columns[source] = new_columns[source][:-1]
            child = playable[card], new_waste, stock, redeals
            successors.append(self._make_successor((source, 1, _FOUNDATION), new_columns, child))
        if safe_plays:
            return successors
        if self._can_build:
            successors += self._generate_tableau_moves(columns, off_tableau)
        if stock or (waste and redeals):
            successors.append(self._make_stock_successor(columns, off_tableau))
        return successors

    def _generate_tableau_moves(
        self, columns: Columns, off_tableau: OffTableau
    ) -> Iterator[Successor[Step, State]]:
        sequences, waste, stock, redeals = off_tableau
        column_costs, visit_counts, weights = self._column_costs, self._visit_counts, self._weights
        fixed_count = len(self._game.deal_target_piles) if stock else 0
        playable = self._get_foundation_info(sequences).sequences_after
        targets_by_card: defaultdict[int, list[int]] = defaultdict(list)
        empty_columns = []
        for index, pile in enumerate(columns):
            if pile:
                for card in self._classes.tableau_successors[pile[-1]]:
                    targets_by_card[card].append(index)
            # Empty sorted columns are interchangeable, so use only the first.
            elif index <= fixed_count:
                empty_columns.append(index)
        for target in targets_by_card[waste[-1]] + empty_columns if waste else ():
            new_columns = list(columns)
            new_columns[target] = pile = new_columns[target] + waste[-1:]
            visit_counts[pile] += 1
            step, new_off_tableau = (_WASTE, 1, target), (sequences, waste[:-1], stock, redeals)
            penalty = weights.repetition_penalty * visit_counts[pile].bit_length()
            yield self._make_successor(step, new_columns, new_off_tableau, penalty)
        # Most moves are between columns, so compute their costs incrementally.
        _, _, stage, parent_cost = self._make_successor(None, list(columns), off_tableau)
        empty_columns *= self._can_fill_from_columns
        for source, pile in enumerate(columns):
            for run, remainder, saving, is_split in self._get_movable_runs(pile):
                if is_split and weights.prunes_run_splits and remainder[-1] not in playable:
                    continue
                for target in targets_by_card[run[0]] + empty_columns:
                    if target != source:
                        new_columns = list(columns)
                        new_columns[source] = remainder
                        new_columns[target] = target_pile = columns[target] + run
                        new_columns[fixed_count:] = sorted(new_columns[fixed_count:])
                        visit_counts[remainder] += 1
                        visit_counts[target_pile] += 1
                        cost_delta = (
                            column_costs[target_pile] - column_costs[columns[target]] - saving
                        )
                        cost_delta += (
                            weights.repetition_penalty
                            * min(visit_counts[remainder], visit_counts[target_pile]).bit_length()
                        )
                        yield (
                            (source, len(run), target),
                            (tuple(new_columns), off_tableau),
                            stage,
                            parent_cost + cost_delta,
                        )

    def _make_stock_successor(
        self, columns: Columns, off_tableau: OffTableau
    ) -> Successor[Step, State]:
        sequences, waste, stock, redeals = off_tableau
        new_columns = list(columns)
        if not stock:
            return self._make_successor(
                None, new_columns, (sequences, b"", waste[::-1], redeals - 1)
            )
        if not (target_count := len(self._game.deal_target_piles)):
            return self._make_successor(
                None, new_columns, (sequences, waste + stock[-1:], stock[:-1], redeals)
            )
        for index, card in enumerate(stock[::-1][:target_count]):
            new_columns[index] += bytes([card])
        return self._make_successor(
            None, new_columns, (sequences, waste, stock[:-target_count], redeals)
        )

    def _make_successor(
        self, step: Step, columns: list[bytes], off_tableau: OffTableau, penalty: int = 0
    ) -> Successor[Step, State]:
        """Sort `columns` in place, and return the successor with its stage and cost."""
        sequences, waste, stock, redeals = off_tableau
        weights, fixed_count = self._weights, len(self._game.deal_target_piles) if stock else 0
        columns[fixed_count:] = sorted(columns[fixed_count:])
        stage = self._talon_size * (self._start_redeals - redeals + 1) - len(stock)
        if weights.has_eager_stages or not (stock or redeals):
            stage += (
                self._start_remaining_count - self._get_foundation_info(sequences).remaining_count
            )
        cost = (
            sum(map(self._column_costs.__getitem__, columns)) + self._waste_costs[waste] + penalty
        )
        cost += len(stock) * (weights.card + weights.off_tableau)
        return step, (tuple(columns), off_tableau), stage, cost

    def is_won(self, state: State) -> bool:
        """Return whether the last remaining sequence is empty. They are sorted, so all are."""
        return not state[1][0][-1]

    def expand_steps(self, steps: Iterable[Step]) -> Iterator[Move]:
        game, position = self._game, self._position
        for step in steps:
            yield (move := self._convert_step(position, *step) if step else DEAL)
            position = apply_move(game, position, move)

    def _convert_step(self, position: Position, source: int, count: int, target: int) -> Move:
        game, piles, pile_indices = self._game, position.piles, self._order_columns(position)
        pile_indices += [game.talon.waste_index] if game.talon else []
        card = piles[pile_indices[source]].cards[-count]
        if target != _FOUNDATION:
            return Move((card,), pile_indices[target])
        accepting_foundations = [
            pile
            for pile in game.foundations
            if card in (game.get_accepted_cards(position, pile) or ())
        ]
        return Move((card,), min(accepting_foundations, key=lambda pile: len(piles[pile].cards)))
