"""The thread that waits for the disk: fsync, integrity check, backup and checkpoint."""

import errno
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from threading import Event, Lock, Thread
from time import monotonic

from montecarlo.storage import files, integrity, schema
from montecarlo.storage.database import connect_file
from montecarlo.storage.integrity import STORAGE_ERRORS, NewerFormatError

SYNC_SECONDS = 1.0
_MAX_WAL_WRITES = 500  # Beyond this, maintenance no longer waits for the player to pause.
_MIN_BACKUP_INTERVAL_SECONDS = 30
_BACKUP_INTERVAL_FACTOR = 200  # The interval is at least this multiple of a backup's duration.
_MAX_BYTES_AT_CLOSE = 2_000_000  # A file this small is also verified and backed up at exit.
_STEPS_PER_CALLBACK, _PAGES_PER_CALLBACK = 100_000, 500


class MaintenanceThread:
    """Syncs the WAL within `SYNC_SECONDS` of a write, and does the rest when writes pause.

    Writes stay in the WAL until the file has been verified, so a corrupt file is never written to.
    """

    def __init__(self, path: Path) -> None:
        self.error: Exception | None = None  # The live database must be reopened.
        self.backup_error: Exception | None = None  # The last backup failed; it will be retried.
        self.is_verified = False
        self._path = path
        self._write_count = self._synced_count = 0
        self._checkpointed_count = -1  # The WAL may hold an earlier launch's writes.
        self._is_backup_due, self._next_backup_time, self._next_sync_time = True, 0.0, 0.0
        self._written, self._stopped, self._running = Event(), Event(), Lock()
        self._thread = Thread(target=self._run_loop, name="maintenance", daemon=True)
        self._thread.start()

    def record_write(self, *, needs_backup: bool) -> None:
        self._write_count += 1
        self._is_backup_due |= needs_backup
        self._written.set()

    def stop_thread(self) -> None:
        """Interrupt any check or backup, wait for the thread, and sync the WAL."""
        self._stopped.set()
        self._written.set()
        self._thread.join()
        self._stopped.clear()
        self._sync_wal()

    def close(self) -> None:
        self.stop_thread()
        with suppress(OSError):
            if not self.error and self._path.stat().st_size <= _MAX_BYTES_AT_CLOSE:
                self.run_maintenance(ignore_interval=True)

    def run_maintenance(self, *, ignore_interval: bool = False) -> None:
        """Verify and back up the database if that is due, then checkpoint it."""
        try:
            with self._running, closing(connect_file(self._path)) as database:
                database.executescript("PRAGMA journal_size_limit = 0; PRAGMA cache_size = -256")
                self._sync_wal()
                is_time = ignore_interval or monotonic() >= self._next_backup_time
                if self._is_backup_due and is_time:
                    self._verify_and_back_up(database)
                if self.is_verified and self._checkpointed_count < self._write_count:
                    self._checkpoint_wal(database)
        except (NewerFormatError, *STORAGE_ERRORS) as error:
            if not integrity.is_disk_error(error):
                self.error = error
            elif self._is_backup_due and not self._stopped.is_set():
                self.backup_error = error

    def _run_loop(self) -> None:
        while not (self.error or self._stopped.is_set()):
            self._written.clear()
            if self._stopped.wait(SYNC_SECONDS):
                return
            self._sync_wal()
            is_wal_long = self._write_count > self._checkpointed_count + _MAX_WAL_WRITES
            if is_wal_long or not self._written.is_set():
                self.run_maintenance()
                backup_delay = self._next_backup_time - monotonic()
                self._written.wait(backup_delay if self._is_backup_due else None)

    def _sync_wal(self) -> None:
        self._next_sync_time = monotonic() + SYNC_SECONDS
        if self._synced_count < self._write_count:
            self._synced_count = self._write_count
            try:
                files.sync_file(files.get_wal_path(self._path))
            except OSError as error:
                self.error = error

    def _verify_and_back_up(self, database: sqlite3.Connection) -> None:
        """Use one read transaction, so that the pages that are copied are those verified."""
        start_time, self._is_backup_due = monotonic(), False
        database.set_progress_handler(self._handle_progress, _STEPS_PER_CALLBACK)
        try:
            with database:
                database.execute("BEGIN")
                integrity.verify_database(database)
                self.is_verified = True
                self._verify_against_backup(database)
                with (
                    files.write_atomically(self._path.with_name(files.BACKUP_NAME)) as draft_path,
                    closing(sqlite3.connect(draft_path)) as draft,
                ):
                    draft.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
                    database.backup(
                        draft, pages=_PAGES_PER_CALLBACK, progress=self._handle_progress
                    )
            self.backup_error = None
        except NewerFormatError as error:
            self.backup_error = error
        except STORAGE_ERRORS:
            self._is_backup_due = True
            raise
        finally:
            interval = _BACKUP_INTERVAL_FACTOR * (monotonic() - start_time)
            self._next_backup_time = monotonic() + max(interval, _MIN_BACKUP_INTERVAL_SECONDS)

    def _verify_against_backup(self, database: sqlite3.Connection) -> None:
        """Raise unless the present backup can be read and holds nothing that `database` lost."""
        from montecarlo.storage.backup import is_behind_backup
        from montecarlo.storage.salvage import load_file

        if files.BACKUP_NAME in files.list_files(self._path.parent):
            with closing(load_file(self._path.with_name(files.BACKUP_NAME)).database) as backup:
                self._handle_progress()
                if is_behind_backup(database, backup):
                    raise integrity.CorruptDatabaseError("the backup has rows that were lost")

    def _handle_progress(self, status: int = sqlite3.SQLITE_OK, *_: int) -> None:
        """Raise `InterruptedError` after `stop_thread`, and sync the WAL every `SYNC_SECONDS`."""
        if self._stopped.is_set():
            raise InterruptedError
        if status == sqlite3.SQLITE_BUSY:  # `Connection.backup` would retry without end.
            raise BlockingIOError(errno.EAGAIN, "a file cannot be locked")
        if monotonic() >= self._next_sync_time:
            self._sync_wal()

    def _checkpoint_wal(self, database: sqlite3.Connection) -> None:
        self._checkpointed_count = self._write_count
        database.execute("PRAGMA wal_checkpoint").fetchall()
        # The next write resets the WAL and waits for an fsync, so make it on this thread.
        database.execute(f"PRAGMA user_version = {schema.LATEST_FORMAT}")
