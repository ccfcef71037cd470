"""The analyzer for FreeCell."""

from collections.abc import Iterator, Sequence

from montecarlo.analysis.games.freecell.model import FreeCellModel, State, Step
from montecarlo.analysis.games.freecell.weights import CoveringHeuristic, FreeCellWeights
from montecarlo.analysis.parameters import Parameters
from montecarlo.analysis.results import Solution, Solvability
from montecarlo.analysis.search.generic.planning import Plan
from montecarlo.analysis.search.solver_analyzer import SolverAnalyzer, convert_to_plan
from montecarlo.analysis.search.staged import StagedSearch, run_search_passes
from montecarlo.analysis.tasks import Task
from montecarlo.engine.position import MaskedPosition, Position
from montecarlo.games.building.freecell import FreeCell

_FIRST_PASS_NODE_LIMIT = 2_500
_HINT_NODE_LIMIT = 7_000
# Without noise, a hint search that finds no win would return to the same local minimum.
_HINT_MAX_NOISE = 250
# After this many moves without a foundation move or a known win, a hint must make progress.
_STALL_MOVE_LIMIT = 40


class FreeCellAnalyzer(SolverAnalyzer[FreeCell]):
    def __init__(self, game: FreeCell, parameters: Parameters) -> None:
        super().__init__(game, parameters)
        self.config = self.config._replace(
            position_heuristic=CoveringHeuristic(**parameters["position"])
        )

    def solve_position(self, position: Position, node_limit: int) -> Task[Solution]:
        return run_search_passes(self._generate_passes(position, (), node_limit), node_limit)

    def find_specialized_plan(
        self, masked: MaskedPosition, excluded: Sequence[MaskedPosition]
    ) -> Task[Plan]:
        # Cards never leave the foundations, so only positions with the current score can recur.
        get_score = self.game.get_score
        repeatable = [
            earlier_position
            for earlier_position in excluded
            if get_score(earlier_position) == get_score(masked)
        ]
        passes = list(self._generate_passes(masked, repeatable, _HINT_NODE_LIMIT, _HINT_MAX_NOISE))
        solution = yield from run_search_passes(passes, _HINT_NODE_LIMIT)
        if solution.solvability is Solvability.UNKNOWN and len(repeatable) < _STALL_MOVE_LIMIT:
            # A single move seldom loses the game, and the next search restarts from its result.
            search, _ = passes[-1]
            return Plan(tuple(search.model.expand_steps(search.get_best_partial_line()[:1])))
        # A win may pass through an excluded position.
        if repeatable and solution.solvability is Solvability.UNWINNABLE:
            solution = yield from self.solve_position(
                masked, _HINT_NODE_LIMIT - solution.node_count
            )
        return convert_to_plan(solution)

    def _generate_passes(
        self, position: Position, excluded: Sequence[Position], node_limit: int, max_noise: int = 0
    ) -> Iterator[tuple[StagedSearch[State, Step], int]]:
        """Yield (search, node limit) for a short single-queue pass, then for a staged pass."""
        weights = FreeCellWeights(**self.parameters["solver"])
        for is_staged, pass_node_limit in ((False, _FIRST_PASS_NODE_LIMIT), (True, node_limit)):
            model = FreeCellModel(
                self.game, position, weights, is_staged=is_staged, max_noise=max_noise * is_staged
            )
            search = StagedSearch(model)
            for earlier_position in excluded:
                search.exclude_state(model.encode_position(earlier_position))
            yield search, pass_node_limit
