"""Detects states that greedy play wins whichever pairs it takes."""

from montecarlo.analysis.games.monte_carlo.model import MonteCarloModel, clear_cells
from montecarlo.analysis.games.monte_carlo.rounds import Round, make_greedy_round
from montecarlo.analysis.tasks import Task

_MAX_STATES = 5_000
_STATES_PER_YIELD = 50


def find_finishing_rounds(model: MonteCarloModel, state: bytes) -> Task[list[Round]]:
    """Return rounds that win, if taking every pair before each deal wins in any order; else []."""
    if not (yield from _is_won_by_all_greedy_play(model, state)):
        return []
    rounds = []
    while state:
        rounds.append(round_ := make_greedy_round(model.get_discard_masks(state)))
        state = model.apply_round(state, round_[0])
    return rounds


def _is_won_by_all_greedy_play(model: MonteCarloModel, state: bytes) -> Task[bool]:
    """Return whether every greedy line wins. Return False on reaching `_MAX_STATES`."""
    stack, seen = [state], {state}
    for count in range(1, _MAX_STATES):
        if not stack:
            return True
        state = stack.pop()
        if discard_masks := model.get_discard_masks(state):
            # A maximal round includes the first discard, or one that overlaps it.
            children = {
                clear_cells(state, discard_mask)
                for discard_mask in discard_masks
                if discard_mask & discard_masks[0]
            }
        elif (dealt_state := model.apply_round(state, 0)) != state:
            children = {dealt_state} - {b""}
        else:
            return False
        stack += sorted(children - seen)
        seen |= children
        if count % _STATES_PER_YIELD == 0:
            yield
    return False
