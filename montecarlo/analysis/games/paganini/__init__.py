"""The analyzer for Paganini."""

from montecarlo.analysis.games.paganini.model import PaganiniModel
from montecarlo.analysis.games.paganini.weights import LinkHeuristic, PaganiniWeights
from montecarlo.analysis.parameters import Parameters
from montecarlo.analysis.search.model_analyzer import ModelAnalyzer
from montecarlo.engine.position import Position
from montecarlo.games.building.paganini import Paganini


class PaganiniAnalyzer(ModelAnalyzer[Paganini]):
    def __init__(self, game: Paganini, parameters: Parameters) -> None:
        super().__init__(game, parameters)
        self.config = self.config._replace(
            position_heuristic=LinkHeuristic(**parameters["position"])
        )

    def create_model(self, position: Position, weights: Parameters) -> PaganiniModel:
        return PaganiniModel(self.game, position, PaganiniWeights(**weights))
