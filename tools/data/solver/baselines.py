"""Measures the win rates of greedy and hinted play by difficulty, for the statistics panel."""

from functools import cache
from random import Random

from montecarlo.analysis import Difficulty, find_hint_move, generate_deal, run_to_completion
from montecarlo.analysis.games.monte_carlo.deals.grading import simulate_greedy_game
from montecarlo.analysis.games.monte_carlo.model import MonteCarloModel
from montecarlo.cli.output import format_rate
from montecarlo.engine.deals import Deal
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import MonteCarlo
from montecarlo.training.win_rates import BASELINES_PATH
from tools.data.solver.strategy import save_statistics

# The hints' win rate on all shuffles is in assets/win-rates.json.
_DIFFICULTIES = [difficulty for difficulty in Difficulty if difficulty is not Difficulty.ANY]
_GREEDY_DEALS_PER_HINTED_DEAL = 10  # A hinted game costs a thousand times as much as a greedy one.


def measure_baselines(game: MonteCarlo, seeds: range) -> None:
    """Measure greedy and hinted win rates for each difficulty; rewrite assets/yardsticks.json."""

    @cache
    def is_won_with_hints(deal: Deal) -> bool:
        session = Session(game, deal)
        while (move := run_to_completion(find_hint_move(game, session.position))) is not None:
            session.play_move(move)
        return game.is_won(session.position)

    model, rng, statistics = MonteCarloModel(game), Random(0), {}
    greedy_seeds = range(seeds.start, seeds.start + _GREEDY_DEALS_PER_HINTED_DEAL * len(seeds))
    for difficulty in _DIFFICULTIES:
        deals = [
            run_to_completion(generate_deal(game, difficulty, Random(seed)))
            for seed in greedy_seeds
        ]
        states = (model.encode_position(game.deal_cards(deal.cards)) for deal in deals)
        greedy_counts = sum(simulate_greedy_game(model, state, rng) for state in states), len(deals)
        hinted_counts = sum(map(is_won_with_hints, deals[: len(seeds)])), len(seeds)
        statistics[difficulty] = {"haste": greedy_counts, "coach": hinted_counts}
        print(
            f"  {difficulty:9}haste {format_rate(*greedy_counts)}; coach "
            f"{format_rate(*hinted_counts)}",
            flush=True,
        )
    save_statistics(BASELINES_PATH, game, statistics)
