"""Merges table `results`, and what refers to their numbers: appraisals, diagnoses and resets."""

import heapq
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import NamedTuple, Self

from montecarlo.storage.attempts import Ending, Exclusion
from montecarlo.storage.backup import insert_rows
from montecarlo.storage.statistics import RESET_NUMBER_SQL
from montecarlo.storage.transfer.move_history import MoveHistory

_EVALUATION_TABLES = ("appraisals", "diagnoses")


class _ResultRow(NamedTuple):
    """A row of table `results` without its checksum, then two fields that are not columns."""

    number: int
    play: int
    game: str
    ending: str
    finished: float
    day: str
    score: int
    seconds: float | None
    unaided: int
    coached: int
    hints: int | None
    solves: int | None
    undos: int | None
    moves: int | None
    points: int | None
    daily: str | None
    record: str
    is_reset: bool
    is_local: bool

    @property
    def history(self) -> MoveHistory:
        return MoveHistory(self.record, None, self.undos)

    @property
    def duplicate_id(self) -> int:
        """The `play` of this result as a duplicate, which is the same on every machine."""
        is_duplicate = self.coached & Exclusion.DUPLICATE
        return self.play if is_duplicate else self.play ^ round(self.finished * 1e6)

    @property
    def precedence(self) -> tuple[bool, float]:
        """As in play, an attempt's first win counts, or else its last loss."""
        is_won = self.ending == Ending.WON
        return is_won, -self.finished if is_won else self.finished

    def make_duplicate(self) -> Self:
        return self._replace(play=self.duplicate_id, coached=self.coached | Exclusion.DUPLICATE)


class MergedResults(NamedTuple):
    added_count: int
    known_count: int  # Of the source's results that were here already, or have been undone.
    conflict_count: int  # Of attempts that were played on differently on the two sides.


def merge_results(
    database: sqlite3.Connection,
    source: sqlite3.Connection,
    unfinished_histories: Mapping[int, MoveHistory],
) -> MergedResults:
    """Merge the results of `source` into `database`, in order of time.

    `unfinished_histories` holds the local attempts that are unfinished, by id.
    """
    local_rows = _read_rows(database, is_local=True)
    source_rows = _read_rows(source, is_local=False)
    kept_rows = {row.play: row for row in local_rows}
    known_ids = {row.duplicate_id for row in local_rows}
    source_ids = {row.play for row in source_rows}
    new_rows, conflict_count = [], 0
    for row in source_rows:
        if row.duplicate_id in known_ids:
            continue
        local_row = kept_rows.get(row.play)
        if local_row and row.precedence > local_row.precedence:
            if local_row.duplicate_id not in source_ids and _is_undone(local_row, row.history):
                del kept_rows[row.play]
            else:
                kept_rows[row.play] = local_row.make_duplicate()
                conflict_count += 1
        elif local_row or (row.play in unfinished_histories and row.ending != Ending.WON):
            if _is_undone(row, local_row.history if local_row else unfinished_histories[row.play]):
                continue
            row = row.make_duplicate()
            conflict_count += 1
        new_rows.append(row)

    if new_rows:
        _write_rows(database, local_rows, _order_rows(kept_rows.values(), new_rows))
    _copy_evaluations(database, source)
    return MergedResults(len(new_rows), len(source_rows) - len(new_rows), conflict_count)


def _is_undone(row: _ResultRow, later_history: MoveHistory) -> bool:
    """Return whether `row` is a loss that play continued from. Play deletes such a result."""
    return row.ending != Ending.WON and later_history.contains(row.history)


def _read_rows(database: sqlite3.Connection, *, is_local: bool) -> list[_ResultRow]:
    columns = ", ".join(_ResultRow._fields[:-2])
    is_reset = f"number <= {RESET_NUMBER_SQL.format(game='game')}"
    query = f"SELECT {columns}, {is_reset}, ? FROM results ORDER BY number"
    return list(map(_ResultRow._make, database.execute(query, [is_local])))


def _order_rows(*sequences: Iterable[_ResultRow]) -> list[_ResultRow]:
    """Interleave `sequences` by time, each in its own order even if a clock went backwards.

    A reset is one number for each game, so a game's reset rows move before its other rows.
    """
    rows = list(heapq.merge(*sequences, key=lambda row: (row.finished, row.play)))
    rows_by_game = defaultdict(list)
    for row in sorted(rows, key=lambda row: not row.is_reset):
        rows_by_game[row.game].append(row)
    iterators = {game: iter(game_rows) for game, game_rows in rows_by_game.items()}
    return [next(iterators[row.game]) for row in rows]


def _write_rows(
    database: sqlite3.Connection, local_rows: list[_ResultRow], rows: list[_ResultRow]
) -> None:
    """Replace `local_rows` with `rows`, which get new numbers from the first difference on.

    No number is used twice, so the backup can tell a renumbered result from a corrupt one.
    """
    pairs = zip(local_rows, rows, strict=False)
    unchanged_count = len(list(takewhile(lambda pair: pair[0] is pair[1], pairs)))
    last_unchanged = local_rows[unchanged_count - 1].number if unchanged_count else 0
    (last_used,) = database.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()
    numbered_rows = list(enumerate(rows[unchanged_count:], last_used + 1))
    database.execute("DELETE FROM results WHERE number > ?", [last_unchanged])
    insert_rows(database, "results", ((number, *row[1:-2], None) for number, row in numbered_rows))

    new_numbers = {row.number: number for number, row in numbered_rows if row.is_local}
    for table in _EVALUATION_TABLES:
        query = f"DELETE FROM {table} WHERE number > ? RETURNING *"
        _insert_evaluations(
            database, table, database.execute(query, [last_unchanged]).fetchall(), new_numbers
        )
    reset_numbers = {row.game: number for number, row in numbered_rows if row.is_reset}
    database.executemany(
        "REPLACE INTO settings VALUES ('reset ' || ?, ?, NULL)", reset_numbers.items()
    )


def _copy_evaluations(database: sqlite3.Connection, source: sqlite3.Connection) -> None:
    """Copy the appraisals and diagnoses that `database` lacks."""
    query = "SELECT play, finished, number FROM results"
    numbers = {(play, finished): number for play, finished, number in database.execute(query)}
    new_numbers = {row[2]: numbers[row[:2]] for row in source.execute(query) if row[:2] in numbers}
    # A result that was graded here and reviewed there.
    database.executemany(
        "DELETE FROM appraisals WHERE number = ? AND accuracy IS NULL",
        (
            [new_numbers[number]]
            for (number,) in source.execute("SELECT number FROM appraisals WHERE accuracy NOT NULL")
            if number in new_numbers
        ),
    )
    for table in _EVALUATION_TABLES:
        _insert_evaluations(database, table, source.execute(f"SELECT * FROM {table}"), new_numbers)


def _insert_evaluations(
    database: sqlite3.Connection,
    table: str,
    rows: Iterable[tuple[int, *tuple[object, ...]]],
    new_numbers: Mapping[int, int],
) -> None:
    renumbered = ((new_numbers[row[0]], *row[1:]) for row in rows if row[0] in new_numbers)
    insert_rows(database, table, renumbered)
