"""Queries and writes for exercise progress and for the evaluations of finished games."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from montecarlo.storage.statistics import Result
from montecarlo.storage.store import Write

# The win probability that one game's turns gave away, by the value of their theme.
type ThemeCosts = Mapping[str, float]


class ExerciseProgress(NamedTuple):
    """A row of table `exercises`. `text` holds the exercise itself if it is a player's mistake.

    `clean` means solved with no wrong move and no help. `touched` orders rows by their last try.
    """

    key: str
    tries: int = 0
    solved: bool = False
    clean: bool = False
    touched: int = 0
    text: str = ""


def read_exercise_progress(database: sqlite3.Connection) -> dict[str, ExerciseProgress]:
    return {
        row[0]: ExerciseProgress(*row[:-1]) for row in database.execute("SELECT * FROM exercises")
    }


def make_progress_write(progress: ExerciseProgress) -> Write:
    """Return a write that never lowers the stored progress, which the caller may not have read."""
    return Write(
        "REPLACE INTO exercises SELECT key, max(tries), max(solved), max(clean), max(touched), "
        "max(text), NULL FROM (SELECT * FROM exercises WHERE key = ?1 "
        "UNION ALL VALUES (?1, ?2, ?3, ?4, ?5, ?6, NULL))",
        progress,
    )


def read_repetitions(database: sqlite3.Connection) -> dict[str, tuple[int, date]]:
    """Return (clean solutions in a row, due date) for each scheduled mistake, by its key."""
    rows = database.execute("SELECT key, streak, due FROM repetitions")
    return {key: (streak, date.fromisoformat(due)) for key, streak, due in rows}


def make_repetition_write(key: str, streak: int, due: date) -> Write:
    return Write("REPLACE INTO repetitions VALUES (?, ?, ?, NULL)", (key, streak, due.isoformat()))


def make_mistake_write(key: str, text: str) -> Write:
    """Return a write that stores a mistake's exercise, resetting any earlier tries at it."""
    return Write("REPLACE INTO exercises VALUES (?, 0, 0, 0, 0, ?, NULL)", (key, text))


def make_evaluation_write(result: Result, grade: str | None, accuracy: float | None) -> Write:
    """Return a write that finds the result anew, since an unsaved one's number is provisional."""
    return Write(
        "REPLACE INTO appraisals SELECT number, ?, ?, NULL FROM results "
        "WHERE play = ? AND record = ?",
        (grade or "", accuracy, result.attempt_id, result.record),
    )


def read_theme_costs(database: sqlite3.Connection, results: Iterable[Result]) -> list[ThemeCosts]:
    """Return the theme costs of those `results` that have been reviewed, in the same order."""
    query = "SELECT costs FROM results JOIN diagnoses USING (number) WHERE play = ?"
    return [
        json.loads(costs)
        for result in results
        for (costs,) in database.execute(query, [result.attempt_id])
    ]


def make_theme_costs_write(result: Result, costs: ThemeCosts) -> Write:
    """Return a write that finds the result anew, as `make_evaluation_write` does."""
    return Write(
        "REPLACE INTO diagnoses SELECT number, ?, NULL FROM results WHERE play = ? AND record = ?",
        (json.dumps(costs), result.attempt_id, result.record),
    )
