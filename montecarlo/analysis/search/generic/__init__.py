"""Analyzers built on the generic search, which can play any game.

See docs/development/search.md.
"""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from copy import copy
from random import Random
from typing import Self

from montecarlo.analysis.analyzer import Analyzer
from montecarlo.analysis.masking import PositionMasker
from montecarlo.analysis.parameters import Parameters
from montecarlo.analysis.precomputed_deals import load_precomputed_deals
from montecarlo.analysis.results import Difficulty, Hint, SearchStatus, Solution, Solvability
from montecarlo.analysis.search.generic import hint_text, planning
from montecarlo.analysis.search.generic.config import SearchConfig, create_search_config
from montecarlo.analysis.search.generic.plan_cache import PlanCache, list_repeatable_positions
from montecarlo.analysis.search.generic.planning import Plan
from montecarlo.analysis.search.grading import DealGrader
from montecarlo.analysis.search.grading.scales import SCALES
from montecarlo.analysis.tasks import Task, make_completed_task
from montecarlo.engine.deals import Deal
from montecarlo.engine.game import Game, apply_move
from montecarlo.engine.position import MaskedPosition, Move, Position
from montecarlo.i18n import gettext

_FIRST_PASS_NODE_LIMIT = 20_000
_ALTERNATIVE_NODE_LIMIT = 800  # For the next best move.


class SearchAnalyzer[GameT: Game](Analyzer):
    """Solves with the generic search. Subclasses implement `choose_hint`."""

    game: GameT
    node_limit = 200_000  # Limits solving to seconds, and to about 100 MB.

    def __init__(self, game: GameT, parameters: Parameters) -> None:
        self.game, self.parameters = game, parameters
        self.config: SearchConfig[GameT] = create_search_config(parameters)
        self.node_limit = parameters.get("node_limit", self.node_limit)
        self.long_node_limit = parameters.get("long_node_limit", 4 * self.node_limit)
        self.loss_node_limit = parameters.get("loss_node_limit", 2 * self.node_limit // 5)

    def find_hint(self, masked: MaskedPosition, history: Sequence[MaskedPosition]) -> Task[Hint]:
        return self.find_next_hint(masked, history, ())

    def find_next_hint(
        self, masked: MaskedPosition, history: Sequence[MaskedPosition], skip: Collection[Move]
    ) -> Task[Hint]:
        if self.game.is_won(masked):
            return make_completed_task(Hint(None, str(hint_text.WON)))
        if not self.game.get_legal_moves(masked):
            return make_completed_task(Hint(None, str(hint_text.NO_MOVE), SearchStatus.PROVED_LOSS))
        return self.choose_hint(masked, history, skip)

    @abstractmethod
    def choose_hint(
        self, masked: MaskedPosition, history: Sequence[MaskedPosition], skip: Collection[Move]
    ) -> Task[Hint]:
        """Return a hint other than the moves in `skip`, for a game that is not over."""

    def solve_position(self, position: Position, node_limit: int) -> Task[Solution]:
        return planning.solve_position(self.game, self.config, position, node_limit)


class GenericAnalyzer[GameT: Game](SearchAnalyzer[GameT]):
    """Derives hints from plans. A subclass may override planning and solving."""

    def __init__(self, game: GameT, parameters: Parameters) -> None:
        super().__init__(game, parameters)
        self._plan_cache = PlanCache(game, self.find_plan)
        self.has_grades = game.id in SCALES

    @property
    def grader(self) -> DealGrader:
        """Raise `KeyError` unless `has_grades`."""
        scale, node_limit = SCALES[self.game.id], self.config.deal_node_limit
        return DealGrader(self.game, scale, self.solve_position, node_limit)

    def fork_hint_state(self) -> Self:
        fork = copy(self)
        fork._plan_cache = self._plan_cache.copy()
        return fork

    def adopt_hint_state(self, fork: Self) -> None:
        self._plan_cache = fork._plan_cache

    def find_plan(
        self,
        masked: MaskedPosition,
        excluded: Sequence[MaskedPosition],
        *,
        accept_any: bool = False,
    ) -> Task[Plan]:
        return planning.find_plan(self.game, self.config, masked, excluded, accept_any=accept_any)

    def choose_hint(
        self, masked: MaskedPosition, history: Sequence[MaskedPosition], skip: Collection[Move]
    ) -> Task[Hint]:
        if not skip:
            return (yield from self._plan_cache.find_hint(masked, history))
        excluded = yield from list_repeatable_positions(masked, history)
        reduced_config = self.config._replace(
            plan_node_limit=min(self.config.plan_node_limit, _ALTERNATIVE_NODE_LIMIT)
        )
        plan = yield from planning.find_plan(self.game, reduced_config, masked, excluded, skip)
        if not plan.moves:
            return Hint(None, str(hint_text.NO_OTHER_MOVE))
        return (yield from self._plan_cache.explain_alternative(masked, plan))

    def is_stuck(self, masked: MaskedPosition) -> Task[bool]:
        return (
            make_completed_task(False)
            if self.game.is_won(masked)
            else self._plan_cache.is_stuck(masked)
        )

    def solve_position(self, position: Position, node_limit: int) -> Task[Solution]:
        if node_limit >= self.node_limit and position.get_unseen_cards():
            # Following successive plans, as the hints do, wins long games that a single search
            # cannot.
            first_pass = yield from super().solve_position(position, _FIRST_PASS_NODE_LIMIT)
            if first_pass.solvability is not Solvability.UNKNOWN:
                return first_pass
            if line := (yield from self._find_win_by_hints(position)):
                return Solution(Solvability.WINNABLE, line, first_pass.node_count)
        return (yield from super().solve_position(position, node_limit))

    def _find_win_by_hints(self, position: Position) -> Task[tuple[Move, ...]]:
        """Follow the hints from `position`, and return their moves if they win, or else ()."""
        # Use a separate cache, to preserve the plan that the player is following.
        masker, plan_cache = PositionMasker(), PlanCache(self.game, self.find_plan)
        history: list[Position] = []
        line = []
        while not self.game.is_won(position):
            move = (yield from masker.find_hint(plan_cache.find_hint, position, history)).move
            if move is None:
                return ()
            line.append(move)
            history.append(position)
            position = apply_move(self.game, position, move)
            yield
        return tuple(line)

    def grade_deal(self, deal: Deal) -> Task[Difficulty | None]:
        return self.grader.grade_deal(deal) if self.has_grades else super().grade_deal(deal)

    def describe_difficulties(self) -> dict[Difficulty, str]:
        if self.game.is_always_winnable:
            return super().describe_difficulties()
        winnable = {
            # Translators: Describes a kind of deal. The solver is the program's search for a win.
            Difficulty.WINNABLE: gettext("A deal that the solver has won, knowing every card.")
        }
        grades = self.grader.scale.describe_grades() if self.has_grades else {}
        return winnable | grades | super().describe_difficulties()

    def generate_deal(self, difficulty: Difficulty, rng: Random) -> Task[Deal]:
        if difficulty is Difficulty.ANY or self.game.is_always_winnable:
            return (yield from super().generate_deal(difficulty, rng))
        if self.has_grades and difficulty is not Difficulty.WINNABLE:
            return (yield from self.grader.generate_deal(difficulty, rng))
        if not self.config.deal_node_limit:
            if spare_numbers := load_precomputed_deals(self.game).spare:
                return self.game.make_numbered_deal(rng.choice(spare_numbers))
            raise LookupError(f"{self.game.id} needs a `deal_node_limit` or precomputed deals")
        while True:
            deal = yield from super().generate_deal(difficulty, rng)
            # Skipping a hard deal is faster than deciding it.
            solution = yield from self.solve_position(
                self.game.deal_cards(deal.cards), self.config.deal_node_limit
            )
            if solution.solvability is Solvability.WINNABLE:
                return deal

    def generate_daily_deal(self, rng: Random) -> Task[Deal]:
        return self.generate_deal(Difficulty.WINNABLE, rng)
