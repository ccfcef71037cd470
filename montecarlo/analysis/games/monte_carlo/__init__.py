"""The analyzer for Monte Carlo and its variants. See docs/development/solver.md."""

from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from montecarlo.analysis.analyzer import Analyzer
from montecarlo.analysis.results import Difficulty, Hint, Rule, Solution, Solvability
from montecarlo.analysis.tasks import Task
from montecarlo.engine.deals import Deal, generate_random_deals
from montecarlo.engine.position import MaskedPosition, Move, Position
from montecarlo.games.monte_carlo import STOCK, Consolidation, MonteCarlo
from montecarlo.i18n import gettext

if TYPE_CHECKING:
    from montecarlo.analysis.games.monte_carlo.deals.grading import (
        ColumnsGrader,
        SimulationGrader,
    )
    from montecarlo.analysis.games.monte_carlo.estimator import WinProbabilityEstimator
    from montecarlo.analysis.games.monte_carlo.hints import MonteCarloHintPolicy
    from montecarlo.analysis.games.monte_carlo.solver import MonteCarloSolver
    from montecarlo.analysis.games.monte_carlo.variants.deduction import DeductiveSolver
    from montecarlo.analysis.move_evaluation import TurnEvaluation, WinProbabilities
    from montecarlo.analysis.review.game_review import GameReview

# Skipping a hard deal is faster than solving it.
_DEAL_NODE_LIMIT, _COLUMNS_DEAL_NODE_LIMIT = 600, 2_000
_GRADING_NODE_LIMIT = 100_000


class MonteCarloAnalyzer(Analyzer):
    """Imports its components on first use, so that resuming a game loads no solver."""

    game: MonteCarlo
    node_limit = 1_000_000
    long_node_limit, loss_node_limit = 2_500_000, 300_000
    has_grades = has_fast_deals = True

    def __init__(self, game: MonteCarlo) -> None:
        self.game = game

    @cached_property
    def _solver(self) -> MonteCarloSolver:
        from montecarlo.analysis.games.monte_carlo.model import MonteCarloModel
        from montecarlo.analysis.games.monte_carlo.solver import MonteCarloSolver

        return MonteCarloSolver(MonteCarloModel(self.game))

    @cached_property
    def _estimator(self) -> WinProbabilityEstimator:
        from montecarlo.analysis.games.monte_carlo.estimator import WinProbabilityEstimator

        return WinProbabilityEstimator(self._solver)

    @cached_property
    def _hint_policy(self) -> MonteCarloHintPolicy:
        from montecarlo.analysis.games.monte_carlo.hints import ProbabilityHintPolicy
        from montecarlo.analysis.games.monte_carlo.variants.no_consolidation import (
            DeductiveHintPolicy,
        )

        return (
            ProbabilityHintPolicy(self._estimator)
            if self.game.has_consolidation
            else DeductiveHintPolicy(self._solver)
        )

    @cached_property
    def _grader(self) -> SimulationGrader | ColumnsGrader:
        from montecarlo.analysis.games.monte_carlo.deals.grading import (
            ColumnsGrader,
            SimulationGrader,
        )

        model = self._solver.model
        return (
            SimulationGrader(model) if model.consolidates_in_reading_order else ColumnsGrader(model)
        )

    @cached_property
    def _deductive_solver(self) -> DeductiveSolver:
        from montecarlo.analysis.games.monte_carlo.variants.deduction import DeductiveSolver

        return DeductiveSolver(self._solver.model)

    def find_hint(self, masked: MaskedPosition, history: Sequence[MaskedPosition]) -> Task[Hint]:
        return self._hint_policy.find_hint(masked)

    def find_hint_move(self, masked: MaskedPosition) -> Task[Move | None]:
        return self._hint_policy.find_hint_move(masked)

    def estimate_win_probabilities(
        self, masked: MaskedPosition, on_progress: Callable[[WinProbabilities], object] | None
    ) -> Task[WinProbabilities]:
        return self._estimator.estimate_win_probabilities(masked, on_progress)

    def evaluate_turn(self, masked: MaskedPosition, moves: Sequence[Move]) -> Task[TurnEvaluation]:
        from montecarlo.analysis.games.monte_carlo.turns import evaluate_turn

        return evaluate_turn(self._estimator, masked, moves)

    def review_game(self, positions: Sequence[MaskedPosition], moves: Sequence[Move]) -> GameReview:
        from montecarlo.analysis.games.monte_carlo.review import MonteCarloReview

        return MonteCarloReview(self._estimator, positions, moves)

    def find_broken_rule(self, masked: MaskedPosition, turn: TurnEvaluation) -> Rule | None:
        from montecarlo.analysis.games.monte_carlo.strategy import Strategy

        model = self._solver.model
        if not model.consolidates_in_reading_order:
            return None
        moves_by_mask = model.get_discard_moves(self.game.get_grid(masked))
        played, better = (
            tuple(mask for mask, move in moves_by_mask.items() if move in discards)
            for discards in (turn.played, turn.better)
        )
        return Strategy(self._solver).find_broken_rule(
            model.encode_position(masked), played, better
        )

    def solve_position(self, position: Position, node_limit: int) -> Task[Solution]:
        model = self._solver.model
        result = yield from self._solver.solve_state(model.encode_position(position), node_limit)
        return Solution(
            result.solvability, model.decode_rounds(position, result.rounds), result.node_count
        )

    def find_finishing_line(self, position: Position) -> Task[tuple[Move, ...]]:
        if len(position.piles[STOCK].cards) > 1:  # A single stock card is known by elimination.
            return ()
        from montecarlo.analysis.games.monte_carlo.auto_finish import find_finishing_rounds

        model = self._solver.model
        return model.decode_rounds(
            position, (yield from find_finishing_rounds(model, model.encode_position(position)))
        )

    def grade_deal(self, deal: Deal) -> Task[Difficulty | None]:
        opening_position = self.game.deal_cards(deal.cards)
        if (
            self.game.has_consolidation
            and not (yield from self.solve_position(opening_position, _GRADING_NODE_LIMIT)).moves
        ):
            return None
        return (yield from self._grade_position(opening_position))

    def describe_difficulties(self) -> dict[Difficulty, str]:
        grades = (
            self._grader.describe_grades()
            if self.game.has_consolidation
            else self._deductive_solver.describe_grades()
        )
        # Translators: Describes a kind of deal. The solver is the program's search for a win.
        winnable = {Difficulty.WINNABLE: gettext("Any deal that the solver has won.")}
        return winnable | grades | super().describe_difficulties()

    def generate_deal(self, difficulty: Difficulty, rng: Random) -> Task[Deal]:
        if difficulty is Difficulty.ANY:
            return super().generate_deal(difficulty, rng)
        in_columns = self.game.consolidation is Consolidation.IN_COLUMNS
        node_limit = _COLUMNS_DEAL_NODE_LIMIT if in_columns else _DEAL_NODE_LIMIT
        return self._find_winnable_deal(difficulty, rng, node_limit)

    def generate_daily_deal(self, rng: Random) -> Task[Deal]:
        # With the full node limit, the chosen deal depends only on the rules.
        return self._find_winnable_deal(Difficulty.WINNABLE, rng, self.node_limit)

    def _find_winnable_deal(
        self, difficulty: Difficulty, rng: Random, node_limit: int
    ) -> Task[Deal]:
        if self.game.has_constructed_deals:
            from montecarlo.analysis.games.monte_carlo.deals.generator import construct_deal

            return (yield from construct_deal(self._deductive_solver, difficulty, rng))
        while True:
            deal = next(generate_random_deals(rng, self.game.make_numbered_deal))
            position = self.game.deal_cards(deal.cards)
            yield
            if difficulty is Difficulty.WINNABLE or difficulty is (
                yield from self._grade_position(position)
            ):
                solution = yield from self.solve_position(position, node_limit)
                if solution.solvability is Solvability.WINNABLE:
                    return deal

    def _grade_position(self, opening_position: Position) -> Task[Difficulty | None]:
        grader = self._grader if self.game.has_consolidation else self._deductive_solver
        return grader.grade_state(self._solver.model.encode_position(opening_position))
