"""The per-game analysis interface, with defaults that suit most games."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from random import Random
from typing import Self

from montecarlo.analysis.evaluator import Evaluator
from montecarlo.analysis.results import Difficulty, Hint, LossAnalysis, Solution, Solvability
from montecarlo.analysis.tasks import Task, make_completed_task
from montecarlo.engine.deals import Deal, generate_random_deals
from montecarlo.engine.game import Game, apply_move
from montecarlo.engine.position import MaskedPosition, Move, Position
from montecarlo.i18n import gettext

_FIRST_PROBE_DIVISOR = 64  # `analyze_loss` first gives each probe this fraction of its nodes.


class Analyzer(ABC):
    """All analysis for one game. The functions in `montecarlo.analysis` document each method."""

    game: Game
    node_limit: int  # The default node limit of `solve_position`.
    long_node_limit: int  # For searching longer, within `LONG_SEARCH_MEGABYTES`.
    loss_node_limit: int  # The default total of `analyze_loss`, for under 4 s of CPU time.
    evaluator: Evaluator | None = None  # None if the game has no value function.
    has_grades = False
    has_fast_deals = False

    @abstractmethod
    def find_hint(self, masked: MaskedPosition, history: Sequence[MaskedPosition]) -> Task[Hint]:
        """Return a hint whose move refers to the cards as they are in `masked`."""

    @abstractmethod
    def solve_position(self, position: Position, node_limit: int) -> Task[Solution]: ...

    def find_next_hint(
        self, masked: MaskedPosition, history: Sequence[MaskedPosition], skip: Collection[Move]
    ) -> Task[Hint]:
        """Return the best hint whose move is not in `skip`. The default ignores `skip`."""
        return self.find_hint(masked, history)

    def fork_hint_state(self) -> Self:
        """Return an analyzer with the same hints, whose use does not affect this one's."""
        return self

    def adopt_hint_state(self, fork: Self) -> None:  # noqa: B027 (optional hook)
        """Continue as if the hints requested from `fork` had been requested from this analyzer."""

    def is_stuck(self, masked: MaskedPosition) -> Task[bool]:
        return make_completed_task(
            not self.game.is_won(masked) and not self.game.get_legal_moves(masked)
        )

    def analyze_loss(self, positions: Sequence[Position], node_limit: int) -> Task[LossAnalysis]:
        """Find the last winnable position by bisection: every earlier one is winnable too.

        Short probes bisect, treating an undecided position as lost. The position after the last
        win then gets all that remains of `node_limit`, and if it is won the bisection resumes.
        """
        won_index, lost_index = -1, len(positions)  # Both are proved.
        undecided_index, index = lost_index, lost_index - 1
        line: tuple[Move, ...] = ()
        probe_limit, is_long_probe = max(node_limit // _FIRST_PROBE_DIVISOR, 1), False
        while lost_index - won_index > 1 and node_limit > 0:
            solution = yield from self.solve_position(
                positions[index], node_limit if is_long_probe else min(probe_limit, node_limit)
            )
            node_limit -= solution.node_count
            if solution.solvability is Solvability.WINNABLE:
                won_index, line = index, solution.moves
                if is_long_probe:  # The neighboring wins are probably as hard to find.
                    probe_limit = max(probe_limit, min(2 * solution.node_count, node_limit // 4))
                    undecided_index = lost_index
            elif solution.solvability is Solvability.UNWINNABLE:
                lost_index = undecided_index = index
            elif is_long_probe:
                break
            else:
                undecided_index = index
            while won_index + 1 < lost_index and self._follows_line(positions, won_index, line):
                won_index, line = won_index + 1, line[1:]
            if undecided_index <= won_index:
                undecided_index = lost_index
            is_long_probe = undecided_index - won_index == 1
            index = max((won_index + undecided_index) // 2, won_index + 1)
            yield
        if won_index < 0:
            return LossAnalysis(Solvability.UNKNOWN if lost_index else Solvability.UNWINNABLE)
        is_proved = won_index + 1 == lost_index < len(positions)
        return LossAnalysis(Solvability.WINNABLE, won_index if is_proved else None, won_index, line)

    def _follows_line(
        self, positions: Sequence[Position], index: int, line: Sequence[Move]
    ) -> bool:
        """Return whether the move played from `positions[index]` is the first of `line`."""
        return (
            bool(line) and apply_move(self.game, positions[index], line[0]) == positions[index + 1]
        )

    def find_finishing_line(self, position: Position) -> Task[tuple[Move, ...]]:
        return make_completed_task(())

    def grade_deal(self, deal: Deal) -> Task[Difficulty | None]:
        return make_completed_task(None)

    def describe_difficulties(self) -> dict[Difficulty, str]:
        if self.game.is_always_winnable:
            return {Difficulty.WINNABLE: gettext("Every deal of this game can be won.")}
        # Translators: Describes a kind of deal. It has a legal first move, but may be unwinnable.
        return {Difficulty.ANY: gettext("Any shuffle with an opening move. It may be impossible.")}

    def generate_deal(self, difficulty: Difficulty, rng: Random) -> Task[Deal]:
        game = self.game
        deals = generate_random_deals(rng, game.make_numbered_deal)
        return make_completed_task(
            next(deal for deal in deals if game.get_legal_moves(game.deal_cards(deal.cards)))
        )

    def generate_daily_deal(self, rng: Random) -> Task[Deal]:
        """Return a deal determined by `rng` alone: never by timing or by rounding."""
        return self.generate_deal(Difficulty.ANY, rng)
