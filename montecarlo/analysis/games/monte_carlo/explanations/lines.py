"""Finds the two lines of play that demonstrate a `Finding`."""

from itertools import groupby

from montecarlo.analysis.games.monte_carlo.explanations.round_comparison import (
    Finding,
    RoundComparison,
)
from montecarlo.analysis.games.monte_carlo.solver import MonteCarloSolver
from montecarlo.analysis.move_evaluation import Cause, Line
from montecarlo.analysis.tasks import Task
from montecarlo.engine.position import DEAL, MaskedPosition, Move

_NODE_LIMIT = 1_000_000


def find_lines(
    solver: MonteCarloSolver, masked: MaskedPosition, comparison: RoundComparison, finding: Finding
) -> Task[tuple[Line, Line]]:
    """Return the lines that start with the worse round and with the better one.

    They stop after those rounds if the reason is visible by then and some cards are unseen.
    Otherwise the worse line clears as many visible cards as it can. The better line leads to the
    finding's pair, wins, or else clears as many as it can.
    """
    worse, better = comparison.worse, comparison.better
    is_pair_ahead = finding.cause in (Cause.JOINED_LATER, Cause.BETTER_PARTNER)
    if comparison.has_unseen_cards and not (
        is_pair_ahead or comparison.cleared_cards or finding.is_permanent
    ):
        return (worse.discards,), (better.discards,)
    worse_line = (yield from worse.compute_lookahead()).longest_line
    lookahead = yield from better.compute_lookahead()
    better_line = lookahead.longest_line
    if is_pair_ahead:
        better_line = (*lookahead.routes[Move(finding.subject)], (Move(finding.subject),))
    elif not comparison.has_unseen_cards:
        better_line = yield from _find_winning_line(solver, masked, better.cell_mask)
    return (worse.discards, *worse_line), (better.discards, *better_line)


def _find_winning_line(
    solver: MonteCarloSolver, masked: MaskedPosition, cell_mask: int
) -> Task[Line]:
    """Return the turns that win after the round that discards `cell_mask`."""
    model = solver.model
    state = model.apply_round(model.encode_position(masked), cell_mask)
    result = yield from solver.solve_state(state, _NODE_LIMIT)
    moves = model.decode_rounds(masked, [(cell_mask, ()), *result.rounds])
    return tuple(
        tuple(turn) for is_deal, turn in groupby(moves, lambda move: move == DEAL) if not is_deal
    )
