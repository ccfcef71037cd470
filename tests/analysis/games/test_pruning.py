"""Checks each pruning rule against an exhaustive search.

A wrong rule may affect only one small position in thousands. So each rule has its own seeds,
found by breaking the rule and looking for a wrong result or line.
"""

from collections import Counter

import pytest

from montecarlo import analysis
from montecarlo.analysis import Solvability, run_to_completion
from tests.analysis.games.exhaustive_search import can_win
from tests.analysis.games.small_games import SMALL_GAMES, make_small_position
from tests.analysis.replay import is_winning_line

SEEDS_BY_RULE = {
    "Golf: a reached state stays reachable": ("golf", [20, 28, 32]),
    "Golf: a state is expanded once for each top rank": ("golf", [32, 345, 455]),
    "Golf: a state is numbered by the sum of its offsets": ("tripeaks", [0, 1, 2]),
    "Pyramid: a pair goes as soon as it can": ("pyramid/classic", [2, 4, 126, 220]),
    "Pyramid: kings are left out": ("old-friend", [24, 30, 42]),
    "Pyramid: pairings that fail alone are eliminated": ("pyramid/classic", [2, 3, 13]),
    "Pyramid: only the goal's cards need go": ("pyramid/relaxed", [15, 67, 72]),
    "Klondike: a run lies on either twin": ("draw three", [11, 17, 20, 30]),
    "Klondike: a waste of whole turns is forgotten": ("draw three", [30, 67]),
    "Klondike: but not if passes are limited": ("draw three, two passes", [47, 63]),
    "Klondike: a card is taken in the first pass to show it": ("draw three, two passes", [39, 70]),
    "Klondike: a safe card leaves its column at once": ("draw three", [35, 53]),
    "Klondike: a safe card leaves the stock at once": ("draw one", [421, 599]),
    "Klondike: but not if it is turned in threes": ("draw three", [169, 321]),
    "Klondike: a card waits in the stock until needed": ("draw one", [237, 477, 739, 843, 884]),
    "Klondike: but not if turned in threes": ("draw three", [84, 131]),
    "Klondike: nor if passes are limited": ("draw one, one pass", [17, 25]),
    "Klondike: a safe card never comes back": ("draw three", [141, 148]),
    "Klondike: a king with nothing beneath stays put": ("draw three", [0, 16]),
    "Klondike: a deadlock is pruned": ("draw three", [0, 11, 17, 30, 44]),
    "Klondike: a deadlock holds with more loose cards": ("draw three", [339, 785, 951]),
    "FreeCell: a safe card is played at once": ("one cell", [41, 66, 267]),
    "FreeCell: columns and cells have no order": ("one cell", [1048]),
    "FreeCell: a whole column never moves to a space": ("one cell", [7203]),
    "FreeCell: a space takes part of a run a card at a time": ("one cell", [21, 160, 1219]),
}


def verify_solver(game, position):
    """Assert that the solver agrees with `can_win`, and return the result of `can_win`."""
    solvability, line, _ = run_to_completion(analysis.solve_position(game, position))
    assert solvability is Solvability.UNWINNABLE or is_winning_line(game, position, line)
    expected = can_win(game, position)
    assert expected in (None, solvability is Solvability.WINNABLE)
    return expected


@pytest.mark.parametrize("rule", SEEDS_BY_RULE)
def test_pruning_rule_preserves_solvability(rule):
    name, seeds = SEEDS_BY_RULE[rule]
    for seed in seeds:
        assert (
            verify_solver(SMALL_GAMES[name], make_small_position(SMALL_GAMES[name], seed))
            is not None
        )


@pytest.mark.parametrize("count", [12, pytest.param(400, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("name", SMALL_GAMES)
def test_solver_matches_exhaustive_search_on_random_positions(name, count):
    game = SMALL_GAMES[name]
    result_counts = Counter(
        verify_solver(game, make_small_position(game, seed)) for seed in range(count)
    )
    assert result_counts[True] + result_counts[False] > count * 0.6
    assert count < 100 or min(result_counts[True], result_counts[False]) > 5
