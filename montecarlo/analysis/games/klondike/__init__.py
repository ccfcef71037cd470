"""The analyzer for Klondike. See docs/development/klondike.md."""

from collections.abc import Sequence

from montecarlo.analysis.games.klondike import solver
from montecarlo.analysis.games.klondike.encoding import encode_position
from montecarlo.analysis.games.klondike.evaluator import KlondikeEvaluator
from montecarlo.analysis.games.klondike.line_search import is_previewing_stock
from montecarlo.analysis.parameters import Parameters
from montecarlo.analysis.results import Solution
from montecarlo.analysis.search.generic.planning import Plan
from montecarlo.analysis.search.solver_analyzer import SolverAnalyzer
from montecarlo.analysis.tasks import Task
from montecarlo.engine.position import DEAL, MaskedPosition, Position
from montecarlo.games.building.klondike import Klondike
from montecarlo.i18n import lazy_gettext

# Translators: The stock can be gone through again, so looking costs nothing.
_PREVIEW_REASON = lazy_gettext("Look through the stock before you choose: it comes round again.")


class KlondikeAnalyzer(SolverAnalyzer[Klondike]):
    evaluator: KlondikeEvaluator

    def __init__(self, game: Klondike, parameters: Parameters) -> None:
        super().__init__(game, parameters)
        self.evaluator = KlondikeEvaluator(game, parameters)

    def solve_position(self, position: Position, node_limit: int) -> Task[Solution]:
        return solver.solve_position(self.game, self.parameters, position, node_limit)

    def find_specialized_plan(
        self, masked: MaskedPosition, excluded: Sequence[MaskedPosition]
    ) -> Task[Plan]:
        moves, value = yield from self.evaluator.find_uncalibrated_line(masked)
        if moves == (DEAL,) and is_previewing_stock(*encode_position(self.game, masked)):
            return Plan(moves, reason=_PREVIEW_REASON)
        return Plan(moves, is_proved_loss=not value)
