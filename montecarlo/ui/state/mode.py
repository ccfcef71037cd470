"""The base class of table modes. A mode owns its table, its hint controller and its jobs."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from montecarlo.analysis import has_turn_evaluation
from montecarlo.engine.game import Outcome
from montecarlo.engine.position import DEAL, Move
from montecarlo.engine.session import Session
from montecarlo.i18n import gettext
from montecarlo.ui.state.features import get_features_class
from montecarlo.ui.state.hint_callbacks import HintCallbacks
from montecarlo.ui.state.hint_controller import HintController
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.state.services import Services
from montecarlo.ui.table import formatting
from montecarlo.ui.table.formatting import format_sentence
from montecarlo.ui.table.gestures import GestureResult
from montecarlo.ui.table.highlights import Highlights
from montecarlo.ui.table.table import Table
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import TABLE, Action, Command, Message


class Mode(ABC):
    """One way of using the table, such as playing, reviewing or training."""

    accepts_moves = True  # Whether the player can move now.
    is_read_only = False  # Whether the player can never move.
    allows_hints = True
    has_graph = False  # Whether it has a graph of the win probability.
    side_panel_width = 0  # Preferred width of the panel that replaces the toolbar; 0 for none.

    def __init__(
        self, session: Session, services: Services, hint_callbacks: HintCallbacks | None = None
    ) -> None:
        self._services, self._messages, self._game = services, services.messages, session.game
        self.jobs = JobGroup(services.scheduler)
        self.table = Table(
            session,
            services.size,
            services.duration_scale,
            self.side_panel_width,
            services.display_options,
        )
        self.features = get_features_class(session.game)(self.table, services)
        self.hint_controller = HintController(
            self.table, services, hint_callbacks, is_enabled=self.allows_hints
        )
        self._long_search = self.hint_controller.solvability_check.long_search
        self.default_focus_key = TABLE
        self.celebration_start_time: float | None = None
        self.win_count = 0  # Selects the celebration.

    # Lifecycle

    def on_enter(self) -> None:
        self.apply_settings()
        self._messages.clear_notice()

    def on_leave(self) -> None:
        self.jobs.cancel_all()
        self.hint_controller.cancel_all_jobs()
        self.table.set_highlights(Highlights())
        self.celebration_start_time = None

    def apply_settings(self) -> None:
        """Update the table and the indicators for the current window size and settings."""
        services, settings = self._services, self._services.settings
        show_pair_markers = settings.get_marks(self.table.game) == "always" or (
            self.hint_controller.shows_win_probability and has_turn_evaluation(self._game)
        )
        self.table.apply_display_settings(
            services.size,
            services.duration_scale,
            services.display_options,
            side_panel_width=self.side_panel_width,
            show_pair_markers=show_pair_markers,
        )
        self.hint_controller.refresh_indicators()

    def apply_language(self) -> None:
        """Discard or rebuild the text that was made in the previous language."""
        self.hint_controller.discard_hints()

    def suspend_activity(self) -> None:
        """Stop automatic play, any drag and the preview, for example when a dialog opens."""
        self.hint_controller.stop_autoplay()
        self.table.cancel_drag(self._services.now)
        self.table.set_previewing(False)

    # Display

    @property
    @abstractmethod
    def subtitle(self) -> str: ...

    @property
    def difficulty_label(self) -> str:
        return ""

    @property
    def elapsed_seconds(self) -> float | None:
        """The time on the game clock, or None if the mode has no clock."""
        return None

    @property
    def running_total(self) -> int | None:
        """The points of all the games played, or None if the game or the mode has no total."""
        return None

    @property
    def is_clock_running(self) -> bool:
        return False

    def get_message(self) -> Message | None:
        return self.get_transient_message() or self._get_mode_message()

    def get_transient_message(self) -> Message | None:
        """Return the feature's text, notice or alert that overrides the mode's message, or None."""
        if message := self.features.get_message():
            return message
        if self.hint_controller.shows_busy_notice:
            return Message(body=gettext("Thinking…"), accent=theme.SKY)
        return self._messages.notice or self._messages.alert or self._long_search.get_message()

    @abstractmethod
    def _get_mode_message(self) -> Message | None: ...

    def make_own_commands(self) -> list[Command]:
        """Return buttons that replace the toolbar's. With a side panel, they go beside Hint."""
        return []

    def get_game_over_message(self) -> Message | None:
        """Return the result and the buttons for the game-over panel, or None if it is not shown."""
        return None

    def get_prompt_focus_key(self) -> str:
        """Return the key of the default button of a prompt that awaits an answer, or ""."""
        return ""

    # Commands

    @property
    def can_undo(self) -> bool:
        return self.table.session.can_undo

    @abstractmethod
    def undo_move(self) -> None: ...

    @abstractmethod
    def redo_move(self) -> None: ...

    @abstractmethod
    def restart_game(self) -> None: ...

    def play_move(self, move: Move) -> None:
        self.table.play_move(move, self._services.now)
        self._announce_move(self.table.session.cursor - 1)

    def get_shortcuts(self) -> dict[str, Action]:
        """Return the key bindings that override the global ones in this mode."""
        return {}

    def handle_gesture(self, result: GestureResult) -> None:
        """Play the move in `result`, or else apply its selection and explain any rejected move."""
        table = self.table
        if not self.accepts_moves or table.outcome is not Outcome.PLAYING:
            return
        if result.move is not None:
            self.play_move(result.move)
            return
        table.select_card(result.selected_card)
        if result.rejected_move is not None:
            self._reject_move(result.rejected_move)
        elif result.selected_card:
            self._messages.queue_sound("pick")
            name = formatting.describe_target(
                table.legal_moves, table.legal_moves.get_card_target(result.selected_card)
            )
            # Translators: Spoken. {card} is a nominative name and its pile: use a colon if need be.
            self._messages.announce_text(gettext("Picked {card}.", card=name))

    def deal_from_stock(self) -> None:
        if self.table.game.stock_action_label:
            is_legal = DEAL in self.table.legal_moves.moves
            self.handle_gesture(
                GestureResult(DEAL) if is_legal else GestureResult(rejected_move=DEAL)
            )

    def handle_pile_key(self, pile: int) -> None:
        self.handle_gesture(self.table.handle_pile_key(pile))

    def play_safe_cards(self) -> None:  # noqa: B027 (optional hook)
        """Play every safe move to the foundations."""

    def handle_scroll(self, notches: float) -> None:  # noqa: B027 (optional hook)
        """Handle a turn of the mouse wheel by `notches`."""

    def interrupt_playback(self, *, is_autoplay_toggle: bool) -> None:
        """End any celebration, and stop autoplay unless the input is its own toggle."""
        if not is_autoplay_toggle:
            self.hint_controller.stop_autoplay()
        if self.celebration_start_time is not None:
            self.celebration_start_time = self._services.now - 2 * theme.CELEBRATION_DURATION

    def handle_escape(self) -> None:
        was_holding_card = self.table.selected_card or self.table.drag_state
        self.table.cancel_drag(self._services.now)
        self.table.select_card(None)
        self.hint_controller.cancel_requests()
        if self.table.is_previewing or self.table.what_if.moves:
            self.table.set_previewing(False)
            self.table.what_if.clear()
        elif self._messages.notice:
            self.clear_notice()
        elif self._messages.alert:
            self._messages.dismiss_alert()
        elif self._long_search.is_running and not was_holding_card:
            self._long_search.cancel()
        elif not was_holding_card:
            self._navigate_back()

    def clear_notice(self) -> None:
        self.hint_controller.clear_hint()

    def _navigate_back(self) -> None:
        """Handle Esc when there is no selection, preview, notice or alert to clear."""
        self.clear_notice()

    def _announce_move(self, index: int) -> None:
        """Announce the session's move `index`, and queue its sound."""
        table, move = self.table, self.table.session.moves[index]
        self._messages.announce_text(
            formatting.describe_move_result(table.game, table.get_move_steps(index), move)
        )
        if move == DEAL:
            self._messages.queue_sound(self.features.deal_sound)
        else:
            self._messages.queue_sound(
                "pair" if table.game.has_pair_moves and move.to_pile is None else "place"
            )

    def _announce_undo(self) -> None:
        """Announce that the move at the session's cursor was undone, and queue the sound."""
        session = self.table.session
        move = session.moves[session.cursor]
        name = formatting.describe_move(session.game, session.position, move)
        # Translators: Spoken. {move} is a label, such as "Deal": use a colon if need be.
        self._messages.announce_text(gettext("Undid {move}.", move=name))
        self._messages.queue_sound("undo")

    def _reject_move(self, move: Move) -> None:
        table = self.table
        table.start_shake(move.cards, self._services.now)
        reason = format_sentence(table.game.explain_illegal_move(table.position, move))
        self._messages.show_notice(Message(body=reason, accent=theme.CORAL))
        self._messages.queue_sound("refuse")


def replay_moves(session: Session, moves: Sequence[Move]) -> Session:
    """Return a new session of the deal of `session`, with `moves` played."""
    new_session = session.make_fresh_copy()
    for move in moves:
        new_session.play_legal_move(move)
    return new_session
