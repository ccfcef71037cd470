"""Playback of a winning line."""

from collections.abc import Sequence
from datetime import date

from montecarlo.engine.position import Move
from montecarlo.engine.session import Session
from montecarlo.i18n import gettext, pgettext
from montecarlo.ui.modes.read_only import ReadOnlyMode
from montecarlo.ui.state.services import Services
from montecarlo.ui.table import formatting
from montecarlo.ui.table.highlights import Highlights
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import Action, Button, ButtonStyle, Message
from montecarlo.ui.toolkit.keys import format_shortcut

_PLAYBACK_KEY = "playback"


class SolutionPlaybackMode(ReadOnlyMode):
    allows_hints = False

    def __init__(
        self,
        session: Session,
        start: int,
        line: Sequence[Move],
        daily_date: date | None,
        services: Services,
        on_close: Action,
        *,
        is_player_win: bool = False,
    ) -> None:
        """`line` continues `session` after `start` moves. `is_player_win` starts paused."""
        super().__init__(session, [*session.moves[:start], *line], daily_date, services, on_close)
        self.table.seek_instantly(start)
        self.default_focus_key = _PLAYBACK_KEY
        self.is_running = False
        self._is_player_win = is_player_win

    def on_enter(self) -> None:
        super().on_enter()
        if not self._is_player_win:
            self._schedule_next_move()

    def suspend_activity(self) -> None:
        super().suspend_activity()
        self.is_running = False
        self.jobs.cancel_all()

    def get_shortcuts(self) -> dict[str, Action]:
        return super().get_shortcuts() | {"Space": self._toggle_playback}

    def _get_mode_message(self) -> Message:
        # Translators: Plays the moves back, like a video.
        label, icon = pgettext("playback", "Play"), "play"
        if self.is_running:
            label, icon = pgettext("button", "Pause"), "pause"
        playback_button = Button(
            _PLAYBACK_KEY,
            label,
            self._toggle_playback,
            icon,
            format_shortcut("Space"),
            ButtonStyle.PRIMARY,
        )
        return Message(
            # Translators: A line is a sequence of moves.
            gettext("How it was won") if self._is_player_win else gettext("A winning line"),
            gettext(
                "After move {number} of {total}.",
                number=self.cursor,
                total=len(self.table.session.moves),
            ),
            (*self.make_step_buttons(), playback_button, self.make_close_button()),
            theme.SKY,
        )

    def _highlight_next_move(self) -> None:
        table = self.table
        if table.session.can_redo:
            move = table.session.moves[self.cursor]
            table.set_highlights(Highlights(move))
            name = formatting.describe_move(table.game, table.position, move)
            # Translators: Spoken. {move} describes the next move.
            self._messages.announce_text(gettext("Next: {move}.", move=name))

    def _toggle_playback(self) -> None:
        if self.is_running:
            self.suspend_activity()
        else:
            self._play_from(self.cursor + 1 if self.table.session.can_redo else 0)

    def _play_from(self, cursor: int) -> None:
        """Show the position at `cursor`, and schedule the next one if there is one."""
        self._show_position(cursor)
        self._schedule_next_move()

    def _schedule_next_move(self) -> None:
        self.is_running = self.table.session.can_redo
        if self.is_running:
            due_time = self.table.animator.end_time + theme.PLAYBACK_INTERVAL
            self.jobs.call_at("playback", due_time, lambda: self._play_from(self.cursor + 1))
