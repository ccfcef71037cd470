from random import Random

from montecarlo.training import PuzzleRun


def test_difficulty_rises_until_the_puzzles_run_out():
    run, exercises = PuzzleRun(Random(1)), []
    while not run.is_over:
        exercises.append(run.create_next_exercise())
        run.results.append(True)
    ratings = [exercise.rating for exercise in exercises]
    assert ratings == sorted(ratings)
    assert ratings[0] < 800 < 2000 < ratings[-1]
    assert run.score == len({exercise.number for exercise in exercises}) == 30


def test_third_miss_ends_the_run():
    run = PuzzleRun(Random(1))
    for is_solved in (True, False, True, False, False):
        assert not run.is_over
        run.results.append(is_solved)
    assert run.is_over
    assert run.format_result(7) == "Monte Carlo · Puzzle run\n2 solved · best 7\n✓✗✓✗✗"
