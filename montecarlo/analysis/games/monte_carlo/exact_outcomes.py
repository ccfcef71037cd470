"""Proofs of a win or a loss that hold for every order of the stock."""

from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple

from montecarlo.analysis.games.monte_carlo.model import GAP, MonteCarloModel
from montecarlo.analysis.games.monte_carlo.rounds import EMPTY_ROUND, Round
from montecarlo.analysis.games.monte_carlo.solver import MonteCarloSolver
from montecarlo.analysis.results import Solvability
from montecarlo.analysis.tasks import Task

_KNOWN_ORDER_NODE_LIMIT = 1_000_000
_OPEN_STOCK_NODE_LIMIT = 100_000  # A few whole deals would exhaust any limit.
_ALL_ORDERS_NODE_LIMIT = 5_000
_MAX_PROVABLE_STOCK_SIZE = 7


class RoundPlan(NamedTuple):
    """The discards that finish the current round, and the win probability after them."""

    win_probability: float
    round: Round = EMPTY_ROUND


def find_exact_plan(solver: MonteCarloSolver, state: bytes) -> Task[RoundPlan | None]:
    """Return a plan with a proved win probability of 0 or 1, or None if there is no proof."""
    if (yield from prove_visible_loss(solver, state)):
        return RoundPlan(0)
    if not solver.model.is_order_known(state[solver.model.cell_count :]):
        return RoundPlan(0) if (yield from _is_lost_in_every_order(solver, state)) else None
    is_open = solver.model.game.has_open_stock
    node_limit = _OPEN_STOCK_NODE_LIMIT if is_open else _KNOWN_ORDER_NODE_LIMIT
    result = yield from solver.solve_state(state, node_limit)
    if result.solvability is Solvability.WINNABLE:
        return RoundPlan(1, _merge_until_deal(solver.model, state, result.rounds))
    return RoundPlan(0) if result.solvability is Solvability.UNWINNABLE else None


def prove_visible_loss(solver: MonteCarloSolver, state: bytes) -> Task[bytes]:
    """Return the kinds that block every way to finish this round, or empty bytes."""
    find_blocking_kinds = solver.loss_detector.find_visible_blocking_kinds
    blocking_kinds = find_blocking_kinds(state, 0)
    if not blocking_kinds or GAP not in state or not solver.loss_detector.depends_on_order:
        return blocking_kinds
    # Before consolidation, some cards may be adjacent for the last time.
    for cell_mask, _ in solver.model.generate_rounds(state):
        if find_blocking_kinds(state, cell_mask) != blocking_kinds:
            return b""
        yield
    return blocking_kinds


def _merge_until_deal(model: MonteCarloModel, state: bytes, rounds: Iterable[Round]) -> Round:
    """Return the union of the first `rounds`, up to the first after which a deal is legal."""
    cell_mask, discard_masks = EMPTY_ROUND
    for round_ in rounds:
        cell_mask, discard_masks = cell_mask | round_[0], discard_masks + round_[1]
        if model.can_deal_after(state, cell_mask):
            break
    return cell_mask, discard_masks


def _is_lost_in_every_order(solver: MonteCarloSolver, state: bytes) -> Task[bool]:
    grid, unseen = state[: solver.model.cell_count], state[solver.model.cell_count :]
    if len(unseen) > _MAX_PROVABLE_STOCK_SIZE:
        return False
    node_limit = _ALL_ORDERS_NODE_LIMIT
    seen_orders = set()
    for order in map(bytes, permutations(unseen)):
        if order not in seen_orders:
            seen_orders.add(order)
            result = yield from solver.solve_state(grid + order, node_limit)
            if result.solvability is not Solvability.UNWINNABLE or result.node_count >= node_limit:
                return False
            node_limit -= result.node_count + 1
            yield
    return True
