"""The analyzer for Simple, in which every move leads to a win."""

from collections.abc import Sequence

from montecarlo.analysis.analyzer import Analyzer
from montecarlo.analysis.results import Hint, Solution, Solvability
from montecarlo.analysis.tasks import Task, make_completed_task
from montecarlo.engine.card_text import format_cards
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, MaskedPosition, Position
from montecarlo.games.monte_carlo import SimpleMonteCarlo
from montecarlo.i18n import gettext


class SimpleAnalyzer(Analyzer):
    node_limit = long_node_limit = loss_node_limit = 1  # It never searches.
    has_fast_deals = True

    def __init__(self, game: SimpleMonteCarlo) -> None:
        self.game = game

    def find_hint(self, masked: MaskedPosition, history: Sequence[MaskedPosition]) -> Task[Hint]:
        if not (moves := self.game.get_legal_moves(masked)):
            return make_completed_task(Hint(None, gettext("The table is clear.")))
        if (move := moves[0]) == DEAL:
            return make_completed_task(
                # Translators: To deal is to add cards from the stock.
                Hint(move, gettext("No two cards match, so deal some more."))
            )
        # Translators: {pair} is two cards, such as "Q♠ Q♥".
        reason = gettext("{pair} make a pair.", pair=format_cards(move.cards))
        return make_completed_task(Hint(move, reason, cards=move.cards))

    def solve_position(self, position: Position, node_limit: int) -> Task[Solution]:
        line = []
        while moves := self.game.get_legal_moves(position):
            line.append(moves[0])
            position = apply_move(self.game, position, moves[0])
            yield
        return Solution(Solvability.WINNABLE, tuple(line), len(line))
