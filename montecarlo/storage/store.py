"""The game's one interface to stored data. No disk error or corruption reaches its callers."""

import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any, NamedTuple

from montecarlo.i18n import LazyText, lazy_gettext, lazy_join_sentences
from montecarlo.storage import files, integrity, schema
from montecarlo.storage.database import open_live_database
from montecarlo.storage.integrity import STORAGE_ERRORS
from montecarlo.storage.maintenance import MaintenanceThread
from montecarlo.storage.settings import Settings

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

    from montecarlo.storage.recovery import OpenResult

RETRY_SECONDS = 2.0
_RETRY_INTERVAL_FACTOR = 10  # The interval is at least this multiple of an attempt's CPU time.
_LAUNCH_TIMEOUT_SECONDS, _FRAME_TIMEOUT_SECONDS, _FLUSH_TIMEOUT_SECONDS = 0.5, 0.05, 0.5
# Errors that concern one statement's values, and leave the transaction open.
_ROW_ERRORS = (sqlite3.DataError, sqlite3.IntegrityError, OverflowError, UnicodeError)
# A new value of these derives from the old, so one made without it must not replace it.
_CUMULATIVE_SETTINGS = ("best_run", "favourites", "rating", "tips")


class Write(NamedTuple):
    """An SQL statement. While it is pending, a later one with the same `key` replaces it."""

    sql: str
    values: Sequence[object] = ()
    key: Hashable = None


class Store:
    """Commits each write at once, or keeps it pending until that is possible.

    After any failure the store is offline: it reads from an in-memory snapshot with the pending
    writes applied, while a thread reopens the file. One store may use a directory at a time.
    """

    def __init__(
        self, directory: Path, *, blocking: bool = True, disabled_reason: LazyText | str = ""
    ):
        """Unless `blocking`, no call waits long for a migration or a recovery.

        With a `disabled_reason`, which becomes `save_error`, the directory is never opened.
        """
        self.directory = directory
        self.settings = Settings()
        self.save_error = disabled_reason  # Why saving is behind, in sentences for the player.
        self.generation = 0  # Incremented whenever reads switch to another database.
        self._blocking = blocking
        self._notices: list[LazyText | str] = []
        self._pending: dict[Hashable, Write] = {}
        self._connection: sqlite3.Connection | None = None
        self._maintenance: MaintenanceThread | None = None  # Set only while online.
        self._executor: ThreadPoolExecutor | None = None
        self._opening: Future[OpenResult] | None = None
        self._on_job_done: Callable[[], None] | None = None
        self._is_loaded = self._is_backup_error_reported = False
        self._retry_time = self._busy_deadline = inf
        if disabled_reason:
            return
        with suppress(*STORAGE_ERRORS):
            if name := files.find_marked_database(files.list_files(directory)):
                self._go_online(open_live_database(directory / name), directory / name)
                return
        self._reopen_database(_LAUNCH_TIMEOUT_SECONDS)

    @property
    def is_opening(self) -> bool:
        """Whether a thread is verifying, migrating or recovering the database."""
        return self._opening is not None

    @property
    def is_running_job(self) -> bool:
        """Whether a job of `run_offline` has yet to report."""
        return self._on_job_done is not None

    @property
    def is_disabled(self) -> bool:
        """Whether the directory will not be opened again. `save_error` says why."""
        return not (self._maintenance or self._opening) and self._retry_time == inf

    def take_notice(self) -> LazyText | str:
        """Return, once, what the player should be told of a recovery or a failed backup, if any."""
        notices, self._notices = self._notices, []
        return lazy_join_sentences(*notices) if notices else ""

    def change_settings(self, *other_writes: Write, **settings: Any) -> None:
        """Store `settings`, in one transaction with `other_writes`."""
        self.settings = self.settings._replace(**settings)
        writes = (
            make_setting_write(
                name, value, replace=self._is_loaded or name not in _CUMULATIVE_SETTINGS
            )
            for name, value in settings.items()
        )
        self.write(*other_writes, *writes)

    def read[T](self, query: Callable[[sqlite3.Connection], T]) -> T | None:
        """Return the result of `query`, or None if no database can answer now."""
        if self._maintenance and self._connection:
            try:
                return query(self._connection)
            except STORAGE_ERRORS:
                self._reopen_database()
        try:
            return query(self._connection) if self._connection else None
        except STORAGE_ERRORS as error:
            if isinstance(error, sqlite3.DatabaseError) and self._maintenance:
                return None
            raise  # The database has just been verified, so the query is wrong.

    def write(self, *writes: Write, needs_backup: bool = True) -> None:
        """Commit `writes` and all pending ones in one transaction, or keep them pending."""
        for write in writes:
            key = write.key or object()
            self._pending.pop(key, None)
            self._pending[key] = write
        if not self._connection:
            return
        if not self._maintenance:
            _execute_writes(self._connection, dict(enumerate(writes)))
        elif self._pending:
            try:
                self._commit_pending(self._connection)
                self._maintenance.record_write(needs_backup=needs_backup)
            except STORAGE_ERRORS as error:
                # The maintenance thread's locks are brief. A lasting one may be this connection's.
                is_busy = integrity.get_error_code(error) == sqlite3.SQLITE_BUSY
                self._busy_deadline = min(self._busy_deadline, monotonic() + RETRY_SECONDS)
                if not is_busy or monotonic() >= self._busy_deadline:
                    self._reopen_database()

    def poll(self) -> None:
        """Act on the threads' findings, and retry what is pending. Call it periodically."""
        maintenance = self._maintenance
        if self._opening:
            self._finish_opening(timeout=0)
            if not self._opening and (on_job_done := self._on_job_done):
                self._on_job_done = None
                on_job_done()
        elif maintenance.error if maintenance else monotonic() >= self._retry_time:
            self._reopen_database()
        elif maintenance:
            if (error := maintenance.backup_error) and not self._is_backup_error_reported:
                cause = integrity.describe_error(error)
                # Translators: {cause} is a "cause of a failure", such as "the disk is full".
                notice = lazy_gettext(
                    "The backup of your games could not be renewed: {cause}.", cause=cause
                )
                self._notices.append(notice)
            self._is_backup_error_reported = bool(error)
            self.write()

    def flush_writes(self, timeout: float = _FLUSH_TIMEOUT_SECONDS) -> bool:
        """Try for up to `timeout` seconds to commit what is pending. Return whether all is saved.

        If not, either `save_error` or `is_opening` is set.
        """
        deadline = monotonic() + timeout
        self._busy_deadline = min(self._busy_deadline, deadline)
        if self._pending and self._retry_time < inf:
            self._retry_time = 0
        self.poll()
        while self._pending and (self._opening or not self.save_error):
            is_last_attempt = monotonic() > deadline
            sleep(0.01)
            self.poll()
            if is_last_attempt:
                break
        self._busy_deadline = inf
        return not self._pending

    def run_offline[T](
        self,
        job: Callable[[sqlite3.Connection], T],
        on_done: Callable[[Future[T]], None],
        *,
        read_only: bool = False,
    ) -> None:
        """Go offline, and run `job` on the thread that reopens the file, once it is verified.

        `job` gets the live database or, if `read_only`, a snapshot with the pending writes applied.
        `poll` passes its outcome to `on_done`, after reloading `settings` and before any other
        read or write. Neither `is_opening` nor `is_disabled` may be true.
        """
        from concurrent.futures import Future

        outcome, pending = Future[T](), dict(self._pending)

        def run_job(result: OpenResult) -> None:
            snapshot = result.snapshot and result.snapshot.database
            try:
                if not (database := snapshot if read_only else result.connection):
                    raise result.error or AssertionError
                _execute_writes(database, pending)
                outcome.set_result(job(database))
            except Exception as error:
                outcome.set_exception(error)

        self._on_job_done = lambda: on_done(outcome)
        self._start_opening(run_job)

    def run_maintenance(self) -> None:
        """Verify, back up and checkpoint now, as the thread does when the player pauses."""
        if self._maintenance:
            self._maintenance.run_maintenance(ignore_interval=True)
        self.poll()

    def close(self) -> None:
        """Make a last attempt at the pending writes, and close the database."""
        self._blocking = True
        self._finish_opening(timeout=0)
        self.flush_writes()
        if self._executor:
            self._executor.shutdown()
        if (maintenance := self._maintenance) and self._connection:
            maintenance.close()
            is_intact = maintenance.is_verified and not maintenance.error
            self._connection.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, not is_intact)
        if self._connection:
            self._connection.close()
        self._connection = self._maintenance = self._executor = None
        self._retry_time = inf

    def _reopen_database(self, timeout: float = _FRAME_TIMEOUT_SECONDS) -> None:
        """Go offline, start the thread that reopens the file, and wait `timeout` seconds for it."""
        self._start_opening(lambda _: None)
        self._finish_opening(timeout)

    def _start_opening(self, on_opened: Callable[[OpenResult], None]) -> None:
        """Go offline, and reopen the file on a thread, which then calls `on_opened`."""
        from concurrent.futures import ThreadPoolExecutor

        from montecarlo.storage.recovery import open_directory

        maintenance, connection = self._maintenance, self._connection

        def reopen_directory() -> OpenResult:
            if maintenance and connection:
                maintenance.stop_thread()
                connection.close()
            result = open_directory(self.directory)
            on_opened(result)
            return result

        if maintenance:
            self._connection = self._maintenance = None
        self._executor = self._executor or ThreadPoolExecutor(1, "recovery")
        self._opening = self._executor.submit(reopen_directory)

    def _finish_opening(self, timeout: float) -> None:
        if not self._opening:
            return
        try:
            result = self._opening.result(None if self._blocking else timeout)
        except TimeoutError:
            return
        self._opening = None
        self._is_loaded &= not self.is_running_job  # The job may have changed the settings.
        snapshot, path, notice, connection, error, cpu_seconds = result
        self._notices += filter(None, [notice])
        if connection and path:
            try:
                self._go_online(connection, path)
                return
            except STORAGE_ERRORS as write_error:
                error = write_error
        assert error
        self.save_error = integrity.describe_save_error(error, is_readable=snapshot is not None)
        interval = max(RETRY_SECONDS, _RETRY_INTERVAL_FACTOR * cpu_seconds)
        is_permanent = isinstance(error, integrity.NewerFormatError)
        self._retry_time = inf if is_permanent else monotonic() + interval
        if not self._connection or (snapshot and not self._is_loaded):
            copy = snapshot.database if snapshot else schema.create_memory_database()
            _execute_writes(copy, self._pending)
            self._switch_database(copy, is_loaded=snapshot is not None)

    def _go_online(self, connection: sqlite3.Connection, path: Path) -> None:
        """Commit the pending writes to `connection` and switch to it, or close it and raise."""
        if self._is_loaded:  # A recovery may have lost settings that are still in memory.
            for name, default in Settings()._asdict().items():
                if (value := getattr(self.settings, name)) != default:
                    self._pending["setting", name] = make_setting_write(name, value)
        had_pending_writes = bool(self._pending)
        try:
            self._commit_pending(connection)
            self._switch_database(connection, is_loaded=True)
        except STORAGE_ERRORS:
            connection.close()
            raise
        self._maintenance, self._retry_time = MaintenanceThread(path), inf
        if had_pending_writes:
            self._maintenance.record_write(needs_backup=True)

    def _switch_database(self, connection: sqlite3.Connection, *, is_loaded: bool) -> None:
        if is_loaded and not self._is_loaded:
            rows = connection.execute("SELECT name, value FROM settings")
            self.settings, self._is_loaded = Settings.from_stored(dict(rows)), True
        if self._connection:
            self._connection.close()
        self._connection = connection
        self.generation += 1

    def _commit_pending(self, connection: sqlite3.Connection) -> None:
        errors = _execute_writes(connection, self._pending) if self._pending else {}
        self._pending = {key: self._pending[key] for key in errors}
        self._busy_deadline, self.save_error = inf, ""
        for error in errors.values():
            # Translators: {cause} is a "cause of a failure", such as "the disk is full".
            self.save_error = lazy_gettext(
                "One change could not be saved: {cause}. All others are saved.",
                cause=integrity.describe_error(error),
            )


def make_setting_write(name: str, value: object, *, replace: bool = True) -> Write:
    verb = "REPLACE" if replace else "INSERT OR IGNORE"
    return Write(f"{verb} INTO settings VALUES (?, ?, NULL)", (name, value), ("setting", name))


def _execute_writes[Key](
    database: sqlite3.Connection, writes: dict[Key, Write]
) -> dict[Key, Exception]:
    """Commit `writes`, except those whose values are refused. Return the errors of those."""
    errors: dict[Key, Exception] = {}
    with database:
        database.execute("BEGIN IMMEDIATE")
        for key, (sql, values, _) in writes.items():
            try:
                database.execute(sql, values)
            except _ROW_ERRORS as error:
                errors[key] = error
    return errors
