"""Games in which every move is forced, so that the player only advances them."""

from abc import abstractmethod
from dataclasses import dataclass

from montecarlo.engine.game import Family, Game
from montecarlo.engine.position import DEAL, Move, Position
from montecarlo.i18n import gettext, lazy_pgettext, pgettext


@dataclass(frozen=True)
class SelfPlayingGame(Game):
    """Each move is about one card movement, so that the player can follow the game."""

    family = Family.SELF_PLAYING
    is_self_playing = True
    score_label = lazy_pgettext("score label", "Placed")

    @property
    def stock_action_label(self) -> str:
        # Translators: Plays the next step of a self-playing game.
        return pgettext("stock button", "Next")

    @abstractmethod
    def has_next_move(self, position: Position) -> bool:
        """Return whether the game can continue, assuming that it is not yet won."""

    def get_legal_moves(self, position: Position) -> list[Move]:
        return [DEAL] if self.has_next_move(position) and not self.is_won(position) else []

    def explain_illegal_move(self, position: Position, move: Move) -> str:
        if self.get_legal_moves(position):
            # Translators: {button} is the label of a button; quote it if need be.
            return gettext(
                "This game plays itself: choose {button}", button=self.stock_action_label
            )
        return gettext("The game is over")
