"""The slow path to a live database: creation, migration, and recovery into a new file."""

import sqlite3
from collections.abc import Set
from pathlib import Path
from time import thread_time
from typing import NamedTuple

from montecarlo.i18n import LazyText, format_number, lazy_gettext, lazy_join_sentences
from montecarlo.storage import backup, files, images, schema
from montecarlo.storage.database import open_live_database
from montecarlo.storage.integrity import STORAGE_ERRORS, NewerFormatError
from montecarlo.storage.salvage import Contents, count_games, load_file

_MAX_UNMARKED_NUMBER = 99  # A higher number is a date or the like, in the name of a player's copy.


class Snapshot(NamedTuple):
    """All that a data directory holds, as an in-memory database with checksums enabled."""

    database: sqlite3.Connection
    name: str | None  # Of the live file, if there is one.
    defect: LazyText | str = ""  # A sentence about that file, if a new one must take over.
    outcome: LazyText | str = ""  # Sentences about what was recovered.


def read_snapshot(directory: Path) -> Snapshot:
    """Read the live database and its backup, and change no file.

    Raises `NewerFormatError`, and `OSError` or `sqlite3.Error` for a disk error.
    """
    names = files.list_files(directory)
    name = files.find_marked_database(names) or _find_unmarked_database(directory, names)
    contents = load_file(directory / name) if name else Contents(schema.create_memory_database())
    database, backed_up = contents.database, None
    schema.enable_checksums(database)
    if files.BACKUP_NAME in names:
        try:
            backed_up = load_file(directory / files.BACKUP_NAME).database
        except (NewerFormatError, *STORAGE_ERRORS):
            if contents.is_corrupt or not name:
                raise
    if contents.is_corrupt:
        defect = lazy_gettext("{file_name} is damaged.", file_name=name)
    elif backed_up and not name:
        defect = lazy_gettext("The file of saved games is missing.")
    elif backed_up and backup.is_behind_backup(database, backed_up):
        defect = lazy_gettext("{file_name} lacks games that its backup has.", file_name=name)
    else:
        return Snapshot(database, name)
    if backed_up:
        backup.restore_from_backup(database, backed_up)
    _advance_result_numbers(database)
    is_count_known = bool(name and not contents.is_corrupt)
    return Snapshot(database, name, defect, _describe_outcome(contents, is_count_known))


def make_live(directory: Path, snapshot: Snapshot) -> tuple[Path, LazyText | str]:
    """Mark the snapshot's file as live, or write a new one if it is missing or defective.

    Returns the live file's path, and a notice for the player. No existing file is changed.
    """
    directory.mkdir(parents=True, exist_ok=True)
    if snapshot.name:  # First, so that a half-written successor can never be preferred to it.
        files.mark_database(directory / snapshot.name)
        if not snapshot.defect:
            return directory / snapshot.name, ""
    path = directory / files.find_unused_name(files.list_files(directory), snapshot.name)
    files.create_file(path, images.make_image(snapshot.database))
    files.mark_database(path)
    if not snapshot.defect:
        return path, ""
    if snapshot.name:
        # Translators: "It" is a damaged file of saved games, and {file_name} is a new one.
        action = lazy_gettext(
            "It has been left as it is, and {file_name} takes over.", file_name=path.name
        )
    else:
        # Translators: Follows "The file of saved games is missing."
        action = lazy_gettext("Its backup has taken its place.")
    return path, lazy_join_sentences(snapshot.defect, action, snapshot.outcome)


class OpenResult(NamedTuple):
    """How far `open_directory` got. `error` is set unless `connection` is."""

    snapshot: Snapshot | None = None
    path: Path | None = None
    notice: LazyText | str = ""
    connection: sqlite3.Connection | None = None
    error: Exception | None = None
    cpu_seconds: float = 0


def open_directory(directory: Path) -> OpenResult:
    """Verify, recover or create the live database, and connect to it. Never raises."""
    result, start_time = OpenResult(), thread_time()
    try:
        snapshot = read_snapshot(directory)
        result = OpenResult(snapshot)
        path, notice = make_live(directory, snapshot)
        result = OpenResult(snapshot, path, notice)
        result = result._replace(connection=open_live_database(path, migrate=True))
    except Exception as error:  # Nothing that is stored may stop the game.
        result = result._replace(error=error)
    return result._replace(cpu_seconds=thread_time() - start_time)


def _find_unmarked_database(directory: Path, names: Set[str]) -> str | None:
    """Return the live database of a directory with no markers, as formats 1 and 2 left it.

    It is the one that was saved to last. On a tie an intact file wins, then the lower number.
    """
    databases = files.list_databases(names)
    candidates = [name for number, name in databases.items() if number <= _MAX_UNMARKED_NUMBER]
    if len(candidates) < 2:
        return next(iter(candidates), None)

    def rank_candidate(name: str) -> tuple[float, bool]:
        contents = load_file(directory / name)
        return backup.get_save_counter(contents.database), not contents.is_corrupt

    return max(candidates, key=rank_candidate)


def _advance_result_numbers(database: sqlite3.Connection) -> None:
    """Number new results above every statistics reset, even if the last results were lost."""
    with database:
        database.execute("DELETE FROM sqlite_sequence")
        database.execute(
            "INSERT INTO sqlite_sequence SELECT 'results', coalesce(max(number), 0) FROM ("
            "SELECT number FROM results UNION ALL SELECT number FROM appraisals UNION ALL "
            "SELECT number FROM diagnoses UNION ALL "
            "SELECT CAST(value AS INTEGER) FROM settings WHERE name LIKE 'reset %')"
        )


def _describe_outcome(contents: Contents, is_count_known: bool) -> LazyText:
    recovered_count, _ = count_games(contents.database)
    expected_count = recovered_count if is_count_known else contents.expected_result_count
    recovered = LazyText(format_number, recovered_count)
    if expected_count is None:
        counts = lazy_gettext(
            "Finished games recovered: {number}. Any others are lost.", number=recovered
        )
    elif expected_count > recovered_count:
        lost = LazyText(format_number, expected_count - recovered_count)
        counts = lazy_gettext(
            "Finished games recovered: {number}. Lost: {lost_number}.",
            number=recovered,
            lost_number=lost,
        )
    else:
        # Translators: {number} may be 0 or 1. "All ({number})" will do.
        counts = lazy_gettext("Finished games recovered: all {number}.", number=recovered)
    if contents.is_state_intact:
        return counts
    warning = lazy_gettext(
        "A game in progress, a setting or puzzle progress may be missing or out of date."
    )
    return lazy_join_sentences(counts, warning)
