"""Finds positions for the lessons: endgames and full grids that each show one theme."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from montecarlo.analysis.games.monte_carlo.explanations.round_outcome import NONADJACENT_DISTANCES
from montecarlo.analysis.games.monte_carlo.pruning import LossDetector
from montecarlo.analysis.games.monte_carlo.rounds import generate_all_rounds, make_greedy_round
from montecarlo.games.monte_carlo import STANDARD
from montecarlo.training.themes import Theme
from tools.data.puzzles.positions import (
    MODEL,
    RoundStart,
    estimate_win_probability_after,
    get_rank_pattern,
    is_winnable,
    iter_round_starts,
)
from tools.data.solver.rule_player import RulePlayer
from tools.data.solver.strategy import build_rule_sets

_PLAYERS = {name: RulePlayer(STANDARD, rules) for name, rules in build_rule_sets().items()}
_find_interlock = LossDetector(MODEL).find_interlocked_kinds
_MAX_CARDS, _MAX_PAIRS = 16, 3
_TRIAL_COUNT = _EXAMPLE_COUNT = 8
_STOCK_EXAMPLE_COUNT = 3
_MIN_MARGIN, _MIN_WIN_PROBABILITY = 0.2, 0.6


class FirstRound:
    """An endgame's first round: the grid that each choice of pairs leaves, and which win."""

    def __init__(self, state: bytes) -> None:
        self.state, self.pair_masks = state, MODEL.get_discard_masks(state)
        self.grids_by_cells = {
            cells: MODEL.apply_round(state, cells)
            for cells, _ in generate_all_rounds(self.pair_masks)
            if cells
        }
        # The cell mask of each round that keeps the game winnable.
        self.winning_cells = [
            cells for cells, grid in self.grids_by_cells.items() if is_winnable(grid)
        ]
        greedy_cells, greedy_pairs = make_greedy_round(self.pair_masks)
        self.greedy_grid = self.grids_by_cells[greedy_cells]
        self.has_overlapping_pairs = len(greedy_pairs) < len(self.pair_masks)
        self.is_greedy_losing = greedy_cells not in self.winning_cells

    @property
    def winning_grid(self) -> bytes:
        return self.grids_by_cells[self.winning_cells[0]]


def is_theme_example(theme: Theme, state: bytes) -> bool:
    """Return whether `state` shows `theme`, greedy play loses, and the rules up to `theme` win."""
    if not 2 <= len(MODEL.get_discard_masks(state)) <= _MAX_PAIRS:
        return False
    analyzed_round = FirstRound(state)
    # The first lesson may have two solutions. The others have exactly one.
    allowed_solution_counts = (1, 2) if theme is Theme.PICTURE else (1,)
    return (
        analyzed_round.is_greedy_losing
        and len(analyzed_round.winning_cells) in allowed_solution_counts
        and analyzed_round.has_overlapping_pairs == (theme is Theme.THREE)
        and _THEME_PREDICATES[theme](analyzed_round)
        and _is_always_won(theme, state)
    )


def find_lesson_positions(deals: range) -> Iterator[tuple[Theme, RoundStart]]:
    """Yield some examples of each theme, those with the fewest cards and pairs first."""
    endgames = {
        get_rank_pattern(candidate.state): candidate
        for deal_number in deals
        for candidate in iter_round_starts(deal_number)
        if len(candidate.state) <= _MAX_CARDS
    }
    ranked = sorted(
        endgames.values(),
        key=lambda candidate: (len(candidate.state), len(MODEL.get_discard_masks(candidate.state))),
    )
    for theme in Theme:
        examples = (
            round_start for round_start in ranked if is_theme_example(theme, round_start.state)
        )
        yield from ((theme, round_start) for round_start in islice(examples, _EXAMPLE_COUNT))


def find_stock_lesson_positions(deals: range) -> Iterator[tuple[Theme, RoundStart]]:
    """Yield some full grids with a stock for each theme, in which its rule finds the best round."""
    counts: Counter[Theme] = Counter()
    for deal_number in deals:
        for round_start in iter_round_starts(deal_number):
            themes = [theme for theme in Theme if counts[theme] < _STOCK_EXAMPLE_COUNT]
            if not themes:
                return
            if theme := find_stock_example_theme(round_start, themes):
                counts[theme] += 1
                yield theme, round_start


def find_stock_example_theme(round_start: RoundStart, themes: list[Theme]) -> Theme | None:
    """Return the first of `themes` whose rule leads to the only good round, or None.

    The grid must have two pairs, of which exactly one is to be taken.
    """
    state = round_start.state
    if not round_start.has_stock or len(pair_masks := MODEL.get_discard_masks(state)) != 2:
        return None
    rounds = [choice for choice in generate_all_rounds(pair_masks) if choice[0]]
    winning_rounds = [c for c in rounds if is_winnable(MODEL.apply_round(state, c[0]))]
    if len(winning_rounds) != 1 or (cells := winning_rounds[0][0]) not in pair_masks:
        return None
    if not (theme := next((t for t in themes if _is_chosen_by_rule(t, state, cells)), None)):
        return None
    position = round_start.build_session().position
    by_cells = {choice[0]: estimate_win_probability_after(position, choice) for choice in rounds}
    is_clear = by_cells.pop(cells) >= max(
        _MIN_WIN_PROBABILITY, max(by_cells.values()) + _MIN_MARGIN
    )
    return theme if is_clear else None


def _is_chosen_by_rule(theme: Theme, state: bytes, cells: int) -> bool:
    """Return whether the pair at `cells` is always chosen with `theme`'s rule, and not without."""

    def is_always_chosen(last_rule: str) -> bool:
        choices = (_PLAYERS[last_rule].choose_round(state, Random(i)) for i in range(_TRIAL_COUNT))
        return all(choice == (cells,) for choice in choices)

    if is_always_chosen([*_PLAYERS][[*_PLAYERS].index(theme) - 1]):
        return False
    if theme is not Theme.ENDGAME:
        return is_always_chosen(theme)
    # The player reads only small endgames, so look ahead among the visible cards here.
    grid = state[: MODEL.cell_count]
    counts = {
        choice: _count_stuck_cards(MODEL.apply_round(grid, choice))
        for choice in MODEL.get_discard_masks(grid)
    }
    return counts.pop(cells) < min(counts.values())


def _count_stuck_cards(grid: bytes) -> int:
    """Return the fewest cards of `grid` that can be left by playing on without the stock."""
    next_grids = (MODEL.apply_round(grid, cells) for cells in MODEL.get_discard_masks(grid))
    return min(map(_count_stuck_cards, next_grids), default=len(grid))


def _is_always_won(last_rule: Theme, state: bytes) -> bool:
    """Return whether the player with the rules up to `last_rule` wins `state` in every trial."""
    return all(_PLAYERS[last_rule].play_game(state, Random(seed)) for seed in range(_TRIAL_COUNT))


def _find_paired_ranks(grid: bytes) -> set[int]:
    """Return the ranks that have an adjacent pair in `grid`."""
    return {grid[pair_mask.bit_length() // 8 - 1] for pair_mask in MODEL.get_discard_masks(grid)}


def _find_too_close_ranks(grid: bytes) -> set[int]:
    """Return the ranks whose last two cards are two or three cells apart in reading order."""
    return {
        rank
        for rank in grid
        if grid.count(rank) == 2 and grid.rindex(rank) - grid.index(rank) in NONADJACENT_DISTANCES
    }


def _has_most_pairs_after_solution(analyzed_round: FirstRound) -> bool:
    other_grids = (
        grid
        for grid in analyzed_round.grids_by_cells.values()
        if grid != analyzed_round.winning_grid
    )
    return bool(_find_paired_ranks(analyzed_round.greedy_grid)) and all(
        len(_find_paired_ranks(grid)) < len(_find_paired_ranks(analyzed_round.winning_grid))
        for grid in other_grids
    )


def _is_last_pair_saved(analyzed_round: FirstRound) -> bool:
    has_equal_pair_count = len(_find_paired_ranks(analyzed_round.greedy_grid)) == len(
        _find_paired_ranks(analyzed_round.winning_grid)
    )
    return has_equal_pair_count and len(_find_too_close_ranks(analyzed_round.greedy_grid)) > len(
        _find_too_close_ranks(analyzed_round.winning_grid)
    )


def _is_earlier_pair_kept(analyzed_round: FirstRound) -> bool:
    first_removed_bit = analyzed_round.winning_cells[0] & -analyzed_round.winning_cells[0]
    return any(pair_mask < first_removed_bit for pair_mask in analyzed_round.pair_masks)


_THEME_PREDICATES: dict[Theme, Callable[[FirstRound], bool]] = {
    Theme.PICTURE: lambda s: (
        not _find_paired_ranks(s.greedy_grid)
        and all(_find_paired_ranks(s.grids_by_cells[c]) for c in s.winning_cells)
    ),
    Theme.DISTANCES: lambda s: bool(
        (_find_paired_ranks(s.winning_grid) - _find_paired_ranks(s.state))
        & _find_too_close_ranks(s.greedy_grid)
    ),
    Theme.LEAVE: _has_most_pairs_after_solution,
    Theme.THREE: lambda s: len(s.pair_masks) == 2,
    Theme.LAST_PAIR: _is_last_pair_saved,
    Theme.INTERLOCK: lambda s: bool(
        _find_interlock(s.greedy_grid) and _find_paired_ranks(s.greedy_grid)
    ),
    Theme.WAIT: _is_earlier_pair_kept,
    Theme.ENDGAME: lambda s: not _is_always_won(Theme.WAIT, s.state),
}
