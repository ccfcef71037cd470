"""Candidate puzzle positions, taken from games of a competent simulated player."""

from collections.abc import Iterator
from functools import cache
from random import Random
from statistics import fmean
from typing import NamedTuple

from montecarlo.analysis import (
    Solvability,
    estimate_win_probabilities,
    evaluate_turn,
    run_to_completion,
)
from montecarlo.analysis.games.monte_carlo.model import MonteCarloModel
from montecarlo.analysis.games.monte_carlo.rounds import (
    Round,
    generate_all_rounds,
    generate_maximal_rounds,
)
from montecarlo.analysis.games.monte_carlo.solver import MonteCarloSolver
from montecarlo.engine.deals import shuffle_items
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import DEAL, Position
from montecarlo.engine.session import Session
from montecarlo.games.monte_carlo import STANDARD
from montecarlo.training.themes import Theme
from montecarlo.training.turns import classify_mistake, make_greedy_turn
from tools.data.solver.rule_player import RulePlayer

MODEL = MonteCarloModel(STANDARD)
_SEARCH = MonteCarloSolver(MODEL)
_PLAYER = RulePlayer(STANDARD, list(Theme))
_NODE_LIMIT = 100_000


class RoundStart(NamedTuple):
    """The search state at the start of a round, and the rounds that led to it from the deal."""

    deal_number: int
    rounds: tuple[Round, ...]
    state: bytes

    @property
    def has_stock(self) -> bool:
        return len(self.state) > MODEL.cell_count

    def play_round(self, pair_masks: tuple[int, ...]) -> RoundStart:
        cells = sum(pair_masks)
        rounds = (*self.rounds, (cells, pair_masks))
        return RoundStart(self.deal_number, rounds, MODEL.apply_round(self.state, cells))

    def build_session(self) -> Session:
        session = Session(STANDARD, STANDARD.make_numbered_deal(self.deal_number))
        for move in MODEL.decode_rounds(session.position, self.rounds):
            session.play_move(move)
        return session


def get_rank_pattern(state: bytes) -> tuple[int, ...]:
    """Return a key that is equal for states that differ only by a permutation of ranks."""
    return tuple(map(state.index, state))


def iter_round_starts(deal_number: int, ending_count: int = 1) -> Iterator[RoundStart]:
    """Yield the start of each round of one game, until no pair is left or the endgame is lost.

    The lessons' rules play while there is a stock. From there, each of `ending_count` endings
    plays random rounds that keep the win.
    """
    rng, cards = Random(deal_number), STANDARD.make_numbered_deal(deal_number).cards
    start = RoundStart(deal_number, (), MODEL.encode_position(STANDARD.deal_cards(cards)))
    while start.has_stock and MODEL.compute_move_mask(start.state):
        yield start
        start = start.play_round(_PLAYER.choose_round(start.state, rng))
    if start.has_stock or not is_winnable(start.state):
        return
    is_winnable_cached = cache(is_winnable)
    for _ in range(ending_count):
        round_start = start
        while pair_masks := MODEL.get_discard_masks(round_start.state):
            yield round_start
            rounds = shuffle_items(generate_all_rounds(pair_masks), rng)
            children = (round_start.play_round(pairs) for _, pairs in rounds if pairs)
            round_start = next(child for child in children if is_winnable_cached(child.state))


def is_winnable(state: bytes) -> bool:
    """Return whether the solver finds a win from `state` within `_NODE_LIMIT` nodes."""
    return (
        run_to_completion(_SEARCH.solve_state(state, _NODE_LIMIT)).solvability
        is Solvability.WINNABLE
    )


def compute_greedy_win_fraction(state: bytes) -> float:
    """Return the fraction of greedy rounds that keep `state` winnable, with the stock known."""
    return fmean(
        is_winnable(MODEL.apply_round(state, greedy_round[0]))
        for greedy_round in generate_maximal_rounds(MODEL.get_discard_masks(state))
    )


def estimate_win_probability_after(position: Position, choice: Round) -> float:
    """Return the estimated win probability after playing the round `choice` and consolidating."""
    discards = MODEL.get_discard_moves(STANDARD.get_grid(position))
    for pair_mask in choice[1]:
        position = apply_move(STANDARD, position, discards[pair_mask])
    return run_to_completion(estimate_win_probabilities(STANDARD, position)).by_move.get(
        DEAL, float(STANDARD.is_won(position))
    )


def find_greedy_mistake_theme(position: Position) -> Theme | None:
    """Return the theme of the mistake made by taking every pair in reading order, or None."""
    turn = run_to_completion(
        evaluate_turn(STANDARD, position, make_greedy_turn(STANDARD, position))
    )
    return classify_mistake(STANDARD, position, turn) if turn.quality.is_mistake else None
