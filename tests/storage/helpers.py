"""Builds attempts to store, and queries a store."""

import sqlite3
from contextlib import closing

from montecarlo import analysis
from montecarlo.storage import statistics
from montecarlo.storage.attempts import Attempt
from montecarlo.storage.save_slots import SaveSlotRepository
from tests.support import parse_session
from tools.stress.corruption import PAGE_SIZE, Corruption

GAME_ID = "monte-carlo"
TABLE_LEAF_PAGE_TYPE = 13


def make_started_attempt(moves="", deal=1, **flags):
    return Attempt(parse_session(f"deal: {deal}\nmoves: {moves}"), is_started=True, **flags)


def play_to_win(attempt):
    session = attempt.session
    for move in analysis.run_to_completion(
        analysis.solve_position(session.game, session.position)
    ).moves:
        session.play_move(move)
    return attempt


def play_to_loss(attempt):
    while moves := attempt.session.get_legal_moves():
        attempt.session.play_move(moves[0])
    return attempt


def make_won_attempt(deal=1, seconds=100, **flags):
    attempt = play_to_win(make_started_attempt(deal=deal, **flags))
    attempt.session.add_time(seconds)
    return attempt


def save_attempts(store, *attempts):
    """Save each attempt as if the player had moved in it, replacing the one before."""
    slots = SaveSlotRepository(store)
    for attempt in attempts:
        slots.record_move(attempt, by_coach=False)
        slots.save_attempt(attempt)


def find_saved_attempt(store, game=GAME_ID):
    return SaveSlotRepository(store).find_latest_attempt(game)


def query_summary(store):
    return store.read(lambda database: statistics.read_summary(database, GAME_ID))


def query_history(store):
    return store.read(lambda database: list(statistics.iter_all_results(database, None)))


def zero_root_page(path, table):
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = connection.execute(query, [table]).fetchone()
    Corruption(path.name, PAGE_SIZE * (page - 1)).apply_to(path.parent)
