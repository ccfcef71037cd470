"""Merges table `plays`. An unfinished local game gives way only to its own later state."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from montecarlo.engine.notation import RecordError
from montecarlo.storage.attempts import AttemptRow, Ending, SaveSlot
from montecarlo.storage.backup import get_save_counter, insert_rows
from montecarlo.storage.transfer.move_history import MoveHistory

type _RowsById = dict[int, AttemptRow]


class MergedPlays(NamedTuple):
    imported_count: int  # Of unfinished games that were added or advanced.
    skipped_count: int  # Of unfinished games that conflict with a local one.
    unfinished_histories: dict[int, MoveHistory]  # Of the local attempts, by id.
    was_unused: bool  # No move had ever been made here.


def merge_plays(database: sqlite3.Connection, source: sqlite3.Connection) -> MergedPlays:
    """Merge the rows of `source` into `database`, whose results have not been merged yet."""
    local_rows, source_rows = _read_rows(database), _read_rows(source)
    rows: _RowsById = {}
    skipped_rows = []
    for row in local_rows.values():
        source_row = source_rows.get(row.id)
        if source_row and _get_history(source_row).contains(_get_history(row)):
            rows[row.id] = _advance_row(row, source_row)
        elif source_row or not _has_ended_in_source(row, database, source):
            rows[row.id] = row
            if source_row and not _get_history(row).contains(_get_history(source_row)):
                skipped_rows.append(source_row)
    unfinished_histories = {
        row.id: _get_history(row) for row in rows.values() if _is_unfinished(row)
    }

    new_rows_by_slot: dict[SaveSlot, list[AttemptRow]] = defaultdict(list)
    for row in source_rows.values():
        if row.id not in local_rows and not _has_ended_locally(row, database):
            new_rows_by_slot[row.slot].append(row)
    is_unused = not database.execute(
        "SELECT 1 FROM results UNION ALL SELECT 1 FROM plays WHERE begun"
    ).fetchone()
    for slot, new_rows in new_rows_by_slot.items():
        slot_rows = [row for row in rows.values() if row.slot == slot]
        if any(map(_is_unfinished, slot_rows)):
            skipped_rows += new_rows
        elif is_unused or not slot_rows or any(map(_is_unfinished, new_rows)):
            rows = {row.id: row for row in (*rows.values(), *new_rows) if row not in slot_rows}

    if rows != local_rows:
        # The local rows stay the most recent, unless nothing has been played here.
        by_recency = sorted(
            rows.values(), key=lambda row: ((row.id in local_rows) != is_unused, row.touched)
        )
        _write_rows(database, by_recency)
    imported_rows = [
        row
        for row in rows.values()
        if row.id not in local_rows or _get_history(row) != _get_history(local_rows[row.id])
    ]
    return MergedPlays(
        sum(map(_is_unfinished, imported_rows)),
        sum(map(_is_unfinished, skipped_rows)),
        unfinished_histories,
        is_unused,
    )


def _read_rows(database: sqlite3.Connection) -> _RowsById:
    return {row[0]: AttemptRow(*row[:-1]) for row in database.execute("SELECT * FROM plays")}


def _write_rows(database: sqlite3.Connection, rows: list[AttemptRow]) -> None:
    """Replace the table with `rows`, the last of which becomes the most recently saved."""
    counters = enumerate(rows, int(get_save_counter(database)))
    database.execute("DELETE FROM plays")
    insert_rows(
        database, "plays", ((*row._replace(touched=counter + 1), None) for counter, row in counters)
    )


def _get_history(row: AttemptRow) -> MoveHistory:
    return MoveHistory(row.record, row.cursor, row.undos)


def _is_unfinished(row: AttemptRow) -> bool:
    """Return whether `row` holds work that no result preserves. An unplayed new deal does not."""
    with suppress(RecordError):
        return bool(row.is_deal_revealed or row.opened) and not row.to_attempt().is_over
    return True


def _advance_row(row: AttemptRow, source_row: AttemptRow) -> AttemptRow:
    """Return `row` with the moves of `source_row`, and the time and help of both."""
    names = ("seconds", "hints", "solves", "undos", "begun", "coached", "repeated")
    maximums = {name: max(getattr(row, name), getattr(source_row, name)) for name in names}
    if not _get_history(row).contains(_get_history(source_row)):
        row = row._replace(record=source_row.record, cursor=source_row.cursor)
    return row._replace(**maximums)


def _find_result(database: sqlite3.Connection, attempt_id: int) -> tuple[str, MoveHistory] | None:
    query = "SELECT ending, record, NULL, undos FROM results WHERE play = ?"
    row = database.execute(query, [attempt_id]).fetchone()
    return (row[0], MoveHistory(*row[1:])) if row else None


def _has_ended_in_source(
    row: AttemptRow, database: sqlite3.Connection, source: sqlite3.Connection
) -> bool:
    """Return whether the local `row` is an earlier state of a result that only `source` has."""
    result = None if _find_result(database, row.id) else _find_result(source, row.id)
    return bool(result and result[1].contains(_get_history(row)))


def _has_ended_locally(row: AttemptRow, database: sqlite3.Connection) -> bool:
    """Return whether the source's `row` has a local result, other than a loss that it undid."""
    if not (result := _find_result(database, row.id)):
        return False
    ending, history = result
    is_later = _get_history(row).contains(history) and not history.contains(_get_history(row))
    return ending == Ending.WON or not (is_later and _is_unfinished(row))
