"""The analyzer for building games with face-up columns."""

from montecarlo.analysis.games.building.model import BuildingModel
from montecarlo.analysis.games.building.weights import BuildingWeights
from montecarlo.analysis.parameters import Parameters
from montecarlo.analysis.search.model_analyzer import ModelAnalyzer
from montecarlo.engine.position import Position
from montecarlo.games.building.base.building import BuildingGame


class BuildingAnalyzer(ModelAnalyzer[BuildingGame]):
    def create_model(self, position: Position, weights: Parameters) -> BuildingModel:
        return BuildingModel(self.game, position, BuildingWeights(**weights))
