"""Loads the win rates that `python -m tools.data.solver` measured."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from montecarlo.analysis import Difficulty
from montecarlo.engine.game import Game
from montecarlo.resources import ASSETS
from montecarlo.training.themes import Theme

STRATEGY_PATH = ASSETS / "strategy.json"
BASELINES_PATH = ASSETS / "yardsticks.json"


class BaselineWinRates(NamedTuple):
    """The fractions of deals won by taking every pair, and by following the hints."""

    greedy: float
    hinted: float


def get_baseline_win_rates(game: Game, difficulty: Difficulty) -> BaselineWinRates | None:
    """Return the win rates for `game` at `difficulty`, or None if they were not measured."""
    if counts := _load_json(BASELINES_PATH).get(game.id, {}).get(difficulty):
        return BaselineWinRates(
            *(
                win_count / game_count
                for win_count, game_count in map(counts.get, ("haste", "coach"))
            )
        )
    return None


def get_strategy_win_rate(game: Game, last_theme: Theme | None) -> float:
    """Return the fraction of shuffles won by the rules up to `last_theme`, or greedily if None."""
    counts = _load_json(STRATEGY_PATH)[game.id]
    win_rate: float = counts["won"][last_theme or "haste"] / counts["played"]
    return win_rate


@cache
def _load_json(path: Path) -> Any:
    return json.loads(path.read_text("utf-8"))
