import random

from montecarlo.analysis import (
    LossAnalysis,
    Solvability,
    analyze_loss,
    run_to_completion,
    solve_position,
)
from montecarlo.engine.game import apply_move
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import STANDARD
from tests.analysis.games.monte_carlo.endgames import (
    make_random_endgame,
    parametrize_variants,
    solve_by_brute_force,
)
from tests.analysis.replay import is_winning_line
from tests.support import play_random_moves


@parametrize_variants
def test_losing_move_agrees_with_brute_force(game):
    has_losing_move = False
    for seed in range(120):
        rng = random.Random(seed)
        positions = [make_random_endgame(game, rng)]
        while moves := game.get_legal_moves(positions[-1]):
            positions.append(apply_move(game, positions[-1], rng.choice(moves)))
        result = run_to_completion(analyze_loss(game, positions))
        if (index := result.losing_move_index) is not None:
            assert solve_by_brute_force(game, positions[index]) is Solvability.WINNABLE
            assert solve_by_brute_force(game, positions[index + 1]) is Solvability.UNWINNABLE
            assert is_winning_line(game, positions[index], result.line)
            has_losing_move = True
        else:
            assert result.solvability is Solvability.UNWINNABLE or game.is_won(positions[-1])
    assert has_losing_move


def test_an_unwinnable_deal_has_no_losing_move():
    assert run_to_completion(
        analyze_loss(STANDARD, play_random_moves(STANDARD, 10, 99).positions)
    ) == LossAnalysis(Solvability.UNWINNABLE)


def test_a_game_that_can_still_be_won_has_no_losing_move():
    session = Session(STANDARD, STANDARD.make_numbered_deal(1))
    for move in run_to_completion(solve_position(STANDARD, session.position)).moves[:9]:
        session.play_move(move)
    result = run_to_completion(analyze_loss(STANDARD, session.positions))
    assert result[:3] == (Solvability.WINNABLE, None, 9)
    assert is_winning_line(STANDARD, session.position, result.line)


def test_result_is_unknown_at_the_node_limit():
    positions = play_random_moves(STANDARD, 1, 3).positions
    assert run_to_completion(analyze_loss(STANDARD, positions, node_limit=4)) == LossAnalysis(
        Solvability.UNKNOWN
    )
