"""First-run tips, shown during play of the standard game."""

from enum import IntEnum

from montecarlo.engine.game import Outcome
from montecarlo.engine.position import DEAL, Move
from montecarlo.games import DEFAULT_GAME
from montecarlo.i18n import gettext, pgettext
from montecarlo.ui.state.services import Services
from montecarlo.ui.table.table import Table
from montecarlo.ui.toolkit.controls import Button, Message
from montecarlo.ui.toolkit.keys import format_shortcut


class Tip(IntEnum):
    PAIR = 0
    CONSOLIDATE = 1
    WHAT_IF = 2


def _get_tip_text(tip: Tip) -> tuple[str, str]:
    """Return the (title, body) of `tip`."""
    match tip:
        case Tip.PAIR:
            # Translators: The arrows are the arrow keys. {key} is the Enter key.
            body = gettext(
                "Click two cards of the same rank that touch at a side or a corner, or use the "
                "arrows and {key}. Clear all 52 to win.",
                key=format_shortcut("Enter"),
            )
            return gettext("Make a pair"), body
        case Tip.CONSOLIDATE:
            # Translators: {button} is a button's label. {key} is the space bar.
            body = gettext(
                "When you are ready, press {button}, or {key}. The cards slide left and up, "
                "and new ones follow.",
                button=DEFAULT_GAME.stock_action_label,
                key=format_shortcut("Space"),
            )
            return gettext("Close the gaps"), body
        case Tip.WHAT_IF:
            # Translators: M is a key, the same in every language.
            body = gettext(
                "Right-click a pair, or press M on it, to see where the cards would land if you "
                "took it. That never counts as help."
            )
            return pgettext("notice title", "What if"), body


class Tutorial:
    """A tip is shown only while it can be followed, and the last for one turn at most."""

    def __init__(self, table: Table, services: Services) -> None:
        self._table, self._services = table, services

    def record_move(self, move: Move) -> None:
        """Advance to the next tip if `move` completes the current one."""
        tip = self._get_current_tip()
        if tip is None or (tip is Tip.PAIR) == (move == DEAL):
            return
        self._services.change_settings(tips=tip + 1)
        if self._table.outcome is not Outcome.PLAYING:
            return  # A notice would replace the game-over panel.
        if tip is Tip.WHAT_IF:
            # Translators: {button} is a button's label.
            body = gettext(
                "When you want to win more often, press {button}.",
                button=pgettext("button", "Learn"),
            )
            self._services.messages.show_notice(Message(gettext("That is how to play"), body), None)
        elif next_prompt := self.get_prompt():
            self._services.messages.announce_text(next_prompt.body)

    def get_prompt(self) -> Message | None:
        tip, moves = self._get_current_tip(), self._table.legal_moves.moves
        if tip is None or not any((move == DEAL) == (tip is Tip.CONSOLIDATE) for move in moves):
            return None
        button = Button("skip the tips", pgettext("button", "Skip the tips"), self._skip_tips)
        return Message(*_get_tip_text(tip), (button,))

    def _skip_tips(self) -> None:
        self._services.change_settings(tips=len(Tip))

    def _get_current_tip(self) -> Tip | None:
        completed_count = self._services.settings.tips
        is_pending = self._table.game == DEFAULT_GAME and 0 <= completed_count < len(Tip)
        return Tip(completed_count) if is_pending else None
