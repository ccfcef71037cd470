"""What a game adds to the generic table. This is the only place that selects it by game."""

from montecarlo.engine.game import Game
from montecarlo.games.monte_carlo import MonteCarlo
from montecarlo.ui.state.features.base import TableFeatures
from montecarlo.ui.state.features.monte_carlo import MonteCarloFeatures

__all__ = ["TableFeatures", "get_features_class"]


def get_features_class(game: Game) -> type[TableFeatures]:
    return MonteCarloFeatures if isinstance(game, MonteCarlo) else TableFeatures
