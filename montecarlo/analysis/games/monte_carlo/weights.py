"""A logistic model from the fraction of sampled stock orders won to a real win probability.

Each sample is solved with full information, so the fraction overestimates, and more so for a
longer stock. `python -m tools.data.solver fit` refits the weights.
"""

from math import exp, log

# Keeps the log-odds finite: winning a few hundred samples proves nothing.
SMOOTHING = 0.004
# At equal win fractions, more reachable grids mean less reliance on hidden cards.
_MOBILITY_WEIGHT = 0.1
# Above this score, about 95% of samples won, the overestimate is smaller.
_HIGH_SCORE_THRESHOLD = 3
_MAX_STOCK_SIZE = 32
MIN_PROBABILITY, MAX_PROBABILITY = 0.001, 0.999
IDENTITY_WEIGHTS = 0.0, 0.0, 1.0, 0.0, 0.0

# By game id, the coefficients of `compute_features` in the log-odds of winning. Rank-or-Suit is
# lost too rarely to fit. Two Decks is too slow to fit, and the standard weights suit it. Columns
# is solved exactly, except for a few positions.
_STANDARD_WEIGHTS = -0.44, 0.2, 1.08, -0.44, 0.24
WEIGHTS = {
    "monte-carlo": _STANDARD_WEIGHTS,
    "monte-carlo/thirteens": (-0.08, -0.86, 1.05, -0.37, 1.1),
    "monte-carlo/6x6": (-0.75, 0.27, 1.13, 0.14, 0.8),
    "monte-carlo/rank-or-suit": IDENTITY_WEIGHTS,
    "monte-carlo/two-decks": _STANDARD_WEIGHTS,
    "monte-carlo/columns": IDENTITY_WEIGHTS,
}


def score_round(win_fraction: float, reachable_count: int) -> float:
    """Return the score by which rounds are ranked. `WEIGHTS` affects only the probability shown."""
    return log(
        (win_fraction + SMOOTHING) / (1 - win_fraction + SMOOTHING)
    ) + _MOBILITY_WEIGHT * log(reachable_count)


def compute_features(score: float, unseen_count: int) -> tuple[float, ...]:
    """Return (bias, stock fraction, score, their product, score above the high threshold)."""
    stock_fraction = min(unseen_count / _MAX_STOCK_SIZE, 1)
    return 1, stock_fraction, score, score * stock_fraction, max(0, score - _HIGH_SCORE_THRESHOLD)


def predict_probability(weights: tuple[float, ...], features: tuple[float, ...]) -> float:
    """Return the logistic of the weighted `features`, clamped so that it is never 0 or 1."""
    log_odds = sum(weight * feature for weight, feature in zip(weights, features, strict=True))
    return min(max(1 / (1 + exp(-log_odds)), MIN_PROBABILITY), MAX_PROBABILITY)
