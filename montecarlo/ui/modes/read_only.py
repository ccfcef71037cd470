"""The base class of modes that step through a game without accepting moves."""

from abc import abstractmethod
from collections.abc import Sequence
from datetime import date

from montecarlo.engine.position import Move
from montecarlo.engine.session import Session
from montecarlo.i18n import gettext, pgettext
from montecarlo.ui.state.mode import Mode, replay_moves
from montecarlo.ui.state.services import Services
from montecarlo.ui.table import formatting
from montecarlo.ui.toolkit.controls import Action, Button
from montecarlo.ui.toolkit.keys import format_shortcut

CLOSE_KEY = "close the review"


class ReadOnlyMode(Mode):
    """Steps through `moves` on a copy of a session."""

    accepts_moves, is_read_only = False, True

    def __init__(
        self,
        session: Session,
        moves: Sequence[Move],
        daily_date: date | None,
        services: Services,
        on_close: Action,
    ) -> None:
        super().__init__(replay_moves(session, moves), services)
        self._daily_date, self._on_close = daily_date, on_close

    @property
    def subtitle(self) -> str:
        return formatting.format_deal_name(self.table.session.deal.number, self._daily_date)

    @property
    def cursor(self) -> int:
        return self.table.session.cursor

    @property
    def can_step(self) -> bool:
        return self.table.session.can_redo

    def on_enter(self) -> None:
        super().on_enter()
        self._highlight_next_move()

    def seek_to(self, cursor: int) -> None:
        """Stop any playback, and show the position after `cursor` moves."""
        self.suspend_activity()
        self._show_position(cursor)

    def undo_move(self) -> None:
        self.seek_to(self.cursor - 1)

    def redo_move(self) -> None:
        self.seek_to(self.cursor + 1)

    def restart_game(self) -> None:
        self.seek_to(0)

    def get_shortcuts(self) -> dict[str, Action]:
        return {"Left": self.undo_move, "Right": self.redo_move, "Space": self.redo_move}

    def clear_notice(self) -> None:
        super().clear_notice()
        self._highlight_next_move()

    def make_close_button(self) -> Button:
        return Button(
            CLOSE_KEY, pgettext("button", "Close"), self._on_close, "close", format_shortcut("Esc")
        )

    def make_step_buttons(self) -> tuple[Button, Button]:
        step_forward = self.redo_move if self.can_step else None
        step_back = self.undo_move if self.cursor else None
        # Translators: Goes back by one move.
        back_label = pgettext("playback", "Back")
        # Translators: Goes forward by one move.
        step_label = pgettext("playback", "Step")
        return (
            # Translators: A key on the keyboard.
            Button("back", back_label, step_back, "back", gettext("Left arrow")),
            # Translators: A key on the keyboard.
            Button("step", step_label, step_forward, "forward", gettext("Right arrow")),
        )

    def _show_position(self, cursor: int) -> None:
        self.table.seek_to(cursor, self._services.now)
        self._messages.clear_notice()
        self.hint_controller.on_position_changed()
        self._highlight_next_move()

    @abstractmethod
    def _highlight_next_move(self) -> None:
        """Highlight and announce the move that follows the current position."""

    def _navigate_back(self) -> None:
        self._on_close()
