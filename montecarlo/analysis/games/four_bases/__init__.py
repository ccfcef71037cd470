"""The analyzer for Four Bases."""

from montecarlo.analysis.games.four_bases.model import FourBasesModel
from montecarlo.analysis.games.four_bases.weights import FourBasesWeights
from montecarlo.analysis.parameters import Parameters
from montecarlo.analysis.search.model_analyzer import ModelAnalyzer
from montecarlo.engine.position import Position
from montecarlo.games.matching.four_bases import FourBases


class FourBasesAnalyzer(ModelAnalyzer[FourBases]):
    def create_model(self, position: Position, weights: Parameters) -> FourBasesModel:
        return FourBasesModel(self.game, position, FourBasesWeights(**weights))
