"""Statistics of the stored results. Each is a query that an index answers.

A reset deletes nothing: it stores the last result's number, and statistics start after that.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from montecarlo.engine.deals import parse_deal_number
from montecarlo.games import GAMES
from montecarlo.storage.attempts import Ending, Exclusion
from montecarlo.storage.store import Write, make_setting_write

RESET_NUMBER_SQL = "coalesce((SELECT value FROM settings WHERE name = 'reset ' || {game}), 0)"
_IS_COUNTED_SQL = (
    f"game = :game AND coached = 0 AND number > {RESET_NUMBER_SQL.format(game=':game')}"
)
# False for a deal whose cards were typed or pasted. A constructed deal is stored in the same form,
# so in a game that has those, every deal can set a record. No index covers it.
_CAN_SET_RECORD_SQL = "(:has_constructed_deals OR instr(record, char(10) || 'deal: '))"
_SELECT_RESULTS_SQL = (
    "SELECT game, finished, ending, score, seconds, unaided, coached, "
    f"NOT coached AND number > {RESET_NUMBER_SQL.format(game='game')}, daily, record, "
    "hints, solves, undos, moves, points, grade, accuracy, play "
    "FROM results LEFT JOIN appraisals USING (number)"
)
_SELECT_DAILIES_SQL = (
    "SELECT {} FROM results INDEXED BY daily_results WHERE game = ? AND coached = 0"
)


class Summary(NamedTuple):
    """Typed deals set no best score, time or points, and no `fewest_moves`."""

    played: int = 0
    won: int = 0
    unaided: int = 0
    streak: int = 0
    best_streak: int = 0
    best_score: int | None = None
    best_seconds: float | None = None
    median_seconds: float | None = None
    fewest_moves: int | None = None
    best_points: int | None = None
    all_points: int | None = None


class DayTotals(NamedTuple):
    day: date
    played: int
    won: int


class Result(NamedTuple):
    """A finished game. Its field names are the keys of `history --json`.

    Help counts, `moves` and `points` are None from format 1, and `grade` until it is evaluated.
    """

    game: str
    finished: datetime
    ending: Ending
    score: int
    seconds: float | None
    unaided: bool
    coached: bool
    counted: bool
    daily: date | None
    record: str
    hints: int | None
    solves: int | None
    undos: int | None
    moves: int | None
    points: int | None
    grade: str | None
    accuracy: float | None
    attempt_id: int

    @property
    def deal(self) -> int | None:
        number = self.record.partition("\ndeal: ")[2].partition("\n")[0]
        try:
            return parse_deal_number(number)
        except ValueError:
            return None


def has_result(database: sqlite3.Connection, attempt_id: int) -> bool:
    return bool(database.execute("SELECT 1 FROM results WHERE play = ?", (attempt_id,)).fetchone())


def read_summary(database: sqlite3.Connection, game_id: str) -> Summary:
    # One letter a game: lost or abandoned, won, or won unaided.
    letters, max_score, min_moves, max_points, all_points = database.execute(
        "SELECT group_concat(CASE WHEN ending != 'won' THEN '-' WHEN unaided THEN 'U' ELSE 'W' END,"
        " ''), max(score), min(iif(ending = 'won', moves, NULL)), max(points), sum(points) "
        "FROM (SELECT ending, unaided, score, moves, points FROM results "
        f"INDEXED BY results_in_order WHERE {_IS_COUNTED_SQL} ORDER BY number)",
        {"game": game_id},
    ).fetchone()
    if not letters:
        return Summary()
    streaks = [len(run) for run in letters.split("-")]
    counts = (len(letters), sum(streaks), letters.count("U"), streaks[-1], max(streaks))
    times = (
        f"FROM results INDEXED BY times WHERE {_IS_COUNTED_SQL} AND ending = 'won' AND seconds >= 0"
    )
    (timed_count,) = database.execute(f"SELECT count(*) {times}", {"game": game_id}).fetchone()
    has_constructed_deals = game_id in GAMES and GAMES[game_id].has_constructed_deals
    parameters = {"game": game_id, "has_constructed_deals": has_constructed_deals}
    best_seconds, median_seconds = database.execute(
        f"SELECT (SELECT seconds {times} AND {_CAN_SET_RECORD_SQL} ORDER BY seconds LIMIT 1), "
        f"avg(seconds) FROM (SELECT seconds {times} ORDER BY seconds LIMIT :skip, :take)",
        parameters | {"skip": (timed_count - 1) // 2, "take": 2 - timed_count % 2},
    ).fetchone()
    read_best = partial(_read_best, database, parameters)
    return Summary(
        *counts,
        best_score=read_best("max", "score", max_score),
        best_seconds=best_seconds,
        median_seconds=median_seconds,
        fewest_moves=read_best("min", "iif(ending = 'won', moves, NULL)", min_moves),
        best_points=read_best("max", "points", max_points),
        all_points=all_points,
    )


def _read_best(
    database: sqlite3.Connection,
    parameters: dict[str, Any],
    aggregate: str,
    expression: str,
    overall_best: int | None,
) -> int | None:
    """Return the SQL `aggregate` of `expression` over the results that can set a record.

    Every record is read only if none of those equals `overall_best`, the aggregate over all deals.
    """
    if overall_best is None:
        return None
    rows = f"FROM results INDEXED BY results_in_order WHERE {_IS_COUNTED_SQL}"
    best: int | None = database.execute(
        f"SELECT coalesce((SELECT :best {rows} AND {expression} = :best AND "
        f"{_CAN_SET_RECORD_SQL}), (SELECT {aggregate}({expression}) {rows} AND "
        f"{_CAN_SET_RECORD_SQL}))",
        parameters | {"best": overall_best},
    ).fetchone()[0]
    return best


def read_all_summaries(database: sqlite3.Connection) -> dict[str, Summary]:
    """Return the summary of each game with a counted result, by id, most recently played first."""
    query = "SELECT game FROM results WHERE coached = 0 GROUP BY game ORDER BY max(number) DESC"
    game_ids = [game_id for (game_id,) in database.execute(query)]
    summaries = {game_id: read_summary(database, game_id) for game_id in game_ids}
    return {game_id: summary for game_id, summary in summaries.items() if summary.played}


def is_game_known(database: sqlite3.Connection, game_id: str) -> bool:
    """Return whether `game_id` was introduced, or has any result or a saved game with a move."""
    query = (
        "SELECT 1 FROM settings WHERE name = 'introduced ' || :game "
        "UNION ALL SELECT 1 FROM results WHERE game = :game "
        "UNION ALL SELECT 1 FROM plays WHERE game = :game AND begun LIMIT 1"
    )
    return bool(database.execute(query, {"game": game_id}).fetchone())


def read_recent_days(database: sqlite3.Connection, game_id: str, count: int) -> list[DayTotals]:
    """Return the last `count` days on which the game was played, earliest first."""
    rows = database.execute(
        "SELECT day, count(*), sum(ending = 'won') FROM results INDEXED BY days WHERE "
        f"{_IS_COUNTED_SQL} "
        "GROUP BY day ORDER BY day DESC LIMIT :count",
        {"game": game_id, "count": count},
    )
    return [DayTotals(date.fromisoformat(day), played, won) for day, played, won in rows][::-1]


def count_results(database: sqlite3.Connection, game_id: str) -> int:
    return int(
        database.execute("SELECT count(*) FROM results WHERE game = ?", [game_id]).fetchone()[0]
    )


def read_history(
    database: sqlite3.Connection, game_id: str, offset: int, count: int
) -> list[Result]:
    """Return `count` results from `offset`, counted or not, newest first."""
    query = f"{_SELECT_RESULTS_SQL} WHERE game = ? ORDER BY number DESC LIMIT ? OFFSET ?"
    return list(_parse_results(database.execute(query, [game_id, count, offset])))


def read_latest_counted(database: sqlite3.Connection, game_id: str, count: int) -> list[Result]:
    """Return the last `count` counted results, oldest first."""
    query = f"{_SELECT_RESULTS_SQL} WHERE {_IS_COUNTED_SQL} ORDER BY number DESC LIMIT :count"
    return list(_parse_results(database.execute(query, {"game": game_id, "count": count})))[::-1]


def read_daily_result(
    database: sqlite3.Connection, game_id: str, day: date
) -> tuple[Result | None, int]:
    """Return the first win of `day`'s deal, or else its last loss, and that try's number from 1."""
    query = (
        f"{_SELECT_RESULTS_SQL} WHERE number IN ({_SELECT_DAILIES_SQL.format('number')} AND "
        "daily = ?) ORDER BY number"
    )
    tries = list(enumerate(_parse_results(database.execute(query, [game_id, day.isoformat()])), 1))
    wins = [entry for entry in tries if entry[1].ending is Ending.WON]
    losses = [entry for entry in tries if entry[1].ending is Ending.LOST]
    return next(((result, attempt) for attempt, result in wins[:1] + losses[-1:]), (None, 0))


def read_daily_streak(database: sqlite3.Connection, game_id: str, today: date) -> int:
    """Return the run of daily wins that ends today, or yesterday if today's is not yet won."""
    query = (
        f"{_SELECT_DAILIES_SQL.format('DISTINCT daily')} AND daily <= ? AND ending = 'won' "
        "ORDER BY daily DESC"
    )
    streak, latest = 0, None
    for (text,) in database.execute(query, [game_id, today.isoformat()]):
        latest = latest or max(date.fromisoformat(text), today - timedelta(1))
        if text != (latest - timedelta(streak)).isoformat():
            break
        streak += 1
    return streak


def iter_all_results(database: sqlite3.Connection, game_id: str | None) -> Iterator[Result]:
    """Yield the results of `game_id`, or of every game if it is None, oldest first."""
    query = f"{_SELECT_RESULTS_SQL} WHERE game = coalesce(?, game) ORDER BY number"
    return _parse_results(database.execute(query, [game_id]))


def read_daily_outcomes(
    database: sqlite3.Connection, game_id: str, month: date
) -> dict[date, bool]:
    """Return whether each daily deal played in `month` was won, by date."""
    rows = database.execute(
        "SELECT daily, max(ending = 'won') FROM results INDEXED BY daily_results "
        "WHERE game = ? AND daily BETWEEN ? AND ? AND NOT coached GROUP BY daily",
        [game_id, f"{month:%Y-%m}-01", f"{month:%Y-%m}-31"],
    )
    return {date.fromisoformat(day): bool(won) for day, won in rows}


def count_reset_results(database: sqlite3.Connection, game_id: str) -> int:
    """Return how many results are excluded by a reset alone."""
    query = (
        "SELECT count(*) FROM results INDEXED BY results_in_order "
        f"WHERE game = :game AND NOT coached AND number <= {RESET_NUMBER_SQL.format(game=':game')}"
    )
    return int(database.execute(query, {"game": game_id}).fetchone()[0])


def make_introduced_write(game_id: str) -> Write:
    return make_setting_write(f"introduced {game_id}", 1)


def make_reset_write(game_id: str) -> Write:
    last = "SELECT coalesce(max(number), 0) FROM results"
    return Write(f"REPLACE INTO settings VALUES ('reset ' || ?, ({last}), NULL)", [game_id])


def make_undo_reset_write(game_id: str) -> Write:
    """Return a write that counts again the results that resets excluded."""
    return make_setting_write(f"reset {game_id}", 0)


def _parse_results(rows: Iterable[Any]) -> Iterator[Result]:
    for (
        game_id,
        finished,
        ending,
        score,
        seconds,
        unaided,
        coached,
        counted,
        daily,
        *columns,
    ) in rows:
        yield Result(
            *(game_id, datetime.fromtimestamp(finished), Ending(ending), score, seconds),
            *(bool(unaided), bool(coached & Exclusion.COACHED), bool(counted)),
            date.fromisoformat(daily) if daily else None,
            *columns,
        )
