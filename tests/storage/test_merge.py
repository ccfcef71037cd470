"""Merging one machine's database into another's."""

import sqlite3
from contextlib import ExitStack, closing
from datetime import date
from functools import cache
from itertools import chain, count
from random import Random
from types import SimpleNamespace

import pytest

from montecarlo.storage import backup, images, integrity, save_slots, schema, statistics
from montecarlo.storage import training_progress as training
from montecarlo.storage.attempts import Attempt, AttemptRow, Exclusion, SaveSlot
from montecarlo.storage.save_slots import SaveSlotRepository
from montecarlo.storage.settings import Settings
from montecarlo.storage.store import make_setting_write
from montecarlo.storage.transfer.merge import merge_database
from tests.storage.helpers import (
    GAME_ID,
    find_saved_attempt,
    make_started_attempt,
    make_won_attempt,
    play_to_loss,
    play_to_win,
    query_history,
    query_summary,
    save_attempts,
)
from tests.support import parse_session


class MemoryStore:
    """The part of `Store` that `SaveSlotRepository` uses, on an in-memory database."""

    generation = 0

    def __init__(self, database):
        self.database = database
        schema.enable_checksums(database)

    def read(self, query):
        return query(self.database)

    def write(self, *writes, needs_backup=True):
        with self.database:
            for write in writes:
                self.database.execute(write.sql, write.values)

    def select_rows(self, query):
        return self.database.execute(query).fetchall()

    def import_store(self, other):
        """Merge `other`, and check that the result is intact and may replace its backup."""
        with closing(images.open_image(self.database.serialize())) as previous:
            summary = merge_database(self.database, other.database)
            integrity.verify_database(self.database)
            assert not backup.is_behind_backup(self.database, previous)
        return summary


@pytest.fixture
def make_store(monkeypatch):
    """Return a function that makes an empty store, or a copy. Each result gets a later time."""
    monkeypatch.setattr(save_slots, "time", SimpleNamespace(time=count(1.7e9, 60).__next__))
    with ExitStack() as cleanup:

        def create_store(original=None):
            database = (
                images.open_image(original.database.serialize())
                if original
                else schema.create_memory_database()
            )
            return MemoryStore(cleanup.enter_context(closing(database)))

        yield create_store


@pytest.fixture
def stores(make_store):
    return make_store(), make_store()


@cache
def get_winning_moves():
    return make_won_attempt().session.moves


def make_finished_attempt(ending):
    attempt = make_started_attempt()
    for move in get_winning_moves() if ending == "won" else ():
        attempt.session.play_move(move)
    return play_to_loss(attempt)


def finish_games(store, *endings):
    save_attempts(store, *map(make_finished_attempt, endings))


def list_results(store):
    return [(result.ending, result.counted) for result in query_history(store)]


def continue_game(store, move_index):
    attempt = find_saved_attempt(store)
    attempt.session.play_move(attempt.session.get_legal_moves()[move_index])
    save_attempts(store, attempt)
    return attempt


def store_settings(store, **settings):
    store.write(*(make_setting_write(name, value) for name, value in settings.items()))


def read_settings(store):
    return Settings.from_stored(dict(store.select_rows("SELECT name, value FROM settings")))


def dump_rows(store):
    return list(store.database.iterdump())


def test_unused_store_receives_every_table(stores):
    source, target = stores
    finish_games(source, "won", "lost")
    source.write(statistics.make_reset_write(GAME_ID), statistics.make_introduced_write("golf"))
    finish_games(source, "won")
    save_attempts(source, make_started_attempt("KD-KC", daily=date(2026, 1, 2)))
    result = query_history(source)[-1]
    source.write(
        training.make_evaluation_write(result, "hard", 0.5),
        training.make_theme_costs_write(result, {"theme": 0.25}),
        training.make_mistake_write("mistake/1", "text"),
        training.make_repetition_write("mistake/1", 2, date(2026, 3, 4)),
    )
    store_settings(source, felt="blue", rating=1234, best_run=7, favourites="golf")
    SaveSlotRepository(target).start_attempt(Attempt(parse_session("deal: 9")))
    summary = target.import_store(source)
    assert (summary.results.added_count, summary.plays.imported_count) == (3, 1)
    assert find_saved_attempt(target).id == find_saved_attempt(source).id
    for table, columns in schema.list_columns(source.database).items():
        names = [name for name in columns if name not in ("touched", "checksum")]
        query = f"SELECT {', '.join(names)} FROM {table} ORDER BY 1"
        assert target.select_rows(query) == source.select_rows(query) != []


def test_results_interleave_by_time_with_their_evaluations(stores):
    source, target = stores
    for store, ending in [(target, "won"), (source, "lost"), (target, "won"), (source, "won")]:
        finish_games(store, ending)
    source.write(training.make_evaluation_write(query_history(source)[0], "hard", 0.5))
    target.write(training.make_evaluation_write(query_history(target)[1], "easy", None))
    target.import_store(source)
    assert [result.grade for result in query_history(target)] == [None, "hard", "easy", None]
    assert query_summary(target)[:5] == (4, 3, 1, 2, 2)


def test_review_from_source_completes_local_grade(make_store):
    target = make_store()
    finish_games(target, "won")
    (result,), source = query_history(target), make_store(target)
    target.write(training.make_evaluation_write(result, "easy", None))
    source.write(training.make_evaluation_write(result, "easy", 0.5))
    target.import_store(source)
    assert query_history(target)[0].accuracy == 0.5


def test_reset_excludes_only_its_own_side(stores):
    first, second = stores
    finish_games(first, "won")
    finish_games(second, "lost", "lost")
    second.write(statistics.make_reset_write(GAME_ID))
    first.import_store(second)
    second.import_store(first)
    expected = [("lost", False), ("lost", False), ("won", True)]
    assert list_results(first) == list_results(second) == expected


def test_older_export_does_not_undo_reset(make_store):
    store = make_store()
    finish_games(store, "won", "lost")
    export = make_store(store)
    store.write(statistics.make_reset_write(GAME_ID))
    finish_games(export, "won")
    store.import_store(export)
    assert list_results(store) == [("won", False), ("lost", False), ("won", True)]


@pytest.fixture
def forked_stores(make_store):
    """Two stores with the same game in progress."""
    store = make_store()
    save_attempts(store, make_started_attempt("KD-KC"))
    return store, make_store(store)


def test_game_advances_but_never_goes_back(forked_stores):
    stale, advanced = forked_stores
    moves = continue_game(advanced, 0).session.moves
    assert advanced.import_store(stale).plays[:2] == (0, 0)
    assert stale.import_store(advanced).plays[:2] == (1, 0)
    assert [find_saved_attempt(store).session.moves for store in forked_stores] == [moves] * 2


def test_diverged_game_keeps_local_moves(forked_stores):
    target, source = forked_stores
    moves = continue_game(target, 0).session.moves
    continue_game(source, 1)
    assert target.import_store(source).plays[:2] == (0, 1)
    assert find_saved_attempt(target).session.moves == moves


def test_game_finished_elsewhere_is_no_longer_in_progress(forked_stores):
    target, source = forked_stores
    save_attempts(source, play_to_loss(find_saved_attempt(source)))
    finish_games(source, "won")
    target.import_store(source)
    assert list_results(target) == [("lost", True), ("won", True)]
    assert find_saved_attempt(target).id == find_saved_attempt(source).id


def test_game_finished_on_both_sides_counts_once(make_store):
    first = make_store()
    save_attempts(first, make_started_attempt())
    second = make_store(first)
    save_attempts(first, play_to_loss(find_saved_attempt(first)))
    save_attempts(second, play_to_win(find_saved_attempt(second)))
    assert first.import_store(make_store(second)).results.conflict_count == 1
    second.import_store(first)
    assert list_results(first) == list_results(second) == [("lost", False), ("won", True)]


def test_undone_loss_does_not_return(make_store):
    store = make_store()
    finish_games(store, "lost")
    export, attempt = make_store(store), find_saved_attempt(store)
    attempt.session.undo_move()
    save_attempts(store, attempt)
    store.import_store(export)
    assert list_results(store) == []


def test_occupied_slot_skips_game_until_it_is_free(stores):
    source, target = stores
    local, other = make_started_attempt("KD-KC"), make_started_attempt(deal=2)
    save_attempts(target, local)
    save_attempts(source, other)
    assert target.import_store(source).plays[:2] == (0, 1)
    assert find_saved_attempt(target).id == local.id
    save_attempts(target, play_to_loss(local))
    assert target.import_store(source).plays[:2] == (1, 0)
    assert find_saved_attempt(target).id == other.id


def test_settings_combine_and_local_choices_stay(stores):
    source, target = stores
    store_settings(target, felt="blue", rating=900, best_run=3, favourites="golf")
    store_settings(target, deal_kinds="golf=easy")
    store_settings(source, felt="light", back="onyx", rating=1500, best_run=8, favourites="spider")
    store_settings(source, deal_kinds="spider=hard golf=any", width=3000, full_screen=True)
    assert target.import_store(source).has_changed_settings
    assert read_settings(target) == Settings(
        felt="blue",
        back="onyx",
        rating=900,
        best_run=8,
        favourites="golf spider",
        deal_kinds="golf=easy spider=hard",
    )
    assert not target.import_store(source).has_changed_settings


def test_training_follows_the_side_that_is_ahead(stores):
    for store, try_count in zip(stores, (1, 2), strict=True):
        store_settings(store, rating=2000 - try_count)
        keys = ["mistake/1", *(f"puzzle/{number}" for number in range(try_count))]
        store.write(
            *(training.make_progress_write(training.ExerciseProgress(k, try_count)) for k in keys),
            training.make_repetition_write("mistake/1", try_count, date(2026, 1, 1)),
        )
    behind, ahead = stores
    assert ahead.import_store(behind).exercise_count == 0
    assert behind.import_store(ahead).exercise_count == 3
    for store in stores:
        assert read_settings(store).rating == 1998
        assert store.select_rows("SELECT streak FROM repetitions") == [(2,)]


def test_failure_at_the_last_table_changes_nothing(stores):
    source, target = stores
    finish_games(source, "won")
    source.database.execute("DROP TABLE known_deals")
    rows = dump_rows(target)
    with pytest.raises(sqlite3.OperationalError):
        target.import_store(source)
    assert dump_rows(target) == rows


def play_action(store, action, random):
    slots = SaveSlotRepository(store)
    attempt = slots.find_attempt(SaveSlot(GAME_ID))
    if action == "reset":
        store.write(statistics.make_reset_write(GAME_ID))
    elif action == "new" or not attempt:
        slots.start_attempt(Attempt(parse_session("deal: 1"), id=random.getrandbits(63)))
    elif action == "undo":
        attempt.session.undo_move()
        slots.save_attempt(attempt)
    elif not attempt.is_over:
        session, winning_moves = attempt.session, get_winning_moves()
        can_win = session.played_moves == winning_moves[: session.cursor] and random.random() < 0.6
        while not attempt.is_over:
            moves = [winning_moves[session.cursor]] if can_win else session.get_legal_moves()
            session.play_move(random.choice(moves))
            if action == "move":
                break
        slots.record_move(attempt, by_coach=False)
        slots.save_attempt(attempt)


def list_unfinished_ids(store):
    attempts = (
        AttemptRow(*row[:-1]).to_attempt() for row in store.select_rows("SELECT * FROM plays")
    )
    return [attempt.id for attempt in attempts if not attempt.is_over]


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(2, 20))]
)
def test_random_histories_merge_idempotently_and_commutatively(make_store, seed):
    random, stores = Random(seed), [make_store() for _ in range(3)]
    has_resets = seed % 2
    actions = ["new", "move", "move", "undo", "finish", "finish", *["reset"] * has_resets]
    primary_query = (
        "SELECT play, finished, ending, record FROM results "
        f"WHERE NOT coached & {Exclusion.DUPLICATE} ORDER BY "
        + ("finished" if has_resets else "number")  # A reset affects the order on its own side.
    )
    wins_query = "SELECT finished FROM results WHERE ending = 'won'"
    for _ in range(10):
        for _ in range(6):
            play_action(random.choice(stores), random.choice(actions), random)
        target, source = random.sample(stores, 2)
        before, reverse = make_store(target), make_store(source)
        target.import_store(source)
        reverse.import_store(before)

        rows = dump_rows(target)
        summary = target.import_store(source)
        assert dump_rows(target) == rows
        assert (summary.results.added_count, summary.plays.imported_count) == (0, 0)

        # An attempt that is unfinished on one side gets its result when it ends there.
        unfinished_ids = {*list_unfinished_ids(before), *list_unfinished_ids(source)}
        merged, reversed_merged, *inputs = (
            [row for row in store.select_rows(primary_query) if row[0] not in unfinished_ids]
            for store in (target, reverse, before, source)
        )
        assert merged == reversed_merged
        assert sorted(row[0] for row in merged) == sorted({row[0] for row in chain(*inputs)})
        wins = {*before.select_rows(wins_query), *source.select_rows(wins_query)}
        assert sorted(target.select_rows(wins_query)) == sorted(wins)
