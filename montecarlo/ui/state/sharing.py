"""Imports and exports game records through the clipboard and files."""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from montecarlo.engine.game import Game
from montecarlo.engine.notation import RecordError
from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.i18n import LazyText, gettext, lazy_gettext, lazy_pgettext, pgettext
from montecarlo.records.format import SUFFIX, format_record
from montecarlo.storage.attempts import Attempt
from montecarlo.storage.files import (
    EXPORT_SUFFIX,
    choose_output_path,
    describe_open_error,
    describe_os_error,
)
from montecarlo.ui.state.file_dialogs import FileDialogs, FileType, get_documents_directory
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.messages import Messages
from montecarlo.ui.state.mode import replay_moves
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.services import Services
from montecarlo.ui.table.formatting import format_sentence
from montecarlo.ui.toolkit import clipboard, theme
from montecarlo.ui.toolkit.controls import Message

if TYPE_CHECKING:
    from montecarlo.ui.state.transfer import Transfer

_RECORD_TYPE = FileType(lazy_pgettext("file type", "Solitaire game records"), SUFFIX)


def copy_to_clipboard(messages: Messages, text: str, confirmation: str) -> None:
    """Copy `text`, and show `confirmation` or else an alert."""
    if clipboard.set_text(text):
        messages.show_notice(Message(pgettext("notice title", "Copied"), confirmation))
    else:
        messages.show_alert(
            lazy_pgettext("notice title", "Not copied"),
            lazy_gettext("The clipboard could not be written to."),
        )


class Sharing:
    def __init__(self, games: GameManager, mode_stack: ModeStack, services: Services) -> None:
        self._games, self._mode_stack, self._messages = games, mode_stack, services.messages
        self._services = services
        self.file_dialogs = FileDialogs(mode_stack, services)
        # The text typed for a table, by base id and label. It outlasts the dialog.
        self.table_drafts: dict[str, dict[str, str]] = {}

    @cached_property
    def transfer(self) -> Transfer:
        from montecarlo.ui.state.transfer import Transfer  # Deferred for startup time.

        return Transfer(self._games, self._mode_stack, self._services, self.file_dialogs)

    @property
    def session(self) -> Session:
        return self._mode_stack.mode.table.session

    def copy_record(self) -> None:
        self.copy_text(
            format_record(self.session), gettext("The game is on the clipboard, as a record.")
        )

    def copy_deal(self) -> None:
        deal = format_record(self.session.make_fresh_copy())
        self.copy_text(deal, gettext("The deal is on the clipboard, without your moves."))

    def copy_text(self, text: str, confirmation: str) -> None:
        self._mode_stack.close_dialog()
        copy_to_clipboard(self._messages, text, confirmation)

    def save_record(self, name: str) -> None:
        """Save to `name`, adding a number if that file exists. Raise `RecordError` on failure."""
        self._report_saved(_save_file(self.session, name))

    def choose_save_file(self) -> None:
        # A copy, since play continues while the dialog is open.
        session = replay_moves(self.session, self.session.played_moves)

        def save_to_file(name: str) -> None:
            try:
                self._report_saved(_save_file(session, name, overwrite=True))
            except RecordError as error:
                self._mode_stack.close_dialog()
                self._messages.show_alert(
                    lazy_pgettext("notice title", "Not saved"), LazyText(format_sentence, error)
                )

        self.file_dialogs.show_save_dialog(
            gettext("Save this game"), _RECORD_TYPE, get_default_record_path(session), save_to_file
        )

    def _report_saved(self, path: Path) -> None:
        self._mode_stack.close_dialog()
        self._messages.show_notice(
            Message(pgettext("notice title", "Saved"), str(path)), 2 * theme.NOTICE_DURATION
        )

    def choose_file_to_open(self) -> None:
        self.file_dialogs.show_open_dialog(gettext("Open a game"), _RECORD_TYPE, self.open_file)

    def paste_record(self) -> None:
        from montecarlo.records.lenient_parser import parse_record  # Deferred for startup time.

        def read_clipboard() -> Session:
            if not (text := clipboard.get_text()).strip():
                raise RecordError(lazy_gettext("the clipboard holds no text"))
            return parse_record(text, GAMES, DEFAULT_GAME, active_game=self.session.game)

        self._open_record(read_clipboard)

    def open_file(self, name: str) -> None:
        """Open the record `name`, or import it if it is an export."""
        from montecarlo.records.lenient_parser import load_record

        def read_file() -> Session:
            path = Path(os.path.expanduser(name))  # noqa: PTH111 (the other raises for no such user)
            try:
                with path.open("rb") as file:
                    return load_record(file, GAMES, DEFAULT_GAME, active_game=self.session.game)
            except OSError as error:
                raise RecordError(describe_open_error(path, error)) from None

        if name.lower().endswith(EXPORT_SUFFIX):
            self.transfer.import_file(name)
        else:
            self._open_record(read_file)

    def open_table(self, text: str, game: Game, *, should_solve: bool) -> None:
        """Open `text` as if it were pasted with `game` on the table, or raise `RecordError`."""
        from montecarlo.records.lenient_parser import parse_record

        self._start_session(parse_record(text, GAMES, DEFAULT_GAME, active_game=game))
        if should_solve:
            self._mode_stack.mode.hint_controller.request_solvability()

    def _open_record(self, read_session: Callable[[], Session]) -> None:
        """Start the session that `read_session` returns, or show its `RecordError` in an alert."""
        self._mode_stack.close_dialog()
        try:
            session = read_session()
        except RecordError as error:
            self._messages.show_alert(
                lazy_pgettext("notice title", "Not opened"), LazyText(format_sentence, error)
            )
        else:
            self._start_session(session)

    def _start_session(self, session: Session) -> None:
        self._messages.dismiss_alert()
        self._games.start_attempt(
            Attempt(session, is_opened=True, has_inherited_moves=bool(session.moves))
        )


def get_default_record_path(session: Session) -> Path:
    name = f"{session.game.id.replace('/', '-')}-{session.deal.number or 'arranged'}"
    return get_documents_directory() / f"{name}{SUFFIX}"


def _save_file(session: Session, name: str, *, overwrite: bool = False) -> Path:
    """Write the record of `session` to the file or directory `name`, and return the file's path.

    With `overwrite`, an existing file of exactly that name is replaced. Otherwise the name gets
    `SUFFIX` and, if it is taken, a number. Raise `RecordError` on failure.
    """
    try:
        path = choose_output_path(name, get_default_record_path(session).name, overwrite=overwrite)
        if overwrite and path.exists():
            _replace_file(path, format_record(session))
            return path
        with path.open("x", encoding="utf-8") as file:
            file.write(format_record(session))
    except (OSError, RuntimeError, ValueError) as error:
        raise RecordError(describe_os_error(error)) from None
    return path


def _replace_file(path: Path, text: str) -> None:
    """Replace `path` with `text` atomically, so that a full disk leaves the old file intact."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(dir=path.parent) as directory:
        temporary_path = Path(directory, path.name)
        temporary_path.write_text(text, "utf-8")
        temporary_path.replace(path)
