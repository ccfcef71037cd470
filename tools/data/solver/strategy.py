"""Measures the win rate of the lessons' rules for `assets/strategy.json`, which the game quotes."""

import json
from collections.abc import Collection, Sequence
from pathlib import Path
from random import Random

from montecarlo.analysis.games.monte_carlo.model import MonteCarloModel
from montecarlo.cli.output import format_rate
from montecarlo.games.monte_carlo import MonteCarlo
from montecarlo.training.themes import Theme
from montecarlo.training.win_rates import STRATEGY_PATH
from tools.data.solver.rule_player import RulePlayer

_SAMPLE_SIZE = 40  # The results of this many initial deals are stored, for the tests to reproduce.


def measure_rule_win_rates(game: MonteCarlo, deals: range) -> None:
    """Measure win rates as the lessons' rules are added in order; rewrite assets/strategy.json."""
    if not MonteCarloModel(game).consolidates_in_reading_order:
        print("  the lessons' rules do not apply")
        return
    states = make_initial_states(game, deals)
    win_counts, sample = {}, {}
    for name, rules in build_rule_sets().items():
        results = play_games(game, rules, states)
        win_counts[name], sample[name] = (
            sum(results),
            "".join(str(int(is_won)) for is_won in results[:_SAMPLE_SIZE]),
        )
        print(f"  {name:12}{format_rate(win_counts[name], len(deals))}", flush=True)
    save_statistics(
        STRATEGY_PATH,
        game,
        {"first": deals[0], "played": len(deals), "won": win_counts, "sample": sample},
    )


def save_statistics(path: Path, game: MonteCarlo, statistics: object) -> None:
    """Replace `game`'s entry in the JSON file at `path`, which has one line per game."""
    stored = json.loads(path.read_text("utf-8")) | {game.id: statistics}
    lines = (f" {json.dumps(name)}: {json.dumps(entry)}" for name, entry in stored.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def build_rule_sets() -> dict[str, list[Theme]]:
    """Return the empty rule set as "haste", and for each theme the rules up to and including it."""
    themes = list(Theme)
    return {"haste": []} | {theme: themes[:count] for count, theme in enumerate(themes, 1)}


def make_initial_states(game: MonteCarlo, deals: range) -> list[bytes]:
    model = MonteCarloModel(game)
    return [
        model.encode_position(game.deal_cards(game.make_numbered_deal(deal_number).cards))
        for deal_number in deals
    ]


def play_games(game: MonteCarlo, rules: Collection[Theme], states: Sequence[bytes]) -> list[bool]:
    """Return whether a player with `rules` wins each of `states`."""
    player = RulePlayer(game, rules)
    return [player.play_game(state, Random(index)) for index, state in enumerate(states)]
