"""Puzzle ratings, from a panel of simulated players that differ only in their search limit.

A player runs rollouts over the visible cards, taking pairs at random but mostly taking them,
until the grids visited total `card_limit` cards. It then plays the first round of the rollout
that left the fewest cards. Doubling `card_limit` is worth 200 rating points by definition.
"""

from collections.abc import Callable
from functools import cache
from random import Random

from montecarlo.analysis import MoveQuality, estimate_win_probabilities, run_to_completion
from montecarlo.analysis.games.monte_carlo.rounds import Round, make_greedy_round
from montecarlo.engine.deals import shuffle_items
from montecarlo.engine.position import Position
from montecarlo.games.monte_carlo import STANDARD
from montecarlo.training.rating import compute_solve_probability
from tools.data.puzzles.positions import MODEL, estimate_win_probability_after, is_winnable

_CARD_LIMIT_BY_RATING = {600 + 200 * doublings: 16 * 2**doublings for doublings in range(9)}
_TRIAL_COUNT = 8
_TAKE_PAIR_PROBABILITY = 0.7
_CANDIDATE_RATINGS = range(400, 2601, 10)


def estimate_rating(position: Position) -> int:
    """Return the rating at which the panel's expected score is closest to its simulated score."""
    state = MODEL.encode_position(position)
    rng = Random(state)
    try_solve = (
        _make_round_trial(position, rng)
        if len(state) > MODEL.cell_count
        else _make_endgame_trial(state, rng)
    )
    score = (
        sum(
            try_solve(card_limit)
            for card_limit in _CARD_LIMIT_BY_RATING.values()
            for _ in range(_TRIAL_COUNT)
        )
        / _TRIAL_COUNT
    )

    def compute_error(puzzle_rating: int) -> float:
        return abs(
            score
            - sum(
                compute_solve_probability(player_rating, puzzle_rating)
                for player_rating in _CARD_LIMIT_BY_RATING
            )
        )

    return min(_CANDIDATE_RATINGS, key=compute_error)


def _make_endgame_trial(start_state: bytes, rng: Random) -> Callable[[int], bool]:
    """Return a function that tells whether a player with a given `card_limit` wins the endgame."""
    is_winnable_cached = cache(is_winnable)

    def try_solve(card_limit: int) -> bool:
        state = start_state
        while is_winnable_cached(state):
            remaining_count, (cells, _) = _find_best_rollout(state, card_limit, rng)
            if not remaining_count:
                return True
            state = MODEL.apply_round(state, cells)
        return False

    return try_solve


def _make_round_trial(position: Position, rng: Random) -> Callable[[int], bool]:
    """Return a function that tells whether a player with a given `card_limit` avoids a mistake."""
    grid = MODEL.encode_position(position)[: MODEL.cell_count]
    best_probability = run_to_completion(estimate_win_probabilities(STANDARD, position)).current

    @cache
    def is_correct(choice: Round) -> bool:
        return not MoveQuality.from_cost(
            best_probability - estimate_win_probability_after(position, choice)
        ).is_mistake

    return lambda card_limit: is_correct(_find_best_rollout(grid, card_limit, rng)[1])


def _find_best_rollout(grid: bytes, card_limit: int, rng: Random) -> tuple[int, Round]:
    """Return (cards remaining, first round) of the rollout that leaves the fewest cards."""
    rollouts: list[tuple[int, Round]] = []
    while card_limit > 0 and (not rollouts or rollouts[-1][0]):
        state, rounds = grid, []
        while card_limit > 0 and (pair_masks := MODEL.get_discard_masks(state)):
            first, *others = shuffle_items(pair_masks, rng)
            cells, chosen_pairs = make_greedy_round(
                [
                    first,
                    *(pair_mask for pair_mask in others if rng.random() < _TAKE_PAIR_PROBABILITY),
                ]
            )
            rounds.append((cells, tuple(sorted(chosen_pairs))))
            state, card_limit = MODEL.apply_round(state, cells), card_limit - len(state)
        rollouts.append((len(state), rounds[0]))
    return min(rollouts, key=lambda rollout: rollout[0])
