"""The player's puzzle rating, on Elo's scale: 400 points make the odds ten to one."""

INITIAL_RATING = 800

_MIN_RATING = 100
# The K-factor is the largest rating change from one puzzle. It decreases with the number of
# results.
_INITIAL_K_FACTOR, _MIN_K_FACTOR, _K_FACTOR_HALVING_COUNT = 160, 32, 5


def compute_solve_probability(rating: float, puzzle_rating: float) -> float:
    """Return the Elo expected score of a player against a puzzle.

    >>> compute_solve_probability(1000, 1000), round(compute_solve_probability(1400, 1000), 3)
    (0.5, 0.909)
    """
    return float(1 / (1 + 10 ** ((puzzle_rating - rating) / 400)))


def compute_new_rating(
    rating: int, puzzle_rating: int, *, is_solved: bool, result_count: int
) -> int:
    """Return the rating after one more result, given `result_count` earlier ones.

    `is_solved` means solved at the first attempt and without help.
    """
    k_factor = max(
        _MIN_K_FACTOR,
        _INITIAL_K_FACTOR * _K_FACTOR_HALVING_COUNT / (_K_FACTOR_HALVING_COUNT + result_count),
    )
    return max(
        _MIN_RATING,
        round(rating + k_factor * (is_solved - compute_solve_probability(rating, puzzle_rating))),
    )
