import random
from itertools import permutations
from statistics import fmean

import pytest

from montecarlo.analysis import (
    Solvability,
    estimate_win_probabilities,
    find_hint,
    run_to_completion,
    solve_position,
)
from montecarlo.analysis.games.monte_carlo import MonteCarloAnalyzer, estimator
from montecarlo.engine.game import apply_move
from montecarlo.games.monte_carlo import NO_CONSOLIDATION, STANDARD, STOCK
from tests.analysis.games.monte_carlo.endgames import (
    make_random_endgame,
    parametrize_estimated_variants,
    replace_stock,
    solve_by_brute_force,
)
from tests.support import play_random_moves
from tools.data.solver.reviews import choose_greedy_move, play_game
from tools.data.solver.win_probability import compute_probability_errors


@parametrize_estimated_variants
def test_probabilities_are_exact_with_an_empty_stock(game):
    probabilities = set()
    for seed in range(40):
        position = replace_stock(start := make_random_endgame(game, random.Random(seed)), ())
        if position == start:
            result = run_to_completion(estimate_win_probabilities(game, position))
            assert result.is_exact
            assert result.by_move == {
                move: solve_by_brute_force(game, apply_move(game, position, move))
                is Solvability.WINNABLE
                for move in game.get_legal_moves(position)
            }
            probabilities.update(result.by_move.values())
    assert probabilities == {0, 1}


def test_probability_before_last_deal_is_the_fraction_of_winning_orders():
    win_fractions = []
    for number in range(1, 200):
        for position in play_game(STANDARD, number, choose_greedy_move).positions:
            stock, moves = position.piles[STOCK].cards, STANDARD.get_legal_moves(position)
            if len(stock) == 3 and len(moves) == 1 and not moves[0].cards:
                orders = (replace_stock(position, order) for order in permutations(stock))
                win_fractions.append(fmean(is_winnable(reordered) for reordered in orders))
                assert run_to_completion(
                    estimate_win_probabilities(STANDARD, position)
                ).current == pytest.approx(win_fractions[-1])
    assert any(0 < win_fraction < 1 for win_fraction in win_fractions)


def is_winnable(position):
    return run_to_completion(solve_position(STANDARD, position)).solvability is Solvability.WINNABLE


@parametrize_estimated_variants
def test_probabilities_and_hint_are_independent_of_stock_order_and_cache(game):
    *earlier, position = play_random_moves(game, 2, 14).positions
    expected = run_to_completion(
        MonteCarloAnalyzer(game).estimate_win_probabilities(
            position.mask_unseen_cards(is_deal_visible=True), None
        )
    )
    run_to_completion(estimate_win_probabilities(game, earlier[-1]))
    stock = position.piles[STOCK].cards
    assert len(stock) > 3
    position = replace_stock(position, stock[::-1])
    assert run_to_completion(estimate_win_probabilities(game, position)) == expected
    hint_move = run_to_completion(find_hint(game, position)).move
    assert expected.by_move[hint_move] == expected.current == max(expected.by_move.values())


def test_provisional_estimates_cover_every_move_and_end_with_the_result():
    position, reports = play_random_moves(STANDARD, 3, 0).position, []
    task = MonteCarloAnalyzer(STANDARD).estimate_win_probabilities(
        position.mask_unseen_cards(), reports.append
    )
    while not reports:
        next(task)
    assert len(reports) == 1
    result = run_to_completion(task)
    assert all(set(report.by_move) == set(STANDARD.get_legal_moves(position)) for report in reports)
    assert all(report.current == max(report.by_move.values()) for report in reports)
    assert reports[0] != reports[-1] == result


def test_no_consolidation_has_no_win_probabilities():
    with pytest.raises(ValueError, match="no-consolidation"):
        run_to_completion(
            estimate_win_probabilities(
                NO_CONSOLIDATION, play_random_moves(NO_CONSOLIDATION, 1, 0).position
            )
        )


@pytest.mark.thorough
def test_probabilities_are_close_to_reference_win_fractions(vectors_directory):
    lines = (vectors_directory / "hasty-games.jsonl").read_text().splitlines()
    assert (
        fmean(difference for line in lines[:4] for difference in compute_probability_errors(line))
        < 0.05
    )


def get_short_stock_positions(deal_number):
    positions = play_random_moves(STANDARD, deal_number, 40).positions
    return [position for position in positions if 2 <= len(position.piles[STOCK].cards) <= 3]


def test_provisional_estimate_is_never_zero_or_one():
    reports = []
    run_to_completion(
        estimate_win_probabilities(STANDARD, get_short_stock_positions(2)[0], reports.append)
    )
    assert all(0 < probability < 1 for probability in reports[0].by_move.values())


def test_a_comparison_that_reaches_its_node_limit_proves_no_loss(monkeypatch):
    monkeypatch.setitem(
        estimator._SEARCH_LIMITS, STANDARD.id, estimator.SearchLimits(128, 256, node_limit=1)
    )
    analyzer, winnable_count = MonteCarloAnalyzer(STANDARD), 0
    for position in get_short_stock_positions(551):
        orders = permutations(position.piles[STOCK].cards)
        if any(
            run_to_completion(solve_position(STANDARD, replace_stock(position, order))).moves
            for order in orders
        ):
            winnable_count += 1
            assert not run_to_completion(
                analyzer.find_hint(position.mask_unseen_cards(), ())
            ).is_proved_loss
    assert winnable_count
