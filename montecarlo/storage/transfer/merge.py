"""Merges another database into the live one. docs/development/storage.md has the rules."""

import sqlite3
from typing import NamedTuple

from montecarlo.storage import training_progress
from montecarlo.storage.backup import insert_rows
from montecarlo.storage.settings import Settings
from montecarlo.storage.store import make_setting_write
from montecarlo.storage.transfer.merge_plays import MergedPlays, merge_plays
from montecarlo.storage.transfer.merge_results import MergedResults, merge_results

_MACHINE_SETTINGS = {"width", "height", "maximised", "full_screen", "next_deals"}


class MergeSummary(NamedTuple):
    plays: MergedPlays
    results: MergedResults
    exercise_count: int  # Of exercises that were added or advanced.
    has_changed_settings: bool


def merge_database(database: sqlite3.Connection, source: sqlite3.Connection) -> MergeSummary:
    """Merge `source` into `database` in one transaction.

    Both are verified and in the latest format, and `database` has checksums enabled.
    """
    with database:
        database.execute("BEGIN IMMEDIATE")
        plays = merge_plays(database, source)
        results = merge_results(database, source, plays.unfinished_histories)
        has_changed_settings = _merge_settings(database, source)
        exercise_count = _merge_exercises(database, source)
        insert_rows(database, "known_deals", source.execute("SELECT * FROM known_deals"))
    return MergeSummary(plays, results, exercise_count, has_changed_settings)


def _merge_settings(database: sqlite3.Connection, source: sqlite3.Connection) -> bool:
    """Return whether any field of `Settings` changed. Call it before `_merge_exercises`."""
    query = "SELECT name, value FROM settings WHERE name NOT LIKE 'reset %'"
    local_values, source_values = dict(database.execute(query)), dict(source.execute(query))
    local, other = Settings.from_stored(local_values), Settings.from_stored(source_values)
    deal_kinds = f"{local.deal_kinds} {other.deal_kinds}".split()
    families = [entry.partition("=")[0] for entry in deal_kinds]
    is_source_ahead = _read_puzzle_keys(source) > _read_puzzle_keys(database)
    combined_values = {
        "best_run": max(local.best_run, other.best_run),
        "tips": max(local.tips, other.tips),
        "rating": other.rating if is_source_ahead or not local.rating else local.rating,
        "favourites": " ".join(sorted({*local.favourites.split(), *other.favourites.split()})),
        "deal_kinds": " ".join(
            deal_kinds[families.index(family)] for family in dict.fromkeys(families)
        ),
    }
    values = dict(local_values)
    for name in source_values.keys() - _MACHINE_SETTINGS:
        values[name] = combined_values.get(name, local_values.get(name, source_values[name]))
        if values[name] != local_values.get(name):
            database.execute(*make_setting_write(name, values[name])[:2])
    return Settings.from_stored(values) != local


def _read_puzzle_keys(database: sqlite3.Connection) -> set[tuple[str]]:
    return set(database.execute("SELECT key FROM exercises WHERE key LIKE 'puzzle/%'"))


def _merge_exercises(database: sqlite3.Connection, source: sqlite3.Connection) -> int:
    """Keep each exercise's best progress, and the schedule of the side with more tries at it."""
    local_progress = training_progress.read_exercise_progress(database)
    for key, progress in training_progress.read_exercise_progress(source).items():
        database.execute(*training_progress.make_progress_write(progress)[:2])
        if key in local_progress and progress.tries > local_progress[key].tries:
            database.execute("DELETE FROM repetitions WHERE key = ?", [key])
    insert_rows(database, "repetitions", source.execute("SELECT * FROM repetitions"))
    merged_progress = training_progress.read_exercise_progress(database)
    return len(set(merged_progress.values()).difference(local_progress.values()))
