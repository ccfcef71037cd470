"""The analyzer for Secret."""

from montecarlo.analysis.games.secret.model import SecretModel
from montecarlo.analysis.games.secret.weights import ColumnHeuristic, SecretWeights
from montecarlo.analysis.parameters import Parameters
from montecarlo.analysis.search.model_analyzer import ModelAnalyzer
from montecarlo.engine.position import Position
from montecarlo.games.building.secret import Secret


class SecretAnalyzer(ModelAnalyzer[Secret]):
    def __init__(self, game: Secret, parameters: Parameters) -> None:
        super().__init__(game, parameters)
        self.config = self.config._replace(pile_heuristic=ColumnHeuristic(**parameters["pile"]))

    def create_model(self, position: Position, weights: Parameters) -> SecretModel:
        return SecretModel(self.game, position, SecretWeights(**weights))
