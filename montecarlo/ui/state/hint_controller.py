"""Shows hints and runs autoplay, and coordinates the other analyses of a table's position.

Pending requests are canceled when the position changes, so no stale result is shown.
"""

from collections.abc import Callable
from functools import partial

from montecarlo import analysis
from montecarlo.analysis import Hint, SearchStatus
from montecarlo.engine.game import Outcome
from montecarlo.engine.position import DEAL, Move
from montecarlo.i18n import gettext, pgettext
from montecarlo.ui.state.hint_callbacks import HintCallbacks
from montecarlo.ui.state.hint_prefetcher import HintPrefetcher, SkippedMoves
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.setting_scope import has_solvability_check
from montecarlo.ui.state.solvability_check import SolvabilityCheck
from montecarlo.ui.state.win_probability_display import WinProbabilityDisplay
from montecarlo.ui.table import formatting
from montecarlo.ui.table.highlights import Highlights
from montecarlo.ui.table.table import Table
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import Button, Message

_BUSY_NOTICE_DELAY = 0.3  # Seconds.


class HintController:
    def __init__(
        self, table: Table, services: Services, callbacks: HintCallbacks | None, *, is_enabled: bool
    ) -> None:
        self._table, self._services, self._messages = table, services, services.messages
        self._callbacks, self._is_enabled = callbacks, is_enabled
        self._jobs = JobGroup(services.scheduler)
        self._prefetcher = HintPrefetcher(table, services.scheduler)
        self._win_probability_display = WinProbabilityDisplay(table, services, callbacks)
        self.solvability_check = SolvabilityCheck(table, services, callbacks)
        self.is_autoplaying = False  # Hinted moves are played automatically.
        self.is_stuck = False
        self._is_busy_notice_due = False
        self._hinted_moves: SkippedMoves = ()  # Already shown for this position.
        self._is_continuation = False  # The hint continues one that turned the stock repeatedly.

    @property
    def shows_busy_notice(self) -> bool:
        """Whether a request by the player has been pending for `_BUSY_NOTICE_DELAY` or longer."""
        return (
            self._is_busy_notice_due
            and not self.is_autoplaying
            and (self._prefetcher.has_request or self.solvability_check.has_request)
        )

    @property
    def is_available(self) -> bool:
        return self._is_enabled and self._table.outcome is Outcome.PLAYING

    @property
    def can_play(self) -> bool:
        return self.is_available and self._callbacks is not None

    @property
    def shows_win_probability(self) -> bool:
        is_enabled = self._services.settings.odds and self.can_play
        return is_enabled and analysis.has_win_probabilities(self._table.game)

    @property
    def can_solve(self) -> bool:
        return has_solvability_check(self._table.game)

    @property
    def shows_solvability_indicator(self) -> bool:
        return self._services.settings.indicator and self.can_play and self.can_solve

    def on_position_changed(self) -> None:
        """Discard the results for the previous position, and start the automatic requests."""
        table = self._table
        self.cancel_all_jobs()
        self.is_stuck, self._hinted_moves = False, ()
        self.is_autoplaying &= self.is_available
        if self.is_autoplaying:
            self._jobs.call_at(
                "autoplay", table.animator.end_time + theme.FRAME_INTERVAL, self.request_hint
            )
        # The newest task runs first, so the one that may take seconds is submitted first.
        self.solvability_check.set_indicator_shown(self.shows_solvability_indicator)
        if self.is_available and table.session.stats.hints:
            self._prefetcher.prefetch_hint(())
        if self.can_play and table.session.cursor:
            self._jobs.submit_task(
                "stuck", analysis.is_stuck(table.game, table.position), self._set_stuck
            )
        self.refresh_indicators()
        followed = table.followed_highlights
        if followed.recommended_move == DEAL and (
            followed.repeat_count > 1 or self._is_continuation
        ):
            self._continue_hint()

    def cancel_all_jobs(self) -> None:
        self._jobs.cancel_all()
        self._prefetcher.reset()
        self.solvability_check.reset()
        self._win_probability_display.reset()

    def cancel_requests(self) -> None:
        """Cancel any pending hint or solvability request by the player."""
        self._prefetcher.cancel_request()
        self.solvability_check.cancel_request()

    def clear_hint(self) -> None:
        self._messages.clear_notice()
        self._table.set_highlights(Highlights())

    def discard_hints(self) -> None:
        """Clear the hint or other notice that is shown, and forget the prepared hints."""
        self.stop_autoplay()
        self._prefetcher.reset()
        if self._messages.notice:
            self.clear_hint()

    def request_hint(self) -> None:
        """Show the best hint that has not been shown yet, or the best again after the last."""
        if not self.is_available:
            return
        if self.is_autoplaying or self._table.hinted_move not in self._hinted_moves[-1:]:
            self._hinted_moves = ()
        self._is_continuation = False
        self._prefetcher.request_hint(self._hinted_moves, self._show_hint)
        self._schedule_busy_notice()

    def play_repeatedly(self, play_move: Callable[[Move], None], move: Move, count: int) -> None:
        """Pass a hint's `move` to `play_move`, `count` times. One undo reverts them all."""
        table = self._table
        play_move(move)
        for _ in range(count - 1):
            self._messages.take_announcements()  # Only the last turn is worth hearing.
            play_move(move)
            table.repeated_move_indices.add(table.session.cursor - 1)
        if count > 1:
            self._continue_hint()

    def _continue_hint(self) -> None:
        if self.is_available and not self.is_autoplaying:
            self._is_continuation = True
            self._prefetcher.request_hint((), self._show_hint)

    def request_solvability(self) -> None:
        if self.is_available:
            self.solvability_check.request_answer()
            self._schedule_busy_notice()

    def refresh_indicators(self) -> None:
        """Start or cancel the win probability and solvability tasks to match the settings."""
        self.solvability_check.set_indicator_shown(self.shows_solvability_indicator)
        if self.shows_win_probability:
            self._win_probability_display.start_estimate()
        else:
            self._win_probability_display.reset()

    def toggle_autoplay(self) -> None:
        if self.is_autoplaying:
            self.stop_autoplay()
        elif self.can_play:
            self.is_autoplaying = True
            self._table.select_card(None)
            self.request_hint()

    def stop_autoplay(self) -> None:
        if self.is_autoplaying:
            self.is_autoplaying = False
            self._jobs.cancel_job("autoplay")
            self._prefetcher.cancel_request()
            self.clear_hint()

    def _schedule_busy_notice(self) -> None:
        def show_busy_notice() -> None:
            self._is_busy_notice_due = True
            if self.shows_busy_notice:
                self._messages.announce_text(gettext("Thinking…"))

        self._is_busy_notice_due = False
        if self._prefetcher.has_request or self.solvability_check.has_request:
            self._jobs.call_later("busy notice", _BUSY_NOTICE_DELAY, show_busy_notice)

    def _show_hint(self, hint: Hint) -> None:
        table, move = self._table, hint.move
        if self.is_autoplaying and move is not None and table.game.is_self_playing:
            delay = theme.PLAYBACK_INTERVAL * (0.15 + 0.35 * self._services.duration_scale)
            self._schedule_move(move, delay)
            return
        if not self._is_continuation:
            table.session.record_hint()
        if self._callbacks:
            self._callbacks.on_help_used()
        if move is not None:
            shown_moves = () if move in self._hinted_moves else self._hinted_moves
            self._hinted_moves = (*shown_moves, move)
        title, buttons = self._get_hint_title(hint), self._make_hint_buttons(hint)
        message = Message(title, hint.format_reason(table.session), buttons, theme.SKY)
        self._messages.show_notice(message, None)
        table.set_highlights(Highlights(move, cards=hint.cards, repeat_count=hint.repeat_count))
        self.is_autoplaying &= move is not None
        if move is not None:
            self._messages.announce_text(formatting.describe_move(table.game, table.position, move))
            if self.is_autoplaying:
                self._schedule_move(move, 2 * theme.PLAYBACK_INTERVAL, hint.repeat_count)
            else:
                self._prefetcher.prefetch_hint(self._hinted_moves)

    def _schedule_move(self, move: Move, delay: float, repeat_count: int = 1) -> None:
        assert self._callbacks  # Autoplay requires `can_play`.
        play_move = self._callbacks.play_move
        self._jobs.call_later(
            "autoplay", delay, partial(self.play_repeatedly, play_move, move, repeat_count)
        )

    def _make_hint_buttons(self, hint: Hint) -> tuple[Button, ...]:
        buttons: tuple[Button, ...] = ()
        if self.is_autoplaying and hint.move is not None:
            return buttons
        if hint.status is SearchStatus.INCONCLUSIVE and self.can_solve:
            buttons += self.solvability_check.make_search_longer_buttons()
        if self._callbacks and (hint.move is None or hint.is_proved_loss):
            buttons += self._callbacks.make_dead_end_buttons()
        return buttons

    def _get_hint_title(self, hint: Hint) -> str:
        if hint.status is SearchStatus.PROVED_LOSS:
            if self._table.game.has_tiles:
                return gettext("This can't be won without a shuffle")
            return gettext("This can't be won")
        if hint.status is SearchStatus.INCONCLUSIVE:
            return gettext("Too hard to tell")
        if self.is_autoplaying:
            # Translators: The coach is the program, which now plays its own hints.
            return gettext("The coach plays")
        if len(self._hinted_moves) > 1:
            # Translators: The title of a further hint, which gives the next best move.
            return gettext("Next best")
        return pgettext("notice title", "Hint")

    def _set_stuck(self, is_stuck: bool) -> None:
        self.is_stuck = is_stuck
        if is_stuck:
            self._messages.announce_text(gettext("No useful move is left."))
