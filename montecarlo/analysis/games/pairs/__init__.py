"""The analyzer for games that discard pairs from a tableau, in any order."""

from montecarlo.analysis.parameters import Parameters
from montecarlo.analysis.search.generic import GenericAnalyzer
from montecarlo.analysis.search.generic.heuristics import find_kind_clearing_move
from montecarlo.games.matching.base.pairs import PairingGame


class PairsAnalyzer(GenericAnalyzer[PairingGame]):
    def __init__(self, game: PairingGame, parameters: Parameters) -> None:
        super().__init__(game, parameters)
        self.config = self.config._replace(find_dominant_move=find_kind_clearing_move)
