"""Compares a database with its backup, and restores what the database lacks.

Both are connections in the latest format, whose rows have been verified.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress

from montecarlo.engine.notation import RecordError
from montecarlo.storage.attempts import AttemptRow, Ending
from montecarlo.storage.integrity import is_record_legal

_APPEND_ONLY_KEYS = {"exercises": "key", "repetitions": "key", "known_deals": "deal"}
# A game in progress in the backup may since have ended, or have lost its save slot to another.
_SUPERSEDED_PLAY_QUERY = """
    SELECT 1 FROM results WHERE play = :id UNION ALL
    SELECT 1 FROM plays
    WHERE game = :game AND daily IS :daily AND opened = :opened AND replaced = :replaced
"""


def is_behind_backup(database: sqlite3.Connection, backup: sqlite3.Connection) -> bool:
    """Return whether `backup` has a result, exercise or known deal that `database` has lost."""
    queries = (f"SELECT {key} FROM {table}" for table, key in _APPEND_ONLY_KEYS.items())
    return any(_find_lost_results(database, backup)) or any(
        set(backup.execute(query)).difference(database.execute(query)) for query in queries
    )


def restore_from_backup(database: sqlite3.Connection, backup: sqlite3.Connection) -> None:
    """Copy lost rows into `database`, on which `enable_checksums` has been called."""
    backed_up_plays = list(_select_rows(backup, "plays"))
    with database:
        lost_results = sorted(_find_lost_results(database, backup), key=lambda row: row["number"])
        for result in lost_results:
            database.execute("DELETE FROM results WHERE play = ?", [result["play"]])
            if all(play["id"] != result["play"] for play in backed_up_plays):
                database.execute("DELETE FROM plays WHERE id = ?", [result["play"]])
        insert_rows(database, "results", lost_results)
        # Those whose numbers were taken. The others now conflict on `play`, and are ignored.
        insert_rows(database, "results", ((None, *result[1:]) for result in lost_results))
        numbers = "SELECT number, play FROM results"
        shared = dict(set(backup.execute(numbers)).intersection(database.execute(numbers)))
        for table in ("appraisals", "diagnoses"):
            rows = _select_rows(backup, table)
            insert_rows(database, table, (row for row in rows if row["number"] in shared))
        for table in ("settings", *_APPEND_ONLY_KEYS):
            insert_rows(database, table, _select_rows(backup, table))
        plays = [
            play
            for play in backed_up_plays
            if not database.execute(_SUPERSEDED_PLAY_QUERY, dict(play)).fetchall()
        ]
        insert_rows(database, "plays", plays)


def get_save_counter(database: sqlite3.Connection) -> float:
    """Return the highest `plays.touched`, which grows with every save."""
    return float(database.execute("SELECT coalesce(max(touched), 0) FROM plays").fetchone()[0])


def _find_lost_results(
    database: sqlite3.Connection, backup: sqlite3.Connection
) -> Iterator[sqlite3.Row]:
    query = "SELECT play, checksum FROM results"
    for play_id, _ in set(backup.execute(query)).difference(database.execute(query)):
        (result,) = _select_rows(backup, "results WHERE play = ?", play_id)
        if not _is_superseded(result, database, backup):
            yield result


def _is_superseded(
    result: sqlite3.Row, database: sqlite3.Connection, backup: sqlite3.Connection
) -> bool:
    """Return whether `database` is right to lack this result of the backup, or to differ."""
    identity = result["play"], result["number"], result["finished"]
    condition = "results WHERE play = ? OR (number = ? AND finished = ?)"
    for current in _select_rows(database, condition, *identity):
        if current["number"] == result["number"]:
            # Results never change, so one copy was corrupted before format 3 added checksums.
            # If the records do not tell which, the backup wins: the other file is kept anyway.
            return is_record_legal(current["record"]) > is_record_legal(result["record"])
        return bool(result["ending"] != Ending.WON or current["ending"] == Ending.WON)
    # A loss that is undone is a game in progress again.
    condition = "plays WHERE id = ? AND touched > ?"
    for row in _select_rows(database, condition, result["play"], get_save_counter(backup)):
        with suppress(RecordError):
            return result["ending"] != Ending.WON and not AttemptRow(*row[:-1]).to_attempt().is_over
    return False


def _select_rows(database: sqlite3.Connection, source: str, *values: object) -> sqlite3.Cursor:
    cursor = database.cursor()
    cursor.row_factory = sqlite3.Row
    return cursor.execute(f"SELECT * FROM {source}", values)


def insert_rows(
    database: sqlite3.Connection, table: str, rows: Iterable[sqlite3.Row | tuple[object, ...]]
) -> None:
    """Insert each row unless its key is taken."""
    for row in rows:
        database.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
