"""Sets of Golf states, each set stored as one big integer.

A state is the set of tableau cards that remain. Each card has an offset, chosen so that the
offsets of the removed cards sum to a unique state number. Bit n of a set is 1 if it contains
state n, so playing a card in every state of a set takes one mask and one shift.
"""

from collections.abc import Sequence
from typing import NamedTuple

from montecarlo.analysis.search.cover_graph import CoverNode
from montecarlo.analysis.tasks import Task

INITIAL_STATE_SET = 1  # Contains only state 0, in which no card is removed.


class StateNumbering(NamedTuple):
    """For each cover node, its offset and the states in which it is present and uncovered."""

    offsets: list[int]
    uncovered: list[int]

    @property
    def cleared_state(self) -> int:
        """The number of the empty tableau, which is the highest state number."""
        return sum(self.offsets)


def build_state_numbering(nodes: Sequence[CoverNode]) -> Task[StateNumbering]:
    """Number the reachable states, adding one of `nodes` at a time.

    The states in which a node is uncovered are copied, with that node removed, by the smallest
    shift that puts them above all existing states. That shift is the node's offset. Every set built
    so far is extended with its own shifted copy.
    """
    states = INITIAL_STATE_SET
    offsets: list[int] = []
    uncovered: list[int] = []
    # For each node that covers a later one, the states in which it is removed.
    removed_in: dict[int, int] = {}
    for index, node in enumerate(nodes):
        playable_in = states
        for cover_index in node.covered_by:
            playable_in &= removed_in[cover_index]
        offset = states.bit_length() - get_lowest_state(playable_in)
        needed = {
            cover_index
            for later_node in nodes[index + 1 :]
            for cover_index in later_node.covered_by
        }
        removed_in = {
            cover_index: old_states | (old_states & playable_in) << offset
            for cover_index, old_states in removed_in.items()
            if cover_index in needed
        }
        removed_in[index] = playable_in << offset
        states |= removed_in[index]
        uncovered = [
            *(old_states | (old_states & playable_in) << offset for old_states in uncovered),
            playable_in,
        ]
        offsets.append(offset)
        yield
    return StateNumbering(offsets, uncovered)


def get_lowest_state(states: int) -> int:
    """Return the index of the lowest set bit, which `states & -states` isolates."""
    return (states & -states).bit_length() - 1


def contains_state(states: int, state: int) -> bool:
    return state >= 0 and bool(states >> state & 1)
