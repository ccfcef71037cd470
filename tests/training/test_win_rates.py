from random import Random

import pytest

from montecarlo.analysis import Difficulty, generate_deal, run_to_completion
from montecarlo.analysis.games.monte_carlo.deals.grading import simulate_greedy_game
from montecarlo.analysis.games.monte_carlo.model import MonteCarloModel
from montecarlo.games import GAMES
from montecarlo.games.monte_carlo import STANDARD, VARIANTS
from montecarlo.training import get_baseline_win_rates


def test_baselines_exist_for_every_monte_carlo_difficulty_only():
    for game in (game for game in VARIANTS if game.can_lose):
        for difficulty in set(Difficulty) - {Difficulty.ANY}:
            greedy, hinted = get_baseline_win_rates(game, difficulty)
            assert 0 <= greedy < hinted <= 1
    assert get_baseline_win_rates(GAMES["golf"], Difficulty.WINNABLE) is None


def test_the_win_rate_of_the_hints_on_all_shuffles_is_not_repeated_in_the_baselines():
    assert not any(get_baseline_win_rates(game, Difficulty.ANY) for game in VARIANTS)


@pytest.mark.parametrize("difficulty", [Difficulty.WINNABLE, Difficulty.EASY, Difficulty.HARD])
def test_greedy_baseline_holds_on_other_deals(difficulty):
    model, rng = MonteCarloModel(STANDARD), Random(5)
    deals = [run_to_completion(generate_deal(STANDARD, difficulty, rng)) for _ in range(50)]
    win_count = sum(
        simulate_greedy_game(model, model.encode_position(STANDARD.deal_cards(deal.cards)), rng)
        for deal in deals
    )
    assert win_count / 50 == pytest.approx(
        get_baseline_win_rates(STANDARD, difficulty).greedy, abs=0.15
    )
