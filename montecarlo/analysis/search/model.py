"""The interface between a game's compact encoding and `StagedSearch`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator

from montecarlo.analysis.tasks import Task, make_completed_task
from montecarlo.engine.position import Move, Position

# (step, resulting state, its stage, its heuristic cost). Costs are integers, so that every machine
# finds the same line.
type Successor[Step, State: Hashable] = tuple[Step, State, int, int]


class SearchModel[State: Hashable, Step](ABC):
    """The states reachable from one position, in an encoding that is fast to search."""

    start: State
    stage_count = 1
    move_cost = 0  # Added to a line's cost for each step.
    is_complete = True  # Whether exhaustion proves a loss. If False, only wins are valid.
    expansions_per_yield = 20  # About a millisecond of work.

    @abstractmethod
    def generate_successors(self, state: State) -> Iterable[Successor[Step, State]]:
        """Return successors of `state`, including a winnable one if `state` is winnable."""

    @abstractmethod
    def is_won(self, state: State) -> bool: ...

    @abstractmethod
    def expand_steps(self, steps: Iterable[Step]) -> Iterator[Move]:
        """Yield the engine moves that perform `steps` from the start state."""

    def is_possibly_winnable(self, state: State) -> Task[bool]:
        """Return False only if `state` is lost. Called just before `state` is expanded."""
        return make_completed_task(True)

    def encode_positions(self, positions: Iterable[Position]) -> Iterable[State]:
        """Return the states of those earlier `positions` that could recur, for hints to exclude."""
        return ()
