"""The analyzer for Crossroads."""

from montecarlo.analysis.games.crossroads.weights import CenterHeuristic
from montecarlo.analysis.parameters import Parameters
from montecarlo.analysis.search.generic import GenericAnalyzer
from montecarlo.games.matching.base.pairs import PairingGame


class CrossroadsAnalyzer(GenericAnalyzer[PairingGame]):
    def __init__(self, game: PairingGame, parameters: Parameters) -> None:
        super().__init__(game, parameters)
        self.config = self.config._replace(pile_heuristic=CenterHeuristic(**parameters["pile"]))
