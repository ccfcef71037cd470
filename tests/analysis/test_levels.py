from collections import Counter
from random import Random
from statistics import fmean

import pytest

from montecarlo.analysis import MAX_LEVEL, choose_difficulty, compute_level
from montecarlo.games.monte_carlo import STANDARD
from montecarlo.training import Theme
from tools.data.solver.coaching import play_by_level
from tools.data.solver.rule_player import RulePlayer

WIN, LOSS = (True, None), (False, None)


def count_grades(level):
    rng = Random(1)
    return Counter(choose_difficulty(level, rng) for _ in range(300))


def test_the_first_three_deals_are_easy_whatever_the_results():
    assert {compute_level(outcomes) for outcomes in ([], [WIN], [WIN, WIN], [LOSS, WIN])} == {1}
    assert count_grades(1) == {"easy": 300}


def test_levels_mix_neighboring_grades_up_to_hard():
    assert count_grades(2).keys() == {"easy", "medium"}
    assert count_grades(2)["easy"] > count_grades(3)["easy"]
    assert count_grades(MAX_LEVEL) == {"hard": 300}


def test_a_long_streak_leaves_no_backlog_at_either_end():
    assert compute_level([WIN] * 50) == MAX_LEVEL > compute_level([WIN] * 50 + [LOSS])
    assert compute_level([WIN] * 5 + [LOSS] * 50 + [WIN]) == 2


@pytest.mark.parametrize("grade", ["hard", ""])
def test_a_loss_on_a_harder_or_unwinnable_deal_is_ignored(grade):
    assert compute_level([WIN] * 4 + [(False, grade)]) == compute_level([WIN] * 4) == 3


@pytest.mark.parametrize("rules", [[], [Theme.PICTURE, Theme.DISTANCES]], ids=["none", "two"])
def test_a_simulated_player_wins_about_three_deals_in_five(rules):
    outcomes = play_by_level(RulePlayer(STANDARD, rules), 70, Random(1))
    assert 0.5 <= fmean(is_won for is_won, _ in outcomes[20:]) <= 0.7
