"""Explains each move of a plan by what it achieves, or by the later move that it prepares.

See docs/development/search.md.
"""

from collections.abc import Sequence

from montecarlo.analysis.search.reasons import building, matching, stock
from montecarlo.analysis.search.reasons.sentences import Explanation, format_sentence
from montecarlo.analysis.search.reasons.steps import Step
from montecarlo.engine.game import Game
from montecarlo.engine.position import DEAL
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.matching.base.adjacent_rank import AdjacentRankGame
from montecarlo.games.matching.base.clearing import ClearingGame
from montecarlo.i18n import lazy_gettext


def explain_step(game: Game, steps: Sequence[Step]) -> Explanation:
    """Return the explanation of `steps[0]`. The rest of `steps` is the rest of its plan."""
    if game.is_won(steps[0].result) and not steps[0].reveals_unseen_card:
        return format_sentence(lazy_gettext("This wins the game."))
    if steps[0].move == DEAL:
        return stock.explain_deal(game, steps)
    if isinstance(game, BuildingGame):
        return building.explain_move(game, steps)
    if isinstance(game, AdjacentRankGame):
        return matching.explain_adjacent_rank_move(game, steps)
    if isinstance(game, ClearingGame):
        return matching.explain_discard(game, steps)
    return matching.explain_merge(game, steps)
