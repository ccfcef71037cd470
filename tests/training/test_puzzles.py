import json
from argparse import Namespace
from collections import Counter
from datetime import date, timedelta
from hashlib import sha256
from itertools import islice, pairwise
from random import Random

import pytest

from montecarlo.analysis import run_to_completion
from montecarlo.cli.puzzles import run_command
from montecarlo.games.monte_carlo import STOCK
from montecarlo.training import (
    INITIAL_RATING,
    NoSuchPuzzleError,
    Theme,
    compute_new_rating,
    count_puzzles,
    find_trap,
    get_daily_puzzle,
    iter_puzzle_entries,
    iter_rated_entries,
    load_puzzle,
    select_next_puzzle,
)
from montecarlo.training.exercise import pack_session
from montecarlo.training.rating import compute_solve_probability
from tests.support import parse_session, run_cli
from tools.data.puzzles.blind_policies import find_solving_policy
from tools.data.puzzles.verification import find_errors

RATED_ENTRIES = list(iter_rated_entries())


# New puzzles may be added after these, which players' progress refers to by number.
@pytest.mark.parametrize(
    ("count", "digest"), [(1313, "e31e774e69f1c98f"), (2358, "19810c8345b74373")]
)
def test_published_puzzles_never_change(count, digest):
    games = "\n".join(entry.packed_session for entry in islice(iter_puzzle_entries(), count))
    assert sha256(games.encode()).hexdigest()[:16] == digest


def test_the_rated_collection_is_large_and_varied():
    assert count_puzzles() == len({entry.packed_session for entry in iter_puzzle_entries()})
    assert len(RATED_ENTRIES) >= 1000
    counts_by_is_endgame = Counter(entry.is_endgame for entry in RATED_ENTRIES)
    assert counts_by_is_endgame[True] >= 300
    assert counts_by_is_endgame[False] >= 50
    assert min(Counter(entry.theme for entry in RATED_ENTRIES)[theme] for theme in Theme) >= 5
    ratings = [entry.rating for entry in RATED_ENTRIES]
    assert min(ratings) < 700 < 1800 < max(ratings)


@pytest.mark.parametrize("entry", RATED_ENTRIES[::100], ids=lambda entry: entry.number)
def test_a_sample_of_puzzles_play_out_by_the_rules(entry):
    exercise = load_puzzle(entry.number)
    assert (exercise.number, exercise.key) == (entry.number, f"puzzle/{entry.number}")
    assert entry.is_endgame != bool(exercise.create_session().position.piles[STOCK].cards)
    assert list(find_errors(exercise)) == []


@pytest.mark.parametrize("step", [25, pytest.param(1, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("is_endgame", [True, False])
def test_blind_policies_solve_at_most_one_rated_puzzle_in_twenty(is_endgame, step):
    entries = [entry for entry in RATED_ENTRIES if entry.is_endgame == is_endgame][::step]
    solved_count = sum(bool(find_solving_policy(entry.create_exercise())) for entry in entries)
    assert solved_count <= 0.05 * len(entries)


@pytest.mark.parametrize("number", [12, 13, 14])
def test_puzzle_that_a_blind_policy_solves_opens_without_a_rating(number):
    exercise = load_puzzle(number)
    assert find_solving_policy(exercise)
    assert exercise.rating is None
    assert run_to_completion(find_trap(exercise)).drawback


def test_only_rated_puzzles_are_served():
    assert select_next_puzzle(800, {entry.number for entry in RATED_ENTRIES}) is None


@pytest.mark.parametrize("rating", [400, 800, 1500])
def test_first_puzzles_are_small_endgames(rating):
    completed_numbers = set()
    for _ in range(8):
        completed_numbers.add(select_next_puzzle(rating, completed_numbers))
    assert completed_numbers <= {entry.number for entry in RATED_ENTRIES if entry.card_count <= 14}


def test_daily_puzzles_get_harder_through_the_week():
    week = [get_daily_puzzle(date(2027, 1, 4) + timedelta(days)) for days in range(7)]
    assert all(a.rating < b.rating for a, b in pairwise(week))
    assert get_daily_puzzle(date(2027, 1, 4)) == week[0]


@pytest.mark.parametrize(
    "weekday", [0, *(pytest.param(i, marks=pytest.mark.thorough) for i in range(1, 7))]
)
def test_no_daily_puzzle_repeats_within_a_year(weekday):
    days = [date(2027, 1, 4) + timedelta(weekday, weeks=week) for week in range(53)]
    assert len({get_daily_puzzle(day).number for day in days}) == len(days)


@pytest.mark.parametrize("number", [0, -1, 10**6])
def test_a_number_with_no_puzzle_is_refused(number):
    message = f"no puzzle {number}; they run from 1 to {count_puzzles()}"
    with pytest.raises(NoSuchPuzzleError, match=message):
        load_puzzle(number)


def test_next_puzzle_is_uncompleted_and_matches_the_theme():
    first = select_next_puzzle(1200, ())
    assert 1000 < load_puzzle(first).rating < 1200
    assert select_next_puzzle(1200, {first}) != first
    wait_theme_numbers = {
        entry.number for entry in iter_puzzle_entries() if entry.theme is Theme.WAIT
    }
    assert select_next_puzzle(1200, (), Theme.WAIT) in wait_theme_numbers
    assert select_next_puzzle(1200, wait_theme_numbers, Theme.WAIT) is None


def test_unexpected_result_changes_the_rating_most():
    def compute_change(puzzle_rating, is_solved, result_count=50):
        return (
            compute_new_rating(1000, puzzle_rating, is_solved=is_solved, result_count=result_count)
            - 1000
        )

    assert (
        compute_change(1400, True)
        > compute_change(600, True)
        > 0
        > compute_change(1400, False)
        > compute_change(600, False)
    )
    assert compute_change(1000, True, result_count=0) > compute_change(1000, True)


@pytest.mark.parametrize("strength", [600, 1400])
def test_rating_converges_to_player_strength(strength):
    rng, rating, completed_numbers = Random(1), INITIAL_RATING, set()
    ratings = {entry.number: entry.rating for entry in iter_puzzle_entries()}
    for result_count in range(80):
        completed_numbers.add(number := select_next_puzzle(rating, completed_numbers))
        is_solved = rng.random() < compute_solve_probability(strength, ratings[number])
        rating = compute_new_rating(
            rating, ratings[number], is_solved=is_solved, result_count=result_count
        )
    assert abs(rating - strength) < 200


def test_the_command_lists_every_puzzle():
    lines = run_cli("puzzles").stdout.splitlines()
    for line, entry in zip(lines, iter_puzzle_entries(), strict=True):
        status = "rated" if entry.is_rated else "unrated"
        assert line.split() == [str(entry.number), entry.theme, status, str(entry.rating)]


def test_command_json_records_replay_to_the_puzzle_positions(monkeypatch, capsys):
    sample = list(islice(iter_puzzle_entries(), 0, None, 200))
    monkeypatch.setattr("montecarlo.cli.puzzles.iter_puzzle_entries", lambda: sample)
    assert run_command(Namespace(json=True)) == 0
    printed = map(json.loads, capsys.readouterr().out.splitlines())
    for (number, theme, rating, is_rated, packed_session), fields in zip(
        sample, printed, strict=True
    ):
        assert pack_session(parse_session(fields.pop("record"))) == packed_session
        expected = {"number": number, "theme": theme, "rating": rating, "rated": is_rated}
        assert fields == {"game": "monte-carlo", "deal": packed_session.split()[0], **expected}
