"""The analyzer for Mahjong."""

from montecarlo.analysis.games.mahjong.model import MahjongModel
from montecarlo.analysis.games.mahjong.weights import (
    LayerHeuristic,
    MahjongWeights,
    OpenKindHeuristic,
)
from montecarlo.analysis.parameters import Parameters
from montecarlo.analysis.search.generic.heuristics import find_kind_clearing_move
from montecarlo.analysis.search.model_analyzer import ModelAnalyzer
from montecarlo.engine.position import Position
from montecarlo.games.matching.mahjong import Mahjong


class MahjongAnalyzer(ModelAnalyzer[Mahjong]):
    def __init__(self, game: Mahjong, parameters: Parameters) -> None:
        super().__init__(game, parameters)
        self.config = self.config._replace(
            pile_heuristic=LayerHeuristic(**parameters["pile"]),
            position_heuristic=OpenKindHeuristic(**parameters["position"]),
            find_dominant_move=find_kind_clearing_move,
        )

    def create_model(self, position: Position, weights: Parameters) -> MahjongModel:
        return MahjongModel(self.game, position, MahjongWeights(**weights))
