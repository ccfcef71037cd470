"""Automatic safe and finishing moves, which undo and redo skip over."""

from collections.abc import Callable, Sequence
from functools import partial

from montecarlo.engine.game import Outcome
from montecarlo.engine.position import Move
from montecarlo.i18n import gettext
from montecarlo.ui.state.features import TableFeatures
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.state.services import Services
from montecarlo.ui.table.table import Table
from montecarlo.ui.toolkit import theme

_JOB_NAME = "automatic"

type PlayMove = Callable[[Move], None]


class AutoMoves:
    def __init__(
        self, table: Table, features: TableFeatures, jobs: JobGroup, services: Services
    ) -> None:
        self._table, self._session, self._features = table, table.session, features
        self._jobs, self._services = jobs, services
        self.finishing_line: Sequence[Move] = ()  # The remaining moves, once the win is forced.
        self.is_finishing = False

    def on_position_changed(self) -> None:
        """Advance `finishing_line` if its own move was played; otherwise look for a new one."""
        line = self.finishing_line
        self.is_finishing &= len(line) > 1 and self._session.played_moves[-1:] == [line[0]]
        self.finishing_line = line[1:] if self.is_finishing else ()
        if not self.is_finishing and (task := self._features.make_finishing_task()):
            self._jobs.submit_task("finishing line", task, self._set_finishing_line)

    def schedule_next_move(self, play_move: PlayMove) -> None:
        """Schedule the next automatic move, if there is one."""

        def play_after_drag(move: Move) -> None:
            if self._table.drag_state:  # A move would cancel the player's drag.
                self._jobs.call_later(
                    _JOB_NAME, theme.FLIGHT_DURATION, partial(play_after_drag, move)
                )
            else:
                selected_card = self._table.selected_card
                play_move(move)
                if selected_card not in move.cards:  # The player is about to place it.
                    self._table.select_card(selected_card)

        if self.is_finishing:
            self._jobs.call_at(
                _JOB_NAME, self._table.animator.end_time, partial(play_move, self.finishing_line[0])
            )
        elif move := self._find_auto_move(self._session.cursor):
            self._jobs.call_later(_JOB_NAME, self._delay_seconds, partial(play_after_drag, move))

    def start_finishing(self, play_move: PlayMove) -> None:
        if self.finishing_line and not self.is_finishing:
            self.is_finishing = True
            play_move(self.finishing_line[0])

    def stop_finishing(self) -> None:
        self.is_finishing = False

    def play_safe_cards(self, play_move: PlayMove) -> None:
        table = self._table
        if table.outcome is Outcome.PLAYING and (move := table.game.find_safe_move(table.position)):
            play_move(move)
            if table.game.find_safe_move(table.position):
                self._jobs.call_later(
                    _JOB_NAME, self._delay_seconds, partial(self.play_safe_cards, play_move)
                )

    def get_undo_cursor(self) -> int:
        """Return the history index before the last move that was not automatic."""
        cursor = self._session.cursor - 1
        while cursor and self._is_automatic(cursor):
            cursor -= 1
        return cursor

    def get_redo_cursor(self) -> int:
        """Return the history index after the next move and the automatic moves that follow it."""
        cursor, moves = self._session.cursor + 1, self._session.moves
        while cursor < len(moves) and self._is_automatic(cursor):
            cursor += 1
        return cursor

    @property
    def _delay_seconds(self) -> float:
        return theme.FLIGHT_DURATION * self._services.duration_scale / 2

    def _is_automatic(self, cursor: int) -> bool:
        is_repeated = cursor in self._table.repeated_move_indices
        return is_repeated or self._find_auto_move(cursor) == self._session.moves[cursor]

    def _find_auto_move(self, cursor: int) -> Move | None:
        """Return the automatic move at history index `cursor`, or None."""
        session = self._session
        safe_move = session.find_safe_move(cursor) if self._services.settings.safe_moves else None
        return safe_move or session.game.find_finishing_move(session.positions[cursor])

    def _set_finishing_line(self, line: Sequence[Move]) -> None:
        self.finishing_line = line
        if line:
            self._services.messages.announce_text(
                gettext("Nothing is left to decide."),
                # Translators: {key} is a key on the keyboard.
                gettext("{key} finishes the game.", key="F"),
            )
