"""The analyzer for games in which the player has no choices."""

from collections.abc import Collection, Sequence

from montecarlo.analysis.results import Hint
from montecarlo.analysis.search.generic import SearchAnalyzer
from montecarlo.analysis.search.generic.hint_text import NO_OTHER_MOVE
from montecarlo.analysis.tasks import Task, make_completed_task
from montecarlo.engine.game import Game
from montecarlo.engine.position import MaskedPosition, Move
from montecarlo.i18n import gettext


class SelfPlayingAnalyzer(SearchAnalyzer[Game]):
    def choose_hint(
        self, masked: MaskedPosition, history: Sequence[MaskedPosition], skip: Collection[Move]
    ) -> Task[Hint]:
        if moves := [move for move in self.game.get_legal_moves(masked) if move not in skip]:
            return make_completed_task(
                # Translators: The game is pure luck.
                Hint(moves[0], gettext("No choice here changes your chances."))
            )
        return make_completed_task(Hint(None, str(NO_OTHER_MOVE)))
