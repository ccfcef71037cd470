from random import Random

import pytest

from montecarlo.analysis import review_game, run_to_completion
from montecarlo.engine.card_text import format_moves
from montecarlo.engine.game import Outcome, apply_move
from montecarlo.engine.position import DEAL, Move
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import STANDARD, THIRTEENS
from montecarlo.training import (
    LESSONS,
    MoveResult,
    build_help_steps,
    evaluate_turns,
    extract_mistake_exercises,
    grade_move,
    iter_puzzle_entries,
    load_puzzle,
    parse_mistake,
    serialize_mistake,
)
from montecarlo.training.turns import make_greedy_turn
from tools.data.puzzles.blind_policies import play_graded_move
from tools.data.puzzles.verification import can_win, play_with_help
from tools.data.solver.reviews import choose_greedy_move, play_game

# A sample of the puzzles in which at least 18 pairs have been discarded.
ENDGAME_NUMBERS = [
    entry.number
    for entry in iter_puzzle_entries()
    if sum(map(str.isalpha, entry.packed_session)) >= 36
][::60]


@pytest.mark.parametrize("number", ENDGAME_NUMBERS)
def test_in_an_endgame_exactly_the_turns_that_keep_the_win_are_right(number):
    exercise, rng = load_puzzle(number), Random(number)
    session, grade = exercise.create_session(), None
    while not grade or grade.result is MoveResult.GO_ON:
        correct_moves = []
        for move in session.get_legal_moves():
            position = apply_move(STANDARD, session.position, move)
            if can_win(STANDARD, position):
                correct_moves.append(move)
            grade = run_to_completion(grade_move(exercise, session, Move(move.cards[::-1])))
            ends_turn = move == DEAL or not STANDARD.get_legal_moves(position)
            assert (grade.result is MoveResult.WRONG) == (ends_turn and move not in correct_moves)
            if grade.result is MoveResult.WRONG:
                assert_fails_visibly(position, grade)
        grade = play_graded_move(exercise, session, rng.choice(correct_moves))
    assert session.outcome is Outcome.WON


def assert_fails_visibly(position, grade):
    assert {*grade.cards} <= {*position.cards}
    for move in grade.line:
        assert move in STANDARD.get_legal_moves(position)
        position = apply_move(STANDARD, position, move)
    assert ("No pair is left" in grade.outcome_text) != bool(STANDARD.get_legal_moves(position))


def play_until_graded(exercise, moves):
    """Play `moves` in a new session of `exercise`. Return the grade of the last one."""
    session = exercise.create_session()
    *earlier_grades, grade = [play_graded_move(exercise, session, move) for move in moves]
    assert all(earlier.result is MoveResult.GO_ON for earlier in earlier_grades)
    return grade


def test_a_wrong_turn_is_graded_as_a_whole_and_retried_from_its_start():
    exercise = load_puzzle(1)
    moves = make_greedy_turn(STANDARD, exercise.create_session().position)
    grade = play_until_graded(exercise, moves)
    assert (grade.result, grade.turn_start) == (MoveResult.WRONG, exercise.start_cursor)
    assert grade.text.startswith(f"You took {format_moves(grade.evaluation.played)}.")
    assert grade == play_until_graded(exercise, [*moves[-2::-1], DEAL])


def test_grade_move_reads_the_session_when_called():
    exercise = load_puzzle(1)
    session = exercise.create_session()
    for move in make_greedy_turn(STANDARD, session.position)[:-1]:
        session.play_move(move)
    task = grade_move(exercise, session, DEAL)
    session.undo_move()
    assert run_to_completion(task).result is MoveResult.WRONG


def test_help_after_a_wrong_discard_asks_for_an_undo():
    exercise = load_puzzle(1)
    session = exercise.create_session()
    for move in make_greedy_turn(STANDARD, session.position)[:-1]:
        session.play_move(move)
    first_step, last_step = run_to_completion(build_help_steps(exercise, session))
    assert "Undo" in first_step.text
    assert last_step.text.startswith("You took")


def test_help_reveals_the_move_only_in_its_last_step():
    exercise = LESSONS[1].exercises[0]
    session = exercise.create_session()
    first_step, second_step, last_step = run_to_completion(build_help_steps(exercise, session))
    assert (first_step.text, first_step.cards) == (exercise.theme.first_help_text, ())
    assert {*last_step.move.cards} < {*second_step.cards}
    assert first_step.move is second_step.move is None
    session.play_move(last_step.move)
    assert run_to_completion(build_help_steps(exercise, session))[-1].move == DEAL


def play_careless_game(game, number, rng):
    """Take pairs at random, and sometimes consolidate while some remain."""
    session = Session(game, game.make_numbered_deal(number))
    while moves := session.get_legal_moves():
        session.play_move(rng.choice(moves if rng.random() < 0.2 else moves[:-1] or moves))
    return session


def check_mistakes_against_exercises(session):
    """Assert that each blamed turn fails its exercise, and that the better turn solves it."""
    review = review_game(session.game, session.positions, session.moves)
    run_to_completion(review.evaluate_turns())
    turns = {turn.start: turn for turn in evaluate_turns(session, review)}
    exercises = extract_mistake_exercises(session, review)
    for exercise in exercises:
        turn = turns[exercise.start_cursor]
        assert parse_mistake(serialize_mistake(exercise)) == exercise
        assert exercise.played_moves == tuple(session.moves[turn.start : turn.end])
        grade = play_until_graded(exercise, exercise.played_moves)
        assert (grade.result, grade.text) == (MoveResult.WRONG, turn.evaluation.reason.text)
        assert play_until_graded(exercise, turn.better).result is MoveResult.SOLVED
        help_steps = run_to_completion(build_help_steps(exercise, exercise.create_session()))
        assert help_steps[-1].move in turn.better
        assert play_with_help(exercise)[1].result is MoveResult.SOLVED
    return len(exercises)


@pytest.mark.parametrize(
    ("game", "numbers"),
    [
        (STANDARD, range(1, 5)),
        pytest.param(STANDARD, range(5, 60), marks=pytest.mark.exhaustive),
        (THIRTEENS, range(1, 9)),
    ],
)
@pytest.mark.thorough
def test_the_blamed_turn_fails_its_exercise_and_the_recommended_turn_solves_it(game, numbers):
    sessions = (play_careless_game(game, number, Random(number)) for number in numbers)
    assert sum(map(check_mistakes_against_exercises, sessions)) >= len(numbers) // 4


@pytest.mark.parametrize("number", [459800040, 962735619])
def test_the_review_and_the_exercise_agree_on_a_greedy_game(number):
    assert check_mistakes_against_exercises(play_game(STANDARD, number, choose_greedy_move))


def test_a_mistake_stored_without_its_turn_still_opens():
    exercise = parse_mistake("wait\ngame: monte-carlo\ndeal: 1\nmoves: KD-KC deal")
    assert (exercise.start_cursor, exercise.played_moves) == (2, ())


def test_a_game_without_a_blunder_leaves_no_exercise():
    session, _ = play_with_help(exercise := LESSONS[0].exercises[0])
    endgame = Session(STANDARD, session.deal)
    endgame.positions, endgame.moves = (
        session.positions[exercise.start_cursor :],
        session.moves[exercise.start_cursor :],
    )
    review = review_game(STANDARD, endgame.positions, endgame.moves)
    run_to_completion(review.evaluate_turns())
    assert extract_mistake_exercises(endgame, review) == []


@pytest.mark.parametrize(
    "text", ["", "wait\n", "luck\ndeal: 1", "wait\ngame: monte-carlo\ndeal: 1\nmoves: AC-AD"]
)
def test_corrupt_mistake_is_rejected(text):
    with pytest.raises(ValueError, match=r"Theme|damaged|move 1"):
        parse_mistake(text)
