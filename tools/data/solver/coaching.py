"""Measures the diagnosis and the levels on simulated players."""

from collections import defaultdict
from random import Random
from statistics import fmean

from montecarlo import analysis
from montecarlo.analysis import Difficulty, run_to_completion
from montecarlo.cli.output import format_rate
from montecarlo.engine.deals import Deal
from montecarlo.games.monte_carlo import MonteCarlo
from montecarlo.training.diagnosis import DIAGNOSIS_GAME_COUNT, compute_theme_costs, find_weaknesses
from montecarlo.training.themes import Theme
from tools.data.solver.rule_player import RulePlayer
from tools.data.solver.strategy import build_rule_sets, make_initial_states, play_games

_RUN_COUNT = 1_000
_MIN_RULE_GAIN = 0.02
_GAIN_DEALS_PER_POOL_DEAL = 25
_SETTLING_GAME_COUNT = 20
_STRENGTHS = "haste", Theme.DISTANCES, Theme.ENDGAME  # Each knows the rules up to this one.


def measure_diagnosis(game: MonteCarlo, seeds: range) -> None:
    """Measure how often the diagnosis names the one rule that a simulated player lacks."""
    states = make_initial_states(
        game, range(seeds.start, seeds.start + _GAIN_DEALS_PER_POOL_DEAL * len(seeds))
    )
    full_win_rate, players = fmean(play_games(game, list(Theme), states)), {}
    for missing in Theme:
        rules = [theme for theme in Theme if theme is not missing]
        gain = full_win_rate - fmean(play_games(game, rules, states))
        print(f"  {missing:10} is worth {100 * gain:.1f} points", flush=True)
        if gain >= _MIN_RULE_GAIN:
            players[missing] = RulePlayer(game, rules)
    control = RulePlayer(game, list(Theme))
    pools = defaultdict(list)
    for seed in seeds:  # The players share most positions of a deal, and so the estimator's cache.
        deal = run_to_completion(analysis.generate_deal(game, Difficulty.WINNABLE, Random(seed)))
        for player in (*players.values(), control):
            pools[player].append(review_simulated_game(player, deal, Random(seed)))
    for missing, player in players.items():
        named, control_named = (
            _count_naming_runs(pools[key], missing) for key in (player, control)
        )
        print(
            f"  {missing:10} is first or second in {named / _RUN_COUNT:.0%} of runs; "
            f"with every rule followed, in {control_named / _RUN_COUNT:.0%}"
        )


def review_simulated_game(player: RulePlayer, deal: Deal, rng: Random) -> dict[str, float]:
    """Return the theme costs that the window would store for `player`'s game of `deal`."""
    session = player.play_session(deal, rng)
    review = analysis.review_game(session.game, session.positions, session.moves)
    run_to_completion(review.evaluate_turns())
    return compute_theme_costs(session, review)


def _count_naming_runs(pool: list[dict[str, float]], theme: Theme) -> int:
    runs = (Random(seed).sample(pool, DIAGNOSIS_GAME_COUNT) for seed in range(_RUN_COUNT))
    return sum(theme in [weakness.theme for weakness in find_weaknesses(run)[:2]] for run in runs)


def measure_levels(game: MonteCarlo, seeds: range) -> None:
    """Measure the win rates at which deals by level leave simulated players of three strengths."""
    for strength in _STRENGTHS:
        player = RulePlayer(game, build_rule_sets()[strength])
        runs = [play_by_level(player, 2 * _SETTLING_GAME_COUNT, Random(seed)) for seed in seeds]
        level = fmean(analysis.compute_level(run[:_SETTLING_GAME_COUNT]) for run in runs)
        rates = []
        for start, end in ((0, 3), (15, 20), (20, 40)):
            wins = [is_won for run in runs for is_won, _ in run[start:end]]
            rates.append(f"games {start + 1}-{end} {format_rate(sum(wins), len(wins))}")
        print(f"  {strength:10}mean level {level:.1f}; {'; '.join(rates)}", flush=True)


def play_by_level(player: RulePlayer, game_count: int, rng: Random) -> list[tuple[bool, str]]:
    """Return (is won, grade) for each game of a new player whose deals are chosen by level."""
    game, outcomes = player.model.game, list[tuple[bool, str]]()
    for _ in range(game_count):
        difficulty = analysis.choose_difficulty(analysis.compute_level(outcomes), rng)
        deal = run_to_completion(analysis.generate_deal(game, difficulty, rng))
        state = player.model.encode_position(game.deal_cards(deal.cards))
        outcomes.append((player.play_game(state, rng), difficulty))
    return outcomes
