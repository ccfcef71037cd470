"""The analyzer for Troika."""

from montecarlo.analysis.games.troika.model import TroikaModel
from montecarlo.analysis.games.troika.weights import TroikaWeights
from montecarlo.analysis.parameters import Parameters
from montecarlo.analysis.search.model_analyzer import ModelAnalyzer
from montecarlo.engine.position import Position
from montecarlo.games.building.troika import Troika


class TroikaAnalyzer(ModelAnalyzer[Troika]):
    def create_model(self, position: Position, weights: Parameters) -> TroikaModel:
        return TroikaModel(self.game, position, TroikaWeights(**weights))
