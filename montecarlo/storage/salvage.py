"""Reads whatever SQL can still reach in a database file."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from montecarlo.storage import images, integrity, schema
from montecarlo.storage.integrity import STORAGE_ERRORS

type Row = tuple[Any, ...]

_PAGE_SIZE = 4096
_GEOMETRY_BYTES = slice(16, 24)  # Of the header: page size, versions, reserved space.
_SIZE_BYTES = slice(28, 40)  # Of the header: page count and free list. Zero means "unknown".
_RESULT_INDEXES = ("results_in_order", "times")


class Contents(NamedTuple):
    """A file's intact rows, in an in-memory database of the latest format."""

    database: sqlite3.Connection
    is_corrupt: bool = False
    expected_result_count: int | None = None  # How many a corrupt file held, if that is known.
    is_state_intact: bool = True  # No setting, exercise or game in progress was lost.


def load_file(path: Path) -> Contents:
    """Read the file at `path` without changing it. Raises disk errors and `NewerFormatError`."""
    image = images.read_image(path)
    with suppress(*STORAGE_ERRORS):
        return Contents(load_intact_image(image))
    salvaged = [_salvage_rows(*reading) for reading in _iter_readings(image)]
    return max(salvaged, key=lambda found: (count_games(found.database), found.is_state_intact))


def load_intact_image(image: bytes) -> sqlite3.Connection:
    """Verify and migrate a copy of `image`. Raises `STORAGE_ERRORS` and `NewerFormatError`."""
    integrity.verify_header(image)
    with ExitStack() as cleanup:
        database = images.open_image(image)
        cleanup.callback(database.close)
        integrity.verify_database(database)
        row_counts = count_games(database)
        with database:
            schema.migrate_database(database)
        if count_games(database) != row_counts:
            raise integrity.CorruptDatabaseError("a migration skipped malformed rows")
        cleanup.pop_all()
    return database


def count_games(database: sqlite3.Connection) -> tuple[int, int]:
    """Return the number of results and the number of games in progress."""
    query = "SELECT (SELECT count(*) FROM results), (SELECT count(*) FROM plays)"
    result_count, play_count = database.execute(query).fetchone()
    return result_count, play_count


def _iter_readings(image: bytes) -> Iterator[tuple[sqlite3.Connection, int]]:
    """Yield each way to read `image`, as a connection and a format.

    The first page holds the header and the schema. If it is suspect, the first page of an empty
    database of each format is tried in its place.
    """
    first_pages = {}
    for file_format in range(schema.LATEST_FORMAT, 0, -1):
        with closing(schema.create_memory_database(file_format)) as empty:
            first_pages[file_format] = bytearray(images.make_image(empty)[:_PAGE_SIZE])
    with suppress(*STORAGE_ERRORS):
        source = _open_leniently(image)
        detected_format = integrity.detect_format(source)
        if (file_format := detected_format or schema.get_format(source)) in first_pages:
            yield source, file_format
        if detected_format and image[_GEOMETRY_BYTES] == first_pages[1][_GEOMETRY_BYTES]:
            return
    for file_format, page in first_pages.items():
        page[_SIZE_BYTES] = bytes(len(page[_SIZE_BYTES]))
        yield _open_leniently(bytes(page) + image[_PAGE_SIZE:]), file_format


def _open_leniently(image: bytes) -> sqlite3.Connection:
    source = images.open_image(image)
    source.execute("PRAGMA writable_schema = ON")  # Tolerates truncation and schema errors.
    return source


def _salvage_rows(source: sqlite3.Connection, file_format: int) -> Contents:
    """Copy the intact rows of `source` into a new database, and migrate that."""
    database = schema.create_memory_database(file_format)
    is_state_intact, expected_result_count = True, None
    with closing(source), database:
        for table, columns in schema.list_columns(database).items():
            rows, is_complete = _scan_rows(source, table, "source.*", columns[0])
            if not is_complete:  # The rows beyond the corrupt page.
                rows += _scan_rows(source, table, "source.*", f"{columns[0]} DESC")[0][::-1]
            if table == "results":
                rows, expected_result_count = _complete_results(source, rows, is_complete)
            elif table in ("plays", "settings", "exercises", "repetitions"):
                is_state_intact &= _is_table_intact(source, table, file_format)
            database.executemany(
                f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})",
                (
                    row
                    for row in rows
                    if len(row) == len(columns) and integrity.is_row_intact(table, row, file_format)
                ),
            )
        schema.migrate_database(database)
    return Contents(database, True, expected_result_count, is_state_intact)


def _is_table_intact(source: sqlite3.Connection, table: str, file_format: int) -> bool:
    with suppress(*STORAGE_ERRORS):
        integrity.verify_table(source, table, file_format)
        return True
    return False


def _scan_rows(
    source: sqlite3.Connection, table: str, columns: str, order: str = "", clause: str = ""
) -> tuple[list[Row], bool]:
    """Return the rows up to the first error, and whether the scan reached the end."""
    # A cursor reads one row ahead and drops the current row on an error, so each is selected twice.
    query = (
        f"SELECT {columns} FROM {table} AS source {clause} CROSS JOIN (VALUES (1), (2)) "
        f"{order and 'ORDER BY'} {order}"
    )
    rows: dict[Row, None] = {}
    with suppress(*STORAGE_ERRORS):
        for row in source.execute(query):
            rows[row] = None
        return list(rows), True
    return list(rows), False


def _complete_results(
    source: sqlite3.Connection, rows: list[Row], is_complete: bool
) -> tuple[list[Row], int | None]:
    """Return `rows` with any others that the indexes list, and how many results the file held.

    The count is of the keys in at least two of the table and two indexes. It is None unless two of
    the three could be read to the end.
    """
    scanned_keys = {row[0] for row in rows}
    votes, complete_count = Counter(scanned_keys), int(is_complete)
    for index in _RESULT_INDEXES:
        keys, is_complete = _scan_rows(source, "results", "source.rowid", "", f"INDEXED BY {index}")
        votes.update(key for (key,) in keys if isinstance(key, int))
        complete_count += is_complete
    if missing_keys := votes.keys() - scanned_keys:
        rows = [*rows, *_find_orphaned_results(source, missing_keys)]
    confirmed_count = sum(vote_count >= 2 for vote_count in votes.values())
    return rows, confirmed_count if complete_count >= 2 else None


def _find_orphaned_results(source: sqlite3.Connection, keys: set[int]) -> Iterator[Row]:
    """Yield the rows with these `keys` from any page, by making each the table's root in turn."""
    query = f"SELECT * FROM results WHERE rowid BETWEEN {min(keys)} AND {max(keys)}"
    with suppress(*STORAGE_ERRORS):
        for page in range(2, source.execute("PRAGMA page_count").fetchone()[0] + 1):
            source.execute("UPDATE sqlite_master SET rootpage = ? WHERE name = 'results'", [page])
            source.executescript("PRAGMA writable_schema = RESET; PRAGMA writable_schema = ON")
            with suppress(*STORAGE_ERRORS):
                yield from (row for row in source.execute(query) if row[0] in keys)
