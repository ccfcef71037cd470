"""Connections to the live database."""

import sqlite3
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import quote

from montecarlo.storage import integrity, schema


def connect_file(path: Path, uri_options: str = "mode=rw") -> sqlite3.Connection:
    """Connect to an existing file. Closing the connection does not checkpoint the WAL."""
    # Every separator is escaped, or SQLite would read a network share's name as a URI host.
    uri = f"file:{quote(bytes(path), safe='')}?{uri_options}"
    connection = sqlite3.connect(uri, timeout=1, uri=True, check_same_thread=False)
    connection.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE)
    connection.text_factory = integrity.decode_leniently
    return connection


def open_live_database(path: Path, *, migrate: bool = False) -> sqlite3.Connection:
    """Connect for reading and writing, and verify the two tables that a launch reads.

    A commit appends to the WAL without an fsync. Raises one of `STORAGE_ERRORS` on any failure,
    and for an older format unless `migrate` is set.
    """
    with path.open("rb") as file:
        integrity.verify_header(file.read(20))
    with ExitStack() as cleanup:
        connection = connect_file(path)
        cleanup.callback(connection.close)
        is_latest = schema.get_format(connection) == schema.LATEST_FORMAT
        if not (is_latest or migrate):
            raise integrity.CorruptDatabaseError(f"{path.name} is not in the latest format")
        # Without secure_delete, a recovery could find deleted rows on free pages.
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 0;"
            "PRAGMA journal_size_limit = 0; PRAGMA secure_delete = ON; PRAGMA cache_size = -256;"
            "PRAGMA temp_store = MEMORY"
        )
        if not is_latest:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                schema.migrate_database(connection)
            connection.execute("VACUUM")
        for table in ("settings", "plays"):
            integrity.verify_table(connection, table, schema.LATEST_FORMAT)
        schema.enable_checksums(connection)
        connection.execute("PRAGMA busy_timeout = 5")  # Milliseconds: the UI thread writes.
        cleanup.pop_all()
    return connection
