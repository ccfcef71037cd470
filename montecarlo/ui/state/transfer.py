"""Exports all stored data to a file and imports one, with the slow work on threads."""

import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path

from montecarlo.i18n import LazyText, gettext, lazy_gettext, lazy_pgettext, pgettext
from montecarlo.storage import files
from montecarlo.storage.integrity import STORAGE_ERRORS
from montecarlo.storage.transfer.export_file import RefusedFileError, read_export, write_export
from montecarlo.storage.transfer.merge import MergeSummary, merge_database
from montecarlo.ui.state import transfer_text
from montecarlo.ui.state.file_dialogs import FileDialogs, FileType, get_documents_directory
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.scheduler import JobGroup
from montecarlo.ui.state.services import Services
from montecarlo.ui.toolkit import theme
from montecarlo.ui.toolkit.controls import Message

# Translators: Shown while games are being exported or imported.
BUSY_TEXT = lazy_gettext("One moment…")
_POLL_SECONDS = 0.1
_FILE_ERRORS = (RefusedFileError, *STORAGE_ERRORS)
_EXPORT_TYPE = FileType(lazy_pgettext("file type", "Exported games"), files.EXPORT_SUFFIX)


class Transfer:
    """Runs one export or import at a time, and reports its outcome in an alert."""

    def __init__(
        self,
        games: GameManager,
        mode_stack: ModeStack,
        services: Services,
        file_dialogs: FileDialogs,
    ) -> None:
        self._games, self._mode_stack, self._services = games, mode_stack, services
        self._store, self._messages = services.store, services.messages
        self.file_dialogs = file_dialogs
        self._jobs = JobGroup(services.scheduler)
        self.is_busy = False

    def choose_export_file(self) -> None:
        self.file_dialogs.show_save_dialog(
            gettext("Export your games"),
            _EXPORT_TYPE,
            get_default_export_path(),
            partial(self.export_file, overwrite=True),
        )

    def choose_import_file(self) -> None:
        self.file_dialogs.show_open_dialog(gettext("Import games"), _EXPORT_TYPE, self.import_file)

    def export_file(self, name: str, *, overwrite: bool = False) -> None:
        """Export to the file or directory `name`. Unless `overwrite`, a taken name is numbered."""
        data_directory = self._store.directory

        def write_file(database: sqlite3.Connection) -> Path:
            path = files.choose_output_path(
                name, get_default_export_path().name, overwrite=overwrite
            )
            write_export(database, path, data_directory)
            return path

        def start_export() -> None:
            if self._store.is_disabled:
                self._show_outcome(gettext("Not exported"), self._store.save_error)
                return
            self._store.run_offline(write_file, finish_export, read_only=True)

        def finish_export(future: Future[Path]) -> None:
            try:
                text = transfer_text.describe_export(future.result())
            except _FILE_ERRORS as error:
                self._show_outcome(gettext("Not exported"), transfer_text.describe_failure(error))
            else:
                self._show_outcome(pgettext("title", "Exported"), text, is_success=True)

        if not self.is_busy:
            self._start_operation()
            self._call_when(lambda: not self._store.is_opening, start_export)

    def import_file(self, name: str) -> None:
        """Verify the file `name`, and only then take the store offline to merge it."""
        if self.is_busy:
            return
        self._start_operation()
        path = Path(os.path.expanduser(name))  # noqa: PTH111 (the other raises for no such user)
        executor = ThreadPoolExecutor(1, "import")
        reading = executor.submit(read_export, path)
        executor.shutdown(wait=False)

        def merge_source(database: sqlite3.Connection) -> MergeSummary:
            with closing(reading.result()) as source:
                return merge_database(database, source)

        def start_merge() -> None:
            try:
                reading.result()
            except _FILE_ERRORS as error:
                self._show_import_failure(transfer_text.describe_failure(error, path))
                return
            self._games.save_current_attempt()
            if not self._store.flush_writes() or self._services.save_monitor.status_text:
                reading.result().close()
                self._show_import_failure(self._services.save_monitor.status_text)
                return
            reload_games = self._games.prepare_reload()
            self._store.run_offline(merge_source, partial(self._finish_import, reload_games))

        self._call_when(lambda: reading.done() and not self._store.is_opening, start_merge)

    def _start_operation(self) -> None:
        self.is_busy = True
        self._games.save_current_attempt()
        self._messages.dismiss_alert()
        self._messages.show_notice(Message(body=str(BUSY_TEXT)), None)

    def _finish_import(
        self, reload_games: Callable[[bool], None], future: Future[MergeSummary]
    ) -> None:
        try:
            summary = future.result()
        except STORAGE_ERRORS as error:
            self._show_import_failure(transfer_text.describe_failure(error))
            return
        reload_games(summary.plays.was_unused)
        # Lazy, since the import may change the language.
        text = LazyText(transfer_text.describe_import, summary)
        self._show_outcome(lazy_pgettext("title", "Imported"), text, is_success=True)

    def _call_when(self, is_ready: Callable[[], bool], callback: Callable[[], None]) -> None:
        if is_ready():
            callback()
        else:
            retry = partial(self._call_when, is_ready, callback)
            self._jobs.call_later("poll", _POLL_SECONDS, retry)

    def _show_import_failure(self, cause: str) -> None:
        self._show_outcome(gettext("Not imported"), transfer_text.describe_no_change(cause))

    def _show_outcome(
        self, title: LazyText | str, text: LazyText | str, *, is_success: bool = False
    ) -> None:
        self.is_busy = False
        self._mode_stack.close_dialog()
        self._messages.show_alert(title, text, theme.BRASS if is_success else theme.CORAL)


def get_default_export_path() -> Path:
    return get_documents_directory() / f"games-{date.today()}{files.EXPORT_SUFFIX}"
