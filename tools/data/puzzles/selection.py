"""Selects puzzles from numbered deals: at most one per deal, and no two with one rank pattern."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator

from montecarlo.analysis import estimate_win_probabilities, run_to_completion
from montecarlo.analysis.games.monte_carlo.auto_finish import find_finishing_rounds
from montecarlo.analysis.games.monte_carlo.rounds import (
    Round,
    generate_maximal_rounds,
    make_greedy_round,
)
from montecarlo.engine.position import Position
from montecarlo.games.monte_carlo import STANDARD
from montecarlo.training.exercise import Exercise, pack_session, unpack_session
from montecarlo.training.puzzles import PuzzleEntry
from montecarlo.training.themes import Theme
from tools.data.puzzles.blind_policies import find_solving_policy
from tools.data.puzzles.positions import (
    MODEL,
    RoundStart,
    compute_greedy_win_fraction,
    estimate_win_probability_after,
    find_greedy_mistake_theme,
    get_rank_pattern,
    is_winnable,
    iter_round_starts,
)
from tools.data.puzzles.ratings import estimate_rating

# Most positions give puzzles of two themes, so each theme has a quota for endgames in each rating
# band, and one for positions with a stock.
_RATING_BAND_LIMITS = (800, 1000, 1200, 1400, 1700)
_BAND_QUOTAS_PER_THEME = 4  # Rating is slow, so a theme stops before its rarest bands fill.
_ENDING_COUNT = 12  # Endings searched in each deal.
# With a stock, the best round must beat greedy play and the blind policies by this win probability.
_MIN_MARGIN = 0.3
_MIN_WIN_PROBABILITY = 0.6
# The round that each blind policy plays, given the pair masks. These filter positions cheaply.
_BLIND_ROUND_CHOOSERS: tuple[Callable[[list[int]], Round], ...] = (
    lambda pair_masks: make_greedy_round(pair_masks[-1:]),
    lambda pair_masks: make_greedy_round(pair_masks[:1]),
    make_greedy_round,
)


def select_puzzles(
    entries: list[PuzzleEntry], deals: range, quota: int, *, with_stock: bool
) -> Iterator[PuzzleEntry]:
    """Yield rated puzzles from `deals`, numbered to follow `entries`, until the quotas are full."""
    states = [
        MODEL.encode_position(unpack_session(entry.packed_session).position) for entry in entries
    ]
    patterns, number = set(map(get_rank_pattern, states)), len(entries)
    counts = Counter(
        _get_quota_key(entry.theme, entry.rating, state)
        for entry, state in zip(entries, states, strict=True)
        if entry.is_rated
    )
    theme_counts = Counter(
        theme for theme, band in counts.elements() if (band is None) == with_stock
    )
    is_candidate = _is_stock_candidate if with_stock else _is_endgame_candidate
    for deal_number in deals:
        for round_start in iter_round_starts(deal_number, 0 if with_stock else _ENDING_COUNT):
            pattern = get_rank_pattern(round_start.state)
            if round_start.has_stock != with_stock or pattern in patterns:
                continue
            patterns.add(pattern)
            if not is_candidate(round_start):
                continue
            session = round_start.build_session()
            theme = find_greedy_mistake_theme(session.position)
            if not theme or (
                theme is not Theme.THREE and compute_greedy_win_fraction(round_start.state)
            ):
                continue
            if theme_counts[theme] >= quota * (1 if with_stock else _BAND_QUOTAS_PER_THEME):
                continue
            rating = estimate_rating(session.position)
            quota_key = _get_quota_key(theme, rating, round_start.state)
            if counts[quota_key] < quota and not find_solving_policy(
                Exercise.from_session("", theme, session)
            ):
                theme_counts[theme] += 1
                counts[quota_key] += 1
                number += 1
                yield PuzzleEntry(number, theme, rating, True, pack_session(session))
                break


def compute_margin(position: Position) -> float:
    """Return the win probability of the best round minus that of the best greedy round."""
    rounds = generate_maximal_rounds(MODEL.get_discard_masks(MODEL.encode_position(position)))
    return _estimate_win_probability(position) - max(
        estimate_win_probability_after(position, choice) for choice in rounds
    )


def _get_quota_key(theme: Theme, rating: int, state: bytes) -> tuple[Theme, int | None]:
    return theme, None if len(state) > MODEL.cell_count else bisect(_RATING_BAND_LIMITS, rating)


def _is_endgame_candidate(round_start: RoundStart) -> bool:
    """Return whether every blind policy loses, and so do at least half of the greedy rounds."""
    for choose_round in _BLIND_ROUND_CHOOSERS:
        state = round_start.state
        while pair_masks := MODEL.get_discard_masks(state):
            state = MODEL.apply_round(state, choose_round(pair_masks)[0])
            if not state or run_to_completion(find_finishing_rounds(MODEL, state)):
                return False
    return compute_greedy_win_fraction(round_start.state) <= 0.5


def _is_stock_candidate(round_start: RoundStart) -> bool:
    """Return whether the blind rounds lose with the actual stock, and miss the best by a margin."""
    state = round_start.state
    rounds = [choose(MODEL.get_discard_masks(state)) for choose in _BLIND_ROUND_CHOOSERS]
    if any(is_winnable(MODEL.apply_round(state, cells)) for cells, _ in rounds):
        return False
    if not is_winnable(state):
        return False
    position = round_start.build_session().position
    probability = _estimate_win_probability(position)
    return (
        probability >= _MIN_WIN_PROBABILITY
        and all(
            probability - estimate_win_probability_after(position, choice) >= _MIN_MARGIN
            for choice in rounds
        )
        and compute_margin(position) >= _MIN_MARGIN
    )


def _estimate_win_probability(position: Position) -> float:
    return run_to_completion(estimate_win_probabilities(STANDARD, position)).current
