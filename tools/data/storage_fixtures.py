"""Generates data directories of any size and format."""

import sqlite3
import time
from contextlib import closing
from datetime import date
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random

from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.records.format import format_record
from montecarlo.storage.schema import LATEST_FORMAT, migrate_database
from tools.art.screenshot import play_greedy_session

IN_PROGRESS_GAME_IDS = ("klondike/draw-three", "freecell", "monte-carlo")
_MAX_DISTINCT_RECORDS = 500


@cache
def _make_record(deal_number: int) -> str:
    session = Session(DEFAULT_GAME, DEFAULT_GAME.make_numbered_deal(deal_number))
    while moves := session.get_legal_moves():
        session.play_move(moves[0])
    return format_record(session)


def write_database(directory: Path, game_count: int, file_format: int = LATEST_FORMAT) -> Path:
    """Write a database of `game_count` results in `directory`, and return its path.

    All are of the standard game, which is the worst case for its statistics.
    """
    directory.mkdir(parents=True, exist_ok=True)
    path, random, now = directory / "montecarlo.sqlite3", Random(1), time.time()
    deals = range(10**8, 10**8 + min(game_count, _MAX_DISTINCT_RECORDS))
    records = cycle((deal, _make_record(deal)) for deal in deals)
    results = (
        (
            *(
                random.getrandbits(62),
                DEFAULT_GAME.id,
                random.choice(["won", "won", "lost"]),
                finish_time,
            ),
            *(
                date.fromtimestamp(finish_time).isoformat(),
                52,
                random.uniform(60, 600),
                0,
                None,
                deal,
            ),
            record,
        )
        for index in range(game_count)
        for finish_time, (deal, record) in [(now - 3000 * (game_count - index), next(records))]
    )
    plays = (
        (
            index,
            name,
            format_record(play_greedy_session(GAMES[name], 7, 6)),
            6,
            20,
            0,
            0,
            0,
            None,
            1,
            0,
            0,
            index,
        )
        for index, name in enumerate(IN_PROGRESS_GAME_IDS)
    )
    with closing(sqlite3.connect(path)) as database:
        with database:
            migrate_database(database, 1)
            database.executemany(f"INSERT INTO results VALUES ({', '.join('?' * 11)})", results)
            database.executemany(f"INSERT INTO plays VALUES ({', '.join('?' * 13)})", plays)
            database.execute("INSERT INTO settings VALUES ('felt', 'blue'), ('lesson', 3)")
            migrate_database(database, file_format)
        database.executescript("VACUUM; PRAGMA journal_mode = WAL")
    return path
