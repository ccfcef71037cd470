"""Exhaustive play of lost states in which no card is unknown."""

from montecarlo.analysis.games.monte_carlo.model import MonteCarloModel
from montecarlo.analysis.tasks import Task

_MAX_STATES = 3_000


def find_terminal_states(model: MonteCarloModel, state: bytes) -> Task[list[bytes]]:
    """Return every reachable state with no round to play, or [] beyond `_MAX_STATES` states."""
    states, seen, terminal_states = [state], {state}, []
    for count, current in enumerate(states):
        children = dict.fromkeys(
            model.apply_round(current, cell_mask) for cell_mask, _ in model.generate_rounds(current)
        )
        if not children:
            terminal_states.append(current)
        states += (new_states := [child for child in children if child not in seen])
        seen.update(new_states)
        if len(states) > _MAX_STATES:
            return []
        if count % 8 == 0:
            yield
    return terminal_states


def are_interlocked(state: bytes, pair: bytes, other_pair: bytes) -> bool:
    """Return whether two last pairs, given as kinds, lie as A B A B at distances of 3 or less."""
    spans = ((state.index(first), state.rindex(last)) for first, last in (pair, other_pair))
    (a_start, a_end), (b_start, b_end) = sorted(spans)
    return a_start < b_start < a_end < b_end and max(a_end - a_start, b_end - b_start) <= 3
