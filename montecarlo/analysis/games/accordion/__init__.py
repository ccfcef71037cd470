"""The analyzer for Accordion."""

from montecarlo.analysis.games.accordion.model import AccordionModel
from montecarlo.analysis.games.accordion.weights import AccordionWeights, RowHeuristic
from montecarlo.analysis.parameters import Parameters
from montecarlo.analysis.search.model_analyzer import ModelAnalyzer
from montecarlo.engine.position import Position
from montecarlo.games.matching.accordion import Accordion


class AccordionAnalyzer(ModelAnalyzer[Accordion]):
    def __init__(self, game: Accordion, parameters: Parameters) -> None:
        super().__init__(game, parameters)
        self.config = self.config._replace(
            position_heuristic=RowHeuristic(**parameters["position"]), compares_tops_only=True
        )

    def create_model(self, position: Position, weights: Parameters) -> AccordionModel:
        return AccordionModel(self.game, position, AccordionWeights(**weights))
