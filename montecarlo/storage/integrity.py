"""Integrity checks, and the classification of storage errors."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from typing import Any

from montecarlo.engine.notation import RecordError
from montecarlo.i18n import LazyText, lazy_gettext, lazy_join_sentences, lazy_pgettext
from montecarlo.storage import schema
from montecarlo.storage.attempts import load_session
from montecarlo.storage.files import describe_os_error

# What a corrupt file or a failing disk can raise. Python's errors come from corrupt values.
STORAGE_ERRORS = (sqlite3.Error, ArithmeticError, MemoryError, OSError, TypeError, ValueError)
_DISK_ERROR_CODES = (
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_INTERRUPT),
    *(sqlite3.SQLITE_IOERR, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PERM, sqlite3.SQLITE_PROTOCOL),
    sqlite3.SQLITE_READONLY,
)
_CAUSES = {
    sqlite3.SQLITE_BUSY: lazy_pgettext("cause of a failure", "another program has locked the file"),
    sqlite3.SQLITE_CANTOPEN: lazy_pgettext("cause of a failure", "a file cannot be opened"),
    sqlite3.SQLITE_FULL: lazy_pgettext("cause of a failure", "the disk is full"),
    sqlite3.SQLITE_IOERR: lazy_pgettext("cause of a failure", "the disk is full or failing"),
    sqlite3.SQLITE_READONLY: lazy_pgettext("cause of a failure", "the file is read-only"),
}
SIGNATURE, _WRITABLE_VERSIONS = b"SQLite format 3\0", (b"\1\1", b"\2\2")
_SCHEMA_QUERY = "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_stat%'"


class CorruptDatabaseError(sqlite3.DatabaseError):
    """A check of the header, schema, pages or rows failed."""


class NewerFormatError(Exception):
    def __init__(self) -> None:
        super().__init__("the saved games come from a newer Monte Carlo")


def get_error_code(error: Exception) -> int:
    """Return SQLite's primary result code, or 0 for an error that Python raised."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_disk_error(error: Exception) -> bool:
    """Return whether the disk is full, locked, read-only or failing, whatever the file holds."""
    return isinstance(error, OSError) or get_error_code(error) in _DISK_ERROR_CODES


def describe_error(error: Exception) -> LazyText | str:
    """Return the cause of `error` as a lower-case phrase for the player."""
    return _CAUSES.get(get_error_code(error)) or describe_os_error(error)


def describe_save_error(error: Exception, *, is_readable: bool = True) -> LazyText:
    """Return the text for `error`. `is_readable` is false if the database could not be opened."""
    if isinstance(error, NewerFormatError):
        return lazy_gettext(
            "Your saved games come from a newer Monte Carlo, and have been left as they are. "
            "Nothing will be saved until you upgrade."
        )
    cause = describe_error(error)
    if is_readable:
        # Translators: {cause} is a "cause of a failure", such as "the disk is full".
        failure = lazy_gettext("Games cannot be saved: {cause}.", cause=cause)
    else:
        # Translators: {cause} is a "cause of a failure", such as "the disk is full".
        failure = lazy_gettext("Saved games cannot be opened: {cause}.", cause=cause)
    advice = lazy_gettext("You can go on playing. Saving will catch up as soon as it can.")
    return lazy_join_sentences(failure, advice)


def verify_header(data: bytes) -> None:
    """Check a file's first 20 bytes, before SQLite opens it.

    SQLite deletes the WAL of an empty file, and reads a corrupt version byte as "read-only".
    """
    if not data.startswith(SIGNATURE) or data[18:20] not in _WRITABLE_VERSIONS:
        raise CorruptDatabaseError("the file header is invalid")


def detect_format(database: sqlite3.Connection) -> int | None:
    """Return the format whose schema `database` has, or None if it has none's.

    Raises `NewerFormatError` only if the format number and the schema are both unknown.
    """
    definitions = set(database.execute(_SCHEMA_QUERY))
    is_number_newer = schema.get_format(database) > schema.LATEST_FORMAT
    for file_format in range(schema.LATEST_FORMAT, 0, -1):
        expected = _get_schema_definitions(file_format)
        if expected == definitions or (expected < definitions and not is_number_newer):
            return file_format
    if is_number_newer:
        raise NewerFormatError
    return None


def verify_database(database: sqlite3.Connection) -> None:
    """Raise one of `STORAGE_ERRORS` unless the schema and every page, index and row are intact."""
    file_format = schema.get_format(database)
    if detect_format(database) != file_format:
        raise CorruptDatabaseError(f"the schema is not that of format {file_format}")
    _run_check(database, "PRAGMA integrity_check(1)")
    for table in schema.list_columns(database):
        _verify_rows(database, table, file_format)


def verify_table(database: sqlite3.Connection, table: str, file_format: int) -> None:
    """Raise one of `STORAGE_ERRORS` unless the pages and rows of `table` are intact."""
    _run_check(database, f"PRAGMA quick_check({table})")
    _verify_rows(database, table, file_format)


def is_row_intact(table: str, row: Sequence[Any], file_format: int) -> bool:
    """Check the row's checksum. Before format 3, only a game in progress can be checked."""
    if file_format >= schema.FIRST_CHECKSUM_FORMAT:
        return bool(row[-1] == schema.compute_checksum(table, *row[:-1]))
    return table != "plays" or is_record_legal(row[2])


def is_record_legal(record: object) -> bool:
    try:
        load_session(str(record))
    except RecordError:
        return False
    return True


def decode_leniently(data: bytes) -> str:
    """A `text_factory` with which invalid UTF-8 fails one row's checksum, not the whole query."""
    return data.decode(errors="replace")


def _verify_rows(database: sqlite3.Connection, table: str, file_format: int) -> None:
    rows = database.execute(f"SELECT * FROM {table}")
    if not all(is_row_intact(table, row, file_format) for row in rows):
        raise CorruptDatabaseError(f"a row of table {table} is corrupt")


def _run_check(database: sqlite3.Connection, pragma: str) -> None:
    if (findings := database.execute(pragma).fetchall()) != [("ok",)]:
        raise CorruptDatabaseError(f"{pragma} reported {findings}")


@cache
def _get_schema_definitions(file_format: int) -> set[tuple[str, str, str]]:
    with closing(schema.create_memory_database(file_format)) as database:
        return set(database.execute(_SCHEMA_QUERY))
